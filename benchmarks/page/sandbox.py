"""The code debugger: its first run, reruns, Stop, and a verdict on each sample."""

from argparse import Namespace
from collections.abc import Iterator
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserType, Page

from benchmarks.page.setting import Row, opened, published
from benchmarks.timing import duration
from tools.website import DIST

# Seconds from a click on Run or Stop to the frame that shows a phase.
_TIMED = """async (phase) => {
  const began = performance.now();
  document.querySelector(".code-run").click();
  do await new Promise(requestAnimationFrame);
  while (document.querySelector(".code-report").dataset.phase !== phase);
  return (performance.now() - began) / 1000;
}"""


def _press(page: Page, until: str) -> float:
    return float(page.evaluate(_TIMED, until))


def measure_sandbox(chromium: BrowserType, options: Namespace) -> Iterator[Row]:
    with published(DIST, options.mbit) as host, TemporaryDirectory() as profile, opened(chromium, profile) as page:
        page.goto(host.url)
        page.get_by_role("tab", name="Debug").click()
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        before = host.sent
        page.get_by_role("button", name="Python code").click()
        editor = page.get_by_test_id("editor").get_by_role("textbox")
        editor.fill("while True: print(1)")
        yield "First run, to its start", duration(_press(page, "running"))
        yield "Downloaded for it", f"{(host.sent - before) / 1e6:.2f} MB"
        stops, reruns = [], []
        for _ in range(options.runs):
            page.wait_for_timeout(1000)
            stops.append(_press(page, "stopped"))
            reruns.append(_press(page, "running"))
        yield "Stop, during a flood of output", duration(median(stops))
        yield "Rerun straight after Stop, to its start", duration(median(reruns))

        _press(page, "stopped")
        editor.fill("")
        page.get_by_role("list", name="Sample solvers").get_by_role("button").first.click()
        menu = page.get_by_label("Sample")
        for name in menu.evaluate("(menu) => [...menu.options].map(({value}) => value)"):
            menu.select_option(name)
            page.locator(".code-report[data-phase=done]").wait_for(timeout=120_000)
            page.wait_for_timeout(1000)
            yield f"Verdict on the sample {name}", duration(_press(page, "done"))
