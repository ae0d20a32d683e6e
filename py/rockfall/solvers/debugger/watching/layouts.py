"""Finding a solver's tower among its variables, and which way round it lies.

It must be found in a solver that is wrong from the first rock. So it is known by how it grows, about 4.4 cells for
each rock in a strip about 7 wide, and not by being right.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import pairwise, product, starmap, zip_longest
from operator import or_
from typing import Any

from rockfall.puzzle.rules import PUZZLE, Shape
from rockfall.solvers.debugger.watching.course import Cell
from rockfall.solvers.debugger.watching.stores import MARGIN, Lines, Store
from rockfall.solvers.debugger.watching.variables import Address

Masks = Mapping[int, int]  # a store's rows, in its own coordinates

TELLING_SHAPES = 3  # that only a tower gains
TALLEST_EARLY = 1_000  # rows that hold more than walls, after the first rocks

_WIDTH = PUZZLE.width
_BITS = 20
_TALLEST = 200_000  # rows
_LEAST_GAINS = 4


@dataclass(frozen=True)
class Layout:
    """Where a tower is, and how its u and v give x and y.

    `up` is 1 if v grows upwards and else -1. `left` is the least u in the chamber. `walls` is the mask of the stored
    walls, and `floor` the number of stored rows under the tower.
    """

    address: Address
    store: Store
    up: int
    left: int
    mirrored: bool
    walls: int
    floor: int

    def upright(self, masks: Masks) -> tuple[list[int], int]:
        """The rows from the bottom up, with bit x + MARGIN for column x; and the v of the first."""
        rows, bottom = _stack(masks, self.up, self.walls)
        turned = {mask: _turn(mask, self.left, self.mirrored) for mask in set(rows)}
        return [turned[mask] for mask in rows[self.floor :]], bottom + self.up * self.floor

    def has(self, store: Any, cell: Cell, origin: int) -> bool:
        """Whether a cell is filled, if row 0 is at v = `origin`."""
        x, y = cell
        return self.store.has(store, self.left + (_WIDTH - 1 - x if self.mirrored else x), origin + self.up * y)


def layouts(address: Address, store: Store, history: Sequence[Masks]) -> Iterator[Layout]:
    """The ways to take a store that had these rows after each of the first rocks, the most usual first."""
    sides = [walls] if (walls := _walls(history[0], history[-1])) else dict.fromkeys([0, _touched_walls(history[-1])])
    for walls, up in product(sides, (-1,) if isinstance(store, Lines) and store.from_end else (1, -1)):
        stacks = [_stack(masks, up, walls)[0] for masks in history]
        if max(map(len, stacks)) > TALLEST_EARLY:
            continue
        first = stacks[0]
        floor = next((count for count, mask in enumerate(first) if mask.bit_count() < _WIDTH - 1), len(first))
        used = reduce(or_, (mask for rows in stacks for mask in rows[floor:]), 0)
        if not used:
            continue
        least, most = _lowest(used), used.bit_length() - 1 - MARGIN
        # The columns in use may mislead: a wall may be misplaced, or no rock may have touched it yet.
        spanned = [least] if most - least == _WIDTH - 1 else []
        # A floor may reach under both walls.
        inside = [_lowest(mask) + n for mask in first[:floor] for n in (0, 1) if mask.bit_count() == _WIDTH + 2 * n]
        beside = [1, 2] if walls >> MARGIN & 1 else [0, 1]
        usual = dict.fromkeys([*inside, *(spanned if least >= 0 else ()), *beside, *spanned])
        lefts = [left for left in usual if left - 1 <= least and most <= left + _WIDTH]
        if (between := ~walls & (1 << _BITS) - 1).bit_count() == _WIDTH:
            lefts = [_lowest(between)]
        if not lefts and len(set(shapes_gained([rows[floor:] for rows in stacks]))) >= TELLING_SHAPES:
            lefts = [*inside, *beside]  # a wall is missing
        for mirrored in (False, True):
            yield from (Layout(address, store, up, left, mirrored, walls, floor) for left in lefts)


def grows_like_a_tower(towers: Sequence[Sequence[int]]) -> bool:
    """Whether these rows, taken about one rock apart, gain a rock's cells each time and keep those they have."""
    cells = [sum(map(int.bit_count, rows)) for rows in towers]
    kept = sum(
        (old & new).bit_count() for rows, later in pairwise(towers) for old, new in zip(rows, later, strict=False)
    )
    rocks, columns = len(towers) - 1, reduce(or_, towers[-1], 0).bit_count()
    rises = 0.6 * rocks <= len(towers[-1]) - len(towers[0]) <= 5 * rocks
    return 2 * rocks <= cells[-1] - cells[0] <= 9 * rocks and rises and columns >= 4 and kept >= 0.8 * sum(cells[:-1])


def piles_up(towers: Sequence[Sequence[int]]) -> bool:
    """Whether rows gain cells again and again and lose none, as they do even if rocks fall through each other."""
    changes = [(rows, later) for rows, later in pairwise(towers) if rows != later]
    return len(changes) >= min(_LEAST_GAINS, max(len(towers) - 1, 1)) and all(starmap(_lies_in, changes))


def shapes_gained(towers: Sequence[Sequence[int]]) -> list[Shape]:
    """Each time that rows gain one shape's cells and no others. A wrong tower does so often, and nothing else does."""
    found = []
    for rows, later in pairwise([[], *towers]):
        kept = (rows[cut:] for cut in range(len(rows) or 1))  # the lowest rows may have been thrown away
        below = next((each for each in kept if _lies_in(each, later)), later)
        gained = [new & ~old for old, new in zip_longest(below, later, fillvalue=0)]
        if cells := reduce(or_, gained, 0):
            moved = tuple(mask // (cells & -cells) for mask in gained if mask)
            found += [shape for shape in PUZZLE.parsed_shapes if shape.rows == moved]
    return found


def _lies_in(rows: Sequence[int], later: Sequence[int]) -> bool:
    return len(later) >= len(rows) and not any(old & ~new for old, new in zip(rows, later, strict=False))


def cells_in(rows: Sequence[int], shift: int, low: int) -> set[Cell]:
    """The cells from row `low` up, if the first of the upright rows is row `shift`."""
    start = max(low - shift, 0)
    return {(x, y) for y, mask in enumerate(rows[start:], start + shift) for x in _columns(mask)}


@lru_cache(maxsize=1024)
def _columns(mask: int) -> tuple[int, ...]:
    return tuple(bit - MARGIN for bit in range(mask.bit_length()) if mask >> bit & 1)


def _lowest(mask: int) -> int:
    return _columns(mask)[0]


def _walls(first: Masks, last: Masks) -> int:
    """The mask of two columns that are filled all the way up and a chamber apart, with all that lies outside them."""

    def is_solid(bit: int, masks: Masks) -> bool:
        return sum(mask >> bit & 1 for mask in masks.values()) >= max(0.9 * len(masks) - 1, 1)

    solid = [bit for bit in range(_BITS) if is_solid(bit, first) and is_solid(bit, last)]
    pairs = [(one, other) for one in solid for other in solid if _WIDTH <= other - one <= _WIDTH + 2]
    if not pairs:
        return 0
    return _outside(*min(pairs, key=lambda pair: abs(pair[1] - pair[0] - _WIDTH - 1)))


def _touched_walls(masks: Masks) -> int:
    """The same for walls that are stored only where a rock has met them, as a dictionary with a default does."""
    used = [bit for bit in range(_BITS) if sum(mask >> bit & 1 for mask in masks.values()) > _LEAST_GAINS]
    return _outside(used[0], used[-1]) if used and used[-1] - used[0] == _WIDTH + 1 else 0


def _outside(one: int, other: int) -> int:
    return sum(1 << bit for bit in range(_BITS) if not one < bit < other)


def _stack(masks: Masks, up: int, walls: int) -> tuple[list[int], int]:
    """The rows from the lowest that holds more than walls to the highest, and the v of the lowest."""
    levels = [v for v, mask in masks.items() if mask & ~walls] if walls else list(masks)
    if not levels or max(levels) - min(levels) > _TALLEST:
        return [], 0
    order = range(min(levels), max(levels) + 1)[::up]
    return [masks.get(v, 0) & ~walls for v in order], order[0]


@lru_cache(maxsize=4096)
def _turn(mask: int, left: int, mirrored: bool) -> int:
    columns = (u - left for u in _columns(mask))
    return sum(1 << max((_WIDTH - 1 - x if mirrored else x) + MARGIN, 0) for x in columns)
