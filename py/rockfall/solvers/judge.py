"""Trying a solver on many patterns, and making the most of a failure."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from rockfall.basics.jobs import finish
from rockfall.diagnosis.matching.case import PARTS, Case
from rockfall.diagnosis.matching.causes import Cause, examine, fitting_methods
from rockfall.diagnosis.matching.evidence import Answer
from rockfall.diagnosis.matching.patterns import is_tame, puzzle_inputs, solve_quickly, tame_patterns
from rockfall.diagnosis.matching.probes import predict
from rockfall.diagnosis.report import Report
from rockfall.errors import NoProofError
from rockfall.puzzle.jets import EXAMPLE
from rockfall.solution import Solution, solve
from rockfall.solvers.process import Outcome, run_solver

# Those that hang the most solvers come last.
EXOTIC = {
    "fools the outline key": ">>><><><<",
    "fools a key of 30 rows": ">>><<><>><>><<>><<><<<>>><><<>><>><<<><>",
    "a deep well": "<><><><><>>>>><<>><><><><><>><<>><><>",
    "a bottomless shaft": ">><><><>>><<",
    "an open column": "<>><<<>><<><><<><>><<>><<<<<<<<<<<<<>>><",
    "left and right in turn": "<>",
    "always left": "<",
    "always right": ">",
}

_PATIENCE = 2  # runs that may hang or flood before the rest are left out
_SHORT_LENGTHS = (23, 31, 41, 61, 101, 307)
_SHRINK_RUNS = 40
_SHRINK_JETS = 300_000  # in all the patterns considered, each counted as at least _LEAST_JETS
_LEAST_JETS = 300


@dataclass(frozen=True)
class Trial:
    """One run of the solver, judged on `parts`."""

    name: str
    truth: Solution
    outcome: Outcome
    parts: Sequence[int]

    @property
    def answers(self) -> list[Answer]:
        """What it printed for the parts that are judged."""
        printed = self.outcome.answers
        return [Answer(part, printed[part], self.truth.height(PARTS[part])) for part in self.parts if part in printed]

    @property
    def wrong(self) -> list[Answer]:
        """Its wrong answers."""
        return [answer for answer in self.answers if not answer.correct]

    @property
    def verdict(self) -> str:
        """One of "right", "wrong", "silent", "timeout", "crash" and "flood"."""
        if self.outcome.trouble:
            return self.outcome.trouble
        return "wrong" if self.wrong else "silent" if len(self.answers) < len(self.parts) else "right"


@dataclass
class Examination:
    """A solver's trials, and what was made of the most telling failure."""

    command: Sequence[str]
    timeout: float
    parts: Sequence[int] = ()  # if empty, those that it prints for the example
    puzzle_like: list[Trial] = field(default_factory=list)
    exotic: list[Trial] = field(default_factory=list)
    not_run: int = 0
    failure: Trial | None = None
    shortest: Trial | None = None
    causes: list[Cause] = field(default_factory=list)

    @property
    def ignores_input(self) -> bool:
        """Whether it did the same for every pattern, as a solver does that looks for its input elsewhere."""
        first, *others = ((trial.outcome.answers, trial.outcome.detail) for trial in (*self.puzzle_like, *self.exotic))
        return not self.not_run and all(other == first for other in others)

    def try_patterns(self, count: int, seed: int, show: Callable[[float], None]) -> None:
        """Run it on the example, on `count` generated inputs of the puzzle's size, and on the exotic patterns."""
        total = 1 + count + len(EXOTIC)
        generated = enumerate(islice(puzzle_inputs(seed), count), 1)
        show(0)
        example = run_solver(self.command, EXAMPLE, self.timeout)
        self.parts = self.parts or (sorted(example.answers) if example.answers and not example.trouble else [*PARTS])
        self.puzzle_like.append(Trial("the example", solve(EXAMPLE), example, self.parts))
        puzzles = ((f"generated input {number}", truth) for number, truth in generated)
        oddities = ((name, solve(jets)) for name, jets in EXOTIC.items())
        for group, patterns in ((self.puzzle_like, puzzles), (self.exotic, oddities)):
            for name, truth in patterns:
                done = [*self.puzzle_like, *self.exotic]
                if sum(trial.verdict in ("timeout", "flood") for trial in done) >= _PATIENCE:
                    self.not_run = total - len(done)
                    return
                show(len(done) / total)
                group.append(self._trial(name, truth, self._fair_timeout if group is self.exotic else self.timeout))

    def explain(self, show: Callable[[float], None]) -> None:
        """Pick a failure, a puzzle-like one if there is any, diagnose it, and shrink its pattern."""
        group = self.puzzle_like if any(trial.verdict != "right" for trial in self.puzzle_like) else self.exotic
        failures = [trial for trial in group if trial.verdict != "right"]
        if not failures:
            return
        self.failure = self.shortest = failure = next((trial for trial in failures if trial.wrong), failures[0])
        if failure.wrong:
            report = finish(Report(Case(failure.truth), {each.part: each.given for each in failure.answers}).work())
            self.causes = report.causes
            for trial in islice((trial for trial in group if trial is not failure), 5):
                self._narrow(trial)
        if not self.ignores_input:
            self._shrink(failure, group is self.puzzle_like, show)
        if self.shortest is not failure:
            self._narrow(self.shortest)
        # Show each cause at work on the pattern that the user is given.
        case = Case(self.shortest.truth)
        self.causes = [finish(examine(case, cause.mistake, cause.methods, self.parts)) for cause in self.causes]

    @property
    def _fair_timeout(self) -> float:
        """Far longer than it needs for a puzzle input. Exotic patterns hang many solvers, and waiting adds up."""
        return min(self.timeout, 2 + 10 * max(trial.outcome.seconds for trial in self.puzzle_like))

    def _trial(self, name: str, truth: Solution, timeout: float) -> Trial:
        return Trial(name, truth, run_solver(self.command, truth.jets.pattern, timeout), self.parts)

    def _narrow(self, trial: Trial) -> None:
        """Drop the causes that another trial rules out, unless that is all of them."""
        self.causes = self._explaining(trial) or self.causes

    def _explaining(self, trial: Trial) -> list[Cause]:
        case, kept = Case(trial.truth), []
        for cause in self.causes:
            try:
                if case.run(cause.mistake):
                    narrowed = replace(cause.mistake, methods=tuple(cause.methods))
                    if methods := finish(fitting_methods(case, narrowed, trial.answers)):
                        kept.append(replace(cause, methods=methods))
                elif not trial.wrong:
                    kept.append(cause)
            except NoProofError:
                kept.append(cause)
        return kept

    def _shrink(self, failure: Trial, tame: bool, show: Callable[[float], None]) -> None:
        """Look for shorter patterns that fail in the same way. If `tame`, they must be puzzle-like too."""
        began, seconds = time.monotonic(), max(10, self.timeout)
        runs = jets = 0
        for pattern in self._shorter():
            jets += max(len(pattern), _LEAST_JETS)
            share = max(runs / _SHRINK_RUNS, jets / _SHRINK_JETS, (time.monotonic() - began) / seconds)
            if share >= 1:
                return
            show(share)
            truth = solve_quickly(pattern)
            if not (is_tame(truth) if tame else truth.cycle) or not self._is_promising(truth):
                continue
            runs += 1
            trial = self._trial("shrunk", truth, self._fair_timeout)
            same = bool(trial.wrong) if failure.wrong else trial.verdict == failure.verdict
            if same and (not self.causes or self._explaining(trial)):
                self.shortest = trial

    def _is_promising(self, truth: Solution) -> bool:
        """Whether the likeliest cause would fail on a pattern. Asking it is quicker than asking the solver."""
        if not self.causes:
            return True
        case, cause = Case(truth), self.causes[0]
        try:
            return any(
                finish(predict(case, cause.mistake, cause.methods, part)) not in ([None], [case.right(part)])
                for part in self.parts
            )
        except NoProofError:
            return False

    def _shorter(self) -> Iterator[str]:
        """Fresh short patterns, then the shortest failing one with ever smaller pieces cut out."""

        def best() -> str:
            return self.shortest.truth.jets.pattern if self.shortest else ""

        for length in _SHORT_LENGTHS:
            for truth in islice(tame_patterns(length, 0), 30 if self.causes else 3):
                if length >= len(best()):
                    break
                yield truth.jets.pattern
        piece = len(best()) // 2
        while piece:
            end = len(best())
            while end >= piece < len(best()):
                yield best()[: end - piece] + best()[end:]
                end -= piece
            piece = piece // 2 if piece > 8 else piece - 1
