"""The Cycle panel's questions."""

from collections.abc import Generator, Iterator
from itertools import count
from typing import Literal, NamedTuple, TypedDict

from rockfall.bridge import Big, handler
from rockfall.bridge.session import current
from rockfall.bridge.solving import proved
from rockfall.bridge.viewing import Stretch, find_rocks, pack_stretch, read_stretch
from rockfall.bridge.wire import Float64Array, Uint32Array
from rockfall.proof.conditions import Proof
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.counts import PART_2
from rockfall.simulation.chamber import Chamber
from rockfall.tower.tower import Rock, Tower, rows_of

MAX_PART_ROWS = 1500
MAX_POINTS = 600

_SLICE_ROCKS = 2000
_FINISHED_ROWS = 7
_FEWEST_PLOTTED = 60
_LONG_PERIOD = 20_000


PartKind = Literal["top", "shaft", "middle", "bottom", "finished"]


class Strip(TypedDict):
    """Some rows of one period of the tower. Rocks that came down a shaft are the stretch's `plain` cells."""

    lap: Big  # which cycle it is, from 1; 0 and less are the lead-in, from its top down
    stretch: Stretch
    differs: bytes  # 1 for each row with other rocks than the last strip's, bottom first


class Folded(TypedDict):
    """The same rows of several strips."""

    offset: int
    rows: int
    strips: list[Strip]


class Part(TypedDict):
    """Rows that the proof matches up. A stretch holds only the top of a long part."""

    kind: PartKind
    rows: int
    before: Stretch
    after: list[Stretch]  # two copies for a shaft, else one
    trail: Uint32Array  # for a shaft, the cells of each row that a rock passes through


class Pause(TypedDict):
    """The tower between two rocks, with the next shape and jet."""

    rock: Big
    height: Big
    shape: int
    jet: int


class Matched(TypedDict):
    """The two ends of the proof's period."""

    moments: tuple[Pause, Pause]
    parts: list[Part]


class Plotted(TypedDict):
    """A point for every `stride` rocks from 1 to `last`."""

    last: int
    stride: int
    slope: float  # the trend, in rows per rock
    rock: Float64Array  # the point's rock that fell furthest
    height: Float64Array  # the height after that rock
    fall: Float64Array  # the rows that it fell
    low: Float64Array  # the least and the greatest height less trend among the point's rocks
    high: Float64Array


class _Part(NamedTuple):
    """Rows `low` to `high - 1` at the start of a proof's period, and how much higher each copy is at its end."""

    kind: PartKind
    low: int
    high: int
    lifts: tuple[int, ...]


@handler
def fold(laps: list[int | None], offset: int, rows: int) -> Generator[None, None, Folded]:
    """The same `rows` rows of some strips, from `offset` rows above each one's foot.

    Strips are a period high. Lap 1 is the first cycle, laps 0 and less are the lead-in from its
    top down, and None is the last whole cycle of part 2. All are compared with that one.
    """
    solution = current()
    tower, (cycle, _) = solution.tower, proved(solution)
    far = (PART_2 - cycle.start) // cycle.period
    lead_in = tower.height(cycle.start)
    # No rock of the top front falls further than the simulated tower is high, so by then it has left the far strip.
    after = tower.first_reaching(lead_in + far * cycle.gain + tower.height(tower.simulated))

    def read(lap: int) -> Generator[None, None, tuple[Stretch, set[tuple[tuple[int, ...], int, int]]]]:
        low = lead_in + (lap - 1) * cycle.gain + offset
        rocks = yield from find_rocks(tower, low, low + rows, after)
        late = {rock for rock in rocks if _lags(tower, cycle, rock)}
        rocks = [rock for rock in rocks if rock not in late]
        plain = rows_of(tower.rules, late, low, low + rows) if late else []
        places = {(tower.rules.forms[rock.shape].rows, rock.x, rock.y - low) for rock in rocks}
        return pack_stretch(tower.rules, low, low + rows, after, rocks, plain), places

    model = yield from read(far)
    strips: list[Strip] = []
    for lap in laps:
        stretch, places = model if lap is None else (yield from read(lap))
        floor = 0 if lap is None else max((1 - lap) * cycle.gain - lead_in - offset, 0)
        odd = {y for cells, _, bottom in places ^ model[1] for y in range(bottom, bottom + len(cells))}
        differs = bytes([y >= floor and y in odd for y in range(rows)])
        strips.append({"lap": Big(far if lap is None else lap), "stretch": stretch, "differs": differs})
    return {"offset": offset, "rows": rows, "strips": strips}


@handler
def states() -> Generator[None, None, Matched]:
    """The tower at both ends of the proof's period, cut into the parts that the proof matches up. Top first."""
    solution = current()
    tower, (_, proof) = solution.tower, proved(solution)
    ends = proof.start, proof.start + proof.period

    def read(low: int, high: int, after: int) -> Generator[None, None, Stretch]:
        return read_stretch(tower, max(low, high - MAX_PART_ROWS), high, after)

    parts: list[Part] = []
    for kind, low, high, lifts in reversed([part for part in _parts(tower, proof) if part.high > part.low]):
        copies = []
        for lift in reversed(lifts):
            copies.append((yield from read(low + lift, high + lift, ends[1])))
        before = yield from read(low, high, ends[0])
        trail = _trail(tower, proof, low, high) if kind == "shaft" else []
        cells = Uint32Array(trail[-MAX_PART_ROWS:])
        parts.append({"kind": kind, "rows": high - low, "before": before, "after": copies, "trail": cells})

    def moment(after: int) -> Pause:
        rock = tower.rock(after + 1)
        jet = rock.jet % len(solution.jets.unit)
        return {"rock": Big(after), "height": Big(tower.height(after)), "shape": rock.shape, "jet": jet}

    return {"moments": (moment(ends[0]), moment(ends[1])), "parts": parts}


@handler
def plots() -> Generator[float, None, Plotted]:
    """Height less its trend, and rows fallen, over the lead-in and a few periods; with no proof, all that is known.

    Each point covers `stride` rocks, and stands for the one of them that fell furthest.
    """
    solution = current()
    tower, cycle = solution.tower, solution.cycle
    if cycle:
        last = max(cycle.start + cycle.period * (2 if cycle.period > _LONG_PERIOD else 4), _FEWEST_PLOTTED)
        if solution.proof and solution.proof.shafts:
            last = max(last, tower.simulated)  # far enough to see the falls grow
    else:
        last = tower.simulated
    trend = cycle or Cycle(0, last, tower.height(last))
    slope = trend.gain / trend.period
    level = tower.height(trend.start) - slope * trend.start

    stride = -(-last // MAX_POINTS)
    numbers, heights, falls, lows, highs = (Float64Array() for _ in range(5))
    for first in range(1, last + 1, stride):
        rocks = [*map(tower.rock, range(first, min(first + stride, last + 1)))]
        deepest = max(rocks, key=lambda rock: rock.pushes)
        excesses = [rock.height - level - slope * rock.number for rock in rocks]
        numbers.append(deepest.number)
        heights.append(deepest.height)
        falls.append(deepest.pushes - 1)
        lows.append(min(excesses))
        highs.append(max(excesses))
        if first % _SLICE_ROCKS < stride:
            yield first / last
    return Plotted(
        last=last, stride=stride, slope=slope, rock=numbers, height=heights, fall=falls, low=lows, high=highs
    )


def _lags(tower: Tower, cycle: Cycle, rock: Rock) -> bool:
    """Whether a rock of the cycle belongs to a front under the top one."""
    proof = tower.proof
    if not (proof and proof.shafts and rock.number > cycle.start):
        return False
    twin = proof.start + 1 + (rock.number - proof.start - 1) % proof.period
    return tower.rock(twin).y < proof.shafts[-1].row


def _trail(tower: Tower, proof: Proof, low: int, high: int) -> list[int]:
    """The cells in rows `low` to `high - 1` that the period's first rock to fall through them passes."""
    rock = next(rock for rock in map(tower.rock, count(proof.start + 1)) if rock.y < low)
    before, floor = rock.number - 1, low - tower.rules.tallest
    chamber = Chamber(tower.jets, tower.rules, tower.rows(floor, tower.height(before), before), before, rock.jet)
    places = {(x, y + floor) for _, x, y, _ in chamber.steps() if y + floor < high}
    return rows_of(tower.rules, [rock._replace(x=x, y=y) for x, y in places], low, high)


def _parts(tower: Tower, proof: Proof) -> Iterator[_Part]:
    """Bottom first."""
    low, lift = tower.base, proof.rise(tower.gain, tower.base)
    yield _Part("finished", max(low - _FINISHED_ROWS, 0), low, (lift,))
    for index, shaft in enumerate(proof.shafts):
        yield _Part("middle" if index else "bottom", low, shaft.row, (lift,))
        yield _Part("shaft", shaft.row, shaft.top, (lift, lift + shaft.rows))
        low, lift = shaft.top, lift + shaft.rows
    yield _Part("top", low, tower.height(proof.start), (lift,))
