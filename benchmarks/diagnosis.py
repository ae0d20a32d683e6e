"""How long a diagnosis takes, and how often a random wrong number is given a cause."""

from collections.abc import Callable
from itertools import islice
from random import Random
from statistics import median

from benchmarks.inputs import pattern
from benchmarks.timing import print_table, seconds
from rockfall import Solution, solve
from rockfall.basics.jobs import finish
from rockfall.diagnosis.lab.keys import KEYS
from rockfall.diagnosis.lab.lab import Lab
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.matching.patterns import tame_patterns
from rockfall.diagnosis.report import Report
from rockfall.puzzle.jets import PUZZLE_JETS
from rockfall.puzzle.rules import draw_row

INPUTS = 10
DRAWS = 20  # wrong numbers of each kind, for each input

# How far from the right answer each part is drawn.
ERRORS = {
    "Part 1, within 10": {1: 10},
    "Part 1, within 100": {1: 100},
    "Part 2, within 10": {2: 10},
    "Part 2, within 3,000 (about one cycle)": {2: 3000},
    "Part 2, within 10^10": {2: 10**10},
    "Both, within 100 and 10^10": {1: 100, 2: 10**10},
}


def main() -> None:
    inputs = list(islice(tame_patterns(PUZZLE_JETS, 1), INPUTS))
    print_table(["Diagnosis of 10,091 jets", "Median", "Slowest"], _times(inputs))
    large = {"40 jets": solve(pattern(1, 40)), "A bottomless shaft": solve(">><><><>>><<")}
    large |= {f"{length:,} jets": solve(pattern(1, length)) for length in (100_000, 1_000_000)}
    print_table(["Both parts, no cause", "Time"], [[name, seconds(_unexplained(each))] for name, each in large.items()])
    print_table(["Random wrong answer", "Given a cause"], _chances(inputs))


def _diagnosis(truth: Solution, answers: dict[int, int], output: str | None = None) -> Callable[[], object]:
    return lambda: finish(Report(Case(truth), answers, output).work())


def _unexplained(truth: Solution) -> Callable[[], object]:
    """The slowest kind: every mistake is run to both parts, alone and in pairs."""
    return _diagnosis(truth, {1: 1, 2: 2})


def _times(inputs: list[Solution]) -> list[list[object]]:
    calls: dict[str, list[float]] = {}
    for truth in inputs:
        buggy = solve(truth.jets.pattern + "<")  # the final newline as a jet
        rows = buggy.tower.rows(0, buggy.height(2022), 2022)
        for name, call in {
            "Part 1": _diagnosis(truth, {1: buggy.height(2022)}),
            "Part 2": _diagnosis(truth, {2: buggy.height(10**12)}),
            "Both parts, no cause": _unexplained(truth),
            "A log of 2,022 heights": _diagnosis(
                truth, {}, "\n".join(f"rock {n}: height {buggy.height(n)}" for n in range(1, 2023))
            ),
            "A drawing of 2,022 rocks": _diagnosis(truth, {}, "\n".join(draw_row(row, 7) for row in reversed(rows))),
            f"The key lab, {len(KEYS)} keys": _lab(truth),
        }.items():
            calls.setdefault(name, []).append(seconds(call))
    return [[name, median(times), max(times)] for name, times in calls.items()]


def _lab(truth: Solution) -> Callable[[], object]:
    return lambda: list(map(finish, map(Lab(truth).outcome, KEYS)))


def _chances(inputs: list[Solution]) -> list[list[object]]:
    random = Random(0)
    hits = dict.fromkeys(ERRORS, 0)
    for truth in inputs:
        case = Case(truth)
        for name, errors in ERRORS.items():
            for _ in range(DRAWS):
                answers = {
                    part: truth.height(10**12 if part == 2 else 2022) + random.choice((-1, 1)) * random.randint(1, most)
                    for part, most in errors.items()
                }
                hits[name] += bool(finish(Report(case, answers).work()).causes)
    total = len(inputs) * DRAWS
    return [[name, f"{count} of {total} ({count / total:.0%})"] for name, count in hits.items()]
