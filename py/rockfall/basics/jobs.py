"""Long work as a generator that yields every few milliseconds, so that a caller can show progress or give up."""

from collections.abc import Callable, Generator

type Job[T] = Generator[object, None, T]


def finish[P, T](job: Generator[P, None, T], report: Callable[[P], object] = lambda _: None) -> T:
    """Run a sliced job to its end and return its result. `report` is given all that it yields."""
    try:
        while True:
            report(next(job))
    except StopIteration as end:
        result: T = end.value
        return result
