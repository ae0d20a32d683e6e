"""A whole diagnosis: the verdicts, the causes, and what to do next."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rockfall.basics.jobs import Job
from rockfall.diagnosis.matching.case import PARTS, Case
from rockfall.diagnosis.matching.causes import Cause, examine, fitting_methods
from rockfall.diagnosis.matching.comparing import read_output
from rockfall.diagnosis.matching.evidence import Answer, DrawnTower, Evidence, LoggedHeights, Output
from rockfall.diagnosis.matching.probes import Probe, find_probe
from rockfall.diagnosis.mistakes.catalogue import MISTAKES, pairs
from rockfall.diagnosis.mistakes.mistake import Mistake
from rockfall.errors import NoProofError

NEAR = 100  # rocks; a true height this close to a part would give its answer away
_PROBED = 8  # causes that a probe tries to tell apart

_COMPARE = "Compare the height after each rock, or a drawing of the tower, to find the first rock that goes wrong."


class Report:
    """Fills in while `work` runs, so it can be shown at any pause.

    `causes` give everything that the user gave. If there are none, `partial` has those that give one wrong answer.
    """

    def __init__(self, case: Case, answers: Mapping[int, int], output: str | None = None) -> None:
        """`answers` are by part. `output` is the solver's log of heights or its drawing of the tower."""
        self.case = case
        self.answers = [Answer(part, given, case.right(part)) for part, given in sorted(answers.items())]
        self._text = output
        self.output: Output | None = None
        self.causes: list[Cause] = []
        self.partial: dict[int, list[Cause]] = {}
        self.probe: Probe | None = None
        self.undecided: set[str] = set()  # mistakes that the budget could not rule in or out
        self.share = 0.0

    @property
    def correct(self) -> bool | None:
        """False if anything is wrong; else None if anything cannot be judged."""
        verdicts = [each.correct for each in (*self.answers, self.output) if each]
        return False if False in verdicts else None if None in verdicts else True

    def work(self) -> Job["Report"]:
        """Do the diagnosis. Output that cannot be read raises InputError."""
        readings: Sequence[Output | None] = [None]
        if self._text is not None:
            pasted = yield from read_output(self.case, self._text)
            readings = pasted.readings or readings
            given = {part: each.value or 0 for part, each in pasted.answers.items()}
            given |= {answer.part: answer.given for answer in self.answers}
            self.answers = [Answer(part, value, self.case.right(part)) for part, value in sorted(given.items())]
        self.output = readings[0]
        if self.correct is False:
            yield None
            yield from self._explain(readings)
        self.share = 1.0
        return self

    def _explain(self, readings: Sequence[Output | None]) -> Job[None]:
        for reading in readings:
            self.output = reading
            if self.correct is False:
                yield from self._try(MISTAKES, self._evidence, self.causes)
            if self.causes:
                break
        else:
            self.output = readings[0]
        # Two mistakes at once match too much by chance, unless there are part 2's many digits to go by.
        if not self.causes and any(answer.part == 2 and answer.correct is False for answer in self.answers):
            yield from self._try(pairs(), self._evidence, self.causes)
        if not self.causes and len(self._evidence) > 1:
            for answer in self.answers:
                if answer.correct is False:
                    yield from self._try(MISTAKES, [answer], self.partial.setdefault(answer.part, []))
        if len(self.causes) > 1:
            suspects = [(cause.mistake, cause.methods) for cause in self.causes[:_PROBED]]
            self.probe = yield from find_probe(self.case, suspects, sorted({1, *self._parts}))

    @property
    def _evidence(self) -> list[Evidence]:
        return [*self.answers, *([self.output] if isinstance(self.output, LoggedHeights | DrawnTower) else [])]

    @property
    def _parts(self) -> list[int]:
        return [answer.part for answer in self.answers] or [1]

    def _try(self, mistakes: Sequence[Mistake], evidence: Sequence[Evidence], causes: list[Cause]) -> Job[None]:
        for count, mistake in enumerate(mistakes, 1):
            try:
                if methods := (yield from fitting_methods(self.case, mistake, evidence)):
                    causes.append((yield from examine(self.case, mistake, methods, self._parts)))
                    causes.sort(key=lambda cause: -cause.likelihood)
            except NoProofError:
                self.undecided.add(mistake.name.partition("+")[0] if mistake.in_simulation else mistake.name)
            self.share = max(self.share, 0.9 * count / len(mistakes))
            yield None

    @property
    def advice(self) -> str:
        """What to do next when something is wrong and no mistake fits; else empty."""
        if self.correct is not False or self.causes:
            return ""
        if self.output and self.output.correct is False:
            if isinstance(self.output, DrawnTower):
                return "Log each move of that rock, and compare with its true fall."
            return (
                "A rock that lands in the wrong place may not change the height at once. "
                "Compare a drawing of the tower at that moment to find the very rock."
            )
        wrong = next(answer for answer in self.answers if answer.correct is False)
        cycle = self.case.truth.cycle
        if wrong.part == 1 and self.output and self.output.correct:
            return "Your output is right as far as it goes. Compare more of it, up to rock 2,022."
        if wrong.part == 1 or not cycle or wrong.right is None:
            return f"Part 1 needs no cycle, so look at how the input is read and how rocks move. {_COMPARE}"
        if abs(wrong.given - wrong.right) <= 2 * cycle.gain:
            return (
                "Your part 2 is within two cycles of the right one, so your period and gain are very likely right. "
                "Look at the rocks before the cycle starts, and at those left over after the last whole cycle."
            )
        return (
            "Your part 2 is many cycles away, so the tower grows at the wrong rate. Either the cycle is false, "
            f"or a rock goes wrong somewhere in it, perhaps after rock 2,022. {_COMPARE}"
        )

    def to_json(self, *, reveal: bool = False) -> dict[str, Any]:
        """The report as JSON data. Nothing in it gives a right answer unless `reveal` is set."""
        parts = {
            str(answer.part): {"verdict": answer.verdict, **({"answer": answer.right} if reveal else {})}
            for answer in self.answers
        }
        return {
            "correct": self.correct,
            "causes": [cause.to_json() for cause in self.causes],
            "parts": parts,
            "output": self.output and self._output_json(self.output, reveal),
            "partial": [{**cause.to_json(), "part": part} for part, each in self.partial.items() for cause in each],
            "probe": self.probe and _probe_json(self.probe, self.causes),
            "advice": self.advice,
            "tried": len(MISTAKES),
            "undecided": len(self.undecided),
        }

    def _output_json(self, output: Output, reveal: bool) -> dict[str, Any]:
        data: dict[str, Any] = {name: getattr(output, name) for name in ("correct", "summary", "note", "rock")}
        if isinstance(output, DrawnTower):
            return {"kind": "tower", **data, "row": output.row}
        if isinstance(output, LoggedHeights) and output.correct is False:
            data["yours"] = output.heights[output.rock]
            if reveal or all(abs(output.rock - rocks) > NEAR for rocks in PARTS.values()):
                data["true"] = self.case.truth.height(output.rock)
        return {"kind": "heights", **data}


def _probe_json(probe: Probe, causes: Iterable[Cause]) -> dict[str, Any]:
    outcomes = [
        {"id": cause.mistake.family.id, "variant": cause.mistake.variant, "title": cause.title, "answers": answers}
        for cause, answers in zip(causes, probe.answers, strict=False)
    ]
    return {"jets": probe.jets, "part": probe.part, "right": probe.right, "outcomes": outcomes}
