"""The bridge's format. web/runtime/wire.js is its other end.

A message is one buffer, so it crosses to the page in a single transfer:

    | length of the JSON, 4 bytes | JSON | the contents of every bytes and array, end to end |

What JSON cannot hold is an object whose only key is NUL: digits for a `Big`, [type code, from, to] for a buffer.
"""

import json
import re
from array import array
from collections.abc import Iterable
from typing import Any, ClassVar, Self

_TAG = "\0"
_HEADER = 4
_LONG_INTEGER = re.compile(r"(?<![\d.\"])\d{16}")
_MAX_SAFE_INTEGER = 2**53 - 1


class Big:
    """An integer that arrives as a BigInt, whatever its size."""

    __slots__ = ("value",)

    def __init__(self, value: int) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Big) and self.value == other.value

    def __repr__(self) -> str:
        return f"Big({self.value})"


class _TypedArray(array):  # type: ignore[type-arg]  # Not subscriptable before Python 3.12.
    code: ClassVar[str]

    def __new__(cls, numbers: Iterable[float] = ()) -> Self:
        return super().__new__(cls, cls.code, numbers)


class Int32Array(_TypedArray):
    """Arrives as JavaScript's array of this name, as do the two below."""

    code = "i"


class Uint32Array(_TypedArray):
    code = "I"


class Float64Array(_TypedArray):
    code = "d"


def encode(value: object) -> bytes:
    """The message for `value`. An int that JavaScript would round is an OverflowError: wrap it in `Big`."""
    buffers = bytearray()

    def tag(item: object) -> object:
        if isinstance(item, Big):
            return {_TAG: str(item.value)}
        if not isinstance(item, bytes | bytearray | array):
            raise TypeError(f"A {type(item).__name__} cannot cross the bridge.")
        start = len(buffers)
        buffers.extend(bytes(item))
        return {_TAG: [_type_code(item) if isinstance(item, array) else "B", start, len(buffers)]}

    text = json.dumps(value, default=tag, separators=(",", ":"), allow_nan=False)
    if _LONG_INTEGER.search(text):
        json.loads(text, parse_int=_refuse_if_rounded)
    return len(text).to_bytes(_HEADER, "little") + text.encode() + buffers


def decode(message: bytes) -> Any:
    """The value in a message, with an int for each BigInt and bytes for each Uint8Array."""
    end = _HEADER + int.from_bytes(message[:_HEADER], "little")

    def untag(item: dict[str, Any]) -> object:
        match item.get(_TAG):
            case str(digits):
                return int(digits)
            case [code, start, stop]:
                content = message[end + start : end + stop]
                return content if code == "B" else array(code, content)
        return item

    return json.loads(message[_HEADER:end].decode(), object_hook=untag)


def _type_code(numbers: array[Any]) -> str:
    """A C long is 4 bytes in the browser and mostly 8 elsewhere, so it goes by its size."""
    return numbers.typecode.translate(str.maketrans("lL", "iI" if numbers.itemsize == 4 else "qQ"))


def _refuse_if_rounded(digits: str) -> None:
    if abs(int(digits)) > _MAX_SAFE_INTEGER:
        raise OverflowError(f"JavaScript would round {digits}; send it as Big.")
