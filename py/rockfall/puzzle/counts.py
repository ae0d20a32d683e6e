"""Reading a number of rocks as people type it, exactly."""

import re

from rockfall.errors import InputError, excerpt

PART_1 = 2022
PART_2 = 10**12
MAX_ROCKS = 10**100

_LONGEST = 300  # characters: room for MAX_ROCKS with separators
_WHOLE = r"[0-9]+(?:_[0-9]+)*|[0-9]{1,3}(?:[,'\s][0-9]{3})+|[0-9]{1,3}(?:\.[0-9]{3}){2,}"  # a lone dot may be a point
_FACTOR = r"(?P<units>[0-9]+)(?:\.(?P<decimals>[0-9]+))?"
_COUNT = (
    rf"(?:(?P<whole>{_WHOLE})"
    rf"|(?:{_FACTOR}\s*[*x×·]\s*)?(?P<base>[0-9]+)\s*(?:\^|\*\*)\s*(?P<power>[0-9]+))"  # 10^12 or 2.5 * 10**9
    rf"(?:\s*(?P<sign>[-+−])\s*(?P<offset>{_WHOLE}))?"
)
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"


def read_count(text: str) -> int:
    """Read `2022`, `1,000`, `1_000`, `1 000`, `1e12`, `10¹²`, `5*10^9` or `10^12 + 1`; up to 10^100."""
    text = text.strip()
    if len(text) > _LONGEST:
        raise _too_large(text)
    match = re.fullmatch(_COUNT, _with_carets(text))
    if not match:
        raise InputError(
            f"{excerpt(text)} is not a count. Type a whole number from 0 up, such as 2022, 1,000,000, 1e12 or 10^12."
        )
    count = _first_term(match, text)
    if match["sign"]:
        count += _digits(match["offset"]) * (1 if match["sign"] == "+" else -1)
    if count < 0:
        raise InputError(f"{excerpt(text)} is negative. A count is a whole number from 0 up.")
    if count > MAX_ROCKS:
        raise _too_large(text)
    return count


def _with_carets(text: str) -> str:
    """The text with each power written one way: 10¹² as 10^12, and 2.5e9 as 2.5*10^9."""
    text = re.sub(f"[{_RAISED}]+", r"^\g<0>", text).translate(str.maketrans(_RAISED, "0123456789"))
    return re.sub(r"(?<=[0-9])[eE]\+?(?=[0-9])", "*10^", text)


def _first_term(match: re.Match[str], text: str) -> int:
    if match["whole"]:
        return _digits(match["whole"])
    exponent = int(match["power"])
    if exponent > MAX_ROCKS.bit_length():  # too large even in base 2, and slow to work out
        raise _too_large(text)
    decimals = match["decimals"] or ""
    factor = int((match["units"] or "1") + decimals)
    count, fraction = divmod(factor * int(match["base"]) ** exponent, 10 ** len(decimals))
    if fraction:
        raise InputError(f"{excerpt(text)} is not a whole number.")
    return int(count)


def _digits(text: str) -> int:
    return int(re.sub("[^0-9]", "", text))


def _too_large(text: str) -> InputError:
    return InputError(f"{excerpt(text)} is past the limit of 10^100.")
