"""One input, and what the known mistakes make of it. Work is kept, so a second question is quick."""

from collections.abc import Hashable, Mapping
from functools import cached_property
from math import inf

from rockfall.basics.jobs import Job
from rockfall.diagnosis.lab.lab import Lab
from rockfall.diagnosis.mistakes.mistake import Method, Mistake
from rockfall.diagnosis.mistakes.runs import Run, Setup
from rockfall.diagnosis.mistakes.sums import Ledger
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
        self._runs = {setup: self.true_run}
        self._changes: dict[Hashable, Run | None] = {}

    @property
    def pushes(self) -> int:
        """The work that the plain simulator has done on this case."""
        return sum(run.pushes for run in self._runs.values())

    @cached_property
    def example(self) -> "Case":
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
        if change not in self._changes:
            setup = mistake.setup(self.truth.jets.pattern, self.truth.rules)
            self._changes[change] = self._runs.setdefault(setup, Run(setup)) if setup else None
        return self._changes[change]

    def answer(self, run: Run, method: Method, part: int) -> Job[int | None]:
        """What a solver prints for a part. Raises NoProofError if the budget does not reach that far.

        None is for a solver that prints nothing, because its key does not repeat.
        """
        rocks = PARTS[part]
        yield from run.reach(rocks + 1)
        if method.late and part == 1:
            return run.height(rocks)
        cycle = run.cycle
        if method.key:
            repeat = yield from self.lab.repeat(method.key)
            if not method.sound or (repeat and self.lab.is_true(repeat)):
                cycle = repeat
            if not cycle:
                return run.height(rocks) if part == 1 else None
            if cycle.start + cycle.period > rocks:  # it gets there before it sees the repeat
                return run.height(rocks)
        return method.total(Ledger(run.height, cycle, self.truth), rocks)
