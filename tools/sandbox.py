"""Prepare what a visitor's code runs in: the debugger's source, NumPy, and the shapes of the debugger's messages."""

import json
import runpy
import shutil
import zipfile
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from tools.environment import CACHE, ROOT, pip_install, refresh

FOLDER = CACHE / "sandbox"
PACKAGE = ROOT / "py/rockfall"
PYODIDE_WHEELS = (
    "--only-binary=:all:",
    "--platform=pyemscripten_2026_0_wasm32",
    "--python-version=3.14",
    "--ignore-requires-python",
)

_PLAIN = {NoneType: "null", bool: "boolean", int: "number", float: "number", str: "string"}


def shape_of(hint: Any) -> object:
    """A type as data for web/sandbox/shapes.js: `list[int | None]` is {"list": {"any": ["number", "null"]}}."""
    origin, members = get_origin(hint), get_args(hint)
    if origin is Literal:
        return {"values": members}
    if origin in (Union, UnionType):
        return {"any": [shape_of(member) for member in members]}
    if origin in (list, dict):
        return {origin.__name__: shape_of(members[-1])}
    if origin is tuple:
        return {"fields": {place: shape_of(member) for place, member in enumerate(members)}}
    if is_typeddict(hint):
        return {"fields": {name: shape_of(member) for name, member in get_type_hints(hint).items()}}
    return _PLAIN[hint]


def prepare_sandbox() -> list[Path]:
    """Bring the files that sandbox.mjs reads up to date, and list them."""
    left_out = [PACKAGE / name for name in ("bridge", "cli", "lesson", "__main__.py")]
    modules = [path for path in PACKAGE.rglob("*.py") if not any(map(path.is_relative_to, left_out))]
    pins, tool = ROOT / "tools/sandbox.txt", Path(__file__)
    refresh(FOLDER / "debugger", [tool, *modules], lambda: _pack_debugger(modules), "Packing the debugger")
    refresh(FOLDER / "numpy", [tool, pins], lambda: _pack_numpy(pins), "Fetching NumPy for the page")
    return sorted(FOLDER.glob("*/*"))


def _pack_debugger(modules: list[Path]) -> None:
    _archive(FOLDER / "debugger/debugger.zip", PACKAGE.parent, modules)
    messages = runpy.run_path(str(PACKAGE / "solvers/debugger/messages.py"))
    facts = {
        "limits": {
            "code": messages["MAX_CODE"],
            "output": messages["MAX_OUTPUT"],
            "seconds": messages["DEFAULT_TIMEOUT"],
        },
        "shapes": {"progress": shape_of(messages["DebugProgress"]), "result": shape_of(messages["DebugResult"])},
    }
    (FOLDER / "debugger/messages.json").write_text(json.dumps(facts))


def _pack_numpy(pins: Path) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        pip_install("--no-compile", "--target", folder, *PYODIDE_WHEELS, "--requirement", pins)
        # Only what runs, and the licences. The rest is a third of the download, and pip's records differ by machine.
        code = [
            path for path in folder.glob("numpy/**/*") if path.suffix in (".py", ".so") and "tests" not in path.parts
        ]
        licences = [path for path in folder.glob("*.dist-info/licenses/**/*") if path.is_file()]
        _archive(FOLDER / "numpy/numpy.zip", folder, code + licences)


def _archive(target: Path, root: Path, files: Iterable[Path]) -> None:
    """With no dates, so that two builds are identical."""
    shutil.rmtree(target.parent, ignore_errors=True)
    target.parent.mkdir(parents=True)
    with zipfile.ZipFile(target, "w") as archive:
        for file in sorted(files):
            archive.writestr(
                zipfile.ZipInfo(file.relative_to(root).as_posix()), file.read_bytes(), zipfile.ZIP_DEFLATED
            )
