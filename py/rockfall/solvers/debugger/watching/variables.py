"""A running solver's variables, and the attributes inside them."""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum
from numbers import Real
from types import ModuleType
from typing import Any

from rockfall.solvers.debugger.running.program import Program

# A function's name or a file's path, a variable, and then attributes or keys: ("part1", "cave", "rows")
Address = tuple[str, ...]

_DEPTH = 3
_MOST_FIELDS = 40


def variables(program: Program) -> dict[Address, Any]:
    """All that the frames on the stack can reach."""
    found: dict[Address, Any] = {}

    def visit(address: Address, value: object) -> None:
        if is_data(address[-1], value):
            found[address] = value
            if len(address) <= _DEPTH:
                for name, inner in fields(value).items():
                    visit((*address, name), inner)

    for scope, values in dict(reversed(list(_scopes(program)))).items():
        for name, value in list(values.items()):
            visit((scope, name), value)
    return found


def fetch(program: Program, address: Address) -> Any:
    """The value at an address, or None if there is none now."""
    for frame in program.frames():
        if address[0] in (frame.f_code.co_name, frame.f_code.co_filename):
            value = (frame.f_locals if address[0] == frame.f_code.co_name else frame.f_globals).get(address[1])
            for name in address[2:]:
                value = fields(value).get(name)
            return value
    return None


def is_data(name: str, value: object) -> bool:
    """Whether a variable holds more than code."""
    return not (
        name.startswith(".") or name[:2] == name[-2:] == "__" or callable(value) or isinstance(value, ModuleType)
    )


def fields(value: Any) -> Mapping[str, Any]:
    """An object's attributes, or the items of a small dictionary with names for keys. None of its code is run."""
    if type(value) is dict:
        return value if len(value) <= _MOST_FIELDS and all(isinstance(key, str) for key in value) else {}
    if isinstance(value, Enum) or type(value).__module__ in ("builtins", "collections", "numpy", "_io", "logging"):
        return {}
    if isinstance(value, tuple):
        return dict(zip(getattr(value, "_fields", ()), value, strict=False))
    with suppress(AttributeError):
        own: dict[str, Any] = object.__getattribute__(value, "__dict__")
        own = {name: each for name, each in vars(type(value)).items() if _is_shared(name, each)} | own
        mangled = f"_{type(value).__name__}__"  # a private attribute goes by the name that the source has for it
        return {name.replace(mangled, "__"): each for name, each in own.items()} if len(own) <= _MOST_FIELDS else {}
    return {name: getattr(value, name, None) for name in getattr(type(value), "__slots__", ())}


def _is_shared(name: str, value: object) -> bool:
    """Whether a class's own attribute is one that its objects may fill, as with `rows = []` under `class Cave:`."""
    return type(value) in (list, set, dict) and not name.endswith("__")


def whole(value: Any) -> int | None:
    """A number as an int, if it is a whole one. NumPy's and floats count, and True does not."""
    if type(value) is int:
        return value
    if isinstance(value, Real) and not isinstance(value, bool) and float(value).is_integer():
        return int(float(value))
    return None


def counts(found: Mapping[Address, Any]) -> dict[Address, int]:
    """The variables that could be a height: whole numbers, and the lengths of lists."""
    numbers = {
        address: len(value) if isinstance(value, list | deque | bytearray) else whole(value)
        for address, value in found.items()
    }
    return {address: number for address, number in numbers.items() if number is not None}


def _scopes(program: Program) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for frame in program.frames():
        if frame.f_code.co_name != "<module>":
            yield frame.f_code.co_name, frame.f_locals
        yield frame.f_code.co_filename, frame.f_globals
