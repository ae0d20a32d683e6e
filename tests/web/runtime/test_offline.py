"""One visit keeps a whole deployment on the device."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from benchmarks.inputs import pattern
from benchmarks.page.setting import published
from support.hosting import damaged, unreachable
from support.visitor import expect_solved, give
from tools.environment import ROOT
from tools.website import DIST

JETS, OTHER_JETS = pattern(1, 300), pattern(2, 300)

pytestmark = pytest.mark.browser_context_args(service_workers="allow")


@pytest.fixture(scope="module")
def newer(site, tmp_path_factory):
    """A second deployment, whose page and worker both say that they are new."""
    root = tmp_path_factory.mktemp("newer")
    for path in ROOT.iterdir():
        if path.name not in ("web", "dist"):
            (root / path.name).symlink_to(path)
    shutil.copytree(ROOT / "web", root / "web")
    for script in ("main.jsx", "runtime/workers/jobs.js"):
        with (root / "web" / script).open("a") as file:
            file.write("self.isNewer = true;")
    subprocess.run(["node", "tools/bundle.mjs"], cwd=root, check=True)
    return root / "dist"


def wait_until_kept(page, site):
    """Until the device holds intact copies of all that this site's first visit needs, and serves the page itself."""
    files = re.findall(r'"([\w./-]+)":\{checksum:"([^"]+)"(,onDemand:!0)?', (site / "offline.js").read_text("utf-8"))
    needed = {path: checksum for path, checksum, on_demand in files if not on_demand}
    assert "index.html" in needed
    page.evaluate(
        """async (needed) => {
            async function checksum(path) {
                const digest = await crypto.subtle.digest("SHA-256", await (await caches.match(path)).arrayBuffer());
                return btoa(String.fromCharCode(...new Uint8Array(digest)));
            }
            async function isKept() {
                const {active, installing, waiting} = await navigator.serviceWorker.ready;
                if (active.state !== "activated" || installing || waiting) return false;
                for (const path in needed) if (await checksum(path) !== needed[path]) return false;
                return (await caches.keys()).length === 1;
            }
            for (let tries = 0; !await isKept().catch(() => false); tries++) {
                if (tries === 300) throw new Error("The site was not kept.");
                await new Promise((resolve) => setTimeout(resolve, 200));
            }
        }""",
        needed,
    )


def versions(page):
    return [page.evaluate("'isNewer' in self"), page.workers[-1].evaluate("'isNewer' in self")]


@pytest.fixture
def visited(page, host):
    page.goto(host.url)
    give(page, JETS)
    wait_until_kept(page, DIST)
    return page


def test_a_first_visit_fetches_less_than_five_megabytes(page, site):
    with published(DIST) as host:
        page.goto(host.url)
        give(page, JETS)
        wait_until_kept(page, DIST)
        assert 3e6 < host.sent < 5e6


def test_after_one_visit_everything_works_offline(visited, host):
    host.faults["*"] = unreachable
    visited.goto(f"{host.url}index.html?from=a-bookmark")
    expect_solved(visited, JETS)
    give(visited, OTHER_JETS)
    for tab in visited.get_by_role("tab").all():
        tab.click()
        expect(visited.get_by_role("tabpanel")).to_be_visible()


def test_a_new_deployment_replaces_the_kept_one_whole(visited, host, newer):
    host.site = newer
    give(visited, OTHER_JETS)
    assert versions(visited) == [False, False]

    host.requests.clear()
    visited.reload()
    expect_solved(visited, OTHER_JETS)
    assert versions(visited) == [True, True]
    wait_until_kept(visited, newer)
    assert not [request for request in host.requests if ".wasm" in request]  # It has not changed.

    host.faults["*"] = unreachable
    visited.reload()
    expect_solved(visited, OTHER_JETS)
    assert versions(visited) == [True, True]


def test_a_damaged_deployment_leaves_the_kept_one_alone(visited, host, newer):
    host.site = newer
    host.faults["main-*.js"] = damaged
    state = visited.evaluate("""async () => {
        const {installing} = await (await navigator.serviceWorker.ready).update();
        while (installing?.state === "installing") await new Promise((resolve) => installing.onstatechange = resolve);
        return installing?.state ?? "redundant";
    }""")
    assert state == "redundant"
    host.faults = {"*": unreachable}
    visited.reload()
    expect_solved(visited, JETS)
    assert versions(visited) == [False, False]


RUBBISH = "cache.put(request, new Response('rubbish'))"


@pytest.mark.parametrize(
    "harm",
    [
        RUBBISH,
        "cache.delete(request)",
        f"(request.url.endsWith('.bin') && {RUBBISH})",
        f"(/pyodide.asm-.*js$/.test(request.url) && {RUBBISH})",
    ],
    ids=["all damaged", "all gone", "only the snapshot damaged", "only Pyodide's script damaged"],
)
def test_a_broken_cache_falls_back_to_the_host_and_mends(visited, host, harm):
    visited.evaluate(f"""async () => {{
        const cache = await caches.open((await caches.keys())[0]);
        for (const request of await cache.keys()) await {harm};
    }}""")
    visited.reload()
    expect_solved(visited, JETS)
    wait_until_kept(visited, DIST)
    host.faults["*"] = unreachable
    visited.reload()
    expect_solved(visited, JETS)


def test_a_cache_that_is_denied_later_falls_back_to_the_host(visited, context):
    (keeper,) = context.service_workers
    keeper.evaluate("() => { caches.match = caches.open = caches.keys = () => Promise.reject(new Error('Denied')) }")
    visited.reload()
    expect_solved(visited, JETS)
