"""The input never leaves the browser, and nobody's text becomes markup."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.inputs import pattern
from rockfall.puzzle.jets import EXAMPLE
from support.hosting import SUB_PATH, hosted
from support.visitor import button, expect_solved, give, jets_box
from tools.website import DIST, files_in

MARKUP = "<img id=planted src=planted.png>"

pytestmark = pytest.mark.browser_context_args(service_workers="allow")


def test_only_the_sites_own_files_are_ever_requested(page, host, context):
    jets, requests = pattern(1, 300), []
    context.on("request", lambda request: request.url.startswith("blob:") or requests.append(request))
    page.goto(host.url)
    give(page, jets)
    for tab in page.get_by_role("tab").all():
        tab.click()
        expect(page.get_by_role("tabpanel")).not_to_be_empty()
    page.get_by_role("tab").first.click()  # The lesson has borrowed a pattern of its own.
    expect_solved(page, jets)
    button(page, "Share").click()
    link = page.get_by_role("textbox", name="Link").input_value()
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.reload()
    expect_solved(page, jets)

    files = {"", *(file.relative_to(DIST).as_posix() for file in files_in(DIST))}
    seen_by_browser = {(request.method, request.url.partition("#")[0], request.post_data) for request in requests}
    assert seen_by_browser <= {("GET", host.url + file, None) for file in files}
    assert any(url.endswith(".xz") for _, url, _ in seen_by_browser)  # The worker's requests are seen too.
    seen_by_host = "".join(host.requests)
    assert {request.split()[1] for request in host.requests} <= {SUB_PATH + file for file in files}
    assert jets[:20] not in seen_by_host
    assert urlsplit(link).fragment[-20:] not in seen_by_host
    assert context.cookies() == []


def test_the_policy_stops_other_origins_and_planted_code(page, site, console_errors):
    page.goto(site)
    with hosted() as other:
        blocked = page.evaluate(
            """(other) => new Promise((resolve) => {
                const blocked = new Set();
                addEventListener("securitypolicyviolation", ({effectiveDirective}) => {
                    if (blocked.add(effectiveDirective).size === 4) resolve([...blocked].sort());
                });
                fetch(other).catch(() => {});
                const add = (tag, fields) => document.body.append(Object.assign(document.createElement(tag), fields));
                add("img", {src: other + "icon.png"});
                add("script", {text: "window.planted = true"});
                add("style", {textContent: "body { display: none }"});
            })""",
            other.url,
        )
        assert blocked == ["connect-src", "img-src", "script-src-elem", "style-src-elem"]
        assert other.requests == []
    assert not page.evaluate("'planted' in window")
    page.close()
    console_errors.clear()


@pytest.mark.every_browser
def test_the_policy_holds_in_the_worker_that_has_the_input(page, host, console_errors):
    with hosted() as other:
        attempts = f"""
            const other = "{other.url}";
            const outcomes = await Promise.allSettled([
                fetch(other, {{mode: "no-cors"}}),
                import(other + "offline.js"),
                (async () => eval("1"))(),
                fetch(import.meta.url),
            ]);
            new BroadcastChannel("outcomes").postMessage(outcomes.map((each) => each.status));"""
        host.faults["worker-*.js"] = lambda handler, file, _: handler.send_whole(file, attempts.encode())
        page.add_init_script("""
            new BroadcastChannel("outcomes").onmessage = ({data}) => { document.title = data.join() }""")
        page.goto(host.url)
        expect(page).to_have_title("rejected,rejected,rejected,fulfilled")
        assert other.requests == []
    page.close()
    console_errors.clear()


def test_markup_in_an_input_a_file_name_or_a_link_stays_text(page, site):
    def expect_message(words):
        expect(page.get_by_role("alert").filter(has_text=words).first).to_be_visible()
        expect(page.locator("#planted")).to_have_count(0)

    page.goto(site)
    text = f"{EXAMPLE}\n</textarea>{MARKUP}"
    jets_box(page).fill(text)
    expect_message("is not a jet")
    page.reload()
    expect(jets_box(page)).to_have_value(text)

    too_large = {"name": MARKUP, "mimeType": "text/plain", "buffer": bytes(8_000_001)}
    page.get_by_test_id("file").set_input_files(too_large)
    expect_message(MARKUP)

    page.goto(f"{site}#v1{MARKUP}")
    expect_message("link")
