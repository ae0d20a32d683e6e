"""Finding the mistakes that print what a user's solver printed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rockfall.basics.jobs import Job
from rockfall.diagnosis.lab.keys import describe
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.matching.departure import Departure, of_false_cycle, of_simulation
from rockfall.diagnosis.matching.evidence import Evidence
from rockfall.diagnosis.matching.probes import predict
from rockfall.diagnosis.mistakes.mistake import Method, Mistake
from rockfall.errors import NoProofError

_EXTRAPOLATED_PART_1 = 0.1  # most solvers simulate part 1, so a match that needs more is mostly chance


@dataclass(frozen=True)
class Cause:
    """A mistake that prints the same, by any of `methods`. `passes_example` is None if that is not known."""

    mistake: Mistake
    methods: Sequence[Method]
    departure: Departure | None
    passes_example: bool | None

    @property
    def title(self) -> str:
        """The mistake's title, with the keys that fit if it is about keys."""
        keys = [method.key for method in self.methods if method.key]
        return self.mistake.title.replace("{keys}", describe(keys)) if keys else self.mistake.title

    @property
    def likelihood(self) -> float:
        """Only for putting causes in order."""
        needs_both = all((method.key or method.sound) and not method.late for method in self.methods)
        return self.mistake.weight * (_EXTRAPOLATED_PART_1 if needs_both else 1)

    def to_json(self) -> dict[str, Any]:
        """The cause as JSON data. `rock` is the first that departs from the truth, unless only a sum does."""
        family, departure = self.mistake.family, self.departure
        return {
            "id": family.id,
            "variant": self.mistake.variant,
            "title": self.title,
            "explanation": family.explanation,
            "confirm": family.confirm,
            "passes_example": self.passes_example,
            "rock": departure and departure.true.rock,
            "departure": departure and departure.summary,
        }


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
    departure = None
    run, key = case.run(mistake), methods[0].key
    if run and mistake.in_simulation:
        departure = yield from of_simulation(case.truth, run.setup)
    elif key and not methods[0].sound:
        trial = yield from case.lab.outcome(key)
        if trial.repeat and trial.parting:
            departure = of_false_cycle(case.truth, trial.repeat, trial.parting)
    return Cause(mistake, methods, departure, (yield from _passes(case.example, mistake, methods, parts)))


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
