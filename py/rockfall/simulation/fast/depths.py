"""The whole tower as bytes, and the rocks that fall out of the window."""

from array import array
from functools import reduce
from operator import or_
from sys import byteorder

from rockfall.puzzle.rules import Rules, Shape
from rockfall.simulation.fast.spots import WINDOW, pack, row_bytes
from rockfall.simulation.spans import Spans


class Depths:
    """Rows, bottom first, over a floor that is a window thick."""

    def __init__(self, jets: str, rights: bytes, rules: Rules) -> None:
        """`rights` has a 1 for each jet to the right, and runs on for a shortest span past the last of `jets`."""
        self.spans = Spans(jets, rules.width, self.step, self._read)
        self._rights = rights
        self._width = rules.width
        self._size = row_bytes(rules.width)
        self._bytes = bytearray(b"\xff" * WINDOW * self._size)
        self._packed: dict[str, list[int]] = {}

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

    def rows(self, low: int, high: int) -> array[int]:
        """Rows `low` to `high - 1`, each widened to four bytes."""
        data, size = self._bytes[self._offset(low) : self._offset(high)], self._size
        wide = bytearray(4 * (high - low))
        for byte in range(size):
            wide[4 - size + byte :: 4] = data[byte::size]
        rows = array("I", wide)
        if byteorder == "little":
            rows.byteswap()
        return rows

    def repeats(self, row: int, count: int) -> bool:
        """Whether the `count` rows under `row` are the same as the `count` under those."""
        lower, middle, upper = (self._offset(row - n * count) for n in (2, 1, 0))
        with memoryview(self._bytes) as view:  # no copy, so a mismatch costs nothing
            return self._bytes.startswith(view[middle:upper], lower)

    def land(self, shape: Shape, x: int, y: int, jet: int) -> tuple[int, int]:
        """Finish the fall of a rock under the window that is about to meet `jet`. Return where it rests."""
        x, y = self.spans.sink(shape, x, y, -1, jet + y, self.height)
        low, high = self._offset(y), self._offset(y + shape.height)
        rows = int.from_bytes(self._bytes[low:high]) | self._columns(shape)[x]
        self._bytes[low:high] = rows.to_bytes(high - low)
        self.spans.forget(shape, y)
        return x, y

    def step(self, shape: Shape, x: int, y: int, stop: int, jet: int) -> tuple[int, int]:
        """Fall row by row, a shortest span at most. The rock stays in the lowest bits, and the rows slide past."""
        columns, stride = self._columns(shape), 8 * self._size
        rows, last = int.from_bytes(self._bytes[self._offset(stop) : self._offset(y + shape.height)]), len(columns) - 1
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
        return x, y

    def _read(self, low: int, high: int) -> tuple[int, bytes]:
        rows = self.rows(low, high)
        return reduce(or_, rows), rows.tobytes()

    def _columns(self, shape: Shape) -> list[int]:
        """The shape's bits in each column that it can be in."""
        if shape.picture not in self._packed:
            bits = pack(shape, 8 * self._size)
            self._packed[shape.picture] = [bits << x for x in range(self._width - shape.width + 1)]
        return self._packed[shape.picture]

    def _offset(self, row: int) -> int:
        return (row + WINDOW) * self._size
