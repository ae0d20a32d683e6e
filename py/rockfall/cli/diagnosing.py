"""`rockfall diagnose` and `rockfall keys`."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import zip_longest

import click

from rockfall.basics.jobs import finish
from rockfall.basics.words import plural
from rockfall.cli.options import Problem, json_option, read_file, with_problem
from rockfall.cli.progress import progress_bar
from rockfall.diagnosis.lab.keys import KEYS, POPULAR
from rockfall.diagnosis.lab.lab import Lab
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.matching.causes import Cause
from rockfall.diagnosis.matching.departure import Departure
from rockfall.diagnosis.reading.numbers import read_typed
from rockfall.diagnosis.report import Report

_reveal_option = click.option("--reveal", is_flag=True, help="Print the right answers too.")

_WIDTH = 88
_PICTURED = 3  # causes that get their full account
_VERDICTS = {
    "right": "is right",
    "high": "is too high",
    "low": "is too low",
    "unknown": "cannot be judged: no cycle was proved. To search longer, raise --budget",
}


@click.command()
@click.option("--part1", metavar="N", help="Your answer to part 1.")
@click.option("--part2", metavar="N", help="Your answer to part 2.")
@click.option(
    "--heights", "--tower", "output", metavar="FILE", help="Your heights after each rock, or your drawing of the tower."
)
@_reveal_option
@json_option
@with_problem
def diagnose(
    problem: Problem, part1: str | None, part2: str | None, output: str | None, reveal: bool, as_json: bool
) -> None:
    """Say why your answer is wrong, with no spoiler."""
    answers = {part: read_typed(text).value or 0 for part, text in ((1, part1), (2, part2)) if text is not None}
    if not answers and output is None:
        raise click.UsageError("Give what your solver printed: --part1, --part2, --heights or --tower.")
    text = None if output is None else read_file(output)
    report = Report(Case(problem.solve()), answers, text)
    with progress_bar("Trying known mistakes") as show:
        finish(report.work(), lambda _: show(report.share))
    if as_json:
        click.echo(json.dumps(report.to_json(reveal=reveal)))
    else:
        click.echo("\n".join([f"Read {plural(len(problem.jets.pattern), 'jet')}.", *_report_lines(report, reveal)]))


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
    trials = [finish(lab.outcome(key)) for key in (KEYS if every else POPULAR)]
    if as_json:
        rows = [
            {"key": trial.key.name, "verdict": trial.verdict, "repeat": trial.repeat and asdict(trial.repeat)}
            | ({"answer": trial.answer} if reveal else {})
            for trial in trials
        ]
        click.echo(json.dumps({"keys": rows, "searched": lab.horizon}))
        return
    click.echo(f"{'Key':<13}{'Same after rocks':<22}{'Part 2':<9}{'Answer' * reveal}".rstrip())
    for key, verdict, repeat, answer, _ in trials:
        if repeat:
            rocks = f"{repeat.start:,} and {repeat.start + repeat.period:,}"
            click.echo(f"{key.name:<13}{rocks:<22}{verdict:<9}{answer if reveal else ''}".rstrip())
        else:
            click.echo(f"{key.name:<13}no repeat in {lab.horizon:,} rocks")


def paragraph(text: str, indent: int = 0) -> str:
    """Text wrapped for a terminal."""
    margin = " " * indent
    return textwrap.fill(text, _WIDTH, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False)


def cause_lines(causes: Sequence[Cause]) -> Iterator[str]:
    """A numbered list of causes, the first few with their full account."""
    for number, cause in enumerate(causes, 1):
        family = cause.mistake.family
        if number <= _PICTURED + 1:
            yield ""
        yield f"{number}. {click.style(cause.title, bold=True)} [{family.id}]"
        if number > _PICTURED:
            continue
        example = {True: " It passes the example.", False: " It fails the example too.", None: ""}
        yield paragraph(family.explanation + example[cause.passes_example], 3)
        yield paragraph(f"To confirm: {family.confirm}", 3)
        if cause.departure:
            yield paragraph(cause.departure.summary, 3)
            yield from _picture(cause.departure)


def _picture(departure: Departure) -> Iterator[str]:
    true, mistaken = departure.true, departure.mistaken
    titles = ("true", "mistaken") if true.rock == mistaken.rock else (f"rock {true.rock:,}", f"rock {mistaken.rock:,}")
    pairs = list(zip_longest(true.draw(), mistaken.draw(), fillvalue=""))
    while len(pairs) > 1 and not "".join(pairs[1]).strip("|."):
        del pairs[0]
    for left, right in (titles, *pairs):
        yield f"     {left:<{max(true.rules.width + 2, len(titles[0]))}}   {right}".rstrip()


def _report_lines(report: Report, reveal: bool) -> Iterator[str]:
    data = report.to_json(reveal=reveal)
    for answer in report.answers:
        right = f" The answer is {answer.right}." if reveal and answer.correct is False else ""
        yield f"Part {answer.part} {_VERDICTS[answer.verdict]}.{right}"
    if output := data["output"]:
        heights = f" You have {output['yours']} there; it is {output['true']}." if "true" in output else ""
        yield paragraph(output["note"])
        yield paragraph(output["summary"] + heights)
    if report.correct is not False:
        return

    same = "output" if report.output else "numbers" if report.answers[1:] else "number"
    yield ""
    if len(report.causes) > 1:
        yield f"{len(report.causes)} known mistakes give the same {same}, the likeliest first:"
    elif report.causes:
        yield f"One known mistake gives the same {same}:"
    else:
        yield paragraph(f"None of the {data['tried']} known mistakes gives the same {same}. {report.advice}")
        if not report.output:
            yield "Give either with --heights FILE or --tower FILE."
    yield from cause_lines(report.causes)
    for part, causes in report.partial.items():
        if causes:
            yield f"\nThese give your part {part} alone:"
            yield from (f"  {cause.title} [{cause.mistake.family.id}]" for cause in causes)
    if probe := data["probe"]:
        yield f"\nTo tell them apart, save this pattern as you saved your input, and solve it:\n\n  {probe['jets']}\n"
        for outcome in probe["outcomes"]:
            yield f"  If part {probe['part']} is {' or '.join(map(str, outcome['answers']))}: {outcome['title']}"
    elif len(report.causes) > 1:
        yield "\nNo short pattern was found that tells them apart."
    if report.causes and same == "number" and report.answers[0].part == 1:
        yield "\nPart 1 answers lie close together, so a match can be chance. Add --part2 or --heights to be surer."
    if report.undecided:
        yield f"\n{len(report.undecided)} of the mistakes could not be run far enough on this input to tell."
