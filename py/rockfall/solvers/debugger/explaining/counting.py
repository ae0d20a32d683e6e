"""Findings of the last two stages, for a solver whose rocks land right: the cycle that it trusts, and its sum."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rockfall.basics.words import plural
from rockfall.diagnosis.cycles.rate import reach, read_cycle
from rockfall.diagnosis.cycles.working import Working, check_working, true_gain
from rockfall.diagnosis.matching.case import PARTS
from rockfall.diagnosis.reading.numbers import Printed
from rockfall.puzzle.counts import PART_1, PART_2
from rockfall.solvers.debugger.explaining.findings import Blame, finding
from rockfall.solvers.debugger.messages import CodeFinding
from rockfall.solvers.debugger.running.run import Run
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.watching.course import Course
from rockfall.solvers.debugger.watching.skipping import LEAST_LEFT, Division, Skip
from rockfall.solvers.debugger.watching.watch import Track

_NEAR_ALL = range(PART_2 - 10**8, PART_2 + 10)  # part 2's rocks, less those that were dropped


class Evidence(NamedTuple):
    """The first run, its `wrong` answers by part, and the builds on the user's pattern."""

    run: Run
    course: Course
    wrong: Mapping[int, Printed]
    tracks: Sequence[Track]
    early_skip: Skip


class Counting:
    """Judges how a solver gets from its rocks to one part's answer."""

    def __init__(self, evidence: Evidence, part: int) -> None:
        self._run, self._course, self._wrong, tracks, early = evidence
        self._program, self._truth, self._part = self._run.program, self._course.truth, part
        self._printed = self._wrong.get(part)
        skips: list[tuple[Track | None, Skip]] = [(None, early), *((track, track.skip) for track in tracks)]
        mine = [
            each for each in skips if (division := each[1].division) and (division.rocks >= LEAST_LEFT) == (part == 2)
        ]
        longest = max(tracks, key=lambda track: track.follower.right, default=None)
        self._track, self._skip = mine[-1] if mine else (None, Skip())
        self._tracks, self._seen = tracks, longest.follower.right if longest else 0

    def find(self) -> CodeFinding | None:
        """The cycle's finding, or else the sum's. None if the evidence can't tell."""
        truth, answer = self._truth, self._printed.value if self._printed else None
        is_near = False
        if self._part == 2 and truth.cycle and answer is not None:
            is_near = abs(answer - truth.height(PART_2)) <= reach(truth.cycle.gain)
        division = self._skip.division
        if division and truth.cycle and not is_near and (self._part == 1 or division.rocks in _NEAR_ALL):
            return self._of_cycle(division) or self._of_sum()
        if is_near or (self._part == 1 and self._seen >= PART_1 - 100):
            return self._of_sum()
        if division and true_gain(truth, division.period):
            return self._of_sum()
        return self._from_number(answer) if self._part == 2 and answer else None

    def _of_cycle(self, division: Division) -> CodeFinding | None:
        program, period, product = self._program, division.period, self._skip.product
        gain, right_gain = product and product.by, true_gain(self._truth, period)
        if right_gain and gain == right_gain:
            return None
        if right_gain and not product:
            return self._from_number(self._printed.value or 0) if self._printed and self._part == 2 else None
        moments = division.repeat and (
            self._course.rocks(division.repeat.first),
            self._course.rocks(division.repeat.again),
        )
        if moments and division.repeat and (moments[1] - moments[0] > period or moments[1] - moments[0] < period - 1):
            moments = (moments[1] - period, moments[1]) if self._are_alike(moments[1] - period, moments[1]) else None
        elif moments and moments[1] - moments[0] != period:
            moments = None
        checks = check_working(self._truth, Working(moments[0] if moments else None, period, gain))
        details = [check.summary for check in checks if check.right is False and check.term != "start"]
        is_measured = moments and gain in (None, self._truth.height(moments[1]) - self._truth.height(moments[0]))
        divides = (division.place, f"divides by a period of {period:,}")
        if fixed := [*self._constants(period, "period"), *self._constants(gain or 0, "gain")][: 2 * (not moments)]:
            headline = f"{program.where(fixed[0][0])} {fixed[0][1]}, which does not hold for this input."
            blames = [*fixed, divides]
        elif moments and division.repeat and is_measured:
            place = division.repeat.place
            rocks = f"after rock {moments[0]:,} and after rock {moments[1]:,}"
            headline = f"{program.where(place)} takes the tower {rocks} for the same."
            details += ["What comes next depends on the shape, the jet and every cell that a rock can still reach."]
            blames = [(place, "finds the key again"), *self._setters(place, None, "makes the key"), divides]
        elif right_gain and product:
            headline = (
                f"The period is right, but {program.where(product.place)} counts {plural(product.by, 'row')} for each."
            )
            blames = [
                *self._setters(product.place, product.by, "sets the gain"),
                (product.place, "multiplies by the gain"),
            ]
            moments = None
        else:
            headline = (
                f"{program.where(division.place)} divides by a period of {plural(period, 'rock')}, which is false."
            )
            blames = [*self._setters(division.place, period, "sets the period"), divides]
            moments = None
        found = finding(program, "cycle", headline, details, blames, self._skip.steps)
        found["moments"] = moments or None
        return found

    def _are_alike(self, first: int, second: int) -> bool:
        return first >= 0 and (second - first) % len(self._truth.rules.forms) == 0

    def _from_number(self, answer: int) -> CodeFinding | None:
        """What the digits of part 2 say, where the solver's own division was not seen."""
        reading, cycle = read_cycle(self._truth, answer), self._truth.cycle
        is_sound = bool(cycle and self._seen >= cycle.start + cycle.period - 20)
        if not reading or not (reading.stage or is_sound):
            if is_sound and 0.5 < answer / self._truth.height(PART_2) < 2:
                headline = (
                    "The rocks land right, but part 2 grows at the wrong rate, so its period or its gain is wrong."
                )
                return finding(self._program, "cycle", headline)
            return None
        fixed = [*self._constants(reading.period, "period"), *self._constants(reading.gain, "gain")]
        headline = (
            "The cycle is right, and the sum is not."
            if reading.stage == "sum"
            else "The cycle that it trusts is false."
        )
        found = finding(self._program, reading.stage or "cycle", headline, [reading.summary], fixed)
        if reading.kind == "false" and reading.start is not None:
            found["moments"] = reading.start, reading.start + reading.period
        return found

    def _of_sum(self) -> CodeFinding:
        """No sentence says how far off the answer is, since that would give it away."""
        division, product = self._skip.division, self._skip.product
        words, blames = self._count_of_rocks() if not division else self._terms(division)
        blames += [
            (step.place, "is part of the sum") for step in reversed(self._skip.steps) if self._is_sum(step.place)
        ]
        blames += [(each.place, "is part of the sum") for each in (division, product) if each]
        printer = self._run.printer_of(self._printed.text) if self._printed else []
        for place in printer[:1]:
            blames += [*self._setters(place, None, "goes into the answer")[:2], (place, "prints the answer")]
        headline = (
            "The cycle is right, and the sum is not."
            if division or self._part == 2
            else "The rocks land right, and part 1 is miscounted."
        )
        return finding(self._program, "sum", headline, [words], blames, self._skip.steps)

    def _count_of_rocks(self) -> tuple[str, list[Blame]]:
        """For a part that skips nothing."""
        answer = self._printed.value if self._printed else None
        counts = [self._course.rocks(track.build.pushes) for track in self._tracks if track.follower.right]
        if self._part == 2 or not counts:
            return "", []
        count = min(counts, key=lambda count: abs(count - PART_1))
        if count != PART_1 and abs(count - PART_1) < 100 and answer == self._truth.height(count):
            limits = [each for near in (count, count - 1, count + 1, PART_1) for each in self._constants(near, "")]
            return f"It drops {count:,} rocks, not {PART_1:,}.", [
                (place, "counts the rocks") for place, _ in limits[:2]
            ]
        return "The number that it prints is not the height of its own tower after 2,022 rocks.", []

    def _terms(self, division: Division) -> tuple[str, list[Blame]]:
        where, rocks, product = self._program.where, PARTS[self._part], self._skip.product
        answer = self._printed.value if self._printed else None
        if self._part == 2 and division.rocks not in _NEAR_ALL:
            words = f"{where(division.place)} starts from {division.rocks:,} rocks. Part 2 has {rocks:,}."
            return words, [
                (division.place, "divides the rocks"),
                *self._setters(division.place, None, "goes into that"),
            ]
        for other in self._skip.divisions.values():
            if (
                other.for_remainder
                and other.period == division.period
                and (other.rocks - division.rocks) % other.period
            ):
                words = (
                    f"{where(division.place)} counts the cycles in {division.rocks:,} rocks, but {where(other.place)} "
                    f"takes what is left over of {other.rocks:,}."
                )
                return words, [(other.place, "takes the remainder"), (division.place, "counts the cycles")]
        if not product or answer is None:
            return "", []
        error = answer - self._truth.height(rocks)
        skipped, multiplies = product.cycles * division.period, [(product.place, "multiplies the cycles by the gain")]
        if abs(error) > product.by / 2 and abs(error - round(error / product.by) * product.by) <= 3:
            return f"The count of whole cycles on {where(product.place)} is wrong.", multiplies
        dropped = self._course.rocks(self._track.build.pushes) if self._track else 0
        outside = answer - product.cycles * product.by
        if dropped + skipped == rocks:
            return (
                "Every rock is dropped or skipped, but what is added to the skipped rows is not its tower's height.",
                [],
            )
        if abs(outside - self._truth.height(dropped)) <= 1 and abs(dropped + skipped - rocks) < 3 * division.period:
            words = (
                f"It drops {dropped:,} rocks and skips {skipped:,}, which makes {dropped + skipped:,}, not {rocks:,}."
            )
            return words, [(division.place, "counts the cycles")]
        way = "many" if error > 0 else "few"
        return f"The rocks before the first whole cycle and after the last are given too {way} rows.", []

    def _is_sum(self, place: Place) -> bool:
        """Whether a line adds things up."""
        statement = self._program.statement(place)
        adds = statement and any(isinstance(part, ast.BinOp) for part in statement.parts)
        return bool(
            statement
            and (isinstance(statement.node, ast.AugAssign) or adds)
            and not statement.decides
            and "print" not in statement.reads
        )

    def _setters(self, place: Place, value: int | None, why: str) -> list[Blame]:
        """The lines that set what a line reads; only what has that `value`, if its variables were recorded."""
        statement = self._program.statement(place)
        names = statement.reads if statement else set()
        if value is not None:
            names = names & {
                name.rpartition(".")[2]
                for step in self._skip.steps
                for name, text in step.values.items()
                if text in (str(value), f"{value}.0")
            }
        nearest: dict[str, Place] = {}
        for each in self._program.definitions(names, place):
            if not (isinstance(each.node, ast.Assign) and not each.reads and value is None):  # such as `seen = {}`
                nearest.setdefault(min(each.writes & names), each.place)
        return [(each, why) for each in list(nearest.values())[:3]]

    def _constants(self, number: int, name: str) -> Iterator[Blame]:
        """The lines on which a number is written out, unless it is small enough to be there by chance."""
        for statement in self._program.statements if number > 30 else ():
            for part in statement.parts:
                if isinstance(part, ast.Constant) and part.value == number:
                    yield Place(statement.place.path, part.lineno), f"fixes the {name} at {number:,}"
