"""The verdict: the stage that the weighing points to, how sure that is, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from rockfall.basics.words import plural
from rockfall.diagnosis.cycles.rate import is_telling
from rockfall.diagnosis.cycles.readings import Reading, false_reading
from rockfall.diagnosis.cycles.working import FIGURES
from rockfall.diagnosis.lab.keys import Key
from rockfall.diagnosis.stages import GOES_WRONG_IN, STAGES, Stage
from rockfall.diagnosis.verdict.clues import Clues
from rockfall.diagnosis.verdict.example import look
from rockfall.diagnosis.verdict.weighing import (
    Explanation,
    Sureness,
    constant_error,
    shares,
    sureness_of_match,
    unknown_faults,
)
from rockfall.proof.cycle import Cycle

_SURE, _LIKELY, _CLEARED = 0.97, 0.75, 0.05  # shares of the odds
_HEDGES: dict[Sureness, str] = {"sure": "goes", "likely": "probably goes", "lead": "may go"}


class Verdict(NamedTuple):
    """Where a solver first goes wrong. `stage` and `sureness` are None if nothing is wrong, or that cannot be told.

    `cleared` are the stages shown to be right. `spoiler`, if any, is a `summary` that tells the right answer.
    """

    stage: Stage | None = None
    sureness: Sureness | None = None
    cleared: Sequence[Stage] = ()
    headline: str = ""
    summary: str = ""
    spoiler: str = ""
    reading: Reading | None = None
    key: Key | None = None  # the one that gives the reading's false cycle, if that is known

    @property
    def false_cycle(self) -> Cycle | None:
        """The cycle whose two moments were confused, if they are known."""
        reading = self.reading
        return Cycle(reading.start, reading.period, reading.gain) if reading and reading.start is not None else None


def decide(clues: Clues, explanations: Sequence[Explanation]) -> Verdict:
    """The verdict on clues of which some are wrong."""
    share = shares(explanations)
    stage = max(STAGES, key=share.__getitem__)
    cleared = _cleared(clues, share)
    if share[stage] < _LIKELY:
        rivals = [GOES_WRONG_IN[each] for each in STAGES if share[each] > (1 - _LIKELY) / 2]
        reading = _reading(explanations)
        summary = f"The fault may lie in {', or in '.join(rivals)}."
        if not clues.is_a_tower(1):
            summary += f" {_no_tower(None)}"
        if any(each.cause and not each.part for each in explanations):
            summary += " A known mistake fits, but so do other faults."
        summary = f"{reading.growth} {summary}" if reading and reading.kind != "true" else summary
        return Verdict(None, None, cleared, "This does not yet show where your solver goes wrong.", summary)

    ours = [each for each in explanations if each.stage == stage]
    best, reading = max(ours, key=lambda each: each.odds), _reading(ours)
    sureness: Sureness = "sure" if share[stage] >= _SURE else "likely"
    unaided = shares([each for each in explanations if not each.cause])[stage]
    if best.cause and unaided < _LIKELY and sureness_of_match(clues, best.cause, best.part) == "lead":
        sureness = "lead"
    headline = f"Your solver {_HEDGES[sureness]} wrong in {GOES_WRONG_IN[stage]}."
    if reading and best.cause and stage in ("reading", "simulation"):
        reading = None
    key = best.cause.key if best.cause else None
    if best.cause and (repeat := best.cause.repeat) and sureness != "lead":
        reading = false_reading(repeat, best.odds, "your solver takes for the same")
    summary, spoiler = _reason(clues, best, reading), ""
    if reading and reading.kind == "true" and stage == "sum":
        way = "high" if clues.error(2) > 0 else "low"
        summary = f"Your cycle is right, and the sum is too {way}."
        spoiler = f"Your cycle is right, and the sum is {plural(abs(clues.error(2)), 'row')} {way}."
    return Verdict(stage, sureness, cleared, headline, summary, spoiler, reading, key)


def acquit(clues: Clues) -> Verdict:
    """The verdict on clues of which none is wrong."""
    if clues.is_right(2):
        return Verdict(cleared=STAGES)
    return Verdict(cleared=_cleared(clues, shares(unknown_faults(clues))))


def _cleared(clues: Clues, share: dict[Stage, float]) -> Sequence[Stage]:
    """The first stages, if something is right that they had a part in. No clue clears the reading alone."""
    tower = clues.is_right(1) or clues.right_rocks or clues.readings or clues.is_right("period")
    if not tower or share["reading"] + share["simulation"] > _CLEARED:
        return ()
    cycle = clues.is_right("gain") or any(reading.kind == "true" for reading in clues.readings)
    return STAGES[:3] if cycle and share["sum"] >= 1 - _CLEARED else STAGES[:2]


def _reading(explanations: Sequence[Explanation]) -> Reading | None:
    """The likeliest way to take the solver's cycle, unless it may well be chance."""
    reading = max((each for each in explanations if not each.cause), key=lambda each: each.odds).reading
    return reading if reading and is_telling(reading) else None


def _reason(clues: Clues, best: Explanation, reading: Reading | None) -> str:
    wrong = next((check for check in clues.checks if check.right is False and check.stage == best.stage), None)
    if wrong and not (reading and reading.stage):
        return f"The first of your figures that is wrong is the {FIGURES[wrong.term]}."
    if reading and reading.kind == "foreign" and best.stage == "cycle":
        fixed = " Nor can the example have the cycle that you use for it." * (look(clues, 2) == "fixed")
        return f"{reading.growth} That fits nothing in this input.{fixed} Were those figures found for another one?"
    if reading and reading.kind == "foreign" and clues.is_right(1):
        return f"{reading.summary} Part 1 is right, so look at what part 2 does in its own way."
    if reading and reading.kind != "true":
        return reading.summary
    if best.cause:
        return _match(clues, best)
    if error := constant_error(clues):
        return f"Every height is too {'high' if error > 0 else 'low'} by the same amount, so the rocks land rightly."
    if output := clues.wrong_output:
        if best.stage == "reading":
            return "Your tower is right until the jets run out and start again."
        return f"The first rock that is seen to go wrong is rock {output.rock:,}." if output.rock else output.summary
    if not clues.is_a_tower(1):
        return _no_tower(best.stage)
    if reason := _by_example(clues, best.stage):
        return reason
    if best.stage == "sum":
        right = "Your period and gain are right" if clues.is_right("gain") else "Your number is close"
        return f"{right}, so look at how the rocks and rows are counted."
    if best.stage == "cycle":
        if not clues.is_a_tower(2):
            return "No tower of part 2's rocks can have that height. That mostly comes of a wrong period or gain."
        if look(clues, 2) == "fixed":
            return "Your part 2 for the example is from no cycle that so few jets could have. Is yours fixed?"
        return "Your tower is right, but it does not grow at the rate that your figures give it."
    return "Part 1 is a height that a tower could have, but is further off than a slip in counting would make it."


def _by_example(clues: Clues, stage: Stage) -> str:
    looks = {look(clues, part) for part in clues.answers if clues.error(part)} - {None}
    if stage == "sum" and looks == {"close"}:
        return "On the example you are only a little out, so look at how the rocks and rows are counted."
    if stage == "simulation" and looks == {"far"}:
        return "On the example you are further out than a slip in counting would make you."
    return ""


def _no_tower(stage: Stage | None) -> str:
    rocks = "So" if stage == "sum" else "Either rocks overlap or hang in the air, or"
    return f"No tower of 2,022 rocks can have that height. {rocks} what is printed is not the whole tower's height."


def _match(clues: Clues, best: Explanation) -> str:
    assert best.cause
    given = "output" if clues.output else "numbers" if len(clues.evidence) > 1 else "number"
    if best.part and best.cause.offset:
        return (
            "Your tower grows at exactly the rate that a known mistake gives it, though its heights are not the same."
        )
    if best.part:
        return f"A known mistake gives your part {best.part}, though not the rest, so there may be two faults."
    if best.cause.offset:
        return "Your tower grows at exactly the rate that a known mistake gives it, and the sum is off as well."
    if sureness_of_match(clues, best.cause) == "lead":
        return f"A known mistake gives the same {given}. But so do many other faults, so this is only a lead."
    too = ", for the example too" * bool(best.cause.fits_example)
    return f"A solver with one known mistake prints exactly your {given}{too}."
