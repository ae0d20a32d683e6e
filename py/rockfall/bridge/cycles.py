"""The Cycle panel's questions."""

from collections.abc import Generator
from typing import TypedDict

from rockfall.bridge import Big, handler
from rockfall.bridge.session import current
from rockfall.bridge.solving import proved
from rockfall.bridge.viewing import Stretch, pack_stretch, read_stretch
from rockfall.bridge.wire import Float64Array, Uint32Array
from rockfall.tower.bands import BandKind, find_bands, trail_through, unmatched_cells
from rockfall.tower.growth import measure_growth
from rockfall.tower.strips import compare_strips
from rockfall.tower.tower import rows_of

MAX_BAND_ROWS = 1500


class StripData(TypedDict):
    """Some rows of one cycle of the tower. Rocks that came down a shaft are the stretch's `plain` cells."""

    number: Big  # which cycle it is, from 1; 0 and less are the lead-in, from its top down
    stretch: Stretch
    differs: bytes  # 1 for each row with other rocks than the far strip's, bottom first


class Strips(TypedDict):
    """The same rows of several strips."""

    offset: int
    rows: int
    strips: list[StripData]


class BandData(TypedDict):
    """Rows that the proof matches up. A stretch holds only the top of a long band."""

    kind: BandKind
    rows: int
    before: Stretch
    after: list[Stretch]  # two copies for a shaft, else one
    trail: Uint32Array  # for a shaft, the cells of each row that a rock passes through
    unmatched: Uint32Array  # the cells of each row that need not match


class ProofEnd(TypedDict):
    """The tower at one end of the proof's period, with the next shape and jet."""

    rock: Big
    height: Big
    shape: int
    jet: int


class Matched(TypedDict):
    """The two moments that the proof compares."""

    moments: tuple[ProofEnd, ProofEnd]
    bands: list[BandData]


class Plotted(TypedDict):
    """A point for every `stride` rocks from 1 to `last`."""

    last: int
    stride: int
    slope: float  # the trend, in rows per rock
    rock: Float64Array  # the point's rock that fell furthest
    height: Float64Array  # the height after that rock
    fall: Float64Array  # the rows that it fell
    low: Float64Array  # the least and the most rows that the tower was ahead of its trend
    high: Float64Array


@handler
def strips(numbers: list[int | None], offset: int, rows: int) -> Generator[None, None, Strips]:
    """The same rows of some strips, as `compare_strips` gives them."""
    solution = current()
    rules, (cycle, _) = solution.rules, proved(solution)
    compared = yield from compare_strips(solution.tower, cycle, numbers, offset, rows)
    packed: list[StripData] = []
    for number, low, after, rocks, sunk, differs in compared:
        plain = rows_of(rules, sunk, low, low + rows) if sunk else []
        stretch = pack_stretch(rules, low, low + rows, after, rocks, plain)
        packed.append({"number": Big(number), "stretch": stretch, "differs": bytes(differs)})
        yield
    return {"offset": offset, "rows": rows, "strips": packed}


@handler
def states() -> Generator[None, None, Matched]:
    """The tower at both ends of the proof's period, in bands. Top first."""
    solution = current()
    tower, (_, proof) = solution.tower, proved(solution)
    start, end = proof.start, proof.start + proof.period

    def read(low: int, high: int, after: int) -> Generator[None, None, Stretch]:
        return read_stretch(tower, max(low, high - MAX_BAND_ROWS), high, after)

    def moment(after: int) -> ProofEnd:
        rock = tower.rock(after + 1)
        jet = rock.jet % len(solution.jets.unit)
        return {"rock": Big(after), "height": Big(tower.height(after)), "shape": rock.shape, "jet": jet}

    bands: list[BandData] = []
    for band in find_bands(tower, proof):
        kind, low, high, lifts = band
        before, copies = (yield from read(low, high, start)), []
        for lift in reversed(lifts):
            copies.append((yield from read(low + lift, high + lift, end)))
        trail = Uint32Array(trail_through(tower, proof, band)[-MAX_BAND_ROWS:] if kind == "shaft" else [])
        unmatched = Uint32Array(unmatched_cells(tower, proof, band)[-MAX_BAND_ROWS:])
        bands.append(
            {
                "kind": kind,
                "rows": high - low,
                "before": before,
                "after": copies,
                "trail": trail,
                "unmatched": unmatched,
            }
        )
    return {"moments": (moment(start), moment(end)), "bands": bands}


@handler
def plots() -> Generator[float, None, Plotted]:
    """The tower's growth, as `measure_growth` gives it."""
    solution = current()
    last, stride, slope, points = yield from measure_growth(solution.tower, solution.cycle)
    return {
        "last": last,
        "stride": stride,
        "slope": slope,
        "rock": Float64Array(point.deepest.number for point in points),
        "height": Float64Array(point.deepest.height for point in points),
        "fall": Float64Array(point.deepest.fall for point in points),
        "low": Float64Array(point.low for point in points),
        "high": Float64Array(point.high for point in points),
    }
