"""`build.py dev`."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.inputs import pattern
from support.visitor import give, jets_box
from tools.environment import ROOT


def replace(file: Path, old, new):
    assert old in file.read_text("utf-8")
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def test_a_save_reloads_the_page(built, page, tmp_path):
    for name in ("py", "web", "tools", "benchmarks", "licenses", "requirements", ".cache"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__", "dev"))
    for path in ROOT.iterdir():
        if path.is_file() or path.name in ("node_modules", ".venv"):
            (tmp_path / path.name).symlink_to(path)

    command = [sys.executable, "-m", "tools.dev", "--no-open", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(server.stdout.readline().split()[-1])
            give(page, pattern(1, 50))
            assert "sourceMappingURL" in next((tmp_path / ".cache/dev/assets").glob("main-*.js")).read_text("utf-8")

            with (tmp_path / "web/main.jsx").open("a") as script:
                script.write('document.title = "Saved";')
            expect(page).to_have_title("Saved")

            with page.expect_event("load"):
                replace(tmp_path / "py/rockfall/puzzle/jets.py", "is not a jet", "is no jet at all")
            jets_box(page).fill("<<x>>")
            expect(page.get_by_role("alert").filter(has_text="is no jet at all").first).to_be_visible()
        finally:
            server.kill()
