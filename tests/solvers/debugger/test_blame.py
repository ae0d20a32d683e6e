"""Which stage and line get the blame for an odd ending, and which slips an edit mends."""

import pytest

from support.verdicts import ONE, RIGHT, marked


def test_a_rock_that_rises_for_ever(judge):
    edits = "y - 1, tower", "y + 1, tower", "y -= 1", "y += 1\n        cells = {(x + dx, y + dy) for dx, dy in shape}"
    assert judge("wall", *RIGHT, *edits, timeout=0.3)["finding"]["rock"] == 1


def test_a_loop_that_ends_early_is_a_miscount(judge):
    found = judge(
        "wall",
        *RIGHT,
        "        height, jet = drop",
        "        if rock == 700:\n            break\n        height, jet = drop",
    )
    assert (found["finding"]["stage"], found["finding"]["details"]) == ("sum", ["It drops 700 rocks, not 2,022."])


def test_a_key_that_repeats_at_once(judge):
    edits = "height_after(2022)", "height_by_cycle(2022)", "(rock % 5, jet, top)", "rock % 5"
    assert judge("pairs", *edits)["finding"]["stage"] == "cycle"


def test_a_remainder_in_a_new_chamber_is_no_leftover(judge):
    two = """\
kept = set()
height = jet = 0
for rock in range(2022):
    height, jet = drop(SHAPES[rock % 5], kept, height, jet)
print("Part 1:", height)
total, height, kept = 2750 * (10**12 // 1745), 0, set()
for rock in range(10**12 % 1745):
    height, jet = drop(SHAPES[rock % 5], kept, height, jet)
print("Part 2:", total + height)"""
    assert "fixes the period at 1,745" in judge("wall", *RIGHT, ONE, two)["finding"]["headline"]


SEARCH = "            start = seen[key]\n"


@pytest.mark.parametrize(
    ("old", "new", "stage", "line"),
    [
        (SEARCH, "            start = seen[rock]\n", "cycle", "start = seen[rock]"),
        (
            SEARCH,
            f"{SEARCH}            while heights[start] != height:\n                pass\n",
            "cycle",
            "while heights",
        ),
        ("heights[start + left_over]", "heights[start + left_over + cycles]", "sum", "return cycles * gain"),
        (
            "            left_over =",
            "            while cycles:\n                pass\n            left_over =",
            "sum",
            "while cycles",
        ),
        ("return cycles * gain + heights[start + left_over]", "seen.clear()", "sum", ""),
    ],
    ids=["a crash in the search", "no end to it", "a crash in the sum", "no end to that", "no skip after all"],
)
def test_an_ending_after_right_rocks_has_a_stage(judge, old, new, stage, line):
    result = judge("pairs", ONE, "", old, new, timeout=0.4)
    assert result["finding"]["stage"] == stage
    assert marked(result)[0].startswith(line)


def test_a_crash_as_part_1_is_printed_is_not_put_down_to_the_cycle(judge):
    result = judge("pairs", '"Part 1:", ', '"Part 1:" + ')
    assert (result["outcome"], result["finding"]) == ("crash", None)


ABOVE = "        above = sum([y, dy, len('a')])\n        if x + dx < 0"


@pytest.mark.parametrize(
    ("edits", "mend"),
    [
        (("y + dy + 1)", "y + dy)"), "`max(height, y + dy + 1)` in place of"),
        (("height, jet):", "height, jet, left=1):", "x, y = 2,", "x, y = left,"), "`2` in place of `1`"),
        (("(x + dx, y + dy) in", "(x + dx, above) in", "        if x + dx < 0", ABOVE), "above - 1"),
        (("< 0 or x + dx >", "< 0 and x + dx >"), "< 0 or x + dx >"),
        (("x += step", "x -= step"), "`x += step` in place of"),
    ],
    ids=["inside a max", "in a default", "in a place looked at", "and for or", "-= for +="],
)
def test_a_slip_is_mended(judge, edits, mend):
    assert mend in judge("wall", *RIGHT, *edits)["finding"]["marks"][0]["why"]


FOUND = "if key in seen:"


@pytest.mark.parametrize(
    ("edits", "how"),
    [
        ((FOUND, "if seen.pop(height, None):"), "of them without getting to line"),
        (
            (FOUND, "if rock > 500:\n            return -1\n        if not rocks:"),
            "prints part 2 without getting to line",
        ),
    ],
    ids=["no end", "it gives up"],
)
def test_a_skip_that_is_never_got_to_is_the_cycles_fault(judge, edits, how):
    result = judge("pairs", ONE, "", *edits, timeout=0.3)
    assert (result["finding"]["stage"], result["finding"]["marks"][-1]["why"]) == ("cycle", "is never run")
    assert how in result["finding"]["headline"]


def test_a_brute_force_that_shows_its_progress_has_no_skip(judge):
    progress = "    for rock in range(rocks):\n        if rock < 0:\n            print(rocks / rock, rock / height)\n"
    result = judge("wall", *RIGHT, "2022", "10**12", "    for rock in range(rocks):\n", progress, timeout=0.3)
    assert (result["outcome"], result["finding"]["stage"]) == ("endless", None)


@pytest.mark.parametrize(
    ("old", "new", "stage"),
    [
        ("gain = height - heights[start]", "gain = heights[start] - height", "cycle"),
        ("cycles * gain + heights[start + left_over]", "int((rocks + 9 * period + 1) / period * gain)", "sum"),
    ],
    ids=["a gain below 0", "cycles that are no whole number"],
)
def test_the_gain_is_seen_however_it_is_multiplied(judge, old, new, stage):
    result = judge("pairs", ONE, "", old, new)
    assert result["finding"]["stage"] == stage
    assert any("gain" in line for line in marked(result))


def test_a_first_rock_that_stops_early_may_have_met_a_raised_floor(judge):
    found = judge("wall", *RIGHT, "height + 3", "height + 2")["finding"]
    assert "it appears 1 row too low, or the floor is too high" in found["details"][0]


def test_a_shape_with_a_name_of_its_own_is_marked(judge):
    plus = "[(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)]"
    named = "PLUS = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (0, 0), (2, 2)]\nSHAPES = ["
    assert marked(judge("wall", *RIGHT, plus, "PLUS", "SHAPES = [", named))[0].startswith("PLUS =")


def test_a_solver_that_never_lands_a_rock_is_mended(judge):
    found = judge("wall", *RIGHT, "> 6 or y + dy < 0", "> 6 and y + dy < 0", timeout=0.2)["finding"]
    assert "can be mended: with `x + dx > 6 or y + dy < 0`" in found["marks"][0]["why"]


def test_a_false_period_is_not_blamed_before_any_rock_is_seen(judge):
    result = judge(
        "pairs", ONE, "", "(jet + 1) % len", "(jet + 1) // len", "key = (rock % 5, jet, top)", "key = rock % 5"
    )
    assert result["finding"] is None or result["finding"]["stage"] != "cycle"


def test_a_first_rock_that_is_stored_as_high_as_it_stops_has_met_a_raised_floor(judge):
    found = judge("wall", *RIGHT, "y + dy < 0", "y + dy <= 0")["finding"]
    assert (found["rock"], "1 row higher" in found["headline"]) == (1, True)
