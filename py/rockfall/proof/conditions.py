"""What a proof of the cycle is, and when it holds. docs/proofs.md gives the argument, and numbers the conditions.

Take the tower before and after one period. If the part that the period's rocks could see is the
same at both moments, except that each shaft has gained one more copy of its block of rows, then
the next period goes the same way, and so does every later one. With no shaft, there is one front.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import xor
from typing import NamedTuple

from rockfall.puzzle.rules import Shape
from rockfall.simulation.chamber import Chamber


class Flaw(Exception):
    """A condition that does not hold."""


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
    """The claim that the `period` rocks after rock `start` repeat for ever. Shafts go bottom up.

    `hidden` has a bit for each column that need not repeat under the top front, as no rock gets into it there.
    """

    start: int
    period: int
    shafts: tuple[Shaft, ...] = ()
    hidden: int = 0

    def rise(self, gain: int, y: int) -> int:
        """How much higher a rock that rests in row `y` will rest one period later."""
        return gain - sum(shaft.rows for shaft in self.shafts if y < shaft.row)

    def seam(self, tallest: int) -> int:
        """The row from which no column is hidden: the lowest in which a rock of the top front may rest."""
        return self.shafts[-1].top + tallest if self.shafts else 0


def check_blocks(proof: Proof, before: Chamber) -> None:
    """Before the period: condition 1, and that the blocks lie apart and in the tower. Its jets are a shortest unit."""
    free = 0
    for shaft in proof.shafts:
        _require(shaft.rows % len(before.jets) == 0, "a shaft's block is not a whole number of jet patterns long")
        _require(shaft.row >= free, "a shaft overlaps another")
        free = shaft.top + before.rules.tallest
    _require(free <= before.height, "a shaft lies outside the tower")


def check_fall(shaft: Shaft, shape: Shape, y: int, columns: Mapping[int, int], tallest: int) -> None:
    """Conditions 2 and 3, for a rock that rests in row `y`, and was in `columns[row]` as it fell into a row."""
    if y < shaft.top + tallest:
        _require(y + shape.height <= shaft.row, "a rock rests inside a shaft's block")
        _require(columns[shaft.top] == columns[shaft.row], "a rock leaves a shaft's block in another column")


def check_rows(proof: Proof, before: Chamber, after: Chamber, lowest: int) -> None:
    """After a period whose lowest rock rests in row `lowest`: that it ends as it began, and conditions 4 to 6."""
    _require(proof.period % len(before.rules.shapes) == 0, "the period does not end with the shape that it began with")
    _require(before.jet == after.jet, "the period does not end with the jet that it began with")
    base = lowest - 1  # the lowest row that any rock looked at
    _require(base >= 0, "a rock of the period rests on the floor")
    _require(all(shaft.row > base for shaft in proof.shafts), "a shaft lies under the rows in play")
    gain, tallest = after.height - before.height, before.rules.tallest
    finished = proof.rise(gain, base)
    _require(finished >= 1, "the lowest front does not rise")

    old, new = _view(before), _view(after)
    expected, copied = [], base
    for shaft in proof.shafts:
        reach = max(proof.rise(gain, shaft.row - 1), tallest)
        repeats = _alike(new[shaft.row : shaft.row + reach], new[shaft.top : shaft.top + reach], proof.hidden)
        _require(repeats, "the rows above a shaft's block do not repeat it")
        expected.append(old[copied : shaft.top])
        copied = shaft.row
    same = _alike(new[base + finished :], chain(*expected, old[copied:]), proof.hidden)
    _require(same, "the rows that the period's rocks looked at are not the same after it")
    if proof.hidden:
        seam = proof.seam(tallest)
        _require(new[seam + gain :] == old[seam:], "the top front is not the same in the hidden columns")


def check_wall(proof: Proof, before: Chamber, after: Chamber, lowest: int, shape: Shape, x: int) -> None:
    """Condition 7, for a place in the hidden columns that a rock tried under the seam."""
    seam, gain = proof.seam(before.rules.tallest), after.height - before.height
    for chamber, low, high in (before, lowest - 1, seam), (after, seam, seam + gain):
        _require(not any(chamber.fits(shape, x, y) for y in range(low, high)), "a rock could get into a hidden column")


def _view(chamber: Chamber) -> Sequence[int]:
    """Rows that are sliced without a copy."""
    return memoryview(chamber.rows)  # type: ignore[arg-type]


def _alike(rows: Iterable[int], others: Iterable[int], hidden: int) -> bool:
    return not any(map((~hidden).__and__, map(xor, rows, others, strict=False)))


def _require(holds: bool, flaw: str) -> None:
    if not holds:
        raise Flaw(flaw)
