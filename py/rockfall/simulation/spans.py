"""Shortcuts for long falls, which would otherwise make a simulation quadratic.

The rows are grouped in spans of 64, 256, 1,024, 4,096 and 16,384 rows. A rock crosses a whole span at once if

- a rock of its shape has crossed the same rows, anywhere in the tower, from the same column and jet; or
- falling through an empty chamber, it would keep out of every column in which the span has a cell.

Otherwise it takes the span's four quarters in turn, and a shortest span row by row. Say a rock falls
into row 1,024 for the second time, and the first rock landed in row 300, which made rows 256 to 319 new:

    1,024 ─ 768 ─ 512 ─ 448 ─ 384 ─ 320 ┄┄ 304
       two spans     three spans      row by row
       of 256 rows   of 64 rows

No rule of collision is here: each simulator supplies its own way to fall row by row.
"""

from collections.abc import Callable, Hashable
from functools import reduce
from operator import or_
from weakref import WeakMethod

from rockfall.puzzle.rules import MAX_SHAPE_SIZE, Shape

SHORTEST = 64
NEAR = 128  # rows under the top in which there are no spans, as rocks keep landing there
_PARTS = 4
_LENGTHS = [SHORTEST * _PARTS**n for n in range(5)]
_MOST_FACTS = 150_000  # remembered at a time: about 30 MB
_SPAN_FACTS = 4  # a new span takes as much memory as this many facts
_FACT_WORK = 20  # a fact takes about as long to find or to look up as this many rows take to fall

# step(shape, x, y, stop, jet) is `Spans.sink` a row at a time, for a rock that is about to meet `jet`.
Step = Callable[[Shape, int, int, int, int], tuple[int, int]]
# read(low, high) gives rows `low` to `high - 1`: the columns in which they have a cell, as bits, and their content.
Read = Callable[[int, int], tuple[int, Hashable]]


def _weakly[*A, T](method: Callable[[*A], T]) -> Callable[[*A], T]:
    held = WeakMethod(method)
    return lambda *arguments: held()(*arguments)  # type: ignore[misc]


class _Span:
    """Stands for all spans with the same rows: their filled columns, and the column of exit for each way in."""

    __slots__ = ("exits", "filled")

    def __init__(self, filled: int) -> None:
        self.filled = filled
        self.exits: dict[tuple[str, int, int], int] = {}


class Spans:
    """What is remembered of one tower. `work` counts the cost so far, in rows fallen."""

    def __init__(self, jets: str, width: int, step: Step, read: Read) -> None:
        self.work = 0
        self._jets = jets
        self._width = width
        # They are methods of our owner. A strong hold would keep its rows in memory until the next full collection.
        self._step, self._read = _weakly(step), _weakly(read)
        self._by_place: dict[tuple[int, int], _Span] = {}  # lowest row and length
        self._by_content: dict[Hashable, _Span] = {}  # rows, or a longer span's parts
        self._glides: dict[tuple[int, int, int, int], tuple[int, int]] = {}
        self._facts = 0
        self._reach = 0  # nothing remembered depends on this row, or on any above it

    def sink(self, shape: Shape, x: int, y: int, stop: int, phase: int, height: int) -> tuple[int, int]:
        """Follow a rock until it falls into row `stop`, or rests above it. The tower is `height` high.

        A rock meets one jet a row, so in row y it meets jet `phase - y`, all the way down.
        """
        while y > stop:
            if y % SHORTEST or y > height - NEAR or y - SHORTEST < stop:
                low = max((y - 1) // SHORTEST * SHORTEST, stop)
                x, y = self._rows(shape, x, y, low, phase)
            else:
                # The longest span under this row, but none longer than the fall so far.
                room = min(y - stop, height - y)
                for length in reversed(_LENGTHS):
                    if y % length == 0 and length <= room:
                        break
                low = y - length
                x, y = self._cross(shape, x, low, length, phase)
            if y > low:
                break
        return x, y

    def forget(self, shape: Shape, y: int) -> None:
        """A rock has landed in row `y`. That may be left unsaid in the top `NEAR - MAX_SHAPE_SIZE` rows."""
        if y >= self._reach:
            return
        for length in _LENGTHS:
            # A rock that enters a span also reads the rows just above it.
            for low in range((y - MAX_SHAPE_SIZE) // length * length, y + shape.height, length):
                self._by_place.pop((low, length), None)

    def _rows(self, shape: Shape, x: int, y: int, stop: int, phase: int) -> tuple[int, int]:
        x, end = self._step(shape, x, y, stop, (phase - y) % len(self._jets))
        self.work += y - end
        return x, end

    def _cross(self, shape: Shape, x: int, low: int, length: int, phase: int) -> tuple[int, int]:
        """`sink`, from the row above a span to its lowest."""
        self.work += _FACT_WORK
        y = low + length
        jet = (phase - y) % len(self._jets)
        span, entry = self._span(low, length), (shape.picture, x, jet)
        if entry in span.exits:
            return span.exits[entry], low
        out, swept = self._glide(shape.width, x, jet, length)
        if not swept & span.filled:
            return out, low
        if length == SHORTEST:
            x, y = self._rows(shape, x, y, low, phase)
        else:
            for part in reversed(range(low, y, length // _PARTS)):
                x, y = self._cross(shape, x, part, length // _PARTS, phase)
                if y > part:
                    break
        if y == low:
            self._count(1)
            span.exits[entry] = x
        return x, y

    def _span(self, low: int, length: int) -> _Span:
        if (low, length) not in self._by_place:
            if length == SHORTEST:
                filled, content = self._read(low, low + length + MAX_SHAPE_SIZE)
            else:
                content = tuple(
                    self._span(part, length // _PARTS) for part in range(low, low + length, length // _PARTS)
                )
                filled = reduce(or_, [part.filled for part in content])
            self._count(1 if content in self._by_content else _SPAN_FACTS)
            self._by_place[low, length] = self._by_content.setdefault(content, _Span(filled))
            self._reach = max(self._reach, low + length + MAX_SHAPE_SIZE)
        return self._by_place[low, length]

    def _glide(self, width: int, x: int, jet: int, length: int) -> tuple[int, int]:
        """Where that many jets take a rock in an empty chamber, and the columns that it covers on the way, as bits."""
        key = width, x, jet, length
        if key not in self._glides:
            swept = 0
            if length == SHORTEST:
                self.work += length
                left = right = x
                for at in range(jet, jet + length):
                    if self._jets[at % len(self._jets)] == "<":
                        x -= x > 0
                        if x < left:
                            left = x
                    else:
                        x += x + width < self._width
                        if x > right:
                            right = x
                swept = (1 << right + width) - (1 << left)
            else:
                for at in range(jet, jet + length, length // _PARTS):
                    x, more = self._glide(width, x, at % len(self._jets), length // _PARTS)
                    swept |= more
            self._count(1)
            self._glides[key] = x, swept
        return self._glides[key]

    def _count(self, facts: int) -> None:
        """Make room for more facts, by forgetting all if need be."""
        self.work += facts * _FACT_WORK
        self._facts += facts
        if self._facts > _MOST_FACTS:
            self._by_place.clear()
            self._by_content.clear()
            self._glides.clear()
            self._facts = 0
