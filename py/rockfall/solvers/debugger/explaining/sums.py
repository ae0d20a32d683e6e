"""Findings of the sum stage: the rocks and the cycle are right, and the counting around them is not."""

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile

from rockfall.diagnosis.cycles.working import true_gain
from rockfall.diagnosis.matching.case import PARTS
from rockfall.puzzle.counts import PART_1
from rockfall.solvers.debugger.explaining.endings import outermost_loop
from rockfall.solvers.debugger.explaining.findings import Blame, finding, sources
from rockfall.solvers.debugger.explaining.parts import Part
from rockfall.solvers.debugger.messages import CodeFinding
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.watching.skipping import Division
from rockfall.solvers.debugger.watching.watch import Track

Term = tuple[str, list[Blame]]  # what is off, and its lines

_ENDLESS = 5  # periods; no remainder takes so many
_MISCOUNT = 100  # rocks; a build this near to part 1's count is meant for part 1


def of_sum(part: Part, other: Part | None) -> CodeFinding | None:
    """The finding, if all before a part's sum is right. `other` is the other part, if that is wrong too."""
    division = part.skip.division
    has_gain = part.skip.product or part.number == 1 or not part.divides_its_rocks  # or else it may be the fault
    has_cycle = part.has_true_rate or (division and has_gain and true_gain(part.truth, division.period))
    is_counted = part.number == 1 and (part.seen >= PART_1 - _MISCOUNT or _stops_early(part))
    if not part.printed or not (has_cycle or is_counted):
        return None
    words, blames = _of_skip(part, division) if division else _of_loop(part)
    skipping, answering = [*_skipping(part)], [*_answering(part)]
    if other and other.error == part.error:
        words, blames = "Both parts are off by the same amount, so look at how the height itself is counted.", answering
    headline = "The cycle is right, and the sum is not." if has_cycle else "The rocks are right, and the count is not."
    counting = [(division.place, "counts the cycles")] if division else []
    blames = [*blames[:3], *counting, *skipping, *_remainders(part), *answering]
    return finding(part.program, "sum", headline, [words], blames, part.skip.steps)


def of_ending_in_sum(part: Part, dropped: int) -> CodeFinding | None:
    """The finding for a run that divides by a true period, and crashes or is stopped with so many rocks `dropped`."""
    division, run = part.skip.division, part.run
    if not division or not run.stack or not part.track or not true_gain(part.truth, division.period):
        return None
    after, counts = dropped - part.course.rocks(division.pushes), (division.place, "counts the cycles")
    if run.error and part.tracks[-1].build.pushes <= division.pushes:
        how, blames = (
            "it crashes while it works out the sum",
            [(run.stack[0], "crashes"), *sources(part.program, run.stack[0])],
        )
    elif run.timed_out and after <= 1 and (loop := outermost_loop(run, run.stack, part.track.stack)):
        how, blames = f"the loop on {part.program.where(loop)} that follows does not end", [(loop, "was still running")]
    elif not part.skip.products and part.track.build.pushes <= part.course.pushes(
        part.course.rocks(division.pushes) + 2
    ):
        return None  # It is still trying periods, as some do until one leaves no remainder.
    elif run.timed_out and dropped > part.course.followed + _ENDLESS * division.period:
        how, blames = "it never stops dropping rocks after the skip", [*_skipping(part), *_rock_loop(part, part.track)]
    else:
        return None
    return finding(part.program, "sum", f"The period is right, and {how}.", [], [*blames, counts], part.skip.steps)


def _counts(part: Part) -> list[tuple[int, Track]]:
    """The rocks in each build that was followed."""
    return [(part.course.rocks(track.build.pushes), track) for track in part.tracks if track.follower.right]


def _stops_early(part: Part) -> bool:
    """Whether the answer is the height of a build that was right to its end."""
    ended = (count for count, track in _counts(part) if not track.follower.end)
    return not part.watch_timed_out and part.answer in {*map(part.truth.height, ended)}


def _of_loop(part: Part) -> Term:
    """For a part that was not seen to skip."""
    count, track = min(
        _counts(part),
        key=lambda each: (part.truth.height(each[0]) != part.answer, abs(each[0] - PART_1)),
        default=(0, None),
    )
    is_its_height = count != PART_1 and part.answer == part.truth.height(count)
    if part.number == 2 or (abs(count - PART_1) > _MISCOUNT and not is_its_height):
        return "", []
    if is_its_height:
        limits = [
            each for near in (count, count - 1, count + 1, PART_1) for each in part.constants(near, "counts the rocks")
        ]
        return f"It drops {count:,} rocks, not {PART_1:,}.", [*limits[:2], *_rock_loop(part, track)]
    return f"What it prints is not the height of its own tower after {PART_1:,} rocks.", []


def _of_skip(part: Part, division: Division) -> Term:
    where, rocks, product = part.program.where, PARTS[part.number], part.skip.product
    counts = division.place, "counts the cycles"
    if not part.divides_its_rocks:
        words = f"{where(division.place)} divides up {division.rocks:,} rocks. Part 2 has {rocks:,}."
        return words, [counts, *part.setters(division.place, "goes into that")]
    for other in part.skip.divisions.values():
        if other.for_remainder and other.period == division.period and (other.rocks - division.rocks) % other.period:
            words = f"{where(division.place)} counts the cycles in {division.rocks:,} rocks, but {where(other.place)}"
            return f"{words} takes what is left over of {other.rocks:,}.", [
                (other.place, "takes the remainder"),
                counts,
            ]
    if not product or part.answer is None or part.error is None:
        return "", []
    if (laps := round(part.error / product.by)) and abs(part.error - laps * product.by) <= 3:
        words = f"{where(product.place)} adds the gain too {'many' if laps > 0 else 'few'} times."
        return words, [(product.place, "multiplies the cycles by the gain"), counts]
    # The rocks that are left over may be dropped on the same tower, or on a new one.
    outside, skipped = part.answer - product.cycles * product.by, product.cycles * division.period
    later = (track for track in part.tracks if part.track and track.build.number >= part.track.build.number)
    drops = [part.course.rocks(track.build.pushes) for track in later] or [0]
    dropped = min(drops, key=lambda count: abs(outside - part.truth.height(count)))
    if dropped + skipped == rocks:
        words = "Every rock is dropped or skipped, but what is added to the skipped rows is not its tower's height."
        return words, [*_answering(part)][:2]
    if abs(outside - part.truth.height(dropped)) <= 1:
        words = f"It drops {dropped:,} rocks and skips {skipped:,}, which makes {dropped + skipped:,}, not {rocks:,}."
        jumps = [(each.place, "skips the rocks") for each in part.skip.products if each.by == division.period]
        ran = (
            part.program.statement(step.place)
            for step in reversed(part.skip.steps)
            if step.depth == part.skip.steps[0].depth
        )
        loops = [
            (each.place, "drops the rocks that are left")
            for each in ran
            if each and isinstance(each.node, ast.For) and each.place > division.place
        ]
        return words, [*jumps, *(loops[:1] or _rock_loop(part, part.track)), *_remainders(part), counts]
    way = "many" if part.error > 0 else "few"
    return f"The rocks before the first whole cycle and after the last are given too {way} rows.", []


def _rock_loop(part: Part, track: Track | None) -> list[Blame]:
    loop = outermost_loop(part.run, track.stack) if track else None
    return [(loop, "decides how many rocks are dropped")] if loop else []


def _remainders(part: Part) -> list[Blame]:
    return [(each.place, "takes the remainder") for each in part.skip.divisions.values() if each.for_remainder]


def _skipping(part: Part) -> Iterator[Blame]:
    """The lines that add something up between the division and the next rock, the last first."""
    ran = (part.program.statement(step.place) for step in part.skip.steps if step.depth == part.skip.steps[0].depth)
    places = [statement.place for statement in ran if statement]
    onwards = [second for _, second in takewhile(lambda pair: pair[0] <= pair[1], pairwise(places[:1] + places))]
    for place in reversed(onwards):
        statement = part.program.statement(place)
        if statement and not statement.decides and "print" not in statement.reads:
            adds = any(isinstance(each, ast.BinOp) for each in statement.parts)
            yield from [(place, "is part of the sum")] * (adds or isinstance(statement.node, ast.AugAssign))


def _answering(part: Part) -> Iterator[Blame]:
    """The line that prints the answer, after those that hand it over."""
    printer = part.run.printer_of(part.printed.text) if part.printed else []
    for place in printer[:1]:
        sources = [each for each in part.setters(place, "goes into the answer") if not _only_reads(part, each[0])][:1]
        for caller in (place, *(source for source, _ in sources)):
            for each in _returns(part, caller):
                yield from ((line, "returns the answer") for line in (each, *_returns(part, each)))
        yield from (*sources, (place, "prints the answer"))


def _returns(part: Part, caller: Place) -> list[Place]:
    """The return statements of the functions that a line calls: those seen to run, or a function's only one."""
    statement, ran = part.program.statement(caller), {step.place for step in part.skip.steps}
    returns = [each for each in part.program.statements if isinstance(each.node, ast.Return) and each.reads]
    called = [each for each in returns if statement and each.function and each.function.name in statement.reads]
    counts = Counter(each.function for each in called)
    return [each.place for each in called if each.place in ran or counts[each.function] == 1]


def _only_reads(part: Part, place: Place) -> bool:
    """Whether a line asks for the input and drops no rocks."""
    return any(place in track.asked and place not in track.stack for track in part.tracks)
