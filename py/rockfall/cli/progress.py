"""A progress bar on standard error, for work that turns out to be slow."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_PATIENCE = 0.3  # seconds before the bar appears


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the share done, from 0 to 1. Only a terminal gets the bar."""
    due = time.monotonic() + _PATIENCE if sys.stderr and sys.stderr.isatty() else float("inf")
    draw: Callable[[float], None] | None = None
    with ExitStack() as stack:

        def show(share: float) -> None:
            nonlocal draw
            if time.monotonic() >= due:
                draw = draw or _start(stack, label)
                draw(share)

        yield show


def _start(stack: ExitStack, label: str) -> Callable[[float], None]:
    # Imported late: rich takes longer to load than most commands take to run.
    from rich.console import Console
    from rich.progress import Progress

    bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
    task = bar.add_task(label, total=1)
    return lambda share: bar.update(task, completed=share)
