"""What a known mistake is: a few changes to a solver that is otherwise right."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rockfall.diagnosis.lab.keys import Key
from rockfall.diagnosis.mistakes.chambers import Varied
from rockfall.diagnosis.mistakes.reruns import Rerun
from rockfall.diagnosis.mistakes.runs import Setup
from rockfall.diagnosis.mistakes.sums import Sum, plain
from rockfall.diagnosis.stages import Stage
from rockfall.errors import RulesError
from rockfall.puzzle.rules import Rules


class Method(NamedTuple):
    """How a solver turns heights into answers: a sum, along the first repeat of `key` or else its real cycle.

    If it is `late`, part 1 is simulated directly and only part 2 goes through the sum. A `sound` key only says
    where the cycle starts: where its repeat is false, the real cycle stands in. A `rerun` is a second simulation,
    whose heights the sum uses too.
    """

    total: Sum = plain
    key: Key | None = None
    late: bool = False
    sound: bool = False
    rerun: Rerun | None = None


def either_part(*totals: Sum, keys: Iterable[Key | None] = (None,), sound: bool = False) -> tuple[Method, ...]:
    """Each sum with each key, used for part 2 alone or for both parts."""
    return tuple(Method(total, key, late, sound) for key in keys for total in totals for late in (True, False))


def part_2(*totals: Sum, rerun: Rerun | None = None) -> tuple[Method, ...]:
    """Each sum, used for part 2 alone."""
    return tuple(Method(total, late=True, rerun=rerun) for total in totals)


class Family(NamedTuple):
    """Mistakes that are one thing to the user, under an id that programs rely on.

    `confirm` is a step that fails for each of them, and `fix` a few lines of Python that are right. One that is
    `in_file` needs the pattern to be read from a file, as the example often is not. One that `spoils` tells how
    to get the right answer from the wrong one.
    """

    id: str
    stage: Stage
    title: str
    explanation: str
    confirm: str
    fix: str
    in_file: bool = False
    spoils: bool = False


@dataclass(frozen=True)
class Mistake:
    """One variant of a family. `weight` is our guess at how often it is behind a rejected answer, up to 100.

    `jets` and `rules` change the input, `simulator` the moves, and `methods` the arithmetic: a solver uses any
    one of those. A `logged` method also changes the heights that the solver logs along the way. A mistake
    with a `depth` only stops the rocks that would fall more than that many rows below the top.
    One `at_start` only begins in the wrong place, so its tower mostly finds the true cycle after all.
    """

    family: Family
    variant: str
    weight: float
    title: str
    jets: Callable[[str], str] = str
    rules: Callable[[Rules], Mapping[str, Any]] | None = None
    simulator: Callable[[str, Rules], Varied] = Varied
    methods: tuple[Method, ...] = (Method(),)
    logged: bool = False
    depth: int | None = None
    at_start: bool = False

    @property
    def name(self) -> str:
        """Unique among mistakes."""
        return f"{self.family.id}/{self.variant}"

    @property
    def in_simulation(self) -> bool:
        """Whether it changes the tower, rather than the arithmetic."""
        return self.jets is not str or self.rules is not None or self.simulator is not Varied

    @property
    def is_slow(self) -> bool:
        """Whether trying it takes the plain simulator."""
        return (self.simulator is not Varied and not self.depth) or self.methods[0].rerun is not None

    def setup(self, jets: str, rules: Rules) -> Setup | None:
        """What it simulates in place of these jets and rules. None if that is impossible, or no change."""
        try:
            setup = Setup(self.jets(jets), replace(rules, **self.rules(rules)) if self.rules else rules, self.simulator)
        except RulesError:
            return None
        if not setup.jets or (self.in_simulation and setup == Setup(jets, rules)):
            return None
        return setup._replace(kept=self.depth)

    def plus(self, slip: Mistake) -> Mistake:
        """This mistake in the simulation, together with one in the arithmetic."""
        explanation = f"{self.family.explanation} {slip.family.explanation}"
        title = f"{self.family.title}, and the count slips too"
        return replace(
            self,
            family=self.family._replace(title=title, explanation=explanation),
            variant=f"{self.variant}+{slip.variant}",
            weight=self.weight * slip.weight / 100,
            title=f"{self.title}, and {slip.title[0].lower()}{slip.title[1:]}",
            methods=slip.methods,
            logged=slip.logged,
        )
