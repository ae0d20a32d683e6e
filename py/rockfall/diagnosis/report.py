"""A whole diagnosis: the verdict, the known mistakes that fit, and what to do next."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rockfall.basics.jobs import Job
from rockfall.diagnosis.cycles.sentences import find_working
from rockfall.diagnosis.cycles.working import Working
from rockfall.diagnosis.data import report_json
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.matching.causes import Cause, Suspect, merge
from rockfall.diagnosis.matching.comparing import read_output
from rockfall.diagnosis.matching.evidence import Answer, Output
from rockfall.diagnosis.matching.probes import Probe, find_probe
from rockfall.diagnosis.mistakes.catalogue import MISTAKES
from rockfall.diagnosis.reading.numbers import Printed
from rockfall.diagnosis.verdict.clues import Clues
from rockfall.diagnosis.verdict.search import Search
from rockfall.diagnosis.verdict.steps import Step, next_step
from rockfall.diagnosis.verdict.weighing import Explanation, Sureness, known_mistakes, sureness_of_match
from rockfall.diagnosis.verdict.words import Verdict, acquit, decide
from rockfall.errors import InputError
from rockfall.puzzle.jets import EXAMPLE

_PROBED = 4  # suspects that a probe tries to tell apart
_WORTH_SAYING = 0.1  # share of the odds
_NO_WORKING = Working()


class Report:
    """Fills in while `work` runs, so it can be shown at any pause. The stage comes before the slow mistakes."""

    def __init__(
        self,
        case: Case,
        answers: Mapping[int, int | Printed],
        output: str | None = None,
        working: Working = _NO_WORKING,
        *,
        example: Mapping[int, int | Printed] | None = None,
        crlf: bool = True,
    ) -> None:
        """`answers` are by part, and `output` is anything that the solver printed. What is typed outranks that.

        `example` has its answers to the puzzle's example, which add nothing if that is the input.
        `crlf` is False for an input that is known not to end in one.
        """
        self.case = case
        self.clues = Clues(case, _judge(case, answers), None, working)
        if example and case.truth.jets.pattern != EXAMPLE:
            on_example = Clues(case.example, _judge(case.example, example), None, _NO_WORKING)
            self.clues = replace(self.clues, example=on_example)
        self.found_working = _NO_WORKING  # the figures that were taken from the output
        self.probe: Probe | None = None
        self.done = False
        self._text = output
        self._mistakes = [each for each in MISTAKES if crlf or not each.variant.startswith("crlf")]
        self._search: Search | None = None

    def work(self) -> Job[Report]:
        """Do the diagnosis. Output that cannot be read raises InputError."""
        readings = [] if self._text is None else (yield from self._read(self._text))
        # An output that can be read in several ways is taken in the first way that some mistake explains.
        searches = []
        for reading in readings or [None]:
            self.clues, self._search = replace(self.clues, output=reading), None
            if self.correct is not False:
                break
            self._search = Search(self.clues, self._mistakes)
            searches.append(self._search)
            yield None
            yield from self._search.work()
            if self.causes:
                break
        if searches and not self.causes:
            self.clues, self._search = searches[0].clues, searches[0]
        if len(suspects := self.suspects[:_PROBED]) > 1 and not suspects[0].first.offset:
            variants = [[(cause.mistake, cause.methods) for cause in suspect.causes] for suspect in suspects]
            self.probe = yield from find_probe(self.case, variants, sorted({1, *self.clues.answers}))
        self.done = True
        return self

    def _read(self, text: str) -> Job[Sequence[Output | None]]:
        clues, found = self.clues, _NO_WORKING
        if clues.working.period is None:
            found = find_working(text)
        try:
            printed, readings = yield from read_output(self.case, text)
        except InputError:
            if not found.period:
                raise
            printed, readings = {}, []
        answers = dict(sorted({**_judge(self.case, printed), **clues.answers}.items()))
        # A right part 2 shows that the solver's cycle was right, whatever we make of its words.
        if found.period and not (2 in answers and answers[2].correct):
            self.found_working = found
        typed = {term: value for term, value in clues.working._asdict().items() if value is not None}
        self.clues = replace(clues, answers=answers, working=self.found_working._replace(**typed))
        return readings

    @property
    def answers(self) -> list[Answer]:
        """Those that were typed or printed, judged."""
        return [*self.clues.answers.values()]

    @property
    def example_answers(self) -> list[Answer]:
        """Those to the puzzle's example, judged."""
        return [*self.clues.example.answers.values()] if self.clues.example else []

    @property
    def output(self) -> Output | None:
        """The log or drawing, compared."""
        return self.clues.output

    @property
    def correct(self) -> bool | None:
        """False if anything is wrong; else None if anything cannot be judged."""
        return self.clues.correct

    @property
    def share(self) -> float:
        """How much of the work is done, from 0 to 1."""
        return 1.0 if self.done else self._search.share if self._search else 0.0

    @property
    def causes(self) -> list[Cause]:
        """Every form of a known mistake that gives all of the clues, the likeliest first."""
        return self._search.causes if self._search else []

    @property
    def suspects(self) -> list[Suspect]:
        """The causes as they are shown: merged, with those of the verdict's stage first."""
        stage = self.verdict.stage
        return sorted(merge(self.causes), key=lambda suspect: suspect.family.stage != stage)

    @property
    def partial(self) -> list[tuple[int, Suspect]]:
        """If no mistake gives everything, those that give one part and are not far likelier to be chance."""
        explanations = self._explanations
        least = _WORTH_SAYING * sum(each.odds for each in explanations)
        found = []
        for part, causes in self._search.partial.items() if self._search else ():
            for suspect in merge(causes):
                if (
                    sum(each.odds for each in explanations if each.part == part and each.cause in suspect.causes)
                    > least
                ):
                    found.append((part, suspect))
        return found

    @property
    def undecided(self) -> set[str]:
        """The mistakes that could not be run far enough to tell."""
        return self._search.undecided if self._search else set()

    @property
    def has_verdict(self) -> bool:
        """Whether the verdict is worth showing yet: the mistakes that are left to try seldom change its stage."""
        search = self._search
        return self.done or bool(search and (search.is_past_quick or self.verdict.sureness == "sure"))

    @property
    def verdict(self) -> Verdict:
        """On all that has been found so far."""
        if not self._search:
            return acquit(self.clues) if self.done else Verdict()
        return decide(self.clues, self._explanations)

    @property
    def _explanations(self) -> list[Explanation]:
        search = self._search
        return [*search.faults, *known_mistakes(self.clues, search.causes, search.partial)] if search else []

    def sureness(self, suspect: Suspect, part: int | None = None) -> Sureness:
        """How unlikely it is that a suspect fits by chance."""
        return sureness_of_match(self.clues, suspect.first, part)

    @property
    def step(self) -> Step:
        """What to do next. Where a mistake is more than a lead, that is to confirm it."""
        first = next(iter(self.suspects), None)
        if first and self.sureness(first) != "lead":
            return Step()
        return next_step(self.clues, self.verdict, first)

    def to_json(self, *, reveal: bool = False) -> dict[str, Any]:
        """The report as JSON data."""
        return report_json(self, reveal)


def _judge(case: Case, answers: Mapping[int, int | Printed]) -> dict[int, Answer]:
    printed = {part: each if isinstance(each, Printed) else Printed(each, "") for part, each in answers.items()}
    return {
        part: Answer(part, each.value, case.right(part), each.rounding)
        for part, each in sorted(printed.items())
        if each.value is not None
    }
