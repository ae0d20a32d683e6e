"""Pinned dependencies, installed into the checkout once, and the ways to run them."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"  # a .venv of another Python is made anew
LEAST_NODE = 26


def run(program: str | Path, *arguments: str | Path) -> None:
    """Run a program in the checkout's root. If it fails, exit with its status: it has said why."""
    status = subprocess.run([shutil.which(program) or program, *arguments], cwd=ROOT, check=False).returncode
    if status:
        sys.exit(status)


def python(module: str, *arguments: str) -> None:
    """Run a module of the checkout's virtual environment."""
    run(PYTHON, "-m", module, *arguments)


def python_tool(name: str, *arguments: str) -> None:
    """Run a program of the virtual environment that has no module to run."""
    run(PYTHON.with_stem(name), *arguments)


def become_python(module: str, *arguments: str) -> None:
    """Like `python`, but in this process's place, so that stopping this process leaves nothing running."""
    if os.name == "nt":  # There, exec would hand the console back at once.
        python(module, *arguments)
    else:
        os.chdir(ROOT)
        os.execv(PYTHON, [str(PYTHON), "-m", module, *arguments])


def npm_tool(name: str, *arguments: str) -> None:
    """Run a program that package.json pins."""
    install_node_packages()
    run(ROOT / "node_modules/.bin" / (f"{name}.cmd" if os.name == "nt" else name), *arguments)


def refresh(made: Path, sources: Iterable[Path], make: Callable[[], None], label: str, setting: str = "") -> None:
    """Call `make` unless `made` is there, and was last made with this setting from these very sources."""
    digest = hashlib.sha256(setting.encode())
    for source in sorted(sources):
        digest.update(os.path.relpath(source, ROOT).encode() + hashlib.sha256(source.read_bytes()).digest())
    stamp = CACHE / "stamps" / label.replace(" ", "-")
    if made.exists() and stamp.is_file() and stamp.read_text() == digest.hexdigest():
        return
    print(f"{label}...", file=sys.stderr, flush=True)
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.unlink(missing_ok=True)
    make()
    stamp.write_text(digest.hexdigest())


def pip_install(*arguments: str | Path) -> None:
    """Install exactly what is named, with the pip of .venv, which is made if need be."""
    if not (PYTHON.exists() and any(PYTHON.parent.glob(f"pip{VERSION}*"))):
        run(sys.executable, "-I", "-m", "venv", "--clear", VENV)
    run(PYTHON, "-I", "-m", "pip", "install", "-qq", "--disable-pip-version-check", "--no-deps", *arguments)


def install_python_packages(group: str) -> None:
    """Put Rockfall itself and the pins of requirements/`group`.txt in .venv."""
    pins, mark = ROOT / "requirements" / f"{group}.txt", VENV / f"has-{group}"

    def install() -> None:
        pip_install("--requirement", pins)
        pip_install("--editable", ROOT)
        mark.mkdir(exist_ok=True)

    refresh(
        mark, [pins, ROOT / "pyproject.toml"], install, f"Installing Python's {group} packages", f"{ROOT} {VERSION}"
    )


def install_compiler() -> None:
    """Put pyodide-build in a folder of its own, for Pyodide to import."""
    pins, folder = ROOT / "requirements/compiler.txt", CACHE / "compiler"

    def install() -> None:
        shutil.rmtree(folder, ignore_errors=True)
        pip_install("--no-compile", "--target", folder, "--requirement", pins)

    refresh(folder, [pins], install, "Installing pyodide-build")


def install_node_packages() -> None:
    """Make node_modules from the lock file."""

    def install() -> None:
        node = shutil.which("node")
        version = subprocess.check_output([node, "--version"], text=True).strip() if node else "v0"
        if int(version[1:].split(".")[0]) < LEAST_NODE or not shutil.which("npm"):
            sys.exit(f"Building Rockfall's page needs Node {LEAST_NODE} or later, with npm: see https://nodejs.org.")
        run("npm", "ci", "--include=dev", "--loglevel=error")

    refresh(ROOT / "node_modules", [ROOT / "package-lock.json"], install, "Installing Node's packages")
