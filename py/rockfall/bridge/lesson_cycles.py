"""The lesson's questions about keys and cycles: steps 4, 6 and 7."""

from typing import TypedDict

from rockfall.basics.jobs import Job
from rockfall.bridge import Big, handler
from rockfall.bridge.debugging import current_case
from rockfall.bridge.lesson_falls import Spot
from rockfall.bridge.session import current
from rockfall.bridge.solving import CycleData, pack_cycle
from rockfall.bridge.viewing import Stretch, read_stretch
from rockfall.diagnosis.lab.lab import KeyOutcome
from rockfall.lesson import certainty, program
from rockfall.lesson.course import cycle_at, plan
from rockfall.lesson.futures import follow
from rockfall.lesson.program import Act
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.counts import PART_2
from rockfall.solution import Solution
from rockfall.tower.table import outline_of

MOST_ROWS = 1500  # in a picture


class SeenNote(TypedDict):
    """The key after some rocks. `top` is the outline, or the top rows from the lowest up."""

    rock: Big
    height: Big
    shape: int
    jet: int
    top: list[int]


class SearchLine(TypedDict):
    """A line of the search."""

    act: Act
    code: str


class OfferedKey(TypedDict):
    """A key beside the shape and jet, and what a program that trusts its first repeat gets."""

    name: str
    rows: int
    outline: bool
    repeat: CycleData | None
    parting: int | None  # the rocks from each moment to the first that land differently
    answer: Big | None
    miss: Big | None  # how much too high that is; None with no proof


class Course(TypedDict):
    """What the lesson makes of a pattern."""

    rows: int  # the top rows in the key, or 0 for the outline
    lines: list[SearchLine]
    eachRock: list[Act]
    atTheRepeat: list[Act]
    repeat: CycleData | None
    holds: bool  # whether the repeat is a true cycle
    cycle: CycleData | None
    falseCycle: CycleData | None
    offered: list[OfferedKey]
    searched: int


class TowerTop(TypedDict):
    """The top of the tower after some rocks. The stretch may go on to later rocks."""

    rock: Big
    height: Big
    columns: list[int]  # how far each is below the top
    stretch: Stretch


class Expected(Spot):
    """Where the first rock to differ would rest in the second picture, if it copied the one in the first."""

    shape: int


class Futures(TypedDict):
    """Two towers that a key takes for the same, from `skipped` rocks after its moments to `rocks` later still."""

    skipped: int
    rocks: int
    below: int  # the rows to show under each top, and over it
    above: int
    tops: tuple[TowerTop, TowerTop]
    heights: tuple[list[int], list[int]]  # the rows gained since the moment, for each rock from `skipped` on
    expected: Expected | None


class Certainty(TypedDict):
    """The depths that decide whether a cycle is certain, in rows under the top at each of its moments."""

    looked: int
    alike: int
    compared: int
    deepest: Big  # the rock that looked lowest
    rows: int  # that the pictures hold
    tops: tuple[TowerTop, TowerTop]


@handler
def course() -> Job[Course]:
    """The key to teach with, and the cycles."""
    truth = current()
    planned = yield from plan(current_case().lab)
    return {
        "rows": planned.key.rows,
        "lines": [{"act": act, "code": code} for act, code in program.search_lines(planned.key)],
        "eachRock": [*program.EACH_ROCK],
        "atTheRepeat": [*program.AT_THE_REPEAT],
        "repeat": _pack_any(planned.repeat),
        "holds": planned.repeat is not None and planned.repeat == planned.cycle,
        "cycle": _pack_any(planned.cycle),
        "falseCycle": _pack_any(planned.false_cycle),
        "offered": [_pack_offered(truth, outcome) for outcome in planned.offered],
        "searched": planned.searched,
    }


@handler
def notes(rocks: list[int], rows: int) -> list[SeenNote]:
    """The key after each of those counts of rocks, with that many top rows or, for 0, with the outline."""
    truth = current()
    return [_note(truth, after, rows) for after in rocks]


@handler
def tops(start: int, period: int, rows: int) -> Job[tuple[TowerTop, TowerTop]]:
    """The top rows of the tower at both ends of a cycle."""
    truth = current()
    return (yield from _top(truth, start, rows)), (yield from _top(truth, start + period, rows))


@handler
def futures(start: int, period: int, parting: int | None, rows: int) -> Job[Futures]:
    """What follows the two moments of a repeat: up to a little after they differ, if they do. `rows` are the key's."""
    truth = current()
    skipped, rocks, below, (one, other) = follow(truth, start, period, parting, rows)
    first, below = start + skipped, min(below, MOST_ROWS)
    model = truth.tower.rock(start + parting) if parting else None
    return {
        "skipped": skipped,
        "rocks": rocks,
        "below": below,
        "above": max(one[-1] - one[0], other[-1] - other[0]),
        "tops": ((yield from _top(truth, first, below, rocks)), (yield from _top(truth, first + period, below, rocks))),
        "heights": (one, other),
        "expected": {"shape": model.shape, "x": model.x, "y": model.y - truth.height(first) + below} if model else None,
    }


@handler
def depths(start: int, period: int, holds: bool) -> Job[Certainty]:
    """Test a cycle. One that holds is tested where it first passes."""
    truth = current()
    found = yield from (certainty.first_certain if holds else certainty.measure)(truth, cycle_at(truth, start, period))
    cycle, rows = found.cycle, min(found.compared, MOST_ROWS)
    return {
        "looked": found.looked,
        "alike": found.alike,
        "compared": found.compared,
        "deepest": Big(found.deepest),
        "rows": rows,
        "tops": (yield from tops(cycle.start, cycle.period, rows)),
    }


def _pack_any(cycle: Cycle | None) -> CycleData | None:
    return pack_cycle(cycle) if cycle else None


def _pack_offered(truth: Solution, outcome: KeyOutcome) -> OfferedKey:
    key, _, repeat, answer, parting = outcome
    return {
        "name": key.name,
        "rows": key.rows,
        "outline": key.outline,
        "repeat": _pack_any(repeat),
        "parting": parting,
        "answer": None if answer is None or not truth.cycle else Big(answer),
        "miss": None if answer is None or not truth.cycle else Big(answer - truth.height(PART_2)),
    }


def _note(truth: Solution, after: int, rows: int) -> SeenNote:
    tower, height = truth.tower, truth.height(after)
    last = tower.rock(after) if after else None
    return {
        "rock": Big(after),
        "height": Big(height),
        "shape": after % len(truth.rules.parsed_shapes),
        "jet": (last.jet + last.pushes) % len(tower.jets) if last else 0,
        "top": tower.rows(max(height - rows, 0), height, after) if rows else [*outline_of(tower.columns(after))],
    }


def _top(truth: Solution, after: int, rows: int, later: int = 0) -> Job[TowerTop]:
    tower, height = truth.tower, truth.height(after)
    return {
        "rock": Big(after),
        "height": Big(height),
        "columns": [height - column for column in tower.columns(after)],
        "stretch": (yield from read_stretch(tower, max(height - rows, 0), tower.height(after + later), after + later)),
    }
