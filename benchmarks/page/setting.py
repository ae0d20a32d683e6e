"""What the page's benchmarks share: the inputs, a host like GitHub Pages, a browser, and the page to beat."""

import gzip
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from playwright.sync_api import BrowserType, Page

from benchmarks import baseline
from benchmarks.inputs import pattern
from rockfall import solve
from rockfall.puzzle.jets import PUZZLE_JETS
from tests.support.hosting import Host, HostHandler, hosted
from tools.browsers import launch_options
from tools.environment import ROOT

HERE = Path(__file__).parent
STOCK_FILES = [
    ROOT / "node_modules/pyodide" / name
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
]
CHUNK = 32_768

Row = tuple[str, ...]  # of the table: what was measured, then its figures


def puzzle(seed: int, size: int = PUZZLE_JETS) -> dict[str, str]:
    """An input, and its answers as the probe reads them off the page."""
    jets = pattern(seed, size)
    solution = solve(jets)
    return {"jets": jets, "answers": f"{solution.height(2022)},{solution.height(10**12)}"}


@cache
def compressed(content: bytes) -> bytes:
    return gzip.compress(content, 6)


class PagesHandler(HostHandler):
    """Compresses, allows ten minutes of caching, counts bytes, and shares one line among its connections."""

    line = Lock()

    def send_file(self, file: Path, content: bytes) -> None:
        content = compressed(content)
        self.server.sent += len(content)
        extra = {"Content-Encoding": "gzip", "Cache-Control": "max-age=600"} | self.server.extra_headers
        self.send_headers(self.headers_for(file, content) | extra)
        for start in range(0, len(content), CHUNK):
            chunk = content[start : start + CHUNK]
            if self.server.megabits:
                with self.line:
                    time.sleep(len(chunk) * 8 / 1e6 / self.server.megabits)
            self.wfile.write(chunk)


@contextmanager
def published(site: Path, megabits: float = 0, headers: dict[str, str] | None = None) -> Iterator[Host]:
    for file in site.rglob("*.*"):
        compressed(file.read_bytes())  # Not while a visit is being timed.
    with hosted(site, PagesHandler) as host:
        host.megabits, host.extra_headers = megabits, headers or {}
        yield host


@contextmanager
def stock_site() -> Iterator[Path]:
    """A minimal page that runs the baseline on Pyodide as npm has it."""
    with TemporaryDirectory() as folder:
        for file in (*STOCK_FILES, HERE / "stock/index.html", Path(baseline.__file__)):
            shutil.copy(file, folder)
        yield Path(folder)


@contextmanager
def opened(chromium: BrowserType, profile: str) -> Iterator[Page]:
    """A tab in a newly started browser, whose caches are on disk in `profile` as a user's are."""
    with chromium.launch_persistent_context(
        profile,
        viewport={"width": 1440, "height": 900},
        args=["--enable-blink-features=ForceEagerMeasureMemory"],
        **launch_options(chromium),
    ) as context:
        context.add_init_script(path=HERE / "probe.js")
        page = context.pages[0]
        page.wait_for_timeout(1500)  # The browser's own start must not be timed.
        yield page
