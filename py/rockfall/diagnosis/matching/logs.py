"""Finding a log of heights among a text's columns of numbers, and holding it against the true heights.

A reading takes one column for the heights, and perhaps another for the rocks. It fits if it agrees with the true tower
for longer than chance would, or if it grows as any tower does. The one that agrees longest is taken.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rockfall.basics.jobs import Job
from rockfall.basics.words import plural
from rockfall.diagnosis.matching.evidence import LoggedHeights
from rockfall.diagnosis.reading.columns import MAX_HEIGHTS, Column, read_columns
from rockfall.diagnosis.reading.lines import Line
from rockfall.errors import InputError
from rockfall.puzzle.counts import PART_1
from rockfall.solution import Solution

_SETTLING = 3  # heights that must agree to settle how a log counts its rocks
_TELLING = 8  # heights that must agree to show which rocks a list is of, or that it is off by a constant
_JUMP = 64  # rows; a number this far from the one before is not the next height of a list
_SLICE = 2_000  # heights between pauses

_HEIGHT = r"height|^h$|tall$|high$|units?$"
_TOP = r"top|highest|tallest|max|\by\b|rows?$"  # may be a row's index, or the row where the next rock appears
_ROCK = r"rock|piece|block|stone|after$|^(?:number|n|i|count|step|turn|round|iter\w*)$"
_NO_HEIGHT = r"cycle|period|loop|repeat|pattern|skip|diff|delta|gain|added|\bper\b"


class _Series(NamedTuple):
    """Heights, with the solver's own rock numbers if `counter` names a column of them, or else 1, 2, 3…

    It is a `scrap` if it leaves out most of the numbers around it, so that it could look like a tower by chance.
    """

    name: str
    counter: str | None
    rocks: Sequence[int]
    heights: Sequence[int]
    lines: Sequence[int]
    scrap: bool = False


class _Reading(NamedTuple):
    """A series, if `shift` is added to its rocks and `lift` to its heights. The first `agreeing` are then true."""

    series: _Series
    shift: int
    lift: int
    agreeing: int


def compare_log(truth: Solution, lines: Sequence[Line]) -> Job[tuple[list[LoggedHeights], set[int]]]:
    """The likely readings of a log, the likeliest first, and the lines that it is on. Both may be empty."""
    true = cache(lambda rock: truth.height(rock) if rock >= 0 and truth.knows(rock) else None)
    asides = {number for number, text in lines if re.search(_NO_HEIGHT, text.lower())}
    fitting = []
    for columns in (yield from read_columns(lines)):
        for series in _all_series(columns):
            if len(series.heights) < _TELLING and asides.intersection(series.lines):
                continue
            for shift, lift in _alignments(truth, series, true):
                reading = _Reading(series, shift, lift, (yield from _agreeing(series, shift, lift, true)))
                if _fits(truth, reading, true):
                    fitting.append(reading)
            yield None
    if not fitting:
        return [], set()
    best = _without_answer(max(fitting, key=_merit))
    if len(best.series.heights) > MAX_HEIGHTS:
        raise InputError(f"There are more than {MAX_HEIGHTS:,} heights, which is the limit. The first ones are enough.")
    # If little agrees, then how the log counts is open, and a known mistake may settle it.
    others = [each for each in fitting if each.series is best.series and each != best and best.agreeing < _SETTLING]
    return [_verdict(truth, each, true) for each in (best, *others)], set(best.series.lines)


def _all_series(columns: Sequence[Column]) -> Iterator[_Series]:
    """Each column as a list of heights, and beside each column that could count the rocks."""
    counters = [column for column in columns if column.rises]
    for column in columns:
        for counter in counters:
            # A picked column goes only with one of its own length.
            is_match = abs(len(counter.values) - len(column.values)) <= 1 or not (column.picked or counter.picked)
            if is_match and counter.values != column.values:
                yield from _runs(column, counter)
        yield from _runs(column, None)


def _runs(column: Column, counter: Column | None) -> Iterator[_Series]:
    """A series for each time that the solver started from an empty chamber, as for the example or for part 2."""
    rocks: Sequence[int | None] = [0] * len(column.values)
    if counter and len(counter.values) == len(column.values):
        rocks = counter.values
    elif counter:
        by_line = dict(zip(counter.lines, counter.values, strict=True))
        if len(by_line) < len(counter.lines):
            return
        rocks = [by_line.get(line) for line in column.lines]
    runs: list[list[tuple[int, int, int]]] = [[]]
    for rock, height, line in zip(rocks, column.values, column.lines, strict=True):
        if rock is None or height is None:
            continue
        if runs[-1] and (rock < runs[-1][-1][0] if counter else height <= 1 and runs[-1][-1][1] > 20):
            runs.append([])
        elif runs[-1] and counter and rock == runs[-1][-1][0]:  # logged at each move; the last has it at rest
            runs[-1].pop()
        runs[-1].append((rock, height, line))
    is_loose = (column.picked or counter.picked) and counter.lines != column.lines if counter else column.picked
    for run in filter(None, runs[-3:]):
        if not counter:
            run = [(place, *entry) for place, entry in enumerate(_without_strays([each[1:] for each in run]), 1)]
        numbers, heights, lines = zip(*run, strict=True)
        scrap = 4 * len(run) < len(column.values) or is_loose
        yield _Series(column.name, counter.name if counter else None, numbers, heights, lines, scrap)


def _without_strays(entries: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """A list of heights and their lines, less the other numbers that were printed before, among and after them."""
    steps = [after[0] - before[0] for before, after in pairwise(entries[:5])]
    start = next((place for place, step in enumerate(steps) if 0 <= step < _TELLING), 0)
    rest = [entries[start]]
    for entry in entries[start + 1 :]:
        if abs(entry[0] - rest[-1][0]) < _JUMP:
            rest.append(entry)
    return rest


def _alignments(truth: Solution, series: _Series, true: Callable[[int], int | None]) -> Iterator[tuple[int, int]]:
    """The shifts and lifts that a series may need, the usual ones first."""
    rock, height = series.rocks[0], series.heights[0]
    if series.counter is None:
        shifts = [-1, 0] if height <= 0 else [0]  # a list may begin with the empty chamber
    elif rock == 0:
        shifts = [1] if height > 0 else [0, 1]
    else:
        shifts = [-1, 0] if rock == 1 and height <= 0 else [0, 1, -1]
    yield from ((shift, 0) for shift in shifts)
    if rock <= 1 or re.search(_TOP, series.name):
        for shift in dict.fromkeys([*shifts, -1 if rock else 0]):
            if (first := true(rock + shift)) is not None and 0 < abs(first - height) <= truth.rules.gap + 2:
                yield shift, first - height
    if series.counter is None and height > 1 and (truth.cycle or height <= truth.height(truth.simulated)):
        start = truth.tower.first_reaching(height)  # the end of a list, whose start has scrolled away
        yield from ((each - 1, 0) for each in range(max(start, 2), start + _TELLING) if true(each) == height)


def _agreeing(series: _Series, shift: int, lift: int, true: Callable[[int], int | None]) -> Job[int]:
    for count, (rock, height) in enumerate(zip(series.rocks, series.heights, strict=True)):
        if true(rock + shift) != height + lift or count > MAX_HEIGHTS:
            return count
        if count % _SLICE == _SLICE - 1:
            yield None
    return len(series.heights)


def _fits(truth: Solution, reading: _Reading, true: Callable[[int], int | None]) -> bool:
    series, shift, lift, agreeing = reading
    count, first = len(series.heights), series.rocks[0] + shift
    is_list = series.counter is None
    if agreeing >= _TELLING or series.scrap:
        return agreeing >= _TELLING
    if lift or (is_list and shift > 0):
        return agreeing == count > _SETTLING + 1
    is_named = bool(re.search(_HEIGHT, series.name) and re.search(_ROCK, series.counter or ""))
    if agreeing == count and (count >= _SETTLING or is_named):
        return True
    if shift and series.rocks[0] > 1 - (shift > 0):  # nothing but agreement shows that it counts so
        return False
    if count < _SETTLING:
        return is_named and first >= 0

    # It is wrong early, so it must be like a tower by itself: near the true one, and rising by uneven steps.
    rocks, heights = series.rocks[:200], series.heights[:200]
    usual = [true(rock + shift) for rock in rocks]
    near = sum(each is None or abs(height - each) <= each / 2 + 6 for height, each in zip(heights, usual, strict=True))
    steps = [after - before for before, after in pairwise(heights)]
    gaps = [after - before for before, after in pairwise(rocks)]
    tallest = max(shape.height for shape in truth.rules.parsed_shapes)
    rises = all(0 <= step <= gap * tallest for step, gap in zip(steps, gaps, strict=True))
    if len(set(steps)) == 1:  # a counter
        return False
    if is_list and heights[0] > tallest + truth.rules.gap + 1:  # the end of a list, as only its steps can show
        return rises and count >= _TELLING and 0 in steps
    is_counted = is_named or len(set(gaps)) == 1
    return near >= 0.9 * len(heights) and is_counted and (rises or bool(re.search(_HEIGHT, series.name)))


def _without_answer(reading: _Reading) -> _Reading:
    """A right list is often followed by the answer: its last height again, or whatever was made of part 1's."""
    name, counter, rocks, heights, lines, _ = reading.series
    is_last = counter is None and _TELLING <= reading.agreeing == len(heights) - 1
    if is_last and (heights[-1] == heights[-2] or rocks[-2] + reading.shift == PART_1):
        return reading._replace(series=_Series(name, None, rocks[:-1], heights[:-1], lines[:-1]))
    return reading


def _merit(reading: _Reading) -> tuple[int, ...]:
    series, _, lift, agreeing = reading
    steps = [after - before for before, after in pairwise(series.heights)]
    return (
        agreeing if agreeing >= _SETTLING else 0,
        agreeing == len(series.heights) >= _SETTLING,
        not lift,
        bool(re.search(_HEIGHT, series.name)),
        sum(step >= 0 for step in steps),
        series.counter is not None,
        bool(re.search(_ROCK, series.counter or "")),
    )


def _verdict(truth: Solution, reading: _Reading, true: Callable[[int], int | None]) -> LoggedHeights:
    series, shift, lift, agreeing = reading
    count, rocks = len(series.heights), [rock + shift for rock in series.rocks]
    # A number that is called a height, and is off throughout, is a fault. Any other is just not quite the height.
    is_off = bool(lift) and agreeing == count and not re.search(_TOP, series.name)
    heights = {rock: height + (0 if is_off else lift) for rock, height in zip(rocks, series.heights, strict=True)}
    last = rocks[agreeing - 1] if agreeing else 0

    def verdict(correct: bool | None, summary: str, rock: int) -> LoggedHeights:
        return LoggedHeights(_note(reading, is_off), correct, summary, rock, agreeing * (not is_off), heights)

    if is_off:
        summary = (
            f"Every height is {abs(lift)} too {'low' if lift > 0 else 'high'}. The tower grows as the true one does, "
            "so this is how it is measured: a row's index is one less than the height."
        )
        return verdict(False, summary, rocks[0] or rocks[1])
    if agreeing == count:
        return verdict(True, f"Every height is right, up to rock {last:,}.", last)
    rock = rocks[agreeing]
    if (right := true(rock)) is None:
        return verdict(None, f"The heights agree as far as the true ones are known, up to rock {last:,}.", last)
    if series.counter is None and not agreeing and series.heights[0] > right + truth.rules.gap + _TELLING // 2:
        summary = "These heights match no stretch of the true tower. Give them from rock 1, or number the rocks."
        return verdict(None, summary, 0)
    if count < _SETTLING and all(true(each + 1) == height for each, height in heights.items()):
        return verdict(None, "This is right only if your rocks count from 0. Give a few more heights to tell.", 0)
    way = "too high" if heights[rock] > right else "too low"
    if not rock:
        return verdict(False, f"Your empty chamber is {way}.", 0)
    before = f"It was still right after rock {last:,}." if last else "That is the first rock given."
    return verdict(False, f"Your tower is {way} after rock {rock:,}. {before}", rock)


def _note(reading: _Reading, is_off: bool) -> str:
    series, shift, lift, _ = reading
    if series.counter is None:
        way = "from the empty chamber on" if shift < 0 else f"from rock {shift + 1:,} on"
    else:
        way = {0: "counted from 1", 1: "counted from 0", -1: "as the height before each rock"}[shift]
    lifted = f", each taken as {abs(lift)} {'less' if lift > 0 else 'more'} than the height" * (
        bool(lift) and not is_off
    )
    return f"Read {plural(len(series.heights), 'height')}, {way}{lifted}."
