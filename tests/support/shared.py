"""One page for the tests of a module that only need another input on show: starting Python is most of their cost.

A module that uses `show` lists this one in its `pytest_plugins`.
"""

import pytest
from playwright.sync_api import expect

from rockfall.link import Link, write_link
from rockfall.puzzle.rules import PUZZLE
from support.hosting import PATIENCE_MS
from support.stage import expect_rock, note_painted_words

_WINDOW = {"width": 1200, "height": 760}

# Undoes what a link does not hold, and then follows one, even if it is the last one again.
FOLLOW = """async (link) => {
    const switchedOn = "[role=switch]:checked, [aria-label='Show as text'][aria-pressed=true]";
    for (const control of document.querySelectorAll(switchedOn)) control.click();
    document.activeElement.blur();
    scrollTo(0, 0);
    history.replaceState(null, "", location.pathname);
    await new Promise((changed) => {
        addEventListener("hashchange", changed, {once: true});
        location.hash = link;
    });
    await new Promise(requestAnimationFrame);
}"""


@pytest.fixture(scope="module")
def shared_page(browser, browser_context_args, site):
    """With reduced motion nothing glides, so a scene is final as soon as it shows."""
    with browser.new_context(**browser_context_args | {"viewport": _WINDOW}) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        note_painted_words(page)
        page.goto(site)
        yield page


@pytest.fixture
def show(shared_page, console_errors):
    """A function that opens a link to some jets in the module's page, and gives the page."""
    page = shared_page
    listeners = {
        "console": lambda message: message.type == "error" and console_errors.append(message.text),
        "pageerror": lambda error: console_errors.append(str(error)),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    page.set_viewport_size(_WINDOW)
    page.emulate_media(color_scheme="light")

    def open_link(jets, rules=PUZZLE, rock=0, **place):
        page.evaluate(FOLLOW, write_link(Link(jets, rules, rock=rock, **place)))
        expect(page.get_by_title("Export", exact=True)).to_be_enabled()
        expect_rock(page, rock)
        return page

    yield open_link
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
