"""Run someone's Python solver unchanged, and say where it goes wrong.

`messages` has the request and the result. `running`, `watching` and `explaining` are the three steps, and `attempts`,
`inquiry` and `verdict` take a solver through them.
"""

import json
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from rockfall.errors import InputError, excerpt
from rockfall.solvers.debugger.messages import DebugProgress, DebugRequest, DebugResult, blank_result
from rockfall.solvers.debugger.verdict import Verdict


def debug(request: DebugRequest, report: Callable[[DebugProgress], object] = lambda _: None) -> DebugResult:
    """Run a solver in this interpreter, which should be a disposable one, and judge it."""
    with TemporaryDirectory(prefix="rockfall-", ignore_cleanup_errors=True) as scratch:
        verdict = Verdict(request, Path(scratch).resolve(), report)
        try:
            verdict.reach()
        except InputError as error:
            return {**blank_result(verdict.result["main"]), "outcome": "refused", "headline": str(error)}
        except Exception as error:
            # No end of odd programs can be given to this. What their numbers show still stands.
            if not verdict.result["headline"]:
                raise
            verdict.result["details"].append(f"Rockfall failed to look further into this solver: {excerpt(error, 200)}")
        return verdict.result


def debug_json(request: str, report: Callable[[str], object]) -> str:
    """`debug`, with each message as JSON text."""
    return json.dumps(debug(json.loads(request), lambda progress: report(json.dumps(progress))))
