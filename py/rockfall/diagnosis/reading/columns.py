"""Every way to see columns of numbers in a text. Which of them are heights is for the true tower to say.

rock 1: jet 4, height 1        By place in the line: [1, 2], [4, 8] and [1, 4].
rock 2: jet 8, height 4        By the word before: the same three, even if each were on a line of its own.
[(1, 1), (2, 4), (3, 6)]       Every second number: [1, 2, 3] and [1, 4, 6].
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from rockfall.basics.jobs import Job
from rockfall.diagnosis.reading.lines import Line
from rockfall.diagnosis.reading.numbers import SURE_MARKS, number_pattern, read_number
from rockfall.errors import InputError

MAX_HEIGHTS = 100_000

_MOST_NUMBERS = 1_000_000
_MOST_PLACES = 24  # numbers in a line of a table
_MOST_WORDS = 12  # that have numbers after them
_STRIDES = (2, 3, 4)
_SAMPLE = 1_000  # numbers that show what a column is like
_SLICE = 2_000  # numbers between pauses

_WORD = r"[^\W\d]\w*"
_UNIT = (
    r" (rocks?|pieces?|blocks?|tall|high|units?|rows?)\b(?!\W{0,3}[0-9])"  # 3 rocks, but not the "3 rock 4" of a list
)
_QUOTED = r'"([0-9]{1,3}(?:,[0-9]{3}){1,32})"'  # a spreadsheet's "1,060"


class Column(NamedTuple):
    """Numbers that belong together, and the line of each. A value is None if it is not whole.

    `name` is the words that stand by them, in lower case; it may be empty. A column of every second or third
    number is `picked`.
    """

    name: str
    values: Sequence[int | None]
    lines: Sequence[int]
    picked: bool = False

    @property
    def rises(self) -> bool:
        """Whether it is of whole numbers from 0 up that rarely go down, as they do when a solver starts again."""
        sample = self.values[:_SAMPLE]
        values = [value for value in sample if value is not None and value >= 0]
        falls = sum(after < before for before, after in pairwise(values))
        return len(values) == len(sample) and falls <= len(values) // 20


class _Number(NamedTuple):
    value: int | None
    line: int
    word: str  # the last between the number before and this one
    name: str


def read_columns(lines: Sequence[Line]) -> Job[list[list[Column]]]:
    """The columns of a text, for each way to tell where its numbers end: `100,157` may be one number or two."""
    lines = [(n, re.sub(_QUOTED, lambda match: match[1].replace(",", ""), text)) for n, text in lines]
    text = "\n".join(text for _, text in lines)
    unsure = [mark for mark in ",. " if re.search(rf"(?<![0-9])[1-9][{mark}][0-9]{{3}}(?![0-9eE])", text)]
    ways: list[list[Column]] = []
    for mark in ("", *unsure):
        numbers = yield from _numbers(lines, number_pattern(SURE_MARKS + mark))
        ways.append([])
        for column in chain(_by_place(numbers, lines), _by_word(numbers)):
            if not any(column.values == each.values and column.lines == each.lines for each in ways[-1]):
                ways[-1].append(column)
            yield None
    return ways


def _numbers(lines: Sequence[Line], pattern: re.Pattern[str]) -> Job[list[_Number]]:
    numbers: list[_Number] = []
    unit = re.compile(_UNIT)
    words: dict[str, tuple[str, str]] = {}  # a log repeats the same few texts between its numbers
    for line, text in lines:
        end = 0
        for match in pattern.finditer(text):
            before, end = text[end : match.start()][-60:], match.end()
            if before not in words:
                found = re.findall(_WORD, before)
                words[before] = "".join(found[-1:]), _plain(" ".join(found[-3:]))
            word, name = words[before]
            after = unit.match(text, end)
            value = int(digits) if (digits := match[0]).isdigit() and len(digits) < 20 else read_number(match).value
            numbers.append(_Number(value, line, word, after[1] if after else name))
            if len(numbers) % _SLICE == 0:
                if len(numbers) > _MOST_NUMBERS:
                    raise InputError(f"There are more than {_MOST_NUMBERS:,} numbers. The first ones are enough.")
                yield None
    return numbers


def _plain(name: str) -> str:
    """Lower case, with the words of snake_case and camelCase apart."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower().strip(" \"'")


def _column(numbers: Sequence[_Number], name: str | None = None) -> Column:
    values, lines, _, names = zip(*numbers, strict=True)
    return Column(names[len(names) // 2] if name is None else name, values, lines)


def _by_place(numbers: Sequence[_Number], lines: Sequence[Line]) -> Iterator[Column]:
    """A column for each place in the lines that have the usual count of numbers, for the two most usual counts."""
    by_line = defaultdict(list)
    for number in numbers:
        by_line[number.line].append(number)
    for count, _ in Counter(map(len, by_line.values())).most_common(2):
        if count > _MOST_PLACES:
            continue
        rows = [row for row in by_line.values() if len(row) == count]
        header = _header([text for n, text in lines if n < rows[0][0].line][-2:], count)
        for place, column in enumerate(zip(*rows, strict=True)):
            yield _column(column, header[place] if header else None)
        if count > 3:  # each column's height, of which the greatest is the tower's
            yield _column([max(row, key=lambda number: number.value or 0) for row in rows], "")


def _header(above: Sequence[str], count: int) -> list[str]:
    """The names in a line above a table, if there are as many as it has columns."""
    for text in above:
        for names in (re.split("[,;|\t]", text.strip().strip("|")), text.split()):
            if len(names) == count and re.search(_WORD, text) and not re.search("[0-9]", text):
                return list(map(_plain, names))
    return []


def _by_word(numbers: Sequence[_Number]) -> Iterator[Column]:
    """The numbers that follow the same word, or none: all of them, every second, every third and so on."""
    by_word = defaultdict(list)
    for number, after in zip(numbers, [*numbers[1:], None], strict=False):
        # The word before a list names all of it, as in "heights = [1, 4, 6]".
        starts_list = after and not after.word and after.line == number.line
        by_word["" if starts_list else number.word].append(number)
    for stream in sorted(by_word.values(), key=len, reverse=True)[:_MOST_WORDS]:
        yield (whole := _column(stream))
        # Columns that are woven together go up and down. Those of a table are found by place.
        is_woven = not whole.rises and (not stream[0].word or len(set(whole.lines)) < len(stream))
        for stride in _STRIDES if is_woven else ():
            if len(stream) >= 2 * stride:
                yield from (_column(stream[start::stride])._replace(picked=True) for start in range(stride))
