"""The ways in which solvers store a tower, each read in the solver's own coordinates: u across and v along it.

A row is read as a mask in which bit u + MARGIN is set for a filled cell, so that walls at u = -1 fit in.
"""

import re
from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from itertools import chain, islice
from numbers import Integral
from typing import Any, Protocol

from rockfall.solvers.debugger.running.stand_ins import MissingModule
from rockfall.solvers.debugger.watching.variables import fields

MARGIN = 4
UNREADABLE = Exception, MissingModule  # to read the wrong variable as a tower may raise anything

_BIT = {u: 1 << u + MARGIN for u in range(-MARGIN, 16)}
_BLANKS = {*" ._0·⬛◾░", "  ", ". ", ".."}
_BLANK_NAME = r"(?i)empty|air|free|space|void|open|none|blank"
_LISTS = list, tuple, deque
_SETS = set, frozenset
_ROWS_READ = 30_000  # of a longer list, the rest is room to spare
_STRETCH = 256  # rows


class Store(Protocol):
    """A way to store a tower."""

    def rows(self, store: Any) -> dict[int, int]:
        """The mask of each row that has a filled cell."""

    def has(self, store: Any, u: int, v: int) -> bool:
        """Whether a cell is filled. It may say no for lack of a quick way to look."""


@dataclass(frozen=True)
class Points:
    """Pairs, complex numbers, "x,y" or small objects: in a set or list, in a list of such, or as keys."""

    swapped: bool  # whether a point is (v, u)
    all_keys: bool = False  # whether every key is rock, even with a value such as the first shape's 0

    def rows(self, store: Any) -> dict[int, int]:
        """The mask of each row that has a filled cell."""
        if isinstance(store, Mapping) and not self.all_keys:
            store = [point for point, value in store.items() if is_filled(value)]
        elif as_pair(first := next(iter(store), (0, 0))) is None and isinstance(first, _LISTS + _SETS):
            store = list(chain.from_iterable(store))
        pairs: Any = store if isinstance(next(iter(store), ()), tuple | list) else map(as_pair, store)
        return masks_of(((u, v) for v, u in pairs) if self.swapped else pairs)

    def has(self, store: Any, u: int, v: int) -> bool:
        """Whether a cell is filled."""
        sample, pair = next(iter(store)), ((v, u) if self.swapped else (u, v))
        point: object = pair
        if isinstance(sample, _SETS):
            return pair in store[-1] or pair in store[v]
        if isinstance(sample, _LISTS) and as_pair(sample) is None:  # a list of rocks
            return pair in map(as_pair, store[-1])
        if isinstance(sample, complex | int):
            point = complex(*pair)
        elif not isinstance(sample, tuple):
            point = list(pair) if isinstance(sample, list) else type(sample)(*pair)
        if isinstance(store, list):  # the latest are at the end
            return point in reversed(store)
        return is_filled(store.get(point)) if isinstance(store, Mapping) and not self.all_keys else point in store


@dataclass(frozen=True)
class Lines:
    """A list, dictionary or array of rows or of columns. Each is text, a list, a set of places, or bits."""

    swapped: bool  # whether the lines are columns
    from_end: bool  # whether v counts back from -1, which stays put when rows are added in front

    def rows(self, store: Any) -> dict[int, int]:
        """The mask of each row that has a filled cell."""
        if getattr(store, "ndim", 0) == 2 and store.dtype.kind in "biuf":
            grid = store.T if self.swapped else store
            grid = grid[-_ROWS_READ:] if self.from_end else grid[:_ROWS_READ]
            vs, us = grid.nonzero()
            return masks_of(zip(us.tolist(), (vs - len(grid) * self.from_end).tolist(), strict=True))
        if self.swapped:
            columns = ((u, line, len(line) if self.from_end else 0) for u, line in _items(store))
            return masks_of((u, v - end) for u, line, end in columns for v in _filled(line))
        if not isinstance(store, Mapping):
            lines = store.tolist() if hasattr(store, "tolist") else list(store)
            lines = lines[-_ROWS_READ:] if self.from_end else lines[:_ROWS_READ]
            store = dict(_used(lines, _mask, -len(lines) * self.from_end))
        elif self.from_end:
            raise TypeError(store)
        return {v: mask for v, line in store.items() if (mask := _mask(line))}

    def has(self, store: Any, u: int, v: int) -> bool:
        """Whether a cell is filled."""
        outer, inner = (u, v) if self.swapped else (v, u)
        line = store.get(outer, ()) if isinstance(store, Mapping) else store[outer]
        if isinstance(line, Integral):
            return bool(int(line) >> inner & 1)
        if isinstance(line, _SETS):
            return inner in line
        return is_filled(line.get(inner) if isinstance(line, Mapping) else _as_text(line)[inner])


@dataclass(frozen=True)
class Packed:
    """One long integer, text or flat list, with `stride` places to a row."""

    stride: int

    def rows(self, store: Any) -> dict[int, int]:
        """The mask of each row that has a filled cell."""
        return masks_of((place % self.stride, place // self.stride) for place in _filled(store))

    def has(self, store: Any, u: int, v: int) -> bool:
        """Whether a cell is filled."""
        return Lines(swapped=False, from_end=False).has([store], v * self.stride + u, 0)


@dataclass(frozen=True)
class Listed:
    """A list or dictionary of rows or of columns, each of which lists its filled places."""

    swapped: bool  # whether the lines are columns

    def rows(self, store: Any) -> dict[int, int]:
        """The mask of each row that has a filled cell."""
        pairs = ((place, at) for at, line in _items(store) for place in line)
        return masks_of(((u, v) for v, u in pairs) if self.swapped else pairs)

    def has(self, store: Any, u: int, v: int) -> bool:
        """Whether a cell is filled."""
        outer, inner = (u, v) if self.swapped else (v, u)
        return inner in reversed(store.get(outer, ()) if isinstance(store, Mapping) else store[outer])


def stores_for(value: Any) -> list[Store]:
    """The ways in which a value might hold a tower."""
    packed: list[Store] = [Packed(stride) for stride in (7, 8, 9, 10, 16)]
    if type(value) is int:
        return packed if value > 0 else []
    if type(value) is str:
        return [] if "<" in value or len(value) < 7 else packed
    is_array = type(value).__name__ == "ndarray" and value.ndim
    if not (is_array or isinstance(value, (*_LISTS, *_SETS, dict, bytearray, array))) or not len(value):
        return []
    # Rows are made ahead, and points are not.
    is_made_ahead = type(value) in (list, bytearray, array) and len(value) > 4 * _STRETCH
    stores: list[Store] = [] if is_made_ahead else [Points(swapped=False), Points(swapped=True)]
    if type(value) is dict and any(each is None or (type(each) is int and not each) for each in value.values()):
        stores += [Points(swapped, all_keys=True) for swapped in (False, True)]
    if not isinstance(value, _SETS):
        swaps = (False, True) if len(value) <= 11 else (False,)
        stores += [Lines(swapped, from_end) for swapped in swaps for from_end in (False, True)]
        lines = value.values() if isinstance(value, dict) else value
        if any(type(line) is list and line and type(line[-1]) is int for line in islice(lines, 11)):
            stores += [Listed(swapped) for swapped in swaps]
    first = next(iter(value))
    is_flat = isinstance(first, Integral) or (isinstance(first, str) and len(first) == 1)
    if is_flat and not isinstance(value, dict) and len(value) <= _ROWS_READ * 9:
        stores += packed
    return stores


def as_pair(point: Any) -> tuple[Any, Any] | None:
    """A point's two coordinates, if it is one."""
    if isinstance(point, complex | int):
        return point.real, point.imag
    if isinstance(point, str):
        numbers = re.findall(r"-?[0-9]+", point[:40])
        return (int(numbers[0]), int(numbers[1])) if len(numbers) == 2 else None
    is_array = type(point).__name__ == "ndarray" and point.ndim == 1
    parts = point if isinstance(point, tuple | list) or is_array else fields(point).values()
    if len(parts) != 2:
        return None
    first, second = parts
    return (first, second) if all(isinstance(part, Integral | float) for part in (first, second)) else None


def is_filled(value: Any) -> bool:
    """Whether what a cell holds stands for rock."""
    if type(value) is not str and isinstance(value, Enum):
        return not re.search(_BLANK_NAME, value.name)
    return bool(value) and not (isinstance(value, str) and value in _BLANKS)


def masks_of(cells: Iterable[Any]) -> dict[int, int]:
    """The mask of each row that has one of these (u, v)."""
    rows: dict[int, int] = defaultdict(int)
    for u, v in cells:
        rows[v] |= _BIT[u]
    return {int(v): mask for v, mask in rows.items()}


def _used(lines: Sequence[Any], holds_rock: Callable[[Any], object], first: int = 0) -> Iterator[tuple[int, Any]]:
    """Numbered lines or cells, without the long stretches of empty ones that many solvers make in advance."""
    for start in range(0, len(lines), _STRETCH):
        stretch = lines[start : start + _STRETCH]
        is_plain = type(line := stretch[0]) in (list, str, int, bool)
        if not is_plain or holds_rock(line) or stretch.count(line) < len(stretch):
            yield from enumerate(stretch, first + start)


def _mask(line: Any) -> int:
    try:
        return _known_mask(tuple(line) if type(line) is list else line)
    except TypeError:  # it cannot be hashed
        return _known_mask.__wrapped__(line)


@lru_cache(maxsize=4096)
def _known_mask(line: Any) -> int:
    return sum(_BIT[u] for u in _filled(line))


def _filled(line: Any) -> Iterator[int]:
    """The filled places of a line."""
    if isinstance(line, Integral):
        if line < 0:
            raise ValueError(line)
        return (place for place, bit in enumerate(reversed(f"{int(line):b}")) if bit == "1")
    if isinstance(line, _SETS):
        return iter(line)
    line = _as_text(line)
    is_long = type(line) in (list, str) and len(line) > _STRETCH
    items = list(_used(line, _may_be_filled) if is_long else _items(line))
    has_dots = any(isinstance(value, str) and value == "." for _, value in items)  # then "0" is the number of a rock
    return (place for place, value in items if is_filled(value) or (has_dots and value == "0"))


def _may_be_filled(value: Any) -> bool:
    return value == "0" or is_filled(value)


def _items(holder: Any) -> Iterable[tuple[int, Any]]:
    if not hasattr(holder, "__len__"):  # to read an iterator would use it up
        raise TypeError(holder)
    return holder.items() if isinstance(holder, Mapping) else enumerate(holder)


def _as_text(line: Any) -> Any:
    is_bytes = isinstance(line, bytes | bytearray) or (isinstance(line, array) and line.itemsize == 1)
    return bytes(line).decode("latin-1").replace("\0", ".") if is_bytes else line
