"""What the commands share: reading a file, the rules and the budget."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from inspect import cleandoc
from pathlib import Path
from typing import Any, Concatenate

import click

from rockfall.basics.jobs import finish
from rockfall.basics.text import MAX_BYTES, decode
from rockfall.cli.progress import progress_bar
from rockfall.errors import InputError
from rockfall.proof.search import DEFAULT_BUDGET
from rockfall.puzzle.counts import read_count
from rockfall.puzzle.jets import Jets, is_pattern, read_jets
from rockfall.puzzle.rules import PUZZLE, Rules
from rockfall.solution import Solution, search

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class Count(click.ParamType[int]):
    """A count as people type it."""

    name = "N"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return read_count(str(value))


@dataclass(frozen=True)
class Problem:
    """A pattern, its rules, and how long to search for its proof."""

    jets: Jets
    rules: Rules
    budget: int

    def solve(self) -> Solution:
        """Search for the proof, with a progress bar if that takes a while."""
        with progress_bar("Searching for a proof") as show:
            return finish(search(self.jets, self.rules, self.budget), lambda at: show(at.share))


def read_file(name: str) -> str:
    """The text of a file, or of standard input for `-`. Reads no more than the size limit."""
    if name == "-" and sys.stdin is None:
        raise InputError("Cannot read standard input: it is closed.")
    try:
        if name == "-":
            return decode(sys.stdin.buffer.read(MAX_BYTES + 1))
        with Path(name).open("rb") as file:
            return decode(file.read(MAX_BYTES + 1))
    except OSError as error:
        hint = " To give jets directly, pipe them in and use - as FILE." if is_pattern(name) else ""
        raise InputError(f"Cannot read {name[:200]!r}: {error.strerror}.{hint}") from None


def with_problem(command: Callable[Concatenate[Problem, ...], None]) -> Callable[..., None]:
    """Give a command FILE, the rules and the budget, as its first argument."""

    @click.argument("file")
    @click.option("--width", default=PUZZLE.width, metavar="N", help="The chamber's width.")
    @click.option("--left", default=PUZZLE.left, metavar="N", help="Empty columns left of a new rock.")
    @click.option("--gap", default=PUZZLE.gap, metavar="N", help="Empty rows under a new rock.")
    @click.option(
        "--shape",
        multiple=True,
        metavar="PICTURE",
        help="A shape, top row first, such as '.#./###/.#.'. Repeat it for each shape.",
    )
    @click.option(
        "--budget", type=Count(), default=DEFAULT_BUDGET, metavar="STEPS", help="How long to search for a proof."
    )
    @wraps(command)
    def run(file: str, width: int, left: int, gap: int, shape: tuple[str, ...], budget: int, **own: Any) -> None:
        shapes = [picture.replace("\\n", "\n").replace("/", "\n") for picture in shape or PUZZLE.shapes]
        rules = Rules(width, left, gap, shapes)
        jets = read_jets(read_file(file))
        if jets.note:
            click.echo(jets.note, err=True)
        command(Problem(jets, rules, budget), **own)

    run.__doc__ = f"{cleandoc(command.__doc__ or '')}\n\nFILE holds the jet pattern; - reads standard input."
    return run
