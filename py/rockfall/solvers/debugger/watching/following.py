"""Holding one build against the true tower, rock by rock, until they part.

Each rock is looked for at the second push of the next, by when every solver has stored it.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal

from rockfall.puzzle.rules import PUZZLE
from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.watching.course import Cell, Course, needed_cells, shape_of
from rockfall.solvers.debugger.watching.heights import Height, Outline, per_column
from rockfall.solvers.debugger.watching.jets import Build
from rockfall.solvers.debugger.watching.layouts import (
    Layout,
    cells_in,
)
from rockfall.solvers.debugger.watching.opening import OPENING, Opening
from rockfall.solvers.debugger.watching.rows import EXACT, FULL_ROW, MOST_CELLS, add_rock, anchor, count_cells
from rockfall.solvers.debugger.watching.stores import UNREADABLE
from rockfall.solvers.debugger.watching.variables import counts, fetch

_SETTLED = 100  # rocks, after which the best layout is trusted without its rivals
_NEXT_PART = 1_800  # rocks; a tower that is empty sooner has been cut down, and not begun again


class Follower:
    """`right` rocks have been seen to be right, in the tower if there is a `layout`, or else in the `height`.

    `end` is why it follows no further. It is "wrong" if the next rock is not where it belongs, "emptied" if the tower
    has started over without the jets, and "lost" if its variable is gone. `rivals` are all the tower's layouts.
    """

    def __init__(
        self, program: Program, build: Build, earlier: Follower | None = None, former: Layout | None = None
    ) -> None:
        """With an `earlier` follower of the same build, nothing is looked for again. `former` is as in `Opening`."""
        known = earlier.rivals if earlier else []
        self.build = build
        self.right = 0
        self.end: Literal["wrong", "emptied", "lost", "enough"] | None = None
        self.rivals: Sequence[Layout] = known
        self.height: Height | Outline | None = earlier.height if earlier else None
        self.landing: Cell | None = None  # of the wrong rock, if only its columns' heights tell
        self.lift = 0  # as in `Choice`
        self.due = 0  # the next push at which to look
        self._program = program
        self._origins: dict[Layout, int | None] = dict.fromkeys(known)  # of the layouts that are right so far
        self._true: list[int] = []
        self._opening = None if earlier else Opening(program, build, former)
        self._is_cut = False  # whether old rows have been thrown away

    @property
    def layout(self) -> Layout | None:
        """How the tower is stored, if it was found."""
        return next(iter(self._origins), None)

    @property
    def has_found(self) -> bool:
        """Whether it has a tower or a height to follow."""
        return bool(self.rivals or self.height)

    def look(self, course: Course) -> None:
        """Look at the solver, whose clock has reached `due`."""
        rock = (self._opening.rocks if self._opening else self.right) + 1
        self.due = course.pushes(rock) + 1
        if self.build.pushes < self.due:
            return
        if self._opening:
            self._opening.collect()
            if rock == OPENING:
                self.settle(course)
        else:
            self._check(course, rock)
        if not self.end and (rock >= course.followed or not course.truth.knows(rock + 1)):
            self.end = "enough"
        self.due = -1 if self.end else course.pushes(rock + 1) + 1

    def settle(self, course: Course) -> None:
        """End the opening: choose the tower or the height from what was collected."""
        opening, self._opening = self._opening, None
        if not opening:
            return
        for rock in range(1, opening.rocks + 1):
            add_rock(self._true, course, rock)
        self.right, best, self.rivals, self.lift, self.height = opening.choose(course)
        self._origins = dict.fromkeys(best)
        if not self.has_found:
            self.end = "wrong" if opening.sinks(course) else "lost"
        elif self.right < opening.rocks and isinstance(self.height, Outline):
            self._leave_outline(self.height, opening.outlines[self.right][self.height.address], course)
        elif self.right < opening.rocks:
            self.end = "wrong"

    def rows_now(self) -> list[int] | None:
        """The solver's tower, upright, or None if it can't be read now."""
        with suppress(*UNREADABLE):
            if self.layout and (store := fetch(self._program, self.layout.address)) is not None:
                return self.layout.upright(self.layout.store.rows(store))[0]
        return None

    def _leave_outline(self, outline: Outline, numbers: Sequence[int] | None, course: Course) -> None:
        """Other heights are a wrong landing only if one gives them. A key's may be cut off at some depth."""
        rock = self.right + 1
        self.landing = outline.landing(numbers, course.truth.tower.columns(rock - 1), shape_of(rock))
        self.end = "wrong" if self.landing else "lost"

    def _check(self, course: Course, rock: int) -> None:
        add_rock(self._true, course, rock)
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
            if FULL_ROW in self._true[-2:] and count_cells(rows) <= MOST_CELLS:  # nothing is kept but the falling rock
                return True
            if not rows:
                return OPENING < number < _NEXT_PART
            if (shift := anchor(rows, self._true, number, course)) is not None:
                self._is_cut |= shift > 0
                if cells <= cells_in(rows, shift, rock.y):  # or else the rock may still be falling: look closely again
                    self._origins[layout] = bottom - layout.up * shift
                return True
        return False


def _has_rock(layout: Layout, origin: int | None, store: Any, course: Course, number: int) -> bool:
    """Whether a rock's own cells are in a store, whose row 0 was last at `origin`."""
    rock = course.rock(number)
    with suppress(*UNREADABLE):
        if origin is not None and number > EXACT:
            return all(layout.has(store, cell, origin) for cell in needed_cells(number, rock.x, rock.y))
    return False
