"""Write the page's types for the bridge from the handlers' annotations, so that each reply is declared once."""

import inspect
import json
import pkgutil
from collections.abc import Callable, Generator, Mapping, Sequence
from importlib import import_module
from types import NoneType, UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

from rockfall import bridge
from rockfall.basics.jobs import Job
from rockfall.bridge.viewing import Opening
from rockfall.bridge.wire import Big, Float64Array, Int32Array, Uint32Array
from rockfall.solvers.debugger.messages import DebugProgress, DebugRequest
from tools.environment import ROOT

TARGET = ROOT / "web/runtime/bridge.d.ts"

_PLAIN: dict[object, str] = {
    None: "null",
    NoneType: "null",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    bytes: "Uint8Array<ArrayBuffer>",
    object: "unknown",
    Any: "unknown",
    Big: "bigint",
    **{kind: kind.__name__ for kind in (Int32Array, Uint32Array, Float64Array)},
}


class Declarations:
    """TypeScript for Python's types, with an interface for each TypedDict met."""

    def __init__(self) -> None:
        self._classes: dict[str, type] = {}
        self.interfaces: list[str] = []

    def of(self, hint: Any, *, argument: bool = False) -> str:
        """The type as it arrives on the page or, for an `argument`, as the page may send it."""
        if argument and hint is int:
            return "number | bigint"
        origin, members = get_origin(hint), get_args(hint)
        if origin is Literal:
            return " | ".join(map(json.dumps, members))
        inner = [self.of(member, argument=argument) for member in members if member is not ...]
        if origin in (Union, UnionType):
            return " | ".join(inner)
        if origin in (list, Sequence) or ... in members:
            return f"({inner[0]})[]"
        if origin is tuple:
            return f"[{', '.join(inner)}]"
        if origin in (dict, Mapping):
            return f"Record<{', '.join(inner)}>"
        if is_typeddict(hint):
            return self._interface(hint)
        if hint not in _PLAIN:
            raise TypeError(f"A {hint} cannot cross the bridge.")
        return _PLAIN[hint]

    def call(self, handler: Callable[..., object]) -> str:
        """A handler's arguments, progress and result."""
        hints = get_type_hints(handler)
        progress, result = "never", hints["return"]
        if get_origin(result) is Job:
            result = Job.__value__[get_args(result)]
        if get_origin(result) is Generator:
            step, _, result = (*get_args(result), type(None), type(None))[:3]  # the last two may be left out
            progress = self.of(step)
        arguments = [
            f"{name}{'?' * (parameter.default is not parameter.empty)}: {self.of(hints[name], argument=True)}"
            for name, parameter in inspect.signature(handler).parameters.items()
        ]
        given = f"{{ {'; '.join(arguments)} }}" if arguments else "Record<string, never>"
        return f"{{ args: {given}; progress: {progress}; result: {self.of(result)} }}"

    def _interface(self, record: type) -> str:
        name = record.__name__
        if name not in self._classes:
            self._classes[name] = record
            marked = get_type_hints(record, include_extras=True)
            fields = "".join(
                f"  {key}{'?' * (get_origin(marked[key]) is NotRequired)}: {self.of(hint)};\n"
                for key, hint in get_type_hints(record).items()
            )
            self.interfaces.append(f"{_comment(record)}export interface {name} {{\n{fields}}}\n")
        elif self._classes[name] is not record:
            raise TypeError(f"{record.__module__} and {self._classes[name].__module__} both declare {name}.")
        return name


def _comment(thing: object) -> str:
    return f"/** {inspect.cleandoc(thing.__doc__)} */\n" if thing.__doc__ else ""


def declarations() -> str:
    """The text of bridge.d.ts."""
    for module in pkgutil.iter_modules(bridge.__path__):
        import_module(f"{bridge.__name__}.{module.name}")
    types = Declarations()
    # These reach the page by other ways than a call: from the build, and from the sandbox.
    for message in (Opening, DebugRequest, DebugProgress):
        types.of(message)
    calls = "".join(f'{_comment(each)}"{name}": {types.call(each)};\n' for name, each in bridge.HANDLERS.items())
    return "\n".join(
        ["// Written by tools/bridge_types.py.\n", *types.interfaces, f"export interface Calls {{\n{calls}}}\n"]
    )


if __name__ == "__main__":
    TARGET.write_text(declarations(), "utf-8")
