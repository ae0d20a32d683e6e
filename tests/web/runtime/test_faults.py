"""When something fails, the page recovers or says what happened, keeps the input, and shows no wrong number."""

import re
from threading import Event

import pytest
from playwright.sync_api import expect

from benchmarks.inputs import pattern
from support.hosting import cut_short, damaged, missing, mistyped
from support.visitor import answers_to, button, expect_solved, give, jets_box
from tools.website import DIST

JETS, OTHER_JETS = pattern(1, 300), pattern(2, 300)
WASM, SNAPSHOT, GLUE, WORKER = "*.wasm-*.xz", "python.bin-*.xz", "pyodide.asm-*.js", "worker-*.js"


def expect_trouble(page, words):
    expect(page.get_by_role("alert").filter(has_text=words).first).to_be_visible()
    expect(jets_box(page)).to_have_value(JETS)
    expect(page.get_by_test_id("part1")).to_be_empty()
    expect(page.get_by_test_id("part2")).to_be_empty()


@pytest.mark.parametrize(
    ("file", "fault", "words"),
    [
        (WASM, missing, ".xz is missing"),
        (WASM, cut_short, ".xz is cut short"),
        (WASM, damaged, ".xz is cut short or damaged"),
        (SNAPSHOT, cut_short, ".xz is cut short"),
        (SNAPSHOT, damaged, ".xz is cut short or damaged"),
        (GLUE, cut_short, ".js is missing or damaged"),
        (WORKER, missing, "Python could not be loaded"),
        (WORKER, cut_short, "Python could not be loaded"),
    ],
)
def test_a_bad_runtime_file_is_named_and_a_retry_recovers(page, host, console_errors, file, fault, words):
    host.faults[file] = fault
    page.goto(host.url)
    jets_box(page).fill(JETS)
    expect_trouble(page, words)
    host.faults.clear()
    button(page, "Retry").click()
    expect_solved(page, JETS)
    console_errors.clear()


def test_a_missing_page_script_leaves_no_blank_page(page, host, console_errors):
    host.faults["main-*.js"] = missing
    page.goto(host.url)
    expect(page.get_by_role("alert")).to_contain_text("Reload")
    console_errors.clear()


def test_a_host_that_knows_no_xz_type_will_do(page, host):
    host.faults[WASM] = mistyped
    page.goto(host.url)
    give(page, JETS)


@pytest.fixture
def stalled(host):
    """The runtime stops half way until this event is set."""
    go_on = Event()

    def stall(handler, file, content):
        handler.send_headers(handler.headers_for(file, content))
        handler.wfile.write(content[: len(content) // 2])
        go_on.wait()
        handler.wfile.write(content[len(content) // 2 :])

    host.faults[WASM] = stall
    yield go_on
    go_on.set()


def test_a_slow_load_shows_progress_and_keeps_what_is_pasted_meanwhile(page, host, stalled):
    page.goto(host.url)
    jets_box(page).fill(JETS)
    expect(page.locator(".loading progress")).to_have_attribute("value", re.compile(r"^0\.[5-7]"))
    expect(page.get_by_test_id("part2")).to_be_empty()
    stalled.set()
    expect_solved(page, JETS)


def test_a_hung_load_is_given_up_and_can_be_retried(page, host, stalled):
    page.clock.install()
    page.goto(host.url)
    jets_box(page).fill(JETS)
    while not button(page, "Retry").is_visible():  # Bytes that are still arriving put the limit off.
        page.clock.run_for(31_000)
    expect_trouble(page, "nothing happened for 30 seconds")
    host.faults.clear()
    button(page, "Retry").click()
    expect_solved(page, JETS)


@pytest.mark.parametrize("death", ["throw new Error('out of memory')", "close()"])
def test_a_worker_that_dies_in_a_job_is_replaced(page, site, death):
    page.goto(site)
    give(page, OTHER_JETS)
    (worker,) = page.workers
    with page.expect_worker(timeout=25_000):  # Sooner than silence alone would tell.
        worker.evaluate(f"() => {{ self.postMessage = () => {{ {death} }} }}")
        jets_box(page).fill(JETS)
    expect_solved(page, JETS)
    page.get_by_label("Go to rock", exact=True).fill("2022")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("height")).to_have_text(f"{int(answers_to(JETS)[0]):,}")


def test_a_worker_that_keeps_dying_is_not_restarted_for_ever(page, host, console_errors):
    def die_at_the_first_job(handler, file, content):
        dying = b"self.postMessage = ((tell) => (m, t) => { if (m.job) throw new Error('again'); tell(m, t) })"
        handler.send_whole(file, dying + b"(postMessage.bind(self));" + content)

    host.faults[WORKER] = die_at_the_first_job
    page.goto(host.url)
    while not button(page, "Retry").is_visible():
        jets_box(page).fill("")
        jets_box(page).fill(JETS)
        expect(button(page, "Retry").or_(button(page, "Solve it again")).first).to_be_visible()
    expect_trouble(page, "Python stopped unexpectedly")
    host.faults.clear()
    button(page, "Retry").click()
    give(page, OTHER_JETS)
    console_errors.clear()


def test_denied_storage_and_clipboard(page, site):
    page.add_init_script("""
        const get = () => { throw new DOMException("Denied", "SecurityError") };
        for (const name of ["localStorage", "sessionStorage", "caches"]) Object.defineProperty(window, name, {get});
        for (const name of ["serviceWorker", "clipboard"]) Object.defineProperty(navigator, name, {get});""")
    page.goto(site)
    give(page, JETS)
    button(page, "Copy part 2").click()
    expect(page.get_by_text("would not copy")).to_be_visible()
    give(page, OTHER_JETS)


def test_fifty_quick_pastes_never_show_an_earlier_answer(page, site):
    inputs = [pattern(seed, 10_091 if seed % 2 else 60) for seed in range(50)]
    page.goto(site)
    give(page, JETS)
    jets_box(page).evaluate(
        """async (box, inputs) => {
            window.seen = [];
            const answers = () => [1, 2].map((part) => document.querySelector(`[data-testid=part${part}]`).textContent);
            const observer = new MutationObserver(() => seen.push([inputs.indexOf(box.value), answers()]));
            for (const [index, jets] of inputs.entries()) {
                box.value = jets;
                box.dispatchEvent(new InputEvent("input", {bubbles: true}));
                observer.observe(document, {subtree: true, childList: true, characterData: true});
                await new Promise((resolve) => setTimeout(resolve, index % 7 * 4));
            }
        }""",
        inputs,
    )
    expect_solved(page, inputs[-1])
    shown = {(index, *answers) for index, answers in page.evaluate("seen") if any(answers)}
    assert shown
    assert shown == {(index, *answers_to(inputs[index])) for index, _, _ in shown}


def test_without_webassembly_the_page_says_what_to_do(page, site):
    page.add_init_script("delete window.WebAssembly")
    page.goto(site)
    jets_box(page).fill(JETS)
    expect_trouble(page, "needs WebAssembly")


def test_opened_as_a_file_the_page_says_what_to_do(page, site, console_errors):
    page.goto((DIST / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("rockfall serve")
    console_errors.clear()  # The browser refuses the page's modules.
