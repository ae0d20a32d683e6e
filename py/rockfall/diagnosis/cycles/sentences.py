"""Finding the cycle that a solver announces in its output. Each number is known by the words around it.

Cycle found: start=15, period=35, gain=53
From rock 16 on, every 35 rocks add 53 rows.
Rock 63 repeats rock 28: height 102, was 49
"""

import re
from collections.abc import Iterator

from rockfall.diagnosis.cycles.working import Working
from rockfall.diagnosis.reading.lines import visible_lines
from rockfall.diagnosis.reading.numbers import SURE_MARKS, number_pattern, read_number

_LONGEST = 300  # characters in a line that is taken for a sentence
_MOST_LINES = 12  # counted from the end, so that a run on the example comes before the one that is read

_CYCLE = r"(?i)cycl|loop|period|repe|pattern|every|seen"
_LABEL = r"(?i)\s*(?:start|offset|gain|prefix|delta)\w*\s*[:=]"  # "gain: 53" on a line of its own
_ROWS = r"height|rows?\b|tall|gain|grow|\badd|units|\bd?h\b|\bdy\b|\btop\b"
_CHANGE = r"gain|grow|\badd|diff|delta|increas|\bd[hy]\b|\b(?:per|each)\b|(?:cycle|loop|period|pattern) (?:\w+ )?height"
_START = r"start|begin|offset|prefix|lead|first|from\b|before|\bmu\b"
_PERIOD = r"period|length|\blen\b|size|every|rocks (?:per|in|diff)|(?:cycle|loop) (?:of|rocks)\W*$|\blambda\b"
_OTHER = (
    r"(?:input|^\W*pattern) (?:len|size)|"
    r"jet|wind|gust|shape|part|skip|cycles|loops|periods|remain|left|answer|total|time"
)


def find_working(text: str) -> Working:
    """The start, period and gain that a text states. All are None unless it states a period."""
    lines = [line for _, line in visible_lines(text) if len(line) <= _LONGEST]
    wanted = re.compile(f"{_CYCLE}|^{_LABEL.removeprefix('(?i)')}")
    found: dict[str, int] = {}
    for line in [line for line in lines if wanted.search(line)][-_MOST_LINES:]:
        found |= _figures(line)
    return Working(**found) if found.get("period") else Working()


def _figures(line: str) -> dict[str, int]:
    found: dict[str, int] = {}
    moments, heights = [], []
    for before, value, after in _numbers(line):
        if re.search(_OTHER, before) or re.match(rf"\s*(?:{_OTHER})\w*\b(?!\s*[:=])", after):
            continue
        counts_rows = re.match(rf"\s*(?:{_ROWS})(?![\w ]*[:=])", after) and not re.match(r"[a-z ]+\d", after)
        if re.search(_ROWS, before) or counts_rows:
            if re.search(_CHANGE, before) or (counts_rows and "period" in found):
                found["gain"] = value
            elif not re.search(_START, before):
                heights.append(value)
        elif heights and re.fullmatch(r"\W*(?:to|and|was|vs)?\W*", before):
            heights.append(value)
        elif re.search(_START, before):
            found["start"] = value
            moments.append(value)
        elif re.search(_PERIOD, before):
            found["period"] = value
        else:
            moments.append(value)
    if "period" not in found and len(moments) == 2 and re.search(r"(?i)repeat|seen|same|\b(?:to|and)\b", line):
        found |= {"start": min(moments), "period": max(moments) - min(moments)}
    if "period" in found and "gain" not in found and len(heights) == 2:
        found["gain"] = max(heights) - min(heights)
    return found


def _numbers(line: str) -> Iterator[tuple[str, int, str]]:
    """Each whole number, between the words that lead up to it and all that follows, in lower case."""
    line = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<![0-9])_", " ", line).lower()  # cycleStart and cycle_start
    end = 0
    for match in number_pattern(f"{SURE_MARKS},").finditer(line):
        # A unit belongs to the number before it: the "rows" of "53 rows every 35".
        before = re.sub(
            r"^\s*(?:rows|units|rocks)\b(?!\s*(?:per|[:=]))" if end else "^$", "", line[end : match.start()]
        )
        if (value := read_number(match).value) is not None:
            yield before, value, line[match.end() :]
        end = match.end()
