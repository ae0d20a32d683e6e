"""A diagnosis in words, for a terminal."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

import click

from rockfall.basics.jobs import finish
from rockfall.basics.words import plural
from rockfall.diagnosis.data import output_json
from rockfall.diagnosis.matching.causes import Cause, Suspect, merge
from rockfall.diagnosis.matching.closeups import confuse
from rockfall.diagnosis.matching.departure import Departure
from rockfall.diagnosis.report import Report
from rockfall.diagnosis.verdict.weighing import Sureness

_WIDTH = 88
_LISTED = 3  # other suspects that are named
_OPTIONS = {"heights": "--heights FILE", "tower": "--tower FILE"}
_MARKS = {True: "right", False: "wrong", None: "not judged"}
_INTRODUCTIONS: Mapping[Sureness, str] = {"sure": "The cause", "likely": "The likely cause", "lead": "A lead"}


def paragraph(text: str, indent: int = 0) -> str:
    """Text wrapped for a terminal."""
    margin = " " * indent
    return textwrap.fill(text, _WIDTH, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False)


def is_holding_back(report: Report) -> bool:
    """Whether the verdict, or its likeliest cause, would tell the right answer."""
    return bool(report.verdict.spoiler) or any(suspect.family.spoils for suspect in report.suspects[:1])


def report_lines(report: Report, reveal: bool, *, every: bool = False) -> Iterator[str]:
    """What is right and wrong, the verdict, one cause or `every` one, and the next step."""
    yield from _judged(report, reveal)
    verdict, suspects = report.verdict, report.suspects
    if verdict.headline:
        yield f"\n{click.style(paragraph(verdict.headline), bold=True)}"
        yield paragraph((reveal and verdict.spoiler) or verdict.summary)
    if verdict.false_cycle and not (suspects and suspects[0].first.repeat):
        confused = finish(confuse(report.case.lab, verdict.false_cycle))
        yield from _departure(confused.departure)

    found = [(None, suspect) for suspect in suspects] or report.partial
    shown = [(part, suspect) for part, suspect in found if reveal or not suspect.family.spoils]
    # If the likeliest is held back, a less likely one must not take its place.
    full = len(shown) if every else int(shown[:1] == found[:1])
    for part, suspect in shown[:full]:
        only = f", for part {part} alone" if part else ""
        yield from _account(f"{_INTRODUCTIONS[report.sureness(suspect, part)]}{only}:", suspect)
    yield from _others([suspect for _, suspect in shown[full:]])
    is_cause_held = len(shown) < len(found) if every else shown[:1] != found[:1]
    if is_cause_held or (verdict.spoiler and not reveal):
        what = "A known mistake that fits" if is_cause_held else "The size of the error"
        yield "\n" + paragraph(f"{what} is held back, since it tells you the right answer. Add --reveal to see it.")
    if report.probe and every and shown == found:
        yield "\nTo tell them apart, save this pattern as you saved your input, and solve it:"
        yield f"\n  {report.probe.jets}\n"
        for suspect, answers in zip(suspects, report.probe.answers, strict=False):
            yield f"  If part {report.probe.part} is {' or '.join(map(str, answers))}: {suspect.title}"

    words, wanted = report.step
    if words:
        options = ", ".join(_OPTIONS.get(name, f"--{name}") for name in wanted)
        yield "\n" + paragraph(f"Next: {words} {f'({options})' * bool(options)}")
    if report.undecided:
        yield f"\n{len(report.undecided)} of the mistakes could not be run far enough on this input to tell."


def cause_lines(causes: Sequence[Cause]) -> Iterator[str]:
    """The likeliest cause in full, and the names of the others."""
    suspects = merge(causes)
    for suspect in suspects[:1]:
        yield from _account("", suspect)
    yield from _others(suspects[1:], hint="")


def _judged(report: Report, reveal: bool) -> Iterator[str]:
    for answer in report.answers:
        right = f" The answer is {answer.right}." if reveal and answer.right not in (None, answer.given) else ""
        yield f"{answer.summary}{right}{' To search longer, raise --budget.' * (answer.right is None)}"
    yield from (f"On the example, p{answer.summary[1:]}" for answer in report.example_answers)
    if report.output:
        output = output_json(report, report.output, reveal)
        heights = f" You have {output['yours']} there; it is {output['true']}." if "true" in output else ""
        yield paragraph(output["note"])
        yield paragraph(output["summary"] + heights)
    if report.found_working.period:
        yield "Read your cycle from the output."
    for term, is_right, summary, _ in report.clues.checks:
        yield paragraph(f"{term.capitalize()} {getattr(report.clues.working, term):,}: {_MARKS[is_right]}. {summary}")


def _account(introduction: str, suspect: Suspect) -> Iterator[str]:
    family = suspect.family
    example = {True: " It passes the example.", False: " It fails the example too.", None: ""}
    yield "\n" + f"{introduction} {click.style(suspect.title, bold=True)} [{family.id}]".strip()
    yield paragraph(family.explanation + example[suspect.passes_example], 2)
    yield paragraph(f"To confirm: {family.confirm}", 2)
    yield "  One way to write it:"
    yield textwrap.indent(family.fix, " " * 4)
    yield from _departure(suspect.first.departure)


def _others(suspects: Sequence[Suspect], hint: str = " (--all explains each)") -> Iterator[str]:
    if suspects:
        yield f"\nLess likely, but the same numbers{hint}:"
        yield from (f"  {suspect.title} [{suspect.family.id}]" for suspect in suspects[:_LISTED])
    if suspects[_LISTED:]:
        yield f"  and {plural(len(suspects) - _LISTED, 'other')}"


def _departure(departure: Departure | None) -> Iterator[str]:
    if not departure:
        return
    yield paragraph(departure.summary, 2)
    true, mistaken = departure.true, departure.mistaken
    titles = ("true", "mistaken") if true.rock == mistaken.rock else (f"rock {true.rock:,}", f"rock {mistaken.rock:,}")
    pairs = list(zip_longest(true.draw(), mistaken.draw(), fillvalue=""))
    while len(pairs) > 1 and not "".join(pairs[1]).strip("|."):
        del pairs[0]
    for left, right in (titles, *pairs):
        yield f"    {left:<{max(true.rules.width + 2, len(titles[0]))}}   {right}".rstrip()
