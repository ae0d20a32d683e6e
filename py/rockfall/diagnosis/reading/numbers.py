"""A number as a program prints it. Answers, typed or found in a whole output, and logged heights are all read here."""

import re
from typing import NamedTuple

from rockfall.errors import InputError, excerpt
from rockfall.puzzle.counts import MAX_ROCKS

_DIGITS = len(str(MAX_ROCKS))

# 3,068 and 3'068 and 3 068, with one mark throughout. `{marks}` are those that may group digits.
_GROUPED = r"[1-9][0-9]{{0,2}}(?P<mark>[{marks}])[0-9]{{3}}(?:(?P=mark)[0-9]{{3}}){{0,32}}(?![0-9eE])"
_NUMBER = (
    r"(?<![\w.])(?P<sign>(?<![-)\]])[-−])?"  # not the 64 of int64, nor the dash of "--5"
    rf"(?P<whole>{_GROUPED}|[0-9]++)"
    r"(?:\.(?P<decimals>[0-9]++))?(?:[eE]\+?(?P<power>[0-9]{{1,3}}))?"  # 3068.0 and 1.514286e+12
    r"(?:n|U?LL?|_?[iu](?:32|64|128|size))?"  # JavaScript's BigInt, C's and Python 2's long, Rust's types
    r"(?!\w|\.[0-9])"
)
SURE_MARKS = "_'’\u00a0\u2009\u202f"  # these never stand between two numbers, as a comma, a dot or a space may
ALL_MARKS = f"{SURE_MARKS},. "


class Printed(NamedTuple):
    """A number and its text. `value` is None if the text is no whole number, such as `3.5` or `NaN`.

    The digits that `1.514286e+12` leaves out could add or take up to 500,000: that is its `rounding`.
    """

    value: int | None
    text: str
    rounding: int = 0

    def is_rounded(self, right: int) -> bool:
        """Whether this is not the right number, but is what the right one rounds to."""
        return self.value is not None and 0 < abs(self.value - right) <= self.rounding


def number_pattern(marks: str = ALL_MARKS) -> re.Pattern[str]:
    """What finds the numbers in a line, if `marks` may group their digits. `read_number` reads its matches."""
    return re.compile(_NUMBER.format(marks=marks))


def read_number(match: re.Match[str]) -> Printed:
    """The number that `number_pattern` found. One past 10^100 has no value."""
    whole = match["whole"].replace(match["mark"], "") if match["mark"] else match["whole"]
    decimals = match["decimals"] or ""
    if len(whole) > _DIGITS or len(decimals) > _DIGITS:
        return Printed(None, match[0])
    power = int(match["power"] or 0)
    value, fraction = divmod(int(whole + decimals) * 10**power, 10 ** len(decimals))
    if fraction or value > MAX_ROCKS:
        return Printed(None, match[0])
    return Printed(-value if match["sign"] else value, match[0], 10 ** max(power - len(decimals), 0) // 2)


def read_typed(text: str) -> Printed:
    """Read one answer as it was typed or copied, or raise an InputError. The result has a value."""
    text = text.strip()
    # What is copied with it is let through: "Part 1: 3068," or "'3068'".
    bare = re.sub(r"(?i)^part ?(?:[12]|one|two)\s*[:=]", "", text).strip(" \t\"'`,;").removesuffix(".")
    if (match := number_pattern().fullmatch(bare)) and (printed := read_number(match)).value is not None:
        return printed
    if match and match["decimals"] and len(bare) < _DIGITS:
        raise InputError(
            f"{excerpt(text)} is not an answer: a height is a whole number. Look for a / that should round down."
        )
    raise InputError(f"{excerpt(text)} is not an answer. Type a whole number of up to 100 digits.")
