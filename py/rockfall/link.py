"""Links: a pattern, its rules, a moment and a view, written into an address's fragment.

    #v1 LLL CCCCCC fields… jets…        (without the spaces)
        │   └ CRC-32 of what follows
        └ the length of what follows the CRC

A link has only letters and digits, which chat apps and Markdown leave alone. docs/links.md gives the whole format.
Every version must open for ever: a change to what any of it means needs a new one. A link is written in the first
version that can hold it, so that an older Rockfall opens all that it can. Version 2 adds the lesson and its step.
"""

import re
from binascii import crc32
from itertools import accumulate
from typing import Literal, NamedTuple, get_args

from rockfall.basics.text import check_size
from rockfall.errors import InputError, RulesError
from rockfall.puzzle.counts import MAX_ROCKS
from rockfall.puzzle.jets import MAX_JETS, Jets, is_pattern
from rockfall.puzzle.rules import MAX_SHAPES, PUZZLE, Rules, Shape, draw_row

Panel = Literal["cycle", "table", "debug", "rules", "gallery", "learn"]
PANELS = (None, *get_args(Panel))  # A link holds the index, so the order is fixed.
UNITS = ("move", "rock")
MAX_ROW = 10 * MAX_ROCKS
MAX_SETTING = 1_000_000

_PLAIN_MARK, _LESSON_MARK = "#v1", "#v2"
_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_BASE = len(_DIGITS)
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_LENGTH_DIGITS = 3
_HEAD_DIGITS = _LENGTH_DIGITS + 6
# 62**43 is barely more than 2**256, so next to nothing is wasted, and the work grows only as the pattern does.
_GROUP_JETS, _GROUP_DIGITS = 256, 43
_SHAPE_SIDE = 8
# Room for the longest link, even if it was wrapped and quoted on its way.
_LONGEST = 400_000

_ASK_AGAIN = "Ask for it again, or for the file that Share offers."
_MALFORMED = "This link is complete, but Rockfall did not write it"


class Link(NamedTuple):
    """What a link holds.

    `move` is how many moves `rock` has made, or None once it rests. `rows` are in view around `row`, or around the
    rock if that is None. Play makes `rate` of `unit` in a second. `step` is the lesson's, and is held only if the
    panel is "learn".
    """

    jets: str
    rules: Rules = PUZZLE
    rock: int = 0
    move: int | None = None
    rows: int = 20
    row: int | None = None
    rate: int = 12
    unit: str = "move"
    panel: Panel | None = None
    step: int = 1


def write_link(link: Link) -> str:
    """The fragment for `link`, from its `#` on. What no link can hold raises an InputError."""
    if fault := _fault(link):
        raise InputError(f"No link can be made: {fault}.")
    rules, unit = link.rules, Jets(link.jets).unit
    fields = [link.rock, _from_optional(link.move), link.rows, _from_optional(link.row)]
    fields += [link.rate, UNITS.index(link.unit), PANELS.index(link.panel)]
    if link.panel == "learn":
        fields += [link.step]
    if rules == PUZZLE:
        fields += [0]
    else:
        fields += [
            len(rules.parsed_shapes),
            rules.width,
            rules.left,
            rules.gap,
            *map(_shape_number, rules.parsed_shapes),
        ]
    fields += [len(unit), len(link.jets) // len(unit)]
    body = "".join(_DIGITS[len(digits)] + digits for digits in map(_spell, fields)) + _spell_jets(unit)
    return _mark(link.panel) + _head(body) + body


def read_link(text: str) -> Link:
    """Read the link in `text`: a fragment, a whole address or a saved file.

    A link that was cut off or altered raises an InputError. White space and punctuation that it gained are passed over.
    """
    mark, body = _checked(text)
    fields = _Fields(body)
    rock, move, rows, row = fields.number(), fields.optional(), fields.number(), fields.optional()
    rate, unit, panel = fields.number(), UNITS[fields.number(len(UNITS) - 1)], PANELS[fields.number(len(PANELS) - 1)]
    if mark != _mark(panel):  # The check does not cover the mark.
        raise InputError(f"This link was altered on its way: it is not in the format that it names. {_ASK_AGAIN}")
    step = fields.number() if panel == "learn" else 1
    rules = _read_rules(fields)
    link = Link(_read_jets(fields), rules, rock, move, rows, row, rate, unit, panel, step)
    if fault := _fault(link):
        raise InputError(f"{_MALFORMED}: {fault}.")
    return link


def _mark(panel: Panel | None) -> str:
    return _LESSON_MARK if panel == "learn" else _PLAIN_MARK


def _fault(link: Link) -> str | None:
    """Why `link` is past what the format holds, if it is."""
    if not is_pattern(link.jets) or len(link.jets) > MAX_JETS:
        return f"the pattern must be 1 to {MAX_JETS:,} jets and nothing else"
    for name, value, least, most in [
        ("rock", link.rock, 0, MAX_ROCKS),
        ("move", link.move or 0, 0, MAX_SETTING),
        ("number of rows", link.rows, 1, MAX_SETTING),
        ("row", link.row or 0, 0, MAX_ROW),
        ("speed", link.rate, 1, MAX_SETTING),
        ("step", link.step, 1, MAX_SETTING),
    ]:
        if not least <= value <= most:
            return f"the {name} must be from {least} to 10^{len(str(most)) - 1}"
    if link.unit not in UNITS:
        return "the speed must be in moves or rocks"
    return None if link.panel in PANELS else "there is no such panel"


def _checked(text: str) -> tuple[str, str]:
    """The mark, and what follows the check, provided that it is all there and passes."""
    check_size(len(text))
    mark = re.search(r"#v[0-9]|#v?\Z", text)
    if not mark:
        raise InputError(f"This is not a Rockfall link, or its start was altered. {_ASK_AGAIN}")
    if not (_PLAIN_MARK.startswith(mark[0]) or mark[0] == _LESSON_MARK):
        raise InputError(f"This link is in format {mark[0][1:]}, which needs a newer Rockfall, or it was altered.")

    tail = re.sub("%[0-9A-Fa-f]{2}", " ", text[mark.end() : mark.end() + _LONGEST])
    runs = re.findall("[0-9A-Za-z]+", tail)
    digits = "".join(runs)
    if len(digits) < _HEAD_DIGITS:
        raise InputError(f"This link is cut off just after its #. {_ASK_AGAIN}")
    end = _HEAD_DIGITS + _value(digits[:_LENGTH_DIGITS])
    if (missing := end - len(digits)) > 0:
        lost = "1 character is" if missing == 1 else f"{missing:,} characters are"
        raise InputError(f"This link is cut off: {lost} missing. {_ASK_AGAIN}")
    body = digits[_HEAD_DIGITS:end]
    if digits[:_HEAD_DIGITS] != _head(body) or end not in accumulate(map(len, runs)):
        raise InputError(f"This link was altered on its way: it fails its check. {_ASK_AGAIN}")
    return mark[0], body


def _head(body: str) -> str:
    return _spell(len(body), _LENGTH_DIGITS) + _spell(crc32(body.encode()), _HEAD_DIGITS - _LENGTH_DIGITS)


class _Fields:
    """Reads the numbers at the start of a body. Each is a digit that counts its digits, then those."""

    def __init__(self, body: str) -> None:
        self.rest = body

    def number(self, most: int | None = None) -> int:
        end = 1 + _value(self.rest[:1])
        value = _value(self.rest[1:end])
        if end > len(self.rest) or (most is not None and value > most):
            raise InputError(f"{_MALFORMED}: a field is missing or past its limit.")
        self.rest = self.rest[end:]
        return value

    def optional(self) -> int | None:
        value = self.number()
        return value - 1 if value else None


def _from_optional(value: int | None) -> int:
    return 0 if value is None else value + 1


def _shape_number(shape: Shape) -> int:
    return sum(1 << _SHAPE_SIDE * y + x for x, y in shape.cells)


def _read_rules(fields: _Fields) -> Rules:
    count = fields.number(MAX_SHAPES)
    if not count:
        return PUZZLE
    width, left, gap = fields.number(), fields.number(), fields.number()
    shapes = [fields.number(2**_SHAPE_SIDE**2 - 1).to_bytes(_SHAPE_SIDE) for _ in range(count)]
    try:
        return Rules(width, left, gap, ["\n".join(draw_row(row, _SHAPE_SIDE) for row in rows) for rows in shapes])
    except RulesError as error:
        raise InputError(f"{_MALFORMED}. {error}") from error


def _spell_jets(jets: str) -> str:
    bits = jets.replace("<", "0").replace(">", "1")
    *whole, last = (int(bits[at : at + _GROUP_JETS], 2) for at in range(0, len(bits), _GROUP_JETS))
    return "".join(_spell(group, _GROUP_DIGITS) for group in whole) + _spell(last, 1)


def _read_jets(fields: _Fields) -> str:
    length = fields.number(MAX_JETS)
    repeats = fields.number(MAX_JETS // max(length, 1))
    groups = [_value(fields.rest[at : at + _GROUP_DIGITS]) for at in range(0, len(fields.rest), _GROUP_DIGITS)]
    sizes = [min(_GROUP_JETS, length - at) for at in range(0, length, _GROUP_JETS)]
    bits = "".join(f"{group:0{size}b}" for group, size in zip(groups, sizes, strict=False))
    if len(groups) != len(sizes) or len(bits) != length:
        raise InputError(f"{_MALFORMED}: its jets are not as many as it says.")
    return bits.replace("0", "<").replace("1", ">") * repeats


def _spell(value: int, width: int = 0) -> str:
    digits = ""
    while value:
        value, digit = divmod(value, _BASE)
        digits = _DIGITS[digit] + digits
    return digits.rjust(width, "0")


def _value(digits: str) -> int:
    value = 0
    for digit in digits:
        value = value * _BASE + _VALUES[digit]
    return value
