"""The true tower after each of its first rocks. A moment is named by the rocks that have fallen."""

from collections.abc import Iterable, Iterator

from rockfall.diagnosis.lab.keys import MOST_ROWS
from rockfall.simulation.chamber import Chamber
from rockfall.solution import Solution
from rockfall.tower.table import outline_of


def replay(solution: Solution, moment: int = 0, tower: Iterable[int] = ()) -> Iterator[tuple[Chamber, int, int]]:
    """The true chamber after each rock, and where that rock rests. It is one object, changed in place.

    No fall is followed, so deep ones cost nothing. It ends where an unproved solution does.
    To begin at a later `moment`, give the `tower` as it is then.
    """
    chamber = Chamber(solution.jets.pattern, solution.rules, tower, moment)
    while solution.knows(chamber.rocks + 1):
        rock = solution.tower.rock(chamber.rocks + 1)
        chamber.rest(chamber.shape, rock.x, rock.y)
        chamber.rocks += 1
        chamber.jet = (rock.jet + rock.pushes) % len(chamber.jets)
        yield chamber, rock.x, rock.y


class Moments:
    """All that a key can see, in lists by moment. They grow only as far as `reach` is asked to go."""

    def __init__(self, truth: Solution) -> None:
        self.heights = [0]
        self.indices = [(0, 0)]  # of the next shape and jet
        self.tops: list[list[int]] = [[]]  # the highest row first
        self._shapes = truth.rules.parsed_shapes
        self._columns = [[0] * truth.rules.width]
        self._replay = replay(truth)

    def reach(self, moment: int) -> None:
        """Record up to that moment, which the solution must know."""
        for rocks in range(len(self.heights), moment + 1):
            chamber, x, y = next(self._replay)
            self._columns.append(columns := self._columns[-1].copy())
            self._shapes[self.indices[-1][0]].raise_columns(columns, x, y)
            self.heights.append(len(chamber.rows))
            self.indices.append((rocks % len(self._shapes), chamber.jet))
            self.tops.append(chamber.rows[: -MOST_ROWS - 1 : -1])

    def outline(self, moment: int) -> tuple[int, ...]:
        """At a moment that has been reached. Few are ever compared, so they are not kept."""
        return outline_of(self._columns[moment])
