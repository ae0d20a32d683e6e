"""What the same solver's answers to the puzzle's example say of its fault.

One number fits faults in several stages, but they seldom treat a second pattern alike. A wrong simulation is far out on
the example too, a slip in counting is a few rows out again, and a fixed cycle gives much the same part 2 for any input.
"""

from collections.abc import Mapping
from typing import Literal

from rockfall.basics.jobs import Job
from rockfall.diagnosis.cycles.rate import FURTHEST, reach
from rockfall.diagnosis.cycles.readings import Reading
from rockfall.diagnosis.matching.causes import Cause
from rockfall.diagnosis.matching.evidence import Answer
from rockfall.diagnosis.matching.probes import predict
from rockfall.diagnosis.stages import Stage
from rockfall.diagnosis.verdict.clues import Clues
from rockfall.errors import NoProofError

# An answer to the example is right, a slip away, from a cycle that so few jets cannot have given, or just far out.
Look = Literal["right", "close", "fixed", "far"]

_ONE_FAR_NUMBER = 0.04  # the example has few towers, so many faults share each
_UNHARMED: Mapping[Look, float] = {"right": 0.85, "close": 0.02, "fixed": 0.005, "far": 0.12}
_WRONG_TOWER: Mapping[Look, float] = {"right": 0.12, "close": 0.005, "fixed": 0.02, "far": 0.85}
_WRONG_START: Mapping[Look, float] = {"right": 0.1, "close": 0.03, "fixed": 0.02, "far": 0.85}
_WRONG_KEY: Mapping[Look, float] = {"right": 0.3, "close": 0.005, "fixed": 0.05, "far": 0.65}
_WRONG_FIGURE: Mapping[Look, float] = {"right": 0.02, "close": 0.005, "fixed": 0.1, "far": 0.85}
_FIXED_CYCLE: Mapping[Look, float] = {"right": 0.1, "close": 0.005, "fixed": 0.65, "far": 0.25}
_SLIP: Mapping[Look, float] = {"right": 0.1, "close": 0.4, "fixed": 0.01, "far": 0.01}
_WILD_SUM: Mapping[Look, float] = {"right": 0.06, "close": 0.2, "fixed": 0.3, "far": 0.4}
_SAME_LONG_CYCLE = 0.0002  # that a wrong simulation has for both patterns
_SECOND_FAULT = 0.1  # that only the example shows
_LONGEST = 8  # times the example's period; a wrong tower's is seldom longer


def look(clues: Clues, part: int) -> Look | None:
    """How a part of the example came out. None if it was not given."""
    example = clues.example
    if not example or part not in example.answers or not (cycle := example.case.truth.cycle):
        return None
    error = abs(example.error(part))
    if error <= (example.case.truth.rules.tallest if part == 1 else reach(cycle.gain)):
        return "close" if error else "right"
    if part == 1 or example.answers[2].rounding:
        return "far"
    periods = (each.period for each in example.readings if each.kind != "true")
    # Two patterns give one rate only if the jets play no part, and then every round of shapes is alike.
    longest = len(example.case.truth.rules.shapes) if _is_same_part_2(clues) else _LONGEST * cycle.period
    return "far" if any(period <= longest for period in periods) else "fixed"


def of_example(clues: Clues, stage: Stage, reading: Reading | None = None) -> float:
    """The chance of the example's answers, under an unknown fault."""
    harmed, unharmed = 1.0, 1.0
    for part in (1, 2):
        if seen := look(clues, part):
            share = _ONE_FAR_NUMBER if seen == "far" else 1
            if clues.error(part) if part in clues.answers else part == 2 or stage in ("reading", "simulation"):
                # The two parts go together, so the less likely counts.
                harmed = min(harmed, _chances(clues, part, stage, reading)[seen] * share)
            else:
                unharmed *= _UNHARMED[seen] * share
    return harmed * unharmed


def of_example_by(clues: Clues, cause: Cause) -> float:
    """The same, under a known mistake."""
    if cause.fits_example:
        return 1
    unknown = of_example(clues, cause.mistake.family.stage)
    return unknown if cause.fits_example is None else unknown * _SECOND_FAULT


def fits_example(clues: Clues, cause: Cause, only: Answer | None) -> Job[bool | None]:
    """Whether a mistake gives the example's answers as the solver does. None if that tells nothing.

    One that gives `only` one answer to the input is held to the same part, and as closely.
    """
    example, mistake, slack = clues.example, cause.mistake, only.rounding if only else 0
    given = [each for each in example.answers.values() if not only or each.part == only.part] if example else []
    # The example is often in the code, where a fault in reading the file does it no harm.
    if not example or not given or (mistake.family.in_file and all(each.correct for each in given)):
        return None
    try:
        for answer in given:
            printed = yield from predict(example.case, mistake, cause.methods, answer.part)
            if not any(each is not None and abs(each - answer.given) <= answer.rounding + slack for each in printed):
                return False
    except NoProofError:
        return None
    return True


def _is_same_part_2(clues: Clues) -> bool:
    own, other = clues.answers.get(2), clues.example and clues.example.answers.get(2)
    return bool(own and other and clues.is_a_tower(2) and abs(own.given - other.given) <= FURTHEST)


def _chances(clues: Clues, part: int, stage: Stage, reading: Reading | None) -> Mapping[Look, float]:
    kind = reading and reading.kind
    if stage in ("reading", "simulation"):
        if part == 2 and _is_same_part_2(clues):
            return {**_WRONG_TOWER, "fixed": _SAME_LONG_CYCLE}
        return _WRONG_START if kind == "true" else _WRONG_TOWER
    if stage == "sum":
        is_slip = kind == "true" if part == 2 else abs(clues.error(1)) <= clues.case.truth.rules.tallest
        return _SLIP if is_slip else _WILD_SUM
    return _FIXED_CYCLE if kind in ("foreign", None) else _WRONG_KEY if kind == "false" else _WRONG_FIGURE
