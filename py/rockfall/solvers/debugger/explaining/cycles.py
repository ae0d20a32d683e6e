"""Findings of the cycle stage: the rocks land right, but the period or the gain is false."""

from rockfall.basics.words import plural
from rockfall.diagnosis.cycles.rate import FURTHEST, read_cycle
from rockfall.diagnosis.cycles.working import Working, check_working, true_gain
from rockfall.puzzle.counts import PART_1, PART_2
from rockfall.solvers.debugger.explaining.findings import Blame, finding
from rockfall.solvers.debugger.explaining.parts import UNCHECKED, Part
from rockfall.solvers.debugger.messages import CodeFinding
from rockfall.solvers.debugger.watching.skipping import Division

_KEY_ADVICE = "What comes next depends on the shape, the jet and every cell that a rock can still reach."


def of_cycle(part: Part) -> CodeFinding | None:
    """The finding, if the cycle that a part trusts can be shown to be false."""
    division, product = part.skip.division, part.skip.product
    if part.has_true_rate or not part.truth.cycle or (division and division.rocks < division.period):
        return None
    if division and not division.period:
        return _of_no_period(part, division)
    right_gain = true_gain(part.truth, division.period) if division else None
    if division and right_gain and product and product.by == right_gain:
        return None
    # A wrong tower has a period of its own, so a false one says nothing until the rocks are known to be right.
    is_sound = division and part.seen >= min(part.course.rocks(division.pushes), PART_1) - UNCHECKED
    if division and not (part.seen or _fixed(part, division.period, None)):
        is_sound = False  # No rock was seen at all.
    if division and part.divides_its_rocks and (product if right_gain else is_sound):
        return _of_figures(part, division)
    return _of_digits(part, part.answer) if part.number == 2 and part.answer else None


def _of_no_period(part: Part, division: Division) -> CodeFinding:
    headline = f"{part.program.where(division.place)} divides by a period of 0 rocks."
    advice = "A cycle runs from one moment to a later one. Its key must differ until more rocks have landed."
    blames = [*part.setters(division.place, "sets the period", 0), (division.place, "divides by the period")]
    return finding(part.program, "cycle", headline, [advice, _KEY_ADVICE], blames, part.skip.steps)


def _of_figures(part: Part, division: Division) -> CodeFinding:
    """From the period that it divides by, and the gain that it multiplies."""
    where, period, product = part.program.where, division.period, part.skip.product
    gain = product.by if product else None
    moments = _confused(part, division, gain)
    start = moments[0] if moments else division.repeat and part.course.rocks(division.repeat.again) - period
    checks = check_working(part.truth, Working(start, period, gain))
    details = [check.summary for check in checks if check.right is False and check.term != "start"]
    blames = [*part.setters(division.place, "sets the period", period), (division.place, "divides by the period")]
    if moments and division.repeat:
        place, (first, second) = division.repeat.place, moments
        headline = f"{where(place)} takes the tower after rock {first:,} and after rock {second:,} for the same."
        blames = [(place, "finds the key again"), *part.setters(place, "goes into the key"), *blames]
        details.append(_KEY_ADVICE)
    elif fixed := _fixed(part, period, gain):
        headline = f"{where(fixed[0][0])} {fixed[0][1]}, which does not hold for this input."
        blames = [*fixed, *blames]
    elif product and true_gain(part.truth, period):
        headline = f"{where(product.place)} counts {plural(product.by, 'row')} for each period of {period:,} rocks."
        blames = [*part.setters(product.place, "sets the gain", gain), (product.place, "multiplies the gain"), *blames]
    else:
        headline = f"{where(division.place)} divides by a false period of {plural(period, 'rock')}."
    found = finding(part.program, "cycle", headline, details, blames, part.skip.steps)
    found["moments"] = moments
    return found


def _confused(part: Part, division: Division, gain: int | None) -> tuple[int, int] | None:
    """The two moments with the same key, if the period and the gain were rightly measured between them."""
    if not division.repeat:
        return None
    first, again = map(part.course.rocks, division.repeat[1:])
    if (again - first) % division.period:
        return None
    for start in (again - division.period, first):  # a key may have come up more than twice
        end = start + division.period
        if start >= first and gain in (None, part.truth.height(end) - part.truth.height(start)):
            return start, end
    return None


def _of_digits(part: Part, answer: int) -> CodeFinding | None:
    """From what part 2 spells out, where the solver's own division was not seen."""
    reading, cycle = read_cycle(part.truth, answer), part.truth.cycle
    rocks_are_right = cycle and part.seen >= cycle.start + cycle.period - UNCHECKED
    fixed = _fixed(part, reading.period, reading.gain) if reading else []
    is_false = reading and reading.stage == "cycle" and (part.seen or fixed)
    if reading and (is_false or (reading.kind == "foreign" and rocks_are_right)):
        found = finding(part.program, "cycle", "The cycle that it trusts is false.", [reading.summary], fixed)
        if reading.kind == "false" and reading.start is not None:
            found["moments"] = reading.start, reading.start + reading.period
        return found
    if rocks_are_right and abs(part.error or 0) > FURTHEST and 0.2 < answer / part.truth.height(PART_2) < 5:
        return finding(part.program, "cycle", "Part 2 grows at the wrong rate, so its period or its gain is false.")
    return None


def _fixed(part: Part, period: int, gain: int | None) -> list[Blame]:
    periods = part.constants(period, f"fixes the period at {period:,}")
    return [*periods, *(part.constants(gain, f"fixes the gain at {gain:,}") if gain else ())]
