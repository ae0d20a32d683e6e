"""`rockfall diagnose` and `rockfall keys`."""

import json
import sys
from dataclasses import asdict

import click

from rockfall.basics.jobs import finish
from rockfall.basics.words import plural
from rockfall.cli.options import Count, Problem, json_option, read_file, with_problem
from rockfall.cli.progress import progress_bar
from rockfall.cli.verdicts import is_holding_back, report_lines
from rockfall.diagnosis.cycles.working import Working
from rockfall.diagnosis.lab.keys import KEYS, POPULAR
from rockfall.diagnosis.lab.lab import Lab
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.reading.numbers import read_typed
from rockfall.diagnosis.report import Report

_reveal_option = click.option("--reveal", is_flag=True, help="Print the right answers too.")


@click.command()
@click.option("--part1", metavar="N", help="Your answer to part 1.")
@click.option("--part2", metavar="N", help="Your answer to part 2.")
@click.option("--example1", metavar="N", help="What your solver gives for part 1 of the puzzle's example.")
@click.option("--example2", metavar="N", help="And for its part 2.")
@click.option(
    "--output",
    "--heights",
    "--tower",
    metavar="FILE",
    help="What your solver printed: answers, heights after each rock, a drawing of the tower, or its cycle.",
)
@click.option("--start", type=Count(), help="The rocks before your cycle.")
@click.option("--period", type=Count(), help="The rocks in your cycle.")
@click.option("--gain", type=Count(), help="The rows that your cycle adds.")
@click.option("--cycles", type=Count(), help="The whole cycles in your sum.")
@click.option("--remainder", type=Count(), help="The rocks left over after them.")
@click.option("--all", "every", is_flag=True, help="Explain every known mistake that fits, not only the likeliest.")
@_reveal_option
@json_option
@with_problem
def diagnose(
    problem: Problem,
    *,
    part1: str | None,
    part2: str | None,
    example1: str | None,
    example2: str | None,
    output: str | None,
    every: bool,
    reveal: bool,
    as_json: bool,
    **figures: int | None,
) -> None:
    """Say where your solver goes wrong and why, with no spoiler."""
    answers, example = (
        {part: read_typed(text) for part, text in enumerate(texts, 1) if text is not None}
        for texts in ((part1, part2), (example1, example2))
    )
    working = Working(**figures)
    if not answers and output is None and working == Working():
        raise click.UsageError("Give what your solver printed: --part1, --part2, --output, or --period and --gain.")
    text = None if output is None else read_file(output)
    report = Report(Case(problem.solve()), answers, text, working, example=example, crlf=problem.jets.ending != "\n")
    with progress_bar("Trying known mistakes") as show:
        finish(report.work(), lambda _: show(report.share))
    if as_json:
        click.echo(json.dumps(report.to_json(reveal=reveal)))
        return
    click.echo(f"Read {plural(len(problem.jets.pattern), 'jet')}.")
    if not reveal and is_holding_back(report) and sys.stdin.isatty() and sys.stdout.isatty():
        reveal = click.confirm("The cause tells you the right answer. Show it?")
    click.echo("\n".join(report_lines(report, reveal, every=every)))


@click.command()
@click.option("--all", "every", is_flag=True, help="Try the top k rows for every k up to 64.")
@_reveal_option
@json_option
@with_problem
def keys(problem: Problem, every: bool, reveal: bool, as_json: bool) -> None:
    """Try the cycle keys that solvers often use.

    Shows where each first repeats, and whether it gives the right part 2.
    """
    lab = Lab(problem.solve())
    outcomes = [finish(lab.outcome(key)) for key in (KEYS if every else POPULAR)]
    if as_json:
        rows = [
            {"key": each.key.name, "verdict": each.verdict, "repeat": each.repeat and asdict(each.repeat)}
            | ({"answer": each.answer, "resumed": lab.resumed(each)} if reveal else {})
            for each in outcomes
        ]
        click.echo(json.dumps({"keys": rows, "searched": lab.horizon}))
        return
    click.echo(f"{'Key':<13}{'Same after rocks':<22}{'Part 2':<9}{'Answer' * reveal}".rstrip())
    for outcome in outcomes:
        key, verdict, repeat, answer, _ = outcome
        if repeat:
            rocks = f"{repeat.start:,} and {repeat.start + repeat.period:,}"
            answers = f"{answer} or {other}" if (other := lab.resumed(outcome)) else str(answer)
            click.echo(f"{key.name:<13}{rocks:<22}{verdict:<9}{answers * reveal}".rstrip())
        else:
            click.echo(f"{key.name:<13}no repeat in {lab.horizon:,} rocks")
