"""Modules that stand in for those which fetch the input, submit answers, or only decorate the output."""

import collections
import dataclasses
import functools
import io
import itertools
import math
import re
import typing
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from importlib.util import find_spec
from types import FunctionType, SimpleNamespace
from typing import Any, NoReturn

from rockfall.solvers.debugger.running.supply import Supply

Lookup = Callable[[str], object]

# The first group stands in even if the real module is installed.
ALWAYS = {"aocd", "requests", "tqdm", "matplotlib", "pyperclip", "numba"}
IF_MISSING = {
    *("colorama", "termcolor", "colored", "rich", "icecream", "loguru", "IPython", "dotenv", "pytest"),
    *("alive_progress", "progressbar", "line_profiler", "memory_profiler", "codetiming", "humanize", "blessed"),
    "pygame",
}
_FETCHES = r"(?i)input|read|load|fetch|data|lines|retrieve|puzzle|file|download|^get$|^get_?(?:day|text|str|raw)"
_REPORTS = r"(?i)print|submit|answer|result|solution|^log|debug|^ic$"
_DECORATES = r"(?i)tim(?:e|ing)|profil|bench|perf|measure"
_COMMON = (
    collections,
    dataclasses,
    itertools,
    functools,
    math,
    typing,
)  # what `from utils import *` usually brings along


class MissingModule(BaseException):
    """The solver needs a module that nothing can stand in for. It must not catch this as it would an ImportError."""


class Nothing(str):
    """A colour, a plot or a console: empty as text, and ready to be called, entered or asked for anything."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return _decoration(name)

    def __call__(self, *args: Any, **_: Any) -> Any:
        # As a decorator, or as `colored(text, "red")`, it gives back what it is given.
        return args[0] if args and (callable(args[0]) or isinstance(args[0], str | int)) else self

    def __getitem__(self, _: object) -> Nothing:
        return self

    def __enter__(self) -> Nothing:
        return self

    def __exit__(self, *_: object) -> None:
        pass


class _Bar:
    """A progress bar that shows nothing."""

    write = staticmethod(print)

    def __init__(self, iterable: Iterable[object] = (), *_: object, **__: object) -> None:
        self._iterable, self.n = iterable, 0

    def __iter__(self) -> Iterator[object]:
        return iter(self._iterable)

    def __getattr__(self, name: str) -> Nothing:
        return Nothing()

    def __enter__(self) -> _Bar:
        return self

    def __exit__(self, *_: object) -> None:
        pass


class _Unknown:
    """Something from a missing module. It can be passed around, and any real use asks for the module."""

    def __init__(self, module: str, lookup: Lookup) -> None:
        self._module, self._lookup = module, lookup

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._lookup(name)

    def __call__(self, *args: object, **_: object) -> object:
        return args[0] if len(args) == 1 and callable(args[0]) else self

    def _missed(self, *_: object) -> NoReturn:
        _missing(self._module)

    __bool__ = __iter__ = __len__ = __getitem__ = __contains__ = __index__ = __hash__ = __eq__ = __str__ = _missed
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __lt__ = __gt__ = __or__ = __mro_entries__ = _missed


def stand_in(module: str, supply: Supply, *, as_lines: bool) -> Lookup:
    """What gives the attributes of a stand-in. `as_lines` is how an unknown helper is taken to return the input."""
    package = module.partition(".")[0]
    if package == "aocd":
        return _aocd(supply)
    if package == "requests":
        return lambda name: _web(supply, name)
    if package in ALWAYS | IF_MISSING:
        supply.note(f"A stand-in that shows nothing took the place of {package}.")
        return (lambda _: Nothing()) if package == "pygame" else _decoration
    return _helper(module, supply, as_lines)


def download(supply: Supply) -> io.BytesIO:
    """What `urlopen` returns."""
    return io.BytesIO(supply.give("Nothing was downloaded: the reply was your input.").encode())


def _missing(module: str) -> NoReturn:
    raise MissingModule(module)


def _decoration(name: str) -> object:
    if name in ("tqdm", "track", "alive_it", "progressbar"):
        return _Bar
    if name in ("trange", "prange"):
        return lambda *limits, **_: _Bar(range(*limits))
    if name == "subplots":
        return lambda *_, **__: (Nothing(), Nothing())
    if name in ("jit", "njit"):
        return lambda *args, **_: args[0] if args and isinstance(args[0], FunctionType) else Nothing()
    if name in ("print", "pprint", "cprint", "display", "ic", "log", "info", "success"):
        return _report
    return Nothing()


def _report(*values: object, **_: object) -> object:
    print(*values)
    return values[0] if values else None


def _aocd(supply: Supply) -> Lookup:
    def data(*_: object, **__: object) -> str:
        return supply.give("aocd gave your input, without its final newline as it does.").rstrip("\r\n")

    def submit(answer: object, part: object = None, *_: object, **__: object) -> None:
        supply.note("Nothing was submitted: each answer was printed instead.")
        is_first = part in ("a", 1, "1") if part else len(str(answer)) < 7  # unless it is told, aocd asks the site
        print(f"Part {1 if is_first else 2}:", answer)

    class Puzzle:
        title, year, day, answered_a, answered_b = "Day 17", 2022, 17, False, False
        input_data = property(data)

        def __init__(self, *_: object, **__: object) -> None:
            pass

        @property
        def example_data(self) -> str:
            return supply.give_example("aocd's example").rstrip("\r\n")

        @property
        def examples(self) -> list[SimpleNamespace]:
            return [SimpleNamespace(input_data=self.example_data, answer_a="3068", answer_b="1514285714288")]

        def __setattr__(self, name: str, value: object) -> None:
            if name in ("answer_a", "answer_b"):
                submit(value, name[-1])
            super().__setattr__(name, value)

    def lookup(name: str) -> object:
        if name in ("data", "lines"):
            return data() if name == "data" else data().splitlines()
        if name == "puzzle":
            return Puzzle()
        modules = {"models": SimpleNamespace(Puzzle=Puzzle), "transforms": SimpleNamespace(lines=str.splitlines)}
        return {"get_data": data, "submit": submit, "Puzzle": Puzzle, **modules}.get(name, Nothing())

    return lookup


class _Session(Nothing):
    """A session of `requests`."""

    headers = cookies = property(lambda _: collections.defaultdict(str))


def _web(supply: Supply, name: str) -> object:
    def get(*_: object, **__: object) -> SimpleNamespace:
        data = download(supply).read()
        return SimpleNamespace(text=data.decode(), content=data, ok=True, status_code=200, raise_for_status=Nothing())

    def post(*_: object, **__: object) -> SimpleNamespace:
        supply.note("Nothing was submitted.")
        return SimpleNamespace(text="", content=b"", ok=True, status_code=200, raise_for_status=Nothing())

    session = _Session()
    vars(session).update(get=get, post=post)
    return {"get": get, "post": post, "Session": session, "session": session}.get(name, Nothing())


def _helper(module: str, supply: Supply, as_lines: bool) -> Lookup:
    def lookup(name: str) -> object:
        def fetch(*args: object, **options: object) -> object:
            supply.guessed = module
            form = "a list of lines" if as_lines else "text without its final newline"
            if re.search(r"(?i)test|[sx]ample", f"{name} {[key for key in options if options[key]]}"):
                text = supply.give_example(f"{module}.{name}")
            else:
                text = supply.give(f"The module {module} is missing, so its {name} gave your input as {form}.")
            return text.splitlines() if as_lines else text.rstrip("\r\n")

        if name in ("re", "math", "itertools", "collections", "functools", "sys", "os", "time", "logging"):
            return import_module(name)
        if name in ("np", "numpy"):
            return import_module("numpy") if find_spec("numpy") else _missing("numpy")
        for common in _COMMON:
            if name in getattr(common, "__all__", ()) or (common in (itertools, math) and hasattr(common, name)):
                return getattr(common, name)
        if re.search(_REPORTS, name):
            return _report
        if re.search(_FETCHES, name):
            return fetch() if supply.is_value(name) else fetch
        return Nothing() if re.search(_DECORATES, name) else _Unknown(module, lookup)

    return lookup
