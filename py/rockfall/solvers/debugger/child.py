"""Debugging in a child process, under any Python from 3.14 on, in which Rockfall need not be installed."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread
from typing import IO, cast

import rockfall
from rockfall.errors import InputError, excerpt
from rockfall.solvers.debugger.messages import DEFAULT_TIMEOUT, DebugProgress, DebugRequest, DebugResult, blank_result
from rockfall.solvers.process import end_group

_GRACE = 5  # seconds past the limit, after which a silent child is taken to be stuck inside one call

# Only our package is loaded from here: the rest of our environment must not hide the user's own.
_START = """
import importlib.util, os, sys
if sys.version_info < (3, 14):
    sys.exit("It is Python %d.%d, and 3.14 or later is needed." % sys.version_info[:2])
spec = importlib.util.spec_from_file_location("rockfall", sys.argv[1])
sys.modules["rockfall"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["rockfall"])
from rockfall.solvers.debugger import debug_json
with open(sys.argv[2], encoding="utf-8") as request, open(os.dup(1), "w", 1) as replies:
    os.dup2(2, 1)
    print(debug_json(request.read(), lambda progress: print(progress, file=replies)), file=replies)
os._exit(0)
"""


def debug_in_child(request: DebugRequest, python: str, report: Callable[[DebugProgress], object]) -> DebugResult:
    """`debug`, in a new process of that Python. Whatever it started is ended before this returns."""
    with TemporaryDirectory(prefix="rockfall-", ignore_cleanup_errors=True) as folder:
        asked, errors = Path(folder, "request.json"), Path(folder, "errors")
        asked.write_text(json.dumps(request), "utf-8")
        # Every run must go through its sets in the same order, and the child's scratch files must go with ours.
        environment = {**os.environ, "PYTHONHASHSEED": "0", "PYTHONSAFEPATH": "1", "TMPDIR": folder}
        with errors.open("wb") as stderr:
            try:
                process = subprocess.Popen(
                    [python, "-c", _START, rockfall.__file__, str(asked)],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=stderr,
                    env=environment,
                    start_new_session=True,
                )
            except OSError as error:
                raise InputError(f"Cannot run {excerpt(python, 200)}: {error.strerror}.") from None
        try:
            result = _listen(process, request, report)
        finally:
            end_group(process)
        if result is None:
            last = errors.read_bytes()[-2000:].decode(errors="replace").strip().rpartition("\n")[2]
            where = "Python" if python == sys.executable else excerpt(python, 200)
            raise InputError(f"{where} ended with code {process.returncode} before there was a verdict. {last}".strip())
        return result


def _listen(
    process: subprocess.Popen[bytes], request: DebugRequest, report: Callable[[DebugProgress], object]
) -> DebugResult | None:
    """The child's result; or the verdict so far, if it dies or falls silent."""
    lines: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_pump, args=(process.stdout, lines), daemon=True).start()
    timeout = request.get("timeout", DEFAULT_TIMEOUT)
    so_far: DebugResult | None = None
    try:
        while (line := lines.get(timeout=timeout + _GRACE)).startswith(b"{"):
            message = json.loads(line)
            if "outcome" in message:
                return cast(DebugResult, message)
            report(message)
            so_far = message["result"] or so_far
    except Empty:
        headline = f"It was stopped after {timeout:g} s, inside a single call that did not return."
        return so_far or {**blank_result(request.get("main") or ""), "outcome": "endless", "headline": headline}
    return so_far


def _pump(stream: IO[bytes], lines: SimpleQueue[bytes]) -> None:
    with stream:
        for line in stream:
            lines.put(line)
    lines.put(b"")
