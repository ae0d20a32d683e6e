"""What No spoilers hides, for the page."""

from collections.abc import Iterable
from typing import TypedDict

from rockfall.bridge import Big
from rockfall.puzzle.counts import MAX_ROCKS
from rockfall.puzzle.spoilers import SECRET_ROCKS, Span, secret_rows
from rockfall.solution import Solution


class SecretSpan(TypedDict):
    """The numbers from `first` to `last`, or from `first` on."""

    first: Big
    last: Big | None


class Secrets(TypedDict):
    """The rocks whose heights are hidden, and the heights that they reach."""

    rocks: list[SecretSpan]
    rows: list[SecretSpan]


def pack_secrets(solution: Solution) -> Secrets:
    """What to hide of a solution."""
    known = MAX_ROCKS if solution.cycle else solution.simulated
    return {"rocks": _pack(SECRET_ROCKS), "rows": _pack(secret_rows(solution.height, known))}


def _pack(spans: Iterable[Span]) -> list[SecretSpan]:
    return [{"first": Big(first), "last": None if last is None else Big(last)} for first, last in spans]
