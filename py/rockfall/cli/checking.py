"""`rockfall check`: test someone's solver."""

import json
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from math import ceil
from pathlib import Path
from typing import Any

import click

from rockfall.basics.words import plural
from rockfall.cli.options import json_option
from rockfall.cli.progress import progress_bar
from rockfall.cli.verdicts import cause_lines, paragraph
from rockfall.diagnosis.data import cause_json
from rockfall.diagnosis.matching.causes import merge
from rockfall.errors import excerpt
from rockfall.puzzle.counts import PART_1, PART_2
from rockfall.solvers.attempts import Attempt
from rockfall.solvers.judge import Examination, Habit
from rockfall.solvers.process import prepare
from rockfall.solvers.scratch import Scratch

_YEAR = 365 * 24 * 3600  # seconds


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option(
    "--timeout", type=click.FloatRange(0.01, 3600), default=10, metavar="SECONDS", help="The limit for one run."
)
@click.option("--count", type=click.IntRange(1, 1000), default=10, metavar="N", help="How many inputs to generate.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="Another seed gives other inputs.")
@click.option(
    "--part", type=click.IntRange(1, 2), metavar="N", show_default="those printed", help="Judge this part alone."
)
@click.option(
    "--input-file",
    type=click.Path(path_type=Path, readable=False),
    show_default="the one that holds your pattern",
    help="The file that your solver reads.",
)
@click.option("--strict", is_flag=True, help="Fail on exotic patterns too.")
@json_option
def check(
    command: Sequence[str],
    timeout: float,
    count: int,
    seed: int,
    part: int | None,
    input_file: Path | None,
    strict: bool,
    as_json: bool,
) -> None:
    """Test your solver on generated patterns, and diagnose it.

    COMMAND runs in a scratch copy of your project, with each pattern in the file that holds yours. It also gets it on
    standard input, or as a file in place of {}. Exits with 1 if it fails a puzzle-like one.
    """
    # The solver has a session of its own, out of the terminal's reach, so it is ours to end however we are ended.
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))

    with prepare(command, input_file) as solver:
        scratch = solver.scratch

        def examine() -> Examination:
            examination = Examination(timeout, [part] if part else [])
            with progress_bar("Running your solver") as show:
                solver.serve(examination.try_patterns(count, seed, scratch.own_input()), show)
            return examination

        examination, files = examine(), _files(scratch)
        if "ignores-input" in examination.habits and scratch.use_examples():
            again = examine()
            if "ignores-input" not in again.habits:
                examination, files = again, _files(scratch)
        with progress_bar("Explaining a failure") as show:
            solver.serve(examination.explain(), show)
    judged = examination.puzzle_like + examination.exotic * strict
    passed = all(attempt.verdict == "right" for attempt in judged)
    if as_json:
        click.echo(json.dumps({"passed": passed, **_json(examination), "input_files": files}))
    else:
        click.echo("\n".join(_lines(examination, files, scratch.is_copy)))
    sys.exit(0 if passed else 1)


def _files(scratch: Scratch) -> list[str]:
    return [os.path.relpath(scratch.root / slot.path) for slot in scratch.slots]


def _json(examination: Examination) -> dict[str, Any]:
    def entry(attempt: Attempt) -> dict[str, Any]:
        return {
            "name": attempt.name,
            "verdict": attempt.verdict,
            "detail": attempt.detail,
            "printed": {str(each.part): each.given for each in attempt.answers},
            "right": {str(each.part): each.right for each in attempt.answers if not attempt.own},
        }

    shortest = examination.shortest
    return {
        "parts": examination.parts,
        "puzzle_like": list(map(entry, examination.puzzle_like)),
        "exotic": list(map(entry, examination.exotic)),
        "not_run": examination.not_run,
        "habits": examination.habits,
        "shortest": shortest and {**entry(shortest), "jets": shortest.truth.jets.pattern},
        "causes": list(map(cause_json, merge(examination.causes))),
    }


def _lines(examination: Examination, files: Sequence[str], is_copy: bool) -> Iterator[str]:
    if files:
        others = f" and {plural(len(files) - 3, 'other file')}" * (len(files) > 3)
        yield f"Each pattern went into a scratch copy of {', '.join(files[:3])}{others}."
    elif not is_copy:
        yield "This folder is too large or too general to copy, so your solver ran in it and no file was replaced."
    if len(examination.parts) == 1:
        yield f"Only part {examination.parts[0]} is judged."
    scope = " in part 1" * ("endless-part-2" in examination.habits)
    yield from _group("Puzzle-like patterns", examination.puzzle_like, scope)
    if examination.exotic:
        lines = _group("Exotic patterns, unlike any puzzle input", examination.exotic, scope)
        # Their failures only distract from those on puzzle-like patterns.
        yield from lines if all(each.verdict == "right" for each in examination.puzzle_like) else [next(lines)]
    if examination.not_run and not examination.is_hopeless:
        yield paragraph(
            f"Stopped after two runs that did not end, with {examination.not_run} to go. {_on_time(examination)}"
        )
    for habit in examination.habits:
        yield f"\n{paragraph(_on_habit(habit, examination, files))}"
    if examination.shortest:
        yield from _failure(examination, examination.shortest)


def _group(title: str, attempts: Sequence[Attempt], scope: str) -> Iterator[str]:
    failures = [attempt for attempt in attempts if attempt.verdict != "right"]
    score = f"{len(attempts) - len(failures)} of {len(attempts)} right"
    yield f"{title}: {click.style(score, fg='red' if failures else 'green', bold=True)}{scope}"
    for attempt in failures[:4]:
        yield f"  {attempt.name}: {attempt.detail}"
    if failures[4:]:
        yield f"  and {len(failures[4:])} more"


def _on_time(examination: Examination) -> str:
    example = examination.puzzle_like[0]
    if examination.exotic or "endless-part-2" in examination.habits or example.verdict == "flood":
        return ""
    if example.verdict != "timeout":
        return "It ends on the example, so it may only need more time: raise --timeout."
    return (
        "It did not end even on the example. If it is only slow, raise --timeout. If it drops all the rocks of part 2 "
        "one by one, no time is long enough: it has to find the cycle and skip."
    )


def _on_habit(habit: Habit, examination: Examination, files: Sequence[str]) -> str:
    first = examination.puzzle_like[0].outcome
    match habit:
        case "ignores-input":
            last = f" The last line that it printed is {excerpt(first.detail, 80)}." * bool(first.detail)
            unread = "" if first.answers or first.trouble else f" No answer was found in its output.{last}"
            got = f"in {files[0]} and on standard input" if files else "on standard input, since no file here holds one"
            so = "the jets are not why it crashes" if first.trouble else "it may not have read them"
            return (
                f"It did the same for every pattern, so {so}.{unread} They were given {got}. "
                "If it reads another file, name that with --input-file. If it takes a file name, add {} to the command."
            )
        case "no-answer":
            return (
                f"No answer was found in its output, whose last line is {excerpt(first.detail, 80)}. Have it print "
                "the height after 2,022 rocks as 'Part 1: 1234', and likewise for part 2."
            )
        case "newline":
            return (
                "It fails on the newline at the end of the input, which it takes for a jet: without the newline it "
                "gets further. Strip the text after you read it, then check again."
            )
        case "endless-part-2":
            years = plural(ceil((first.part_1_seconds or 0) / PART_1 * PART_2 / _YEAR), "year")
            return (
                "It gives part 1 soon, but no part 2 in the time allowed, even on the example, whose tower repeats "
                f"within 50 rocks. If it drops every rock, at the pace of its part 1 that takes up to {years}. If it "
                "looks for a cycle, then its key never repeats or is very slow to make. The other patterns were "
                "judged on part 1 alone."
            )
        case "fixed-cycle":
            return (
                "Its part 2 is nearly the same for every input, so a period and a gain are written into the program. "
                "Those fit at most one input: have the program find them."
            )
        case "rounds":
            return "It prints an answer with too few digits to submit. Keep the height as an integer, and print that."


def _failure(examination: Examination, shortest: Attempt) -> Iterator[str]:
    jets = shortest.truth.jets.pattern
    yield ""
    if any(attempt is examination.failure for attempt in examination.exotic):
        yield "It got every puzzle-like pattern right, but it is not right for every pattern."
    elif any(attempt.own and attempt.verdict == "right" for attempt in examination.puzzle_like):
        yield "It is right on your own input, but it would be wrong on some other people's."
    if shortest.own:
        yield paragraph(f"On your own input, your solver {shortest.detail}.")
    else:
        yield f"The shortest failing pattern found has {plural(len(jets), 'jet')}:\n\n  {jets}\n"
        yield paragraph(f"On it, your solver {shortest.detail}.")
    if examination.causes:
        yield "Known mistakes that give the same numbers, the likeliest first:"
        yield from cause_lines(examination.causes)
    elif shortest.wrong:
        yield paragraph(
            "No known mistake gives the same numbers. For a Python solver, save the pattern and run: rockfall debug "
            "SOLVER PATTERN. For any other, log its height after each rock and run: rockfall diagnose PATTERN "
            "--heights LOG"
        )
