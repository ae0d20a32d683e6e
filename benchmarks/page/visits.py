"""Navigation to answers, and the solver inside Pyodide, each beside the baseline."""

import json
import shutil
from argparse import Namespace
from collections.abc import Iterator, Sequence
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserType

from benchmarks.page.setting import Row, opened, published, puzzle, stock_site
from tests.support.hosting import Host
from tools.environment import CACHE
from tools.website import DIST

RACE = """
import sys, time
sys.path.insert(0, "/rockfall.zip")
import rockfall
from rockfall.simulation.fast.spots import entry_tables

def ours(jets):
    entry_tables.cache_clear()
    solution = rockfall.solve(jets)
    return solution.height(2022), solution.height(10**12)

def milliseconds(solver, jets):
    start = time.perf_counter()
    solver(jets)
    return (time.perf_counter() - start) * 1000

lambda jets: [milliseconds(solver, jets) for solver in (ours, solve)]
"""


def visit(chromium: BrowserType, profile: str, host: Host, pasted: str) -> tuple[float, int]:
    """Milliseconds to the answers for an input pasted at once, and all the bytes that the visit fetched."""
    with opened(chromium, profile) as page:
        page.add_init_script(f"addEventListener('DOMContentLoaded', () => (window.shown = probe.paste({pasted})))")
        host.sent = 0
        page.goto(host.url)
        elapsed = page.evaluate("shown")
        page.wait_for_timeout(3000)  # The user reads the answers, while caches fill.
        return elapsed, host.sent


def measure_visits(chromium: BrowserType, options: Namespace) -> Iterator[Row]:
    with stock_site() as site, published(DIST, options.mbit) as ours, published(site, options.mbit) as stock:
        samples: dict[Host, list[tuple[float, float, float]]] = {ours: [], stock: []}
        for run in range(options.runs):
            for host, taken in samples.items():
                with TemporaryDirectory() as profile:
                    first, size = visit(chromium, profile, host, json.dumps(puzzle(run)))
                    again, _ = visit(chromium, profile, host, json.dumps(puzzle(run + options.runs)))
                taken.append((first, size / 1e6, again))
    rows = (("First visit, to answers", "{:.0f} ms"), ("First visit, transfer", "{:.2f} MB"))
    for column, (name, unit) in enumerate((*rows, ("Return visit, to answers", "{:.0f} ms"))):
        yield beside(name, unit, *([sample[column] for sample in taken] for taken in samples.values()))


def measure_solving(chromium: BrowserType, options: Namespace) -> Iterator[Row]:
    with stock_site() as site, TemporaryDirectory() as profile:
        shutil.copy(CACHE / "package/rockfall.zip", site / "rockfall.zip")
        with published(site) as host, opened(chromium, profile) as page:
            page.goto(host.url)
            page.wait_for_function("window.pyodide")
            times = page.evaluate(
                """async ([source, inputs]) => {
                    const archive = await (await fetch("rockfall.zip")).arrayBuffer();
                    pyodide.FS.writeFile("/rockfall.zip", new Uint8Array(archive));
                    const race = pyodide.runPython(source);
                    return inputs.map((jets) => race(jets).toJs());
                }""",
                [RACE, [puzzle(seed)["jets"] for seed in range(options.runs * 6)]],
            )
    yield beside("Text to both answers in Pyodide, 10,091 jets", "{:.1f} ms", *zip(*times, strict=True))


def beside(name: str, unit: str, ours: Sequence[float], theirs: Sequence[float]) -> Row:
    return name, unit.format(median(ours)), unit.format(median(theirs)), f"{median(theirs) / median(ours):.1f}×"
