"""The page with Python ready: how soon it replies, how smoothly it plays, and whether its memory stays flat."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserType, Page

from benchmarks.page.setting import Row, opened, published, puzzle
from tools.website import DIST

# Only an isolated page may measure its memory.
ISOLATION = {"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp"}
ZOOMS = {"closest": "z+++", "usual": "z", "middle": "z------", "furthest": "z-------------"}
INPUT_CHANGES = 200


@contextmanager
def playing(chromium: BrowserType) -> Iterator[Page]:
    """The page, playing a puzzle-size input."""
    with published(DIST, headers=ISOLATION) as host, TemporaryDirectory() as profile, opened(chromium, profile) as page:
        page.goto(host.url)
        time_of(page, "paste", puzzle(-1))
        page.wait_for_timeout(2000)
        yield page


def time_of(page: Page, action: str, argument: object) -> list[float]:
    elapsed: list[float] = page.evaluate("(job) => probe.time(job)", [action, argument])
    page.wait_for_timeout(100)
    return elapsed


def speeds(page: Page) -> Iterator[str]:
    """Set each speed in turn, and give its name."""
    slider = page.get_by_label("Speed", exact=True)
    for notch in range(int(slider.get_attribute("max") or 0) + 1):
        slider.fill(str(notch))
        slider.blur()
        yield str(slider.get_attribute("aria-valuetext"))


def measure_replies(chromium: BrowserType, options: Namespace) -> Iterator[Row]:
    def row(name: str, times: Iterable[list[float]]) -> Row:
        changed, drawn = zip(*times, strict=True)
        return name, f"{median(changed):.0f} ms, drawn by {median(drawn):.0f} ms (worst {max(drawn):.0f})"

    samples = range(2, 2 + options.runs * 4)
    with playing(chromium) as page:
        yield row("Paste to answers, 10,091 jets", [time_of(page, "paste", puzzle(seed)) for seed in samples])
        # Neighbours are fetched along with a rock, so the three are visited in turn.
        rocks = {"2,000": 2000, "10^12": 10**12, "10^100": 10**100}
        rounds = [[time_of(page, "jump", str(rock - 41 * step % 1_000)) for rock in rocks.values()] for step in samples]
        for name, times in zip(rocks, zip(*rounds, strict=True), strict=True):
            yield row(f"Jump to near rock {name}", times)


def measure_frames(chromium: BrowserType, options: Namespace) -> Iterator[Row]:
    watched = {}
    with playing(chromium) as page:
        time_of(page, "jump", "100000")  # High enough to fill the furthest zoom.
        page.get_by_role("button", name="Play", exact=True).click()
        for speed in speeds(page):
            for zoom, keys in ZOOMS.items():
                page.keyboard.type(keys)
                page.wait_for_timeout(300)
                watched[speed, zoom] = page.evaluate("probe.watch(1.5)")
    for zoom in ZOOMS:
        rates = {speed: frames for (speed, at), (frames, _, _) in watched.items() if at == zoom}
        worst = min(rates, key=rates.__getitem__)
        yield (
            f"Play, {zoom} zoom, all speeds",
            f"{median(rates.values()):.0f} fps (worst {rates[worst]:.0f}, at {worst})",
        )
    (where, zoom), (_, longest, _) = max(watched.items(), key=lambda item: item[1][1])
    yield "Longest task in play", f"{longest:.0f} ms ({where}, {zoom} zoom)" if longest else "none over 50 ms"
    yield f"Rocks a second at {speed}, slowest zoom", f"{min(watched[speed, zoom][2] for zoom in ZOOMS):,.0f}"


def measure_memory(chromium: BrowserType, options: Namespace) -> Iterator[Row]:
    def course(page: Page, work: Callable[[int], None], steps: int = 4) -> str:
        """After a warm-up step, the memory at the start and after each step."""
        readings, tools = [], page.context.new_cdp_session(page)
        for step in range(steps + 1):
            work(step)
            tools.send("HeapProfiler.collectGarbage")
            readings.append(page.evaluate("probe.megabytes()"))
        return ", ".join(f"{reading:.1f}" for reading in readings) + " MB"

    def change_input(step: int) -> None:
        for seed in range(step * INPUT_CHANGES // 4, (step + 1) * INPUT_CHANGES // 4):
            time_of(page, "paste", puzzle(seed))

    with playing(chromium) as page:
        yield f"Memory over {INPUT_CHANGES} inputs, by quarters", course(page, change_input)
        *_, fastest = speeds(page)
        play = course(page, lambda step: page.wait_for_timeout(options.minutes * 15_000 if step else 10_000))
        yield f"Memory over {options.minutes:g} min at {fastest}, by quarters", play
