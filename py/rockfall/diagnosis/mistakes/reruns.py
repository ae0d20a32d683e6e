"""Second simulations that part 2 may rest on, which begin with something left over from the first."""

from collections.abc import Callable
from dataclasses import replace

from rockfall.diagnosis.lab.keys import Key
from rockfall.diagnosis.mistakes.runs import Setup
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.counts import PART_1
from rockfall.solution import Solution

_TELLING_ROCKS = 50

# Given the true solution, and the solver's cycle and count of rocks. None if it would change nothing.
Rerun = Callable[[Solution, Cycle, int], Setup | None]


def after_part_1(*, tower: bool = False, jet: bool = False, shape: bool = False) -> Rerun:
    """Part 2 begins with those things as part 1 left them."""

    def setup(truth: Solution, _cycle: Cycle, _rocks: int) -> Setup:
        rows = truth.tower.rows(0, truth.height(PART_1), PART_1) if tower else []
        return _going_on(truth, PART_1, rows, jet=jet, shape=shape)

    return setup


def rebuilt_from(key: Key) -> Rerun:
    """The rocks left over fall on a tower that is made of only what the key saw of it."""

    def setup(truth: Solution, cycle: Cycle, rocks: int) -> Setup | None:
        moment, rest = cycle.start + cycle.period, (rocks - cycle.start) % cycle.period
        top, columns = truth.height(moment), truth.tower.columns(moment)
        low = min(columns) if key.outline else max(top - key.rows, 0)
        # Only a rock that goes below the old top, and so only one of the first, can tell the difference.
        falls = map(truth.tower.rock, range(moment + 1, moment + min(rest, _TELLING_ROCKS) + 1))
        if all(rock.y >= (top if key.outline else low) for rock in falls):
            return None
        if key.outline:
            rows = [sum(1 << x for x, height in enumerate(columns) if height > y) for y in range(low, top)]
        else:
            rows = truth.tower.rows(low, top, moment)
        return _going_on(truth, moment, rows, jet=True, shape=True)

    return setup


def _going_on(truth: Solution, moment: int, rows: list[int], *, jet: bool, shape: bool) -> Setup:
    """A fresh start on those rows, with the jets and the shapes turned to where they are at that moment."""
    jets, shapes, rock = truth.jets.pattern, [*truth.rules.shapes], truth.tower.rock(moment + 1)
    jets_used, shapes_used = rock.jet * jet, rock.shape * shape
    rules = replace(truth.rules, shapes=shapes[shapes_used:] + shapes[:shapes_used])
    return Setup(jets[jets_used:] + jets[:jets_used], rules, rows=tuple(rows))
