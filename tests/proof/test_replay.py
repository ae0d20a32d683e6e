"""The checker's shortcuts, held against the plain simulator on tall towers with wells in them."""

from array import array
from random import Random
from weakref import ref

import pytest

from rockfall import Rules
from rockfall.proof import replay
from rockfall.proof.conditions import Flaw, Proof, Shaft
from rockfall.proof.replay import Replay, watch
from rockfall.simulation import spans
from rockfall.simulation.chamber import Chamber
from rockfall.simulation.fast.pile import Pile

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


def test_rows_fallen_under_the_top_are_counted():
    chamber = Replay("<", Rules(2, 0, 3, ["#"]), array("I", [2] * 10))
    assert (chamber.land(chamber.shape), chamber.spans.work) == ((0, 0), 9)


def test_the_cost_of_a_long_fall_is_counted():
    """The rock crosses one span, which is new: 20 to look it up, 80 to read it, and 64 + 20 for a glide."""
    chamber = Replay("<", Rules(2, 0, 0, ["#"]), array("I", [2] * 192))
    assert (chamber.land(chamber.shape), chamber.spans.work) == ((0, 0), 127 + 184)


def test_a_crossing_is_remembered_for_its_own_column():
    chamber = Replay("<>", Rules(5, 0, 0, ["#"]), array("I", [0b01010] * 1000))
    assert [chamber.spans.sink(chamber.shape, x, 512, 0, 0, 1000) for x in (0, 2, 4)] == [(0, 0), (2, 0), (4, 0)]


def test_a_rock_that_lands_just_over_the_highest_span_is_seen():
    rules = Rules(5, 0, 0, ["##\n" + "#.\n" * 7, "#"])
    (hook, dot), chamber = rules.parsed_shapes, Replay("<", rules, array("I", [0b10000] * 400))
    assert chamber.spans.sink(hook, 0, 256, 0, 0, 400) == (0, 0)
    chamber.rest(dot, 1, 258)
    chamber.spans.forget(dot, 258)
    assert chamber.spans.sink(hook, 0, 256, 0, 0, 400) == (0, 252)


@pytest.mark.parametrize("cells", [0, 1 << 31], ids=["empty", "ledge"])
def test_a_long_glide_follows_every_jet(cells):
    rows = array("I", [0] * 100 + [cells] + [0] * 2899)
    chamber = Replay("".join(Random(3).choices("<>", k=997)), Rules(32, 0, 0, ["##"]), rows)
    for jet in range(0, 997, 40):
        expected = chamber._step(chamber.shape, 20, 1024, 0, jet)
        assert chamber.spans.sink(chamber.shape, 20, 1024, 0, jet + 1024, 3000) == expected


@pytest.mark.parametrize("gap", [0, 3, 12])
def test_a_tower_from_the_floor_is_the_plain_one(gap):
    jets, rules = "".join(Random(gap).choices("<>", k=101)), Rules(gap=gap)
    assert_lands_as_plain(Replay(jets, rules, array("I")), Chamber(jets, rules), 200)


def test_a_span_across_the_seam_is_unlike_one_over_it():
    """The dot tries column 2 in row 2,114, and in row 1,090, just under the seam. In row 66 it is held back."""
    rows = array("I", [0b100] * 2500)
    rows[67] = 0b110
    chamber = Replay("<" * 385 + ">>" + "<" * 637, Rules(4, 0, 0, ["#", TALL]), rows)
    chamber = watch(Proof(0, 2, (Shaft(64, 1024),), hidden=0b100), chamber)
    chamber.land(dot := chamber.shape)
    assert chamber.walls == {(dot, 2)}


@pytest.mark.parametrize("cells", [0b0100, 0b1000], ids=["blocked", "gliding"])
@pytest.mark.parametrize("row", [40, 64])
def test_no_shortcut_passes_a_try_at_a_hidden_column(cells, row):
    """The dot tries column 2 in row 1,124, over the seam, and again in row 100, in a span with the same rows."""
    jets = "<" * 375 + ">>" + "<" * 647
    chamber = Replay(jets, Rules(4, 0, 0, ["#", TALL]), array("I", [cells] * 1500))
    chamber = watch(Proof(0, 2, (Shaft(row, 1024),), hidden=0b100), chamber)
    chamber.land(dot := chamber.shape)
    assert chamber.walls == {(dot, 2)}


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
        each.rest(rules.parsed_shapes[1], 1, row)
    chamber.spans.forget(rules.parsed_shapes[1], row)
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


def test_a_tower_is_freed_as_soon_as_it_is_let_go():
    """A search tries many proofs, each on copies of the tower, and a collection may be long in coming."""
    towers = ref(Replay("<>", Rules(), array("I"))), ref(Pile("<>", Rules()).depths)
    assert [tower() for tower in towers] == [None, None]
