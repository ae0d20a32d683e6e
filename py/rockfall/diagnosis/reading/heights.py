"""Reading the heights that a solver logged: a list, a table or log lines."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rockfall.diagnosis.reading.lines import Line, read_lines, skipped_note
from rockfall.errors import InputError, excerpt
from rockfall.puzzle.counts import MAX_ROCKS, read_count
from rockfall.puzzle.rules import MAX_SHAPE_SIZE

MAX_HEIGHTS = 100_000
_LONGEST_RECORD = 1_000  # characters; a longer line can only be a list
_HEADER_LINES = 20  # how far down a table's header may be

_GROUPED = r"[0-9]{1,3}(?:[,'\u00a0\u202f][0-9]{3})++(?![0-9])"
_BARE = r"(?:(?<![\w-])-)?(?:{}[0-9]++(?:_[0-9]{{3}})*+)(?:\.[0-9]++)?(?:[eE]\+[0-9]{{1,2}})?"
_NUMBER, _GROUPED_NUMBER = _BARE.format(""), _BARE.format(f"{_GROUPED}|")
_CLOCK = r"\b[0-9]{4}-[0-9]{2}-[0-9]{2}T?|(?<![0-9])[0-9]{1,2}:[0-9]{2}:[0-9]{2}(?:[.,][0-9]{1,9})?"
_RESULT = r"(?i)\W{0,9}(?:part|day)[\s_]{0,3}(?:[0-9]{1,2}|one|two)\b[^0-9]{0,60}(?:[0-9,]{1,30}\W{0,9})?"

# Names for the two numbers, the surest first.
_HEIGHT_NAMES = ("height", "h|top|highest|tall|tallest|max ?y|y ?max|rows")
_ROCK_NAMES = ("rocks?|pieces?|blocks?|stones?", "number|n|i|count|step|turn|round|iteration|iter")
_OTHER_NAMES = "jet|shape|type"
_LINK = r"(?:[\s\"']{0,9}(?:is|now|of|number|no|count|index|dropped)\b){0,2}[\s\"':=#>.(]{0,20}"


class Log(NamedTuple):
    """Heights by the solver's own rock numbers, in order. A list without numbers is counted from 1."""

    heights: dict[int, int]
    numbered: bool
    note: str


class _Row(NamedTuple):
    line: int
    rock: str | None
    height: str


def read_answer(text: str) -> int:
    """Read a number that a solver printed. It may be negative, as after an overflow, or end in `.0`."""
    digits = re.sub(r"\.0\Z", "", text.strip().removeprefix("-").removeprefix("\u2212"))
    try:
        return -read_count(digits) if text.strip()[:1] in "-\u2212" else read_count(digits)
    except InputError:
        raise InputError(
            f"{excerpt(text.strip())} is not an answer. Type a whole number of up to 100 digits."
        ) from None


def read_heights(text: str) -> Log:
    """Read heights in any usual form, or raise an InputError that says what is unclear."""
    lines = read_lines(text)
    rows = _table(lines)
    if not rows:
        records = list(_records(lines))
        rows = _labelled(records) or _unlabelled(records)
    if not rows:
        raise InputError(
            "There are no heights here. Give a list such as 1, 4, 6, a table with a column named height, "
            "lines such as 'rock 3: height 6', or a drawing of the tower."
        )
    _check_count(len(rows))

    heights: dict[int, int] = {}
    for position, row in enumerate(rows, 1):
        rock, height = position if row.rock is None else _whole(row.line, row.rock), _whole(row.line, row.height)
        if rock < 0:
            raise InputError(f"Line {row.line:,}: the rock number {rock} is negative.")
        if heights.setdefault(rock, height) != height:
            raise InputError(f"Line {row.line:,} gives rock {rock:,} a second height. Keep one height for each rock.")
    used = {row.line for row in rows}
    skipped = [(n, line) for n, line in lines if n not in used and re.search(r"\w", line)]
    numbered = rows[0].rock is not None
    for number, line in skipped:
        if not numbered and rows[0].line < number < rows[-1].line and re.search("[0-9]", line):
            raise InputError(f"Line {number:,}, {excerpt(line.strip())}, is not like the others. Is it a height?")
    return Log(dict(sorted(heights.items())), numbered, skipped_note([n for n, _ in skipped]))


def _check_count(count: int) -> None:
    if count > MAX_HEIGHTS:
        raise InputError(f"There are more than {MAX_HEIGHTS:,} heights, which is the limit. The first ones are enough.")


def _whole(line: int, text: str) -> int:
    if re.search("[eE]", text):  # as NumPy and spreadsheets write numbers
        return read_answer(text)
    digits, _, fraction = re.sub(r"[,'_\s]", "", text).partition(".")
    if fraction.strip("0") or len(fraction) == 3:  # 1.000 is a thousand in much of the world
        raise InputError(f"Line {line:,}: {excerpt(text)} is not a whole number. Write it with digits alone.")
    if len(digits) > len(str(MAX_ROCKS)) or abs(int(digits)) > MAX_ROCKS:
        raise InputError(f"Line {line:,}: {excerpt(text)} is past the limit of 10^100.")
    return int(digits)


def _words(text: str) -> str:
    """Lower case, with the words of snake_case and camelCase names apart."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<![0-9])_", " ", text).lower()


def _named(header: Sequence[str], names: Sequence[str], taken: int | None = None) -> int | None:
    """The column with the surest of the names; of several, the one whose title is shortest."""
    for name in names:
        titles = [
            (len(title), column)
            for column, title in enumerate(header)
            if column != taken and re.search(rf"\b(?:{name})\b", title) and not re.search(_OTHER_NAMES, title)
        ]
        if titles:
            return min(titles)[1]
    return None


def _names_others(header: Sequence[str]) -> bool:
    """Whether a header names the rock and otherwise only things that are not heights."""
    rock = _named(header, _ROCK_NAMES)
    return rock is not None and all(re.search(_OTHER_NAMES, title) for title in header if title != header[rock])


def _cells(line: str, delimiter: str) -> list[str]:
    if len(line) > _LONGEST_RECORD:
        return []
    cells = line.split() if delimiter == " " else next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _table(lines: Sequence[Line]) -> list[_Row]:
    """Rows under a header that names the column of heights."""
    for top, (line_number, title) in enumerate(lines[:_HEADER_LINES]):
        delimiter = next((mark for mark in "\t;,|" if mark in title), " ")
        header = [_words(cell) for cell in _cells(title, delimiter)]
        height = _named(header, _HEIGHT_NAMES)
        if height is None and delimiter != " " and not re.search("[0-9]", title) and _names_others(header):
            raise InputError(f"The table on line {line_number:,} has no column named height.")
        if height is None or len(header) < 2 or re.search(r"(?<![^\W\d])[0-9]", header[height]):
            continue
        if delimiter == " " and re.search("[0-9:=]", title):
            continue
        rock = _named(header, _ROCK_NAMES, height)
        wanted = [height] if rock is None else [height, rock]
        number = re.compile(_GROUPED_NUMBER)
        table = [
            (n, cells)
            for n, line in lines[top + 1 :]
            if len(cells := _cells(line, delimiter)) > max(wanted)
            and (delimiter != " " or len(cells) == len(header))
            and all(number.fullmatch(cells[column].replace(" ", "")) for column in wanted)
        ]
        if not table and delimiter != " " and rock is not None and not re.search("[0-9:=]", title):
            raise InputError(f"Line {line_number:,} names a column of heights, but no row under it has a number there.")
        if 2 * len(table) < len(lines) - top - 2 or not table:
            continue
        for n, cells in table:
            if any(cells[len(header) :]):
                raise InputError(f"Line {n:,} has more cells than the header. Is there a comma inside a number?")
        if rock is None:
            rock = _counter([cells[:height] for _, cells in table])
        return [_Row(n, None if rock is None else cells[rock], cells[height]) for n, cells in table]
    return []


def _counter(table: Sequence[Sequence[str]], step: int | None = None) -> int | None:
    """The first column that counts up in even steps, which must be the rock's number."""
    for column, cells in enumerate(zip(*table, strict=False)):
        digits = [cell.replace(",", "") for cell in cells]
        if len(cells) > 1 and all(re.fullmatch("[0-9]{1,101}", cell) for cell in digits):
            first, *other_steps = {int(b) - int(a) for a, b in pairwise(digits)}
            if not other_steps and first > 0 and step in (None, first):
                return column
    return None


def _records(lines: Sequence[Line]) -> Iterator[Line]:
    """Lines without clock times or printed answers, and with one pair or object to each."""
    count = 0
    opened: list[Line] = []
    for number, line in lines:
        if re.fullmatch(_RESULT, line):
            continue
        # An object that is laid out over a few lines is one record.
        if line.strip() == "{" or (opened and len(opened) < 12 and "{" not in line):
            opened.append((number, line))
            if "}" not in line:
                continue
            number, line, opened = opened[0][0], " ".join(part for _, part in opened), []
        pieces = [*opened, (number, line)]
        opened = []
        for number, piece in pieces:
            between = (
                r"(?<=[)\]}]),?\s{0,9}(?=[(\[{][\"' ]?\w)(?!\w*\])|(?<=[0-9]),\s{0,9}(?=\"?[0-9]++\"?\s?(?::|=>|->))"
            )
            for record in re.split(between, re.sub(_CLOCK, " ", piece), maxsplit=MAX_HEIGHTS):
                count += 1
                _check_count(count // 2)
                yield number, record
    yield from opened


def _labelled(records: Sequence[Line]) -> list[_Row]:
    """Log lines in which a word says which number is the height."""
    number = f"({_GROUPED_NUMBER})"
    before = [rf"\b(?:{name}){_LINK}{number}" for name in _HEIGHT_NAMES]
    height_patterns = [
        *map(re.compile, before),
        re.compile(rf"(?<![0-9]){number} (?:units |rows )?(?:tall|high|rows)\b"),
    ]
    rock_patterns = [
        re.compile(pattern)
        for name in _ROCK_NAMES
        for pattern in (
            rf"\b(?:{name})\s?[=:#]\s?{number}",
            rf"(?<![0-9]){number} (?:{name})\b(?! ?[0-9=])",
            rf"\b(?:{name}){_LINK}{number}",
        )
    ]
    rows, others = [], []
    for line, record in records:
        words = _words(record) if len(record) <= _LONGEST_RECORD else ""
        height = next(filter(None, (pattern.search(words) for pattern in height_patterns)), None)
        if height and not re.match(r"(?:,?\s{0,9}[0-9]{1,9}\b){2}", words[height.end() :]):  # that is a list
            rest = f"{words[: height.start(1)]} ; {words[height.end() :]}"
            rock = next(filter(None, (pattern.search(rest) for pattern in rock_patterns)), None)
            rows.append(_Row(line, rock[1] if rock else None, height[1]))
            others.append(re.findall(_GROUPED_NUMBER, rest))
    numbered = [row for row in rows if row.rock is not None]
    if 2 * len(numbered) >= len(rows):
        rows = numbered
    else:
        usual = Counter(map(len, others)).most_common(1)[0][0]
        alike = [(row, numbers) for row, numbers in zip(rows, others, strict=True) if len(numbers) == usual]
        column = _counter([numbers for _, numbers in alike])
        rows = [row._replace(rock=None if column is None else numbers[column]) for row, numbers in alike]
    # A lone label is a summary, such as "final height 17", if the other lines have more to give.
    return (
        [] if len(rows) == 1 and len(_unlabelled([each for each in records if each[0] != rows[0].line])) > 1 else rows
    )


def _unlabelled(records: Sequence[Line]) -> list[_Row]:
    """Bare numbers: a list, wrapped or not, or two columns of rock and height."""
    # The name before a list, as in "heights = [1, 4, 6", is not part of it.
    records = [(n, re.sub(r"^[^0-9]{1,80}(?=(?:[0-9]{1,9}[,\s]{1,9}){3})", "", text)) for n, text in records]
    pattern = re.compile(_GROUPED_NUMBER if _commas_group([text for _, text in records]) else _NUMBER)
    kinds: dict[bool, list[tuple[int, list[str]]]] = {False: [], True: []}
    count = 0
    for line, text in records:
        numbers = []
        for match in pattern.finditer(text):
            count += 1
            _check_count(count // 2)
            numbers.append(match[0])
        if numbers:
            kinds[bool(re.search(r"(?![eE]\+)[^\W\d_]", text))].append((line, numbers))
    table = max(kinds.values(), key=lambda kind: sum(len(numbers) for _, numbers in kind))
    if not table:
        return []

    as_list = [_Row(line, None, number) for line, numbers in table for number in numbers]
    usual = Counter(len(numbers) for _, numbers in table).most_common(1)[0][0]
    regular = [(line, numbers) for line, numbers in table if len(numbers) == usual]
    counter = _counter([numbers for _, numbers in regular], step=1) if usual > 1 else None
    if counter is None and (len(as_list) == len(table) or _climbs(as_list)):
        return as_list
    if usual == 2:
        rock = counter or 0
        return [_Row(line, numbers[rock], numbers[1 - rock]) for line, numbers in regular]
    if len(table) == 1:
        return as_list
    line, numbers = next((line, numbers) for line, numbers in table if len(numbers) > 1 and usual in (1, len(numbers)))
    raise InputError(
        f"Line {line:,} has {len(numbers):,} numbers, and nothing says which is the height. "
        "Add a header line that names the columns, such as rock,jet,height."
    )


def _commas_group(texts: Sequence[str]) -> bool:
    """Whether a comma between digits marks thousands, rather than the end of a number."""
    if any(re.search(r"[0-9],(?![0-9]{3}(?![0-9]))[0-9]|[0-9]{4},[0-9]", text) for text in texts):
        return False
    return not all(
        re.fullmatch(r"\W{0,9}[0-9]++(?:,[0-9]++)++\W{0,9}", text) for text in texts if re.search("[0-9]", text)
    )


def _climbs(rows: Sequence[_Row]) -> bool:
    """Whether the numbers mostly go up as heights do, by no more than a rock at a time."""
    heights = [_whole(row.line, row.height) for row in rows]
    return 4 * sum(0 <= b - a <= MAX_SHAPE_SIZE for a, b in pairwise(heights)) > 3 * (len(heights) - 1)
