"""A short unit, repeated, with one jet flipped: the kind of pattern that a person can type and is hardest to prove.

python3 build.py bench typos [--count 100000] [--longest 1000] [--seed 1]
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random

from rich.progress import track

from benchmarks.proofs import solve_and_verify, typo
from benchmarks.timing import print_table
from rockfall import Rules, solve

_EASY = 30_000  # steps; a pattern that needs more is also timed and verified


def sample(count: int, longest: int, seed: int) -> list[tuple[str, int, int]]:
    """The arguments for `typo`: a unit of 1 to 8 jets, a length and an index, each drawn evenly."""
    random, typos = Random(seed), []
    for _ in range(count):
        unit = "".join(random.choices("<>", k=random.randint(1, 8)))
        length = random.randint(len(unit), longest)
        typos.append((unit, length, random.randrange(length)))
    return typos


def examine(arguments: tuple[str, int, int]) -> tuple[str, float]:
    """The outcome, and the seconds that a hard pattern took to solve."""
    jets = typo(*arguments)
    if solve(jets, budget=_EASY).proof:
        return f"proved within {_EASY:,} steps", 0.0
    timed = solve_and_verify(jets, Rules())
    if not timed.solution.proof:
        return "unproved", timed.solving
    return "proved later, and verified" + ("" if timed.verified_in_time else " too slowly"), timed.solving


def main() -> None:
    parser = argparse.ArgumentParser(description="Solve a seeded sample of patterns with one typo, on all cores.")
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--longest", type=int, default=1000, help="the most jets in a pattern")
    parser.add_argument("--seed", type=int, default=1)
    typos = sample(**vars(parser.parse_args()))
    with ProcessPoolExecutor() as pool:
        results = list(track(pool.map(examine, typos, chunksize=50), "Typos", len(typos)))
    print_table(["Outcome", "Patterns"], sorted(Counter(outcome for outcome, _ in results).items()))
    print(f"The slowest solve took {max(seconds for _, seconds in results):.2f} s.")
    for arguments, (outcome, _) in zip(typos, results, strict=True):
        if outcome.endswith(("unproved", "slowly")):
            print(f"typo{arguments}: {outcome}")
