"""The Table panel's questions."""

from collections.abc import Generator
from itertools import islice
from typing import TypedDict

from rockfall.bridge import Big, handler
from rockfall.bridge.session import current
from rockfall.errors import InputError
from rockfall.puzzle.counts import MAX_ROCKS
from rockfall.puzzle.spoilers import is_secret
from rockfall.tower.table import Entry, Lookalikes, csv_lines, entries, find_lookalikes
from rockfall.tower.tower import Tower

MAX_EXPORT = 100_000

_SLICE = 500  # lines between reports
_NEIGHBOURS = 2  # lookalikes listed on each side of the chosen rock


class TableRow(TypedDict):
    """A rock, and the tower once it rests."""

    rock: Big
    shape: int
    jet: int  # the index of its first jet
    x: int
    y: Big
    height: Big
    outline: list[Big]


class Interval(TypedDict):
    """From one lookalike to the next."""

    rocks: Big
    rows: Big


class Lookalike(TypedDict):
    """A rock with the chosen one's shape and outline."""

    place: Big  # how many others come before it
    rock: Big
    nextJet: int
    height: Big
    interval: Interval | None  # since the one before it


class Alike(TypedDict):
    """The rocks with one entry's shape and outline."""

    entry: TableRow
    listed: list[Lookalike]  # the first few, and the entry's neighbours
    total: int | None  # None if they go on for ever
    intervals: list[int]  # those, in rocks, that come again for ever


@handler
def page(first: int, last: int) -> list[TableRow]:
    """Rocks `first` to `last`."""
    return [_pack_entry(entry) for entry in entries(current().tower, first, last)]


@handler
def export(first: int, last: int, no_spoilers: bool) -> Generator[float, None, bytes]:
    """Rocks `first` to `last` as CSV, without the secret heights if asked."""
    tower, count = current().tower, last - first + 1
    if count > MAX_EXPORT:
        raise InputError(f"The page exports up to {MAX_EXPORT:,} rocks at a time. “rockfall trace” writes any number.")
    lines = csv_lines(tower.rules, entries(tower, first, last), is_secret if no_spoilers else None)
    batches = []
    while batch := "".join(islice(lines, _SLICE)):
        batches.append(batch)
        yield min(len(batches) * _SLICE / count, 1.0)
    return "".join(batches).encode()


@handler
def lookalikes(rock: int, most: int) -> Generator[float, None, Alike]:
    """The first `most` rocks with that rock's shape and outline, and those next to it."""
    tower = current().tower
    alike = yield from find_lookalikes(tower, rock)
    total, own = alike.place_of(MAX_ROCKS + 1), alike.place_of(rock)
    places = {*range(most), *range(max(own - _NEIGHBOURS, 0), own + _NEIGHBOURS + 1)}
    return {
        "entry": _pack_entry(next(entries(tower, rock, rock))),
        "listed": [_pack_lookalike(tower, alike, place) for place in sorted(places) if place < total],
        "total": None if alike.recurring else total,
        "intervals": alike.intervals(),
    }


def _pack_entry(entry: Entry) -> TableRow:
    rock, outline = entry
    return {
        "rock": Big(rock.number),
        "shape": rock.shape,
        "jet": rock.jet,
        "x": rock.x,
        "y": Big(rock.y),
        "height": Big(rock.height),
        "outline": [Big(height) for height in outline],
    }


def _pack_lookalike(tower: Tower, alike: Lookalikes, place: int) -> Lookalike:
    rock = tower.rock(alike.at(place))
    before = alike.at(place - 1) if place else None
    return {
        "place": Big(place),
        "rock": Big(rock.number),
        "nextJet": (rock.jet + rock.pushes) % len(tower.jets),
        "height": Big(rock.height),
        "interval": {"rocks": Big(rock.number - before), "rows": Big(rock.height - tower.height(before))}
        if before
        else None,
    }
