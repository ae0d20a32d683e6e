"""Text to proved answers: against the baseline, on longer patterns, and on bottomless ones."""

import json
import tracemalloc
from pathlib import Path
from statistics import median

from benchmarks import baseline
from benchmarks.inputs import pattern, rule_set
from benchmarks.timing import medians, print_table, seconds
from rockfall import Rules, Solution, solve
from rockfall.puzzle.counts import PART_1, PART_2
from rockfall.puzzle.jets import PUZZLE_JETS
from rockfall.puzzle.rules import PUZZLE
from rockfall.simulation.fast.spots import shared_table

BOTTOMLESS = [case["jets"] for case in json.loads(Path("tests/cases/bottomless.json").read_text())]


def answers(text: str) -> list[int]:
    solution = solve(text)
    return [solution.height(PART_1), solution.height(PART_2)]


def cold_answers(text: str) -> list[int]:
    shared_table.cache_clear()
    return answers(text)


def against_the_baseline() -> None:
    texts = [pattern(seed) + "\n" for seed in range(1000, 1100)]
    theirs, cold, warm = medians(texts, lambda text: baseline.solve(text.strip()), cold_answers, answers)
    print_table(
        ["10,091 jets, text to both answers", "Time", "Speed-up"],
        [
            ["Baseline, which guesses its cycle", theirs, ""],
            ["Rockfall, with the proof", cold, f"{theirs / cold:.1f}×"],
            ["Rockfall, once it has the tables for these rules", warm, f"{theirs / warm:.1f}×"],
        ],
    )


def _cost_per_rock(text: str) -> tuple[float, float, float]:
    time = seconds(lambda: solve(text))
    tracemalloc.start()
    rocks = solve(text).simulated
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return time, time / rocks, peak / rocks


def longer_patterns() -> None:
    sizes = [PUZZLE_JETS, 10 * PUZZLE_JETS, 1_000_000]
    runs = [[_cost_per_rock(pattern(seed, size)) for size in sizes] for seed in range(2000, 2007)]
    costs = [[median(values) for values in zip(*column, strict=True)] for column in zip(*runs, strict=True)]
    _, base_time, base_memory = costs[0]
    print_table(
        ["Jets", "Solve", "Time per rock", "Ratio", "Peak bytes per rock", "Ratio"],
        [
            [f"{size:,}", total, time, f"{time / base_time:.2f}", f"{memory:.0f}", f"{memory / base_memory:.2f}"]
            for size, (total, time, memory) in zip(sizes, costs, strict=True)
        ],
    )


def unusual_inputs() -> None:
    kinds: dict[str, list[tuple[str, Rules]]] = {
        "The 168 bottomless patterns": [(jets, PUZZLE) for jets in BOTTOMLESS],
        "The same, repeated to 10,000 jets": [(jets * (10_000 // len(jets)), PUZZLE) for jets in BOTTOMLESS],
        "100 random rule sets": [rule_set(seed) for seed in range(5000, 5100)],
    }
    rows = []
    for kind, problems in kinds.items():
        times = [seconds(lambda: solve(*problem)) for problem in problems]  # noqa: B023
        rows.append([kind, median(times), max(times)])
    print_table(["Solve", "Median", "Worst"], rows)


def _visit(solution: Solution, rock: int) -> None:
    height = solution.height(rock)
    solution.tower.rocks_in(height - 60, height, rock)
    solution.tower.fall(rock)


def jumps() -> None:
    rows = []
    for kind, texts in {"10,091 jets": map(pattern, range(3000, 3020)), "Bottomless": BOTTOMLESS[::9]}.items():
        solutions = [solve(text) for text in texts]
        first = median(seconds(lambda: _visit(solution, 1)) for solution in solutions)  # noqa: B023
        visits = [(solution, step) for solution in solutions for step in range(10)]
        near, *far = medians(
            visits, *(lambda at, rock=rock: _visit(at[0], rock + at[1]) for rock in (2000, 10**12, 10**100))
        )
        rows.append([kind, first, near, *(f"{time / near:.2f}×" for time in far)])
    print_table(["Going to a rock: 60 rows and its fall", "First view", "Rock 2,000", "10^12", "10^100"], rows)


def main() -> None:
    against_the_baseline()
    longer_patterns()
    jumps()
    unusual_inputs()
