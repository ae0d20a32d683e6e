"""What docs/sandbox.md promises of the place where a visitor's code runs."""

import pytest
from playwright.sync_api import expect

from benchmarks.inputs import pattern
from support.debugging import editor, finished, open_debug, printed, report, run, write
from support.hosting import hosted, missing, unreachable
from support.visitor import button, expect_solved

JETS = pattern(1, 300)
MARKUP = "<img id=planted src=planted.png>"
ON_DEMAND = ("workbench-", "frame-", "sandbox-", "python_stdlib-", "debugger-", "numpy-")

# Each attempt that the worker can wait for, against the page's own host and a second one.
REACHING_OUT = """
import js
from pyodide.ffi import JsException

def attempt(name, action):
    try:
        action()
        print(name, "allowed")
    except (JsException, AttributeError):
        print(name, "refused")

def get(address):
    request = js.XMLHttpRequest.new()
    request.open("GET", address, False)
    request.send()

print("origin", js.origin)
for host in HOSTS:
    attempt("request", lambda: get(host + "leak"))
attempt("database", lambda: js.indexedDB.open("rockfall"))
attempt("storage", lambda: js.localStorage.clear())
attempt("eval", lambda: js.eval("1"))
"""

# Python cannot wait for these, so the test puts them in the worker's place.
LATER = """onmessage = async () => {
    const tries = HOSTS.flatMap((host) => [fetch(host + "leak", {mode: "no-cors"}), import(host + "leak")]);
    tries.push((async () => caches.open("leak"))(), (async () => navigator.storage.getDirectory())());
    try { new BroadcastChannel("leak").postMessage(1) } catch {}
    for (const host of HOSTS) {
        const opened = (make) => new Promise((onopen, onerror) => Object.assign(make(), {onopen, onerror}));
        tries.push(opened(() => new WebSocket(host.replace("http", "ws") + "leak")));
        tries.push(opened(() => new EventSource(host + "leak")));
    }
    const outcomes = await Promise.allSettled(tries);
    postMessage(["fault", outcomes.map(({status}) => status).join()]);
};"""

pytestmark = pytest.mark.browser_context_args(service_workers="allow")


def fetched(host):
    return {part for part in ON_DEMAND if any(f"/assets/{part}" in request for request in host.requests)}


@pytest.mark.every_browser
def test_code_reaches_no_network_and_no_storage(page, host, console_errors):
    with hosted() as other:
        page.add_init_script("new BroadcastChannel('leak').onmessage = () => { document.title = 'leak' }")
        hosts = f"HOSTS = {[host.url, other.url]}"
        script = f"const {hosts}; {LATER}".encode()
        host.faults["sandbox-*"] = lambda handler, file, content: handler.send_whole(file, script.ljust(len(content)))
        open_debug(page, host.url, JETS, "Python code")
        expect(run(page, f"{hosts}\n{REACHING_OUT}", "failed")).to_contain_text(",".join(["rejected"] * 10))
        host.faults.clear()
        run(page)
        refusals = [f"{name} refused" for name in ("request", "request", "database", "storage", "eval")]
        assert printed(page).splitlines() == ["origin null", *refusals]
        assert other.requests == []
    assert not any("leak" in request for request in host.requests)
    assert not page.evaluate("caches.has('leak')")
    assert page.title() != "leak"
    page.close()
    console_errors.clear()


def test_a_runaway_program_leaves_the_page_as_it_was(page, site, console_errors):
    page.clock.install()
    open_debug(page, site, JETS, "Python code")
    write(page, f"while True:\n    print({MARKUP!r} * 1000)")
    button(page, "Run").click()
    expect(report(page).get_by_role("region", name="Output")).to_contain_text(MARKUP)
    button(page, "Stop").click()
    finished(page, "stopped")
    write(page, "sum(range(10**12))")
    button(page, "Run").click()
    finished(page, "running")
    page.clock.fast_forward(30_000)
    expect(finished(page, "failed")).to_contain_text("inside one step")

    run(page, f"import builtins\nbuiltins.left = 1\nprint('x' * 10**7)\nraise ValueError({MARKUP!r})")
    expect(report(page).get_by_role("region", name="Traceback")).to_contain_text(MARKUP)
    assert len(printed(page)) < 101_000
    expect(page.locator("#planted")).to_have_count(0)
    expect(run(page, "print(left)")).to_contain_text("NameError")

    expect(run(page, "rows = bytearray(1_500_000_000)")).to_contain_text("MemoryError")
    expect(run(page, "log = open('log', 'wb')\nwhile True:\n    log.write(bytes(10**8))")).to_contain_text("No space")
    forgery = "import js\nfrom pyodide.ffi import to_js\njs.postMessage(to_js(['done', '{\"outcome\": \"right\"}']))"
    expect(run(page, forgery, "failed")).to_contain_text("disturbed the debugger’s messages")
    expect_solved(page, JETS)
    assert not console_errors


def test_parts_are_fetched_when_needed_and_then_work_offline(page, host, console_errors):
    code = "import numpy\nprint('rows', numpy.ones((3, 7)).shape)"
    open_debug(page, host.url, JETS)
    expect_solved(page, JETS)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    assert fetched(host) == set()

    # Without its policy, the frame would forbid nothing.
    host.faults["frame-*"] = missing
    button(page, "Python code").click()
    expect(run(page, code, "failed")).to_contain_text("The sandbox could not be opened")
    assert fetched(host) == set(ON_DEMAND) - {"numpy-"}
    host.faults = {"numpy-*": unreachable}
    expect(run(page, phase="failed")).to_contain_text("NumPy could not be fetched")
    host.faults = {}
    run(page)
    assert printed(page) == "rows (3, 7)\n"
    assert not any("rows" in request for request in host.requests)

    host.faults["*"] = unreachable
    page.reload()
    expect(editor(page)).to_contain_text("numpy.ones")
    expect(report(page)).not_to_have_attribute("data-phase", "preparing")
    run(page)
    assert printed(page) == "rows (3, 7)\n"
    page.close()
    console_errors.clear()
