"""Solve every short pattern, check each against brute force, and keep the records.

python3 build.py bench census [--longest 20] [--save]
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from rich.progress import track

from benchmarks.brute_force import agrees, past_the_proof
from rockfall import Solution, solve

RECORDS = Path(__file__).with_name("census.json")
_CHUNK = 2048


@dataclass
class Tally:
    """Counts by outcome, the patterns that failed, and the best pattern for each record."""

    counts: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)
    records: dict[str, tuple[Fraction | int, str]] = field(default_factory=dict)

    def offer(self, record: str, score: Fraction | int, jets: str) -> None:
        """Patterns come shortest first, and a tie goes to the earlier."""
        if record not in self.records or score > self.records[record][0]:
            self.records[record] = score, jets

    def add(self, other: Tally) -> None:
        self.counts += other.counts
        self.failures += other.failures
        for record, (score, jets) in other.records.items():
            self.offer(record, score, jets)


def pattern_number(number: int) -> str:
    """Pattern 2 is `<`, 3 is `>`, 4 is `<<`, and so on: the bits after the leading one."""
    return f"{number:b}"[1:].replace("0", "<").replace("1", ">")


def survey(numbers: Iterable[int]) -> Tally:
    """Solve and check those patterns."""
    tally = Tally()
    for jets in map(pattern_number, numbers):
        solution = solve(jets)
        cycle, proof = solution.cycle, solution.proof
        if not (cycle and proof and agrees(solution, past_the_proof(solution))):
            tally.counts["wrong" if cycle else "unproved"] += 1
            tally.failures.append(jets)
            continue
        tally.counts["bottomless" if proof.shafts else "one front"] += 1
        tally.offer("longest period", cycle.period, jets)
        tally.offer("latest start", cycle.start, jets)
        tally.offer("fastest growth", Fraction(cycle.gain, cycle.period), jets)
        tally.offer("slowest growth", -Fraction(cycle.gain, cycle.period), jets)
        if not proof.shafts:
            tally.offer("deepest bounded fall", solution.tower.longest_fall, jets)
    return tally


def _describe(solution: Solution) -> dict[str, object]:
    assert solution.cycle
    assert solution.proof
    fall = {} if solution.proof.shafts else {"fall": solution.tower.longest_fall}
    return {"jets": solution.jets.pattern, **vars(solution.cycle), **fall}


def main() -> None:
    parser = argparse.ArgumentParser(description="Solve and check every short pattern, on all cores.")
    parser.add_argument("--longest", type=int, default=20, help="the most jets in a pattern")
    parser.add_argument("--save", action="store_true", help=f"write the result to {RECORDS.name}, for the gallery")
    options = parser.parse_args()

    began = time.monotonic()
    numbers = range(2, 2 << options.longest)
    chunks = [numbers[at : at + _CHUNK] for at in range(0, len(numbers), _CHUNK)]
    total = Tally()
    with ProcessPoolExecutor() as pool:
        for tally in track(pool.map(survey, chunks), "Census", len(chunks)):
            total.add(tally)
    result = {
        "longest": options.longest,
        "patterns": len(numbers),
        "counts": {name: total.counts[name] for name in ("one front", "bottomless", "unproved", "wrong")},
        "failures": total.failures,
        "records": {name: _describe(solve(jets)) for name, (_, jets) in total.records.items()},
    }
    text = json.dumps(result, indent=2) + "\n"
    print(f"{text}{time.monotonic() - began:.0f} s")
    if options.save:
        RECORDS.write_text(text)
    raise SystemExit(bool(total.failures))
