import json
import subprocess
import sys

import pytest

from benchmarks.inputs import pattern
from rockfall.puzzle.jets import EXAMPLE
from support.samples import BOTTOMLESS, cases


def rockfall(*arguments, stdin=""):
    command = [sys.executable, "-m", "rockfall", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False)


def test_solve_gives_both_parts(tmp_path):
    file = tmp_path / "input.txt"
    file.write_text(f"Day 17\r\n{EXAMPLE}\r\n", encoding="utf-16")
    result = rockfall("solve", file, "--json")
    report = json.loads(result.stdout)
    assert report["heights"] == {"2022": 3068, "1000000000000": 1514285714288}
    assert report["cycle"] == {"start": 15, "period": 35, "gain": 53}
    assert (result.returncode, report["jets"], result.stderr) == (0, 40, "Skipped line 1, which has no jets.\n")


def test_solve_under_other_rules():
    case = cases("rules")[0]
    rules = case["rules"]
    options = [f"--{name}={rules[name]}" for name in ("width", "left", "gap")]
    options += ["--shape=" + picture.replace("\n", "/") for picture in rules["shapes"]]
    output = rockfall("solve", "-", "--rocks", "10^30+7", *options, stdin=case["jets"]).stdout
    assert "Not the puzzle's rules: width 12" in output
    assert output.endswith(f": {case['heights'][str(10**30 + 7)]}\n")


def test_without_a_proof_only_simulated_heights_are_printed():
    result = rockfall("solve", "-", "--json", "--budget", 1, stdin=pattern(1, 100_000))
    report = json.loads(result.stdout)
    assert (result.returncode, list(report["heights"]), report["cycle"]) == (3, ["2022"], None)
    assert "raise --budget" in result.stderr


def test_certificate_and_verify():
    certificate = rockfall("certificate", "-", stdin=BOTTOMLESS).stdout
    result = rockfall("verify", "-", stdin=certificate)
    assert result.returncode == 0
    assert all(part in result.stdout for part in ("every 15 rocks add 28 rows", ": 3774", ": 1866666666666"))
    result = rockfall("verify", "-", stdin=certificate.replace('"gain": 28', '"gain": 29'))
    assert (result.returncode, result.stdout) == (1, "")
    assert "is false" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["solve", "no-such-file"], "", "Cannot read 'no-such-file': No such file"),
        (["solve", "."], "", "Cannot read '.'"),
        (["solve", "<<>"], "", "pipe them in"),
        (["solve", "-"], "<<x", "Line 1, column 3"),
        (["solve", "-"], "<" * 8_000_001, "8 MB"),
        (["solve", "-", "--rocks", "many"], "<", "'many' is not a count"),
        (["solve", "-", "--width", 3], "<", "Shape 1 does not fit"),
        (["solve", "-", "--budget", 0], "<", "budget"),
        (["verify", "-"], "<", "not JSON"),
    ],
    ids=range(9),
)
def test_a_refusal_is_one_line(arguments, stdin, message):
    result = rockfall(*arguments, stdin=stdin)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr


def test_help_and_version():
    assert "certificate" in rockfall("--help").stdout
    assert rockfall("--version").stdout.startswith("rockfall 1.")
