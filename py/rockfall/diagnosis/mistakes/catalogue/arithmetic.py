"""Mistakes in counting rocks, in finding the cycle and in extrapolating along it. The tower itself is right."""

from collections.abc import Iterable

from rockfall.diagnosis.lab import keys
from rockfall.diagnosis.mistakes import sums
from rockfall.diagnosis.mistakes.mistake import Family, Method, Mistake, either_part, part_2
from rockfall.puzzle.counts import PART_2

COUNT = Family(
    "rock-count",
    "The loop stops one rock early or late: < for <=, or a count that starts at the other of 0 and 1.",
    "Ask for a single rock. The tower must then hold the first shape and nothing else.",
)
AFTER_SKIP = Family(
    "rock-count",
    "The count slips by one when the cycles are skipped, usually because the rock in hand is counted on one side "
    "of the skip and not on the other.",
    "Make the part 2 code answer for 10,000 rocks and its neighbours, and compare with a direct simulation.",
)
HEIGHT = Family(
    "rock-count",
    "The tower is right, but what is printed is not its number of rows: it is a row's index, or counts the floor "
    "or the space above.",
    "Ask for a single rock. The height must be that rock's own: 1 for the flat bar.",
)
ZEROS = Family(
    "rock-count",
    "Part 2 asks for a million million rocks: a 1 and twelve zeros.",
    "Count the zeros in the constant.",
)
_CHECK_KEY = (
    "Simulate a few more periods past the first repeat. If they do not all add the same number of rows, the cycle "
    "is false. Add more rows to the key, or wait until the gain has repeated."
)
WEAK_KEY = Family(
    "false-cycle",
    "The key is the same at two moments at which the chamber is not, so the rocks that follow land differently. "
    "The period or gain taken from that repeat is then multiplied by hundreds of millions.",
    _CHECK_KEY,
)
OUTLINE_KEY = Family(
    "false-cycle",
    "The outline does not show the gaps under overhangs, and rocks can slide into those. So two moments with the "
    "same key can have different futures.",
    _CHECK_KEY,
)
NO_JET = Family(
    "false-cycle",
    "The key leaves out the place in the jet pattern. The top of the tower can look the same by chance while other "
    "jets are to come.",
    "Print the jet index at both ends of the cycle. They must be equal.",
)
_CHECK_SUM = "Make the part 2 code answer for 10,000 rocks, and compare with a direct simulation."
TERMS = Family(
    "extrapolation",
    "The answer has three terms: the rows before the cycle starts, the whole cycles, and the rows that the rocks "
    "left over add from the cycle's start. One of them is missing or miscounted.",
    _CHECK_SUM,
)
PERIOD = Family(
    "extrapolation",
    "A rock uses several jets, and not always as many, so the number of shapes times the number of jets is not a "
    "period in rocks. The period has to be found by watching the state repeat.",
    "Compare the rows added by three such periods in a row. They are not all equal.",
)
OVERFLOW = Family(
    "extrapolation",
    "Part 2 needs 41 bits. Somewhere it passes through a 32-bit integer.",
    "Use 64-bit integers for the count, the cycles and the height, and check the format that prints the answer.",
)
ROUNDING = Family(
    "extrapolation",
    "A single-precision float keeps about seven digits, and part 2 has thirteen.",
    "Keep the whole sum in 64-bit integers, with integer division.",
)

# Where a solver's cycle starts depends on its key, and so does a sum that mishandles the lead-in or the remainder.
_SOUND_KEYS = (None, keys.OUTLINE_AND_JET, *keys.TOPS[7:])


def _false_cycle(family: Family, variant: str, weight: int, trusted: Iterable[keys.Key]) -> Mistake:
    methods = either_part(sums.looked_up, sums.resumed, keys=trusted)
    return Mistake(family, variant, weight, "A false cycle from the key of {keys}", methods=methods)


def _term(variant: str, weight: int, title: str, total: sums.Sum) -> Mistake:
    return Mistake(TERMS, variant, weight, title, methods=either_part(total, keys=_SOUND_KEYS, sound=True))


def _both_parts(family: Family, variant: str, weight: int, title: str, total: sums.Sum) -> Mistake:
    return Mistake(family, variant, weight, title, methods=(Method(total),), logged=family is HEIGHT)


# Small enough to come on top of a mistake in the simulation.
SLIPS = (
    _both_parts(COUNT, "one-more", 40, "One rock too many is dropped", sums.more_rocks(1)),
    _both_parts(COUNT, "one-fewer", 40, "One rock too few is dropped", sums.more_rocks(-1)),
    Mistake(AFTER_SKIP, "skip-more", 70, "One rock too many follows the skip", methods=part_2(sums.more_rocks(1))),
    Mistake(AFTER_SKIP, "skip-fewer", 70, "One rock too few follows the skip", methods=part_2(sums.more_rocks(-1))),
    _both_parts(HEIGHT, "row-fewer", 32, "The height is one too low", sums.more_rows(-1)),
    _both_parts(HEIGHT, "row-more", 26, "The height is one too high", sums.more_rows(1)),
    Mistake(HEIGHT, "skip-row-fewer", 30, "The skip loses one row", methods=part_2(sums.more_rows(-1))),
    Mistake(HEIGHT, "skip-row-more", 30, "The skip adds one row", methods=part_2(sums.more_rows(1))),
)

MISTAKES = (
    *SLIPS,
    _both_parts(HEIGHT, "gap", 4, "The height includes the gap above the tower", sums.with_gap),
    Mistake(ZEROS, "zero-fewer", 20, "The count has a zero too few", methods=part_2(sums.instead(PART_2 // 10))),
    Mistake(ZEROS, "zero-more", 20, "The count has a zero too many", methods=part_2(sums.instead(PART_2 * 10))),
    Mistake(ZEROS, "billion", 10, "The count has three zeros too few", methods=part_2(sums.instead(PART_2 // 1000))),
    Mistake(TERMS, "cycle-more", 25, "One cycle too many is counted", methods=part_2(sums.more_cycles(1))),
    Mistake(TERMS, "cycle-fewer", 25, "One cycle too few is counted", methods=part_2(sums.more_cycles(-1))),
    Mistake(
        PERIOD,
        "shapes-times-jets",
        25,
        "The period is taken as shapes times jets",
        methods=part_2(sums.all_pairs(0), sums.all_pairs(1)),
    ),
    Mistake(
        OVERFLOW,
        "overflow",
        30,
        "The height overflows 32 bits",
        methods=part_2(*map(sums.stored, (sums.signed, sums.unsigned, sums.saturated))),
    ),
    Mistake(
        OVERFLOW,
        "count-overflow",
        10,
        "The count of rocks overflows 32 bits",
        methods=part_2(sums.instead(sums.unsigned(PART_2)), sums.instead(sums.saturated(PART_2))),
    ),
    Mistake(
        ROUNDING,
        "single-precision",
        15,
        "The sum is rounded to single precision",
        methods=part_2(sums.stored(sums.single), sums.stored(sums.single_as_printed), sums.instead(sums.single(PART_2)))
        + either_part(sums.single_cycles, sums.single_product, keys=_SOUND_KEYS, sound=True),
    ),
    _false_cycle(WEAK_KEY, "indices", 85, (keys.INDICES, keys.INDICES._replace(since=1))),
    _false_cycle(OUTLINE_KEY, "outline+jet", 80, (keys.OUTLINE_AND_JET,)),
    _false_cycle(WEAK_KEY, "top-rows", 60, keys.TOPS),
    _false_cycle(NO_JET, "outline", 45, (keys.OUTLINE,)),
    _false_cycle(NO_JET, "rows-alone", 22, keys.TOPS_ALONE),
    _term("no-remainder", 24, "The rocks left over after the last cycle are dropped", sums.no_remainder),
    _term("no-lead-in", 22, "The rows before the cycle are left out", sums.no_lead_in_rows),
    _term("lead-in-rocks", 16, "The rocks before the cycle are not taken off the count", sums.no_lead_in_rocks),
    _term("from-floor", 18, "The cycle is taken to start at the floor", sums.cycle_from_floor),
    _term("remainder-from-floor", 14, "The rocks left over are measured from the floor", sums.remainder_from_floor),
)
