"""Find a browser for the tests and the benchmarks to drive."""

import shutil
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserType

from tools.environment import python

_INSTALLED = {
    "chromium": (
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    ),
    "firefox": ("firefox-esr",),
}


def launch_options(browser: BrowserType, *, light: bool = False) -> dict[str, Any]:
    """Playwright's options for a browser that is installed. Failing that, Playwright installs its own.

    `light` prefers Chromium's headless shell, which saves most of a second on each new window.
    """
    preferred = ["chromium-headless-shell"] if light and browser.name == "chromium" else []
    for name in (*preferred, *_INSTALLED.get(browser.name, ())):
        if path := shutil.which(name):
            # Mozilla's own builds lack Playwright's patches, and are driven over WebDriver BiDi.
            return {"executable_path": path} | ({"channel": "moz-firefox"} if browser.name == "firefox" else {})
    if not Path(browser.executable_path).exists():
        python("playwright", "install", browser.name)
    return {}
