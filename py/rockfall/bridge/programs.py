"""For the code debugger: a notebook as a script, and the pictures of what the sandbox found.

The sandbox's figures may be forged by the code that it ran, so each is checked before it costs any work.
"""

from functools import lru_cache

from rockfall.basics.notebooks import as_script
from rockfall.bridge import handler
from rockfall.bridge.pictures import Confusion, FallPair, pack_confusion, pack_departure
from rockfall.diagnosis.matching.departure import Departure, Side, true_side
from rockfall.errors import InputError
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.rules import Rules
from rockfall.simulation.chamber import Kind, Move
from rockfall.solution import solve

_MOST_ROCKS = 10**6
_MOST_ROWS = 200

_solve = lru_cache(maxsize=1)(solve)


@handler
def script_of(notebook: str) -> str:
    """A notebook's code cells, as the debugger runs them."""
    return as_script(notebook)


@handler
def falls(
    jets: str,
    rock: int,
    low: int,
    rows: list[int],
    picture: str,
    moves: list[tuple[Kind, int, int, int]],
) -> FallPair:
    """A rock as it really falls, beside the `moves` that a solver gives it onto `rows`, which start at row `low`."""
    _check(rock - 1, _MOST_ROCKS)
    _check(low, 4 * _MOST_ROCKS)
    _check(len(rows) - 1, _MOST_ROWS)
    _check(len(moves) - 1, _MOST_ROCKS)
    truth = _solve(jets)
    shapes = list(truth.rules.shapes)
    shapes[(rock - 1) % len(shapes)] = picture
    # A jet past the pattern's last is its line break, which the solver has kept.
    met = truth.jets.pattern + "  "
    made = [Move(kind, x, y, jet % len(met)) for kind, x, y, jet in moves]
    theirs = Side(met, Rules(left=0, shapes=shapes), rock, made, low, [row % 2**truth.rules.width for row in rows])
    return pack_departure(truth, Departure(true_side(truth, rock, low, low + len(rows)), theirs, ""))


@handler
def confusion(jets: str, first: int, second: int) -> Confusion:
    """The tower after two counts of rocks that a solver takes for the same."""
    _check(second, _MOST_ROCKS)
    _check(first, second - 1)
    truth = _solve(jets)
    return pack_confusion(truth, Cycle(first, second - first, truth.height(second) - truth.height(first)))


def _check(number: int, most: int) -> None:
    if type(number) is not int or not 0 <= number <= most:
        raise InputError("This finding is too large to draw.")
