"""Child processes for the tests of `check`."""

import os
import sys
import time
from pathlib import Path

# Leaves a child behind, says who they both are, and hangs.
LINGERS = """
import os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
with open(sys.argv[1] + ".new", "w") as file: print(os.getpid(), child.pid, file=file)
os.rename(sys.argv[1] + ".new", sys.argv[1])
time.sleep(float(sys.argv[2]))
"""


def python(code, *arguments):
    return [sys.executable, "-c", code, *map(str, arguments)]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(pid):
    try:
        os.kill(pid, 0)
        return Path("/proc").is_dir() and Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except ProcessLookupError, FileNotFoundError:
        return True


def wait_for_end(pids):
    wait_until(lambda: all(map(has_ended, map(int, pids.read_text().split()))))
