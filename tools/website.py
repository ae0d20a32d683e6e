"""Build dist/, doing only the steps whose sources have changed."""

import ast
import json
import lzma
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from tools.environment import CACHE, ROOT, install_compiler, install_node_packages, refresh, run
from tools.sandbox import prepare_sandbox

DIST = ROOT / "dist"
PACKAGE = ROOT / "py/rockfall"
# What Python imports by itself, and only when asked: codecs, Counter.most_common's heap, and very long arithmetic.
CODECS = ("ascii", "latin_1", "utf_8_sig", "utf_16", "utf_16_be", "utf_16_le", "utf_32", "utf_32_be", "utf_32_le")
UNSEEN_NEEDS = {"import heapq", "import _pylong", *(f"import encodings.{codec}" for codec in CODECS)}


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)


def browser_modules() -> list[Path]:
    """The package's source, less the command line and what runs people's programs."""
    left_out = (PACKAGE / "cli", PACKAGE / "solvers", PACKAGE / "__main__.py")
    return [path for path in sorted(PACKAGE.rglob("*.py")) if not any(map(path.is_relative_to, left_out))]


def library_needs(source: str, name: str = "") -> Iterator[str]:
    """The imports of the standard library in `source`, those inside functions included."""
    for node in ast.walk(ast.parse(source, name)):
        match node:
            case ast.Import(names=names):
                yield from (f"import {each.name}" for each in names if _is_standard(each.name))
            case ast.ImportFrom(module=str(module), names=names, level=0) if _is_standard(module):
                yield from (f"from {module} import {each.name}" for each in names if module != "__future__")


def _is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


def pack(file: Path, *, quickly: bool = False) -> Path:
    """Compress a file with xz, for the page to unpack."""
    packed = CACHE / "packed" / f"{file.name}.xz"

    def make() -> None:
        packed.parent.mkdir(exist_ok=True)
        packed.write_bytes(lzma.compress(file.read_bytes(), check=lzma.CHECK_CRC32, preset=0 if quickly else 6))

    refresh(packed, [file], make, f"Packing {file.name}", str(quickly))
    return packed


def build_python(*, quickly: bool = False) -> list[Path]:
    """Make the Python that the page resumes, and list its files."""
    install_node_packages()
    install_compiler()
    modules = browser_modules()
    needs = {need for module in modules for need in library_needs(module.read_text("utf-8"), module.name)}
    (CACHE / "needs.txt").write_text("\n".join(sorted(needs | UNSEEN_NEEDS)))
    (CACHE / "modules.json").write_text(json.dumps([path.relative_to(PACKAGE.parent).as_posix() for path in modules]))

    pyodide = ROOT / "node_modules/pyodide/pyodide.asm.wasm"
    compiler = [pyodide, ROOT / "requirements/compiler.txt", *ROOT.glob("tools/bytecode.*")]

    def compile_part(part: str, sources: list[Path], label: str) -> list[Path]:
        refresh(CACHE / part, compiler + sources, lambda: run("node", "tools/bytecode.mjs", part), label)
        return files_in(CACHE / part)

    compile_part("toolchain", [], "Starting pyodide-build")
    library = compile_part("library", [CACHE / "needs.txt"], "Trimming the standard library")
    package = compile_part("package", modules, "Compiling the package")
    sources = [pyodide, *library, *package, ROOT / "tools/snapshot.mjs", ROOT / "web/runtime/workers/snapshot.js"]
    refresh(CACHE / "snapshot", sources, lambda: run("node", "tools/snapshot.mjs"), "Taking Python's snapshot")
    packed = [pack(CACHE / "snapshot/python.bin", quickly=quickly), pack(pyodide)]
    return [*package, CACHE / "snapshot/opening.bin", *packed, *prepare_sandbox()]


def build_site() -> None:
    """Bring dist/ up to date."""
    sources = [
        *build_python(),
        *(ROOT / name for name in ("package-lock.json", "LICENSE", "NOTICES.md")),
        *ROOT.glob("benchmarks/*.json"),  # The gallery shows the census's records.
        *(file for folder in ("licenses", "web", "tools") for file in files_in(ROOT / folder)),
    ]
    sources = [file for file in sources if not file.name.endswith(".d.ts")]
    address = os.environ.get("ROCKFALL_URL", "")
    refresh(DIST, sources, lambda: run("node", "tools/bundle.mjs"), "Bundling the page", address)
