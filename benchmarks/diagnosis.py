"""How long a diagnosis takes beside a baseline solve, and how often a random wrong number is given a cause.

    python3 build.py bench diagnosis [MANIFEST INPUT]

With a manifest, it measures how often the stage is right instead. That is a JSON list of solvers, each with a `name`,
the answers that it `printed` for the input as {"1": n, "2": n}, a `status`, and the `stage` of its first fault.
Those whose status is "wrong" are diagnosed, first from those answers alone and then with their `example` answers too.
"""

import json
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from typing import get_args

from benchmarks import baseline
from benchmarks.inputs import pattern
from benchmarks.timing import print_table, seconds
from rockfall import Solution, solve
from rockfall.basics.jobs import finish
from rockfall.diagnosis.cycles.working import Working
from rockfall.diagnosis.lab.keys import KEYS
from rockfall.diagnosis.lab.lab import Lab
from rockfall.diagnosis.matching.case import PARTS, Case
from rockfall.diagnosis.matching.patterns import tame_patterns
from rockfall.diagnosis.report import Report
from rockfall.diagnosis.verdict.weighing import Sureness
from rockfall.puzzle.jets import PUZZLE_JETS
from rockfall.puzzle.rules import PUZZLE_SHAPES, Rules, draw_row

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

# The plus with one arm out of place. No known mistake gives this tower, so all that are possible have to be tried.
UNKNOWN = Rules(shapes=[".##\n##.\n.#." if name == "+" else picture for name, picture in PUZZLE_SHAPES.items()])

OUTCOMES = "Right stage", "Wrong stage", "No stage"

Call = Callable[[], object]


def main() -> None:
    if sys.argv[1:]:
        if len(sys.argv) != 3:
            sys.exit("Give both a manifest and the input that its solvers were run on, or neither.")
        for with_example in (False, True):
            _accuracy(Path(sys.argv[1]), Path(sys.argv[2]), with_example)
        return
    inputs = list(islice(tame_patterns(PUZZLE_JETS, 1), INPUTS))
    print_table(["Diagnosis of 10,091 jets", "Median", "In baseline solves", "Slowest, in those"], _times(inputs))
    print_table(["An unknown fault, both parts", "Time", "For each jet"], _sizes())
    print_table(["Random wrong answer", "Given a lead", "Given a cause or a cycle"], _chances(inputs))


def _accuracy(manifest: Path, jets: Path, with_example: bool) -> None:
    case = Case(solve(jets.read_bytes().decode()))
    crlf = case.truth.jets.ending != "\n"
    counts: dict[str, Counter[str]] = {name: Counter() for name in ("All", *get_args(Sureness))}
    misses: list[list[object]] = []
    for entry in json.loads(manifest.read_bytes()):
        if entry["status"] != "wrong":
            continue
        answers, example = (
            {int(part): number for part, number in numbers.items() if number is not None}
            for numbers in (entry["printed"], entry.get("example", {}) if with_example else {})
        )
        verdict = finish(Report(case, answers, example=example, crlf=crlf).work()).verdict
        outcome = OUTCOMES[2 if not verdict.stage else verdict.stage != entry["stage"]]
        for name in filter(None, ("All", verdict.sureness)):
            counts[name][outcome] += 1
        if verdict.stage != entry["stage"]:
            misses.append([entry["name"], entry["stage"], verdict.stage or "none", verdict.sureness or ""])
    rows = [
        [name, count.total(), *(f"{count[each]} ({count[each] / (count.total() or 1):.1%})" for each in OUTCOMES)]
        for name, count in counts.items()
    ]
    print_table([f"Verdicts{', with the example' * with_example}", "Wrong answers", *OUTCOMES], rows)
    print_table(["Missed", "Its stage", "The verdict", "Sureness"], misses)


def _answers(solution: Solution, *parts: int) -> dict[int, int]:
    return {part: solution.height(PARTS[part]) for part in parts}


def _diagnosis(truth: Solution, answers: Mapping[int, int], output: str | None = None) -> Call:
    return lambda: finish(Report(Case(truth), answers, output, Working(), crlf=False).work())


def _first_verdict(truth: Solution, answers: Mapping[int, int]) -> Call:
    def call() -> object:
        report = Report(Case(truth), answers, crlf=False)
        return next((report.verdict for _ in report.work() if report.has_verdict), None)

    return call


def _calls(truth: Solution) -> dict[str, Call]:
    jets = truth.jets.pattern
    newline, unknown = solve(jets + "<"), solve(jets, UNKNOWN)
    log = "\n".join(f"rock {n}: height {newline.height(n)}" for n in range(1, 2023))
    drawing = "\n".join(draw_row(row, 7) for row in reversed(newline.tower.rows(0, newline.height(2022), 2022)))
    return {
        "A known mistake, both parts": _diagnosis(truth, _answers(newline, 1, 2)),
        "A known mistake, part 1 alone": _diagnosis(truth, _answers(newline, 1)),
        "A sum that is 25 rows low": _diagnosis(truth, {1: truth.height(2022), 2: truth.height(10**12) - 25}),
        "Two numbers that no tower gives": _diagnosis(truth, {1: 1, 2: 2}),
        "An unknown fault in the simulation, to its stage": _first_verdict(truth, _answers(unknown, 1, 2)),
        "The same, to the last mistake": _diagnosis(truth, _answers(unknown, 1, 2)),
        "The same, from part 1 alone": _diagnosis(truth, _answers(unknown, 1)),
        "The same, from part 2 alone": _diagnosis(truth, _answers(unknown, 2)),
        "A log of 2,022 heights": _diagnosis(truth, {}, log),
        "A drawing of 2,022 rocks": _diagnosis(truth, {}, drawing),
        f"The key lab, {len(KEYS)} keys": lambda: list(map(finish, map(Lab(truth).outcome, KEYS))),
    }


def _times(inputs: list[Solution]) -> list[list[object]]:
    times: dict[str, list[tuple[float, float]]] = {}
    for truth in inputs:
        unit = seconds(lambda jets=truth.jets.pattern: baseline.solve(jets))  # type: ignore[misc]
        for name, call in _calls(truth).items():
            took = seconds(call)
            times.setdefault(name, []).append((took, took / unit))
    rows: list[list[object]] = []
    for name, pairs in times.items():
        took_all, ratios = zip(*pairs, strict=True)
        rows.append([name, median(took_all), f"{median(ratios):.1f}", f"{max(ratios):.1f}"])
    return rows


def _sizes() -> list[list[object]]:
    rows: list[list[object]] = []
    for length in (1_000, 10_000, 100_000, 1_000_000):
        jets = pattern(1, length)
        took = seconds(_diagnosis(solve(jets), _answers(solve(jets, UNKNOWN), 1, 2)))
        rows.append([f"{length:,} jets", took, took / length])
    return rows


def _chances(inputs: list[Solution]) -> list[list[object]]:
    random = Random(0)
    counts = {name: [0, 0] for name in ERRORS}
    for truth in inputs:
        case = Case(truth)
        for name, errors in ERRORS.items():
            for _ in range(DRAWS):
                answers = {
                    part: truth.height(PARTS[part]) + random.choice((-1, 1)) * random.randint(1, most)
                    for part, most in errors.items()
                }
                report = finish(Report(case, answers).work())
                sureness = {report.sureness(suspect) for suspect in report.suspects}
                reading = report.verdict.reading
                is_specific = bool(sureness - {"lead"} or (reading and reading.kind != "true"))
                counts[name][is_specific] += bool(sureness or is_specific)
    total = len(inputs) * DRAWS
    return [[name, *(f"{count} of {total} ({count / total:.1%})" for count in pair)] for name, pair in counts.items()]
