"""A short pattern on which several mistakes print different answers."""

from collections.abc import Sequence
from itertools import combinations
from math import inf
from typing import NamedTuple

from rockfall.basics.jobs import Job
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.matching.patterns import generate
from rockfall.diagnosis.mistakes.mistake import Method, Mistake
from rockfall.diagnosis.mistakes.runs import Setup
from rockfall.errors import NoProofError
from rockfall.puzzle.jets import Jets
from rockfall.solution import search

_LENGTHS = range(17, 57, 2)
_MOST_ANSWERS = 3  # for one mistake, whose methods may disagree on another pattern


class Probe(NamedTuple):
    """A pattern, the part to look at, its right answer, and what each mistake may print instead."""

    jets: str
    part: int
    right: int
    answers: list[list[int]]

    @property
    def merit(self) -> tuple[int, int, int]:
        """The pairs of mistakes that it tells apart, then the mistakes that it catches, then its brevity."""
        pairs = sum(set(one).isdisjoint(other) for one, other in combinations(self.answers, 2))
        return pairs, sum(self.right not in found for found in self.answers), -sum(map(len, self.answers))


def find_probe(
    case: Case, suspects: Sequence[tuple[Mistake, Sequence[Method]]], parts: Sequence[int]
) -> Job[Probe | None]:
    """Of a few short patterns, the one of most merit. None if none tells any two apart."""
    rules, jets = case.truth.rules, case.truth.jets.pattern
    # Two names for one simulation cannot be told apart, so don't search on for that.
    identities = [(mistake.setup(jets, rules), set(methods)) for mistake, methods in suspects]
    possible = sum(one != other for one, other in combinations(identities, 2))
    best, work = None, 0
    for length in _LENGTHS if possible else ():
        setup = Setup(generate(length, length), rules)
        trial = Case((yield from search(Jets(setup.jets), rules, setup.budget)))
        for part in parts:
            right = trial.right(part)
            if right is None or right == case.right(part):  # it must not give the user's answer away
                continue
            try:
                answers = []
                for mistake, methods in suspects:
                    answers.append((yield from predict(trial, mistake, methods, part)))
            except NoProofError:
                continue
            probe = Probe(setup.jets, part, right, [[each for each in found if each is not None] for found in answers])
            usable = all(None not in found and len(found) <= _MOST_ANSWERS for found in answers)
            if usable and probe.merit > (best.merit if best else (1, 0, -inf)):
                best = probe
            if best and best.merit >= (possible, len(suspects), -len(suspects)):
                return best
        work += trial.pushes
        if work > 3 * setup.budget:
            break
        yield None
    return best


def predict(case: Case, mistake: Mistake, methods: Sequence[Method], part: int) -> Job[list[int | None]]:
    """The different answers that a mistake's methods give, as `Case.answer` does."""
    run = case.run(mistake) or case.true_run
    answers = []
    for method in methods:
        answers.append((yield from case.answer(run, method, part)))
    return list(dict.fromkeys(answers))
