"""Inputs that are hard to prove: the CPU time to solve each, beside the time to verify its certificate.

python3 build.py bench proofs
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.inputs import pattern, rule_set
from benchmarks.timing import print_table
from rockfall import Rules, Solution, solve
from rockfall.certificate import write_certificate
from rockfall.checker import verify


def typo(unit: str, length: int, index: int) -> str:
    """A unit repeated to that length, with the jet at `index` flipped."""
    jets = (unit * (length // len(unit) + 1))[:length]
    return jets[:index] + (">" if jets[index] == "<" else "<") + jets[index + 1 :]


HARD_CASES = [
    (typo("><>>><><", 1000, 570), Rules()),
    (typo("<>>><><>", 328, 58), Rules()),
    (pattern(5), Rules(width=32)),
    (typo("><", 922_827, 461_699), Rules()),
]


class Timed(NamedTuple):
    """A solution, and CPU seconds. Without a proof there is nothing to verify."""

    solution: Solution
    solving: float
    verifying: float

    @property
    def verified_in_time(self) -> bool:
        return self.verifying <= 3 * self.solving + 1


def solve_and_verify(jets: str, rules: Rules) -> Timed:
    """With the default budget and the default limit. Raises CertificateError if the checker refuses."""
    solution, solving = _timed(lambda: solve(jets, rules))
    return Timed(solution, solving, _timed(lambda: verify(write_certificate(solution)))[1] if solution.proof else 0.0)


def _timed[T](call: Callable[[], T]) -> tuple[T, float]:
    began = time.process_time()
    return call(), time.process_time() - began


def main() -> None:
    names = [
        "`><>>><><` to 1,000 jets, index 570 flipped",
        "`<>>><><>` to 328 jets, index 58 flipped",
        "10,091 random jets, width 32",
        "`><` to 922,827 jets, index 461,699 flipped",
    ]
    problems = dict(zip(names, HARD_CASES, strict=True))
    problems["1,000,000 random jets"] = pattern(2000, 1_000_000), Rules()
    problems["Rule set 1266, with two towers side by side"] = rule_set(1266)
    rows = []
    for name, problem in problems.items():
        timed = solve_and_verify(*problem)
        rocks = f"{timed.solution.simulated:,}" if timed.solution.proof else "no proof"
        rows.append([name, rocks, timed.solving, timed.verifying, "yes" if timed.verified_in_time else "no"])
    print_table(["Input", "Rocks in the proof", "Solve", "Verify", "Within 3× plus 1 s"], rows)
