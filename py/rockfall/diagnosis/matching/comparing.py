"""Holding a log or a drawing against the truth, in each way that it may be meant."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from rockfall.basics.jobs import Job
from rockfall.basics.words import plural
from rockfall.diagnosis.lab.moments import replay
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.matching.evidence import DrawnTower, LoggedHeights, Output, shows
from rockfall.diagnosis.mistakes.runs import KEY_ROWS
from rockfall.diagnosis.reading.answers import read_answers
from rockfall.diagnosis.reading.drawings import Drawing, is_drawing, read_drawing
from rockfall.diagnosis.reading.heights import Log, read_heights
from rockfall.diagnosis.reading.lines import read_lines
from rockfall.diagnosis.reading.numbers import Printed
from rockfall.puzzle.counts import PART_1

_SLICE = 500  # heights or rocks between pauses
_SETTLING = 3  # rocks that must agree with the truth to settle how an output is meant
_TELLING_ROWS = 8  # fewer could be the top of any tower


class Pasted(NamedTuple):
    """What a solver's output holds: its answers by part, and the likely readings of its log or drawing."""

    answers: dict[int, Printed]
    readings: list[Output]


def read_output(case: Case, text: str) -> Job[Pasted]:
    """Turn what a solver printed into evidence, or raise an InputError that says why it was not understood."""
    answers = {part: each for part, each in read_answers(text, case.truth).items() if each.value is not None}
    if answers and len(read_lines(text)) <= 2:
        return Pasted(answers, [])
    if is_drawing(text):
        return Pasted({}, (yield from compare_drawing(case, read_drawing(text))))
    return Pasted({}, (yield from compare_heights(case, read_heights(text))))


def compare_heights(case: Case, log: Log) -> Job[list[Output]]:
    """The likely readings of a log, the likeliest first."""
    ways = {0: "counted from 1", 1: "counted from 0", -1: "as the height before each rock"}
    first, first_height = next(iter(log.heights.items()))
    if not log.numbered:
        ways = {0: "from rock 1 on", -1: "from the empty chamber on"}
        shifts = [-1, 0] if first_height <= 0 else [0]
    elif first == 0:
        shifts = [1] if first_height > 0 else [0, 1]
    else:
        shifts = [-1, 0] if first == 1 and first_height <= 0 else [0]
    readings: list[Output] = []
    for shift in [*shifts, *(other for other in ways if other not in shifts and log.numbered and first > 1)]:
        count = len(log.heights)
        note = f"Read {plural(count, 'height')}, {ways[shift]}. {log.note}".strip()
        reading = yield from _compare_heights(case, {rock + shift: h for rock, h in log.heights.items()}, note)
        # A log that starts further on does not show how it counts, and one chance agreement must not decide.
        if shift in shifts or reading.agreeing >= _SETTLING:
            readings.append(reading)
    return _likely(readings)


def _compare_heights(case: Case, heights: Mapping[int, int], note: str) -> Job[LoggedHeights]:
    last = 0
    for count, (rock, height) in enumerate(heights.items()):
        if not case.truth.knows(rock):
            summary = f"The heights agree as far as the true ones are known, up to rock {last:,}."
            return LoggedHeights(note, None, summary, last, count, heights)
        if height != (true := case.truth.height(rock)):
            way = "too high" if height > true else "too low"
            summary = f"Your tower is {way} after rock {rock:,}. " if rock else f"Your empty chamber is {way}. "
            summary += (
                f"It was still right after rock {last:,}." if last else "That is the first rock given." * bool(rock)
            )
            return LoggedHeights(note, False, summary.strip(), rock, count - (0 in heights and rock > 0), heights)
        last = rock
        if count % _SLICE == 0:
            yield None
    return LoggedHeights(note, True, f"Every height is right, up to rock {last:,}.", last, len(heights), heights)


def compare_drawing(case: Case, drawing: Drawing) -> Job[list[Output]]:
    """The likely readings of a drawing, the likeliest first."""
    readings: list[Output] = []
    views = list(_views(drawing, case.truth.rules.width))
    for rows, width, note in views:
        reading = yield from _compare_tower(case, rows, width, note)
        if reading.correct and reading.agreeing >= _SETTLING:
            return [reading]
        readings.append(reading)
    likely = _likely(readings)
    if likely[0].agreeing < _SETTLING:
        for rows, width, note in views:
            if width == case.truth.rules.width and (rock := (yield from _find_top(case, rows))):
                summary = f"This is the top of the true tower after rock {rock:,}."
                if rock != PART_1:
                    summary += " If you dropped another number of rocks, draw the tower down to the floor."
                return [DrawnTower(note, rock == PART_1 or None, summary, rock, 0, rows, width, top=True)]
    return likely


def _likely(readings: Sequence[Output]) -> list[Output]:
    """The reading that agrees longest with the truth or, if none does for long, all in their order."""
    best = max(readings, key=lambda reading: reading.agreeing)
    return [best] if best.agreeing >= _SETTLING else [*readings]


def _views(drawing: Drawing, chamber_width: int) -> Iterator[tuple[list[int], int, str]]:
    """The rows that a drawing may stand for, with their width and words on how they were taken."""
    rows, width = drawing.rows, drawing.width
    resting = [row & ~marked for row, marked in zip(rows, drawing.marked, strict=True)]
    layers = [(resting, " without the @ cells"), (rows, "")] if any(drawing.marked) else [(rows, "")]
    if width == chamber_width + 2 and all(row & 1 and row >> width - 1 for row in rows):  # walls drawn as rock
        width -= 2
        layers = [([row >> 1 & (1 << width) - 1 for row in layer], words) for layer, words in layers]
    for mirror in ("", " mirrored"):
        for flip in ("", " upside down"):
            for layer, without in layers:
                view = layer[::-1] if flip else layer[:]
                if mirror:
                    view = [int(f"{row:0{width}b}"[::-1], 2) for row in view]
                while view and not view[-1]:
                    view.pop()
                floors = [(1, " with a floor of rock"), (0, "")] if view[:1] == [(1 << width) - 1] else [(0, "")]
                for floor, floored in floors:
                    if (count := len(view) - floor) and view[floor]:
                        ways = ",".join(filter(None, (flip, mirror, without, floored)))
                        note = f"Read {plural(count, 'row')}{',' * bool(ways)}{ways}. {drawing.note}"
                        yield view[floor:], width, note.strip()
    if not any(layer[0] or layer[-1] for layer, _ in layers):
        yield layers[-1][0], width, "The drawing does not stand on its floor."


def _compare_tower(case: Case, rows: list[int], width: int, note: str) -> Job[DrawnTower]:
    rules = case.truth.rules
    if width != rules.width:
        summary = f"Your chamber is {width} cells wide, not {rules.width}."
        return DrawnTower(note, False, summary, 1, 0, rows, width, 0)
    rock, lowest = 0, len(rows)
    for chamber, x, y in replay(case.truth):
        if shows(rows, chamber):
            whole = "the true tower" if chamber.height == len(rows) else "the bottom of the true tower"
            summary = f"Every row is right: this is {whole} after rock {chamber.rocks:,}."
            return DrawnTower(note, True, summary, chamber.rocks, chamber.rocks, rows, width)
        if not rock:
            shape = rules.forms[(chamber.rocks - 1) % len(rules.forms)]
            missing = [at for at, cells in enumerate(shape.rows, y) if at >= len(rows) or cells << x & ~rows[at]]
            if missing:
                rock, lowest = chamber.rocks, missing[0]
        if chamber.height > (len(rows) if not rock or lowest + KEY_ROWS > len(rows) else lowest) + KEY_ROWS:
            break
        if chamber.rocks % _SLICE == 0:
            yield None
    if not rock:
        summary = f"The drawing agrees as far as the true tower is known, up to rock {chamber.rocks:,}."
        return DrawnTower(note, None, summary, chamber.rocks, chamber.rocks, rows, width)
    # A later rock can go wrong lower down. Near the drawing's top, a true cell may only be yet to come.
    row = next(
        (
            at
            for at, (drawn, true) in enumerate(zip(rows[:lowest], chamber.rows, strict=False))
            if drawn & ~true or (drawn != true and at < len(rows) - KEY_ROWS)
        ),
        lowest,
    )
    summary = (
        f"Rock {rock:,} is the first that is missing from its place. "
        f"The lowest row that differs is row {row:,}, counting from 0 at the floor."
    )
    return DrawnTower(note, False, summary, rock, rock - 1, rows, width, row)


def _find_top(case: Case, rows: list[int]) -> Job[int | None]:
    """A rock after which the true tower ends in these rows: part 1's if that is one, else the first."""
    first = None
    if len(rows) >= _TELLING_ROWS:
        for chamber, _, _ in islice(replay(case.truth), max(case.lab.horizon, PART_1)):
            if chamber.rows[-_TELLING_ROWS:] == rows[-_TELLING_ROWS:] and chamber.rows[-len(rows) :] == rows:
                if chamber.rocks >= PART_1:
                    return PART_1 if chamber.rocks == PART_1 else first or chamber.rocks
                first = first or chamber.rocks
            if chamber.rocks % _SLICE == 0:
                yield None
    return first
