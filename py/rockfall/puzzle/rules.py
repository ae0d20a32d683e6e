"""The chamber's width, where rocks appear, and their shapes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from rockfall.errors import RulesError, excerpt

MAX_WIDTH = 32
MAX_GAP = 16
MAX_SHAPES = 16
MAX_SHAPE_SIZE = 8

PUZZLE_SHAPES = {
    "-": "####",
    "+": ".#.\n###\n.#.",
    "J": "..#\n..#\n###",
    "|": "#\n#\n#\n#",
    "#": "##\n##",
}
_PUZZLE_NAMES = {picture: name for name, picture in PUZZLE_SHAPES.items()}


@dataclass(frozen=True, slots=True)
class Shape:
    """A shape with no empty border. Rows go bottom first, and bit x of a row is column x."""

    name: str
    picture: str
    rows: tuple[int, ...]
    cells: tuple[tuple[int, int], ...]
    crest: tuple[tuple[int, int], ...]  # the height of each column that has a cell
    width: int
    height: int

    def raise_columns(self, columns: list[int], x: int, y: int) -> None:
        """Bring the chamber's column heights up to date with a rock of this shape that rests there."""
        for column, height in self.crest:
            if columns[x + column] < y + height:
                columns[x + column] = y + height


def read_shape(picture: str, number: int) -> Shape:
    """Read the `number`th shape from its picture: `#` and `.`, top row first."""
    if not isinstance(picture, str):
        raise RulesError(f"Shape {number} must be a picture in # and ., not {excerpt(picture)}.")
    too_large = RulesError(f"Shape {number} is larger than the limit of {MAX_SHAPE_SIZE} by {MAX_SHAPE_SIZE} cells.")
    if len(picture) > 1000:
        raise too_large
    lines = [line.strip() for line in reversed(picture.splitlines())]
    if strays := [c for line in lines for c in line if c not in "#."]:
        raise RulesError(f"Shape {number} has {strays[0]!r} in it. Draw with # and . only.")
    marks = [(x, y) for y, line in enumerate(lines) for x, c in enumerate(line) if c == "#"]
    if not marks:
        raise RulesError(f"Shape {number} is empty. It needs at least one filled cell, written #.")
    xs, ys = zip(*marks, strict=True)
    width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    if max(width, height) > MAX_SHAPE_SIZE:
        raise too_large

    cells = tuple((x - min(xs), y - min(ys)) for x, y in marks)
    rows = tuple(sum(1 << x for x, y in cells if y == row) for row in range(height))
    picture = "\n".join(draw_row(row, width) for row in reversed(rows))
    name = _PUZZLE_NAMES.get(picture, chr(ord("a") + number - 1))
    crest = tuple({x: y + 1 for x, y in cells}.items())  # cells go bottom first, so each column's top one wins
    return Shape(name, picture, rows, cells, crest, width, height)


def draw_row(row: int, width: int) -> str:
    """A row as `#` and `.`, from the left."""
    return "".join(".#"[row >> x & 1] for x in range(width))


class RulesData(TypedDict):
    """Rules as JSON data."""

    width: int
    left: int
    gap: int
    shapes: list[str]


@dataclass(frozen=True)
class Rules:
    """The puzzle's rules, or a variation. Impossible ones raise RulesError.

    A rock appears with `left` empty columns to its left and `gap` empty rows under it.
    `shapes` are pictures, which fall in turn; `parsed_shapes` are the same shapes, read.
    """

    width: int = 7
    left: int = 2
    gap: int = 3
    shapes: Sequence[str] = tuple(PUZZLE_SHAPES.values())
    parsed_shapes: tuple[Shape, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        _check_range("width", self.width, 1, MAX_WIDTH)
        _check_range("left offset", self.left, 0, MAX_WIDTH - 1)
        _check_range("gap", self.gap, 0, MAX_GAP)
        if not isinstance(self.shapes, list | tuple):
            raise RulesError(f"The shapes must be a list of pictures, not {excerpt(self.shapes)}.")
        _check_range("number of shapes", len(self.shapes), 1, MAX_SHAPES)
        parsed = tuple(read_shape(picture, n) for n, picture in enumerate(self.shapes, 1))
        for number, shape in enumerate(parsed, 1):
            if self.left + shape.width > self.width:
                raise RulesError(
                    f"Shape {number} does not fit: it is {shape.width} wide, the left offset "
                    f"is {self.left}, and the chamber's width is only {self.width}."
                )
        object.__setattr__(self, "parsed_shapes", parsed)
        object.__setattr__(self, "shapes", tuple(shape.picture for shape in parsed))

    @property
    def tallest(self) -> int:
        """The height of the tallest shape."""
        return max(shape.height for shape in self.parsed_shapes)

    def to_json(self) -> RulesData:
        """The rules as JSON data."""
        return {"width": self.width, "left": self.left, "gap": self.gap, "shapes": [*self.shapes]}

    @classmethod
    def from_json(cls, data: object) -> Rules:
        """The inverse of `to_json`. A missing field keeps the puzzle's value."""
        if not isinstance(data, dict):
            raise RulesError("The rules must be an object with width, left, gap and shapes.")
        for key in data:
            if key not in ("width", "left", "gap", "shapes"):
                raise RulesError(f"There is no rule called {excerpt(key)}.")
        return cls(**data)


def _check_range(name: str, value: object, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise RulesError(f"The {name} must be a whole number from {least} to {most}, not {excerpt(value)}.")


PUZZLE = Rules()
