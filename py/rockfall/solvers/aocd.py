"""Stands in for the `aocd` package under `rockfall check`: it gives the pattern being tried, and submits nothing.

This file is copied to where the user's own Python finds it, so it needs nothing of Rockfall's and no recent syntax.
"""

import os
import sys
from pathlib import Path
from typing import Any


def get_data(*_: Any, **__: Any) -> str:
    """The pattern, with no newline, as `aocd` gives it."""
    return Path(os.environ["ROCKFALL_INPUT"]).read_text().rstrip()


def submit(answer: object, part: object = None, *_: Any, **__: Any) -> None:
    """Print an answer instead of sending it. If no part is named, a short answer is part 1's."""
    print(f"Part {part or (1 if len(str(answer)) < 7 else 2)}: {answer}")


class Puzzle:
    """A puzzle whose answers are printed when they are set."""

    title = ""
    answered_a = answered_b = False

    def __init__(self, *_: Any, **__: Any) -> None:
        self.input_data = get_data()

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        if name in ("answer_a", "answer_b"):
            submit(value, name[-1])


def __getattr__(name: str) -> object:
    if name in ("data", "lines", "puzzle"):
        return {"data": get_data(), "lines": get_data().splitlines(), "puzzle": Puzzle()}[name]
    raise AttributeError(f"Under rockfall check, aocd has no {name}.")


__path__: "list[str]" = []
for _module in ("models", "get", "post"):
    sys.modules[f"{__name__}.{_module}"] = sys.modules[__name__]
