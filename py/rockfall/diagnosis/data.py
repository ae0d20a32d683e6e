"""A diagnosis as JSON data, which `rockfall diagnose --json` prints and the page builds on."""

from typing import TYPE_CHECKING, Any, TypedDict

from rockfall.diagnosis.matching.causes import Suspect
from rockfall.diagnosis.matching.evidence import DrawnTower, LoggedHeights, Output
from rockfall.diagnosis.matching.probes import Probe
from rockfall.diagnosis.mistakes.catalogue import MISTAKES
from rockfall.diagnosis.stages import Stage
from rockfall.puzzle.spoilers import is_secret

if TYPE_CHECKING:
    from rockfall.diagnosis.report import Report


class SuspectData(TypedDict):
    """A known mistake that fits. One that `spoils` tells the right answer. `key` names its key in the lab."""

    id: str
    variant: str
    title: str
    stage: Stage
    variants: list[str]
    explanation: str
    confirm: str
    fix: str
    passes_example: bool | None
    spoils: bool
    key: str | None


def suspect_data(suspect: Suspect) -> SuspectData:
    """What there is to say of a suspect, whatever the clues."""
    family, first = suspect.family, suspect.first
    return {
        "id": family.id,
        "variant": first.mistake.variant,
        "title": suspect.title,
        "stage": family.stage,
        "variants": [cause.title for cause in suspect.causes],
        "explanation": family.explanation,
        "confirm": family.confirm,
        "fix": family.fix,
        "passes_example": suspect.passes_example,
        "spoils": family.spoils,
        "key": first.key and first.key.name,
    }


def report_json(report: Report, reveal: bool) -> dict[str, Any]:
    """The whole report. No number or sentence in it gives a right answer unless `reveal` is set; a cause may."""
    verdict, step, suspects = report.verdict, report.step, report.suspects
    parts = {
        str(answer.part): {"verdict": answer.verdict, **({"answer": answer.right} if reveal else {})}
        for answer in report.answers
    }
    cycle = verdict.reading and {name: getattr(verdict.reading, name) for name in ("kind", "start", "period", "gain")}
    working = report.clues.working
    return {
        "correct": report.correct,
        "stage": verdict.stage,
        "sureness": verdict.sureness,
        "cleared": [*verdict.cleared],
        "summary": f"{verdict.headline} {(reveal and verdict.spoiler) or verdict.summary}".strip(),
        "cycle": None if not reveal and verdict.spoiler else cycle,
        "causes": [{**cause_json(suspect), "sureness": report.sureness(suspect)} for suspect in suspects],
        "parts": parts,
        "example": {str(answer.part): {"verdict": answer.verdict} for answer in report.example_answers},
        "output": report.output and output_json(report, report.output, reveal),
        "working": {
            term: {"given": getattr(working, term), "right": right, "summary": summary}
            for term, right, summary, _ in report.clues.checks
        },
        "partial": [
            {**cause_json(suspect), "sureness": report.sureness(suspect, part), "part": part}
            for part, suspect in report.partial
        ],
        "probe": report.probe and _probe_json(report.probe, suspects),
        "advice": step.words if report.correct is False and not suspects else "",
        "next": step.words,
        "tried": len(MISTAKES),
        "undecided": len(report.undecided),
    }


def cause_json(suspect: Suspect) -> dict[str, Any]:
    """`rock` is the first that departs from the truth, unless only a sum does."""
    departure = suspect.first.departure
    where = {"rock": departure and departure.true.rock, "departure": departure and departure.summary}
    return {**suspect_data(suspect), **where, "offset": suspect.first.offset}


def output_json(report: Report, output: Output, reveal: bool) -> dict[str, Any]:
    """The verdict on a log or a drawing. A true height is left out where it would be a spoiler."""
    data: dict[str, Any] = {name: getattr(output, name) for name in ("correct", "summary", "note", "rock")}
    if isinstance(output, DrawnTower):
        return {"kind": "tower", **data, "row": output.row}
    if isinstance(output, LoggedHeights) and output.correct is False:
        data["yours"] = output.heights[output.rock]
        if reveal or not is_secret(output.rock):
            data["true"] = report.case.truth.height(output.rock)
    return {"kind": "heights", **data}


def _probe_json(probe: Probe, suspects: list[Suspect]) -> dict[str, Any]:
    outcomes = [
        {"id": suspect.family.id, "variant": suspect.first.mistake.variant, "title": suspect.title, "answers": answers}
        for suspect, answers in zip(suspects, probe.answers, strict=False)
    ]
    return {"jets": probe.jets, "part": probe.part, "right": probe.right, "outcomes": outcomes}
