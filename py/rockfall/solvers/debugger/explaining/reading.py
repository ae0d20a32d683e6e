"""Findings of the reading stage: the solver's jets are not the pattern's."""

import ast
from collections.abc import Iterator, Sequence
from itertools import islice

from rockfall.basics.words import plural
from rockfall.puzzle.jets import EXAMPLE
from rockfall.solvers.debugger.explaining.findings import Blame, finding
from rockfall.solvers.debugger.messages import CodeFinding
from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.running.run import Run
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.watching.jets import SAMPLE, Build, Clock, Spelling
from rockfall.solvers.debugger.watching.steps import Recorder, Step
from rockfall.solvers.debugger.watching.watch import Track

_READERS = {"read", "readline", "readlines", "read_text"}
_CUT = 1_000  # jets; an index that starts over sooner is a fault in the simulation
_NEWLINE = "A saved file ends in a newline, which is no jet. Strip the text as you read it."


def jets_read(build: Build) -> str | None:
    """The jets that a build goes round, with a stray value as it is, if they are not the pattern's."""
    pattern, taken = build.pattern, "".join(build.taken)
    if build.held:
        read = str(build.held)
    elif build.stray:
        read = taken[: build.stray[0]] + build.stray[1]
    elif len(taken) >= SAMPLE and (start := pattern.find(taken[:SAMPLE], 0, 2 * SAMPLE)) > 0:
        read = pattern[start:]
    elif len(pattern) > 4 * SAMPLE and (length := taken.find(taken[:SAMPLE], SAMPLE)) >= min(len(pattern) / 2, _CUT):
        read = taken[:length]
    else:
        return None
    return None if read == pattern * (len(read) // len(pattern)) else read


def of_jets(run: Run, spellings: dict[int, Spelling], track: Track, read: str, effect: str) -> CodeFinding:
    """The finding for a build that goes round the jets `read`. `effect` says what comes of it."""
    program, build, pattern = run.program, track.build, track.build.pattern
    steps = _steps_from_input(run, spellings, track)
    lengths = f"{len(read):,} items", f"({len(read):,} long)"
    holders = [step for step in steps if any(size in step.values[name] for name in step.changed for size in lengths)]
    blames = [*((step.place, f"holds {len(read):,} jets") for step in holders[:1]), *_askers(track.asked)]
    readers = (step.place for step in steps if (each := program.statement(step.place)) and each.reads & _READERS)
    at = 0 if len(read) == len(run.setting.text) else 1  # first, if nothing has been done to the text
    blames[at:at] = [(place, "reads the input") for place in islice(readers, 1)]
    subject = program.where(blames[0][0]) if blames else "the solver"
    advice = ""
    if len(read) > len(pattern) and read.startswith(pattern) and run.setting.text[len(pattern) :][:1].isspace():
        extra, advice = len(read) - len(pattern), _NEWLINE
        how = "The last is the newline." if extra == 1 else f"The last {extra} are the line's end."
    elif len(read) > len(pattern):
        how = f"The pattern has {len(pattern):,}."
    elif pattern.startswith(read) or pattern.endswith(read):
        lost = len(pattern) - len(read)
        end = "last" if pattern.startswith(read) else "first"
        how = f"The pattern's {end} {'is' if lost == 1 else f'{lost:,} are'} missing."
    else:
        how = "They are not those of the pattern."
    headline = f"{subject} reads {plural(len(read), 'jet')}. {how}"
    return finding(program, "reading", headline, [effect, advice], [*blames, (build.place, "takes each jet")], steps)


def of_newline(run: Run, effect: str) -> CodeFinding:
    """The finding for a solver that does better without the input's final newline."""
    blames = list(_askers(run.supply.asked))
    subject = run.program.where(blames[0][0]) if blames else "the solver"
    headline = f"{subject} reads the input with its final newline, which is then taken for a jet."
    return finding(run.program, "reading", headline, [effect, _NEWLINE], blames)


def spellers(program: Program) -> list[Blame]:
    """The first lines that tell one jet from the other."""
    places = (
        statement.place._replace(line=part.lineno)
        for statement in program.statements
        for part in statement.parts
        if isinstance(part, ast.Constant) and part.value in ("<", ">", "<>", "><", b"<", b">")
    )
    return [(place, "tells left from right") for place in islice(dict.fromkeys(places), 2)]


def _askers(stack: Sequence[Place]) -> Iterator[Blame]:
    yield from ((place, "reads the input") for place in stack[:1])
    yield from ((place, "asks for the input") for place in stack[1:2])


def _steps_from_input(done: Run, spellings: dict[int, Spelling], track: Track) -> list[Step]:
    """Run it again, for the lines from a build's request for the input up to the next push."""
    run, recorder = Run(done.setting, done.limit), Recorder(done.program, detailed=True)
    asked = False

    def on_give() -> None:
        nonlocal asked
        if not asked and run.supply.asked == track.asked:
            asked = True
            recorder.start()

    run.supply.on_give = on_give
    run.go(Clock([track.build.pattern, EXAMPLE], spellings, lambda _: asked and run.stop()).probe)
    recorder.stop()
    return recorder.steps
