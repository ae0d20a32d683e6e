"""What every finding is made of."""

from collections.abc import Iterable, Sequence

from rockfall.diagnosis.stages import Stage
from rockfall.solvers.debugger.messages import CodeFinding
from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.watching.steps import Step

Blame = tuple[Place, str]  # a line, and the evidence against it

_MOST_MARKS = 5
MOST_STEPS = 400


def finding(
    program: Program,
    stage: Stage | None,
    headline: str,
    details: Iterable[str] = (),
    blames: Iterable[Blame] = (),
    steps: Sequence[Step] = (),
) -> CodeFinding:
    """A finding on the user's own input. Each line keeps the first reason given for it."""
    reasons: dict[Place, str] = {}
    for place, why in blames:
        reasons.setdefault(place, why)
    places = list(reasons)[:_MOST_MARKS]
    steps = steps[:MOST_STEPS]
    return {
        "stage": stage,
        "headline": sentence(headline),
        "details": [sentence(detail) for detail in details if detail],
        "marks": [program.mark(place, reasons[place]) for place in places],
        "jets": None,
        "rock": None,
        "falls": None,
        "moments": None,
        "steps": [step.to_json(program, None) for step in steps],
        "step": next((at for place in places for at, step in enumerate(steps) if step.place == place), 0),
    }


def sources(program: Program, place: Place) -> list[Blame]:
    """The nearest few lines that set what a line reads."""
    statement = program.statement(place)
    found = program.definitions(statement.reads, place) if statement else []
    return [(each.place, f"sets what {program.where(place)} reads") for each in found[:3]]


def sentence(text: str) -> str:
    """Text with a capital, since it may begin with `line 6`."""
    return text[:1].upper() + text[1:]


def first_rocks(count: int) -> str:
    """Such as `its first 383 rocks`."""
    return "its first rock" if count == 1 else f"its first {count:,} rocks"


def nth(number: int) -> str:
    """Such as `second` or `23rd`."""
    words = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
    if 1 <= number <= len(words):
        return words[number - 1]
    return f"{number:,}" + (
        "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
