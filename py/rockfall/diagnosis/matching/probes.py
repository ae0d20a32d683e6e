"""A short pattern on which several mistakes print different answers."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from rockfall.basics.jobs import Job
from rockfall.diagnosis.matching.case import PARTS, Case
from rockfall.diagnosis.matching.patterns import generate
from rockfall.diagnosis.mistakes.catalogue import MISTAKES
from rockfall.diagnosis.mistakes.mistake import Method, Mistake
from rockfall.diagnosis.mistakes.runs import Setup
from rockfall.errors import InputError, NoProofError
from rockfall.puzzle.jets import Jets
from rockfall.solution import search

_LENGTHS = range(17, 41, 2)
_MOST_ANSWERS = 4  # for one suspect, whose variants may disagree on another pattern

Form = tuple[Mistake, Sequence[Method]]


class Probe(NamedTuple):
    """A pattern, the part to look at, its right answer, and what each suspect may print instead."""

    jets: str
    part: int
    right: int
    answers: list[list[int]]

    @property
    def merit(self) -> tuple[int, int]:
        """The pairs of suspects that it tells apart, then the suspects that it catches."""
        pairs = sum(set(one).isdisjoint(other) for one, other in combinations(self.answers, 2))
        return pairs, sum(self.right not in found for found in self.answers)


def find_probe(case: Case, suspects: Sequence[Sequence[Form]], parts: Sequence[int]) -> Job[Probe | None]:
    """Of a few short patterns, the one of most merit. None if none tells any two suspects apart."""
    rules, jets = case.truth.rules, case.truth.jets.pattern
    # Two names for one simulation cannot be told apart, so don't search on for that.
    identities = [{(mistake.setup(jets, rules), *methods) for mistake, methods in variants} for variants in suspects]
    possible = sum(one.isdisjoint(other) for one, other in combinations(identities, 2))
    best, work = None, 0
    for length in _LENGTHS if possible else ():
        setup = Setup(generate(length, length), rules)
        short = Case((yield from search(Jets(setup.jets), rules, setup.budget)))
        for part in parts:
            if short.right(part) == case.right(part):  # it must not give the user's answer away
                continue
            probe = yield from _try(short, suspects, part)
            if probe and probe.merit > (best.merit if best else (0, len(suspects))):
                best = probe
            if best and best.merit[0] >= possible:
                return best
        work += short.pushes
        if work > setup.budget // 3:
            break
        yield None
    return best


def _try(short: Case, suspects: Sequence[Sequence[Form]], part: int) -> Job[Probe | None]:
    """None if some suspect prints nothing on this pattern, or too many things."""
    right, answers = short.right(part), []
    for variants in suspects:
        printed: set[int | None] = set()
        try:
            for mistake, methods in variants:
                printed.update((yield from predict(short, mistake, methods, part)))
        except NoProofError:
            return None
        if None in printed or len(printed) > _MOST_ANSWERS:
            return None
        answers.append(sorted(each for each in printed if each is not None))
    return None if right is None else Probe(short.truth.jets.pattern, part, right, answers)


def predict(case: Case, mistake: Mistake, methods: Sequence[Method], part: int) -> Job[list[int | None]]:
    """The different answers that a mistake's methods give, as `Case.answer` does."""
    run = case.run(mistake) or case.true_run
    answers = []
    for method in methods:
        answers.append((yield from case.answer(run, method, part)))
    return list(dict.fromkeys(answers))


def likeliest_wrong_answers(case: Case) -> Job[list[int | None]]:
    """Both parts, as the likeliest mistake that gets both wrong on this input prints them."""
    for mistake in sorted(MISTAKES, key=lambda mistake: -mistake.weight):
        printed = []
        try:
            for part in PARTS:
                printed += yield from predict(case, mistake, mistake.methods[:1], part)
        except NoProofError:
            continue
        if all(answer not in (None, case.right(part)) for part, answer in zip(PARTS, printed, strict=True)):
            return printed
    raise InputError("No known mistake gives two wrong answers on this input.")
