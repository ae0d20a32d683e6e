"""`rockfall check`: test someone's solver."""

import json
import signal
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import click

from rockfall.basics.words import plural
from rockfall.cli.options import json_option
from rockfall.cli.progress import progress_bar
from rockfall.cli.verdicts import cause_lines, paragraph
from rockfall.diagnosis.data import cause_json
from rockfall.diagnosis.matching.causes import merge
from rockfall.solvers.judge import Examination, Trial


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
@click.option("--strict", is_flag=True, help="Fail on exotic patterns too.")
@json_option
def check(
    command: Sequence[str], timeout: float, count: int, seed: int, part: int | None, strict: bool, as_json: bool
) -> None:
    """Test your solver on generated patterns, and diagnose it.

    COMMAND gets each pattern on standard input, or as a file in place of {}. Exits with 1 if it fails a
    puzzle-like one.
    """
    # The solver has a session of its own, out of the terminal's reach, so it is ours to end however we are ended.
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))

    examination = Examination(command, timeout, [part] if part else [])
    with progress_bar("Running your solver") as show:
        examination.try_patterns(count, seed, show)
    with progress_bar("Shrinking a failure") as show:
        examination.explain(show)
    judged = examination.puzzle_like + examination.exotic * strict
    passed = all(trial.verdict == "right" for trial in judged)
    click.echo(json.dumps({"passed": passed, **_json(examination)}) if as_json else "\n".join(_lines(examination)))
    sys.exit(0 if passed else 1)


def _json(examination: Examination) -> dict[str, Any]:
    def entry(trial: Trial) -> dict[str, Any]:
        printed = {str(each.part): each.given for each in trial.answers}
        right = {str(each.part): each.right for each in trial.answers}
        return {
            "name": trial.name,
            "verdict": trial.verdict,
            "detail": _detail(trial),
            "printed": printed,
            "right": right,
        }

    shortest = examination.shortest
    return {
        "parts": examination.parts,
        "puzzle_like": list(map(entry, examination.puzzle_like)),
        "exotic": list(map(entry, examination.exotic)),
        "not_run": examination.not_run,
        "shortest": shortest and {**entry(shortest), "jets": shortest.truth.jets.pattern},
        "causes": list(map(cause_json, merge(examination.causes))),
    }


def _detail(trial: Trial) -> str:
    faults = [f"gave {each.given} for part {each.part}, not {each.right}" for each in trial.wrong]
    if trial.outcome.trouble:
        faults.append(trial.outcome.detail)
    elif missing := [str(part) for part in trial.parts if part not in trial.outcome.answers]:
        faults.append(f"printed no answer to part {' or '.join(missing)}")
    return "; ".join(faults)


def _group(title: str, trials: Sequence[Trial]) -> Iterator[str]:
    failures = [trial for trial in trials if trial.verdict != "right"]
    score = f"{len(trials) - len(failures)} of {len(trials)} right"
    yield f"{title}: {click.style(score, fg='red' if failures else 'green', bold=True)}"
    for trial in failures[:4]:
        yield f"  {trial.name}: {_detail(trial)}"
    if failures[4:]:
        yield f"  and {len(failures[4:])} more"


def _lines(examination: Examination) -> Iterator[str]:
    if len(examination.parts) == 1:
        yield f"Only part {examination.parts[0]} is judged."
    yield from _group("Puzzle-like patterns", examination.puzzle_like)
    if examination.exotic:
        yield from _group("Exotic patterns, unlike any puzzle input", examination.exotic)
    if examination.not_run:
        hint = "" if examination.exotic else " If it only needs more time, raise --timeout."
        yield f"Stopped after two runs that did not end, with {examination.not_run} to go.{hint}"
    if examination.ignores_input:
        yield "\nIt did the same for every pattern. Does it read standard input? To pass a file name, add {}."
        return
    shortest = examination.shortest
    if not shortest:
        return

    jets = shortest.truth.jets.pattern
    exotic = any(trial is examination.failure for trial in examination.exotic)
    yield ""
    if exotic:
        yield "It got every puzzle-like pattern right, but it is not right for every pattern."
    yield f"The shortest failing pattern found has {plural(len(jets), 'jet')}:\n\n  {jets}\n"
    yield paragraph(f"On it, your solver {_detail(shortest)}.")
    if examination.causes:
        yield "Known mistakes that give the same numbers, the likeliest first:"
        yield from cause_lines(examination.causes)
    elif shortest.wrong:
        yield paragraph(
            "No known mistake gives the same numbers. Save the pattern, log your height after each rock, "
            "and run: rockfall diagnose PATTERN --heights LOG"
        )
