"""The known mistakes, in the order that they are tried: the quick ones first, and the likeliest of those first."""

from rockfall.diagnosis.mistakes.catalogue import arithmetic, moving, reading

MISTAKES = tuple(
    sorted(
        (*arithmetic.MISTAKES, *reading.MISTAKES, *moving.MISTAKES),
        key=lambda mistake: (mistake.is_slow, mistake.in_simulation, -mistake.weight),
    )
)
