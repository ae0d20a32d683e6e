"""The whole tower as bytes, and the rocks that fall far down it.

Rocks that fall ever deeper would make a simulation quadratic. So the rows are grouped in spans of
32, 128, 512, … and a rock crosses a whole span at once in two cases: a rock of its shape has entered
that span in the same column at the same jet, or it keeps to the span's lanes. A span forgets both
when a rock lands in it. A fall then costs about the logarithm of its length.
"""

from collections import defaultdict
from copy import copy

from rockfall.puzzle.rules import Rules, Shape
from rockfall.simulation.fast.lanes import SHORTEST_SPAN, SPAN_RATIO, Glides, Lanes, find_lanes
from rockfall.simulation.fast.spots import WINDOW, pack, row_bytes

# What things cost in steps: one step is one row of a fall.
_SPAN_WORK = 6
_LANES_WORK = 20


class _Span:
    """What is known of a span, by shape: its lanes, and the exit for each column and jet of entry."""

    __slots__ = ("exits", "lanes")

    def __init__(self) -> None:
        self.lanes: dict[str, Lanes] = {}
        self.exits: dict[tuple[str, int, int], int] = {}


class Depths:
    """Rows, bottom first, over a floor that is a window thick."""

    def __init__(self, rights: bytes, period: int, rules: Rules) -> None:
        """`rights` has a 1 for each jet to the right, and runs on past the `period` of them."""
        self._work = 0
        self._rights = rights
        self._period = period
        self._width = rules.width
        self._tallest = rules.tallest
        self._size = row_bytes(rules)
        self._bytes = bytearray(b"\xff" * WINDOW * self._size)
        self._packed: dict[str, list[int]] = {}
        self._glides = Glides(rights, period)
        self._spans: defaultdict[tuple[int, int], _Span] = defaultdict(_Span)  # by length and place
        self._longest_span = SHORTEST_SPAN

    @property
    def work(self) -> int:
        """The steps spent on falls."""
        return self._work + self._glides.work

    @property
    def height(self) -> int:
        """The tower's height."""
        return len(self._bytes) // self._size - WINDOW

    def top(self) -> int:
        """The top WINDOW rows, under a 1 bit that marks where they end."""
        return int.from_bytes(b"\1" + self._bytes[-WINDOW * self._size :])

    def set_top(self, top: int) -> int:
        """Take back what `top()` gave, grown by the rocks since. Return the new `top()`."""
        grown = top.to_bytes(top.bit_length() // 8 + 1)
        self._bytes[-WINDOW * self._size :] = grown[1:]
        return self.top()

    def rows(self) -> list[int]:
        """Every row above the floor."""
        data, size = self._bytes[self._offset(0) :], self._size
        if size == 1:
            return list(data)
        return [int.from_bytes(data[at : at + size]) for at in range(0, len(data), size)]

    def repeats(self, row: int, count: int) -> bool:
        """Whether the `count` rows under `row` are the same as the `count` under those."""
        lower, middle, upper = (self._offset(row - n * count) for n in (2, 1, 0))
        with memoryview(self._bytes) as view:  # no copy, so a mismatch costs nothing
            return self._bytes.startswith(view[middle:upper], lower)

    def fork(self) -> "Depths":
        """A copy whose rows can be changed freely."""
        twin = copy(self)
        twin._bytes = self._bytes.copy()
        twin._spans = defaultdict(_Span)
        return twin

    def toggle(self, shape: Shape, x: int, y: int) -> None:
        """Put a rock in, or take it out. The height stays as it is."""
        low, high = self._offset(y), self._offset(y + shape.height)
        rows = int.from_bytes(self._bytes[low:high]) ^ self._columns(shape)[x]
        self._bytes[low:high] = rows.to_bytes(high - low)
        length = SHORTEST_SPAN
        while self._spans and length <= self._longest_span:
            for place in range((y - self._tallest) // length, (y + shape.height - 1) // length + 1):
                self._spans.pop((length, place), None)
            length *= SPAN_RATIO

    def sink(self, shape: Shape, x: int, y: int, jet: int, stop: int = -1) -> tuple[int, int]:
        """Follow a rock that is about to meet `jet`, until it rests or falls into row `stop`."""
        while self._longest_span * SPAN_RATIO < y:
            self._longest_span *= SPAN_RATIO
        # A rock meets one jet a row, so the sum of the two stays the same all the way down.
        return self._cross(shape, jet + y, x, y, stop, self._longest_span)

    def _cross(self, shape: Shape, phase: int, x: int, y: int, stop: int, length: int) -> tuple[int, int]:
        """`sink`, by spans of that length where it can, and by shorter ones where it must."""
        if length < SHORTEST_SPAN:
            return self._step(shape, phase, x, y, stop)
        while y > stop:
            self._work += _SPAN_WORK
            place = (y - 1) // length
            low = max(place * length, stop)
            exits, entry = {}, (shape.picture, x, (phase - y) % self._period)
            # Rocks land in the window without `toggle`, so nothing is remembered of spans there.
            if y - low == length and y <= self.height - WINDOW - self._tallest:
                exits = self._spans[length, place].exits
                out = exits.get(entry)
                if out is None:
                    out = self._glides.glide(self._lanes(shape, length, place), x, phase - y, length)
                if out is not None:
                    x, y = out, low
                    continue
            x, y = self._cross(shape, phase, x, y, low, length // SPAN_RATIO)
            if y > low:
                break
            exits[entry] = x
        return x, y

    def _step(self, shape: Shape, phase: int, x: int, y: int, stop: int) -> tuple[int, int]:
        """`sink`, a row at a time: the rock stays in the lowest bits and the rows slide past."""
        columns, stride = self._columns(shape), 8 * self._size
        rows, last = self._slice(stop, y + shape.height), len(columns) - 1
        jet, first = (phase - y) % self._period, y
        for right in self._rights[jet : jet + y - stop]:
            if right:
                if x < last and not rows & columns[x + 1]:
                    x += 1
            elif x and not rows & columns[x - 1]:
                x -= 1
            rows >>= stride
            if rows & columns[x]:
                break
            y -= 1
        self._work += first - y
        return x, y

    def _lanes(self, shape: Shape, length: int, place: int) -> Lanes:
        known = self._spans[length, place].lanes
        if shape.picture not in known:
            self._work += _LANES_WORK
            if length == SHORTEST_SPAN:
                rows = self._slice(place * length, (place + 1) * length + shape.height)
                known[shape.picture] = find_lanes(shape, rows, self._width, 8 * self._size)
            else:
                free = solid = -1
                for part in range(place * SPAN_RATIO, (place + 1) * SPAN_RATIO):
                    lanes = self._lanes(shape, length // SPAN_RATIO, part)
                    free &= lanes.free
                    solid &= lanes.solid
                known[shape.picture] = Lanes(free, solid)
        return known[shape.picture]

    def _slice(self, low: int, high: int) -> int:
        """Rows `low` to `high - 1` as one integer, top row in the lowest bits. They may lie above the tower."""
        return int.from_bytes(
            self._bytes[self._offset(low) : self._offset(high)].ljust((high - low) * self._size, b"\0")
        )

    def _columns(self, shape: Shape) -> list[int]:
        """The shape's bits in each column that it can be in."""
        if shape.picture not in self._packed:
            bits = pack(shape, 8 * self._size)
            self._packed[shape.picture] = [bits << x for x in range(self._width - shape.width + 1)]
        return self._packed[shape.picture]

    def _offset(self, row: int) -> int:
        return (row + WINDOW) * self._size
