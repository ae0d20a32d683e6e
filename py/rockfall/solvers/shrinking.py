"""Making the most of one failure: the known mistakes that explain it, and a shorter pattern that fails the same way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from rockfall.basics.jobs import Job
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.matching.causes import Cause, examine, fitting_methods
from rockfall.diagnosis.matching.patterns import is_tame, solve_quickly, tame_patterns
from rockfall.diagnosis.matching.probes import predict
from rockfall.diagnosis.report import Report
from rockfall.errors import NoProofError
from rockfall.solution import Solution
from rockfall.solvers.attempts import Attempt, Judging, Outcome, Request

_WITNESSES = 5  # other attempts that a cause must explain too
_SHORT_LENGTHS = (23, 31, 41, 61, 101, 307)
_MOST_RUNS = 40
_MOST_JETS = 300_000  # in all the patterns considered, each counted as at least _LEAST_JETS
_LEAST_JETS = 300


class Failure:
    """A wrong answer or a crash. If `tame`, the shorter patterns must behave as puzzle inputs do."""

    def __init__(self, attempt: Attempt, *, tame: bool) -> None:
        self.first = self.shortest = attempt
        self.causes: list[Cause] = []
        self._tame = tame

    def diagnose(self, others: Sequence[Attempt]) -> Job[None]:
        """Find the mistakes that give the same answers, here and if possible in the solver's other attempts."""
        yield from self._find_causes(self.first, others)
        if not self.causes and len(self.first.wrong) > 1:  # part 2 may have a bug of its own on top of part 1's
            first = replace(self.first, parts=[1])
            yield from self._find_causes(first, [replace(each, parts=[1]) for each in others])
            if self.causes:
                self.first = self.shortest = first

    def shrink(self, timeout: float, seconds: float) -> Judging[None]:
        """Look for shorter patterns, in runs of up to `timeout` that take about `seconds` in all."""
        runs, jets, spent = 0, 0, 0.0
        for pattern in self._shorter():
            jets += max(len(pattern), _LEAST_JETS)
            share = max(runs / _MOST_RUNS, jets / _MOST_JETS, spent / seconds)
            if share >= 1:
                break
            yield None
            truth = solve_quickly(pattern)
            if (is_tame(truth) if self._tame else truth.cycle) and (yield from self._is_promising(truth)):
                outcome: Outcome = yield Request("shrinking", truth, timeout, share, part_1=2 not in self.first.parts)
                runs, spent = runs + 1, spent + outcome.seconds
                attempt = Attempt("shrunk", truth, outcome, self.first.parts)
                if _symptom(attempt) == _symptom(self.first):
                    causes = yield from self._explaining(attempt)
                    if causes or not self.causes:
                        self.shortest, self.causes = attempt, causes
        # Show each cause at work on the pattern that the user is given.
        case = Case(self.shortest.truth)
        for place, cause in enumerate(self.causes):
            self.causes[place] = yield from examine(case, cause.mistake, cause.methods, self.first.parts)

    def _find_causes(self, attempt: Attempt, others: Sequence[Attempt]) -> Job[None]:
        if attempt.wrong:
            given = {each.part: each.given for each in attempt.answers}
            report = yield from Report(Case(attempt.truth), given).work()
            self.causes = [cause for cause in report.causes if not cause.offset]
            for other in others[:_WITNESSES]:
                self.causes = yield from self._explaining(other)

    def _explaining(self, attempt: Attempt) -> Job[list[Cause]]:
        """The causes that an attempt does not rule out."""
        case, left = Case(attempt.truth), []
        for cause in self.causes:
            try:
                if case.run(cause.mistake):
                    narrowed = replace(cause.mistake, methods=tuple(cause.methods))
                    if methods := (yield from fitting_methods(case, narrowed, attempt.answers)):
                        left.append(replace(cause, methods=methods))
                elif not attempt.wrong:
                    left.append(cause)
            except NoProofError:
                left.append(cause)
        return left

    def _is_promising(self, truth: Solution) -> Job[bool]:
        """Whether the likeliest cause would fail on a pattern. Asking it is quicker than asking the solver."""
        if not self.causes:
            return True
        case, cause = Case(truth), self.causes[0]
        try:
            for part in self.first.parts:
                if (yield from predict(case, cause.mistake, cause.methods, part)) not in ([None], [case.right(part)]):
                    return True
        except NoProofError:
            pass
        return False

    def _shorter(self) -> Iterator[str]:
        """Fresh short patterns, then the shortest failing one with ever smaller pieces cut out."""

        def best() -> str:
            return self.shortest.truth.jets.pattern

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


def _symptom(attempt: Attempt) -> int | str:
    """What a shorter pattern must keep: the first part that is wrong, or else the crash, but for its numbers."""
    return attempt.wrong[0].part if attempt.wrong else re.sub("[0-9]+", "", attempt.detail)
