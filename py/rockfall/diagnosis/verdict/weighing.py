"""Weighing every explanation of the clues against the others.

An explanation is a known mistake that fits, or some unknown fault in one of the four stages. Its odds are how often
such a thing happens, times the chance that it then gives each clue. A stage's share of all the odds is how sure we
are of it. So a known mistake counts for much where it matches thirteen digits, and for little where it matches a
number that many a fault would give. The chances are rough estimates; docs/debugging.md measures the outcome.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from math import prod
from typing import Literal, NamedTuple

from rockfall.diagnosis.cycles.odds import of_any_length, of_drift, of_slip
from rockfall.diagnosis.cycles.rate import NOISE
from rockfall.diagnosis.cycles.readings import Reading, false_sums
from rockfall.diagnosis.matching.causes import Cause
from rockfall.diagnosis.matching.evidence import DrawnTower, LoggedHeights
from rockfall.diagnosis.stages import STAGES, Stage
from rockfall.diagnosis.verdict.clues import Clues
from rockfall.diagnosis.verdict.example import of_example, of_example_by
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.counts import PART_1, PART_2

Sureness = Literal["sure", "likely", "lead"]
ByStage = tuple[float, float, float, float]  # reading, simulation, cycle, sum

_UNKNOWN_FAULT: ByStage = (0.01, 0.35, 0.25, 0.3)  # few faults in reading are not among the known mistakes
_RIGHT_PART_1: ByStage = (0.02, 0.02, 0.85, 0.65)  # a wrong simulation is then part 2's own, or lucky
_RIGHT_PART_2: ByStage = (0.02, 0.12, 0.01, 0.2)  # beside a wrong part 1, which then has code of its own
_SPELLS_NOTHING: ByStage = (0.002, 0.03, 0.15, 0.15)
_NO_TOWER: ByStage = (0.002, 0.02, 0.2, 0.04)  # and is no height that so many rocks could have
_OTHER_TOWER: ByStage = (0.03, 1, 0, 0)
_SAME_CYCLE: ByStage = (0.002, 0.008, 0.003, 0)  # a fault that leaves the period and gain as they are
_SKIPS_IN_PART_1 = 0.2  # the share of solvers whose part 1 rests on their cycle
_ALL_WEIGHTS = 2_200  # about the sum of the known mistakes' weights
_SECOND_FAULT = 0.1
_WILD_HEIGHT = 0.15  # rocks that overlap or hang in the air give a height that no tower has
_NEAR = 100  # rows; this close to the right answer, many faults give the same number
_TELLING = 20  # wrong heights, or rows, that no mistake matches by chance


class Explanation(NamedTuple):
    """A fault in a stage, with the known mistake that it is, or the way in which it takes the solver's cycle."""

    stage: Stage
    odds: float
    reading: Reading | None = None
    cause: Cause | None = None
    part: int | None = None  # the only one that `cause` gives, if it does not give everything


def shares(explanations: Sequence[Explanation]) -> dict[Stage, float]:
    """Each stage's share of the odds."""
    total = sum(each.odds for each in explanations) or 1
    return {stage: sum(each.odds for each in explanations if each.stage == stage) / total for stage in STAGES}


def unknown_faults(clues: Clues) -> list[Explanation]:
    """The explanations that need no known mistake."""
    of_stage = dict(zip(STAGES, map(prod, zip(_of_output(clues), _of_working(clues), strict=True)), strict=True))
    faults = [each._replace(odds=each.odds * of_stage[each.stage]) for each in _behind_cycle(clues)]
    weighed = [each._replace(odds=each.odds * _of_part_1(clues, each)) for each in faults]
    if clues.error(1) and clues.readings:  # part 1 may have a simulation of its own, with another fault
        odds = _later_faults(faults) * _SECOND_FAULT**2 * _of_another_tower(clues) * of_stage["simulation"]
        weighed.append(Explanation("simulation", odds))
    return [each._replace(odds=each.odds * of_example(clues, each.stage, each.reading)) for each in weighed]


def known_mistakes(clues: Clues, causes: Iterable[Cause], partial: Mapping[int, list[Cause]]) -> Iterator[Explanation]:
    """The explanations by a mistake that gives everything, or gives one part and needs a second fault for the rest."""
    of_working = dict(zip(STAGES, _of_working(clues), strict=True))
    for cause in causes:
        stage = cause.mistake.family.stage
        odds = cause.likelihood / _ALL_WEIGHTS * of_working[stage] * of_example_by(clues, cause)
        yield Explanation(stage, odds * _of_offset(cause), cause=cause)
    of_output = dict(zip(STAGES, _of_output(clues), strict=True))
    for part, found in partial.items():
        for cause in found:
            for stage, rest in _beside(clues, cause, part):
                odds = cause.likelihood / _ALL_WEIGHTS * rest * of_output[stage] * of_working[stage]
                odds *= of_example_by(clues, cause)
                yield Explanation(stage, odds, cause=cause if stage == cause.mistake.family.stage else None, part=part)


def _beside(clues: Clues, cause: Cause, part: int) -> Iterator[tuple[Stage, float]]:
    """For a mistake that gives one part, the first stage to go wrong and the chance of the other part."""
    stage = cause.mistake.family.stage
    if part == 2 and not clues.error(1):
        yield stage, _of_part_1(clues, Explanation(stage, 1)) * _of_offset(cause)
    elif part == 2 and cause.mistake.in_simulation:
        yield stage, max(_of_another_tower(clues), of_slip(clues.error(1))) * 3 * _SECOND_FAULT * _of_offset(cause)
    elif part == 2:
        yield stage, max(_of_part_1(clues, Explanation(stage, 1)), of_slip(clues.error(1))) * _SECOND_FAULT
    elif clues.error(2) or clues.stated:
        # Where part 2 spells a cycle of the true tower, a mistake in the simulation must be part 1's own.
        own = _RIGHT_PART_2[STAGES.index(stage)] if cause.mistake.in_simulation else 1
        for fault in _behind_cycle(clues):
            if fault.stage in ("cycle", "sum"):
                # Figures from another input say nothing of this solver's tower, right or wrong.
                is_copied = fault.reading and fault.reading.kind == "foreign"
                chance = 1 if is_copied else _SECOND_FAULT * (own if fault.reading else 1)
                yield min(stage, fault.stage, key=STAGES.index), fault.odds * chance
    else:
        yield stage, _RIGHT_PART_2[STAGES.index(stage)] if clues.is_right(2) else _SECOND_FAULT


def _of_offset(cause: Cause) -> float:
    """The chance that a second fault puts part 2 that far from a mistake's."""
    return _SECOND_FAULT * of_slip(cause.offset) if cause.offset else 1


def sureness_of_match(clues: Clues, cause: Cause, part: int | None = None) -> Sureness:
    """How unlikely it is that a mistake fits by chance: all of the clues, or only that `part`."""
    output, cycle = clues.wrong_output, clues.case.truth.cycle
    if part is None and isinstance(output, LoggedHeights) and len(output.heights) - output.agreeing >= _TELLING:
        return "sure"
    if part is None and isinstance(output, DrawnTower) and len(output.rows) - (output.row or 0) >= _TELLING:
        return "sure"
    if part != 1 and abs(clues.error(2)) > _NEAR:
        far = cycle is not None and abs(clues.error(2)) > _NEAR * cycle.gain
        return "sure" if far and not cause.offset and not clues.answers[2].rounding else "likely"
    if part is None and ((clues.stated and not clues.stated.correct) or (output and len(clues.evidence) > 1)):
        return "likely"
    return "likely" if cause.fits_example and clues.example and clues.example.correct is False else "lead"


def constant_error(clues: Clues) -> int:
    """The rows by which all of a log's first heights are too high, if that is the same for each. Else 0."""
    log, truth = clues.wrong_output, clues.case.truth
    if not isinstance(log, LoggedHeights) or len(log.heights) < len(truth.rules.parsed_shapes):
        return 0
    rocks = filter(truth.knows, islice(log.heights, _NEAR))
    errors = {log.heights[rock] - truth.height(rock) for rock in rocks if rock}
    return errors.pop() if len(errors) == 1 else 0


def _each_stage(odds: Iterable[float], reading: Reading | None = None) -> list[Explanation]:
    return [Explanation(stage, each, reading) for stage, each in zip(STAGES, odds, strict=True) if each]


def _later_faults(faults: Iterable[Explanation]) -> float:
    return sum(each.odds for each in faults if each.stage in ("cycle", "sum"))


def _behind_cycle(clues: Clues) -> list[Explanation]:
    """Unknown faults, weighed by part 2 or by a stated cycle that is false."""
    stated_false = clues.stated and not clues.stated.correct
    if not clues.error(2) and not stated_false:
        right = _RIGHT_PART_2 if clues.is_right(2) and clues.error(1) else (1, 1, 1, 1)
        return _each_stage(map(prod, zip(_UNKNOWN_FAULT, right, strict=True)))
    digits = 1 if stated_false else 2 * clues.answers[2].rounding + 1
    is_wild = not clues.is_a_tower(2) and clues.answers[2].given != 0  # which may only be a part not done yet
    faults = _each_stage(NOISE * digits * odds for odds in (_NO_TOWER if is_wild else _SPELLS_NOTHING))
    for reading in clues.readings:
        # Where a false cycle is stated, part 2 is as likely to lie where it does under each of them.
        odds = reading.odds * (of_drift(0) if stated_false and clues.error(2) else 1)
        if reading.doubt:
            faults.append(Explanation(reading.rival, odds * reading.doubt, reading))
            odds *= 1 - reading.doubt
        if reading.stage:
            faults.append(Explanation(reading.stage, odds, reading))
        else:
            faults += _each_stage((odds * share for share in _OTHER_TOWER), reading)
        if reading.kind == "true":
            faults += _each_stage((of_drift(clues.error(2), 10) * share for share in _SAME_CYCLE), reading)
    return faults


def _of_another_tower(clues: Clues) -> float:
    """The chance that a wrong simulation gives this part 1."""
    usual = (clues.answers[1].right or 0) / 50 + 1
    return of_drift(clues.error(1), usual) * (1 if clues.is_a_tower(1) else _WILD_HEIGHT)


def _of_part_1(clues: Clues, fault: Explanation) -> float:
    error, reading = clues.error(1), fault.reading
    if not error:
        return _RIGHT_PART_1[STAGES.index(fault.stage)] if clues.is_right(1) else 1
    # A fault at the very start or the very end puts both parts out by about as much.
    alike = of_drift(error - clues.error(2), 1.5) if clues.error(2) else 0
    if fault.stage == "sum":
        if abs(error) <= clues.case.truth.rules.tallest:
            return 0.35 * (alike + of_slip(error) / 2)
        return _SKIPS_IN_PART_1 * (alike + of_drift(error - clues.error(2), 100) + of_slip(error)) / 3
    chance = _of_another_tower(clues)
    if reading and reading.kind == "true":
        chance = 0.1 * chance + 0.9 * alike * clues.is_a_tower(1)
    elif reading:  # part 1 then grows at about the rate of part 2
        along = of_drift(clues.answers[1].given - PART_1 * reading.gain // reading.period, 12)
        if fault.stage == "cycle":  # each cycle that is skipped is out by the same rows
            truth = clues.case.truth
            excess = reading.gain - truth.height(PART_2) * reading.period / PART_2
            along = (along + of_drift(error - max(PART_1 // reading.period, 1) * excess, 2)) / 2
        chance = 0.1 * chance + 0.9 * along
        if fault.stage == "cycle" and reading.start is not None:  # and a false cycle gives its part 1 to the row
            sums = false_sums(clues.case.truth, Cycle(reading.start, reading.period, reading.gain), PART_1)
            chance = 0.7 * chance + 0.3 * sums.count(clues.answers[1].given) / len(sums)
    return chance * (_SKIPS_IN_PART_1 if fault.stage == "cycle" else 1)


def _of_output(clues: Clues) -> ByStage:
    """The chance of the log or drawing, as far as it is right."""
    case, output = clues.case, clues.output
    if not output or output.correct is None:
        return 1, 1, 1, 1
    wraps = case.rocks_before(len(case.truth.jets.pattern)) + 1  # the first rock to meet the last jet
    settled = min(case.truth.simulated, PART_1)
    if output.correct:
        simulation = 0.002 if output.rock >= settled else max(5 / (5 + output.rock), 0.2)
        return 0.002 if output.rock >= wraps + _NEAR else 1, simulation, 1, 1
    here = of_any_length(max(output.rock, 1))
    reading = 0.3 * here + (output.rock >= wraps) * 1.4 * of_drift(output.rock - wraps, 3)
    skipped = here if output.rock > case.truth.simulated else here / 1_000  # a log may go on past the skip
    rest = 0.01  # of the output, which a known mistake has to match too
    if constant_error(clues):
        return rest * here / 1_000, rest * here / 100, rest * skipped, rest
    return rest * reading, rest * here, rest * skipped, rest * skipped


def _of_working(clues: Clues) -> ByStage:
    """The chance of the figures. A false period with its gain is weighed more closely as a reading."""
    period, gain = clues.is_right("period"), clues.is_right("gain")
    shown = next((check.stage for check in clues.checks if check.right is False), None)
    if shown == "sum" or (period and gain):
        return 0.01, 0.005, 0.005, 1
    if False in (period, gain):
        tower = 0.05 if shown or period else 1
        return tower, tower, 1, 0.005
    return (0.1, 0.03, 0.3, 1) if period else (1, 1, 1, 1)
