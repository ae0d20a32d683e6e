"""The page's calls into Python.

The page names a handler as "module.function", for a function marked `@handler` in a module of this package, and
passes keyword arguments. A handler returns its result or, if the work is long, is a generator that yields progress
every few milliseconds and returns the result. Between two yields the worker runs other jobs, or drops this one.

Declare each reply as a TypedDict. tools/bridge_types.py writes the page's types from the handlers' annotations.
"""

from collections.abc import Callable, Generator
from importlib import import_module
from types import GeneratorType

from rockfall.bridge.wire import Big, decode, encode
from rockfall.errors import RockfallError

__all__ = ["Big", "advance", "cancel", "handler", "start"]

HANDLERS: dict[str, Callable[..., object]] = {}
_jobs: dict[int, Generator[object, None, object]] = {}


def handler[Handler: Callable[..., object]](function: Handler) -> Handler:
    """Let the page call `function`."""
    HANDLERS[f"{function.__module__.rpartition('.')[2]}.{function.__name__}"] = function
    return function


def start(job: int, request: bytes | memoryview) -> None:
    """Take on a job, given as the message [name, arguments]. Nothing runs before `advance`."""
    _jobs[job] = _work(bytes(request))


def advance(job: int) -> tuple[str, bytes]:
    """Run one slice of a job, and give the kind of its outcome and the message for the page.

    "progress" leaves the job open. "result", "refusal" (a RockfallError) and "fault" (a bug of ours) end it.
    """
    work = _jobs.pop(job)
    try:
        try:
            progress = encode(next(work))
        except StopIteration as end:
            return "result", encode(end.value)
    except RockfallError as error:
        return "refusal", encode(str(error))
    except Exception as error:
        from traceback import format_exception

        return "fault", encode([f"{type(error).__name__}: {error}", "".join(format_exception(error))])
    _jobs[job] = work
    return "progress", progress


def cancel(job: int) -> None:
    """Drop a job, if it is still open."""
    if work := _jobs.pop(job, None):
        work.close()


def _work(request: bytes) -> Generator[object, None, object]:
    name, arguments = decode(request)
    if name not in HANDLERS:
        import_module(f"{__name__}.{name.partition('.')[0]}")
    result = HANDLERS[name](**arguments)
    return (yield from result) if isinstance(result, GeneratorType) else result
