"""Both ways to install, each into a clean environment outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from rockfall.puzzle.jets import EXAMPLE
from tools.environment import ROOT
from tools.website import DIST, files_in

pytestmark = [pytest.mark.timeout(900), pytest.mark.usefixtures("built")]


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def build_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT)
    (wheel,) = folder.glob("rockfall-*-py3-none-any.whl")
    return wheel


def commit_copy(folder):
    """The git URL of a repository that holds the working tree, so that uncommitted changes are tested too."""
    ignored = shutil.ignore_patterns(
        ".*cache", "__pycache__", ".git", ".venv", ".hypothesis", "node_modules", "dist", "test-results"
    )
    shutil.copytree(ROOT, folder, ignore=ignored)
    git = ("git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=0")
    for step in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message", "Copy"]):
        run(*git, *step)
    return f"git+{folder.as_uri()}"


def contents(site):
    return {file.relative_to(site): file.read_bytes() for file in files_in(site) if file.suffix not in (".whl", ".gz")}


@pytest.mark.parametrize("source", [build_wheel, commit_copy], ids=["wheel", "git"])
def test_an_installed_rockfall_solves_and_serves(source, tmp_path, page):
    home = tmp_path / "environment"
    programs = home / ("Scripts" if os.name == "nt" else "bin")
    without_node = os.environ | {"PATH": str(programs), "PYTHONPATH": ""}
    elsewhere = os.environ | {"TZ": "Pacific/Auckland", "LANG": "tr_TR.UTF-8"}
    run(sys.executable, "-m", "venv", "--without-pip", home)  # To install pip there is slow.
    pins = tmp_path / "pins.txt"  # Without their hashes, which a git URL cannot have.
    pins.write_text("\n".join(re.findall(r"(?m)^\S+==\S+", (ROOT / "requirements/run.txt").read_text())))
    pip = (sys.executable, "-m", "pip", "--python", home)
    install = (*pip, "install", "--quiet", "--no-compile", "--constraint", pins, source(tmp_path / "source"))
    run(*install, env=without_node if source is build_wheel else elsewhere)

    (package,) = home.resolve().glob("[Ll]ib/**/site-packages/rockfall")
    assert (package / "py.typed").is_file()
    # From the git URL the page is built anew, in another folder, time zone and language.
    installed, built = contents(package / "site"), contents(DIST)
    assert [name for name in installed | built if installed.get(name) != built.get(name)] == []

    outside = {"cwd": tmp_path, "env": without_node}
    solved = json.loads(run(programs / "rockfall", "solve", "-", "--json", input=EXAMPLE, **outside))
    assert solved["heights"] == {"2022": 3068, "1000000000000": 1514285714288}

    serve = (programs / "rockfall", "serve", "--no-open", "--port", "0")
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **outside) as server:
        try:
            page.goto(server.stdout.readline().split()[-1])
            page.get_by_label("Jet pattern").fill(EXAMPLE * 2)  # The example itself is solved at build time.
            expect(page.get_by_test_id("jets-read")).to_contain_text("80 jets")
            expect(page.get_by_test_id("part2")).to_have_text("1514285714288")
        finally:
            server.kill()
