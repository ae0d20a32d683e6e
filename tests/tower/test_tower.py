from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rockfall import InputError, Rules, solve
from rockfall.puzzle.jets import EXAMPLE
from rockfall.simulation.chamber import Chamber
from rockfall.tower.tower import LONGEST_WATCHED
from support.samples import BOTTOMLESS, MANY_FRONTS, case, patterns, rules


def assert_views_match(solution, rocks, looks, seed=0):
    """Play the plain simulator, and at some moments compare all that the tower tells."""
    tower, chamber, random = solution.tower, Chamber(solution.jets.pattern, solution.rules), Random(seed)
    moments = set(random.sample(range(1, rocks + 1), looks))
    skipped = 0
    for number in range(1, rocks + 1):
        jet, height = chamber.jet, chamber.height
        moves = list(chamber.moves())
        shape = (number - 1) % len(solution.rules.parsed_shapes)
        assert tower.rock(number) == (number, shape, jet, len(moves) // 2, *moves[-1][1:3], chamber.height)
        if chamber.height > height:
            assert tower.first_reaching(height + 1) == tower.first_reaching(chamber.height) == number
        if number in moments or (len(moves) > 2 * LONGEST_WATCHED and random.random() < 0.2):
            fall = tower.fall(number)
            assert fall.head == moves[: len(fall.head)]
            assert fall.tail == moves[len(fall.head) + 2 * fall.skipped :]
            skipped += fall.skipped
        if number in moments:
            run = [*map(tower.rock, range(random.randint(1, number), number + 1))]
            heights, falls = tower.heights_and_falls(run[0].number, number)
            assert list(zip(heights, falls, strict=True)) == [(rock.height, rock.fall) for rock in run]
            assert tower.rows(0, chamber.height + 2, number) == [*chamber.rows, 0, 0]
            low = random.randrange(chamber.height)
            high = random.randint(low, chamber.height)
            assert tower.rows(low, high, number) == chamber.rows[low:high]
            assert tower.columns(number) == tuple(
                max((y + 1 for y, row in enumerate(chamber.rows) if row >> x & 1), default=0)
                for x in range(solution.rules.width)
            )
    return skipped


@given(patterns(), rules, st.integers(0, 100))
def test_views_equal_brute_force(jets, rules, seed):
    assert_views_match(solve(jets, rules, budget=10_000), 250, looks=5, seed=seed)


@pytest.mark.parametrize(
    ("jets", "rocks"), [(BOTTOMLESS, 2000), (BOTTOMLESS * 3, 1000), (case("deep-well")["jets"], 8000)], ids=range(3)
)
def test_long_falls_show_their_true_ends(jets, rocks):
    assert assert_views_match(solve(jets), rocks, looks=10) > 0


@pytest.mark.parametrize("fronts", MANY_FRONTS)
def test_many_fronts(fronts):
    solution = solve(*MANY_FRONTS[fronts])
    assert len(solution.proof.shafts) + 1 == fronts
    assert assert_views_match(solution, solution.simulated + 700, looks=20) > 0


def test_the_shaft_at_a_googol_rocks():
    solution = solve(BOTTOMLESS)
    tower, period = solution.tower, solution.proof.period
    near = max(map(tower.rock, range(2000, 2000 + period)), key=lambda rock: rock.pushes)
    far = tower.rock(near.number + period * 10**97)
    fall = tower.fall(far.number)
    assert (len(fall.head) + len(fall.tail)) // 2 + fall.skipped == far.pushes > 10**98
    assert fall.tail[-1][:3] == ("rest", far.x, far.y)
    assert tower.rows(far.y - 50, far.y + 50, far.number) == tower.rows(near.y - 50, near.y + 50, near.number)
    assert tower.rows(0, 500, 10**100) == tower.rows(0, 500, 10**4)


def test_the_empty_chamber():
    tower = solve(EXAMPLE, Rules(width=9)).tower
    assert (tower.rows(0, 2, 0), tower.columns(0), tower.first_reaching(0)) == ([0, 0], (0,) * 9, 0)
    with pytest.raises(InputError, match="from 1"):
        tower.rock(0)
