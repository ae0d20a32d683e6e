"""Running someone's solver as a child process, once for each of the judge's requests."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rockfall.basics.text import MAX_BYTES
from rockfall.diagnosis.reading.answers import read_answers
from rockfall.diagnosis.reading.numbers import Printed
from rockfall.errors import InputError, excerpt
from rockfall.puzzle.counts import PART_1
from rockfall.solution import Solution
from rockfall.solvers.attempts import Judging, Outcome, Request, Trouble
from rockfall.solvers.scratch import Scratch

_POLL = 0.01  # seconds
_ENDS = 3_000  # lines at each end of the output, and bytes at the end of a line, in which answers are looked for
_FILE_NAME = r"(--?[\w-]+=)?\{\}"  # {} or --input={}, but not the braces in a line of code
_LOGGED_ANSWER = r"(?im)^(?!\s).*?(?:\bpart|answer|height|result).*"  # the lines of a traceback are indented


class Solver:
    """A command, run with no shell in a scratch copy of its project. Use `prepare` to get one.

    It gets each pattern in every way at once: in the copy's files, from `aocd`, and in place of `{}` or else on
    standard input.
    """

    def __init__(self, folder: Path, command: Sequence[str], input_file: Path | None) -> None:
        self._given, self._out, self._err = (folder / name for name in ("input.txt", "stdout", "stderr"))
        self.scratch = Scratch(folder / "copy", command, input_file)
        self._typed = command[0]
        self._arguments = [
            word.replace("{}", str(self._given)) if re.fullmatch(_FILE_NAME, word) else word
            for word in self.scratch.command
        ]
        (folder / "python").mkdir()
        shutil.copy(Path(__file__).with_name("aocd.py"), folder / "python")
        self._environment = os.environ | {
            "ROCKFALL_INPUT": str(self._given),
            "PYTHONPATH": os.pathsep.join(filter(None, (str(folder / "python"), os.environ.get("PYTHONPATH")))),
            "PYTHONUNBUFFERED": "1",  # so that part 1 shows even if part 2 never ends
            "PYTHONDONTWRITEBYTECODE": "1",  # a module that holds the pattern changes too fast for its cache to notice
            "PWD": str(self.scratch.cwd),
        }

    def serve(self, judging: Judging[None], show: Callable[[float, str], None]) -> None:
        """Drive a judge to its end. `show` is given the share that is done, and the name of the run."""
        outcome = None
        with suppress(StopIteration):
            while True:
                step = judging.send(outcome)
                outcome = self.run(step, show) if isinstance(step, Request) else None

    def run(self, request: Request, show: Callable[[float, str], None] = lambda *_: None) -> Outcome:
        """Run it once. Whatever it started is ended before this returns."""
        jets = request.truth.jets.pattern
        self.scratch.fill(jets, bare=request.bare)
        self._given.write_bytes(jets.encode() + b"\n" * (not request.bare))
        source = self._given if self._arguments == self.scratch.command else Path(os.devnull)
        # Files rather than pipes: they never fill up, and a stray child that holds one open blocks nobody.
        with source.open("rb") as stdin, self._out.open("wb") as stdout, self._err.open("wb") as stderr:
            began = time.monotonic()
            try:
                process = subprocess.Popen(
                    self._arguments,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    cwd=self.scratch.cwd,
                    env=self._environment,
                    start_new_session=True,
                )
            except OSError as error:
                hint = " Give the program and its arguments as separate words." if " " in self._typed else ""
                raise InputError(f"Cannot run {excerpt(self._typed, 200)}: {error.strerror}.{hint}") from None
            try:
                trouble, part_1_seconds = self._watch(process, request, lambda: show(request.share, request.name))
            finally:
                end_group(process)
        seconds = time.monotonic() - began
        if trouble == "crash":
            detail = _crash(process.returncode, _read(self._err) or _read(self._out))
        elif trouble == "flood":
            detail = f"printed more than {MAX_BYTES // 10**6} MB"
        elif trouble:
            detail = f"was still running after {request.timeout:.3g} s"
        else:
            detail = _read(self._out).strip().rpartition("\n")[2]
        return Outcome(self._answers(request.truth), trouble, detail, seconds, part_1_seconds)

    def _watch(
        self, process: subprocess.Popen[bytes], request: Request, tick: Callable[[], None]
    ) -> tuple[Trouble | None, float | None]:
        """Wait for the run to end or to need ending. Return what cut it short, and when part 1 appeared."""
        began, next_look, part_1_seconds = time.monotonic(), 0.1, None
        while True:
            tick()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL)
            seconds = time.monotonic() - began
            is_flood = self._out.stat().st_size + self._err.stat().st_size > MAX_BYTES
            if process.returncode is not None and not is_flood:
                return "crash" if process.returncode else None, part_1_seconds
            if seconds > next_look and (request.part_1 or not part_1_seconds):
                next_look = 1.3 * seconds
                printed = self._answers(request.truth).get(1)
                if printed and printed.value is not None:
                    part_1_seconds = part_1_seconds or seconds
                    if request.part_1 and printed.value == request.truth.height(PART_1):
                        return None, part_1_seconds
            if is_flood or seconds > request.timeout:
                return "flood" if is_flood else "timeout", part_1_seconds

    def _answers(self, truth: Solution) -> dict[int, Printed]:
        """The answers on standard output, and any other that was logged to standard error in so many words."""
        logged = "\n".join(re.findall(_LOGGED_ANSWER, _read(self._err)))
        found = {part: each for part, each in read_answers(logged, truth).items() if each.value is not None}
        return found | read_answers(_read(self._out), truth)


@contextmanager
def prepare(command: Sequence[str], input_file: Path | None = None) -> Iterator[Solver]:
    """A command that is ready to run. `input_file` is the file that it reads, if that is not to be looked for."""
    with TemporaryDirectory(prefix="rockfall-", ignore_cleanup_errors=True) as folder:
        yield Solver(Path(folder).resolve(), command, input_file)


def end_group(process: subprocess.Popen[bytes]) -> None:
    """End a process that has a session of its own, and all that it started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):  # macOS raises the second for a group that has ended
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _read(path: Path) -> str:
    """The lines at each end of a file, each cut to a length that any answer fits in."""
    with path.open("rb") as file:
        lines = file.read(MAX_BYTES).splitlines()
    del lines[_ENDS:-_ENDS]
    return b"\n".join(line[-_ENDS:] for line in lines).decode(errors="replace")


def _crash(code: int, errors: str) -> str:
    how = f"was ended by signal {-code}" if code < 0 else f"exited with code {code}"
    lines = errors.strip().splitlines()
    telling = [line for line in lines if re.search(r"(?i)^\S.*(?:error|exception|panic)|^error|^panic", line)] or lines
    return f"{how}: {excerpt(telling[-1].strip(), 120)}" if telling else how
