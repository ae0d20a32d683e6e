import json
import subprocess
import sys

import pytest

from rockfall.puzzle.jets import EXAMPLE
from support import buggy_solver
from support.samples import case


@pytest.fixture
def rockfall(tmp_path):
    def run(command, jets, *arguments, stdin=""):
        (tmp_path / "input.txt").write_text(jets + "\n")
        words = [sys.executable, "-m", "rockfall", command, "input.txt", *map(str, arguments)]
        return subprocess.run(words, input=stdin, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)

    return run


def test_a_wrong_number_gets_its_cause_and_no_spoiler(rockfall):
    jets = case("puzzle-size-3")["jets"]
    wrong = buggy_solver.part1(jets, "blit")
    report = json.loads(rockfall("diagnose", jets, "--part1", wrong, "--json").stdout)
    assert (report["correct"], report["causes"][0]["id"], report["causes"][0]["rock"]) == (False, "erased-cells", 17)
    text = rockfall("diagnose", jets, "--part1", wrong).stdout
    assert "A lead: A rock's empty corners erase resting rock [erased-cells]" in text
    assert len(text.splitlines()) < 45
    assert "|..@####|   |..@x###|" in text
    assert "3175" not in text + str(report)
    assert "The answer is 3175." in rockfall("diagnose", jets, "--part1", wrong, "--reveal").stdout


def test_the_example_is_asked_for_and_settles_a_lead(rockfall):
    jets = case("puzzle-size-3")["jets"]
    own, example = (buggy_solver.part1(each, "chop") for each in (jets, EXAMPLE))
    assert "(--example1, --part2)" in " ".join(rockfall("diagnose", jets, "--part1", own).stdout.split())
    arguments = "diagnose", jets, "--part1", own, "--example1", example
    text = rockfall(*arguments).stdout
    assert "On the example, part 1 is too low." in text
    assert "The likely cause: The last jet is dropped" in text
    assert json.loads(rockfall(*arguments, "--json").stdout)["example"] == {"1": {"verdict": "low"}}


def test_right_numbers_are_confirmed(rockfall):
    result = rockfall("diagnose", EXAMPLE, "--part1", "3,068", "--part2", 1514285714288)
    assert (result.returncode, result.stdout) == (0, "Read 40 jets.\nPart 1 is right.\nPart 2 is right.\n")


def test_what_tells_the_answer_is_held_back(rockfall):
    for arguments, spoiler in (("--part1", 3069), "one too high"), (("--part2", 1514285714263), "25 rows low"):
        text = rockfall("diagnose", EXAMPLE, *arguments, "--all").stdout
        assert (spoiler in text, "Add --reveal" in " ".join(text.split())) == (False, True)
        assert spoiler in rockfall("diagnose", EXAMPLE, *arguments, "--reveal").stdout


def test_a_working_is_checked(rockfall):
    figures = ["--start", 15, "--period", 70, "--gain", 106, "--remainder", 15]
    report = json.loads(rockfall("diagnose", EXAMPLE, *figures, "--json").stdout)
    assert {term: check["right"] for term, check in report["working"].items()} == {
        "period": True,
        "gain": True,
        "start": True,
        "remainder": False,
    }
    assert (report["correct"], report["stage"], report["cleared"]) == (False, "sum", ["reading", "simulation", "cycle"])
    assert "Remainder 15: wrong." in rockfall("diagnose", EXAMPLE, *figures).stdout


def test_an_overflow_may_be_negative(rockfall):
    wrong = buggy_solver.part2(EXAMPLE, "int")
    assert wrong < 0
    assert "overflows 32 bits" in rockfall("diagnose", EXAMPLE, "--part2", wrong).stdout


def test_heights_from_a_file_and_a_tower_from_stdin(rockfall, tmp_path):
    (tmp_path / "log").write_text(str(buggy_solver.heights(EXAMPLE, 50, "top = rock")), encoding="utf-16")
    report = json.loads(rockfall("diagnose", EXAMPLE, "--heights", "log", "--json").stdout)
    assert (report["output"]["rock"], report["causes"][0]["id"]) == (10, "height-from-last-rock")
    result = rockfall("diagnose", EXAMPLE, "--tower", "-", stdin=buggy_solver.picture(EXAMPLE, 10, "L"))
    assert "Rock 3 is the first" in result.stdout
    assert "[mirrored-shape]" in result.stdout


@pytest.mark.parametrize("command", [["trace"], ["tower", "--rocks", 12], ["tower", "--rocks", 2022]])
def test_rockfalls_own_output_is_found_right(rockfall, command):
    output = rockfall(command[0], EXAMPLE, *command[1:]).stdout
    assert json.loads(rockfall("diagnose", EXAMPLE, "--heights", "-", "--json", stdin=output).stdout)["correct"] is True


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [([], 2, "Give what"), (["--part1", "3o68"], 1, "not an answer"), (["--heights", "nowhere"], 1, "Cannot read")],
)
def test_refusals(rockfall, arguments, code, message):
    result = rockfall("diagnose", EXAMPLE, *arguments)
    assert (result.returncode, result.stdout) == (code, "")
    assert message in result.stderr


def test_keys(rockfall):
    fooled = case("fools-top-30")
    rows = json.loads(rockfall("keys", fooled["jets"], "--json", "--reveal").stdout)["keys"]
    row = next(row for row in rows if row["key"] == "top-30")
    assert (row["verdict"], row["answer"]) == ("wrong", fooled["false_cycle"]["answer"])
    text = rockfall("keys", fooled["jets"]).stdout
    assert "top-30       28 and 53             wrong\n" in text
