"""The known mistakes, in the order that they are tried: the quick ones first."""

from rockfall.diagnosis.mistakes.catalogue import arithmetic, moving, reading

MISTAKES = tuple(sorted((*reading.MISTAKES, *arithmetic.MISTAKES, *moving.MISTAKES), key=lambda each: each.is_slow))
