"""The share of random rule sets that are proved, and a check of each by the checker and by brute force.

python3 build.py bench other_rules [--count 2000]
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from rich.progress import track

from benchmarks.brute_force import agrees, agrees_with_fast, past_the_proof
from benchmarks.inputs import rule_set
from benchmarks.proofs import solve_and_verify
from rockfall import Solution

_MAX_PUSHES = 2_000_000  # the plain simulator is quadratic on deep falls


def examine(seed: int) -> tuple[str, str]:
    """How the rule set of that seed was proved, and what brute force makes of it."""
    timed = solve_and_verify(*rule_set(seed))
    solution = timed.solution
    rocks = past_the_proof(solution)
    plain = agrees(solution, rocks, _MAX_PUSHES)
    if plain:
        check = "agrees with the plain simulator"
    elif plain is None and not solution.proof:
        check = "no extrapolation to check"
    elif plain is None and agrees_with_fast(solution, rocks):
        check = "agrees with the fast simulator"
    else:
        check = "WRONG"
    return _outcome(solution) + ("" if timed.verified_in_time else ", slow to verify"), check


def _outcome(solution: Solution) -> str:
    if solution.proof:
        hiding = ", with hidden columns" if solution.proof.hidden else ""
        return f"proved, {len(solution.proof.shafts) + 1} front(s){hiding}"
    tower, end = solution.tower, solution.simulated
    deepest = max(tower.rock(n).pushes for n in range(max(end - 5000, 1), end + 1))
    return "unproved, falls keep deepening" if deepest > tower.height(end) // 20 else "unproved, no repeat seen"


def main() -> None:
    parser = argparse.ArgumentParser(description="Solve and check seeded random rule sets, on all cores.")
    parser.add_argument("--count", type=int, default=2000)
    seeds = range(parser.parse_args().count)
    with ProcessPoolExecutor() as pool:
        results = list(track(pool.map(examine, seeds), "Rule sets", len(seeds)))
    print("| Outcome | Brute force | Rule sets |\n|---|---|---|")
    for (outcome, check), count in sorted(Counter(results).items()):
        print(f"| {outcome} | {check} | {count} |")
    print("\nUnproved seeds:", *(seed for seed in seeds if results[seed][0].startswith("unproved")))
    raise SystemExit(any(check == "WRONG" for _, check in results))
