"""The least cycle inside a proved one."""

from collections.abc import Sequence

from rockfall.basics.primes import prime_factors
from rockfall.proof.conditions import Proof
from rockfall.proof.cycle import Cycle
from rockfall.simulation.landing import Landing


def least_cycle(proof: Proof, gain: int, landings: Sequence[Landing], jets: int, gap: int) -> Cycle:
    """Shorten a proved period of `gain` rows, then move its start back as far as it goes."""

    def alike(one: int, other: int) -> bool:
        # The depth fixes how many jets a rock uses: alike rocks begin in step if they end in step.
        a, b = landings[one], landings[other]
        return a is b or (
            (a.x, a.added, a.shape.rows) == (b.x, b.added, b.shape.rows) and (a.depth - b.depth) % jets == 0
        )

    start, period = proof.start, proof.period
    for prime in prime_factors(period):
        part = period // prime
        if (
            gain % prime == 0
            and all(alike(n, n + part) for n in range(start, start + period - part))
            and sum(gap + 1 + rock.depth for rock in landings[start : start + part]) % jets == 0
        ):
            period, gain = part, gain // prime
    while start and alike(start - 1, start - 1 + period):
        start -= 1
    return Cycle(start, period, gain)
