"""Timing calls side by side, and printing the result as a Markdown table."""

import gc
import time
from collections.abc import Callable, Iterable, Sequence
from statistics import median


def seconds(call: Callable[[], object]) -> float:
    """The time of one call, which starts with no garbage left over from another."""
    gc.collect()
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def medians[T](inputs: Iterable[T], *calls: Callable[[T], object]) -> list[float]:
    """Each call's median time. They take turns on each input, so that they share the machine's moods."""
    rows = [[seconds(lambda: call(each)) for call in calls] for each in inputs]  # noqa: B023
    return [median(column) for column in zip(*rows, strict=True)]


def duration(span: float) -> str:
    """A time in seconds, to three digits and in a unit that suits it."""
    scale, unit = (1, "s") if span >= 0.9995 else (1e3, "ms") if span >= 0.9995e-3 else (1e6, "µs")
    return f"{span * scale:.3g} {unit}"


def print_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A float is taken to be a time in seconds."""
    for row in [heads, ["---"] * len(heads), *rows]:
        print("|", " | ".join(duration(cell) if isinstance(cell, float) else str(cell) for cell in row), "|")
    print(flush=True)
