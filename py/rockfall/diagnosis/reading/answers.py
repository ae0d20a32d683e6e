"""Finding the two answers in all that a solver printed.

Every number is a candidate for one part. Its label or its size says which, and its line says how likely it is to be an
answer at all. Of a few equally likely candidates a right one is taken, and otherwise the last.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from rockfall.diagnosis.reading.lines import visible_lines
from rockfall.diagnosis.reading.numbers import Printed, number_pattern, read_number
from rockfall.puzzle.counts import PART_1, PART_2
from rockfall.solution import Solution

EXAMPLE_ANSWERS: Mapping[int, int] = {1: 3068, 2: 1514285714288}

_LONGEST_LINE = 400  # characters; of a longer line, only the end is read
_LOG_LINES = 5  # this many like lines in a row are a log
_LARGE = 10**6  # more than any part 1, and less than nearly any part 2, even one that overflowed

# "Part 1", "part_b", "p2", "Star two", "answer 1 is", "ans2:", "Second part"
_LABEL = (
    r"(?i)(?<![a-z])(?:(?:part|teil|partie|parte|star|task|puzzle|level)[\s_#-]{0,2}(?:0?(?P<a>[12])|(?P<b>one|two|ii|[abi]))"
    r"|(?:p|pt|ans|answer|sol|solution|res|result)_?(?P<c>[12])|(?:answer|solution|result) #?(?P<d>[12])(?=\s*[:=a-z])"
    r"|(?P<e>first|second) (?:part|star|answer))(?![a-z0-9]|[.,'][0-9])"
)
_NUMBERED = r"^\W{0,2}([12])[>:)\]]\s+(?=[0-9]{4}\S*\s*$)"  # 1> 3068
_WRAPPER = r"[\w.]+\("  # np.int64(3068) or Some(3068)
_SECOND = ("2", "two", "ii", "b", "second")
# Numbers that are surely something else: a time, a date, the puzzle's name, a count of rocks, a hoped-for answer.
_NOT_ANSWERS = (
    r"(?i)\b[0-9][0-9.,]{0,20} ?(?:[nuµμm]?s|(?:milli|micro|nano)?sec\w*|%|[kmg]i?b)(?!\w)"
    r"|\b[0-9]{4}-[0-9]{2}-[0-9]{2}|\b[0-9]{1,2}:[0-9]{2}:[0-9]{2}(?:[.,][0-9]+)?|\bday\W?17\b|\b10(?:\^|\*\*)12\b"
    r"|\b(?:expect\w*|should be|want\w*|line|took|elapsed|(?:run)?time|duration)\W{1,4}[0-9][0-9,._]*"
    r"|(?<=[0-9]) ?[=!]= ?[0-9][0-9,_]*"
)
_ON_ANSWERS = r"(?i)answer|result|solution|height|tall|high|tower|total|\bans\b"
_ON_CYCLES = r"(?i)cycle|period|loop|repeat|pattern|skip|diff|delta|gain|remain|offset|\bper\b"
_ON_EXAMPLE = r"(?i)(?<![a-z])(?:test|example|sample|demo)"


class _Standing(IntEnum):
    """How much a number's line says for its being an answer."""

    UNREADABLE = 0  # a label with no number
    MENTIONED = 1  # cycle of 35 rocks, 1514285714288 in all
    STATED = 2  # alone on its line, or: The tower is 3068 tall
    LABELLED = 3  # Part 1: 3068


class _Candidate(NamedTuple):
    part: int
    printed: Printed
    standing: _Standing
    for_example: bool = False


def read_answers(output: str, truth: Solution | None = None, parts: Sequence[int] = ()) -> dict[int, Printed]:
    """The answers in a solver's output, by part. A part that is labelled but can't be read has no `value`.

    Give the `truth` of the input that the solver read, to tell its answers from its other numbers more surely.
    Its source tells more still: give the `parts` whose counts of rocks are written in it.
    """
    counts = {1: PART_1, 2: PART_2}
    right = {part: truth.height(rocks) for part, rocks in counts.items() if truth and truth.knows(rocks)}
    usual = {**EXAMPLE_ANSWERS, **right}
    lines = [line[-_LONGEST_LINE:] for _, line in visible_lines(output)]
    facts = _facts(truth) - {*right.values()}
    candidates = list(_candidates(_without_logs(lines), usual, facts))
    is_unset = len(lines) == 2 and len(candidates) == 1 and lines[1].strip() == "0"  # a part 2 that was never set
    if is_unset:
        candidates.append(_Candidate(2, Printed(0, "0"), _Standing.STATED))
    elif bare := _bare(lines, parts, usual, facts):
        return bare
    # A solver that states one answer does not merely mention another, and one with no part 1 prints none by the way.
    best = max((each.standing for each in candidates), default=_Standing.UNREADABLE)
    least = {1: _Standing.LABELLED if [*parts] == [2] else min(_Standing.STATED, best), 2: min(_Standing.STATED, best)}
    candidates = [
        each
        for each in candidates
        if each.printed.value in (None, usual[each.part]) or each.standing >= least[each.part]
    ]
    rivals = Counter((each.part, each.standing) for each in candidates)

    def is_for_example(each: _Candidate) -> bool:
        value = each.printed.value
        return value != right.get(each.part) and (each.for_example or value == EXAMPLE_ANSWERS[each.part])

    def likelihood(each: _Candidate) -> tuple[bool, int, bool]:
        is_likely = each.standing >= _Standing.STATED and _is_near(each.printed, usual[each.part], 2)
        # Among many like numbers, as in a log with other lines between, the right one turns up by the way.
        is_right = each.printed.value == right.get(each.part, "") and rivals[each.part, each.standing] < _LOG_LINES
        return is_likely, each.standing, is_right

    # The example's answers count only if they are all there is, as when a solver reads the wrong file.
    tested = {each.part for each in candidates if is_for_example(each)}
    own = [each for each in candidates if not is_for_example(each)]
    if any(each.standing >= _Standing.STATED and each.part in tested for each in own):
        candidates = own
    return {each.part: each.printed for each in sorted(candidates, key=lambda each: (each.part, likelihood(each)))}


def last_number(output: str, truth: Solution, parts: Sequence[int] = ()) -> dict[int, Printed]:
    """The whole number that ends the output, if it is alone on its line or has part 2's size. It is a last resort."""
    for _, line in list(visible_lines(output))[-1:]:
        for last in _numbers(line)[-1:]:
            is_vast = (
                _size(last) >= PART_2 / 2 and line.rstrip().endswith(last.text) and not re.search(_ON_CYCLES, line)
            )
            if last.value not in (None, *_facts(truth)) and (last.text == line.strip() or is_vast):
                return {2 if _size(last) >= _LARGE or [*parts] == [2] else 1: last}
    return {}


def _bare(lines: Sequence[str], parts: Sequence[int], usual: Mapping[int, int], facts: set[int]) -> dict[int, Printed]:
    """An output that is nothing but a whole number for each part gives those in order, however far out they are."""
    found = [number_pattern().fullmatch(line.strip()) for line in lines[: len(parts) + 1]]
    if len(found) != len(parts) or not all(found):
        return {}
    answers = dict(zip(parts, map(read_number, filter(None, found)), strict=True))
    others = {None, *facts, *usual.values(), *EXAMPLE_ANSWERS.values()}
    is_own = (each.value == usual[part] or each.value not in others for part, each in answers.items())
    is_swapped = 1 in answers and _size(answers[1]) >= _LARGE
    return answers if all(is_own) and not is_swapped else {}


def _facts(truth: Solution | None) -> set[int]:
    """Numbers that solvers print on their way, and that are no answers."""
    if not truth:
        return set()
    jets = len(truth.jets.pattern)
    return {jets, jets + 1, *((truth.cycle.period, truth.cycle.gain) if truth.cycle else ())}


def _without_logs(lines: Sequence[str]) -> list[str]:
    """The lines, with only the last of each run of lines that differ in nothing but their numbers."""
    rest = []
    for _, group in groupby(lines, lambda line: re.sub(r"[0-9]{1,6}|\s", "", re.sub("[0-9]{7,}", "#", line))):
        run = list(group)
        rest += run if len(run) < _LOG_LINES else run[-1:]
    return rest


def _candidates(lines: Sequence[str], usual: Mapping[int, int], facts: set[int]) -> Iterator[_Candidate]:
    heading = 0  # the part named by a label that has no number on its own line
    past_part_2 = False
    for count, line in enumerate(lines, 1):
        line = re.sub(_NOT_ANSWERS, " ", re.sub(_NUMBERED, r"Part \1: ", line))
        found = list(_labelled(line, usual))
        if found:
            heading = found[-1].part if found[-1].standing == _Standing.UNREADABLE else 0
        for each in found or _unlabelled(line, heading, usual, facts, is_last=count == len(lines)):
            # A stray number after part 2 is no part 1.
            if found or heading or each.part == 2 or not past_part_2 or each.printed.value == usual[1]:
                yield each._replace(for_example=bool(re.search(_ON_EXAMPLE, line)))
            if each.part == 2 and each.standing >= _Standing.STATED:
                past_part_2 = each.printed.value != EXAMPLE_ANSWERS[2] or usual[2] == EXAMPLE_ANSWERS[2]


def _labelled(line: str, usual: Mapping[int, int]) -> Iterator[_Candidate]:
    labels = list(re.finditer(_LABEL, line))
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(line)], strict=False):
        part = 2 if label[label.lastgroup or 0].lower() in _SECOND else 1
        before, text = line[: label.start()], line[label.end() : end]
        found = _numbers(text) or _numbers(before if len(labels) == 1 and "(" in before else "")
        likely = [each for each in found if _is_near(each, usual[part], 2)]
        if found := likely or ([] if re.search(_ON_CYCLES, text) else found):
            yield _Candidate(part, found[0], _Standing.LABELLED)
        else:
            yield _Candidate(part, Printed(None, text.strip(" \t:=->*#")), _Standing.UNREADABLE)


def _unlabelled(
    line: str, heading: int, usual: Mapping[int, int], facts: set[int], *, is_last: bool
) -> Iterator[_Candidate]:
    found = _numbers(line)
    has_words = re.search(r"[^\W\d_]{2}", re.sub(_WRAPPER, "", number_pattern().sub("", line)))
    is_aside = re.search(_ON_CYCLES, line)
    is_pair = len(found) == 2 and _is_near(found[0], usual[1], 2) and _size(found[1]) >= _LARGE
    is_stated = (len(found) == 1 or is_pair) and not is_aside and (not has_words or re.search(_ON_ANSWERS, line))
    # The last word of a program is most often its answer, whatever it calls that.
    is_stated = is_stated or (is_last and len(found) == 1 and not is_aside and _is_plausible(found[0], usual))
    for printed in found:
        part = 2 if _size(printed) >= _LARGE else heading or 1
        if printed.value in facts and not is_pair:
            continue
        # A wrong height is still near the right one, unless it overflowed or the count had the wrong number of zeros.
        if is_stated and _is_near(printed, usual[part], 1.5 if part == 1 else 10**6):
            if printed.value is not None or _is_near(printed, usual[part], 1.1):
                yield _Candidate(part, printed, _Standing.STATED)
            continue
        is_close = has_words and not is_aside and _is_near(printed, usual[part], 1.05)
        if is_close or printed.value == usual[part] or (is_stated and heading and printed.value is not None):
            yield _Candidate(part, printed, _Standing.MENTIONED)


def _is_plausible(printed: Printed, usual: Mapping[int, int]) -> bool:
    return _is_near(printed, usual[1], 1.1) or _is_near(printed, usual[2], 1.5)


def _numbers(text: str) -> list[Printed]:
    found = map(read_number, number_pattern().finditer(text))
    return [each for each in found if each.value not in (PART_1, PART_2)]


def _size(printed: Printed) -> float:
    """About how large a number is, whole or not."""
    if printed.value is not None:
        return abs(printed.value)
    return abs(float(match[0])) if (match := re.match(r"-?[0-9]+\.[0-9]+(?:[eE]\+?[0-9]+)?", printed.text)) else 0


def _is_near(printed: Printed, usual: int, factor: float) -> bool:
    return usual / factor <= _size(printed) <= usual * factor
