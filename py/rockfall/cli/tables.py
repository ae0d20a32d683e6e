"""`rockfall trace` and `tower`."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import islice

import click

from rockfall.basics.jobs import finish
from rockfall.cli.options import Count, Problem, with_problem
from rockfall.cli.progress import progress_bar
from rockfall.errors import InputError
from rockfall.puzzle.counts import PART_1, read_count
from rockfall.puzzle.rules import draw_row
from rockfall.tower.table import check_range, csv_lines, entries, entries_of, find_lookalikes
from rockfall.tower.tower import Tower

MAX_ROWS = 1_000_000

_BATCH = 4096  # lines to a write, and rows to a look at the tower


@click.command()
@click.option("--from", "first", type=Count(), default=1, help="The first rock.")
@click.option("--to", "--rocks", "last", type=Count(), show_default=f"{PART_1} rocks in all", help="The last rock.")
@click.option("--like", type=Count(), help="Only the rocks with the same shape and outline as rock N.")
@with_problem
def trace(problem: Problem, first: int, last: int | None, like: int | None) -> None:
    """Print the table of rocks as CSV.

    The columns are rock, shape, jet, x, y, height and outline. Rocks count from 1.
    The index of a rock's first jet, and its bottom left corner x and y, count from 0.
    """
    last = first + PART_1 - 1 if last is None else last
    tower = problem.solve().tower
    if like is None:
        table = entries(tower, first, last)
    else:
        check_range(tower, first, last)
        with progress_bar("Comparing outlines") as show:
            table = entries_of(tower, finish(find_lookalikes(tower, like), show).between(first, last))
    _stream(csv_lines(tower.rules, table))


@click.command()
@click.option("--rocks", "after", type=Count(), default=PART_1, help="How many rocks have fallen.")
@click.option("--rows", default="30", metavar="N|all", help="How many rows to print.")
@click.option("--top", type=Count(), metavar="HEIGHT", show_default="the top", help="Print the rows under this height.")
@click.option("--spans", is_flag=True, help="Print a line per column, such as 1|4,6|7 for its rows 1-4 and 6-7.")
@with_problem
def tower(problem: Problem, after: int, rows: str, top: int | None, spans: bool) -> None:
    """Print the top of the chamber, or any of its rows, as text.

    Spans count rows from 1, so a column's last number is its height.
    """
    count = None if rows == "all" else read_count(rows)
    built = problem.solve().tower
    height = built.height(after)
    high = height if top is None else top
    low = 0 if count is None else max(high - count, 0)
    if high - low > MAX_ROWS:
        raise InputError(f"That is {high - low:,} rows, past the limit of {MAX_ROWS:,}. Choose with --rows and --top.")
    if (low, high) != (0, height):
        click.echo(f"From height {low:,} up to {high:,}, of a tower {height:,} high.", err=True)
    _stream((_spans if spans else _walls)(built, low, high, after))


def _pictures(built: Tower, low: int, high: int, after: int) -> Iterator[str]:
    """Rows as `#` and `.`, top first."""
    for ceiling in range(high, low, -_BATCH):
        rows = built.rows(max(ceiling - _BATCH, low), ceiling, after)
        drawn = {row: draw_row(row, built.rules.width) for row in set(rows)}
        yield from map(drawn.__getitem__, reversed(rows))


def _walls(built: Tower, low: int, high: int, after: int) -> Iterator[str]:
    for picture in _pictures(built, low, high, after):
        yield f"|{picture}|\n"
    if low == 0:
        yield f"+{'-' * built.rules.width}+\n"


def _spans(built: Tower, low: int, high: int, after: int) -> Iterator[str]:
    width, cells = built.rules.width, "".join(_pictures(built, low, high, after))
    for x in range(width):
        runs = re.finditer("#+", cells[x::width][::-1])
        yield ",".join(f"{low + run.start() + 1}|{low + run.end()}" for run in runs) + "\n"


def _stream(lines: Iterable[str]) -> None:
    lines = iter(lines)
    while batch := "".join(islice(lines, _BATCH)):
        sys.stdout.write(batch)
    sys.stdout.flush()  # here, where a closed pipe still ends the command quietly
