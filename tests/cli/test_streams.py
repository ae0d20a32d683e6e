"""Closed and full streams, and Ctrl-C."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from rockfall.puzzle.jets import EXAMPLE

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's /dev/full")


def run(arguments):
    script = f'exec "$0" -m rockfall {arguments}'
    return subprocess.run(
        ["sh", "-c", script, sys.executable], input=EXAMPLE, capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve - <&-", "Cannot read standard input: it is closed."),
        ("solve - >&-", "Cannot write the result: standard output is closed."),
        ("solve - >/dev/full", "Cannot write the result: No space left on device."),
        ("trace - >/dev/full", "Cannot write the result: No space left on device."),
    ],
)
def test_a_stream_that_cannot_be_used_gives_one_line(arguments, message):
    result = run(arguments)
    assert (result.returncode, result.stderr) == (1, f"rockfall: {message}\n")


def test_results_need_no_standard_error():
    result = run("solve - 2>&-")
    assert (result.returncode, result.stdout.split()[-1]) == (0, "1514285714288")
    assert run("solve missing.txt 2>/dev/full").returncode == 1


def test_ctrl_c_exits_with_130():
    command = [sys.executable, "-m", "rockfall", "solve", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(b"<" * 500_000)  # more than a pipe holds, so it is reading by the time this returns
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == b""
    assert process.returncode == 130
