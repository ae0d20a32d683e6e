"""The build, and the site that it makes."""

import json
import re
import subprocess
import sys

import pytest

from tools import environment
from tools.environment import ROOT
from tools.website import DIST, library_needs

pytestmark = pytest.mark.usefixtures("built")


def test_an_unchanged_tree_is_not_rebuilt():
    before = (DIST / "index.html").stat().st_mtime_ns
    result = subprocess.run([sys.executable, ROOT / "build.py"], capture_output=True, text=True, check=True)
    assert (result.stderr, (DIST / "index.html").stat().st_mtime_ns) == ("", before)


def test_a_step_is_redone_when_its_source_changes_its_output_goes_or_it_failed(tmp_path, monkeypatch):
    monkeypatch.setattr(environment, "CACHE", tmp_path)
    source, folder, made = tmp_path / "source", tmp_path / "made", []

    def make():
        folder.mkdir(exist_ok=True)
        made.append(source.read_text())
        int(made[-1])

    def build(text):
        source.write_text(text)
        environment.refresh(folder, [source], make, "Making")

    for text in "1122":
        build(text)
    folder.rmdir()
    build("2")
    with pytest.raises(ValueError, match="broken"):
        build("broken")
    build("2")
    assert made == ["1", "2", "2", "broken", "2"]


def test_imports_are_found_at_any_depth():
    source = "import os.path, rockfall\nfrom . import csv\ndef later():\n    from urllib import parse"
    assert list(library_needs(source)) == ["import os.path", "from urllib import parse"]


def test_the_page_names_its_icons_and_preview():
    named = re.findall(r'(?:href|content)="[^"]*?(\w+\.(?:png|svg))"', (DIST / "index.html").read_text("utf-8"))
    assert sorted(named) == ["icon.png", "icon.svg", "preview.png"]
    assert all((DIST / name).is_file() for name in named)


def test_the_notices_cover_every_package_that_ships():
    notices = (DIST / "notices.txt").read_text("utf-8")
    packages = json.loads((ROOT / "package.json").read_text())["dependencies"].keys() - {
        "pyodide",
        "xz-decompress",
    }  # no such file
    assert [name for name in packages if f"node_modules/{name}/LICENSE" not in notices] == []
    assert "Mozilla Public License Version 2.0" in notices
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in notices
