"""The first thing that goes wrong in a fall, in words."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rockfall.basics.words import plural
from rockfall.puzzle.rules import PUZZLE
from rockfall.simulation.chamber import Move
from rockfall.solvers.debugger.explaining.falls import Fall
from rockfall.solvers.debugger.explaining.findings import nth
from rockfall.solvers.debugger.watching.closeup import Closeup
from rockfall.solvers.debugger.watching.course import cells_of
from rockfall.solvers.debugger.watching.jets import Build

Kind = Literal["jet", "shape", "appears", "push", "fall", "forgets", "unseen"]

_MANY = 500  # rocks
_SIDES = {"<": "left", ">": "right"}


class Slip(NamedTuple):
    """What goes wrong, at which push of the build and at which of the rock's moves.

    `obstacle` is what the true rock meets there: "wall", "floor", "rock", or nothing. A `rival` would look the same.
    """

    kind: Kind
    words: str
    push: int
    move: int | None = None
    obstacle: str = ""
    rival: Slip | None = None


def first_wrong_jet(build: Build) -> int | None:
    """The first push that does not take the pattern's next jet."""
    pattern = build.pattern
    for push, jet in enumerate(build.taken):
        if jet != pattern[push % len(pattern)]:
            return push
        if len(build.indices) == len(build.taken) and push and _index_jumps(build, push):
            return push
    return None


def first_odd_push(build: Build) -> int | None:
    """The same, or the first that meets something which is no jet."""
    pushes = first_wrong_jet(build), build.stray and build.stray[0]
    return min((push for push in pushes if push is not None), default=None)


def misreads(build: Build, push: int) -> bool:
    """Whether a wrong jet comes of where the solver takes the pattern to start or to end."""
    return (
        any(build.indices[:1])
        or push == 0
        or (push > len(build.pattern) // 2 and build.indices[push : push + 1] in ([0], [1]))
    )


def find_slip(closeup: Closeup, fall: Fall, true: Sequence[Move]) -> Slip:
    """Compare a fall with the true one."""
    build, start = closeup.build, fall.pushes.start
    wrong_jet = first_wrong_jet(build)
    slip = _compare(closeup, fall, true)
    # After many right rocks, an odd move just before a wrong jet is one that we have misread.
    is_first = wrong_jet is not None and (slip.move is None or wrong_jet <= slip.push or fall.rock > _MANY)
    if wrong_jet is not None and wrong_jet in fall.pushes and is_first:
        return Slip("jet", _jet_words(build, wrong_jet, wrong_jet - start), wrong_jet, 2 * (wrong_jet - start))
    return slip


def _index_jumps(build: Build, push: int) -> bool:
    """Whether the index does anything but go up by one or, at the pattern's end, back to its start."""
    last, index = build.indices[push - 1 : push + 1]
    return index != last + 1 and (index > last or push % len(build.pattern) > 0 or index != build.indices[0])


def _jet_words(build: Build, push: int, count: int) -> str:
    jets = len(build.pattern)
    if build.indices and build.indices[push] != push % jets:
        return (
            f"Its {nth(count + 1)} push takes jet {build.indices[push] + 1:,}, and should take jet {push % jets + 1:,}."
        )
    true, theirs = _SIDES[build.pattern[push % jets]], _SIDES[build.taken[push]]
    return (
        f"Its {nth(count + 1)} push should take jet {push % jets + 1:,}, to the {true}, and takes one to the {theirs}."
    )


def _compare(closeup: Closeup, fall: Fall, true: Sequence[Move]) -> Slip:
    start, jets = fall.pushes.start, closeup.build.pattern
    rest = start + len(true) // 2 - 1
    if not fall.corner:
        words = f"It should stop after its {nth(len(true) // 2)} push, but it goes on falling"
        return _past_obstacle(closeup, fall, Slip("fall", words, rest, len(true) - 1), true[-1].x, true[-1].y - 1)
    if fall.has_vanished:
        return Slip("unseen", "Either it comes to rest inside other rocks, or it is not stored.", rest)
    if not fall.fitted and fall.is_garbled:
        return Slip("unseen", "Either it runs into other rocks, or it is not stored as it is.", rest)
    if not fall.fitted:
        return Slip("shape", "The cells that it fills do not make the shape that comes next.", start, 0)
    moves = fall.moves(len(jets))
    higher = fall.corner[1] + len(fall.pushes) - 1 - true[0].y
    if 0 < abs(higher) <= 2 * PUZZLE.tallest:
        way, other = ("high", "low") if higher > 0 else ("low", "high")
        words = f"To judge by the jets that it takes on the way down, it appears {plural(abs(higher), 'row')} too {way}"
        if fall.rock > 1:
            return Slip("appears", f"{words}.", start, 0)
        floor = Slip("fall", "", fall.pushes[-1], obstacle="floor")  # only the first rock shows where that is
        return Slip("appears", f"{words}, or the floor is too {other}.", start, 0, rival=floor)
    if higher or not fall.columns:
        return Slip("unseen", "", rest)
    if right := fall.columns[0] - PUZZLE.left:
        way = f"{plural(abs(right), 'column')} too far {'right' if right > 0 else 'left'}"
        return Slip("appears", f"It appears {way}.", start, 0)
    for at, (theirs, move) in enumerate(zip(moves, true, strict=False)):
        if theirs[:3] == move[:3]:
            continue
        push, way = start + at // 2, jets[move.jet]
        subject = f"Its {nth(at // 2 + 1)} push, to the {_SIDES[way]},"
        if move.kind == "push" and theirs.kind == "blocked":
            return Slip("push", f"{subject} is refused, though nothing is in the way.", push, at)
        if move.kind == "blocked" and theirs.x - move.x == (step := 1 if way == ">" else -1):
            return _past_obstacle(closeup, fall, Slip("push", f"{subject} goes ahead", push, at), move.x + step, move.y)
        if move.kind in ("push", "blocked"):
            return Slip("push", f"{subject} takes it somewhere else.", push, at)
        after = f"after its {nth(at // 2 + 1)} push"
        if move.kind == "rest":
            slip = Slip("fall", f"It should stop {after}, but it goes on falling", push, at)
            return _past_obstacle(closeup, fall, slip, move.x, move.y - 1)
        if fall.bottom and move.y <= fall.bottom:
            return Slip(
                "forgets", f"It stops {after}, where the stored tower ends. The rows below are needed.", push, at
            )
        return Slip("fall", f"It stops {after}, though it has room to fall.", push, at)
    return Slip("unseen", "", rest)


def _past_obstacle(closeup: Closeup, fall: Fall, slip: Slip, x: int, y: int) -> Slip:
    """End a slip's sentence with what the rock would run into there, and whether the solver's own tower has it."""
    cells = cells_of(fall.rock, x, y)
    if y < 0 or any(not 0 <= column < PUZZLE.width for column, _ in cells):
        obstacle = "floor" if y < 0 else "wall"
        return slip._replace(words=f"{slip.words}, although the {obstacle} is in the way.", obstacle=obstacle)
    if cells & fall.tower:
        return slip._replace(words=f"{slip.words}, although another rock is in the way.", obstacle="rock")
    rocks = closeup.course.truth.tower.rocks_in(y, y + PUZZLE.tallest, fall.rock - 1)
    other = max(each.number for each in rocks if cells & cells_of(each.number, each.x, each.y))
    words = f"{slip.words}, although rock {other:,} is in the way. That part of it is gone from the solver's tower."
    return slip._replace(kind="forgets", words=words, obstacle="rock")
