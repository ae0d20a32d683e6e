"""The known mistakes, in the order that they are tried: the quick ones first."""

from functools import cache

from rockfall.diagnosis.mistakes.catalogue import arithmetic, moving, reading
from rockfall.diagnosis.mistakes.mistake import Mistake

MISTAKES = (*reading.MISTAKES, *arithmetic.MISTAKES, *moving.MISTAKES)


@cache
def pairs() -> tuple[Mistake, ...]:
    """Each mistake in the simulation, with each small slip in the arithmetic on top of it."""
    return tuple(mistake.plus(slip) for mistake in MISTAKES if mistake.in_simulation for slip in arithmetic.SLIPS)
