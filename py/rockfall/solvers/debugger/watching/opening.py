"""Looking among a solver's variables for its tower, or else its height, while the first rocks fall."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, pairwise, starmap, takewhile
from numbers import Integral
from operator import le
from typing import Any, NamedTuple

from rockfall.puzzle.rules import Shape
from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.watching.course import Course, shape_of
from rockfall.solvers.debugger.watching.heights import Height, Outline, fit_heights, fit_outlines, per_column
from rockfall.solvers.debugger.watching.jets import Build
from rockfall.solvers.debugger.watching.layouts import (
    TALLEST_EARLY,
    TELLING_SHAPES,
    Layout,
    Masks,
    grows_like_a_tower,
    layouts,
    piles_up,
    shapes_gained,
)
from rockfall.solvers.debugger.watching.placed import Corners, placed_stores
from rockfall.solvers.debugger.watching.positions import positions
from rockfall.solvers.debugger.watching.rows import FULL_ROW, add_rock, anchor, without_falling_rock
from rockfall.solvers.debugger.watching.stores import UNREADABLE, Packed, Store, stores_for
from rockfall.solvers.debugger.watching.variables import Address, variables
from rockfall.solvers.debugger.watching.wrong_starts import TELLING, rocks_one_column_out, swaps_sides

OPENING = 20  # rocks in which the tower is looked for
_SURE = 8  # rocks; a variable that is right for so many is no accident
SURE_TOWER, _SURE_OUTLINE = 3, 2  # the same for all the cells, and for a number for each column

_Histories = dict[tuple[Address, Store, bool], list[Masks]]  # by variable, way to read it, and whether that is in bits


class Choice(NamedTuple):
    """What to follow, and for how many rocks it is `right`. `best` are the likeliest of the tower's `rivals`.

    `lift` is the row in which the first rock is stored, if rows count up from no stored floor.
    """

    right: int
    best: Sequence[Layout] = ()
    rivals: Sequence[Layout] = ()
    lift: int = 0
    height: Height | Outline | None = None


class Opening:
    """The variables after each of a build's first rocks. `outlines` are those with a number for each column.

    If the same code has built a tower before, only that one's `former` variable is read.
    """

    def __init__(self, program: Program, build: Build, former: Layout | None = None) -> None:
        self.outlines: list[dict[Address, list[int]]] = []
        self._program, self._build, self._former = program, build, former
        self._histories: _Histories = {}
        self._strayed: _Histories = {}  # those that could be read only at first, as when a wall is missing
        self._counts: list[dict[Address, int]] = []

    @property
    def rocks(self) -> int:
        """How many have been collected."""
        return len(self._counts)

    def collect(self) -> None:
        """Note the variables, now that one more rock is at rest."""
        found = variables(self._program)
        if not self._counts:
            jets = self._build.held.jets if self._build.held else None
            former = self._former if self._former and self._former.address in found else None
            self._histories = {
                (address, store, isinstance(store, Packed) or _in_bits(value)): []
                for address, value in found.items()
                if value is not jets and (not former or address == former.address)
                for store in ([former.store] if former else _stores(value))
            }
        self._counts.append(positions(found))
        self.outlines.append({address: each for address, value in found.items() if (each := per_column(value))})
        read: dict[tuple[int, Store], Masks] = {}  # several variables may hold the same object
        for key, history in list(self._histories.items()):
            value, store = found.get(key[0]), key[1]
            try:
                history.append(read.get((id(value), store)) or read.setdefault((id(value), store), store.rows(value)))
                is_slow = len(history) == 1 and len(history[0]) > TALLEST_EARLY
                is_idle = len(history) == 4 and history[0] == history[-1]
                if is_idle or (is_slow and not any(layouts(key[0], store, history))):
                    del self._histories[key]
            except UNREADABLE:
                del self._histories[key]
                if value is not None and len(history) >= TELLING_SHAPES:
                    self._strayed[key] = history

    def choose(self, course: Course) -> Choice:
        """The tower; or else the height of each column, or of the whole."""
        true: list[int] = []
        truths = [list(add_rock(true, course, rock)) for rock in range(1, self.rocks + 1)]
        heights = [each for each in fit_heights(self._counts, list(map(len, truths))) if each[1] >= _SURE]
        scores = dict(self._score(truths, course))
        if any(right == OPENING for _, right in heights):  # a variable that only grows like a tower is then none
            scores = {each: score for each, score in scores.items() if score[0] >= SURE_TOWER}
        if scores:
            return self._best_tower(scores)
        columns = [course.truth.tower.columns(rock) for rock in range(1, self.rocks + 1)]
        outlines = [each for each in fit_outlines(self.outlines, columns) if each[1] >= _SURE_OUTLINE]
        heights.sort(key=lambda each: abs(each[0].offset))
        height, right = max(outlines or heights, key=lambda each: each[1], default=(None, 0))
        return Choice(right, height=height)

    def sinks(self, course: Course) -> bool:
        """Whether nothing grew while something moved on at every push, as a rock does that never stops."""
        grew = any(len(history[-1]) > 2 * len(history[0]) for history in self._histories.values())
        # A plain number that goes up may be the jets' index.
        numbers = self._counts[0] if self._counts else ()
        ways = ((each, step) for each in numbers for step in ((-1, 1) if "[least" in each[-1] else (-1,)))
        return len(self._counts) == OPENING and not grew and any(self._keeps_pace(*way, course) for way in ways)

    def _best_tower(self, scores: dict[Layout, tuple[float, int]]) -> Choice:
        if any(right >= 2 and not isinstance(each.store, Corners) for each, (_, right) in scores.items()):
            scores = {each: score for each, score in scores.items() if not isinstance(each.store, Corners)}
        most = max(scores.values())
        best, *equals = (layout for layout in scores if scores[layout] == most)
        key = best.address, best.store
        first = next(history[0] for each, history in (self._histories | self._strayed).items() if each[:2] == key)
        lift = best.upright(first)[1] if (best.up, best.floor) == (1, 0) else 0
        return Choice(most[1], [best, *equals], [each for each in scores if (each.address, each.store) == key], lift)

    def _keeps_pace(self, address: Address, step: int, course: Course) -> bool:
        """Whether a number, or a list's length, changed by `step` at every push of the opening."""
        starts = {each.get(address, 0) - step * course.pushes(rock) for rock, each in enumerate(self._counts, 1)}
        return len(starts) == 1

    def _score(self, truths: Sequence[Sequence[int]], course: Course) -> Iterator[tuple[Layout, tuple[float, int]]]:
        """Each layout that may be the tower, with how well it fits and for how many rocks it is right."""
        read = list(self._read(truths, course))
        # To weigh a layout is slow, and none does better than one that is right throughout.
        perfect = (layout for layout, _, right, _ in read if right == OPENING)
        whole = {(each.address, each.store) for each in perfect if not isinstance(each.store, Corners)}
        for layout, towers, right, in_bits in read:
            if whole and (layout.address, layout.store) not in whole:
                continue
            # After an early crash there is little growth to go by.
            is_likely = grows_like_a_tower(towers) if len(towers) > 5 else right >= 2
            # With the shapes filled in by us, any two numbers may seem to grow like a tower.
            is_guessed = isinstance(layout.store, Corners)
            shapes = set() if is_guessed else set(shapes_gained(towers))
            is_likely |= len(shapes) >= TELLING_SHAPES or (right > 0 and piles_up(towers))
            # Few solvers count columns from the right, unless they are bits.
            is_likely &= in_bits or not layout.mirrored
            if right >= SURE_TOWER or (is_likely and (right >= 2 or not is_guessed)):
                yield layout, (self._fit(towers, right, shapes), right)

    def _read(
        self, truths: Sequence[Sequence[int]], course: Course
    ) -> Iterator[tuple[Layout, list[list[int]], int, bool]]:
        """Each layout with its towers, how many of those are right, and whether it is in bits."""
        for (address, store, in_bits), history in (self._histories | self._strayed).items():
            if any(self._keeps_pace(address, step, course) for step in (1, 2)):  # a parser's list of jets or moves
                continue
            if in_bits and _only_rises(history[-1]):  # a list of heights
                continue
            with suppress(*UNREADABLE):
                for layout in layouts(address, store, history):
                    towers = [layout.upright(masks)[0] for masks in history]
                    shifts = (anchor(*each, course) for each in zip(towers, truths, count(1)))
                    yield layout, towers, len(list(takewhile(lambda shift: shift is not None, shifts))), in_bits

    def _fit(self, towers: Sequence[Sequence[int]], right: int, shapes: set[Shape]) -> float:
        """A few rocks may be right by chance in a layout that is mirrored or a column off, so more is weighed."""
        rested, pattern = list(map(without_falling_rock, towers)), self._build.pattern
        explained = max(right, min(rocks_one_column_out(rested, pattern), len(towers)))
        if explained < TELLING and any(mask & ~FULL_ROW for mask in towers[-1]):
            explained = -1  # it sticks out of the chamber
        # The third shape is the only one to tell a tower from its mirror image.
        looks = 1.5 * (shape_of(3) in shapes) + 3 * (len(shapes) >= TELLING_SHAPES) + 2 * piles_up(towers)
        return explained + looks + OPENING * swaps_sides(rested[-1], pattern)


def _only_rises(masks: Masks) -> bool:
    return len(masks) > _SURE and all(starmap(le, pairwise(masks.values())))


def _stores(value: Any) -> Iterator[Store]:
    yield from stores_for(value)
    with suppress(*UNREADABLE):
        yield from placed_stores(value)


def _in_bits(value: Any) -> bool:
    """Whether its rows are integers, whose bits may go either way."""
    rows = value.values() if isinstance(value, dict) else value
    return isinstance(value, int) or isinstance(next(iter(rows)), Integral)
