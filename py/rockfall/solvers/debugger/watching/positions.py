"""The numbers in a solver that may be its height, or where its falling rock is."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import Any

from rockfall.solvers.debugger.watching.stores import UNREADABLE, as_pair
from rockfall.solvers.debugger.watching.variables import Address, counts


def positions(found: Mapping[Address, Any]) -> dict[Address, int]:
    """Those among some variables. An address may end in a part in brackets, such as `[0]` for a pair's first."""
    return counts(found) | dict(_corners(found))


def _corners(found: Mapping[Address, Any]) -> Iterator[tuple[Address, int]]:
    """Where each variable would put a rock, if it were a point, a few points, or a few rows of bits."""
    for address, value in found.items():
        with suppress(*UNREADABLE):
            if type(value) is int:
                yield (*address, "[bits]"), (value & -value).bit_length() % 8
                continue
            if pair := as_pair(value):
                yield from (((*address, f"[{axis}]"), int(pair[axis])) for axis in (0, 1))
            if type(value).__name__ in ("list", "tuple", "set", "frozenset", "dict", "ndarray") and len(value) <= 5:
                if all(type(row) is int for row in value):
                    bits = reduce(or_, value)
                    yield (*address, "[bits]"), (bits & -bits).bit_length()
                pairs: list[Any] = [as_pair(point) or (int(point), 0) for point in value]
                yield from (((*address, f"[least {axis}]"), int(min(p[axis] for p in pairs))) for axis in (0, 1))
