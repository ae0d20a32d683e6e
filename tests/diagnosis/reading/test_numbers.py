"""Numbers as programs print them, alone and among other output."""

import pytest

from rockfall import InputError, solve
from rockfall.diagnosis.reading.answers import read_answers
from rockfall.diagnosis.reading.numbers import read_typed
from rockfall.puzzle.jets import EXAMPLE
from support.samples import case

TRUTH = solve(case("puzzle-size-1")["jets"])
ONE, TWO = TRUTH.height(2022), TRUTH.height(10**12)


def values(output, truth=TRUTH):
    return {part: printed.value for part, printed in read_answers(output, truth).items()}


@pytest.mark.parametrize(
    "text",
    [" 3068\n", "3,068", "3 068", "3.068", "3_068", "3'068", "3068.0", "3068n", "3068L", "3.068e+03", "Part 1: 3068."],
)
def test_a_typed_answer(text):
    assert read_typed(text)[::2] == (3068, 0)


def test_an_overflow_is_negative():
    assert read_typed("-1837741200").value == read_typed("−1,837,741,200").value == -1837741200


@pytest.mark.parametrize(
    "text", ["", "-", "30x", "3.5", "--1", "3,06", "1,000.000.000", "9" * 5000, "1e999", "3068 3069"]
)
def test_what_is_no_answer_is_refused(text):
    with pytest.raises(InputError, match="not an answer"):
        read_typed(text)


def test_a_rounded_number_knows_how_much_it_hides():
    assert read_typed("1.514286e+12").is_rounded(1514285714288)
    assert not read_typed("1.514287e+12").is_rounded(1514285714288)
    assert read_typed("1.514285714288E12")[::2] == (1514285714288, 0)


OUTPUTS = [
    "{one}\n{two}\n",
    "({one}, {two})",
    "{one},{two}",
    "{one}.0\r\n{two}.0\r\n",
    "{one}\n{two:.12e}",
    "Part 1: {one}\nPart 2: {two}n",
    "Part 1: {spaced}\nPart 2: {two}L",
    "Day 17\nPart 1: {one} (took 1200 ms)\nPart 2: {two:,} (took 2.5s)\n",
    "--- Part Two ---\n{two}.0\n--- Part One ---\n{one}",
    "-- Part 1\nHeight after 2022 rocks: {one}\n-- Part 2\nfound a cycle: 1715 rocks\n35\n{two}",
    "After 2022 rocks: {one}\ncycle of 1715 rocks\nAfter 1000000000000 rocks: {two}\nelapsed 4512",
    "{one}\nfound a cycle: 1715 rocks, 2690 rows\nskipped to 999999999586 h=1550295854500\n{two}",
    "p1={one} p2={two}",
    "\x1b[1mpart_a\x1b[0m {one}\npart_b {two}",
    "1> {one}\n2> {two}",
    "answer 1 is {one}\nanswer 2 is {two}",
    "np.int64({one})\nnp.int64({two})\n0.532",
    "3068\n1514285714288\n{one}\n{two}",
    "{one}\n3068\n{two}\n1514285714288",
    "Part one\nTest: 3070\nAnswer: {one}\nPart two\nTest: 1514285714288\nAnswer: {two}",
    "Part 1: {one} (expected 3000)\nPart 2 (by its cycle): {two}, should be 1500000000000",
    "3100\n3120\n3140\n3160\n3180\n{one}\n{two}",
]


@pytest.mark.parametrize("error", [0, 3])
@pytest.mark.parametrize("output", OUTPUTS)
def test_answers_are_found_among_other_output(output, error):
    one, two = ONE + error, TWO - error
    assert values(output.format(one=one, two=two, spaced=f"{one:,}".replace(",", " "))) == {1: one, 2: two}


@pytest.mark.parametrize(
    ("output", "found"),
    [
        ("done", {}),
        (f"{ONE}", {1: ONE}),
        (f"{TWO}", {2: TWO}),
        (f"{ONE}\n0", {1: ONE, 2: 0}),
        (f"{ONE}\n-1837741200", {1: ONE, 2: -1837741200}),
        ("3068\n1514285714288", {1: 3068, 2: 1514285714288}),
        (f"3068\n1514285714288\n{ONE}", {1: ONE}),
        (f"2620 1690\n{TWO}\n5465", {2: TWO}),
        (f"{TRUTH.cycle.gain}\n{TWO}", {2: TWO}),
        ("10091", {}),
        (f"{ONE}\n2690\n{TWO}", {1: ONE, 2: TWO}),
        ("\n".join(map(str, range(ONE - 9, ONE + 2))), {1: ONE + 1}),
        ("\nnew rock\n".join(map(str, range(ONE - 9, ONE + 2))), {1: ONE + 1}),
        (f"{ONE + 3}\n[{ONE - 2} {ONE} {ONE + 3}]", {1: ONE + 3}),
        (f"Part 1: {ONE}\nPart 2: NaN", {1: ONE, 2: None}),
        (f"{ONE}\n{TWO}.57", {1: ONE, 2: None}),
    ],
)
def test_what_is_missing_is_not_made_up(output, found):
    assert values(output) == found


def test_the_example_and_no_truth():
    assert (
        values("3068\n1514285714288", solve(EXAMPLE))
        == values("3068 1514285714288", None)
        == {1: 3068, 2: 1514285714288}
    )
