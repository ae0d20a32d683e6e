"""A mistake that prints what a user's solver printed, and how several such are merged into one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rockfall.basics.jobs import Job
from rockfall.basics.words import plural
from rockfall.diagnosis.lab.keys import Key, describe
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.matching.departure import Departure, of_false_cycle, of_simulation
from rockfall.diagnosis.matching.evidence import Evidence
from rockfall.diagnosis.matching.probes import predict
from rockfall.diagnosis.mistakes.mistake import Family, Method, Mistake
from rockfall.errors import NoProofError
from rockfall.proof.cycle import Cycle

_EXTRAPOLATED_PART_1 = 0.1  # most solvers simulate part 1, so a match that needs more is mostly chance
_LEAST_SHARE = 0.1  # of a mistake's weight that goes to the few of its methods that fit


@dataclass(frozen=True)
class Cause:
    """A mistake that prints the same, by any of `methods`. `passes_example` is None if that is not known.

    `repeat` is the false cycle of a key. With an `offset`, the solver's part 2 is that much above the mistake's.
    `fits_example` is whether it also prints what the solver does for the example, if that is known.
    """

    mistake: Mistake
    methods: Sequence[Method]
    departure: Departure | None
    passes_example: bool | None
    repeat: Cycle | None = None
    offset: int = 0
    fits_example: bool | None = None

    @property
    def title(self) -> str:
        """The mistake's title, with the keys that fit if it is about keys."""
        keys = [method.key for method in self.methods if method.key]
        return self.mistake.title.replace("{keys}", describe(keys)) if keys else self.mistake.title

    @property
    def key(self) -> Key | None:
        """The key to look at in the lab, if this is a false cycle."""
        return self.methods[0].key if self.repeat else None

    @property
    def likelihood(self) -> float:
        """The mistake's weight, less if only an unusual form of it fits."""
        needs_both = all((method.key or method.sound) and not method.late for method in self.methods)
        share = max(2 * len(self.methods) / len(self.mistake.methods), _LEAST_SHARE)
        return self.mistake.weight * min(share, 1) * (_EXTRAPOLATED_PART_1 if needs_both else 1)


class Suspect(NamedTuple):
    """Causes that are one thing to the user, the likeliest first: of one family, or keys with one false cycle."""

    causes: Sequence[Cause]

    @property
    def first(self) -> Cause:
        """The likeliest, whose pictures stand for all."""
        return self.causes[0]

    @property
    def family(self) -> Family:
        """What explains it."""
        return self.first.mistake.family

    @property
    def title(self) -> str:
        """What its causes have in common."""
        title = self.first.title if self.first.repeat or len(self.causes) == 1 else self.family.title
        if offset := self.first.offset:
            return f"{title}, and the sum is {plural(abs(offset), 'row')} {'high' if offset > 0 else 'low'} too"
        return title

    @property
    def passes_example(self) -> bool | None:
        """None unless all of its causes agree."""
        verdicts = {cause.passes_example for cause in self.causes}
        return verdicts.pop() if len(verdicts) == 1 else None


def merge(causes: Iterable[Cause]) -> list[Suspect]:
    """The causes as the user is shown them, the likeliest first."""
    groups: dict[object, list[Cause]] = {}
    for cause in sorted(causes, key=lambda cause: -cause.likelihood):
        repeat = cause.repeat
        groups.setdefault((repeat.period, repeat.gain) if repeat else cause.mistake.family, []).append(cause)
    return sorted(map(Suspect, groups.values()), key=lambda each: -sum(cause.likelihood for cause in each.causes))


def fitting_methods(case: Case, mistake: Mistake, evidence: Sequence[Evidence]) -> Job[Sequence[Method]]:
    """The ways in which a mistake prints all of the evidence. Raises NoProofError if the budget cannot tell."""
    run = case.run(mistake)
    if not run:
        return ()
    methods: Sequence[Method] = mistake.methods
    for printed in evidence:
        methods = yield from printed.narrow(case, mistake, run, methods)
        if not methods:
            break
    return methods


def examine(case: Case, mistake: Mistake, methods: Sequence[Method], parts: Sequence[int]) -> Job[Cause]:
    """Find where a mistake first goes astray, and whether it gets those parts of the example right."""
    departure = repeat = None
    run, key = case.run(mistake), methods[0].key
    if run and mistake.in_simulation:
        moment = case.unharmed(mistake, run.setup)
        if case.truth.knows(moment + 1):
            departure = yield from of_simulation(case.truth, run.setup, moment, case.rows_after(moment))
    elif key and not methods[0].sound:
        repeat = yield from case.lab.repeat(key)
        if repeat and (parting := (yield from case.lab.parting(repeat))):
            departure = of_false_cycle(case.truth, repeat, parting)
    return Cause(mistake, methods, departure, (yield from _passes(case.example, mistake, methods, parts)), repeat)


def _passes(example: Case, mistake: Mistake, methods: Sequence[Method], parts: Sequence[int]) -> Job[bool | None]:
    if mistake.family.in_file:
        return None
    verdicts = set()
    try:
        for method in methods:
            passes = True
            for part in parts:
                passes &= (yield from predict(example, mistake, [method], part)) == [example.right(part)]
            verdicts.add(passes)
    except NoProofError:
        return None
    return verdicts.pop() if len(verdicts) == 1 else None
