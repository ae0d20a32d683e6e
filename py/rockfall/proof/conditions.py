"""What a proof of the cycle is, and when it holds. docs/proofs.md gives the argument.

Take the tower before and after one period. If the part that the period's rocks could see is the
same at both moments, except that each shaft has gained one more copy of its block of rows, then
the next period goes the same way, and so does every later one. With no shaft, there is one front.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Shaft(NamedTuple):
    """A block of `rows` rows, from `row` up, that rocks fall through and each period repeats."""

    row: int
    rows: int

    @property
    def top(self) -> int:
        """The first row above the block."""
        return self.row + self.rows


@dataclass(frozen=True)
class Proof:
    """The claim that the `period` rocks after rock `start` repeat for ever. Shafts go bottom up."""

    start: int
    period: int
    shafts: tuple[Shaft, ...] = ()

    def rise(self, gain: int, y: int) -> int:
        """How much higher a rock that rests in row `y` will rest one period later."""
        return gain - sum(shaft.rows for shaft in self.shafts if y < shaft.row)


class Moment(NamedTuple):
    """The chamber between two rocks: its rows, and the indices of the next shape and jet."""

    rows: Sequence[int]
    shape: int
    jet: int


class Track(NamedTuple):
    """One fall: the rows that the rock rests in, and its column as it fell into shafts' edges."""

    bottom: int
    top: int
    columns: Mapping[int, int]


def find_flaw(
    proof: Proof, before: Moment, after: Moment, tracks: Sequence[Track], jets: int, tallest: int
) -> str | None:
    """Say why the proof fails, or return None if it holds.

    `tracks` are the falls that led from `before` to `after`, `jets` is the length of the
    pattern's shortest unit, and `tallest` the height of the tallest shape.
    """
    if (before.shape, before.jet) != (after.shape, after.jet):
        return "the period does not end with the shape and jet that it began with"
    base = min(track.bottom for track in tracks) - 1  # the lowest row that any rock looked at
    if base < 0:
        return "a rock of the period rests on the floor"
    gain = len(after.rows) - len(before.rows)
    finished = proof.rise(gain, base)
    if finished < 1:
        return "the lowest front does not rise"

    expected: list[int] = []
    copied = free = base
    for shaft in proof.shafts:
        if shaft.rows < 1 or shaft.rows % jets:
            return "a shaft's block is not a whole number of jet patterns long"
        if shaft.row < free or shaft.top + tallest > len(before.rows):
            return "a shaft overlaps another, or lies outside the rows in play"
        free = shaft.top + tallest
        reach = max(proof.rise(gain, shaft.row - 1), tallest)
        if after.rows[shaft.row : shaft.row + reach] != after.rows[shaft.top : shaft.top + reach]:
            return "the rows above a shaft's block do not repeat it"
        if flaw := _crossing_flaw(shaft, tracks, tallest):
            return flaw
        expected += before.rows[copied : shaft.top]
        copied = shaft.row
    expected += before.rows[copied:]

    if after.rows[base + finished :] != expected:
        return "the rows that the period's rocks looked at are not the same after it"
    return None


def _crossing_flaw(shaft: Shaft, tracks: Sequence[Track], tallest: int) -> str | None:
    for track in tracks:
        if track.bottom >= shaft.top + tallest:
            continue
        if track.top > shaft.row:
            return "a rock rests inside a shaft's block"
        if track.columns[shaft.top] != track.columns[shaft.row]:
            return "a rock leaves a shaft's block in another column than it entered"
    return None
