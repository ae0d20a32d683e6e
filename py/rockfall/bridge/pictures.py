"""The pictures of a diagnosis. Places within a picture are in rows above its stretch's `low`."""

from typing import TypedDict

from rockfall.basics.jobs import finish
from rockfall.bridge import Big
from rockfall.bridge.solving import ShapeData, pack_shapes
from rockfall.bridge.viewing import Stretch, pack_stretch, read_stretch
from rockfall.diagnosis.lab.keys import Key
from rockfall.diagnosis.lab.lab import Lab
from rockfall.diagnosis.matching.closeups import Cell, Confused, around_row, cells_of, confuse, heights_near, true_fall
from rockfall.diagnosis.matching.departure import MOST_ROWS, Departure, Side
from rockfall.diagnosis.matching.evidence import DrawnTower, LoggedHeights
from rockfall.proof.cycle import Cycle
from rockfall.simulation.chamber import Kind
from rockfall.solution import Solution


class FallMove(TypedDict):
    """Where a rock is once a move is made."""

    kind: Kind
    x: int
    y: int
    jet: int  # the index of the latest jet
    way: str  # "<" or ">", or empty for a jet that pushes nothing
    lineBreak: bool  # whether that jet is really the input's final line break


class FallSide(TypedDict):
    """One rock's fall onto the tower before it. `parsedShapes` are the shapes as this side has them."""

    rock: Big
    stretch: Stretch
    parsedShapes: list[ShapeData]
    shape: int
    appears: Cell
    moves: list[FallMove]
    erased: list[Cell]


class FallPair(TypedDict):
    """Two falls that should be alike."""

    true: FallSide
    mistaken: FallSide
    summary: str


class ConfusedTop(TypedDict):
    """The top of the tower at one moment, what a key sees of it, and the cells in which the other moment differs."""

    stretch: Stretch
    jet: int
    keyRows: int
    outline: list[int] | None
    unlike: list[Cell]


class Confusion(TypedDict):
    """Two moments that are taken for the same, and the first rocks after them that land apart, if any do."""

    tops: tuple[ConfusedTop, ConfusedTop]
    departure: FallPair | None
    summary: str


class LogPicture(TypedDict):
    """Around the first wrong height: each rock, its logged height and its true one. `side` is that rock's true fall."""

    heights: list[tuple[Big, Big, Big]]
    side: FallSide | None


class DrawingPicture(TypedDict):
    """A drawing beside the true tower, the `row` that differs, and the cells that the first wrong rock is `missing`."""

    true: Stretch
    yours: Stretch
    missing: list[Cell]
    row: int


def pack_departure(truth: Solution, departure: Departure) -> FallPair:
    """Both sides of a departure."""
    true, mistaken = pack_side(truth, departure.true), pack_side(truth, departure.mistaken)
    return {"true": true, "mistaken": mistaken, "summary": departure.summary}


def pack_side(truth: Solution, side: Side) -> FallSide:
    """Until this rock the two towers have the same rocks, so the true ones colour both. Grey is what a mistake adds."""
    high = side.low + len(side.rows)
    true_rows = truth.tower.rows(side.low, high, side.rock - 1)
    extra = [row & ~true for row, true in zip(side.rows, true_rows, strict=True)]
    rocks = truth.tower.rocks_in(side.low, high, side.rock - 1)
    stretch = pack_stretch(truth.rules, side.low, high, side.rock - 1, rocks, extra)
    jets = truth.jets.pattern
    line_break = len(jets) if side.jets.startswith(jets) else len(side.jets)
    return {
        "rock": Big(side.rock),
        "stretch": {**stretch, "width": side.rules.width},
        "parsedShapes": pack_shapes(side.rules),
        "shape": (side.rock - 1) % len(side.rules.parsed_shapes),
        "appears": (side.rules.left, side.moves[0].y - side.low),
        "moves": [
            {
                "kind": kind,
                "x": x,
                "y": max(y - side.low, -MOST_ROWS),
                "jet": jet,
                "way": side.jets[jet].strip(),
                "lineBreak": jet >= line_break,
            }
            for kind, x, y, jet in (*side.moves[:-1][: 3 * MOST_ROWS], side.moves[-1])
        ],
        "erased": cells_of(side.erased),
    }


def pack_confusion(truth: Solution, cycle: Cycle, key: Key | None = None) -> Confusion:
    """The two ends of a cycle, with what `key` sees of each."""
    confused = finish(confuse(Lab(truth), cycle, key))
    first, second = (_pack_top(truth, confused, moment, key or Key()) for moment in confused.moments)
    departure = confused.departure and pack_departure(truth, confused.departure)
    return {"tops": (first, second), "departure": departure, "summary": confused.summary}


def _pack_top(truth: Solution, confused: Confused, moment: int, key: Key) -> ConfusedTop:
    top = truth.height(moment)
    low = max(top - confused.depth, 0)
    return {
        "stretch": finish(read_stretch(truth.tower, low, top + 1, moment)),
        "jet": truth.tower.rock(moment + 1).jet,
        "keyRows": min(key.rows, top),
        "outline": [max(column - low, 0) for column in truth.tower.columns(moment)] if key.outline else None,
        "unlike": [(x, top - low - 1 - down) for x, down in cells_of(confused.unlike)],
    }


def pack_log(truth: Solution, log: LoggedHeights) -> LogPicture:
    """Where a wrong log first differs."""
    heights = [(Big(rock), Big(yours), Big(true)) for rock, yours, true in heights_near(truth, log)]
    return {"heights": heights, "side": pack_side(truth, true_fall(truth, log.rock)) if log.rock else None}


def pack_drawing(truth: Solution, drawing: DrawnTower, row: int) -> DrawingPicture:
    """Where a wrong drawing first differs."""
    low, high, missing = around_row(truth, drawing, row)
    yours = pack_stretch(truth.rules, low, high, 0, plain=drawing.rows[low:high])
    return {
        "true": finish(read_stretch(truth.tower, low, high, drawing.moment or drawing.rock)),
        "yours": {**yours, "width": drawing.width},
        "missing": missing,
        "row": row - low,
    }
