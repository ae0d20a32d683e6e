"""The plain simulator as a proof needs it: for millions of rocks, and watching each as it passes the shafts."""

from array import array
from collections.abc import Hashable
from functools import reduce
from operator import or_

from rockfall.proof.conditions import Proof, check_blocks, check_fall
from rockfall.puzzle.rules import Rules, Shape
from rockfall.simulation.chamber import Chamber
from rockfall.simulation.spans import SHORTEST, Spans

_AIR = 8  # the most rows of the gap that one look-up covers


class Replay(Chamber):
    """A chamber with four bytes to a row, which takes the shortcuts of `Spans`. It changes `rows` in place."""

    rows: array[int]  # type: ignore[assignment]

    def __init__(self, jets: str, rules: Rules, rows: array[int], rocks: int = 0, jet: int = 0) -> None:
        super().__init__(jets, rules, (), rocks, jet)
        self.rows = rows
        self.spans = Spans(jets, rules.width, self._step, self._read)
        self.walls: set[tuple[Shape, int]] = set()
        self._air = min(rules.gap, _AIR)
        self._through_air: dict[tuple[str, str], int] = {}

    def land(self, shape: Shape) -> tuple[int, int]:
        """Drop the next rock, which has that shape, and return where it rests."""
        height, jet = len(self.rows), self.jet
        spawn = height + self.rules.gap
        y = spawn - self._air
        # Over the tower only the jets matter. If they run out, the few that are left say where in the pattern this is.
        way = shape.picture, self.jets[jet : jet + self._air + 1]
        if way not in self._through_air:
            self._through_air[way] = self.push(shape, *self._step(shape, self.rules.left, spawn, y, jet))
        x = self._through_air[way]
        if self.fits(shape, x, y - 1):  # else it rests on top, clear of any shaft
            x, y = self._fall(shape, x, y - 1, jet + spawn, height)
        self.rest(shape, x, y)
        if y < height - SHORTEST:  # no span reaches higher
            self.spans.forget(shape, y)
        self.rocks += 1
        self.jet = (jet + spawn - y + 1) % len(self.jets)
        return x, y

    def _fall(self, shape: Shape, x: int, y: int, phase: int, height: int) -> tuple[int, int]:
        stop = height - SHORTEST  # few rocks get this far, so spare the others the way through `spans`
        x, end = self._step(shape, x, y, stop, (phase - y) % len(self.jets))
        self.spans.work += y - end
        return (x, end) if end > stop else self.spans.sink(shape, x, stop, -1, phase, height)

    def _step(self, shape: Shape, x: int, y: int, stop: int, jet: int) -> tuple[int, int]:
        self.jet = jet
        while y > stop:
            x = self.push(shape, x, y)
            if not self.fits(shape, x, y - 1):
                break
            y -= 1
        return x, y

    def _read(self, low: int, high: int) -> tuple[int, Hashable]:
        rows = self.rows[low:high]
        return reduce(or_, rows), rows.tobytes()


class ShaftReplay(Replay):
    """Takes over from another chamber at the start of a proof's period. Raises Flaw as soon as a rock shows one."""

    def __init__(self, proof: Proof, chamber: Replay) -> None:
        check_blocks(proof, chamber)
        super().__init__(chamber.jets, chamber.rules, chamber.rows, chamber.rocks, chamber.jet)
        self.spans.work = chamber.spans.work
        self._proof = proof
        self._tallest = self.rules.tallest
        self._seam = proof.seam(self._tallest)
        self._edges = [row for shaft in reversed(proof.shafts) for row in (shaft.top, shaft.row)]

    def _fall(self, shape: Shape, x: int, y: int, phase: int, height: int) -> tuple[int, int]:
        columns = {}
        for stop in *self._edges, -1:
            x, y = self.spans.sink(shape, x, y, stop, phase, height)
            if y > stop:
                break
            columns[stop] = x
        for shaft in self._proof.shafts:
            check_fall(shaft, shape, y, columns, self._tallest)
        return x, y


class HiddenReplay(ShaftReplay):
    """Also fills `walls`: each shape and column with which a rock under the seam tried to enter a hidden column."""

    def fits(self, shape: Shape, x: int, y: int) -> bool:
        if y < self._seam and x >= 0 and self._proof.hidden >> x & (1 << shape.width) - 1:
            self.walls.add((shape, x))
        return super().fits(shape, x, y)

    def _read(self, low: int, high: int) -> tuple[int, Hashable]:
        # No shortcut may pass a try unseen. So under the seam no rock glides through a hidden column,
        # and a crossing is remembered only for spans with as many rows under the seam.
        filled, rows = super()._read(low, high)
        under = min(high, self._seam) - low
        return (filled | self._proof.hidden, (rows, under)) if under > 0 else (filled, rows)


def watch(proof: Proof, chamber: Replay) -> Replay:
    """The chamber in which to drop a proof's period, given the one that has had its lead-in."""
    if not proof.shafts:
        return chamber
    return HiddenReplay(proof, chamber) if proof.hidden else ShaftReplay(proof, chamber)
