"""`rockfall solve`, `certificate` and `verify`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict

import click

from rockfall import checker
from rockfall.basics.words import plural
from rockfall.certificate import write_certificate
from rockfall.cli.options import Count, Problem, json_option, read_file, with_problem
from rockfall.cli.progress import progress_bar
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.counts import PART_1, PART_2
from rockfall.puzzle.rules import PUZZLE, Rules

_rocks_option = click.option(
    "--rocks",
    "counts",
    type=Count(),
    multiple=True,
    default=[PART_1, PART_2],
    help="A number of rocks, such as 2022 or 1e12. May be repeated.",
)


@click.command()
@_rocks_option
@json_option
@with_problem
def solve(problem: Problem, counts: Sequence[int], as_json: bool) -> None:
    """Print the tower's height, and the proved cycle behind it."""
    solution = problem.solve()
    heights = {count: solution.height(count) for count in counts if solution.knows(count)}
    if as_json:
        _print_json(problem.jets.pattern, heights, solution.cycle, simulated=solution.simulated)
    else:
        _print_text(problem.jets.pattern, problem.rules, heights, solution.cycle)
    for count in counts:
        solution.height(count)  # says what is out of reach, after what is known


@click.command()
@with_problem
def certificate(problem: Problem) -> None:
    """Print the cycle's proof as JSON."""
    click.echo(write_certificate(problem.solve()), nl=False)


@click.command()
@click.argument("file", metavar="CERT")
@_rocks_option
@json_option
@click.option(
    "--max-pushes", type=Count(), default=checker.MAX_PUSHES, help="Refuse a certificate that costs more to check."
)
def verify(file: str, counts: Sequence[int], as_json: bool, max_pushes: int) -> None:
    """Check a certificate, and print what it establishes.

    CERT may be - for standard input. Exits with 1 unless the certificate is true.
    """
    with progress_bar("Checking") as show:
        verdict = checker.verify(read_file(file), max_pushes, show)
    heights = {count: verdict.height(count) for count in counts}
    if as_json:
        _print_json(verdict.jets, heights, verdict.cycle, rules=verdict.rules.to_json())
    else:
        click.echo("The certificate is true.")
        _print_text(verdict.jets, verdict.rules, heights, verdict.cycle)


def _print_json(jets: str, heights: Mapping[int, int], cycle: Cycle | None, **more: object) -> None:
    report = {"heights": heights, "cycle": cycle and asdict(cycle), "jets": len(jets), **more}
    click.echo(json.dumps(report))


def _print_text(jets: str, rules: Rules, heights: Mapping[int, int], cycle: Cycle | None) -> None:
    click.echo(f"Read {plural(len(jets), 'jet')}.")
    if rules != PUZZLE:
        shapes = " ".join(picture.replace("\n", "/") for picture in rules.shapes)
        click.echo(f"Not the puzzle's rules: width {rules.width}, left {rules.left}, gap {rules.gap}, shapes {shapes}")
    click.echo(cycle or "No cycle was proved.")
    parts = {PART_1: " (part 1)", PART_2: " (part 2)"} if rules == PUZZLE else {}
    for count, height in heights.items():
        rocks = plural(count, "rock") + parts.get(count, "")
        click.echo(f"Height after {rocks}: {height}")
