"""What is followed where the tower itself cannot be read: the height of each column, or else of the whole."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product, takewhile
from typing import Any, NamedTuple

from rockfall.puzzle.rules import PUZZLE, Shape
from rockfall.solvers.debugger.watching.course import Cell
from rockfall.solvers.debugger.watching.stores import UNREADABLE
from rockfall.solvers.debugger.watching.variables import Address, whole


class Height(NamedTuple):
    """A variable whose value is `sign` times the height, plus `offset`."""

    address: Address
    sign: int
    offset: int

    def read(self, value: int) -> int:
        """The height that a value stands for."""
        return (value - self.offset) * self.sign


class Outline(NamedTuple):
    """A variable with a number for each column, which is `sign` times its height, give or take the same for all."""

    address: Address
    sign: int

    def matches(self, numbers: Sequence[int] | None, columns: Sequence[int]) -> bool:
        """Whether its numbers stand for these heights."""
        return bool(numbers) and len({self.sign * a - b for a, b in zip(numbers or (), columns, strict=True)}) == 1

    def landing(self, numbers: Sequence[int] | None, before: Sequence[int], shape: Shape) -> Cell | None:
        """Where a shape rests on columns of those heights to give these numbers, if it can."""
        for y, x in product(
            range(max(before) + PUZZLE.gap, min(before) - 1, -1), range(PUZZLE.width - shape.width + 1)
        ):
            shape.raise_columns(after := list(before), x, y)
            if after != list(before) and self.matches(numbers, after):
                return x, y
        return None


def fit_heights(seen: Sequence[dict[Address, int]], heights: Sequence[int]) -> Iterator[tuple[Height, int]]:
    """Each variable that steps as the first heights do, and for how many of them."""
    for address, first in seen[0].items() if seen else ():
        for sign in () if address[-1].startswith("[") else (1, -1):
            height = Height(address, sign, first - sign * heights[0])
            pairs = zip(seen, heights, strict=False)
            agrees = (address in each and height.read(each[address]) == true for each, true in pairs)
            yield height, len(list(takewhile(bool, agrees)))


def fit_outlines(
    seen: Sequence[Mapping[Address, Sequence[int]]], columns: Sequence[Sequence[int]]
) -> Iterator[tuple[Outline, int]]:
    """Each variable that has a number for each column all along, and for how many rocks those are right."""
    for address in seen[0] if seen else ():
        if all(address in each for each in seen):
            for outline in Outline(address, 1), Outline(address, -1):
                agrees = (outline.matches(each[address], true) for each, true in zip(seen, columns, strict=False))
                yield outline, len(list(takewhile(bool, agrees)))


def per_column(value: Any) -> list[int] | None:
    """A value's numbers, if it has one for each column."""
    with suppress(*UNREADABLE):
        if type(value).__name__ in ("list", "tuple", "dict", "defaultdict", "ndarray") and len(value) == PUZZLE.width:
            numbers = [whole(value[key]) for key in (sorted(value) if isinstance(value, dict) else range(len(value)))]
            return None if None in numbers else [number or 0 for number in numbers]
    return None
