"""The Debug panel's verdict on numbers and output."""

from collections.abc import Callable, Generator
from functools import lru_cache, partial
from time import monotonic
from typing import NotRequired, TypedDict

from rockfall.basics.jobs import Job
from rockfall.bridge import Big, handler
from rockfall.bridge.pictures import (
    Confusion,
    DrawingPicture,
    FallPair,
    LogPicture,
    pack_confusion,
    pack_departure,
    pack_drawing,
    pack_log,
)
from rockfall.bridge.session import current
from rockfall.diagnosis.cycles.working import Term, Working
from rockfall.diagnosis.data import SuspectData, suspect_data
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.matching.causes import Suspect
from rockfall.diagnosis.matching.evidence import Answer, AnswerVerdict, DrawnTower, LoggedHeights, Output
from rockfall.diagnosis.matching.probes import Probe, likeliest_wrong_answers
from rockfall.diagnosis.mistakes.catalogue import MISTAKES
from rockfall.diagnosis.reading.numbers import read_typed
from rockfall.diagnosis.report import Report
from rockfall.diagnosis.stages import Stage
from rockfall.diagnosis.verdict.steps import Wanted
from rockfall.diagnosis.verdict.weighing import Sureness
from rockfall.errors import InputError
from rockfall.puzzle.counts import read_count
from rockfall.solution import Solution

_PACE = 0.03  # seconds between two reports of progress


_case = lru_cache(maxsize=1)(Case)


class JudgedPart(TypedDict):
    """The verdict on an answer."""

    verdict: AnswerVerdict
    summary: str


class JudgedFigure(TypedDict):
    """The verdict on one figure of the sum. `right` is None if it cannot be judged."""

    term: Term
    given: Big
    right: bool | None
    summary: str


class JudgedOutput(TypedDict):
    """The verdict on a log or a drawing, with a picture of where it first differs."""

    correct: bool | None
    summary: str
    note: str
    rock: Big
    log: NotRequired[LogPicture]
    drawing: NotRequired[DrawingPicture]


class KnownMistake(SuspectData):
    """A mistake that gives all of the clues, or only that `part`, and the first rock that it gets wrong."""

    sureness: Sureness
    part: int | None
    departure: FallPair | None


class TellingPattern(TypedDict):
    """A short pattern, its right answer to a part, and what each of the first causes prints instead."""

    jets: str
    part: int
    right: Big
    answers: list[list[Big]]


class Finding(TypedDict):
    """Where the solver first goes wrong. `spoiler` is a summary that tells the right answer, or else empty."""

    stage: Stage | None
    sureness: Sureness | None
    cleared: list[Stage]
    headline: str
    summary: str
    spoiler: str
    confusion: Confusion | None


class Diagnosis(TypedDict):
    """All that is known so far. `errors` are by the name of the field that could not be read."""

    correct: bool | None
    errors: dict[str, str]
    parts: dict[int, JudgedPart]
    example: dict[int, JudgedPart]
    working: list[JudgedFigure]
    workingRead: bool  # whether figures were taken from the output
    output: JudgedOutput | None
    finding: Finding | None
    causes: list[KnownMistake]
    probe: TellingPattern | None
    step: str
    wanted: list[Wanted]
    tried: int
    undecided: int
    share: float


def current_case() -> Case:
    """The page's input, with all the work that has been done on it."""
    return _case(current())


@handler
def diagnose(
    part1: str = "",
    part2: str = "",
    example1: str = "",
    example2: str = "",
    output: str = "",
    start: str = "",
    period: str = "",
    gain: str = "",
    cycles: str = "",
    remainder: str = "",
) -> Generator[Diagnosis, None, Diagnosis]:
    """Diagnose what is typed in the fields. One that cannot be read gets an error, and the rest go on."""
    errors: dict[str, str] = {}

    def read[Read](reader: Callable[[str], Read], name: str, text: str) -> Read | None:
        try:
            return reader(text) if text.strip() else None
        except InputError as error:
            errors[name] = str(error)
            return None

    answers, example = (
        {part: each for part, text in enumerate(texts, 1) if (each := read(read_typed, f"{name}{part}", text))}
        for name, texts in (("part", (part1, part2)), ("example", (example1, example2)))
    )
    figures = start, period, gain, cycles, remainder
    working = Working(*map(partial(read, read_count), Working._fields, figures, strict=True))
    report = partial(Report, current_case(), answers, working=working, example=example)
    try:
        return (yield from _follow(report(output if output.strip() else None), errors))
    except InputError as error:
        return (yield from _follow(report(None), errors | {"output": str(error)}))


@handler
def wrong_answers() -> Job[list[str]]:
    """What the likeliest mistake that matters on this input would print, for trying the panel out."""
    return list(map(str, (yield from likeliest_wrong_answers(current_case()))))


def _follow(report: Report, errors: dict[str, str]) -> Generator[Diagnosis, None, Diagnosis]:
    due = 0.0
    for _ in report.work():
        if monotonic() >= due:
            yield pack_report(report, errors)
            due = monotonic() + _PACE
    return pack_report(report, errors)


def pack_report(report: Report, errors: dict[str, str] | None = None) -> Diagnosis:
    """A report, finished or not."""
    truth, clues = report.case.truth, report.clues
    suspects = [(None, suspect) for suspect in report.suspects] or report.partial
    words, wanted = report.step if report.done else ("", ())
    return {
        "correct": report.correct,
        "errors": errors or {},
        "parts": _pack_answers(report.answers),
        "example": _pack_answers(report.example_answers),
        "working": [
            {"term": term, "given": Big(getattr(clues.working, term)), "right": right, "summary": summary}
            for term, right, summary, _ in clues.checks
        ],
        "workingRead": report.found_working.period is not None,
        "output": _pack_output(truth, report.output) if report.output else None,
        "finding": _pack_finding(report) if report.has_verdict else None,
        "causes": [_pack_suspect(report, suspect, part) for part, suspect in suspects],
        "probe": report.probe and _pack_probe(report.probe),
        "step": words,
        "wanted": [*wanted],
        "tried": len(MISTAKES),
        "undecided": len(report.undecided),
        "share": report.share,
    }


def _pack_answers(answers: list[Answer]) -> dict[int, JudgedPart]:
    return {answer.part: {"verdict": answer.verdict, "summary": answer.summary} for answer in answers}


def _pack_finding(report: Report) -> Finding:
    verdict = report.verdict
    return {
        "stage": verdict.stage,
        "sureness": verdict.sureness,
        "cleared": [*verdict.cleared],
        "headline": verdict.headline,
        "summary": verdict.summary,
        "spoiler": verdict.spoiler,
        "confusion": pack_confusion(report.case.truth, cycle, verdict.key) if (cycle := verdict.false_cycle) else None,
    }


def _pack_suspect(report: Report, suspect: Suspect, part: int | None) -> KnownMistake:
    departure = suspect.first.departure
    return {
        **suspect_data(suspect),
        "sureness": report.sureness(suspect, part),
        "part": part,
        "departure": departure and pack_departure(report.case.truth, departure),
    }


def _pack_output(truth: Solution, output: Output) -> JudgedOutput:
    packed: JudgedOutput = {
        "correct": output.correct,
        "summary": output.summary,
        "note": output.note,
        "rock": Big(output.rock),
    }
    if isinstance(output, LoggedHeights) and output.correct is False:
        packed["log"] = pack_log(truth, output)
    if isinstance(output, DrawnTower) and output.row is not None:
        packed["drawing"] = pack_drawing(truth, output, output.row)
    return packed


def _pack_probe(probe: Probe) -> TellingPattern:
    answers = [list(map(Big, each)) for each in probe.answers]
    return {"jets": probe.jets, "part": probe.part, "right": Big(probe.right), "answers": answers}
