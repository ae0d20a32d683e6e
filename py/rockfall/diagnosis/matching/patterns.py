"""Generated jet patterns, the same on every machine."""

from collections.abc import Iterator
from itertools import chain, count, cycle

from rockfall.basics.jobs import finish
from rockfall.puzzle.jets import PUZZLE_JETS, Jets
from rockfall.solution import Solution, search

_RUNS = (1, 1, 2, 2, 3, 3, 3, 4, 4, 2)  # like puzzle inputs, never more than four jets in a row
_DEEPEST_FALL = 64
_BUDGET = 200_000
# Seeds for the traps that a few puzzle inputs hold: a fall of 60 rows, and a false cycle for the outline and jet.
_DEMANDING = (36, 300)


def generate(length: int, seed: int) -> str:
    """A pattern of short runs to the left and right."""
    # A generator of our own, since `random` promises the same choices only within one version of Python.
    state = seed
    runs, total = [], 0
    for jet in cycle("<>" if seed % 2 else "><"):
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        runs.append(jet * _RUNS[(state >> 33) % len(_RUNS)])
        total += len(runs[-1])
        if total >= length:
            break
    return "".join(runs)[:length]


def is_tame(solution: Solution) -> bool:
    """Whether a tower behaves as those of puzzle inputs do: every column grows, and no rock falls far."""
    if not solution.cycle or not solution.proof or solution.proof.shafts:
        return False
    tower, end = solution.tower, solution.cycle.start + solution.cycle.period
    grows = min(tower.columns(end + solution.cycle.period)) > min(tower.columns(end))
    return grows and solution.tower.longest_fall - solution.rules.gap < _DEEPEST_FALL


def solve_quickly(pattern: str) -> Solution:
    """Solve under the puzzle's rules, giving up early on a pattern that is hard to prove."""
    return finish(search(Jets(pattern), budget=_BUDGET))


def tame_patterns(length: int, seed: int) -> Iterator[Solution]:
    """Patterns of that length that behave as puzzle inputs do, solved. Few of under 20 jets do."""
    solutions = (solve_quickly(generate(length, seed * 1_000_003 + number)) for number in count())
    return filter(is_tame, solutions)


def puzzle_inputs(seed: int) -> Iterator[Solution]:
    """Patterns like puzzle inputs, solved: two demanding ones, then others that depend on the seed."""
    demanding = (solve_quickly(generate(PUZZLE_JETS, each)) for each in _DEMANDING)
    return chain(demanding, tame_patterns(PUZZLE_JETS, seed + 1))
