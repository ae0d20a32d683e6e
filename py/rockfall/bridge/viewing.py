"""Rocks and rows for the page to draw, a batch at a time."""

from collections.abc import Generator, Iterable, Sequence
from typing import Literal, Protocol, TypedDict

from rockfall.basics.jobs import finish
from rockfall.basics.text import MAX_BYTES
from rockfall.bridge import Big, handler
from rockfall.bridge.session import current
from rockfall.bridge.solving import ShapeData, Solved, pack_shapes, pack_solution
from rockfall.bridge.wire import Int32Array, Uint32Array
from rockfall.errors import InputError
from rockfall.puzzle.counts import MAX_ROCKS
from rockfall.puzzle.rules import Rules, RulesData
from rockfall.simulation.chamber import Kind
from rockfall.solution import solve
from rockfall.tower.tower import Rock, Tower

MAX_ROWS = 20_000

_OLDEST = 2**31 - 1
_OPENING_ROCKS = 48


MoveKind = Literal[Kind, "appear", "skip"]


class Stretch(TypedDict):
    """Some rows of a tower, as parallel arrays with an entry for each rock."""

    low: Big
    rows: int
    after: Big
    width: int
    parsedShapes: list[ShapeData]
    shape: bytes
    x: bytes
    y: Int32Array  # rows above `low`
    age: Int32Array  # how many rocks fell after this one, capped at 2^31 - 1
    plain: Uint32Array  # rows of cells that belong to no known rock


class Move(TypedDict):
    """Where a rock is once the move is made."""

    kind: MoveKind
    x: int
    y: Big
    jet: int  # the index of the rock's latest jet, or of its first before any


class Drop(TypedDict):
    """One rock's way down, and where it rests. Rock 0 stands for the empty chamber and has no moves."""

    rock: Big
    shape: int
    jet: int  # the index of its first jet
    lastJet: int
    pushes: Big
    x: int
    y: Big
    before: Big  # the height before it
    height: Big
    moves: list[Move] | None  # from "appear" to "rest"; None if they were not asked for


class Drops(TypedDict):
    """Some rocks, and the top of the tower under them."""

    drops: list[Drop]
    stretch: Stretch


class Example(TypedDict):
    """A pattern to try."""

    name: str
    text: str


class ExhibitData(TypedDict):
    """An odd pattern, and the rules under which it is odd."""

    jets: str
    rules: RulesData


class Opening(TypedDict):
    """What the build works out, so that the page need not wait for Python. `solved` is the first example's."""

    examples: list[Example]
    showcase: dict[str, ExhibitData]
    lesson: str  # the lesson's own pattern
    rules: RulesData
    maxBytes: int
    maxRocks: Big
    solved: Solved
    first: Drops


class Placed(Protocol):
    """A rock at rest: its number, the index of its shape, and its bottom left corner."""

    @property
    def number(self) -> int: ...
    @property
    def shape(self) -> int: ...
    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...


def pack_stretch(
    rules: Rules,
    low: int,
    high: int,
    after: int,
    rocks: Iterable[Placed] = (),
    plain: Sequence[int] = (),
) -> Stretch:
    """Rows `low` to `high - 1` as the page's `Stretch`. `plain` rows, from `low` up, go grey."""
    rocks = list(rocks)
    return {
        "low": Big(low),
        "rows": high - low,
        "after": Big(after),
        "width": rules.width,
        "parsedShapes": pack_shapes(rules),
        "shape": bytes([rock.shape for rock in rocks]),
        "x": bytes([rock.x for rock in rocks]),
        "y": Int32Array([rock.y - low for rock in rocks]),
        "age": Int32Array([min(after - rock.number, _OLDEST) for rock in rocks]),
        "plain": Uint32Array(plain),
    }


@handler
def stretch(low: int, high: int, after: int) -> Generator[None, None, Stretch]:
    """Rows `low` to `high - 1` after that many rocks."""
    if not 0 <= high - low <= MAX_ROWS:
        raise InputError(f"At most {MAX_ROWS:,} rows can be drawn at once.")
    return (yield from read_stretch(current().tower, low, high, after))


@handler
def drops(first: int, last: int, stride: int, moves: bool, rows: int) -> Generator[None, None, Drops]:
    """Every `stride`th rock from `first` to `last`, and the tower from `rows` under the first."""
    return (yield from _read_drops(current().tower, first, last, stride, moves, rows))


@handler
def rock_at(x: int, y: int, after: int) -> Drop | None:
    """The rock that fills a cell, if any does."""
    tower = current().tower
    for rock in tower.rocks_in(y, y + 1, after):
        if (x - rock.x, y - rock.y) in tower.rules.parsed_shapes[rock.shape].cells:
            return _pack_drop(tower, rock.number, moves=False)
    return None


@handler
def reaching(height: int) -> Big:
    """The first rock after which the tower is that high."""
    rock = current().tower.first_reaching(height)
    if rock > MAX_ROCKS:
        raise InputError("The tower is not that high after 10^100 rocks, which is the limit.")
    return Big(rock)


def opening() -> Opening:
    """What the page shows before Python is ready. The build calls this."""
    from rockfall.lesson.pattern import JETS
    from rockfall.puzzle.examples import SHOWCASE, examples

    texts = examples()
    solution = solve(next(iter(texts.values())))
    return {
        "examples": [{"name": name, "text": text} for name, text in texts.items()],
        "showcase": {name: {"jets": jets, "rules": rules.to_json()} for name, (jets, rules) in SHOWCASE.items()},
        "lesson": JETS,
        "rules": solution.rules.to_json(),
        "maxBytes": MAX_BYTES,
        "maxRocks": Big(MAX_ROCKS),
        "solved": pack_solution(solution),
        "first": finish(_read_drops(solution.tower, 0, _OPENING_ROCKS, 1, moves=True, rows=0)),
    }


def read_stretch(tower: Tower, low: int, high: int, after: int) -> Generator[None, None, Stretch]:
    """Rows `low` to `high - 1` after that many rocks, with all of their rocks."""
    return pack_stretch(tower.rules, low, high, after, (yield from tower.find_rocks(low, high, after)))


def _read_drops(
    tower: Tower, first: int, last: int, stride: int, moves: bool, rows: int
) -> Generator[None, None, Drops]:
    packed = []
    for number in range(first, last + 1, stride):
        packed.append(_pack_drop(tower, number, moves))
        if moves and len(packed) % 4 == 0:
            yield
    low = max(tower.height(max(first - 1, 0)) - rows, 0)
    return {"drops": packed, "stretch": (yield from read_stretch(tower, low, tower.height(last), last))}


def _pack_drop(tower: Tower, number: int, moves: bool) -> Drop:
    rock = tower.rock(number) if number else Rock(0, 0, 0, 0, 0, 0, 0)
    before = tower.height(max(number - 1, 0))
    return {
        "rock": Big(number),
        "shape": rock.shape,
        "jet": rock.jet,
        "lastJet": (rock.jet + max(rock.pushes - 1, 0)) % len(tower.jets),
        "pushes": Big(rock.pushes),
        "x": rock.x,
        "y": Big(rock.y),
        "before": Big(before),
        "height": Big(rock.height),
        "moves": [] if not number else _moves(tower, rock, before) if moves else None,
    }


def _moves(tower: Tower, rock: Rock, before: int) -> list[Move]:
    head, skipped, tail = tower.fall(rock.number)
    moves: list[tuple[MoveKind, int, int, int]] = [
        ("appear", tower.rules.left, before + tower.rules.gap, rock.jet),
        *head,
    ]
    if skipped:
        # The tail opens with a push; a fall later, the rock's place is known without undoing it.
        moves += [("skip", *tail[1][1:]), *tail[2:]]
    return [{"kind": kind, "x": x, "y": Big(y), "jet": jet} for kind, x, y, jet in moves]
