"""A proof as a file: writing it, and reading one back without believing it."""

import json
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from rockfall.basics.text import check_size
from rockfall.errors import CertificateError, NoProofError, RockfallError, excerpt
from rockfall.proof.conditions import Proof, Shaft
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.rules import Rules

if TYPE_CHECKING:  # the checker imports this file, and must not reach the search
    from rockfall.solution import Solution

FORMAT = "rockfall-certificate"
VERSIONS = (1, 2)  # 2 adds `hidden`, and is written only for a proof that needs it
MAX_JETS = 1_000_000
MAX_SHAFTS = 100
_MOST_VALUES = 10_000
_LARGEST = 2**53  # what any JSON reader holds exactly


@dataclass(frozen=True)
class Certificate:
    """A claim and its proof. `pushes` is how many jets the proof's rocks use."""

    jets: str
    rules: Rules
    cycle: Cycle
    proof: Proof
    pushes: int


def write_certificate(solution: Solution) -> str:
    """The solution's proof as JSON text."""
    cycle, proof = solution.cycle, solution.proof
    if cycle is None or proof is None:
        raise NoProofError("No cycle was proved within the budget, so there is no certificate.")
    hidden = [x for x in range(solution.rules.width) if proof.hidden >> x & 1]
    data = {
        "format": FORMAT,
        "version": 2 if hidden else 1,
        "cycle": asdict(cycle),
        "proof": {
            "start": proof.start,
            "period": proof.period,
            "pushes": solution.tower.simulated_pushes,
            "shafts": [shaft._asdict() for shaft in proof.shafts],
            **({"hidden": hidden} if hidden else {}),
        },
        "rules": solution.rules.to_json(),
        "jets": solution.jets.pattern,
    }
    return json.dumps(data, indent=2) + "\n"


def read_certificate(text: str) -> Certificate:
    """Check a certificate's form, but not its truth. Raises CertificateError."""
    try:
        check_size(len(text))
        return _read(_parse(text))
    except RockfallError as error:
        raise CertificateError(f"This is not a valid certificate. {error}") from None


def _parse(text: str) -> object:
    if text.count(",") > _MOST_VALUES:  # megabytes of `{},` would take a hundred times their size
        raise CertificateError("It has far too many values.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_whole_or_float)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise CertificateError(f"It is not JSON: {error.msg}, at {place}.") from None
    except CertificateError:
        raise
    except ValueError, RecursionError:
        raise CertificateError("A number in it is too long, or it is nested too deep.") from None


def _whole_or_float(text: str) -> int | float:
    # To JSON, 35.0 is 35, and some tools write it back that way.
    units, _, decimals = text.partition(".")
    return int(units) if set(decimals) == {"0"} else float(text)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    # Otherwise a person could read one claim in the file while we check another.
    if len(fields := dict(pairs)) < len(pairs):
        raise CertificateError("It gives a field twice.")
    return fields


def _read(data: object) -> Certificate:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise CertificateError(f'It lacks "format": "{FORMAT}".')
    if (version := data.get("version")) not in VERSIONS or type(version) is not int:
        raise CertificateError(f"Its version is {excerpt(version)}; this Rockfall reads 1 and 2.")
    top = _fields(data, "the top level", "format", "version", "cycle", "proof", "rules", "jets")
    cycle = _fields(top["cycle"], "cycle", "start", "period", "gain")
    added = ["hidden"] if version == 2 else []
    proof = _fields(top["proof"], "proof", "start", "period", "pushes", "shafts", *added)
    rules = Rules.from_json(_fields(top["rules"], "rules", "width", "left", "gap", "shapes"))
    jets, shafts, hidden = top["jets"], proof.pop("shafts"), proof.pop("hidden", [])
    if not isinstance(jets, str) or not 1 <= len(jets) <= MAX_JETS or jets.strip("<>"):
        raise CertificateError(f"The jets must be from 1 to {MAX_JETS:,} of < and >, and no more.")
    if not isinstance(shafts, list) or len(shafts) > MAX_SHAFTS:
        raise CertificateError(f"The shafts must be a list of at most {MAX_SHAFTS}.")
    if not isinstance(hidden, list) or not all(type(x) is int and 0 <= x < rules.width for x in hidden):
        raise CertificateError(f"The hidden columns must be a list of numbers from 0 to {rules.width - 1}.")
    if hidden and not shafts:
        raise CertificateError("It has hidden columns, but no shaft.")
    blocks = [_fields(shaft, "a shaft", "row", "rows") for shaft in shafts]
    for numbers in (cycle, proof, *blocks):
        _check_numbers(numbers)
    return Certificate(
        jets,
        rules,
        Cycle(**cycle),
        Proof(
            proof["start"], proof["period"], tuple(Shaft(**block) for block in blocks), sum({1 << x for x in hidden})
        ),
        proof["pushes"],
    )


def _fields(data: object, where: str, *names: str) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise CertificateError(f"Expected an object for {where}.")
    for name in names:
        if name not in data:
            raise CertificateError(f"The field {name!r} is missing from {where}.")
    for name in data:
        if name not in names:
            raise CertificateError(f"There is an unknown field, {excerpt(name)}, in {where}.")
    return data


def _check_numbers(numbers: dict[str, Any]) -> None:
    for name, value in numbers.items():
        least = 0 if name in ("start", "row") else 1
        if type(value) is not int or not least <= value <= _LARGEST:
            raise CertificateError(f"{name!r} must be a whole number from {least} to 2^53, not {excerpt(value)}.")
