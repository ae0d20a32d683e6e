"""What any visitor does with the page, and what they must then see."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rockfall import solve
from rockfall.puzzle.counts import PART_1, PART_2

# The page sends "budget":null for the usual budget, which takes many seconds to spend.
SMALL_BUDGET = """{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    const at = new TextDecoder("latin1").decode(message.request).indexOf('"budget":null');
    if (at >= 0) message.request.set(new TextEncoder().encode('"budget":9999'), at);
    post.call(this, message);
  };
}"""


def jets_box(page):
    return page.get_by_label("Jet pattern", exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def answers_to(jets):
    solution = solve(jets)
    return [str(solution.height(rocks)) for rocks in (PART_1, PART_2)]


def expect_solved(page, jets):
    """The page holds these jets, and both of their answers."""
    expect(jets_box(page)).to_have_value(jets)
    for part, answer in zip(("part1", "part2"), answers_to(jets), strict=True):
        expect(page.get_by_test_id(part)).to_have_text(answer)


def give(page, jets):
    jets_box(page).fill(jets)
    expect_solved(page, jets)


def paste(page, text):
    """Paste with the real keys and clipboard, which no browser needs a permission for."""
    page.evaluate(
        """(text) => addEventListener("copy", (event) => {
          event.clipboardData.setData("text/plain", text);
          event.preventDefault();
          event.stopPropagation();
        }, { once: true, capture: true })""",
        text,
    )
    page.keyboard.press("ControlOrMeta+c")
    page.keyboard.press("ControlOrMeta+v")


def drop(page, text, name="dropped.txt"):
    page.evaluate(
        """([text, name]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }""",
        [text, name],
    )


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()
