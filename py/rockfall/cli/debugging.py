"""`rockfall debug`."""

import json
import shlex
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from rockfall.basics.jobs import finish
from rockfall.cli.options import json_option, read_file
from rockfall.cli.progress import progress_bar
from rockfall.cli.verdicts import cause_lines, paragraph
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.matching.departure import Side
from rockfall.diagnosis.report import Report
from rockfall.diagnosis.stages import STAGES
from rockfall.errors import InputError
from rockfall.puzzle.jets import read_jets
from rockfall.puzzle.rules import PUZZLE, Rules
from rockfall.simulation.chamber import Move
from rockfall.solution import solve
from rockfall.solvers.debugger.child import debug_in_child
from rockfall.solvers.debugger.messages import (
    DEFAULT_TIMEOUT,
    CodeFall,
    CodeFalls,
    CodeFinding,
    DebugProgress,
    DebugRequest,
    DebugResult,
)
from rockfall.solvers.debugger.running.output import plain

_SHOWN_JETS = 200  # a longer pattern is left to --json


@click.command()
@click.argument("solver")
@click.argument("file")
@click.argument("arguments", nargs=-1, metavar="[-- ARGS...]")
@click.option("--python", metavar="PATH", help="The Python to run it with, for its own packages.")
@click.option("--call", metavar="CODE", help="Code to run after the file, if nothing calls its functions.")
@click.option(
    "--timeout",
    type=click.FloatRange(0.1, 86_400),
    default=DEFAULT_TIMEOUT,
    metavar="SECONDS",
    help="How long the solver may run.",
)
@click.option("--steps", is_flag=True, help="Print the lines run around the fault, and what each changed.")
@json_option
def debug(
    solver: str,
    file: str,
    arguments: tuple[str, ...],
    *,
    python: str | None,
    call: str | None,
    timeout: float,
    steps: bool,
    as_json: bool,
) -> None:
    """Run your Python solver as it is, and say where it goes wrong.

    SOLVER is a script or a notebook, and ARGS go to it. FILE holds the jet pattern; - reads standard input.
    """
    text, path = read_file(file), Path(solver).absolute()
    read_jets(text)
    request: DebugRequest = {"files": {}, "folder": str(path.parent), "main": path.name, "input": text}
    request |= {"arguments": [*arguments], "call": call, "timeout": timeout}
    told = as_json

    def tell(result: DebugResult | None) -> None:
        """Say whether the answers are right as soon as that is known."""
        nonlocal told
        if result and not told:
            told = True
            click.echo("\n".join(_opening_lines(result)))

    result = _run(request, python, tell)
    calls = result["need"]["calls"] if result["need"] else []
    if calls and not as_json and sys.stdin.isatty() and click.confirm(f"{result['headline']} Run {calls[0]}?"):
        result = _run({**request, "call": calls[0]}, python, tell)
    if result["outcome"] == "refused":
        raise InputError(result["headline"])
    tell(result)
    for line in [json.dumps(_to_json(result, text))] if as_json else _lines(result, steps):
        click.echo(line)
    if not as_json and result["outcome"] == "wrong" and not (result["finding"] and result["finding"]["marks"]):
        causes = [cause for cause in _diagnose(result, text).causes if not cause.mistake.family.spoils]
        for line in [*["\nA known mistake gives the same answers:"] * bool(causes), *cause_lines(causes)]:
            click.echo(line)
    sys.exit(int(result["outcome"] == "needs"))


def _run(request: DebugRequest, python: str | None, tell: Callable[[DebugResult | None], None]) -> DebugResult:
    began = time.monotonic()
    with progress_bar("Running your solver") as show:

        def report(progress: DebugProgress) -> None:
            tell(progress["result"])
            show((time.monotonic() - began) / request["timeout"])

        return debug_in_child(request, python or sys.executable, report)


def _printed(result: DebugResult) -> dict[int, int]:
    return {each["part"]: int(each["printed"]) for each in result["answers"] if each["printed"].lstrip("-").isdecimal()}


def _diagnose(result: DebugResult, text: str) -> Report:
    """The diagnosis of the printed numbers alone."""
    judged = {each["part"] for each in result["answers"] if each["correct"] is not None}
    return finish(Report(Case(solve(text)), {part: n for part, n in _printed(result).items() if part in judged}).work())


def _to_json(result: DebugResult, text: str) -> dict[str, Any]:
    """What `diagnose` makes of the printed numbers, overruled by what was seen inside the solver."""
    answers, printed = result["answers"], _printed(result)
    data = _diagnose(result, text).to_json()
    verdicts = [each["correct"] for each in answers] or [None]
    data["correct"] = False if False in verdicts else None if None in verdicts else True
    found = result["finding"] if result["outcome"] != "right" else None
    data["summary"] = " ".join([result["headline"], *([found["headline"]] if found else [])])
    if found and (stage := found["stage"]):
        data |= {"stage": stage, "sureness": "sure", "cleared": [*STAGES[: STAGES.index(stage)]]}
    crashes = result["crash"] and result["outcome"] == "crash" and result["crash"]["mark"]
    marks = [*(found["marks"] if found else []), *([crashes] if crashes else [])]
    return data | {
        "printed": {str(part): printed.get(part) for part in (1, 2)},
        "rock": found["rock"] if found and not found["jets"] else None,
        "lines": list(dict.fromkeys(mark["line"] for mark in marks if mark["file"] == result["main"])),
        "run": result,
    }


def _opening_lines(result: DebugResult) -> Iterator[str]:
    yield from (click.style(paragraph(note), dim=True) for note in result["substitutions"])
    yield from (f"Your part {each['part']}: {each['printed']}" for each in result["answers"])
    yield "\n" * bool(result["substitutions"] or result["answers"]) + click.style(
        paragraph(result["headline"]), bold=True
    )


def _lines(result: DebugResult, steps: bool) -> Iterator[str]:
    yield from map(paragraph, result["details"])
    if need := result["need"]:
        if need["calls"]:
            yield "Add one of these:"
            yield from (f"  --call {shlex.quote(call)}" for call in need["calls"])
        else:
            yield "Put its file beside the solver, or give --python with a Python that has it."
    if result["crash"]:
        yield f"\n{plain(result['crash']['traceback'])}"
    if result["finding"]:
        yield from _finding_lines(result["finding"], steps)


def _finding_lines(found: CodeFinding, steps: bool) -> Iterator[str]:
    stage = f"{found['stage'].capitalize()}: " if found["stage"] else ""
    yield "\n" + click.style(paragraph(stage + found["headline"]), bold=True)
    yield from map(paragraph, found["details"])
    if jets := found["jets"]:
        yield f"The pattern: {jets}" if len(jets) <= _SHOWN_JETS else "--json has that pattern, as run.finding.jets."
    if found["falls"]:
        yield from _picture(found["falls"])
    for mark in found["marks"]:
        yield plain(f"\n  {mark['file']}:{mark['line']}  {mark['why']}\n      {mark['code']}")
    if steps and found["steps"]:
        yield ""
        for step in found["steps"]:
            changes = ", ".join(f"{each['name']} = {each['value']}" for each in step["variables"] if each["changed"])
            yield plain(f"  {step['file']}:{step['line']:<5}{'  ' * step['depth']}{changes}").rstrip()


def _picture(falls: CodeFalls) -> Iterator[str]:
    def draw(fall: CodeFall) -> list[str]:
        """With a column to spare on each side, for a rock that leaves the chamber."""
        rest = fall["moves"][-1]
        rules = Rules(PUZZLE.width + 16, shapes=[fall["picture"]])
        moves = [Move("rest", max(min(rest["x"], PUZZLE.width), -8) + 8, rest["y"], 0)]
        rows = Side("", rules, 1, moves, falls["low"], [row << 8 for row in falls["rows"]]).draw()
        return [f"{row[8].replace('.', '|')}{row[9:16]}{row[16].replace('.', '|')}" for row in rows]

    pairs = list(zip(draw(falls["true"]), draw(falls["theirs"]), strict=True))
    while len(pairs) > 1 and not "".join(pairs[1]).strip("|."):
        del pairs[0]
    yield f"\n  Rock {falls['rock']:,}:\n    true        yours"
    yield from (f"    {true}   {theirs}" for true, theirs in pairs)
