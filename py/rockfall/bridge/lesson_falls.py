"""The lesson's questions about single rocks: steps 1 to 3."""

from collections.abc import Generator
from typing import TypedDict

from rockfall.basics.jobs import Job
from rockfall.bridge import Big, handler
from rockfall.bridge.session import current
from rockfall.bridge.viewing import Stretch, read_stretch
from rockfall.lesson import falls, race
from rockfall.puzzle.counts import PART_2
from rockfall.simulation.chamber import Kind

SPEED_UPS = (1, 10, 100, 1000)
MILESTONES = (10**3, 10**6, 10**9, PART_2)

_JETS_AHEAD = 8
_ROWS_UNDER = 2  # shown under the lowest place that a rock might rest


class Spot(TypedDict):
    """A rock's bottom left corner, in rows above the foot of its picture."""

    x: int
    y: int


class BenchMove(Spot):
    """Where a move left a rock."""

    kind: Kind


class Prediction(TypedDict):
    """A rock about to fall, and some places of which one is where it rests."""

    shape: int
    jets: str  # those to come
    stretch: Stretch
    places: list[Spot]
    right: int


class Milestone(TypedDict):
    """How far the race has got towards some number of rocks."""

    rocks: Big
    share: float
    takes: list[str]  # at each speed-up


class Race(TypedDict):
    """Dropping every rock, as timed so far."""

    rocks: int
    rate: int  # rocks a second
    speedUps: list[int]
    milestones: list[Milestone]
    scale: race.Scale  # of the time for part 2


class Bench(TypedDict):
    """A fall to tamper with. `stretch` is the whole tower before it, and the air where it appears."""

    rock: Big
    shape: int
    jet: int
    top: int
    spare: int  # the rows that can be erased
    rests: Spot
    stretch: Stretch


class Tampered(TypedDict):
    """A fall as tampered with, from where the rock appears."""

    shape: int
    erased: int
    jets: str  # one for each push
    steps: list[BenchMove]
    same: bool  # whether that shape rests where the real rock did


@handler
def prediction(rock: int) -> Job[Prediction]:
    """A rock whose landing is to be foretold."""
    truth = current()
    true, places = truth.tower.rock(rock), falls.places_to_choose(truth, rock)
    low = max(min(place.y for place in places) - _ROWS_UNDER, 0)
    high = max(truth.height(rock - 1), max(place.y for place in places) + truth.rules.parsed_shapes[true.shape].height)
    return {
        "shape": true.shape,
        "jets": falls.jets_from(truth, true.jet, max(true.pushes + 1, _JETS_AHEAD)),
        "stretch": (yield from read_stretch(truth.tower, low, high + 1, rock - 1)),
        "places": [{"x": x, "y": y - low} for x, y in places],
        "right": places.index(falls.Place(true.x, true.y)),
    }


@handler
def timing() -> Generator[Race, None, Race]:
    """Drop every rock for a few seconds, telling how it goes."""
    for pace in race.race(current()):
        report = _pack_race(pace)
        yield report
    return report


@handler
def bench() -> Job[Bench]:
    """The fall to tamper with."""
    truth = current()
    rock = truth.tower.rock(falls.telling_rock(truth))
    top = truth.height(rock.number - 1)
    high = top + truth.rules.gap + truth.rules.tallest
    return {
        "rock": Big(rock.number),
        "shape": rock.shape,
        "jet": rock.jet,
        "top": top,
        "spare": falls.spare_rows(truth, rock.number),
        "rests": {"x": rock.x, "y": rock.y},
        "stretch": (yield from read_stretch(truth.tower, 0, high, rock.number - 1)),
    }


@handler
def tamper(rock: int, shape: int, jet: int, erased: int) -> Tampered:
    """That fall with another shape and first jet, and with the lowest rows erased."""
    truth = current()
    true, moves = truth.tower.rock(rock), falls.tampered(truth, rock, shape, jet, erased)
    steps: list[BenchMove] = [{"kind": kind, "x": x, "y": y} for kind, x, y, _ in moves]
    return {
        "shape": shape,
        "erased": erased,
        "jets": falls.jets_from(truth, jet, len(moves) // 2),
        "steps": [{"kind": "fall", "x": truth.rules.left, "y": moves[0].y}, *steps],
        "same": (shape, moves[-1].x, moves[-1].y) == (true.shape, true.x, true.y),
    }


def _pack_race(pace: race.Pace) -> Race:
    return {
        "rocks": pace.rocks,
        "rate": round(pace.rocks / pace.seconds),
        "speedUps": [*SPEED_UPS],
        "milestones": [
            {
                "rocks": Big(rocks),
                "share": min(pace.rocks / rocks, 1),
                "takes": [race.in_words(pace.time_for(rocks) / times) for times in SPEED_UPS],
            }
            for rocks in MILESTONES
        ],
        "scale": race.scale_of(pace.time_for(PART_2)),
    }
