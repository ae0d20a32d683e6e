"""Run the benchmarks and print their tables.

python3 build.py bench [NAME [OPTION]...]
"""

import platform
import sys
from importlib import import_module

QUICK = ["solving", "proofs", "features", "diagnosis", "debugger", "page"]
LONG = ["census", "other_rules", "typos"]


def main() -> None:
    names = sys.argv[1:2] or QUICK
    if names[0] not in QUICK + LONG:
        sys.exit(f"Name one of {', '.join(QUICK + LONG)}. With no name, the first {len(QUICK)} run.")
    del sys.argv[1:2]  # the rest are that benchmark's own options
    print(f"{platform.python_implementation()} {platform.python_version()} on {platform.machine()}\n")
    for name in names:
        import_module(f"benchmarks.{name}").main()


if __name__ == "__main__":
    main()
