"""The panels and their downloads, on a small, a puzzle-size and a large input."""

from argparse import Namespace
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import BrowserType, Page

from benchmarks.features import SIZES
from benchmarks.page.interaction import playing
from benchmarks.page.setting import Row, puzzle
from benchmarks.timing import duration


def tour(page: Page, pasted: dict[str, str]) -> Iterator[tuple[str, float]]:
    """Do everything once on a new input, and give the seconds that each step took."""

    def press(button: str, until: str) -> float:
        seconds: float = page.evaluate("probe.press", [button, until])
        page.wait_for_timeout(300)
        return seconds

    def save(button: str) -> float:
        return float(page.evaluate("probe.save", button)[0])

    yield "Paste to answers", page.evaluate("probe.time", ["paste", pasted])[0] / 1000
    page.wait_for_timeout(300)
    yield "Certificate", save("Download the certificate")
    yield "Cycle panel", press("Cycle", ".strips canvas")
    yield "Table panel", press("Table", ".rocks-table tbody td")
    yield "CSV of 2,022 rocks", save("Download CSV")
    press("Debug", "#panel")
    yield "Key lab", press("Key lab", "[data-testid=look-alikes]")
    press("Answer or output", "#panel")
    yield "Diagnosis of both parts", press("Try it with wrong answers", "[data-testid=causes]")
    press("Clear all", "#panel")
    page.get_by_role("tab", name="Debug").click()


def measure_panels(chromium: BrowserType, options: Namespace) -> Iterator[Row]:
    with playing(chromium) as page:
        tours = [[dict(tour(page, puzzle(6000 + run, size))) for run in range(options.runs)] for size in SIZES]
    for step in tours[0][0]:
        times = (duration(median(each[step] for each in runs)) for runs in tours)
        yield f"{step}, at {' / '.join(f'{size:,}' for size in SIZES)} jets", " / ".join(times)
