"""The lesson's questions about the skip: step 5."""

from typing import TypedDict

from rockfall.basics.jobs import Job
from rockfall.bridge import Big, handler
from rockfall.bridge.session import current
from rockfall.bridge.viewing import Stretch, pack_stretch
from rockfall.lesson import program
from rockfall.lesson.arithmetic import read_sum
from rockfall.lesson.course import cycle_at
from rockfall.lesson.program import Term
from rockfall.lesson.worksheet import Worksheet
from rockfall.puzzle.counts import PART_2
from rockfall.solution import Solution

_MOST_PIECE_ROCKS = 4000
_DEEPEST_ROWS = 8  # under a piece; in a tower with a shaft, lower rocks are left out


class Blank(TypedDict):
    """A term of the skip, and the line that works it out."""

    term: Term
    value: Big
    code: str


class TowerPiece(TypedDict):
    """The rocks of one part of the tower, alone."""

    first: Big
    last: Big
    stretch: Stretch


class Skip(TypedDict):
    """The skip to part 2. The pieces are the lead-in, the first two cycles and the last, and the remainder."""

    blanks: list[Blank]
    pieces: list[TowerPiece]


class MarkedTerm(TypedDict):
    """A term as typed, and what is wrong with it, if anything."""

    value: Big
    objection: str | None


@handler
def skip(start: int, period: int) -> Job[Skip]:
    """The terms and the pieces of the skip along a true cycle."""
    truth = current()
    terms = Worksheet(truth, cycle_at(truth, start, period)).terms
    end = PART_2 - terms["rest"]
    pieces = []
    for after, count in (
        (0, start),
        (start, period),
        (start + period, period),
        (end - period, period),
        (end, PART_2 - end),
    ):
        pieces.append(_piece(truth, after, count))
        yield None
    blanks: list[Blank] = [
        {"term": term, "value": Big(terms[term]), "code": code} for term, code in program.SUM_LINES.items()
    ]
    return {"blanks": blanks, "pieces": pieces}


@handler
def mark(start: int, period: int, term: Term, text: str) -> MarkedTerm:
    """Check a term of the skip, typed as a number or a sum."""
    truth, given = current(), read_sum(text)
    return {"value": Big(given), "objection": Worksheet(truth, cycle_at(truth, start, period)).objection(term, given)}


def _piece(truth: Solution, after: int, count: int) -> TowerPiece:
    """Only the first rocks of a long piece, and none that went far down a shaft."""
    last = after + min(count, _MOST_PIECE_ROCKS)
    lowest = truth.height(after) - _DEEPEST_ROWS if truth.proof and truth.proof.shafts else 0
    rocks = [rock for rock in map(truth.tower.rock, range(after + 1, last + 1)) if rock.y >= lowest]
    low = min([truth.height(after), *(rock.y for rock in rocks)])
    stretch = pack_stretch(truth.rules, low, truth.height(last), last, rocks)
    return {"first": Big(after + 1), "last": Big(after + count), "stretch": stretch}
