"""The checker's shortcuts, held against the plain simulator on tall towers with wells in them."""

from array import array
from random import Random

import pytest

from rockfall import Rules
from rockfall.proof import replay
from rockfall.proof.conditions import Flaw, Proof, Shaft
from rockfall.proof.replay import Replay, watch
from rockfall.simulation import spans
from rockfall.simulation.chamber import Chamber

TALL = "\n".join("#" * 8)


def well(seed, height=1400):
    """Jets, rules and rows: a ragged tower on one side, and here and there a cell that juts into the well."""
    random = Random(seed)
    width = random.randint(5, 9)
    shapes = random.sample(["#", "##", "#\n#", ".#\n##", TALL, "#.\n" * 7 + "##"], 3)
    side = random.choice([0, width - 2])
    rules = Rules(width, 0 if side else width - 2, random.choice([0, 3, 10]), shapes)
    rows = [random.randint(1, 3) << side for _ in range(random.choice([1, 8, 24]))] * height
    for _ in range(random.randint(0, 4)):
        rows[random.randrange(height)] |= 1 << random.randrange(width)
    lean = "<<>" if side else "<>>"
    return "".join(random.choices(lean, k=random.choice([2, 4, 7, 16, 90]))), rules, rows[:height]


def assert_lands_as_plain(chamber, plain, rocks):
    for _ in range(rocks):
        _, x, y, _ = plain.drop()
        assert (*chamber.land(chamber.shape), chamber.jet, chamber.rocks) == (x, y, plain.jet, plain.rocks)
    assert [*chamber.rows] == plain.rows


@pytest.mark.parametrize("seed", range(24))
def test_shortcuts_change_no_fall(seed, monkeypatch):
    if seed % 4 == 0:
        monkeypatch.setattr(spans, "_MOST_FACTS", 40)
    jets, rules, rows = well(seed)
    assert_lands_as_plain(Replay(jets, rules, array("I", rows)), Chamber(jets, rules, rows), 60)


@pytest.mark.parametrize("jets", ["<", "<<<>", "<>>><<<"])
@pytest.mark.parametrize("row", [*range(250, 266), 319, 320, 511])
def test_a_rock_that_lands_at_the_edge_of_a_span_is_seen_by_the_next(jets, row):
    """The hook's top cell is the only one to meet the peg, which the dot leaves in the way."""
    rules = Rules(5, 0, 0, ["##\n" + "#.\n" * 7, "#"])
    rows = [0b10000] * 700
    chamber, plain = Replay(jets, rules, array("I", rows)), Chamber(jets, rules, rows)
    assert_lands_as_plain(chamber, plain, 2 * len(jets))
    for each in chamber, plain:
        each.rest(rules.forms[1], 1, row)
    chamber.spans.forget(rules.forms[1], row)
    assert_lands_as_plain(chamber, plain, 2 * len(jets))


@pytest.mark.parametrize(("jets", "rows"), [("<>", [0b1110]), ("<<>", [0b1100, 0b1000]), ("<>", [0b110, 0b10, 0b1010])])
def test_a_long_fall_costs_few_rows(jets, rows):
    rules = Rules(4, 0, 0, ["#"])
    chamber = Replay(jets, rules, array("I", rows * 20_000))
    for _ in range(200):
        chamber.jet = 0
        assert chamber.land(chamber.shape)[1] < 200
    assert 200 * 100 < chamber.spans.work < 200 * 2000


def test_little_is_remembered_at_a_time(monkeypatch):
    monkeypatch.setattr(spans, "_MOST_FACTS", 100)
    random = Random(1)
    chamber = Replay(
        "<" * 999 + ">", Rules(32, 0, 3, ["#"]), array("I", [random.getrandbits(30) * 4 for _ in range(30_000)])
    )
    chamber.land(chamber.shape)
    known = chamber.spans
    assert 0 < len(known._by_place) + len(known._by_content) + len(known._glides) <= 100


@pytest.mark.parametrize("seed", range(24))
def test_every_try_at_a_hidden_column_is_seen(seed, monkeypatch):
    monkeypatch.setattr(replay, "check_fall", lambda *_: None)
    jets, rules, rows = well(seed)
    random = Random(seed)
    proof = Proof(0, 1, (Shaft(random.randrange(900), len(jets)),), hidden=random.getrandbits(rules.width) | 4)
    tries = set()

    class Watched(Chamber):
        def fits(self, shape, x, y):
            columns = range(x, x + shape.width)
            if y < proof.seam(rules.tallest) and x >= 0 and any(proof.hidden >> column & 1 for column in columns):
                tries.add((shape, x))
            return super().fits(shape, x, y)

    chamber = watch(proof, Replay(jets, rules, array("I", rows)))
    assert_lands_as_plain(chamber, Watched(jets, rules, rows), 6)
    assert chamber.walls == tries


@pytest.mark.parametrize(
    ("shafts", "flaw"),
    [
        ([(3, 2), (16, 2)], None),
        ([(3, 2), (22, 2)], "another column"),
        ([(22, 2), (25, 2)], "another column"),
        ([(0, 2), (6, 2)], "inside"),
        ([(3, 3)], "whole number"),
    ],
)
def test_each_shaft_is_watched(shafts, flaw):
    """The dot is held in column 1 down to row 25, and then blown to the right wall."""

    def land():
        chamber = Replay(">>", Rules(4, 0, 0, ["#"]), array("I", [1] * 25 + [4] * 5))
        return watch(Proof(0, 1, tuple(map(Shaft._make, shafts))), chamber).land(chamber.shape)

    if flaw:
        with pytest.raises(Flaw, match=flaw):
            land()
    else:
        assert land() == (3, 0)
