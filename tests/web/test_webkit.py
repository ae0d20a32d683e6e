"""The main journey in WebKit. It needs Debian's webkit2gtk-driver and a display, so it runs only with `-m webkit`."""

import shutil
from pathlib import Path

import pytest
from selenium.webdriver import Keys, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.inputs import pattern
from rockfall.puzzle.counts import PART_2
from support.hosting import PATIENCE_MS
from support.visitor import answers_to

pytestmark = pytest.mark.webkit

JETS = pattern(1)
PASTE = """
    const [box, jets] = arguments;
    box.focus();
    box.select();
    document.execCommand("insertText", false, jets);"""


@pytest.fixture
def webkit():
    options = WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with WebKitGTK(options, WebKitGTKService(shutil.which("WebKitWebDriver"))) as driver:
        driver.implicitly_wait(PATIENCE_MS / 1000)
        yield driver


def test_paste_jump_and_reload(webkit, site):
    def expect_text(name, text):
        script = f"return document.querySelector('[data-testid={name}]')?.textContent"
        WebDriverWait(webkit, PATIENCE_MS / 1000).until(lambda _: webkit.execute_script(script) == text, name)

    part1, part2 = answers_to(JETS)
    webkit.get(site)
    webkit.execute_script(PASTE, webkit.find_element(By.ID, "jets"), JETS)
    expect_text("part1", part1)
    expect_text("part2", part2)

    webkit.find_element(By.CSS_SELECTOR, "#go-to-rock:enabled").send_keys(str(PART_2), Keys.ENTER)
    expect_text("height", f"{int(part2):,}")

    webkit.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
    webkit.refresh()
    expect_text("part2", part2)
    webkit.execute_script(PASTE, webkit.find_element(By.ID, "jets"), JETS[:500])
    expect_text("part2", answers_to(JETS[:500])[1])


def test_a_sample_solver_is_debugged(webkit, site):
    webkit.get(site)
    for path in ("//*[@role='tab'][contains(., 'Debug')]", "//button[.='Python code']", "//button[contains(., 'far')]"):
        webkit.find_element(By.XPATH, path).click()
    assert "Line 17" in webkit.find_element(By.CSS_SELECTOR, "[data-phase=done] [data-stage=simulation]").text
