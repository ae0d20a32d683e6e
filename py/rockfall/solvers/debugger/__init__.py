"""Run someone's Python solver unchanged, and say where it goes wrong. `messages` has the request and the result."""

import json
from collections.abc import Callable

from rockfall.solvers.debugger.messages import DebugProgress, DebugRequest, DebugResult


def debug(request: DebugRequest, report: Callable[[DebugProgress], object] = lambda _: None) -> DebugResult:
    """Run a solver in this interpreter, which should be a disposable one, and judge it."""
    raise NotImplementedError


def debug_json(request: str, report: Callable[[str], object]) -> str:
    """`debug`, with each message as JSON text."""
    return json.dumps(debug(json.loads(request), lambda progress: report(json.dumps(progress))))
