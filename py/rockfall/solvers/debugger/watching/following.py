"""Holding one build against the true tower, rock by rock, until they part.

Each rock is looked for at the second push of the next, by when every solver has stored it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, pairwise, starmap, takewhile
from numbers import Integral
from operator import le
from typing import Any, Literal

from rockfall.puzzle.rules import PUZZLE, Shape
from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.watching.course import Cell, Course, needed_cells, shape_of
from rockfall.solvers.debugger.watching.heights import Height, Outline, fit_heights, fit_outlines, per_column
from rockfall.solvers.debugger.watching.jets import Build
from rockfall.solvers.debugger.watching.layouts import (
    TALLEST_EARLY,
    TELLING_SHAPES,
    Layout,
    Masks,
    cells_in,
    grows_like_a_tower,
    layouts,
    piles_up,
    shapes_gained,
)
from rockfall.solvers.debugger.watching.placed import Corners, placed_stores
from rockfall.solvers.debugger.watching.positions import positions
from rockfall.solvers.debugger.watching.stores import MARGIN, UNREADABLE, Packed, Store, stores_for
from rockfall.solvers.debugger.watching.variables import Address, counts, fetch, variables
from rockfall.solvers.debugger.watching.wrong_starts import TELLING, rocks_one_column_out, swaps_sides

OPENING = 20  # rocks in which the tower is looked for
_SURE = 8  # rocks; a variable that is right for so many is no accident
_SURE_TOWER, _SURE_OUTLINE = 3, 2  # the same for all the cells, and for a number for each column
_EXACT = 10  # rocks that must have their own cells and the floor's place right; later, rows may be thrown away
_UNCUT = 3  # rocks before which no tower is cut down
_MOST_CELLS = 5  # of a rock
_SETTLED = 100  # rocks, after which the best layout is trusted without its rivals
_NEXT_PART = 1_800  # rocks; a tower that is empty sooner has been cut down, and not begun again
_COMPARED = 24  # rows
_FULL = (1 << PUZZLE.width) - 1 << MARGIN


class Follower:
    """`right` rocks have been seen to be right, in the tower if there is a `layout`, or else in the `height`.

    `end` is why it follows no further. It is "wrong" if the next rock is not where it belongs, "emptied" if the tower
    has started over without the jets, and "lost" if its variable is gone. `rivals` are all the tower's layouts.
    """

    def __init__(self, program: Program, build: Build, earlier: "Follower | None" = None) -> None:
        """With an `earlier` follower of the same build, the tower or the height need not be looked for again."""
        known = earlier.rivals if earlier else []
        self.build = build
        self.right = 0
        self.end: Literal["wrong", "emptied", "lost", "enough"] | None = None
        self.rivals: list[Layout] = list(known)
        self.height: Height | Outline | None = earlier.height if earlier else None
        self.landing: Cell | None = None  # of the wrong rock, if only its columns' heights tell
        self.lift = 0  # the row in which its first rock is stored, if rows count up from no stored floor
        self.due = 0  # the next push at which to look
        self._program = program
        self._origins: dict[Layout, int | None] = dict.fromkeys(known)  # of the layouts that are right so far
        self._true: list[int] = []
        self._histories: dict[tuple[Address, Store, bool], list[Masks]] = {}
        self._strayed = self._histories.copy()  # those that could be read only at first, as when a wall is missing
        self._counts: list[dict[Address, int]] = []
        self._outlines: list[dict[Address, list[int]]] = []
        self._opening = not earlier
        self._is_cut = False  # whether old rows have been thrown away

    @property
    def layout(self) -> Layout | None:
        """How the tower is stored, if it was found."""
        return next(iter(self._origins), None)

    @property
    def has_found(self) -> bool:
        """Whether it has a tower or a height to follow."""
        return bool(self.rivals or self.height)

    @property
    def _all_histories(self) -> dict[tuple[Address, Store, bool], list[Masks]]:
        return self._histories | self._strayed

    def look(self, course: Course) -> None:
        """Look at the solver, whose clock has reached `due`."""
        rock = (len(self._counts) if self._opening else self.right) + 1
        self.due = course.pushes(rock) + 1
        if self.build.pushes < self.due:
            return
        if self._opening:
            self._collect()
            if rock == OPENING:
                self.settle(course)
        else:
            self._check(course, rock)
        if not self.end and (rock >= course.followed or not course.truth.knows(rock + 1)):
            self.end = "enough"
        self.due = -1 if self.end else course.pushes(rock + 1) + 1

    def settle(self, course: Course) -> None:
        """End the opening: choose the tower or the height from what was collected."""
        if not self._opening:
            return
        self._opening, rocks = False, len(self._counts)
        truths = [list(_add(self._true, course, rock)) for rock in range(1, rocks + 1)]
        heights = [each for each in fit_heights(self._counts, list(map(len, truths))) if each[1] >= _SURE]
        scores = dict(self._score(truths, course))
        if any(right == OPENING for _, right in heights):  # a variable that only grows like a tower is then none
            scores = {each: score for each, score in scores.items() if score[0] >= _SURE_TOWER}
        if scores:
            if any(right >= 2 and not isinstance(each.store, Corners) for each, (_, right) in scores.items()):
                scores = {each: score for each, score in scores.items() if not isinstance(each.store, Corners)}
            _, self.right = most = max(scores.values())
            self._origins = dict.fromkeys(layout for layout in scores if scores[layout] == most)
            best = next(iter(self._origins))
            history = next(rows for key, rows in self._all_histories.items() if key[:2] == (best.address, best.store))
            self.lift = best.upright(history[0])[1] if (best.up, best.floor) == (1, 0) else 0
            self.rivals = [each for each in scores if (each.address, each.store) == (best.address, best.store)]
        else:
            columns = [course.truth.tower.columns(rock) for rock in range(1, rocks + 1)]
            outlines = [each for each in fit_outlines(self._outlines, columns) if each[1] >= _SURE_OUTLINE]
            heights.sort(key=lambda each: abs(each[0].offset))
            self.height, self.right = max(outlines or heights, key=lambda each: each[1], default=(None, 0))
        if not scores and not self.height:
            self.end = "wrong" if self._sinks(course) else "lost"
        elif self.right < rocks and isinstance(self.height, Outline):
            self._leave_outline(self.height, self._outlines[self.right][self.height.address], course)
        elif self.right < rocks:
            self.end = "wrong"
        self._histories, self._strayed = {}, {}

    def rows_now(self) -> list[int] | None:
        """The solver's tower, upright, or None if it can't be read now."""
        return read_tower(self._program, self.layout) if self.layout else None

    def _leave_outline(self, outline: Outline, numbers: Sequence[int] | None, course: Course) -> None:
        """Other heights are a wrong landing only if one gives them. A key's may be cut off at some depth."""
        rock = self.right + 1
        self.landing = outline.landing(numbers, course.truth.tower.columns(rock - 1), shape_of(rock))
        self.end = "wrong" if self.landing else "lost"

    def _sinks(self, course: Course) -> bool:
        """Whether nothing grew while something moved on at every push, as a rock does that never stops."""
        grew = any(len(history[-1]) > 2 * len(history[0]) for history in self._histories.values())
        # A plain number that goes up may be the jets' index.
        numbers = self._counts[0] if self._counts else ()
        ways = ((each, step) for each in numbers for step in ((-1, 1) if "[least" in each[-1] else (-1,)))
        return len(self._counts) == OPENING and not grew and any(self._keeps_pace(*way, course) for way in ways)

    def _keeps_pace(self, address: Address, step: int, course: Course) -> bool:
        """Whether a number, or a list's length, changed by `step` at every push of the opening."""
        starts = {each.get(address, 0) - step * course.pushes(rock) for rock, each in enumerate(self._counts, 1)}
        return len(starts) == 1

    def _collect(self) -> None:
        found = variables(self._program)
        if not self._counts:
            jets = self.build.held.jets if self.build.held else None
            self._histories = {
                (address, store, isinstance(store, Packed) or _in_bits(value)): []
                for address, value in found.items()
                for store in (_stores(value) if value is not jets else ())
            }
        self._counts.append(positions(found))
        self._outlines.append({address: each for address, value in found.items() if (each := per_column(value))})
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

    def _score(self, truths: Sequence[Sequence[int]], course: Course) -> Iterator[tuple[Layout, tuple[float, int]]]:
        """Each layout that may be the tower, with how well it fits and for how many rocks it is right."""
        for (address, store, in_bits), history in self._all_histories.items():
            if any(self._keeps_pace(address, step, course) for step in (1, 2)):  # a parser's list of jets or moves
                continue
            if in_bits and _only_rises(history[-1]):  # a list of heights
                continue
            with suppress(*UNREADABLE):
                for layout in layouts(address, store, history):
                    towers = [layout.upright(masks)[0] for masks in history]
                    shifts = (anchor(*each, course) for each in zip(towers, truths, count(1)))
                    right = len(list(takewhile(lambda shift: shift is not None, shifts)))
                    # After an early crash there is little growth to go by.
                    is_likely = grows_like_a_tower(towers) if len(towers) > 5 else right >= 2
                    # With the shapes filled in by us, any two numbers may seem to grow like a tower.
                    shapes = set() if isinstance(store, Corners) else set(shapes_gained(towers))
                    is_likely |= len(shapes) >= TELLING_SHAPES or (right > 0 and piles_up(towers))
                    # Few solvers count columns from the right, unless they are bits.
                    is_likely &= in_bits or not layout.mirrored
                    if right >= _SURE_TOWER or (is_likely and (right >= 2 or not isinstance(store, Corners))):
                        yield layout, (self._fit(towers, right, shapes), right)

    def _fit(self, towers: Sequence[Sequence[int]], right: int, shapes: set[Shape]) -> float:
        """A few rocks may be right by chance in a layout that is mirrored or a column off, so more is weighed."""
        rested, pattern = list(map(without_falling_rock, towers)), self.build.pattern
        explained = max(right, min(rocks_one_column_out(rested, pattern), len(towers)))
        if explained < TELLING and any(mask & ~_FULL for mask in towers[-1]):
            explained = -1  # it sticks out of the chamber
        # The third shape is the only one to tell a tower from its mirror image.
        looks = 1.5 * (shape_of(3) in shapes) + 3 * (len(shapes) >= TELLING_SHAPES) + 2 * piles_up(towers)
        return explained + looks + OPENING * swaps_sides(rested[-1], pattern)

    def _check(self, course: Course, rock: int) -> None:
        _add(self._true, course, rock)
        if isinstance(self.height, Outline):
            numbers = per_column(fetch(self._program, self.height.address))
            if not self.height.matches(numbers, course.truth.tower.columns(rock)):
                self._leave_outline(self.height, numbers, course)
        elif self.height:
            value = counts({(): fetch(self._program, self.height.address)}).get(())
            error = None if value is None else self.height.read(value) - len(self._true)
            # A height that drops by more than a rock's is a tower cut down to save room.
            self.end = "lost" if error is None or error < -PUZZLE.tallest else "wrong" if error else None
        else:
            self._check_tower(course, rock)
        self.right += not self.end

    def _check_tower(self, course: Course, rock: int) -> None:
        best, origin = next(iter(self._origins.items()))
        if rock > _SETTLED and _has_rock(best, origin, fetch(self._program, best.address), course, rock):
            return
        stores = {layout: fetch(self._program, layout.address) for layout in self._origins}
        present = {layout: store for layout, store in stores.items() if store is not None}
        # Reading a whole store is slow, so a layout that needs it gives way to one that doesn't.
        quick = [each for each, store in present.items() if _has_rock(each, self._origins[each], store, course, rock)]
        if right := quick[:2] or [each for each, store in present.items() if self._holds(each, store, course, rock)]:
            self._origins = {layout: self._origins[layout] for layout in right}
        else:
            self._origins = dict.fromkeys(present) or self._origins
            rows = self.rows_now()
            if rows is None or rock < _NEXT_PART:
                self.end = "lost" if rows is None else "wrong"
            elif len(rows) <= 1:
                self.end = "emptied"
            else:  # a search for the cycle may go back to a tower that it has kept
                self.end = "lost" if not self._is_cut and len(rows) < len(self._true) - OPENING else "wrong"

    def _holds(self, layout: Layout, store: Any, course: Course, number: int) -> bool:
        """Whether a store, read whole, is the tower after a rock."""
        rock = course.rock(number)
        cells = needed_cells(number, rock.x, rock.y)
        self._origins[layout] = None
        with suppress(*UNREADABLE):
            rows, bottom = layout.upright(layout.store.rows(store))
            if _FULL in self._true[-2:] and _count(rows) <= _MOST_CELLS:  # nothing is kept but the falling rock
                return True
            if not rows:
                return OPENING < number < _NEXT_PART
            if (shift := anchor(rows, self._true, number, course)) is not None:
                self._is_cut |= shift > 0
                if cells <= cells_in(rows, shift, rock.y):  # or else the rock may still be falling: look closely again
                    self._origins[layout] = bottom - layout.up * shift
                return True
        return False


def read_tower(program: Program, layout: Layout) -> list[int] | None:
    """A running solver's tower, upright, or None if it can't be read now."""
    with suppress(*UNREADABLE):
        if (store := fetch(program, layout.address)) is not None:
            return layout.upright(layout.store.rows(store))[0]
    return None


def anchor(rows: Sequence[int], true: Sequence[int], rocks: int, course: Course) -> int | None:
    """The true row that a solver's lowest stands for, or None if its tower is not the true one after `rocks`.

    It may have thrown old cells away, but it can have none that the true tower lacks.
    """
    rows = without_falling_rock(rows)
    shift = len(true) - len(rows)
    if rocks <= _EXACT:
        last = course.rock(rocks)
        # Cells may be thrown away this early too, but then more is missing than a rock that overlaps would explain.
        is_cut = rocks > _UNCUT and _count(rows) <= _count(true) - _MOST_CELLS - (shift <= 0)
        if not is_cut and (shift or not needed_cells(rocks, last.x, last.y) <= cells_in(rows, 0, 0)):
            return None
    # The lowest row that is left may have been filled in, as a new floor.
    lowest = min(len(rows), course.rock(rocks).y - shift + _COMPARED // 2) - _COMPARED
    compared = range(max(lowest, shift > 0), len(rows))
    return shift if shift >= 0 and rows and not any(rows[y] & ~true[y + shift] for y in compared) else None


def without_falling_rock(rows: Sequence[int]) -> Sequence[int]:
    """Rows without what hangs above a gap at their top. Some solvers store the falling rock in the tower."""
    top = len(rows)
    while top > max(len(rows) - PUZZLE.tallest, 1) and rows[top - 1]:
        top -= 1
    if not top or rows[top - 1]:
        return rows
    while top and not rows[top - 1]:
        top -= 1
    return rows[:top]


def _has_rock(layout: Layout, origin: int | None, store: Any, course: Course, number: int) -> bool:
    """Whether a rock's own cells are in a store, whose row 0 was last at `origin`."""
    rock = course.rock(number)
    with suppress(*UNREADABLE):
        if origin is not None and number > _EXACT:
            return all(layout.has(store, cell, origin) for cell in needed_cells(number, rock.x, rock.y))
    return False


def _only_rises(masks: Masks) -> bool:
    return len(masks) > _SURE and all(starmap(le, pairwise(masks.values())))


def _count(rows: Sequence[int]) -> int:
    return sum(map(int.bit_count, rows))


def _add(rows: list[int], course: Course, number: int) -> list[int]:
    """Add a true rock to upright rows."""
    rock = course.rock(number)
    rows += [0] * (rock.height - len(rows))
    for y, cells in enumerate(shape_of(number).rows, rock.y):
        rows[y] |= cells << rock.x + MARGIN
    return rows


def _stores(value: Any) -> Iterator[Store]:
    yield from stores_for(value)
    with suppress(*UNREADABLE):
        yield from placed_stores(value)


def _in_bits(value: Any) -> bool:
    """Whether its rows are integers, whose bits may go either way."""
    rows = value.values() if isinstance(value, dict) else value
    return isinstance(value, int) or isinstance(next(iter(rows)), Integral)
