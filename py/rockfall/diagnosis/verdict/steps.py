"""What to do next: a step that the user has not taken yet, and that can settle something."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rockfall.diagnosis.cycles.working import FIGURES, Term
from rockfall.diagnosis.matching.causes import Suspect
from rockfall.diagnosis.matching.evidence import DrawnTower
from rockfall.diagnosis.verdict.clues import Clues
from rockfall.diagnosis.verdict.words import Verdict
from rockfall.puzzle.counts import PART_1
from rockfall.puzzle.jets import EXAMPLE

Wanted = Literal["part1", "part2", "example1", "example2", "heights", "tower", Term]


class Step(NamedTuple):
    """A thing to do, and what it asks the user to give."""

    words: str = ""
    wanted: Sequence[Wanted] = ()


def next_step(clues: Clues, verdict: Verdict, lead: Suspect | None) -> Step:
    """`lead` is the likeliest known mistake, if it may be chance. No step is needed where all is right."""
    if rounded := next((answer for answer in clues.answers.values() if answer.verdict == "rounded"), None):
        return Step(f"Print part {rounded.part} as a whole number, with every digit. Keep it in an integer throughout.")
    if clues.correct is not False and clues.example and clues.example.correct is False:
        return Step("To look into your answers to the example, give them with the example as the input.")
    if clues.correct is not False:
        return _go_on(clues, verdict)
    is_open = (lead or not verdict.stage) and not (clues.output or clues.checks)
    if is_open and not clues.example and clues.case.truth.jets.pattern != EXAMPLE:
        return _on_example(clues)
    if lead and not clues.error(2) and 2 not in clues.answers and not clues.output:
        # A cause that is held back as a spoiler can still be put to the test.
        test = lead.family.confirm if lead.family.spoils else "The quickest test is the one under “To confirm”."
        return Step(f"{test} Or give your part 2, which has enough digits to tell mistakes apart.", ["part2"])
    if verdict.stage in ("cycle", "sum") or (verdict.stage is None and verdict.cleared):
        return _in_the_sum(clues, verdict)
    return _in_the_tower(clues)


def _on_example(clues: Clues) -> Step:
    """Nearly everyone has run the example already, so this is the quickest thing to ask for."""
    wanted: list[Wanted] = ["example1" if part == 1 else "example2" for part in clues.answers]
    words = "Give what your solver prints for the puzzle's example"
    if 2 not in clues.answers:
        words, wanted = f"{words}, or your part 2", [*wanted, "part2"]
    return Step(f"{words}. Faults that look alike here mostly differ there.", wanted)


def _go_on(clues: Clues, verdict: Verdict) -> Step:
    if 2 in clues.answers or clues.correct is None:
        return Step()
    if clues.is_right("gain"):
        return Step("Your cycle is right. Give your part 2, and the sum is checked as well.", ["part2"])
    if verdict.cleared:
        words = "Your rocks fall as they should. Go on to the cycle: give your part 2, or its start, period and gain."
        return Step(words, ["part2", "start", "period", "gain"])
    if clues.output:
        return _longer_log(clues)
    return _figures(clues, "start", "period", "gain") or Step()


def _in_the_tower(clues: Clues) -> Step:
    output = clues.output
    if not output and 1 not in clues.answers:
        words = "Give your part 1, or the height after each rock. Either shows whether your rocks fall as they should."
        return Step(words, ["part1", "heights"])
    if not output:
        return Step("Give the height after each rock. That shows the first rock to go wrong, if any does.", ["heights"])
    if output.correct is not False:
        return _longer_log(clues) if output.rock < PART_1 else _figures(clues, *FIGURES) or _SMALL_COUNTS
    if isinstance(output, DrawnTower):
        rock = f"rock {output.rock:,}" if output.rock else "the rock that fills that cell"
        return Step(f"Print each move of {rock}, and compare them with its true fall.")
    words = f"A rock can land wrongly and leave the height right. Draw your tower after rock {max(output.rock, 1):,}"
    return Step(f"{words}, down to the floor, to find the very rock.", ["tower"])


def _longer_log(clues: Clues) -> Step:
    wanted: Wanted = "tower" if isinstance(clues.output, DrawnTower) else "heights"
    return Step("Your output shows no fault as far as it goes. Give more of it, from rock 1 to rock 2,022.", [wanted])


_SMALL_COUNTS = Step(
    "Make the same code answer for 1, 2, 3 and then 10,000 rocks, and compare with a direct simulation. "
    "How the error changes with the count shows which term is off."
)


def _in_the_sum(clues: Clues, verdict: Verdict) -> Step:
    if any(check.right is False and check.stage == "sum" for check in clues.checks):
        return Step("Put that figure right, work the sum out again, and give the new part 2.", ["part2"])
    is_read = verdict.reading and verdict.reading.stage
    if verdict.stage == "cycle" and (is_read or clues.stated or clues.is_right("period") is False):
        return Step(
            "Let your solver find the cycle itself: remember the next shape, the next jet and the top 100 rows after "
            "each rock. When those come again, the period and gain are the rocks and rows added since."
        )
    if verdict.stage and not clues.error(2) and not clues.checks:
        return _SMALL_COUNTS
    terms = [*FIGURES][: 3 if verdict.stage == "cycle" else None]
    return _figures(clues, *terms) or _SMALL_COUNTS


def _figures(clues: Clues, *terms: Term) -> Step | None:
    """Asks for those of the terms that are still missing."""
    missing = [term for term in terms if getattr(clues.working, term) is None]
    if not missing:
        return None
    *first, last = (FIGURES[term] for term in missing)
    names = f"{', '.join(first)} and {last}" if first else last
    return Step(f"Give the {names} that your solver found, to have {'each' if first else 'it'} checked.", missing)
