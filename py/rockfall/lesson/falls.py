"""Single falls to predict and to tamper with."""

from typing import NamedTuple

from rockfall.puzzle.jets import swapped
from rockfall.simulation.chamber import Chamber, Move
from rockfall.solution import Solution

_CHOICES = 3
_TRIED = range(7, 13)  # rocks with a tower under them that still fits in a picture
_TELLING_DEPTH = 4  # rows below the top


class Place(NamedTuple):
    """A rock's bottom left corner."""

    x: int
    y: int


def places_to_choose(truth: Solution, number: int) -> list[Place]:
    """Where a rock rests, and where it would with the jets misread, from the left."""
    jets, rock = truth.jets.pattern, truth.tower.rock(number)
    ahead = jets_from(truth, rock.jet, rock.pushes + 1)
    mirrored = swapped(ahead)
    places = [Place(rock.x, rock.y)]
    for misread in (ahead[1:], mirrored, "<>", "<", ">", jets[::-1]):
        _, x, y, _ = Chamber(misread, truth.rules, _rows_before(truth, number), number - 1).drop()
        if x not in (place.x for place in places):
            places.append(Place(x, y))
    return sorted(places[:_CHOICES])


def jets_from(truth: Solution, first: int, count: int) -> str:
    """Some jets in turn, going round the pattern."""
    jets = truth.jets.pattern
    return "".join(jets[(first + later) % len(jets)] for later in range(count))


def telling_rock(truth: Solution) -> int:
    """An early rock that goes a little way into the tower, and leaves most of it alone."""

    def depth(number: int) -> int:
        return truth.height(number - 1) - truth.tower.rock(number).y

    return min(filter(truth.knows, reversed(_TRIED)), key=lambda number: abs(depth(number) - _TELLING_DEPTH), default=1)


def tampered(truth: Solution, number: int, shape: int, jet: int, erased: int) -> list[Move]:
    """A rock's fall with another shape and first jet, and with the lowest `erased` rows emptied."""
    rows = [0 if y < erased else row for y, row in enumerate(_rows_before(truth, number))]
    return list(Chamber(truth.jets.pattern, truth.rules, rows, shape, jet).moves())


def spare_rows(truth: Solution, number: int) -> int:
    """How many rows can be erased, from the floor up, before a rock falls in another way."""
    rock, top = truth.tower.rock(number), truth.height(number - 1)
    true = tampered(truth, number, rock.shape, rock.jet, 0)
    return next((rows for rows in range(top) if tampered(truth, number, rock.shape, rock.jet, rows + 1) != true), top)


def _rows_before(truth: Solution, number: int) -> list[int]:
    return truth.tower.rows(0, truth.height(number - 1), number - 1)
