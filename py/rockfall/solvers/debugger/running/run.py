"""One run of a solver, after which the interpreter is as it was."""

import builtins
import copy
import inspect
import io
import logging
import os
import re
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from itertools import chain, repeat, takewhile
from numbers import Real
from pathlib import Path
from types import CodeType, ModuleType
from typing import NoReturn

from rockfall.errors import InputError
from rockfall.solvers.debugger.running import stand_ins
from rockfall.solvers.debugger.running.dials import DIALS
from rockfall.solvers.debugger.running.guard import guarded
from rockfall.solvers.debugger.running.importing import Importer
from rockfall.solvers.debugger.running.output import Stream, Transcript
from rockfall.solvers.debugger.running.probes import EXCUSE, INLINE, KEEP, PROBES, SHOW, TICK, Probe, Sight, Site
from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.running.supply import Supply

SECOND = 3 if sys.platform == "emscripten" else 1  # what our own budgets allow for a second's work, in seconds
_TICKS = 64  # between two looks at the clock
_PRINTER_DEPTH = 4
_NUMBER = re.compile("[0-9]{3}")  # that may be an answer
_ABSENT = object()


class Stop(BaseException):
    """Ends a run. A solver that catches it gets another at its next tick."""


class _AtOnce(threading.Thread):
    """A thread that does all its work when it is started."""

    def start(self) -> None:
        self.run()

    def join(self, timeout: float | None = None) -> None:
        pass


@dataclass(frozen=True)
class Setting:
    """All that decides what a run does. Two runs with the same setting do the same.

    `everywhere` and `as_lines` are those of Supply and `stand_in`. `call` is code to run after the file.
    """

    program: Program
    text: str
    scratch: Path
    cwd: Path
    arguments: tuple[str, ...] = ()
    call: str = ""
    everywhere: bool = False
    as_lines: bool = False
    excused: frozenset[Place] = frozenset()  # assertions that may fail
    dials: bool = False
    sight: Sight = field(default_factory=Sight)
    beat: Callable[[Run], object] = lambda _: None  # called all the while, to show progress

    def code(self, path: str) -> CodeType:
        """One of the solver's files, compiled for this."""
        return self.program.code(path, self.sight, dials=self.dials)


class Run:
    """A run of at most `limit` seconds of processor time, and how it ended.

    `error` is what the solver raised, with its own lines in `stack`, the innermost first. If it was stopped or
    `timed_out`, they are where it was then. `missing` is a module that it cannot do without.
    """

    def __init__(self, setting: Setting, limit: float) -> None:
        self.setting, self.program, self.limit = setting, setting.program, limit
        self.supply = Supply(self.program, setting.text, setting.scratch, everywhere=setting.everywhere)
        self.stdout, self.output = Transcript(), Transcript()
        self.values = Transcript()  # the numbers that a script's own calls return, or that it asserts about
        self.error: BaseException | None = None
        self.missing: str | None = None
        self.stack: list[Place] = []
        self.timed_out = self.stopped = False
        self.seconds = 0.0
        self.importer = Importer(
            self.program, setting.code, lambda name: stand_ins.stand_in(name, self.supply, as_lines=setting.as_lines)
        )
        self.is_futile: Callable[[], bool] = lambda: False  # asked all the while, to end the run early
        self.is_test: Callable[[], bool] = lambda: False  # asked when an assertion fails, to go on past it
        self._prints: dict[tuple[Place, ...], str] = {}  # the last text from each stack
        self._began = 0.0

    def go(self, choose: Callable[[Site], Probe | None]) -> Run:
        """Run it, with the probe that `choose` gives at each site."""
        self.program.probes.attach(choose)
        main = ModuleType("__main__")
        main.__file__ = self.program.main.path
        with ExitStack() as undo:
            self._surround(undo, main)
            self._began = time.process_time()
            try:
                exec(self.setting.code(main.__file__), vars(main))
                exec(compile(self.setting.call, "<call>", "exec"), vars(main))
            except Stop:
                pass
            except stand_ins.MissingModule as missing:
                self.missing = str(missing)
            except KeyboardInterrupt, InputError:
                raise
            except BaseException as error:
                self._keep(error)
            finally:
                sys.settrace(None)
                self.seconds = time.process_time() - self._began
                self._print(self.supply.written_to(sys.stdout))
                self.program.probes.attach(lambda _: None)
                vars(main).clear()  # frees its memory, which may be what ran out
        return self

    def stop(self) -> NoReturn:
        """End the run, from inside a probe."""
        if not self.stopped:
            self.stopped, self.stack = True, self.program.stack()
            setattr(builtins, TICK, self.stop)
        raise Stop

    def printer_of(self, text: str) -> list[Place]:
        """The stack at which a number was printed, if that is known."""
        return next(([*stack] for stack, printed in self._prints.items() if text in printed), [])

    def _excuse(self, path: str, line: int) -> bool:
        if (place := Place(path, line)) not in self.setting.excused and self.is_test():
            self.setting = replace(self.setting, excused=self.setting.excused | {place})
        if place in self.setting.excused:
            self.supply.note(f"Its own assertion on {self.program.where(place)} fails, and was passed over.")
        return place in self.setting.excused

    def _keep_value(self, value: object) -> object:
        self.values.add(f"{value}\n" if isinstance(value, Real) else "")
        return value

    def _print(self, text: str) -> None:
        self.stdout.add(text)
        self.output.add(text)
        if len(text) > 2 and _NUMBER.search(text, len(text) - 200):
            stack = tuple(self.program.stack()[:_PRINTER_DEPTH])
            self._prints[stack] = (self._prints.get(stack, "") + text)[-200:]

    def _keep(self, error: BaseException) -> None:
        if self.stopped or (isinstance(error, SystemExit) and not error.code):
            return
        frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            frames.append((error.filename or "", error.lineno or 1))
        self.stack = [Place(path, line) for path, line in reversed(frames) if path in self.program.sources]
        traceback.clear_frames(error.__traceback__)
        self.error = error

    def _ticks(self) -> Iterator[None]:
        self.seconds = time.process_time() - self._began
        self.timed_out = self.seconds > self.limit
        if self.timed_out or self.is_futile():
            self.stop()
        self.setting.beat(self)
        return repeat(None, _TICKS)

    def _surround(self, undo: ExitStack, main: ModuleType) -> None:
        """Put the solver's world in place."""
        supply, program = self.supply, self.program
        ours = {
            PROBES: program.probes.table,
            DIALS: program.dials.table,
            TICK: chain.from_iterable(iter(self._ticks, None)).__next__,  # all in C but one call in 64
            INLINE: supply.inline,
            EXCUSE: self._excuse,
            SHOW: lambda value: value is None or print(value),
            KEEP: self._keep_value,
        }
        changes: dict[object, dict[str, object]] = {
            builtins: {
                "open": supply.open,
                "input": supply.input,
                "exit": sys.exit,
                "quit": sys.exit,
                "breakpoint": _nothing,
                **ours,
            },
            io: {"open": supply.open},
            os: {"stat": supply.stat, "access": supply.access, "mkdir": _nothing, "system": lambda _: 0},
            time: {"sleep": _nothing},
            tempfile: {"tempdir": str(self.setting.scratch)},
            logging.root: {"handlers": [], "level": logging.WARNING},
            sys: {
                "stdin": supply.stdin(),
                "stdout": Stream(self._print),
                "stderr": Stream(self.output.add),
                "argv": [program.main.path, *self.setting.arguments],
                "path": [str(Path(program.main.path).parent), *sys.path],
                "meta_path": [self.importer, *sys.meta_path],
                "dont_write_bytecode": True,
            },
        }
        if program.mentions("urlopen"):
            changes[import_module("urllib.request")] = {"urlopen": lambda *_, **__: stand_ins.download(supply)}
        if program.mentions("threading"):  # most start one thread, for its larger stack
            changes[threading] = {"Thread": _AtOnce, "stack_size": _nothing}
        changes[inspect] = {"stack": partial(_own_stack, inspect.stack)}  # helpers tell the day by the outermost file
        if program.mentions("deepcopy") and not program.mentions("__deepcopy__"):
            changes[copy] = {"id": object.__hash__}  # as good a key, and the guard is not asked about each call
        if program.mentions("set_trace"):
            changes[import_module("pdb")] = {"set_trace": _nothing}
        if program.mentions("fileinput"):
            changes[import_module("fileinput")] = {"_state": None}
        for holder, values in changes.items():
            for name, value in values.items():
                undo.callback(_restore, vars(holder), name, vars(holder).get(name, _ABSENT))
                vars(holder)[name] = value
        undo.callback(_restore, sys.modules, "__main__", sys.modules["__main__"])
        sys.modules["__main__"] = main
        undo.callback(lambda: [sys.modules.pop(name, None) for name in self.importer.loaded])
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        undo.enter_context(chdir(self.setting.cwd))
        undo.enter_context(guarded(self.setting.scratch))


def _own_stack(stack: Callable[[int], list[inspect.FrameInfo]], context: int = 1) -> list[inspect.FrameInfo]:
    """`inspect.stack`, without the frames that run the solver."""
    return list(takewhile(lambda each: each.frame.f_code is not Run.go.__code__, stack(context)[1:]))


def _restore(holder: dict[str, object] | dict[str, ModuleType], name: str, value: object) -> None:
    holder.pop(name, None)
    if value is not _ABSENT:
        holder[name] = value  # type: ignore[assignment]


def _nothing(*_: object, **__: object) -> None:
    pass
