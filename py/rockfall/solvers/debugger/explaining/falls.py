"""The solver's own falls, put together from a closeup.

New cells in its tower tell where and when each rock came to rest. The variable that follows the jets sideways tells
what each push did.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rockfall.puzzle.rules import PUZZLE
from rockfall.simulation.chamber import Move
from rockfall.solvers.debugger.watching.closeup import Closeup, Moment
from rockfall.solvers.debugger.watching.course import Cell, cells_of, needed_cells, shape_of
from rockfall.solvers.debugger.watching.layouts import cells_in
from rockfall.solvers.debugger.watching.rows import without_falling_rock
from rockfall.solvers.debugger.watching.variables import Address

DEPTH = 90  # rows under the top that are looked at
_WAYS = {"<": -1, ">": 1}


@dataclass
class Fall:
    """A rock as the solver drops it, in the `pushes` of its build. `cells` is None if it was not seen to land.

    `tower` has the solver's cells before it, and `bottom` is the lowest row that the solver still stores.
    `columns` are where the rock is before each push, if that was found.
    """

    rock: int
    pushes: range
    cells: set[Cell] | None
    tower: set[Cell]
    bottom: int
    columns: list[int] = field(default_factory=list)

    @property
    def fitted(self) -> Cell | None:
        """The corner at which the true shape gives these cells, even if it overlaps the tower."""
        if not self.cells:
            return None
        x, y = min(self.cells)
        corners = ((x - right, y - up) for right, up in shape_of(self.rock).cells)
        return next((at for at in corners if self._is_shape_at(*at)), None)

    @property
    def corner(self) -> Cell | None:
        """Where it rests."""
        return self.fitted or (min(x for x, _ in self.cells), min(y for _, y in self.cells)) if self.cells else None

    @property
    def has_vanished(self) -> bool:
        """Whether `cells` are a later rock's: so many pushes went by that a whole fall fits in before theirs."""
        if not self.cells or self.fitted:
            return False
        top = max((y + 1 for _, y in self.tower), default=0)
        shortest = PUZZLE.gap + 1
        return len(self.pushes) >= 2 * shortest + top - min(y for _, y in self.cells)

    @property
    def is_garbled(self) -> bool:
        """Whether its cells make no shape at all, though the solver has drawn every shape right before."""
        shapes = PUZZLE.parsed_shapes
        x, y = self.corner or (0, 0)
        return self.rock > len(shapes) and all(self.cells != cells_of(rock + 1, x, y) for rock in range(len(shapes)))

    def moves(self, jets: int) -> list[Move]:
        """Its moves, or only the last if `columns` are not known."""
        if not self.corner:
            return []
        (last, bottom), moves = self.corner, list[Move]()
        for push, (before, x) in zip(self.pushes, pairwise([*self.columns, last]), strict=False):
            y = bottom + self.pushes[-1] - push
            moves += [
                Move("blocked" if x == before else "push", x, y, push % jets),
                Move("fall", x, y - 1, push % jets),
            ]
        return [*moves[:-1], Move("rest", last, bottom, self.pushes[-1] % jets)]

    def _is_shape_at(self, x: int, y: int) -> bool:
        cells = self.cells or set()
        return needed_cells(self.rock, x, y) - self.tower <= cells <= cells_of(self.rock, x, y)


def find_falls(closeup: Closeup) -> tuple[list[Fall], Address | None]:
    """The falls in order, and the variable that has the falling rock's column."""
    falls = list(_landings(closeup))
    early = [fall for fall in falls[:3] if is_right(closeup, fall)]
    is_late = len(early) == 3 and all(fall.pushes.stop == closeup.course.pushes(fall.rock) + 1 for fall in early)
    if is_late or (falls and closeup.build.is_ahead and falls[0].pushes.stop > closeup.course.pushes(falls[0].rock)):
        # This solver takes the next jet before it stores a rock.
        starts = [falls[0].pushes.start, *(fall.pushes.stop - 1 for fall in falls)]
        falls = [replace(fall, pushes=range(*ends)) for fall, ends in zip(falls, pairwise(starts), strict=True)]
    if _has_raised_floor(closeup, falls):
        falls[0].cells = {(x, y + closeup.lift) for x, y in falls[0].cells or ()}
    return falls, _add_columns(closeup, [fall for fall in falls if fall.corner])


def is_right(closeup: Closeup, fall: Fall) -> bool:
    """Whether a rock comes to rest where it should."""
    true = closeup.course.rock(fall.rock)
    return fall.cells is not None and needed_cells(fall.rock, true.x, true.y) <= fall.cells <= cells_of(
        fall.rock, true.x, true.y
    )


def _has_raised_floor(closeup: Closeup, falls: Sequence[Fall]) -> bool:
    """Whether rock 1 is stored as many rows up as it lacks pushes, while rock 2 falls from the right height."""
    if closeup.first or closeup.lift < 1 or len(falls) < 2 or not (second := falls[1].fitted):
        return False
    appears = second[1] + len(falls[1].pushes) - 1
    return len(falls[0].pushes) + closeup.lift == closeup.course.pushes(1) and appears == 1 + PUZZLE.gap


def _landings(closeup: Closeup) -> Iterator[Fall]:
    moments, course, rock = closeup.moments, closeup.course, closeup.first + 1
    if len(moments) < 2:
        return
    top = course.truth.height(closeup.first)
    low, second = max(top - DEPTH, 0), moments[1].rows or []
    shift = top - len(without_falling_rock(second)) if closeup.first else 0
    tower = {(x, y) for x, y in cells_in(second, shift, low) if y < top}
    falling = cells_in(second, shift, low) - tower  # not empty if the solver stores the falling rock too
    start, prunes = moments[0].push, False
    for last, moment in pairwise(moments[1:]):
        if moment.rows is None:
            break
        bottom, shift = shift, _shift(moment.rows, shift, moment.raised - last.raised, tower)
        cells = cells_in(moment.rows, shift, low)
        landed, lost = cells - tower, tower - cells
        if falling:
            arrived = len(landed) - len(falling)
            falling = set(sorted(landed, key=lambda cell: cell[1])[-arrived:]) if arrived > 1 else landed
            landed = landed - falling
        true, prunes = course.rock(rock), prunes or bool(lost)
        if lost and moment.push == course.pushes(rock) and landed <= cells_of(rock, true.x, true.y):
            landed = cells_of(rock, true.x, true.y)  # some of it was thrown away at once, with the rows under it
        elif prunes and landed:
            landed = _made_whole(rock, landed, shift)
        if landed:
            yield Fall(rock, range(start, moment.push), landed, tower, bottom)
            rock, start = rock + 1, moment.push
        tower = cells - falling
    yield Fall(rock, range(start, moments[-1].push + 1), None, tower, shift)


def _made_whole(rock: int, cells: set[Cell], bottom: int) -> set[Cell]:
    """The rock of which these cells are all that lies from row `bottom` up, or the only one that has them all.

    Failing that, the cells as they are.
    """
    x, y = min(cells)
    wholes = [each for right, up in shape_of(rock).cells if cells <= (each := cells_of(rock, x - right, y - up))]
    cut = (whole for whole in wholes if {cell for cell in whole if cell[1] >= bottom} == cells)
    return next(cut, wholes[0] if len(wholes) == 1 else cells)


def _shift(rows: Sequence[int], shift: int, rise: int, tower: set[Cell]) -> int:
    """The true row of the solver's lowest, which changes if it throws old rows away: by `rise`, unless it renumbers."""
    top = max((y for _, y in tower), default=-1) + 1
    near = {(x, y) for x, y in tower if y >= top - 20}

    def misfit(shift: int) -> int:
        cells = cells_in(rows, shift, top - 20)
        return len(cells - near) + len({(x, y) for x, y in near - cells if y > shift})

    if top < 8:
        return shift
    for likely in (shift + max(rise, 0), shift):
        if misfit(likely) <= 10:
            return likely
    return min(range(top - len(rows), top - len(rows) + 12), key=misfit)


def _add_columns(closeup: Closeup, falls: Sequence[Fall]) -> Address | None:
    moments, taken = {moment.push: moment for moment in closeup.moments}, closeup.build.taken
    pairs = [(moments[push], moments[push + 1]) for fall in falls for push in fall.pushes[1:-1]]
    addresses = pairs[0][0].numbers if pairs else ()
    scores = {(address, sign): _follows(pairs, taken, address, sign) for address in addresses for sign in (1, -1)}
    likely = [each for each in sorted(scores, key=lambda each: -scores[each])[:6] if scores[each] > 0.3 * len(pairs)]

    def columns(address: Address, sign: int) -> list[list[int]]:
        values = {push: sign * each.numbers[address] for push, each in moments.items() if address in each.numbers}
        alike = {shape: [fall for fall in falls if shape_of(fall.rock) is shape] for shape in PUZZLE.parsed_shapes}
        return [_columns(fall, alike[shape_of(fall.rock)], values, taken) for fall in falls]

    # The place that a push is tried in follows the jets too, but it does not suit the landings as well.
    best = max(likely, key=lambda each: sum(map(bool, columns(*each))), default=None)
    if not best or sum(map(bool, found := columns(*best))) <= len(falls) // 2:
        return None
    for fall, each in zip(falls, found, strict=True):
        fall.columns = each
    return best[0]


def _follows(pairs: Sequence[tuple[Moment, Moment]], taken: Sequence[str], address: Address, sign: int) -> int:
    """How often a number moves one step with the jet, less a penalty for each other change."""
    score = 0
    for before, after in pairs:
        change = after.numbers.get(address, 99) - before.numbers.get(address, -99)
        score += 1 if change * sign == _WAYS[taken[before.push]] else -2 if change else 0
    return score


def _columns(fall: Fall, alike: Sequence[Fall], values: dict[int, int], taken: Sequence[str]) -> list[int]:
    """The variable may stand for any cell of the shape. Its offset must suit every landing of that shape."""
    if not all(push in values for push in fall.pushes[1:]) or len(fall.pushes) < 2:
        return []
    offsets = set(range(-40, 40))
    for each in alike:
        if each.corner and each.pushes[-1] in values:
            resting = values[each.pushes[-1]] - each.corner[0]
            offsets &= {resting, resting + _WAYS[taken[each.pushes[-1]]]}
    first, second = fall.pushes[:2]
    # Some solvers take the jet before they make the rock, so the first value may be the last rock's.
    is_fresh = first in values and values[second] - values[first] in (0, _WAYS[taken[first]])
    is_fresh &= len({values.get(each.pushes[0]) for each in alike}) == 1
    start = values[first] if is_fresh else values[second] - _WAYS[taken[first]]
    if not offsets:
        return []
    offset = min(offsets, key=lambda offset: abs(start - offset - PUZZLE.left))
    return [value - offset for value in (start, *(values[push] for push in fall.pushes[1:]))]
