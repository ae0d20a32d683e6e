"""What a solver prints, kept within a limit."""

import io
import re
from collections import deque
from collections.abc import Callable
from typing import Any

from rockfall.solvers.debugger.messages import MAX_OUTPUT

_GATHERED = 4_096  # characters
_CONTROL = r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]"  # colours, and what is no text


class Transcript:
    """The start and the end of a text."""

    def __init__(self) -> None:
        self._start: list[str] = []
        self._end: deque[str] = deque()
        self._length = self._end_length = self._taken = 0
        self._new = io.StringIO(newline="")

    def add(self, text: str) -> None:
        """Go on with the text. A tower is often printed one character at a time, so this must be quick."""
        self._new.write(text)
        if self._new.tell() > _GATHERED:
            self._settle()

    def _settle(self) -> None:
        text, self._new = self._new.getvalue(), io.StringIO(newline="")
        room = max(MAX_OUTPUT // 2 - self._length, 0)
        self._length += len(text)
        if room and text:
            self._start.append(text[:room])
        if rest := text[room:]:
            self._end.append(rest[-MAX_OUTPUT // 2 :])
            self._end_length += len(self._end[-1])
            while self._end_length - len(self._end[0]) >= MAX_OUTPUT // 2:
                self._end_length -= len(self._end.popleft())

    def news(self) -> str:
        """What has been added to the start since the last call."""
        self._settle()
        pieces, self._taken = self._start[self._taken :], len(self._start)
        return plain("".join(pieces))

    def __str__(self) -> str:
        self._settle()
        start, end = "".join(self._start), "".join(self._end)
        if self._length <= MAX_OUTPUT:
            return plain(start + end)
        # Only whole lines are kept, since half a number would pass for an answer.
        start, end = start.rpartition("\n")[0], end[-(MAX_OUTPUT // 2 - 100) :].partition("\n")[2]
        return plain(f"{start}\n[Output past the limit is left out here.]\n{end}")


class Stream(io.TextIOBase):
    """Standard output or error, which hands each text to `sink`."""

    encoding = "utf-8"

    def __init__(self, sink: Callable[[str], object]) -> None:
        self._sink = sink

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._sink(text)
        return len(text)

    def reconfigure(self, **_: Any) -> None:
        """Solvers call this to print in UTF-8."""

    @property
    def buffer(self) -> _Bytes:
        """For solvers that write bytes."""
        return _Bytes(self)


class _Bytes(io.RawIOBase):
    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._stream.write(bytes(data).decode(errors="replace"))
        return len(data)


def plain(text: str) -> str:
    """Text without what a terminal would act on."""
    return re.sub(_CONTROL, "", text)
