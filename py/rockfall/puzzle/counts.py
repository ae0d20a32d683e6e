"""Reading a number of rocks as people type it, exactly."""

import re

from rockfall.errors import InputError, excerpt

PART_1 = 2022
PART_2 = 10**12
MAX_ROCKS = 10**100

_LONGEST = 300  # characters: room for MAX_ROCKS with separators
_WHOLE = r"[0-9]+(?:_[0-9]+)*|[0-9]{1,3}(?:[,'\s][0-9]{3})+"
_COUNT = (
    rf"(?:(?P<whole>{_WHOLE})"
    r"|(?P<units>[0-9]+)(?:\.(?P<decimals>[0-9]+))?[eE]\+?(?P<zeros>[0-9]+)"
    r"|(?P<base>[0-9]+)\s*(?:\^|\*\*)\s*(?P<power>[0-9]+))"
    rf"(?:\s*(?P<sign>[-+])\s*(?P<offset>{_WHOLE}))?"
)


def read_count(text: str) -> int:
    """Read `2022`, `1,000`, `1_000`, `1 000`, `1e12`, `10^12` or `10^12 + 1`; up to 10^100."""
    text = text.strip()
    if len(text) > _LONGEST:
        raise _too_large(text)
    match = re.fullmatch(_COUNT, text)
    if not match:
        raise InputError(
            f"{excerpt(text)} is not a count. Type a whole number from 0 up, such as 2022, 1,000,000, 1e12 or 10^12."
        )
    count = _first_term(match)
    if match["sign"]:
        count += _digits(match["offset"]) * (1 if match["sign"] == "+" else -1)
    if count < 0:
        raise InputError(f"{excerpt(text)} is negative. A count is a whole number from 0 up.")
    if count > MAX_ROCKS:
        raise _too_large(text)
    return count


def _first_term(match: re.Match[str]) -> int:
    if match["whole"]:
        return _digits(match["whole"])
    exponent = int(match["zeros"] or match["power"])
    if exponent > MAX_ROCKS.bit_length():  # too large even in base 2, and slow to work out
        raise _too_large(match.string)
    if match["base"]:
        return int(int(match["base"]) ** exponent)
    decimals = match["decimals"] or ""
    count, fraction = divmod(int(match["units"] + decimals) * 10**exponent, 10 ** len(decimals))
    if fraction:
        raise InputError(f"{excerpt(match.string)} is not a whole number.")
    return int(count)


def _digits(text: str) -> int:
    return int(re.sub("[^0-9]", "", text))


def _too_large(text: str) -> InputError:
    return InputError(f"{excerpt(text)} is past the limit of 10^100.")
