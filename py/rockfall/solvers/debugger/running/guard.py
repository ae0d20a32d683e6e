"""Keeping a solver from changing files, starting programs or using the network by accident.

It is run many times, with stand-ins and small edits, so none of that is wanted. This is no defence against malice.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

_CHANGES = {f"os.{name}" for name in ("remove", "rename", "rmdir", "truncate", "chmod", "link", "symlink")}
_CHANGES |= {"shutil.rmtree", "shutil.move", "sqlite3.connect"}
_REFUSED = {
    **dict.fromkeys(("socket.connect", "socket.getaddrinfo", "socket.sendto", "webbrowser.open"), "use the network"),
    **dict.fromkeys(("subprocess.Popen", "os.exec", "os.spawn", "os.posix_spawn"), "start other programs"),
}
_WATCHED = {"open", *_CHANGES, *_REFUSED}
_scratches: list[str] = []


@contextmanager
def guarded(scratch: Path) -> Iterator[None]:
    """While this lasts, only files in `scratch` can be changed."""
    _listen()
    _scratches.append(f"{scratch}{os.sep}")
    try:
        yield
    finally:
        _scratches.pop()


@cache  # a hook cannot be taken away again
def _listen() -> None:
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _WATCHED or not _scratches:
        return
    if event in _REFUSED:
        raise PermissionError(f"Rockfall does not let a solver {_REFUSED[event]}.")
    if event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_TRUNC | os.O_CREAT):
        return
    for path in arguments[: 2 if event in ("os.rename", "shutil.move") else 1]:
        if not isinstance(path, int) and not os.fsdecode(path).startswith((_scratches[-1], os.devnull, ":memory:")):
            raise PermissionError("Rockfall does not let a solver change files.")
