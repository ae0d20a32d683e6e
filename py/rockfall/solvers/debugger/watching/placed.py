"""Towers that are kept as a list of the rocks placed, each with its cells or with only its position."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, permutations, product
from typing import Any

from rockfall.puzzle.rules import PUZZLE
from rockfall.solvers.debugger.watching.course import Cell, shape_of
from rockfall.solvers.debugger.watching.stores import as_pair, masks_of
from rockfall.solvers.debugger.watching.variables import fields, whole

Key = str | int  # an attribute, or a place in a tuple

_MOST_NUMBERS = 5  # in a rock, among which its position is looked for
_LATEST = 3  # rocks


@dataclass(frozen=True)
class Pieces:
    """Each rock has its own points, under `key`."""

    key: Key
    swapped: bool

    def rows(self, store: Any) -> dict[int, int]:
        """The mask of each row that has a filled cell."""
        return masks_of(cell for rock in store for cell in self._cells(rock))

    def has(self, store: Any, u: int, v: int) -> bool:
        """Whether a cell is in one of the latest rocks."""
        return any((u, v) in self._cells(rock) for rock in islice(reversed(store), _LATEST))

    def _cells(self, rock: Any) -> list[Any]:
        pairs: list[Any] = [as_pair(point) for point in _parts(rock)[self.key]]
        return [(u, v) for v, u in pairs] if self.swapped else pairs


@dataclass(frozen=True)
class Corners:
    """Each rock has the left of its box under `u`, and its top or bottom under `v`. Its turn tells its shape."""

    u: tuple[Key, ...]
    v: tuple[Key, ...]
    up: int
    at_top: bool

    def rows(self, store: Any) -> dict[int, int]:
        """The mask of each row that has a filled cell."""
        # Old rocks may have been thrown away, so the first has whichever shape makes the fewest overlap.
        towers = (
            [cell for number, rock in enumerate(store, first) for cell in self._cells(rock, number)]
            for first in range(1, len(PUZZLE.parsed_shapes) + 1)
        )
        if len(set(cells := next(towers))) < len(cells) and len(store) > 2 * len(PUZZLE.parsed_shapes):
            cells = min(cells, *towers, key=lambda each: len(each) - len(set(each)))
        return masks_of(cells)

    def has(self, store: Any, u: int, v: int) -> bool:
        """Whether a cell is in one of the latest rocks, if none has been thrown away."""
        latest = islice(reversed(store), _LATEST)
        return any((u, v) in self._cells(rock, len(store) - back) for back, rock in enumerate(latest))

    def _cells(self, rock: Any, number: int) -> list[Cell]:
        shape, u, v = shape_of(number), _at(rock, self.u), _at(rock, self.v)
        below = (shape.height - 1) * self.at_top
        return [(u + right, v + self.up * (up - below)) for right, up in shape.cells]


def placed_stores(value: Any) -> Iterator[Pieces | Corners]:
    """The ways in which a value might hold the first rock, and perhaps a floor or the falling one."""
    if not isinstance(value, list | deque) or not 1 <= len(value) <= 3:
        return
    numbers: list[tuple[Key, ...]] = []
    for key, part in _parts(value[-1]).items():
        if whole(part) is not None:
            numbers.append((key,))
        elif as_pair(part):
            numbers += [(key, 0), (key, 1)]
        elif isinstance(part, list | tuple | set | frozenset) and len(part) in (4, 5):
            yield from (Pieces(key, swapped) for swapped in (False, True))
    pairs = permutations(numbers[:_MOST_NUMBERS], 2)
    for (u, v), up, at_top in product(pairs, (1, -1), (False, True)):
        if 0 <= _at(value[0], u) <= PUZZLE.width:
            yield Corners(u, v, up, at_top)


def _parts(rock: Any) -> Any:
    return dict(enumerate(rock)) if isinstance(rock, Sequence) and len(rock) <= _MOST_NUMBERS else fields(rock)


def _at(rock: Any, path: tuple[Key, ...]) -> Any:
    part = _parts(rock)[path[0]]
    pair: Any = as_pair(part) if path[1:] else None
    return int(pair[path[1]] if pair else part)
