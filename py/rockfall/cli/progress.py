"""A progress bar on standard error, for work that turns out to be slow."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Protocol

_PATIENCE = 0.3  # seconds before the bar appears


class Show(Protocol):
    """Takes the share that is done, from 0 to 1, and perhaps words on the step in hand."""

    def __call__(self, share: float, step: str = "", /) -> None: ...


@contextmanager
def progress_bar(label: str) -> Iterator[Show]:
    """Yield the function that moves the bar. Only a terminal gets one."""
    due = time.monotonic() + _PATIENCE if sys.stderr and sys.stderr.isatty() else float("inf")
    draw: Callable[[float, str], None] | None = None
    with ExitStack() as stack:

        def show(share: float, step: str = "", /) -> None:
            nonlocal draw
            if time.monotonic() >= due:
                draw = draw or _start(stack)
                draw(share, f"{label}: {step}" if step else label)

        yield show


def _start(stack: ExitStack) -> Callable[[float, str], None]:
    # Imported late: rich takes longer to load than most commands take to run.
    from rich.console import Console
    from rich.progress import Progress

    bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
    task = bar.add_task("", total=1)
    return lambda share, words: bar.update(task, completed=share, description=words)
