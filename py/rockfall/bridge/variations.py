"""Other rules and odd patterns, for the Rules and Gallery panels. Neither touches the page's input."""

from collections.abc import Generator
from typing import TypedDict

from rockfall.bridge import Big, handler
from rockfall.bridge.solving import proved
from rockfall.bridge.viewing import Stretch, read_stretch
from rockfall.puzzle.counts import PART_2
from rockfall.puzzle.jets import read_jets
from rockfall.puzzle.rules import MAX_GAP, MAX_SHAPE_SIZE, MAX_SHAPES, MAX_WIDTH, Rules, RulesData
from rockfall.solution import search
from rockfall.tower.growth import deepest_rock, full_rows

_THUMBNAIL_ROWS = 20


class Limits(TypedDict):
    """The most of each that the rules allow."""

    width: int
    gap: int
    shapes: int
    side: int


class Place(TypedDict):
    """A rock to go to, and the row to look at; None to follow the rock."""

    rock: Big
    row: Big | None


class ExhibitFacts(TypedDict):
    """What the gallery may quote of a pattern, by name; the places worth going to; and a picture of its cycle."""

    figures: dict[str, float]
    places: dict[str, Place]
    stretch: Stretch


@handler
def limits() -> Limits:
    """How far the rules may go."""
    return {"width": MAX_WIDTH, "gap": MAX_GAP, "shapes": MAX_SHAPES, "side": MAX_SHAPE_SIZE}


@handler
def tidy(rules: object) -> RulesData:
    """The rules with each shape trimmed of its empty border, or a refusal that names what is impossible."""
    return Rules.from_json(rules).to_json()


@handler
def exhibit(jets: str, rules: RulesData) -> Generator[object, None, ExhibitFacts]:
    """The figures that the gallery may quote of a pattern, the places worth going to, and a picture of its cycle."""
    solution = yield from search(read_jets(jets), Rules.from_json(rules))
    tower, (cycle, _) = solution.tower, proved(solution)
    deepest = deepest_rock(tower)
    low = tower.height(cycle.start)
    return {
        "figures": {
            "first": cycle.start + 1,
            "period": cycle.period,
            "gain": cycle.gain,
            "fall": deepest.fall,
            "growth": round(cycle.gain / cycle.period, 2),
        },
        "places": {
            "floor": {"rock": Big(1), "row": None},
            "first": {"rock": Big(cycle.start + 1), "row": None},
            "deepest": {"rock": Big(deepest.number), "row": None},
            "full": {"rock": Big(cycle.start + 1), "row": Big(full_rows(tower, cycle.start))},
        },
        "stretch": (yield from read_stretch(tower, low, low + _THUMBNAIL_ROWS, PART_2)),
    }
