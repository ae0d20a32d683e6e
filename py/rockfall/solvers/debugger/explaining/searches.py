"""Findings for a solver whose rocks land right, and whose search for a cycle crashes or does not end."""

import ast
from itertools import chain

from rockfall.puzzle.counts import PART_1
from rockfall.solvers.debugger.explaining.endings import outermost_loop
from rockfall.solvers.debugger.explaining.findings import finding, sources
from rockfall.solvers.debugger.explaining.parts import UNCHECKED, Part
from rockfall.solvers.debugger.messages import CodeFinding
from rockfall.solvers.debugger.running.flows import find_skips
from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.running.source import Place, Statement


def of_search(part: Part, dropped: int) -> CodeFinding | None:
    """For a run that has `dropped` so many rocks and goes on, if it looks for a key that never comes up again."""
    track = part.tracks[-1] if part.tracks else None
    if not track or not (place := track.skip.search) or track.skip.repeat or not part.truth.cycle:
        return None
    rocks = track.follower.right
    if track.follower.end not in (None, "enough") or rocks < PART_1 or dropped < part.course.followed:
        return None
    headline = (
        f"The key on {part.program.where(place)} is never found again in {rocks:,} rocks, though the tower repeats."
    )
    advice = (
        "Look for something in it that only grows: a height, a count of rocks, or a jet index that never wraps. "
        "It must also be stored just as it is looked up."
    )
    blames = [(place, "looks the key up"), *part.setters(place, "goes into the key")]
    return finding(part.program, "cycle", headline, [advice], blames)


def of_endless_loop(part: Part) -> CodeFinding | None:
    """For a run that drops no more rocks, and is still in a loop that comes before the skip."""
    loop = outermost_loop(part.run, part.run.stack, part.tracks[-1].stack if part.tracks else ())
    if not loop or not _is_searching(part) or not _comes_before_a_skip(part.program, loop):
        return None
    headline = f"The rocks are right, and the search for a cycle is still in the loop on {part.program.where(loop)}."
    advice = "Either nothing meets its test, or it is too slow. Later rocks may still fill the top rows of a tower."
    return finding(part.program, "cycle", headline, [advice], [(loop, "was still running")])


def of_crash_in_search(part: Part) -> CodeFinding | None:
    """For a crash between the last rock and the skip."""
    stack = part.run.stack
    if not stack or isinstance(part.run.error, MemoryError) or not _is_searching(part):
        return None
    if not _comes_before_a_skip(part.program, stack[0]):
        return None
    blames = [(stack[0], "crashes"), *sources(part.program, stack[0])]
    return finding(part.program, "cycle", "The rocks are right, and it crashes before it has a period.", [], blames)


def of_missed_skip(part: Part, dropped: int) -> CodeFinding | None:
    """For a run that has `dropped` so many right rocks, and has a skip to which it never got."""
    program, cycle, skips = part.program, part.truth.cycle, find_skips(part.program)
    if not skips or not cycle or part.seen < min(cycle.start + cycle.period, PART_1) - UNCHECKED:
        return None
    if part.has_true_rate or any(track.parted for track in part.tracks):
        return None
    if not part.printed and dropped < part.course.followed:
        return None
    skip = skips[0]
    how = "prints part 2 without getting" if part.printed else f"drops {dropped:,} of them without getting"
    headline = f"The rocks are right, and it {how} to {program.where(skip.place)}, which skips ahead."
    advice = "The tower does repeat, so look at what has to hold before that line is run."
    tests = [skip.place._replace(line=each.lineno) for each in _tests_before(skip, program)]
    feeds = (blame for test in tests[:2] for blame in part.setters(test, "goes into that test")[:1])
    blames = [*((test, "stands before the skip") for test in tests[:2]), *feeds, (skip.place, "is never run")]
    return finding(program, "cycle", headline, [advice], blames)


def _tests_before(skip: Statement, program: Program) -> list[ast.stmt]:
    """The tests that hold a statement, and then the earlier ones in its function that may leave or go on for ever."""
    own = [each for each in program.statements if each.function is skip.function and each.place.path == skip.place.path]
    earlier = [each for each in reversed(own) if each.place < skip.place]
    exits = (each.around[0] for each in earlier if isinstance(each.node, ast.Break | ast.Return) and each.around)
    loops = (each.node for each in earlier if isinstance(each.node, ast.While))
    tests = {each.node for each in own if each.decides}
    return [node for node in dict.fromkeys(chain(skip.around, exits, loops)) if node in tests]


def _is_searching(part: Part) -> bool:
    """Whether it has dropped enough right rocks to hold a cycle, and has not yet divided by one."""
    cycle, track = part.truth.cycle, part.tracks[-1] if part.tracks else None
    if not cycle or not track or part.skip.division or part.watch_timed_out:
        return False
    if abs(part.course.rocks(track.build.pushes) - PART_1) < UNCHECKED:  # what follows may be part 1's too
        return False
    return track.follower.end in (None, "enough") and track.follower.right >= cycle.start + cycle.period - UNCHECKED


def _comes_before_a_skip(program: Program, place: Place) -> bool:
    """Whether the code divides up part 2's rocks, and the line has nothing to do with that count."""
    counts = {name for each in program.statements if each.is_vast for name in each.writes}
    statement = program.statement(place)
    return bool(statement and find_skips(program) and not (statement.is_vast or statement.reads & counts))
