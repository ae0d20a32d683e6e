"""Checking a certificate by dropping its rocks in the plain simulator.

Nothing here comes from the search. To trust a verdict, read this file, `chamber` and `proof`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from rockfall.certificate import Certificate, read_certificate
from rockfall.errors import CertificateError
from rockfall.proof.conditions import Moment, Proof, Track, find_flaw
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.jets import Jets
from rockfall.puzzle.rules import Rules
from rockfall.simulation.chamber import Chamber

MAX_PUSHES = 50_000_000
_PUSHES_PER_ROCK = 25  # a rock also takes memory, so the limit allows fewer of them


class _Rock(NamedTuple):
    """What has to repeat in a cycle."""

    picture: str
    jet: int
    x: int
    added: int


@dataclass(frozen=True)
class Verdict:
    """What a true certificate establishes."""

    jets: str = field(repr=False)
    rules: Rules
    cycle: Cycle
    added: list[int] = field(repr=False)  # rows, by each rock up to the first cycle's end

    def height(self, rocks: int) -> int:
        """The height after that many rocks."""
        cycles = max(rocks - self.cycle.start, 0) // self.cycle.period
        return sum(self.added[: rocks - cycles * self.cycle.period]) + cycles * self.cycle.gain


def verify(text: str, max_pushes: int = MAX_PUSHES, progress: Callable[[float], object] = lambda _: None) -> Verdict:
    """Check a certificate, or raise CertificateError. `progress` is told the share done."""
    certificate = read_certificate(text)
    proof = certificate.proof
    cost = max(certificate.pushes, _PUSHES_PER_ROCK * (proof.start + proof.period))
    if cost > max_pushes:
        raise CertificateError(
            f"This certificate is too large: checking it costs {cost:,} pushes, and the limit is "
            f"{max_pushes:,}. To check it anyway, raise --max-pushes."
        )
    rocks = _prove(certificate, progress)
    cycle = _least_cycle(rocks, proof)
    if cycle != certificate.cycle:
        raise _false(f"it claims {certificate.cycle!r}, but its proof gives {cycle!r}")
    added = [rock.added for rock in rocks[: cycle.start + cycle.period]]
    return Verdict(certificate.jets, certificate.rules, cycle, added)


def _prove(certificate: Certificate, progress: Callable[[float], object]) -> list[_Rock]:
    """Drop the lead-in and one period. Return their rocks if the period repeats for ever."""
    proof = certificate.proof
    chamber = Chamber(Jets(certificate.jets).unit, certificate.rules)
    edges = {edge for shaft in proof.shafts for edge in (shaft.row, shaft.top)}
    rocks: list[_Rock] = []
    pushes = 0

    def moment() -> Moment:
        return Moment(list(chamber.rows), chamber.rocks % len(chamber.rules.forms), chamber.jet)

    def drop() -> Track:
        nonlocal pushes
        shape, jet, height = chamber.shape, chamber.jet, chamber.height
        columns = {}
        for kind, x, y, _ in chamber.steps():
            if kind == "fall" and y in edges:
                columns[y] = x
        rocks.append(_Rock(shape.picture, jet, x, chamber.height - height))
        pushes += height + chamber.rules.gap - y + 1
        if pushes > certificate.pushes:
            raise _false("its rocks take more pushes than it says")
        progress(pushes / certificate.pushes)
        return Track(y, y + shape.height, columns)

    for _ in range(proof.start):
        drop()
    before = moment()
    tracks = [drop() for _ in range(proof.period)]
    if flaw := find_flaw(proof, before, moment(), tracks, len(chamber.jets), chamber.rules.tallest):
        raise _false(flaw)
    if pushes < certificate.pushes:
        raise _false("its rocks take fewer pushes than it says")
    return rocks


def _least_cycle(rocks: list[_Rock], proof: Proof) -> Cycle:
    """The least period divides the proved one, since both are periods of one endless sequence."""
    proved = rocks[proof.start :]
    divisors = (n for n in range(1, proof.period + 1) if proof.period % n == 0)
    period = next(n for n in divisors if proved[n:] == proved[:-n])
    start = proof.start
    while start > 0 and rocks[start - 1] == rocks[start - 1 + period]:
        start -= 1
    return Cycle(start, period, sum(rock.added for rock in proved[:period]))


def _false(reason: str) -> CertificateError:
    return CertificateError(f"This certificate is false: {reason}.")
