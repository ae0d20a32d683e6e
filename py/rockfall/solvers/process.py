"""Running someone's solver once, and reading its answers."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from rockfall.basics.text import MAX_BYTES
from rockfall.errors import InputError, excerpt
from rockfall.puzzle.counts import PART_1, PART_2

Trouble = Literal["timeout", "crash", "flood"]

_POLL = 0.01  # seconds
_TAIL = 20_000  # characters at each end of the output in which answers are looked for

_NUMBER = r"(?<![\w.,-])-?(?:[0-9]{1,3}(?:[,_][0-9]{3}){1,9}|[0-9]{1,40})(?:\.0)?(?!\w|[.,][0-9])"
_NOISE = (
    r"(?i)\x1b\[[0-9;]*[a-z]|\bday\W?17\b|\b[0-9.]{1,20} ?(?:[nuµμm]?s|(?:milli|micro|nano)?sec\w*)\b|\b10(?:\^|\*\*)12"
)
_LABEL = r"(?i)\b(?:part|p(?=[12])|star|answer(?=[12]))[\s_-]?(?:0?(1|one|a|i)|0?(2|two|b|ii))\b"
_ON_CYCLES = r"(?i)cycle|period|loop|repeat"
_PART_1_RANGE = range(1_000, 20_000)  # of 2,022 rocks, with room for any mistake


class Outcome(NamedTuple):
    """What a run printed, by part, and what cut it short. `detail` is the trouble in words."""

    answers: dict[int, int]
    trouble: Trouble | None
    detail: str
    seconds: float


def run_solver(command: Sequence[str], jets: str, timeout: float) -> Outcome:
    """Run a command, with no shell, on a pattern that ends in a newline as a puzzle input does.

    The pattern's file takes the place of any `{}`; otherwise it is standard input. Whatever the command
    started is ended before this returns.
    """
    with TemporaryDirectory(prefix="rockfall-", ignore_cleanup_errors=True) as folder:
        given, out, err = (Path(folder, name) for name in ("input.txt", "stdout", "stderr"))
        given.write_bytes(f"{jets}\n".encode())
        arguments = [word.replace("{}", str(given)) for word in command]
        source = given if arguments == [*command] else Path(os.devnull)
        # Files rather than pipes: they never fill up, and a stray child that holds one open blocks nobody.
        with source.open("rb") as stdin, out.open("wb") as stdout, err.open("wb") as stderr:
            began = time.monotonic()
            try:
                process = subprocess.Popen(arguments, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True)
            except OSError as error:
                hint = " Give the program and its arguments as separate words." if " " in command[0] else ""
                raise InputError(f"Cannot run {excerpt(command[0], 200)}: {error.strerror}.{hint}") from None
            try:
                trouble = _watch(process, began + timeout, (out, err))
            finally:
                end_group(process)
        seconds = time.monotonic() - began
        if trouble == "flood":
            return Outcome({}, trouble, f"printed more than {MAX_BYTES // 10**6} MB", seconds)
        detail = f"was still running after {timeout:.3g} s" if trouble else ""
        if trouble == "crash":
            detail = _crash(process.returncode, _read(err))
        return Outcome(read_answers(_read(out)), trouble, detail, seconds)


def _watch(process: subprocess.Popen[bytes], deadline: float, outputs: Sequence[Path]) -> Trouble | None:
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL)
        if sum(output.stat().st_size for output in outputs) > MAX_BYTES:
            return "flood"
        if process.returncode is not None:
            return "crash" if process.returncode else None
        if time.monotonic() > deadline:
            return "timeout"


def end_group(process: subprocess.Popen[bytes]) -> None:
    """End a process that has a session of its own, and all that it started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):  # macOS raises the second for a group that has ended
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _read(path: Path) -> str:
    with path.open("rb") as file:
        text = file.read(MAX_BYTES).decode(errors="replace")
    return text if len(text) < 2 * _TAIL else f"{text[:_TAIL].rpartition(chr(10))[0]}\n{text[-_TAIL:]}"


def _crash(code: int, errors: str) -> str:
    how = f"was ended by signal {-code}" if code < 0 else f"exited with code {code}"
    lines = errors.strip().splitlines()
    telling = [line for line in lines if re.search("(?i)error|exception|panic", line)] or lines
    return f"{how}: {excerpt(telling[-1].strip(), 120)}" if telling else how


def read_answers(output: str) -> dict[int, int]:
    """The answers in a solver's output, by part: those after "Part 1" and "Part 2", or else told by their size."""
    text = re.sub(_NOISE, " ", output)
    labels = list(re.finditer(_LABEL, text))
    answers = {}
    for label, end in zip(labels, [*(label.start() for label in labels[1:]), len(text)], strict=False):
        lines = text[label.end() : end].split("\n", 2)[:2]
        if numbers := _numbers(lines[0]) or _numbers(lines[-1]):
            answers[1 if label[1] else 2] = numbers[0]
    if len(answers) == 2:
        return answers
    text = "\n".join(line for line in re.sub(_LABEL, " ", text).splitlines() if not re.search(_ON_CYCLES, line))
    alone = _numbers("\n".join(line for line in text.splitlines() if not re.search(r"[^\W\d_]", line)))
    return _by_size(_numbers(text)) | _by_size(alone) | answers


def _numbers(text: str) -> list[int]:
    numbers = (
        int(re.sub(r"[,_]|\.0", "", match)) for match in re.findall(_NUMBER, re.sub(r",(?=[0-9]{4})", " ", text))
    )
    return [number for number in numbers if number not in (PART_1, PART_2)]


def _by_size(numbers: Sequence[int]) -> dict[int, int]:
    answers = {}
    for number in numbers:
        if abs(number) >= 10**6:
            answers[2] = number
        elif number in _PART_1_RANGE and not (1 in answers and 2 in answers):
            answers[1] = number
    if len(numbers) == 2 and len(answers) < 2 and abs(numbers[0]) < 10**6 and numbers[1] not in _PART_1_RANGE:
        return dict(enumerate(numbers, 1))
    return answers
