"""Everything besides solving, on a small, a puzzle-size and a large input: by API, then by command line."""

import subprocess
import sys
from collections import deque
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from textwrap import wrap

from benchmarks.inputs import pattern
from benchmarks.solving import BOTTOMLESS
from benchmarks.timing import print_table, seconds
from rockfall import Rules, solve
from rockfall.basics.jobs import finish
from rockfall.bridge import cycles, session
from rockfall.certificate import write_certificate
from rockfall.checker import verify
from rockfall.link import Link, read_link, write_link
from rockfall.puzzle.counts import PART_2
from rockfall.puzzle.jets import PUZZLE_JETS, read_jets
from rockfall.tower.table import csv_lines, entries, find_lookalikes

SIZES = 40, PUZZLE_JETS, 1_000_000
SEEDS = range(4000, 4003)

_Calls = dict[str, Callable[[], object]]


def _api(jets: str, _folder: Path) -> _Calls:
    solution = solve(jets)
    session.hold(solution)
    tower, top, certificate = solution.tower, solution.height(PART_2), write_certificate(solution)
    untidy = "My input\r\n" + "\r\n".join(wrap(" ".join(jets), 80))
    return {
        "Read clean text": lambda: read_jets(jets + "\n"),
        "Read spaced and wrapped text": lambda: read_jets(untidy),
        "Solve at width 9": lambda: solve(jets, Rules(width=9)),
        "Table: 10,000 rocks at 10^12, as CSV": lambda: deque(
            csv_lines(solution.rules, entries(tower, PART_2, PART_2 + 9999)), 0
        ),
        "Table: all rocks with one outline": lambda: finish(find_lookalikes(tower, 2000)),
        "Tower: 10,000 rows at 10^12": lambda: tower.rows(top - 10_000, top, PART_2),
        "Strips: 8 strips of 3,000 rows": lambda: finish(cycles.strips([*range(7), None], 0, 3000)),
        "Plots": lambda: finish(cycles.plots()),
        "Write and read a link": lambda: read_link(write_link(Link(jets))),
        "Write a certificate": lambda: write_certificate(solution),
        "Verify it": lambda: verify(certificate),
    }


def _run(*arguments: object) -> Callable[[], object]:
    return lambda: subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, check=False)


def _command_line(jets: str, folder: Path) -> _Calls:
    file, certificate = folder / "input.txt", folder / "certificate.json"
    file.write_text(jets + "\n")
    certificate.write_text(write_certificate(solve(jets)))
    commands: dict[str, list[object]] = {
        "solve": [file],
        "certificate": [file],
        "verify": [certificate],
        "trace": [file],
        "tower": [file, "--rocks", "1e12"],
        "diagnose": [file, "--part1", 1, "--part2", 2],
    }
    calls = {f"`rockfall {name}`": _run("-m", "rockfall", name, *arguments) for name, arguments in commands.items()}
    return {"Python's own start": _run("-c", ""), **calls}


def _measure(title: str, calls_for: Callable[[str, Path], _Calls]) -> None:
    times: dict[str, dict[int, list[float]]] = {}
    with TemporaryDirectory() as folder:
        for size in SIZES:
            for seed in SEEDS:
                for name, call in calls_for(pattern(seed, size), Path(folder)).items():
                    times.setdefault(name, {}).setdefault(size, []).append(seconds(call))
    heads = [title, *(f"{size:,} jets" for size in SIZES)]
    print_table(heads, ([name, *map(median, by_size.values())] for name, by_size in times.items()))


def main() -> None:
    _measure("API", _api)
    _measure("Command line", _command_line)
    certificates = [write_certificate(solve(jets)) for jets in BOTTOMLESS]
    times = [seconds(lambda: verify(certificate)) for certificate in certificates]  # noqa: B023
    print_table(["Verify", "Median", "Worst"], [["The 168 bottomless patterns", median(times), max(times)]])
