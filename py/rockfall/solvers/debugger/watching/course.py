"""The true rocks of a pattern, by the clock of its pushes."""

from bisect import bisect_right

from rockfall.puzzle.counts import PART_1
from rockfall.puzzle.rules import PUZZLE, Shape
from rockfall.solution import Solution
from rockfall.tower.tower import Rock

Cell = tuple[int, int]

_MOST_FOLLOWED = 12_000  # rocks
_PLUS = 1


class Course:
    """`followed` is how many rocks it takes to see all that a pattern's rocks do."""

    def __init__(self, truth: Solution) -> None:
        self.truth = truth
        cycle = truth.cycle
        enough = cycle.start + 2 * cycle.period if cycle else _MOST_FOLLOWED
        self.followed = min(max(enough, PART_1 + 100), _MOST_FOLLOWED)
        self._rocks: list[Rock] = []
        self._ends = [0]

    def rock(self, number: int) -> Rock:
        """A rock, counted from 1."""
        while len(self._rocks) < number:
            self._rocks.append(self.truth.tower.rock(len(self._rocks) + 1))
            self._ends.append(self._ends[-1] + self._rocks[-1].pushes)
        return self._rocks[number - 1]

    def pushes(self, rocks: int) -> int:
        """How many pushes so many rocks take."""
        if rocks >= len(self._ends):
            self.rock(rocks)
        return self._ends[rocks]

    def rocks(self, pushes: int) -> int:
        """How many rocks are at rest after so many pushes."""
        cycle, laps = self.truth.cycle, 0
        if cycle and pushes > self._ends[-1] and pushes > (settled := self.pushes(cycle.start + cycle.period)):
            lap = settled - self.pushes(cycle.start)
            laps = (pushes - settled) // lap
            pushes -= laps * lap
        while self._ends[-1] < pushes and self.truth.knows(len(self._ends)):
            self.rock(len(self._ends))
        return bisect_right(self._ends, pushes) - 1 + (laps * cycle.period if cycle else 0)


def shape_of(rock: int) -> Shape:
    """The shape of a rock, counted from 1."""
    return PUZZLE.parsed_shapes[(rock - 1) % len(PUZZLE.parsed_shapes)]


def cells_of(rock: int, x: int, y: int) -> set[Cell]:
    """The cells that a rock fills with its corner there."""
    return {(x + right, y + up) for right, up in shape_of(rock).cells}


def needed_cells(rock: int, x: int, y: int) -> set[Cell]:
    """Those that a solver must store. Some leave out the middle of the plus, which nothing can touch."""
    return cells_of(rock, x, y) - ({(x + 1, y + 1)} if shape_of(rock) is PUZZLE.parsed_shapes[_PLUS] else set())
