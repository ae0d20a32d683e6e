"""Reading a sum as a learner types it, such as `(10^12 - 17) // 15`, so that the lesson needs no calculator."""

import operator
import re
from collections.abc import Callable

from rockfall.errors import InputError, excerpt
from rockfall.puzzle.counts import read_count

_LONGEST = 200  # characters
# A sign or a bracket, or else all up to the next one. `10**12` and `1e+12` are numbers, so they stay whole.
_TOKEN = r"//|[-+*/%()]|(?:\*\*|[eE]\+|[^-+*/%()])+"
_SPELLINGS = str.maketrans({"\u00d7": "*", "x": "*", "X": "*", "\u00b7": "*", "\u00f7": "/", "\u2212": "-"})


def _exactly(dividend: int, divisor: int) -> int:
    quotient, rest = divmod(dividend, divisor)
    if rest:
        raise InputError("That division leaves something over. Use // to round down, or % for what is left over.")
    return quotient


# Weakest first.
_LEVELS: tuple[dict[str, Callable[[int, int], int]], ...] = (
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": _exactly, "//": operator.floordiv, "%": operator.mod},
)


def read_sum(text: str) -> int:
    """The value of whole numbers joined by + - * / // % and brackets. Anything else raises an InputError."""
    if len(text) > _LONGEST:
        raise InputError(f"A sum can have up to {_LONGEST} characters.")
    tokens = [token.strip() for token in re.findall(_TOKEN, text.translate(_SPELLINGS)) if token.strip()][::-1]
    unclear = InputError(f"{excerpt(text.strip())} is not a whole number, or a sum such as (100 - 7) // 2.")

    def read(level: int) -> int:
        if level < len(_LEVELS):
            value = read(level + 1)
            while tokens and tokens[-1] in _LEVELS[level]:
                value = _LEVELS[level][tokens.pop()](value, read(level + 1))
            return value
        token = tokens.pop() if tokens else ""
        if token == "(":
            value = read(0)
            if not tokens or tokens.pop() != ")":
                raise InputError("A bracket is opened and never closed.")
            return value
        try:
            return read_count(token)
        except InputError:
            raise unclear from None

    try:
        value = read(0)
    except ZeroDivisionError:
        raise InputError("That divides by 0.") from None
    if tokens:
        raise unclear
    return value
