"""The tower cut into strips one cycle high, which match from the end of the lead-in on.

Strip 1 holds the rows of the first cycle. Strips 0, -1 and so on are the lead-in, from its top down.
"""

from collections.abc import Generator, Iterable
from typing import NamedTuple

from rockfall.proof.cycle import Cycle
from rockfall.puzzle.counts import PART_2
from rockfall.tower.tower import Rock, Tower


class Strip(NamedTuple):
    """Some rows of a strip, from row `low` up, once `after` rocks have fallen."""

    number: int
    low: int
    after: int
    rocks: list[Rock]  # that landed at the top of the tower, or in the lead-in
    sunk: list[Rock]  # that came down a shaft later on; these take no part in the comparison
    differs: list[bool]  # for each row, whether it has other rocks than the same row of the far strip


def compare_strips(
    tower: Tower, cycle: Cycle, numbers: Iterable[int | None], offset: int, rows: int
) -> Generator[None, None, list[Strip]]:
    """The same `rows` rows of some strips, from `offset` rows above each one's foot.

    None stands for the far strip, the last whole cycle of part 2, with which all are compared.
    """
    far = (PART_2 - cycle.start) // cycle.period
    lead_in = tower.height(cycle.start)
    # No rock of the top front falls further than the simulated tower is high, so by then it has left the far strip.
    after = tower.first_reaching(lead_in + far * cycle.gain + tower.height(tower.simulated))

    def read(number: int) -> Generator[None, None, Strip]:
        low = lead_in + (number - 1) * cycle.gain + offset
        strip = Strip(number, low, after, [], [], [])
        for rock in (yield from tower.find_rocks(low, low + rows, after)):
            (strip.sunk if _has_sunk(tower, cycle, rock) else strip.rocks).append(rock)
        return strip

    def places(strip: Strip) -> set[tuple[tuple[int, ...], int, int]]:
        return {(tower.rules.parsed_shapes[rock.shape].rows, rock.x, rock.y - strip.low) for rock in strip.rocks}

    model = yield from read(far)
    expected = places(model)
    strips = []
    for number in numbers:
        strip = model if number is None else (yield from read(number))
        odd = {y for cells, _, bottom in places(strip) ^ expected for y in range(bottom, bottom + len(cells))}
        strips.append(strip._replace(differs=[strip.low + y >= 0 and y in odd for y in range(rows)]))
    return strips


def _has_sunk(tower: Tower, cycle: Cycle, rock: Rock) -> bool:
    """Whether a rock of the cycle belongs to a front under the top one."""
    proof = tower.proof
    if not (proof and proof.shafts and rock.number > cycle.start):
        return False
    twin = proof.start + 1 + (rock.number - proof.start - 1) % proof.period
    return tower.rock(twin).y < proof.shafts[-1].row
