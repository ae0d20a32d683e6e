"""The plain simulator: the rules of the puzzle, one move at a time."""

from collections.abc import Iterable, Iterator
from itertools import starmap
from typing import Literal, NamedTuple

from rockfall.puzzle.rules import PUZZLE, Rules, Shape

Kind = Literal["push", "blocked", "fall", "rest"]


class Move(NamedTuple):
    """What a rock did, where that left its bottom left corner, and the last jet that it met."""

    kind: Kind
    x: int
    y: int
    jet: int


class Chamber:
    """A tower and the rocks to come. `rows` go bottom first, and bit x of a row is column x.

    By default it is empty. Give `rows`, `rocks` and `jet` to go on from another moment.
    """

    def __init__(
        self,
        jets: str,
        rules: Rules = PUZZLE,
        rows: Iterable[int] = (),
        rocks: int = 0,
        jet: int = 0,
    ) -> None:
        self.jets = jets
        self.rules = rules
        self.rows = list(rows)
        self.rocks = rocks
        self.jet = jet

    @property
    def height(self) -> int:
        """The tower's height."""
        return len(self.rows)

    @property
    def shape(self) -> Shape:
        """The shape of the next rock."""
        return self.rules.parsed_shapes[self.rocks % len(self.rules.parsed_shapes)]

    def moves(self) -> Iterator[Move]:
        """Drop the next rock and yield each move. It is part of the tower by the last."""
        return starmap(Move, self.steps())

    def drop(self) -> Move:
        """Drop the next rock and return only its last move."""
        *_, last = self.steps()
        return Move(*last)

    def steps(self) -> Iterator[tuple[Kind, int, int, int]]:
        """`moves` as bare tuples, which take half the time."""
        shape = self.shape
        x, y = self.rules.left, self.height + self.rules.gap
        while True:
            jet = self.jet
            pushed = self.push(shape, x, y)
            yield "blocked" if pushed == x else "push", pushed, y, jet
            x = pushed
            if not self.fits(shape, x, y - 1):
                break
            y -= 1
            yield "fall", x, y, jet
        self.rest(shape, x, y)
        self.rocks += 1
        yield "rest", x, y, jet

    def push(self, shape: Shape, x: int, y: int) -> int:
        """Use up a jet, and return the column that it leaves the rock in."""
        pushed = x - 1 if self.jets[self.jet] == "<" else x + 1
        self.jet = (self.jet + 1) % len(self.jets)
        return pushed if self.fits(shape, pushed, y) else x

    def fits(self, shape: Shape, x: int, y: int) -> bool:
        """Whether a rock there is clear of the walls, the floor and the tower."""
        if x < 0 or x + shape.width > self.rules.width or y < 0:
            return False
        rows = self.rows
        top = len(rows)
        for cells in shape.rows:
            if y >= top:
                break
            if cells << x & rows[y]:
                return False
            y += 1
        return True

    def rest(self, shape: Shape, x: int, y: int) -> None:
        """Make a rock part of the tower."""
        rows = self.rows
        while len(rows) < y + shape.height:
            rows.append(0)
        for cells in shape.rows:
            rows[y] |= cells << x
            y += 1
