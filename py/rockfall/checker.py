"""Checking a certificate by dropping its rocks in the plain simulator.

Nothing here comes from the search. docs/proofs.md lists the files that a verdict rests on.
"""

import itertools
from array import array
from collections.abc import Callable
from dataclasses import dataclass, field

from rockfall.certificate import Certificate, read_certificate
from rockfall.errors import CertificateError
from rockfall.proof.conditions import Flaw, check_rows, check_wall
from rockfall.proof.cycle import Cycle, check_count
from rockfall.proof.replay import Replay, watch
from rockfall.puzzle.rules import Rules

MAX_PUSHES = 840_000_000
MAX_BYTES = 140_000_000  # of rocks and rows; a higher limit on pushes raises this in proportion
_PUSHES_PER_ROCK = 25  # the least that a rock counts for
_ROCK_BYTES = 5
_ROW_BYTES = 4
_STRIDE = 10_000  # pushes between looks at the limit


@dataclass(frozen=True)
class Verdict:
    """What a true certificate establishes."""

    jets: str = field(repr=False)
    rules: Rules
    cycle: Cycle
    added: bytearray = field(repr=False)  # rows, by each rock up to the first cycle's end at least

    def height(self, rocks: int) -> int:
        """The height after that many rocks."""
        check_count(rocks)
        cycles = max(rocks - self.cycle.start, 0) // self.cycle.period
        return sum(itertools.islice(self.added, rocks - cycles * self.cycle.period)) + cycles * self.cycle.gain


def verify(text: str, max_pushes: int = MAX_PUSHES, progress: Callable[[float], object] = lambda _: None) -> Verdict:
    """Check a certificate, or raise CertificateError. `progress` is told the share done."""
    certificate = read_certificate(text)
    check = _Check(certificate, max_pushes, progress)
    try:
        check.prove()
        if (cycle := check.least_cycle()) != certificate.cycle:
            raise Flaw(f"it claims {certificate.cycle!r}, but its proof gives {cycle!r}")
    except Flaw as flaw:
        raise CertificateError(f"This certificate is false: {flaw}.") from None
    return Verdict(certificate.jets, certificate.rules, cycle, check.added)


class _Check:
    """The rocks of one certificate. What has to repeat of each is in `added` and `_marks`."""

    def __init__(self, certificate: Certificate, max_pushes: int, progress: Callable[[float], object]) -> None:
        self.added = bytearray()
        self._marks = array("I")  # first jet, shape and landing column, as the digits of one number
        self._certificate = certificate
        self._proof = certificate.proof
        self._max_pushes = max_pushes
        self._progress = progress
        self._pushes = 0
        self._copied = 0  # rows

    def prove(self) -> None:
        """Drop the lead-in and one period. Raise Flaw unless that period repeats for ever."""
        proof, jets, rules = self._proof, self._certificate.jets, self._certificate.rules
        unit = jets[: (jets * 2).find(jets, 1)]  # `><><` is first found again two jets into `><><><><`
        chamber = Replay(unit, rules, array("I"))
        self._drop(chamber, proof.start)
        self._copied = chamber.height
        self._check_cost(chamber)
        before = Replay(unit, rules, chamber.rows[:], chamber.rocks, chamber.jet)
        chamber = watch(proof, chamber)
        lowest = self._drop(chamber, proof.period)
        check_rows(proof, before, chamber, lowest)
        for shape, x in chamber.walls:
            check_wall(proof, before, chamber, lowest, shape, x)
        if self._pushes != self._certificate.pushes:
            raise Flaw(f"its rocks take {self._pushes:,} pushes, not {self._certificate.pushes:,}")

    def least_cycle(self) -> Cycle:
        """The least period divides the proved one, since both are periods of one endless sequence."""
        start, proved = self._proof.start, self._proof.period
        marks, added = memoryview(self._marks), memoryview(self.added)

        def repeats(low: int, high: int, period: int) -> bool:
            return all(rocks[low:high] == rocks[low + period : high + period] for rocks in (marks, added))

        period = next(n for n in range(1, proved + 1) if proved % n == 0 and repeats(start, start + proved - n, n))
        while start and (marks[start - 1], added[start - 1]) == (marks[start - 1 + period], added[start - 1 + period]):
            start -= 1
        return Cycle(start, period, sum(added[start : start + period]))

    def _drop(self, chamber: Replay, count: int) -> int:
        """Drop that many rocks, and return the lowest row that one of them rests in."""
        rules, rows = chamber.rules, chamber.rows
        # Two shapes with one picture are the same shape.
        shapes = [(shape, rules.shapes.index(shape.picture)) for shape in rules.parsed_shapes]
        lowest, next_look, kinds, first = len(rows), 0, len(shapes), chamber.rocks
        for shape, kind in itertools.islice(itertools.cycle(shapes), first % kinds, first % kinds + count):
            if self._pushes >= next_look:
                next_look = self._pushes + _STRIDE
                self._check_cost(chamber)
            jet, height = chamber.jet, len(rows)
            x, y = chamber.land(shape)
            self._marks.append((jet * kinds + kind) * rules.width + x)
            self.added.append(len(rows) - height)
            self._pushes += height + rules.gap - y + 1
            if y < lowest:
                lowest = y
        self._check_cost(chamber)
        return lowest

    def _check_cost(self, chamber: Replay) -> None:
        if self._pushes > self._certificate.pushes:
            raise Flaw("its rocks take more pushes than it says")
        rocks = self._proof.start + self._proof.period
        pushes = max(min(chamber.spans.work, self._pushes), _PUSHES_PER_ROCK * rocks)
        memory = _ROCK_BYTES * rocks + _ROW_BYTES * (chamber.height + self._copied)
        if pushes > self._max_pushes or memory > max(MAX_BYTES, MAX_BYTES * self._max_pushes // MAX_PUSHES):
            raise CertificateError(
                f"This certificate is too large: checking it costs more than the limit of {self._max_pushes:,} "
                "pushes. To check it anyway, raise --max-pushes."
            )
        self._progress(chamber.rocks / rocks)
