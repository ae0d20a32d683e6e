"""Reading what the user gives the page, and answering it."""

from collections.abc import Generator
from typing import NotRequired, TypedDict

from rockfall.basics.jobs import finish
from rockfall.basics.text import decode
from rockfall.bridge import Big, handler
from rockfall.bridge.session import current, hold
from rockfall.bridge.spoilers import Secrets, pack_secrets
from rockfall.errors import NoProofError
from rockfall.proof.conditions import Proof
from rockfall.proof.cycle import Cycle
from rockfall.proof.search import DEFAULT_BUDGET
from rockfall.puzzle.counts import MAX_ROCKS, PART_1, PART_2, read_count
from rockfall.puzzle.jets import read_jets
from rockfall.puzzle.rules import Rules, RulesData
from rockfall.solution import Solution, search

_DRAGS_ON = 0.005  # of the budget: about half a second
_WARM_UPS = 4
_LONGER = 3
_LONGEST = DEFAULT_BUDGET * _LONGER  # a page has far less memory than the command line


class ShapeData(TypedDict):
    """A shape, ready to draw. Rows go bottom first, with bit x for column x."""

    name: str
    width: int
    height: int
    rows: list[int]


class Chamber(TypedDict):
    """The rules, ready to draw."""

    width: int
    left: int
    gap: int
    parsedShapes: list[ShapeData]


class CycleData(TypedDict):
    """After rock `start`, every `period` rocks add `gain` rows."""

    start: Big
    period: Big
    gain: Big
    sentence: str


class Terms(TypedDict):
    """The sum behind a height: leadIn + cycles × gain + remainder."""

    leadIn: Big
    cycles: Big
    gain: Big
    remainderRocks: Big
    remainder: Big


class Answer(TypedDict):
    """The height after some rocks."""

    rocks: Big
    height: Big | None  # None if it was neither proved nor simulated
    terms: Terms | None  # None if the cycle plays no part


class Solved(TypedDict):
    """What is known of an input."""

    pattern: str
    unit: int  # the length of the pattern's shortest repeating unit
    note: str  # words on skipped lines, or ""
    chamber: Chamber
    cycle: CycleData | None
    leadIn: Big  # the height at which the first cycle starts
    fronts: int  # 0 with no proof
    last: Big  # the highest rock that can be shown
    longer: Big | None  # the budget for a longer search, if one is allowed
    parts: tuple[Answer, Answer]
    secrets: Secrets


class Search(TypedDict):
    """How far a search has got."""

    jets: int
    note: str
    rocks: Big
    share: float
    early: NotRequired[Solved]


@handler
def text_of(data: bytes) -> str:
    """The text of a file."""
    return decode(data)


@handler
def count(text: str) -> Big:
    """A count as typed."""
    return Big(read_count(text))


@handler
def open(text: str, rules: RulesData, budget: int | None = None) -> Generator[Search, None, Solved]:
    """Solve an input and make it the current one, telling how far the search has got.

    If a first search drags on, one report also has `early`: the first rocks, current until the search ends.
    """
    jets, chosen = read_jets(text), Rules.from_json(rules)
    searching = search(jets, chosen, budget)
    early_due = budget is None
    while True:
        try:
            rocks, share = next(searching)
        except StopIteration as end:
            hold(end.value)
            return pack_solution(end.value)
        report: Search = {"jets": len(jets.pattern), "note": jets.note, "rocks": Big(rocks), "share": share}
        yield report
        if early_due and share > _DRAGS_ON and rocks > PART_1:
            early_due = False
            hold(finish(search(jets, chosen, budget=1)))
            yield {**report, "early": pack_solution(current())}


@handler
def warm_up(text: str) -> Generator[object]:
    """Solve a pattern and forget it. A browser compiles the interpreter well only where it has run hot."""
    for _ in range(_WARM_UPS):
        pack_solution((yield from search(read_jets(text))))
        yield None


@handler
def answer(rocks: int) -> Answer:
    """The height after that many rocks, and its sum."""
    return _answer(current(), rocks)


@handler
def certificate() -> str:
    """The proof, as a file's text."""
    from rockfall.certificate import write_certificate

    return write_certificate(current())


def proved(solution: Solution) -> tuple[Cycle, Proof]:
    """The cycle and its proof, or a refusal."""
    if not (solution.cycle and solution.proof):
        raise NoProofError("No cycle was proved within the budget.")
    return solution.cycle, solution.proof


def pack_solution(solution: Solution) -> Solved:
    """A solution as the page's `Solved`."""
    cycle, proof, rules = solution.cycle, solution.proof, solution.rules
    return {
        "pattern": solution.jets.pattern,
        "unit": len(solution.jets.unit),
        "note": solution.jets.note,
        "chamber": {
            "width": rules.width,
            "left": rules.left,
            "gap": rules.gap,
            "parsedShapes": pack_shapes(rules),
        },
        "cycle": pack_cycle(cycle) if cycle else None,
        "leadIn": Big(solution.height(cycle.start) if cycle else 0),
        "fronts": 1 + len(proof.shafts) if proof else 0,
        "last": Big(MAX_ROCKS if cycle else solution.simulated),
        "longer": None if cycle or solution.budget >= _LONGEST else Big(solution.budget * _LONGER),
        "parts": (_answer(solution, PART_1), _answer(solution, PART_2)),
        "secrets": pack_secrets(solution),
    }


def pack_cycle(cycle: Cycle) -> CycleData:
    """A cycle for the page."""
    return {"start": Big(cycle.start), "period": Big(cycle.period), "gain": Big(cycle.gain), "sentence": str(cycle)}


def pack_shapes(rules: Rules) -> list[ShapeData]:
    """The shapes as the page's `ShapeData`s."""
    return [
        {"name": shape.name, "width": shape.width, "height": shape.height, "rows": [*shape.rows]}
        for shape in rules.parsed_shapes
    ]


def _answer(solution: Solution, rocks: int) -> Answer:
    terms = solution.terms(rocks)
    return {
        "rocks": Big(rocks),
        "height": Big(solution.height(rocks)) if solution.knows(rocks) else None,
        "terms": None
        if terms is None
        else {
            "leadIn": Big(terms.lead_in),
            "cycles": Big(terms.cycles),
            "gain": Big(terms.gain),
            "remainderRocks": Big(terms.remainder_rocks),
            "remainder": Big(terms.remainder),
        },
    }
