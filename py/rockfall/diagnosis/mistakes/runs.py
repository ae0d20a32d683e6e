"""One simulation, right or mistaken, taken only as far as it is needed and never past a budget."""

from array import array
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from rockfall.basics.jobs import Job
from rockfall.diagnosis.lab.lab import foretell
from rockfall.diagnosis.mistakes.chambers import Varied
from rockfall.diagnosis.mistakes.floors import FlooredPile
from rockfall.errors import NoProofError
from rockfall.proof.cycle import Cycle
from rockfall.proof.search import find_proof
from rockfall.puzzle.jets import Jets
from rockfall.puzzle.rules import Rules
from rockfall.simulation.fast.pile import Pile
from rockfall.solution import Solution

KEY_ROWS = 64  # a mistaken solver is given an ordinary key: the shape, the jet and this many rows
_DIRECT = 20_000  # up to this rock it would simulate rather than extrapolate
_LEAST_PUSHES, _PASSES = 30_000, 5
_SLICE = 2_000  # pushes between pauses
_NOTED = 128  # jets between two keys
_STEPS_PER_PUSH = 3  # of the fast simulator, in less time than one push of the plain one


class Setup(NamedTuple):
    """All that decides a simulation. `rows` are in the chamber before the first rock.

    `kept` is set if all that the simulator changes is to keep only that many rows.
    """

    jets: str
    rules: Rules
    simulator: Callable[[str, Rules], Varied] = Varied
    rows: tuple[int, ...] = ()
    kept: int | None = None

    def start(self) -> Varied:
        """The chamber before the first rock."""
        chamber = self.simulator(self.jets, self.rules)
        chamber.rows += self.rows
        return chamber

    @property
    def budget(self) -> int:
        """The pushes that it is given: enough for part 1, and several passes over the jets."""
        return _LEAST_PUSHES + _PASSES * len(self.jets)


class _Heights(NamedTuple):
    """The first heights, and the cycle that gives the rest. They take far less memory than a `Solution`."""

    first: Sequence[int]
    cycle: Cycle | None

    def knows(self, rocks: int) -> bool:
        return self.cycle is not None or rocks < len(self.first)

    def height(self, rocks: int) -> int:
        if rocks < len(self.first):
            return self.first[rocks]
        if not self.cycle:
            raise NoProofError("The simulation did not repeat within its budget.")
        return foretell(self.first.__getitem__, self.cycle, rocks)


def _prove(pile: Pile, budget: int) -> Job[_Heights]:
    proof = yield from find_proof(pile, budget)
    first = array("I", accumulate([rock.added for rock in pile.landings[: None if proof else _DIRECT]], initial=0))
    return _Heights(first, Cycle(proof.start, proof.period, first[-1] - first[proof.start]) if proof else None)


class Run:
    """A setup's heights: proved where only its jets or rules are mistaken, else from the plain simulator."""

    def __init__(self, setup: Setup, solution: Solution | None = None) -> None:
        self.setup = setup
        self._solution: Solution | _Heights | None = solution
        self._is_truth = solution is not None
        self._unit = setup._replace(jets=Jets(setup.jets).unit)  # the same tower, and an earlier repeat
        self._budget = self._unit.budget
        self._chamber = self._unit.start()
        self._heights = array("I", [len(setup.rows)])
        self.pushes = self.jets_used = 0
        self._seen: dict[tuple[int, ...], int] = {}
        self._last_deep_rock = 0
        self._guess: Cycle | None = None
        self._guess_holds = False

    @property
    def cycle(self) -> Cycle | None:
        """The cycle that a solver with this setup would extrapolate along, if it was reached."""
        return (self._solution and self._solution.cycle) or self._guess

    @property
    def rocks(self) -> int:
        """Those that the plain simulator has dropped, which took its `pushes` and `jets_used`."""
        return self._chamber.rocks

    def reach(self, rocks: int) -> Job[None]:
        """Work until `height(rocks)` is known or the budget is spent."""
        jets, rules, simulator, rows, kept = self._unit
        if not self._solution and (kept or (simulator is Varied and not rows)):
            pile = FlooredPile(jets, rules, kept) if kept else Pile(jets, rules)
            self._solution = yield from _prove(pile, _STEPS_PER_PUSH * self._budget)
        if self._is_truth or (self._solution and self._solution.knows(rocks)):
            return
        while len(self._heights) <= rocks and self.pushes < self._budget:
            if self._guess_holds or (self._guess and rocks > _DIRECT):
                return
            self._drop_rounds(rocks)
            yield None

    def height(self, rocks: int) -> int:
        """The height that the setup gives. Raises NoProofError past what `reach` has reached."""
        if self._solution and (self._is_truth or self._solution.knows(rocks)):
            return self._solution.height(rocks)
        return _Heights(self._heights, self._guess).height(rocks)

    def _drop_rounds(self, rocks: int) -> None:
        """Drop whole rounds of shapes for a slice of time, or until `rocks` have fallen or the key repeats."""
        chamber, heights, pause = self._chamber, self._heights, self.pushes + _SLICE
        rows, land, shapes, least = chamber.rows, chamber.land, chamber.rules.parsed_shapes, chamber.rules.gap + 1
        while self.pushes < pause and len(heights) <= rocks:
            pushes, height, jet = least * len(shapes), chamber.height, chamber.jet
            for shape in shapes:
                depth = abs(len(rows) - land(shape, height))
                heights.append(height := chamber.height)
                pushes += depth
                if depth >= KEY_ROWS:
                    self._last_deep_rock = chamber.rocks
            self.pushes += pushes
            self.jets_used += (chamber.jet - jet) % len(chamber.jets)
            # Every cycle takes the jets back or round, so it has a key even if it passes no mark.
            if self._guess or jet < chamber.jet < jet - jet % _NOTED + _NOTED:
                continue
            key = (chamber.jet, len(rows) - heights[-1], *rows[-KEY_ROWS:])
            start = self._seen.setdefault(key, chamber.rocks)
            if start < chamber.rocks:
                self._guess = Cycle(start, chamber.rocks - start, heights[-1] - heights[start])
                self._guess_holds = self._last_deep_rock <= start
                self._seen.clear()
                return
