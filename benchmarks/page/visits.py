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
from rockfall.simulation.fast.spots import shared_table

def ours(jets):
    shared_table.cache_clear()
    solution = rockfall.solve(jets)
    return solution.height(2022), solution.height(10**12)

def milliseconds(solver, jets):
    start = time.perf_counter()
    solver(jets)
    return (time.perf_counter() - start) * 1000

lambda jets: [milliseconds(solver, jets) for solver in (ours, solve)]
"""


def visit(chromium: BrowserType, profile: str, host: Host, given: dict[str, str], act: str) -> tuple[float, int]:
    """Milliseconds until the probe's `act` has seen the answers, and all the bytes that the visit fetched."""
    with opened(chromium, profile) as page:
        start = f"window.shown = probe.{act}({json.dumps(given)})"
        page.add_init_script(f"addEventListener('DOMContentLoaded', () => ({start}))")
        host.sent = 0
        page.goto(host.url)
        elapsed = page.evaluate("shown")
        page.wait_for_timeout(3000)  # The user reads the answers, while caches fill.
        return elapsed, host.sent


def measure_visits(chromium: BrowserType, options: Namespace) -> Iterator[Row]:
    with stock_site() as site, published(DIST, options.mbit) as ours, published(site, options.mbit) as stock:
        samples: dict[Host, list[tuple[float, ...]]] = {ours: [], stock: []}
        for run in range(options.runs):
            one, other = puzzle(run), puzzle(run + options.runs)
            for host, taken in samples.items():
                with TemporaryDirectory() as profile:
                    first, size = visit(chromium, profile, host, one, "paste")
                    again, _ = visit(chromium, profile, host, other, "paste")
                    # The baseline saves nothing, so there the input is pasted again.
                    saved = visit(chromium, profile, host, other, "read")[0] if host is ours else again
                taken.append((first, size / 1e6, again, saved))
    rows = {
        f"First visit at {f'{options.mbit:g} Mbit/s' if options.mbit else 'loopback speed'}, to answers": "{:.0f} ms",
        "First visit, transfer": "{:.2f} MB",
        "Return visit, to a new input's answers": "{:.0f} ms",
        "Return visit, to the saved input's answers": "{:.0f} ms",
    }
    for column, (name, unit) in enumerate(rows.items()):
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
