"""The first rock that a mistake gets wrong, beside the same rock as it really falls."""

from collections.abc import Sequence
from typing import NamedTuple

from rockfall.basics.jobs import Job
from rockfall.basics.words import plural
from rockfall.diagnosis.lab.moments import replay
from rockfall.diagnosis.mistakes.runs import Setup
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.rules import Rules, Shape, draw_row
from rockfall.simulation.chamber import Chamber, Move
from rockfall.solution import Solution

MOST_ROWS = 60  # in view
_MARGIN = 4  # rows shown under the lower landing
_SLICE = 200  # rocks between pauses


class Side(NamedTuple):
    """One rock's fall. `rows` are the chamber before it from row `low` up, and `erased` what its landing wipes out."""

    jets: str
    rules: Rules
    rock: int
    moves: Sequence[Move]
    low: int
    rows: Sequence[int]
    erased: Sequence[int] = ()

    @property
    def shape(self) -> Shape:
        """The rock's shape."""
        return self.rules.parsed_shapes[(self.rock - 1) % len(self.rules.parsed_shapes)]

    def draw(self) -> list[str]:
        """The chamber as text, top row first: `@` for the rock at rest and `x` for erased cells."""
        grid = [list(draw_row(row, self.rules.width)) for row in self.rows]
        for line, erased in zip(grid, self.erased, strict=False):
            line[:] = ["x" if erased >> x & 1 else cell for x, cell in enumerate(line)]
        _, left, bottom, _ = self.moves[-1]
        for x, y in self.shape.cells:
            if 0 <= bottom + y - self.low < len(grid):
                grid[bottom + y - self.low][left + x] = "@"
        return [f"|{''.join(line)}|" for line in reversed(grid)]


class Departure(NamedTuple):
    """Two falls that should be alike, and in words how they are not."""

    true: Side
    mistaken: Side
    summary: str


def of_simulation(truth: Solution, setup: Setup, moment: int = 0, tower: Sequence[int] = ()) -> Job[Departure | None]:
    """The first rock that fills other cells, erases some, or leaves another height. None if none does in the budget.

    The search begins at `moment`, when both have the true `tower`.
    """
    theirs, pushes = setup._replace(rows=tuple(tower)).start(), 0
    theirs.rocks, theirs.jet = moment, truth.tower.rock(moment + 1).jet
    for true, x, y in replay(truth, moment, tower):
        top, shape = len(theirs.rows), theirs.shape
        base = max(top - MOST_ROWS, 0)
        before = theirs.rows[base:]
        moves = list(theirs.moves())
        rest = moves[-1]
        true_shape = truth.rules.parsed_shapes[(true.rocks - 1) % len(truth.rules.parsed_shapes)]
        summary = difference(true_shape, x, y, shape, rest.x, rest.y) or _aftermath(true, theirs, y)
        if summary:
            low, high = view(truth.rules, top, min(y, rest.y), max(shape.height, true_shape.height))
            rows = _padded(before[low - base :], high - low)
            erased = [old & ~new for old, new in zip(rows, theirs.rows[low:], strict=False)]
            mistaken = Side(setup.jets, setup.rules, true.rocks, moves, low, rows, erased)
            side = true_side(truth, true.rocks, low, high)
            return Departure(side, mistaken, f"Rock {true.rocks:,} {_out_of_step(side, mistaken)}{summary}.")
        pushes += len(moves) // 2
        if pushes > setup.budget:
            break
        if true.rocks % _SLICE == 0:
            yield None
    return None


def of_false_cycle(truth: Solution, repeat: Cycle, parting: int) -> Departure:
    """The rock `parting` rocks after a key's repeat, beside the one a period earlier that it was taken to copy."""
    model, rock = (truth.tower.rock(repeat.start + parting + later) for later in (0, repeat.period))
    tops = [truth.height(each.number - 1) for each in (model, rock)]
    depth = max(tops[0] - model.y, tops[1] - rock.y)
    shape = truth.rules.parsed_shapes[rock.shape]
    sides = [
        true_side(truth, each.number, *view(truth.rules, top, top - depth, shape.height))
        for each, top in zip((model, rock), tops, strict=True)
    ]
    way = difference(shape, model.x, model.y - tops[0], shape, rock.x, rock.y - tops[1])
    summary = (
        f"If the tower were the same after rocks {repeat.start:,} and {repeat.start + repeat.period:,}, rock "
        f"{rock.number:,} would copy rock {model.number:,}. In fact it {way}."
    )
    return Departure(sides[1], sides[0], summary)


def true_side(truth: Solution, rock: int, low: int, high: int) -> Side:
    """A rock as it really falls, among rows `low` to `high - 1`."""
    fall = truth.tower.fall(rock)
    moves = [*fall.head, *fall.tail[-1:]]
    return Side(truth.jets.pattern, truth.rules, rock, moves, low, truth.tower.rows(low, high, rock - 1))


def view(rules: Rules, top: int, landing: int, tall: int) -> tuple[int, int]:
    """The rows to show of a fall: from under its landing to above a new rock `tall` rows high, and one to spare."""
    return max(landing - _MARGIN, top - MOST_ROWS, 0), top + rules.gap + tall + 1


def _padded(rows: Sequence[int], count: int) -> list[int]:
    return [*rows, *[0] * (count - len(rows))]


def difference(true_shape: Shape, true_x: int, true_y: int, shape: Shape, x: int, y: int) -> str:
    """How a landing differs from the true one, such as "rests 2 rows lower". Empty if it does not."""
    if shape.rows != true_shape.rows:
        return "has another shape"
    ways = [
        f"{plural(abs(offset), unit)} {more if offset > 0 else less}"
        for offset, unit, more, less in (
            (x - true_x, "column", "further right", "further left"),
            (y - true_y, "row", "higher", "lower"),
        )
        if offset
    ]
    return f"rests {' and '.join(ways)}" if ways else ""


def _out_of_step(true: Side, mistaken: Side) -> str:
    jet, true_jet = mistaken.moves[0].jet, true.moves[0].jet
    if jet == true_jet or jet >= len(true.jets) or not true.jets.startswith(mistaken.jets[: len(true.jets)]):
        return ""
    return f"starts at jet {jet + 1:,} instead of {true_jet + 1:,}, and "


def _aftermath(true: Chamber, theirs: Chamber, y: int) -> str:
    erased = sum((row & ~kept).bit_count() for row, kept in zip(true.rows[y:], theirs.rows[y:], strict=True))
    if erased:
        return f"rests in the right place, but erases {plural(erased, 'cell')}"
    if lost := true.height - theirs.height:
        return f"rests in the right place, but is taken for the top, which is {plural(lost, 'row')} higher"
    return ""
