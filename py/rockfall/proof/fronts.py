"""Building a proof for a tower whose rocks fall deep, from the last periods of its log.

A front is a place where rocks land. Comparing each rock with the one a period earlier gives its
front's speed; between two fronts lies a shaft, which grows by the difference of their speeds.
"""

from bisect import bisect_right
from collections.abc import Generator, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import NamedTuple, TypeVar

from rockfall.proof.conditions import Moment, Proof, Shaft, Track, find_flaw
from rockfall.simulation.fast.pile import Pile
from rockfall.simulation.landing import Landing

_TRIES = 8  # likely periods to examine rock by rock, each time we look
_ROCK_WORK = 2  # steps to compare one rock, and to replay one
_REPLAY_WORK = 20
_SLICE = 256  # rocks replayed between pauses

_T = TypeVar("_T")


class _Rested(NamedTuple):
    landing: Landing
    y: int


def find_fronts(pile: Pile, alike: Sequence[int], pause: _T) -> Generator[_T, None, Proof | None]:
    """Try to prove a period that ends now and began at one of the `alike` rocks. Yields `pause` now and then."""
    for period in islice(_likely_periods(pile, alike), _TRIES):
        proof = _propose(pile, period)
        if proof and (yield from _holds(pile, proof, pause)):
            return proof
    return None


def _likely_periods(pile: Pile, alike: Sequence[int]) -> Iterator[int]:
    """Shortest first, the periods over which the lowest front has twice left the same rows."""
    now = len(pile.landings)
    lowest_since = list(accumulate(reversed(pile.deep_rows), min))[::-1]
    for then in reversed(alike):
        period = now - then
        if 2 * period > now:
            return
        earlier, later = (bisect_right(pile.deep_rocks, rock) for rock in (then - period, then))
        if later == len(lowest_since) or later - earlier != len(lowest_since) - later:
            continue
        row = lowest_since[later]
        rise = row - lowest_since[earlier]
        if 0 < 2 * rise <= row and pile.depths.repeats(row, rise):
            yield period


def _last_rocks(pile: Pile, count: int) -> Iterator[_Rested]:
    """The last `count` rocks, latest first."""
    height = pile.depths.height
    for landing in islice(reversed(pile.landings), count):
        height -= landing.added
        yield _Rested(landing, height - landing.depth)


def _propose(pile: Pile, period: int) -> Proof | None:
    """Sort the last period's rocks into fronts, and put a shaft's block just above each."""
    lows: dict[int, int] = {}  # by how many rows a period a front lags behind the top
    highs: dict[int, int] = {}
    earlier = islice(reversed(pile.landings), period, None)
    for (rock, y), twin in zip(_last_rocks(pile, period), earlier, strict=False):
        pile.proving_work += _ROCK_WORK
        lag = rock.depth - twin.depth
        if rock.x != twin.x or rock.added != twin.added or lag < 0 or lag % len(pile.jets):
            return None
        lows[lag] = min(lows.get(lag, y), y)
        highs[lag] = max(highs.get(lag, y), y + rock.shape.height)

    shafts = []
    for lower, upper in pairwise(sorted(lows, reverse=True)):
        shafts.append(Shaft(highs[lower], lower - upper))
        if shafts[-1].top + pile.rules.tallest > lows[upper]:
            return None  # the fronts have yet to draw apart
    return Proof(len(pile.landings) - period, period, tuple(shafts))


def _holds(pile: Pile, proof: Proof, pause: _T) -> Generator[_T, None, bool]:
    """Take the period's rocks out of a copy of the tower, and follow them in again."""
    rules, jets = pile.rules, len(pile.jets)
    rocks = list(_last_rocks(pile, proof.period))[::-1]
    depths = pile.depths.fork()
    for rock, y in rocks:
        depths.toggle(rock.shape, rock.x, y)
    height = rocks[0].y + rocks[0].landing.depth
    first_jet = jet = (pile.jet - sum(rules.gap + 1 + rock.depth for rock, _ in rocks)) % jets
    before = Moment(depths.rows()[:height], proof.start % len(rules.forms), first_jet)

    edges = [edge for shaft in reversed(proof.shafts) for edge in (shaft.top, shaft.row)]
    tracks = []
    for rock, y in rocks:
        spawn = y + rock.depth + rules.gap
        x, row, columns = rules.left, spawn, {}
        for edge in edges:
            if edge < y:
                break
            x, row = depths.sink(rock.shape, x, row, jet + spawn - row, edge)
            columns[edge] = x
        depths.toggle(rock.shape, rock.x, y)
        tracks.append(Track(y, y + rock.shape.height, columns))
        jet += spawn - y + 1
        if len(tracks) % _SLICE == 0:
            yield pause

    pile.proving_work += depths.work - pile.depths.work + _REPLAY_WORK * proof.period + depths.height
    after = Moment(depths.rows(), 0, pile.jet)
    return find_flaw(proof, before, after, tracks, jets, rules.tallest) is None
