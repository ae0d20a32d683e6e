"""Set up, build, serve and test Rockfall. Needs only Python 3.14+ and Node 26+.

python3 build.py                build dist/
python3 build.py serve [ARGS]   build, serve on loopback and open the page (--port N, --no-open)
python3 build.py dev [ARGS]     serve a readable build, and rebuild and reload it on every save
python3 build.py test           run the linters, the type checkers and every test
python3 build.py test ARGS      run pytest alone, with these arguments
python3 build.py lint           run the linters and the type checkers
python3 build.py format         apply the formatters and the linters' safe fixes
python3 build.py bench [ARGS]   run the benchmarks
"""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

if sys.version_info < (3, 14):
    sys.exit("Rockfall needs Python 3.14 or later.")

from tools.environment import become_python, install_python_packages, npm_tool, python, python_tool, run
from tools.website import build_site


def lint() -> None:
    python("ruff", "check")
    python("ruff", "format", "--check")
    npm_tool("biome", "ci", "--error-on-warnings")
    run("node", "tools/workflows.mjs")
    python_tool("lint-imports", "--no-logo")
    python("mypy")
    python("tools.bridge_types")
    for project in (".", "web/runtime/workers", "tools"):
        npm_tool("tsc", "--project", project)


def reformat(paths: Sequence[str]) -> None:
    # Ruff would take any file that it is given for Python.
    if sources := [path for path in paths if Path(path).suffix in ("", ".py")]:
        python("ruff", "check", "--fix-only", *sources)
        python("ruff", "format", *sources)
    npm_tool("biome", "check", "--write", "--no-errors-on-unmatched", *paths)


def main(command: str = "build", *arguments: str) -> None:
    if command not in ("build", "serve", "dev", "test", "lint", "format", "bench"):
        print(__doc__)
        sys.exit(0 if command in ("-h", "--help") else 2)
    if command != "build":
        install_python_packages("run" if command == "serve" else "dev")
    if command in ("build", "serve", "bench"):  # A test that needs the page builds it.
        build_site()

    if command == "serve":
        become_python("rockfall", "serve", *arguments)
    elif command == "dev":
        become_python("tools.dev", *arguments)
    elif command == "test" and arguments:
        python("pytest", *arguments)
    elif command == "test":
        lint()
        build_site()
        # One more than the cores, since a browser's test spends some of its time waiting.
        python("pytest", f"--numprocesses={min((os.cpu_count() or 1) + 1, 4)}", "--dist=worksteal")
    elif command == "lint":
        lint()
    elif command == "format":
        reformat(arguments or ["."])
    elif command == "bench":
        python("benchmarks", *arguments)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
