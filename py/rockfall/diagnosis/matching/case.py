"""One input, and what the known mistakes make of it. Work is kept, so a second question is quick."""

from collections.abc import Hashable, Mapping
from functools import cached_property
from math import inf

from rockfall.basics.jobs import Job
from rockfall.diagnosis.lab.lab import Lab
from rockfall.diagnosis.mistakes.mistake import Method, Mistake
from rockfall.diagnosis.mistakes.runs import Run, Setup
from rockfall.diagnosis.mistakes.sums import Ledger
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.counts import PART_1, PART_2
from rockfall.puzzle.jets import EXAMPLE
from rockfall.solution import Solution, solve

PARTS: Mapping[int, int] = {1: PART_1, 2: PART_2}


class Case:
    """The true solution of an input, its key lab, and a run of each mistake that has been asked about."""

    def __init__(self, truth: Solution) -> None:
        self.truth = truth
        self.lab = Lab(truth)
        setup = Setup(truth.jets.pattern, truth.rules)
        self.true_run = Run(setup, truth)
        self._runs: dict[Setup, Run] = {}
        self._setups: dict[Hashable, Setup | None] = {}
        self._rocks_before: dict[tuple[int, float], int] = {}
        self._rows: tuple[int, list[int]] = 0, []

    @property
    def pushes(self) -> int:
        """The work that the plain simulator has done on this case."""
        return sum(run.pushes for run in self._runs.values())

    @cached_property
    def example(self) -> Case:
        """The puzzle's example under the same rules."""
        return Case(solve(EXAMPLE, self.truth.rules, Setup(EXAMPLE, self.truth.rules).budget))

    @cached_property
    def _deepest(self) -> float:
        """No rock falls further below the top than this."""
        proof = self.truth.proof
        return self.truth.tower.longest_fall - self.truth.rules.gap if proof and not proof.shafts else inf

    def right(self, part: int) -> int | None:
        """The proved answer to a part, if there is one."""
        return self.truth.height(PARTS[part]) if self.truth.knows(PARTS[part]) else None

    def run(self, mistake: Mistake) -> Run | None:
        """The simulation of a solver with that mistake, or None if it makes no difference on this input."""
        if mistake.depth is not None and self._deepest <= mistake.depth:
            return None
        change = mistake.jets, mistake.rules, mistake.simulator
        if change not in self._setups:
            self._setups[change] = mistake.setup(self.truth.jets.pattern, self.truth.rules)
        return self._run_of(setup) if (setup := self._setups[change]) else None

    def _run_of(self, setup: Setup) -> Run:
        if setup == self.true_run.setup:
            return self.true_run
        if setup not in self._runs:
            self._runs[setup] = Run(setup)
        return self._runs[setup]

    def answer(self, run: Run, method: Method, part: int) -> Job[int | None]:
        """What a solver prints for a part, as `total` gives it."""
        if method.late and part == 1:
            yield from run.reach(PART_1)
            return run.height(PART_1)
        total = yield from self.total(run, method, PARTS[part])
        # With no repeat to skip along, part 1 is still reached one rock at a time.
        return run.height(PART_1) if total is None and part == 1 else total

    def total(self, run: Run, method: Method, rocks: int) -> Job[int | None]:
        """What a solver's sum gives for a count of rocks. Raises NoProofError if the budget does not reach that far.

        None is for a solver that prints nothing, because its key does not repeat.
        """
        yield from run.reach(rocks + 1)
        cycle = yield from self.cycle(run, method)
        if method.key:
            if not cycle:
                return None
            if cycle.start + cycle.period > rocks:  # it gets there before it sees the repeat
                return run.height(rocks)
        ledger = Ledger(run.height, cycle, self.truth)
        if method.rerun:
            if not (setup := method.rerun(self.truth, ledger.cycle, rocks)):
                return run.height(rocks)
            rerun = self._run_of(setup)
            yield from rerun.reach(ledger.split(rocks)[1] if method.key else rocks)
            ledger = ledger._replace(rerun=rerun.height)
        return method.total(ledger, rocks)

    def cycle(self, run: Run, method: Method) -> Job[Cycle | None]:
        """The cycle that a solver finds, once its run has reached that far."""
        if not method.key:
            return run.cycle
        repeat = yield from self.lab.repeat(method.key)
        return repeat if not method.sound or (repeat and self.lab.is_true(repeat)) else run.cycle

    def unharmed(self, mistake: Mistake, setup: Setup) -> int:
        """A number of rocks that surely fall as they should under a mistake in the simulation. It may be 0."""
        rules, jets = self.truth.rules, self.truth.jets.pattern
        if setup.rules != rules or not (setup.jets.startswith(jets) or jets.startswith(setup.jets)):
            return 0
        if setup.jets == jets and mistake.depth is None:
            return 0
        shared = min(len(setup.jets), len(jets))
        return self.rocks_before(shared, inf if mistake.depth is None else mistake.depth + rules.gap)

    def rocks_before(self, jets: int, fall: float = inf) -> int:
        """The rocks that come before the first to go past that many jets, or to fall further than `fall`."""
        if (jets, fall) not in self._rocks_before:
            rocks = 0
            while self.truth.knows(rocks + 1):
                rock = self.truth.tower.rock(rocks + 1)
                if rock.jet + rock.pushes >= jets or rock.pushes > fall:
                    break
                rocks += 1
            self._rocks_before[jets, fall] = rocks
        return self._rocks_before[jets, fall]

    def rows_after(self, rocks: int) -> list[int]:
        """The whole true tower after that many rocks. The last one asked for is kept."""
        if rocks != self._rows[0]:
            self._rows = rocks, self.truth.tower.rows(0, self.truth.height(rocks), rocks)
        return self._rows[1]
