"""The tower at the start of a proof's period, cut into the bands of rows that the proof finds again at its end."""

from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple

from rockfall.proof.conditions import Proof
from rockfall.simulation.chamber import Chamber
from rockfall.tower.tower import Tower, rows_of

_FINISHED_ROWS = 7

BandKind = Literal["top", "shaft", "middle", "bottom", "finished"]


class Band(NamedTuple):
    """Rows `low` to `high - 1` at the start of the period, and how much higher each copy of them is at its end.

    A shaft has two copies. The "finished" rows lie under all that the proof rests on, and need not match.
    """

    kind: BandKind
    low: int
    high: int
    lifts: tuple[int, ...]


def find_bands(tower: Tower, proof: Proof) -> list[Band]:
    """The bands that have any rows, top first."""
    return [band for band in _bottom_up(tower, proof) if band.high > band.low][::-1]


def trail_through(tower: Tower, proof: Proof, shaft: Band) -> list[int]:
    """The cells in each row of a shaft that the period's first rock to fall through it passes."""
    rock = next(rock for rock in map(tower.rock, count(proof.start + 1)) if rock.y < shaft.low)
    before, floor = rock.number - 1, shaft.low - tower.rules.tallest
    chamber = Chamber(tower.jets, tower.rules, tower.rows(floor, tower.height(before), before), before, rock.jet)
    places = {(x, y + floor) for _, x, y, _ in chamber.steps() if y + floor < shaft.high}
    return rows_of(tower.rules, [rock._replace(x=x, y=y) for x, y in places], shaft.low, shaft.high)


def unmatched_cells(tower: Tower, proof: Proof, band: Band) -> list[int]:
    """The cells in each row of a band that the proof leaves out, since no rock gets into their columns there."""
    seam = proof.seam(tower.rules.tallest)
    return [proof.hidden if y < seam else 0 for y in range(band.low, band.high)]


def _bottom_up(tower: Tower, proof: Proof) -> Iterator[Band]:
    low, lift = tower.base, proof.rise(tower.gain, tower.base)
    yield Band("finished", max(low - _FINISHED_ROWS, 0), low, (lift,))
    for index, shaft in enumerate(proof.shafts):
        yield Band("middle" if index else "bottom", low, shaft.row, (lift,))
        yield Band("shaft", shaft.row, shaft.top, (lift, lift + shaft.rows))
        low, lift = shaft.top, lift + shaft.rows
    yield Band("top", low, tower.height(proof.start), (lift,))
