"""Mistakes in counting rocks, in finding the cycle and in extrapolating along it. The tower itself is right."""

from collections.abc import Callable, Iterable

from rockfall.diagnosis.lab import keys
from rockfall.diagnosis.mistakes import reruns, sums
from rockfall.diagnosis.mistakes.mistake import Family, Method, Mistake, either_part, part_2
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.counts import PART_1, PART_2

_CHECK_SUM = "Make the part 2 code answer for each count from 10,000 to 10,010, and compare with a direct simulation."
_CHECK_CYCLE = (
    "After the repeat, drop 5,000 more rocks without skipping. After each, the height must be exactly the gain "
    "more than it was one period earlier."
)
_SUM = (
    "# heights[n] is the height after n rocks, and heights[0] is 0\n"
    "cycles, rest = divmod(10**12 - start, period)\n"
    "answer = heights[start + rest] + cycles * gain"
)
_MEASURE = "start = seen[key]\nperiod = rocks - start\ngain = heights[rocks] - heights[start]"
_KEY = "key = (rocks % 5, jet, tuple(rows[-100:]))  # deeper than any rock falls"
_COUNT = "for _ in range(2022):\n    drop_rock()\nprint(len(rows))  # filled rows only, without the floor"
_BIG = "target = 10**12  # a 64-bit integer, as are the cycles and the height"

COUNT = Family(
    "rock-count",
    "sum",
    "The loop drops one rock too many or too few",
    "The loop stops one rock early or late: < for <=, or a count that starts at the other of 0 and 1.",
    "Ask for a single rock. The tower must then hold the first shape and nothing else.",
    _COUNT,
    spoils=True,
)
AFTER_SKIP = Family(
    "rock-count",
    "sum",
    "The count of rocks slips at the skip",
    "The count slips by one when the cycles are skipped, usually because the rock in hand is counted on one side of "
    "the skip and not on the other.",
    _CHECK_SUM,
    _SUM,
    spoils=True,
)
EXACT_SKIP = Family(
    "rock-count",
    "sum",
    "A skip that lands on the count overshoots",
    "When the whole cycles leave no rock over, the skip ends exactly on the count. Here the loop drops another rock "
    "before it looks.",
    "Make the part 2 code answer for your start plus ten periods. It must stop there, with no rock dropped after the "
    "skip.",
    "rocks += cycles * period\nif rocks == target:\n    break",
    spoils=True,
)
HEIGHT = Family(
    "rock-count",
    "sum",
    "The height is miscounted",
    "The tower is right, but what is printed is not its number of rows: it is a row's index, or counts the floor or "
    "the space above.",
    "Ask for a single rock. The height must be that rock's own: 1 for the flat bar.",
    _COUNT,
    spoils=True,
)
SKIP_ROW = Family(
    "rock-count",
    "sum",
    "The skip gains or loses a row",
    "The skip mixes two ways to measure: a count of rows on one side, and the index of the top row on the other.",
    _CHECK_SUM,
    _SUM,
    spoils=True,
)
ZEROS = Family(
    "rock-count",
    "sum",
    "The count has the wrong number of zeros",
    "Part 2 asks for a million million rocks: a 1 and twelve zeros.",
    "Print the count of rocks. It must be a 1 and twelve zeros.",
    _BIG,
)
WEAK_KEY = Family(
    "false-cycle",
    "cycle",
    "The key sees too little of the tower",
    "A key is what your solver remembers after each rock, to notice a repeat. Yours is the same at two moments at "
    "which the tower is not, so the rocks that follow land differently. That small error is then multiplied by "
    "hundreds of millions of cycles.",
    _CHECK_CYCLE,
    _KEY,
)
OUTLINE_KEY = Family(
    "false-cycle",
    "cycle",
    "The key sees only the outline",
    "A key is what your solver remembers after each rock, to notice a repeat. Yours holds the outline: the height of "
    "each column. That does not show the gaps under overhangs, and rocks can slide into those.",
    _CHECK_CYCLE,
    _KEY,
)
NO_JET = Family(
    "false-cycle",
    "cycle",
    "The key leaves out the jet",
    "A key is what your solver remembers after each rock, to notice a repeat. Yours leaves out the place in the jet "
    "pattern, and the top of the tower can look the same by chance while other jets are to come.",
    "Print the jet index at both ends of the cycle. They must be equal.",
    _KEY,
)
TERMS = Family(
    "extrapolation",
    "sum",
    "A term of the sum is missing or miscounted",
    "The answer has three terms: the rows before the cycle starts, the whole cycles, and the rows that the rocks left"
    " over add from the cycle's start. One of them is missing or miscounted.",
    _CHECK_SUM,
    _SUM,
)
NO_CYCLES = Family(
    "extrapolation",
    "sum",
    "The skipped rows are never added",
    "The cycles are taken off the count of rocks, but their rows are not added to the height. What is printed is only "
    "the tower that was simulated. A later repeat, with no cycle left to skip, may have set those rows back to 0.",
    _CHECK_SUM,
    _SUM,
)
REBUILT = Family(
    "extrapolation",
    "sum",
    "The rocks left over fall on a rebuilt tower",
    "After the skip, the tower is rebuilt from what the key saw of it. That leaves out a gap which one of the last "
    "rocks would have fallen into.",
    _CHECK_SUM,
    _SUM,
)
LEFTOVERS = Family(
    "leftover-state",
    "sum",
    "Part 2 begins where part 1 ended",
    "Part 2 needs an empty chamber, the first shape and the first jet. Here something is left over from part 1: a "
    "global, or an iterator that both parts share.",
    "Run part 2 alone, with part 1 commented out. It must print the same number.",
    "def height_after(count):\n    tower, jet, rocks = set(), 0, 0  # afresh for each part",
)
PERIOD = Family(
    "extrapolation",
    "cycle",
    "The period is taken as shapes times jets",
    "A rock uses several jets, and not always as many, so the number of shapes times the number of jets is not a "
    "period in rocks. The period has to be found by watching the state repeat.",
    _CHECK_CYCLE,
    _MEASURE,
)
FROM_FLOOR = Family(
    "extrapolation",
    "cycle",
    "The cycle is measured from the floor",
    "The period and the gain are differences between the two moments at which the key is the same. The rocks and rows"
    " before the first of them do not repeat.",
    _CHECK_CYCLE,
    _MEASURE,
)
NO_GAIN = Family(
    "extrapolation",
    "cycle",
    "The gain comes out as 0",
    "The gain is the height at one repeat less that at the last. Here one height is taken from itself, perhaps because "
    "the stored one is overwritten before it is read.",
    _CHECK_CYCLE,
    _MEASURE,
)
OVERFLOW = Family(
    "extrapolation",
    "sum",
    "A number overflows 32 bits",
    "Part 2 needs 41 bits. Somewhere it passes through a 32-bit integer.",
    "Print the count of rocks, and the height just before it is returned. Each must have 13 digits.",
    _BIG,
)
ROUNDING = Family(
    "extrapolation",
    "sum",
    "The sum is rounded to single precision",
    "A single-precision float keeps about seven digits, and part 2 has thirteen.",
    "Ask for one period more than 10^12 rocks. The answer must rise by exactly the gain.",
    _SUM,
)

# Where a solver's cycle starts depends on its key, and so does a sum that mishandles the lead-in or the remainder.
_SOUND_KEYS = (None, keys.OUTLINE_AND_JET, *keys.TOPS[7:])


def _false_cycle(family: Family, variant: str, weight: int, trusted: Iterable[keys.Key]) -> Mistake:
    methods = either_part(sums.looked_up, sums.resumed, keys=trusted)
    return Mistake(family, variant, weight, "A false cycle from the key of {keys}", methods=methods)


def _term(variant: str, weight: int, title: str, total: sums.Sum) -> Mistake:
    return Mistake(TERMS, variant, weight, title, methods=either_part(total, keys=_SOUND_KEYS, sound=True))


def _leftover(variant: str, weight: int, what: str, **left: bool) -> Mistake:
    totals = (sums.rerun_height(0), *((sums.rerun_height(PART_1), sums.rerun_growth) if "tower" in left else ()))
    methods = part_2(*totals, rerun=reruns.after_part_1(**left))
    return Mistake(LEFTOVERS, variant, weight, f"Part 2 begins with {what} that part 1 left", methods=methods)


def _from_floor(variant: str, weight: int, title: str, measure: Callable[[sums.Ledger], Cycle]) -> Mistake:
    methods = either_part(sums.WithCycle(measure), keys=(keys.INDICES, *_SOUND_KEYS), sound=True)
    return Mistake(FROM_FLOOR, variant, weight, title, methods=methods)


def _both_parts(family: Family, variant: str, weight: int, title: str, total: sums.Sum) -> Mistake:
    return Mistake(family, variant, weight, title, methods=(Method(total),), logged=family is HEIGHT)


# Small enough to come on top of a mistake in the simulation.
SLIPS = (
    _both_parts(COUNT, "one-more", 40, "One rock too many is dropped", sums.more_rocks(1)),
    _both_parts(COUNT, "one-fewer", 40, "One rock too few is dropped", sums.more_rocks(-1)),
    Mistake(AFTER_SKIP, "skip-more", 70, "One rock too many follows the skip", methods=part_2(sums.more_rocks(1))),
    Mistake(AFTER_SKIP, "skip-fewer", 70, "One rock too few follows the skip", methods=part_2(sums.more_rocks(-1))),
    _both_parts(HEIGHT, "row-fewer", 45, "The height is one too low", sums.more_rows(-1)),
    _both_parts(HEIGHT, "row-more", 40, "The height is one too high", sums.more_rows(1)),
    Mistake(SKIP_ROW, "skip-row-fewer", 30, "The skip loses one row", methods=part_2(sums.more_rows(-1))),
    Mistake(SKIP_ROW, "skip-row-more", 30, "The skip adds one row", methods=part_2(sums.more_rows(1))),
)

MISTAKES = (
    *SLIPS,
    _both_parts(HEIGHT, "gap", 8, "The height includes the gap above the tower", sums.with_gap),
    Mistake(ZEROS, "zero-fewer", 20, "The count has a zero too few", methods=part_2(sums.instead(PART_2 // 10))),
    Mistake(ZEROS, "zero-more", 20, "The count has a zero too many", methods=part_2(sums.instead(PART_2 * 10))),
    Mistake(ZEROS, "billion", 10, "The count has three zeros too few", methods=part_2(sums.instead(PART_2 // 1000))),
    Mistake(ZEROS, "unchanged", 8, "The count is still that of part 1", methods=part_2(sums.instead(PART_1))),
    Mistake(
        NO_CYCLES,
        "no-cycles",
        30,
        NO_CYCLES.title,
        methods=part_2(*map(sums.without_cycles, range(4))),
    ),
    Mistake(NO_GAIN, "no-gain", 4, NO_GAIN.title, methods=part_2(*map(sums.no_gain, range(4)))),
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
    _false_cycle(WEAK_KEY, "indices", 85, (keys.INDICES, keys.INDICES_LATE)),
    _false_cycle(OUTLINE_KEY, "outline+jet", 80, (keys.OUTLINE_AND_JET,)),
    _false_cycle(WEAK_KEY, "top-rows", 60, keys.TOPS),
    _false_cycle(NO_JET, "outline", 45, (keys.OUTLINE,)),
    _false_cycle(NO_JET, "rows-alone", 22, keys.TOPS_ALONE),
    _term("no-remainder", 24, "The rocks left over after the last cycle are dropped", sums.no_remainder),
    _term("no-lead-in", 22, "The rows before the cycle are left out", sums.no_lead_in_rows),
    _term("lead-in-rocks", 16, "The rocks before the cycle are not taken off the count", sums.no_lead_in_rocks),
    _term("from-floor", 18, "The cycle is taken to start at the floor", sums.cycle_from_floor),
    _term("remainder-from-floor", 14, "The rocks left over are measured from the floor", sums.remainder_from_floor),
    Mistake(
        EXACT_SKIP,
        "exact-skip",
        10,
        EXACT_SKIP.title,
        methods=either_part(sums.overshoots, keys=(keys.INDICES, *_SOUND_KEYS), sound=True),
    ),
    _from_floor("whole-height", 15, "The whole height at the repeat is taken as the gain", sums.whole_height_as_gain),
    _from_floor("floor-to-repeat", 15, "Everything up to the repeat is taken as the cycle", sums.floor_to_repeat),
    Mistake(
        LEFTOVERS,
        "everything",
        12,
        "Part 2 adds its rocks to those of part 1",
        methods=part_2(sums.more_rocks(PART_1), sums.growth_after(PART_1)),
    ),
    _leftover("jet", 12, "the jet", jet=True),
    _leftover("jet+shape", 8, "the jet and shape", jet=True, shape=True),
    _leftover("tower", 6, "the tower", tower=True),
    _leftover("tower+jet", 8, "the tower and jet", tower=True, jet=True),
    Mistake(
        REBUILT,
        "rebuilt",
        6,
        REBUILT.title,
        methods=tuple(
            Method(sums.rebuilt_remainder, key, late=True, sound=True, rerun=reruns.rebuilt_from(key))
            for key in (keys.OUTLINE_AND_JET, *(keys.Key(rows=rows) for rows in (1, 4, 8, 10, 16, 20)))
        ),
    ),
)
