"""Trying the known mistakes: those that the clues leave possible, the quick ones first."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rockfall.basics.jobs import Job
from rockfall.diagnosis.cycles.rate import reach
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.matching.causes import Cause, examine, fitting_methods, merge
from rockfall.diagnosis.matching.course import keeps_pace
from rockfall.diagnosis.matching.evidence import Answer, Evidence
from rockfall.diagnosis.matching.probes import predict
from rockfall.diagnosis.mistakes.catalogue.arithmetic import SLIPS
from rockfall.diagnosis.mistakes.mistake import Mistake
from rockfall.diagnosis.verdict.clues import Clues
from rockfall.diagnosis.verdict.example import fits_example
from rockfall.diagnosis.verdict.weighing import shares, sureness_of_match, unknown_faults
from rockfall.errors import NoProofError

_SHORT = 500  # jets; on a pattern this short nothing is slow, and different towers often share a cycle
_OUTWEIGHED = 8  # times as likely
_POSSIBLE = 0.02  # a stage's share of the odds


class Search:
    """Fills in while `work` runs. `causes` give all of the clues; if there are none, `partial` give one part."""

    def __init__(self, clues: Clues, mistakes: Sequence[Mistake]) -> None:
        self.clues = clues
        self.faults = unknown_faults(clues)
        self.causes: list[Cause] = []
        self.partial: dict[int, list[Cause]] = {}
        self.undecided: set[str] = set()  # mistakes that the budget could not rule in or out
        self.share = 0.0
        self.is_past_quick = False  # whether all of the quick mistakes have been tried
        self._mistakes = mistakes
        self._parts = [*clues.answers] or [1]
        self._shares = shares(self.faults)
        self._kinds = {reading.kind for reading in clues.readings}

    def work(self) -> Job[None]:
        """Look for one mistake, then for one with a wrong sum on top, then for one that gives part of the clues."""
        clues, evidence = self.clues, self.clues.evidence
        if all(each.correct is not False for each in evidence):
            return
        yield from self._try(self._mistakes, evidence, self.causes)
        if any(
            check.right is False and check.stage for check in clues.checks
        ):  # the fault is found, so a lead is noise
            self.causes[:] = [cause for cause in self.causes if sureness_of_match(clues, cause) != "lead"]
            return
        if not self.causes and clues.error(2) and not clues.answers[2].rounding:
            yield from self._try_with_wrong_sums(clues.answers[2])
        if not self.causes and len(evidence) > 1:
            # Part 2 goes first, since a sure match there leaves no need to run anything slow for part 1.
            for answer in reversed([*clues.answers.values()]):
                if answer.error:
                    yield from self._try(self._mistakes, [answer], self.partial.setdefault(answer.part, []))

    def _try(self, mistakes: Sequence[Mistake], evidence: Sequence[Evidence], found: list[Cause]) -> Job[None]:
        case = self.clues.case
        for count, mistake in enumerate(mistakes, 1):
            self.is_past_quick |= mistake.is_slow
            try:
                if (
                    self._is_possible(mistake, evidence)
                    and (yield from self._may_have_the_period(mistake, evidence))
                    and (methods := (yield from fitting_methods(case, mistake, evidence)))
                ):
                    cause = yield from examine(case, mistake, methods, self._parts)
                    yield from self._keep(cause, evidence, found)
            except NoProofError:
                self.undecided.add(mistake.name.partition("+")[0] if mistake.in_simulation else mistake.name)
            self.share = max(self.share, 0.9 * count / len(self._mistakes))
            yield None

    def _keep(self, cause: Cause, evidence: Sequence[Evidence], found: list[Cause]) -> Job[None]:
        """Add a cause to those found, unless it is only a lead and the example tells against it."""
        only = None if found is self.causes else next(each for each in evidence if isinstance(each, Answer))
        cause = replace(cause, fits_example=(yield from fits_example(self.clues, cause, only)))
        is_lead = sureness_of_match(self.clues, cause, only.part if only else None) == "lead"
        if cause.fits_example is not False or not is_lead:
            found.append(cause)
            found.sort(key=lambda each: -each.likelihood)

    def _try_with_wrong_sums(self, part2: Answer) -> Job[None]:
        """Mistakes in the simulation that give part 2's cycle. The rest may be a known slip, or any number of rows."""
        clues, case = self.clues, self.clues.case
        if not case.truth.cycle or abs(part2.error) <= reach(case.truth.cycle.gain):
            return
        near = replace(part2, rounding=reach(case.truth.cycle.gain))
        alike: list[Cause] = []
        yield from self._try([each for each in self._mistakes if each.in_simulation], [near], alike)
        pairs = [cause.mistake.plus(slip) for cause in alike for slip in SLIPS]
        yield from self._try(pairs, clues.evidence, self.causes)
        others = [each for each in clues.evidence if each is not part2]
        for cause in [] if self.causes else alike:
            printed, *_ = yield from predict(case, cause.mistake, cause.methods, 2)
            shifted = replace(cause, offset=part2.given - (printed or 0))
            if (yield from fitting_methods(case, cause.mistake, others)):
                self.causes.append(shifted)
            elif shifted.offset:
                self.partial.setdefault(2, []).append(shifted)
        if self.causes:
            self.partial.clear()

    def _is_possible(self, mistake: Mistake, evidence: Iterable[Evidence]) -> bool:
        """Whether the clues, and the causes found so far, leave room for a mistake to give that evidence."""
        clues = self.clues
        if len(clues.case.truth.jets.pattern) <= _SHORT:
            return True
        if mistake.at_start:  # several of these give the very same tower, so a sure one does not end the search
            return self._may_be_at_start(mistake)
        if sure := self._sure_causes():
            # A key that repeats as the jets wrap can give the very number that a fault in reading them gives.
            is_twin = "false" in self._kinds and not mistake.is_slow and mistake.family.stage in ("reading", "cycle")
            return is_twin or any(_is_kin(clues.case, cause.mistake, mistake) for cause in sure)
        wrong = {each.part for each in evidence if isinstance(each, Answer) and each.error}
        if 2 in wrong and self._kinds == {"true"}:  # the cycle is the true one, which few other towers have
            if mistake.in_simulation:
                return not (mistake.is_slow or self.causes or clues.is_right(1))
            return not (mistake.is_slow and self.causes)
        if 2 in wrong and not (clues.answers[2].rounding or clues.stated or self._may_trust_its_key(mistake)):
            return False
        return not mistake.is_slow or (mistake.in_simulation and self._is_worth_the_time(mistake, wrong))

    def _may_be_at_start(self, mistake: Mistake) -> bool:
        """Such a mistake leaves the cycle true. Part 1 alone is too weak a clue to be worth a slow run."""
        clues = self.clues
        if clues.error(2) and not clues.answers[2].rounding and "true" not in self._kinds:
            return False
        has_more = bool(clues.wrong_output) or ((2 in clues.answers or bool(clues.example)) and not clues.is_right(1))
        return not mistake.is_slow or has_more

    def _may_trust_its_key(self, mistake: Mistake) -> bool:
        """False for a mistake that needs a key's repeat in the true tower, if part 2 spells no such cycle."""
        method = mistake.methods[-1]
        if not method.key:
            return True
        if method.sound:
            return ("true" if mistake.family.stage == "sum" else "floor") in self._kinds
        false = sum(each.odds for each in self.clues.readings if each.kind == "false")
        return false > _POSSIBLE * sum(each.odds for each in self.clues.readings)

    def _is_worth_the_time(self, mistake: Mistake, wrong: set[int]) -> bool:
        """For a slow mistake in the simulation, which would have to give those `wrong` parts."""
        clues, is_another_tower = self.clues, "foreign" in self._kinds
        if 2 in wrong and not is_another_tower and not clues.answers[2].rounding:
            return False
        if wrong == {1} and is_another_tower:  # one unknown fault explains both parts far better than two would
            return False
        if 1 not in wrong:
            return self._shares["reading"] + self._shares["simulation"] >= _POSSIBLE
        if self.causes and len(clues.evidence) == 1:  # a lead is in hand, and a rare mistake could not rival it
            leader = merge(self.causes)[0]
            is_rival = _OUTWEIGHED * mistake.weight >= sum(cause.likelihood for cause in leader.causes)
            return is_rival or leader.family.id == mistake.family.id
        return clues.is_a_tower(1)

    def _may_have_the_period(self, mistake: Mistake, evidence: Iterable[Evidence]) -> Job[bool]:
        """False for a slow mistake that uses too many or too few jets for the cycle that part 2 spells."""
        case, periods = self.clues.case, {reading.period for reading in self.clues.readings}
        needs_cycle = any(isinstance(each, Answer) and each.part == 2 and each.error for each in evidence)
        if periods and needs_cycle and mistake.is_slow and mistake.in_simulation and (run := case.run(mistake)):
            return (yield from keeps_pace(case.truth, run, periods))
        return True

    def _sure_causes(self) -> list[Cause]:
        found = [*((cause, None) for cause in self.causes), *((cause, 2) for cause in self.partial.get(2, []))]
        return [cause for cause, part in found if sureness_of_match(self.clues, cause, part) == "sure"]


def _is_kin(case: Case, one: Mistake, other: Mistake) -> bool:
    return one.family.id == other.family.id or (other.in_simulation and case.run(one) is case.run(other))
