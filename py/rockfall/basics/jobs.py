"""Long work as a generator that yields every few milliseconds, so that a caller can show progress or give up."""

from collections.abc import Callable, Generator
from typing import TypeVar

_P = TypeVar("_P")
_T = TypeVar("_T")

Job = Generator[object, None, _T]


def finish(job: Generator[_P, None, _T], report: Callable[[_P], object] = lambda _: None) -> _T:
    """Run a sliced job to its end and return its result. `report` is given all that it yields."""
    try:
        while True:
            report(next(job))
    except StopIteration as end:
        result: _T = end.value
        return result
