"""From all that a solver printed to evidence: a drawing, a log of heights, its answers, or nothing understood."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rockfall.basics.jobs import Job
from rockfall.diagnosis.matching.case import PARTS, Case
from rockfall.diagnosis.matching.evidence import Output
from rockfall.diagnosis.matching.logs import compare_log
from rockfall.diagnosis.matching.towers import compare_drawing
from rockfall.diagnosis.reading.answers import read_answers
from rockfall.diagnosis.reading.drawings import read_drawing
from rockfall.diagnosis.reading.lines import read_lines, skipped_note
from rockfall.diagnosis.reading.numbers import Printed
from rockfall.errors import InputError, excerpt

_FOUNDED = 5  # rocks that agree
_CRASH = r"(?m)^(?:Traceback \(most|Exception in thread|thread '.{1,80}panicked|panic: |\w{0,40}Error: )"


class Pasted(NamedTuple):
    """What a solver's output holds: its answers by part, and the likely readings of its log or drawing."""

    answers: dict[int, Printed]
    readings: list[Output]


def read_output(case: Case, text: str) -> Job[Pasted]:
    """Turn what a solver printed into evidence, or raise an InputError that says why it was not understood.

    The answers are looked for in the lines that are part of no drawing and no log.
    """
    lines = read_lines(text)
    refusal = None
    towers: Sequence[Output] = []
    used: set[int] = set()
    try:
        drawing = read_drawing(lines, case.truth.rules.width)
    except InputError as error:
        drawing, refusal = None, error
    if drawing and (towers := (yield from compare_drawing(case, drawing))):
        used |= drawing.lines
    logs, logged = yield from compare_log(case.truth, lines)
    is_of_parts = logs and set(logs[0].heights) <= set(PARTS.values())  # such as "after 2022 rocks: 3068"
    if is_of_parts and read_answers("\n".join(line for number, line in lines if number in logged), case.truth):
        logs, logged = [], set()

    used |= logged
    rest = [line for line in lines if line[0] not in used]
    printed = read_answers("\n".join(line for _, line in rest), case.truth)
    answers = {part: each for part, each in printed.items() if each.value is not None}
    if answers and logs and not logs[0].rock and logs[0].correct is None:  # numbers that merely rise
        logs = []
    readings = max(filter(None, (towers, logs)), key=lambda each: _worth(each[0]), default=())
    if not readings and (refusal or not answers):
        raise refusal or _not_understood(text, printed)
    skipped = skipped_note([n for n, line in rest if not any(each.text in line for each in answers.values())])
    return Pasted(answers, [replace(each, note=f"{each.note} {skipped}".strip()) for each in readings])


def _worth(reading: Output) -> tuple[bool, bool, bool]:
    """Of a drawing and a log, the one to report: a verdict, well founded, and a fault rather than a pass."""
    return reading.correct is not None, reading.agreeing >= _FOUNDED, not reading.correct


def _not_understood(text: str, printed: dict[int, Printed]) -> InputError:
    if re.search(_CRASH, text):
        return InputError(
            "This is a crash, not a result. Give Rockfall the program itself, and it will look for the cause."
        )
    for part, each in printed.items():
        if each.text:
            return InputError(f"Part {part} is {excerpt(each.text)}, which is not a whole number.")
    return InputError(
        "This text was not understood: nothing in it is like an answer, a tower's heights or its rows. Give heights "
        "such as 1, 4, 6, lines such as 'rock 3: height 6', or rows such as |..####.|."
    )
