"""Getting a solver to run on the user's input, which may take a few tries."""

import ast
import re
from dataclasses import replace

from rockfall.diagnosis.matching.case import PARTS
from rockfall.diagnosis.reading.answers import EXAMPLE_ANSWERS, last_number, read_answers
from rockfall.diagnosis.reading.numbers import Printed
from rockfall.puzzle.jets import EXAMPLE
from rockfall.solution import Solution, solve
from rockfall.solvers.debugger.messages import CodeAnswer
from rockfall.solvers.debugger.running.calls import offer_calls
from rockfall.solvers.debugger.running.flows import find_skips
from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.running.run import SECOND, Run, Setting
from rockfall.solvers.debugger.watching.scout import Scout

_PATIENCE = SECOND  # seconds that a solver may run on a guessed form of the input without taking a jet
_GLANCE = 0.05 * SECOND  # for seeing whether a call works
_NAME = "input.txt"
_WHOLE_PART = 5_000  # pushes
_MISTYPED = 500  # rocks


class Attempt:
    """One run at full speed, and its answers."""

    def __init__(self, setting: Setting, truth: Solution, limit: float) -> None:
        self.truth, self.run = truth, Run(setting, limit)
        run = self.run
        self.scout = scout = Scout(run, list(dict.fromkeys([truth.jets.pattern, EXAMPLE])))
        run.is_futile = lambda: bool(run.supply.guessed) and run.seconds > _PATIENCE and not scout.clock.builds
        run.is_test = self._is_test
        scout.go()
        parts = [*PARTS] * scout.has_skipped if setting.call else _parts_in(run.program)
        printed = read_answers(str(run.output), truth, parts) | read_answers(str(run.stdout), truth, parts)
        if not printed and not run.error and not run.timed_out:
            printed = read_answers(str(run.values), truth) or (
                last_number(str(run.stdout), truth, parts) if scout.clock.builds else {}
            )
        if (run.error or run.timed_out) and run.supply.gave_example:  # it never got as far on the input
            printed = {
                part: each
                for part, each in printed.items()
                if each.value != EXAMPLE_ANSWERS[part] or truth.jets.pattern == EXAMPLE
            }
        # "Part 2: None" is a part not done yet, and so is a 0 from code that has no way to skip.
        if 2 in printed and printed[2].value == 0 and not (scout.has_skipped or find_skips(run.program)):
            del printed[2]
        self.printed = {part: each for part, each in sorted(printed.items()) if re.match(r"-?[0-9]", each.text)}

    @property
    def answers(self) -> list[CodeAnswer]:
        """The parts printed, each with its verdict."""
        return [
            {
                "part": part,
                "printed": str(each.text[:100] if each.value is None else each.value),
                "correct": self._judge(part),
            }
            for part, each in self.printed.items()
        ]

    @property
    def wrong(self) -> dict[int, Printed]:
        """The wrong answers, by part."""
        return {part: each for part, each in self.printed.items() if self._judge(part) is False}

    @property
    def right(self) -> list[int]:
        """The parts that are right."""
        return [part for part in self.printed if self._judge(part)]

    @property
    def used_input(self) -> bool:
        """Whether the solver worked on the user's input, as far as can be told."""
        supply, pattern = self.run.supply, self.truth.jets.pattern
        is_chance = supply.gave_example and not supply.asked and pattern != EXAMPLE  # a wrong answer to the example
        if (self.right and not is_chance) or self.scout.used(pattern):
            return True
        # Jets that are badly misread may pass for the example's at first, but they do not go on as it does.
        took_example = any(supply.gave_example or EXAMPLE in "".join(each.taken) for each in self.scout.clock.builds)
        return bool(supply.asked) and not supply.guessed and not took_example

    def next_setting(self) -> Setting | None:
        """What to try instead, if this run says little of the user's input."""
        run, setting, builds = self.run, self.run.setting, self.scout.clock.builds
        if run.missing or isinstance(run.error, SyntaxError):
            return None
        place = run.program.statement(run.stack[0]) if run.error and run.stack else None
        # Without an argument, argv[-1] is the solver's own source, which it may take for the jets.
        lacks_argument = (place and "argv" in place.reads) or not (run.supply.asked or builds or self.right)
        is_untried = not setting.arguments or (
            bool(run.error) and not run.supply.asked and _NAME not in setting.arguments
        )
        if lacks_argument and is_untried and run.program.mentions("argv|argparse|click|typer"):
            return replace(setting, arguments=(_NAME, *setting.arguments))
        if self.used_input:
            return None
        if run.supply.guessed and not builds and not setting.as_lines:
            return replace(setting, as_lines=True)
        return replace(setting, everywhere=True) if run.supply.gave_example and not setting.everywhere else None

    def _is_test(self) -> bool:
        """An assertion between the parts is a test of the solver's. One in the middle of a build is a crash."""
        if self.run.program.mentions(r"except\b.*AssertionError"):
            return False
        for build in self.scout.clock.builds[-1:]:
            is_on_stray = build.stray and build.stray[0] == build.pushes
            return not is_on_stray and (build.pattern != self.truth.jets.pattern or build.pushes > _WHOLE_PART)
        return True

    def _judge(self, part: int) -> bool | None:
        printed, rocks = self.printed[part], PARTS[part]
        if not self.truth.knows(rocks) or printed.is_rounded(self.truth.height(rocks)):
            return None
        return printed.value == self.truth.height(rocks)


def _parts_in(program: Program) -> list[int]:
    """The parts whose counts of rocks, or something like them, are written in the code or may be passed to it."""
    nodes = [part for statement in program.statements for part in statement.parts]
    numbers = [each.value for each in nodes if isinstance(each, ast.Constant) and isinstance(each.value, int | float)]
    has_1 = any(abs(each - PARTS[1]) < _MISTYPED for each in numbers) or program.mentions(
        r"argv\[2|argparse|click|typer"
    )
    return [1] * has_1 + [2] * any(each.is_vast for each in program.statements)


def calls_to_offer(attempt: Attempt) -> tuple[list[str], bool]:
    """Code to run a solver that did nothing by itself, and whether the first was seen to get to the jets."""
    best: tuple[int, list[str]] = -1, []
    for calls in offer_calls(attempt.run.program.main):
        trial = Attempt(replace(attempt.run.setting, call=calls[0]), attempt.truth, _GLANCE)
        # Given the wrong form, `cycle(lines[0])` takes the first jet for ever.
        took_jets = any(len(set(build.taken)) > 1 or trial.run.error for build in trial.scout.clock.builds)
        if trial.right or (took_jets and not trial.run.error):
            return calls, True
        best = max(best, (int(took_jets), calls), key=lambda each: each[0])
    return best[1], best[0] > 0


def first_attempt(setting: Setting, truth: Solution, limit: float) -> tuple[Attempt, list[str]]:
    """The run to judge, and what was changed to get it."""
    attempt, notes = Attempt(setting, truth, limit), []
    while following := attempt.next_setting():
        if following.arguments != attempt.run.setting.arguments:
            notes.append("It was given the name of your input as its argument.")
        attempt = Attempt(following, truth, limit)
    return attempt, notes


def without_idle_newline(attempt: Attempt) -> Attempt | None:
    """The run without the input's final newline, if the solver's wrong answers are just the same then."""
    run, truth = attempt.run, attempt.truth
    if not attempt.wrong or run.timed_out or not any(build.stray for build in attempt.scout.clock.builds):
        return None
    counts = [PARTS[part] for part in attempt.wrong]
    # Our own tower tells much sooner than a run does whether one more jet may leave them as they are.
    longer = (solve(truth.jets.pattern + jet) for jet in "<>")
    if not any(all(each.knows(n) and each.height(n) == truth.height(n) for n in counts) for each in longer):
        return None
    other = Attempt(replace(run.setting, text=truth.jets.pattern), truth, 3 * run.seconds + SECOND)
    has_stray = any(build.stray for build in other.scout.clock.builds)
    return other if other.printed == attempt.printed and not has_stray else None
