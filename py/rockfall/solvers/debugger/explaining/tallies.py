"""The finding for a solver whose rocks land right, and whose count of their rows drifts away from the tower."""

import re

from rockfall.diagnosis.cycles.working import true_gain
from rockfall.solvers.debugger.explaining.findings import finding
from rockfall.solvers.debugger.explaining.parts import Part
from rockfall.solvers.debugger.messages import CodeFinding

_DRIFT = 40  # rows in a period; a gain that is less far out may be a slip in the subtraction
_NEAR = 5  # rows, by which a height may count a floor or a gap


def of_tally(part: Part) -> CodeFinding | None:
    """A wrong gain is no fault of the cycle's if a variable had been growing at that rate from the start."""
    division, product, steps = part.skip.division, part.skip.product, part.skip.steps
    gain = division and division.period > 0 and part.truth.cycle and true_gain(part.truth, division.period)
    if not division or not product or not steps or not gain or abs(product.by - gain) < _DRIFT:
        return None
    rocks = part.course.rocks(division.pushes)
    true = part.truth.height(rocks)
    drifted = true + (product.by - gain) * rocks / division.period
    numbers = {name: abs(int(text)) for name, text in steps[0].values.items() if re.fullmatch(r"-?[0-9]+", text)}
    if any(abs(number - true) <= _NEAR for number in numbers.values()) or part.seen < division.period:
        return None
    for name, number in numbers.items():
        if abs(number - drifted) < abs(drifted - true) / 4 and number != product.by:
            headline = f"The rocks land right, but `{name}` does not keep their height."
            way = "high" if number > true else "low"
            details = [f"After rock {rocks:,} it is too {way}, and it has drifted at the same rate as the gain is out."]
            setters = part.program.definitions({name.rpartition(".")[2]}, division.place)
            blames = [(each.place, "sets that height") for each in setters if each.reads]
            return finding(part.program, "simulation", headline, details, blames, steps)
    return None
