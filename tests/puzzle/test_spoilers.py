from random import Random

import pytest

from rockfall import solve
from rockfall.puzzle.counts import MAX_ROCKS, PART_1, PART_2
from rockfall.puzzle.jets import EXAMPLE
from rockfall.puzzle.spoilers import is_secret, secret_rows

PATTERNS = [EXAMPLE, *("".join(Random(seed).choices("<>", k=1009)) for seed in range(5))]


def test_the_rocks_near_part_1_and_all_far_ones_are_secret():
    assert all(map(is_secret, [1820, 2000, PART_1, 2224, 9000, 20_220, 10**6, PART_2 // 2, PART_2, MAX_ROCKS]))
    assert not any(map(is_secret, [0, 1, 1000, 1819, 2225, 8999]))


@pytest.mark.parametrize("pattern", PATTERNS, ids=range(len(PATTERNS)))
def test_no_height_on_show_is_close_to_part_1_or_begins_like_part_2(pattern):
    height = solve(pattern).height
    shown = [height(rocks) for rocks in range(20_000) if not is_secret(rocks)]
    assert min(abs(each - height(PART_1)) for each in shown) > 200
    round_counts = [10**power for power in range(101) if not is_secret(10**power)]
    assert not any(str(height(rocks)).startswith(str(height(PART_2))[:4]) for rocks in round_counts)


def test_the_secret_rows_are_those_that_secret_rocks_reach_first():
    tower = solve(EXAMPLE).tower
    spans = secret_rows(tower.height, MAX_ROCKS)
    for row in [*range(15_000), 10**12]:
        assert any(span.holds(row) for span in spans) == is_secret(tower.first_reaching(row))


def test_a_tower_known_only_in_part_is_not_asked_past_its_end():
    assert secret_rows([*range(1001)].__getitem__, 1000) == []
    assert secret_rows([*range(2023)].__getitem__, 2022) == [(1820, None)]
