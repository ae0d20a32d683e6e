"""The key lab's questions."""

from typing import TypedDict

from rockfall.basics.jobs import Job
from rockfall.bridge import Big, handler
from rockfall.bridge.debugging import current_case
from rockfall.bridge.pictures import Confusion, pack_confusion
from rockfall.diagnosis.lab.keys import INDICES_LATE, KEYS, POPULAR, describe
from rockfall.diagnosis.lab.lab import KeyOutcome, KeyVerdict, Lab

_BY_NAME = {key.name: key for key in (*KEYS, INDICES_LATE)}


class KeyRow(TypedDict):
    """How a key fares. It is the same after both `rocks`. `resumed` is a second part 2 that it can give, if any."""

    name: str
    words: str
    jet: bool
    rows: int
    popular: bool
    verdict: KeyVerdict
    rocks: tuple[Big, Big] | None
    answer: Big | None
    resumed: Big | None


class KeyTable(TypedDict):
    """Every key, tried on the first `searched` rocks."""

    keys: list[KeyRow]
    searched: int


@handler
def outcomes() -> Job[KeyTable]:
    """How every key fares."""
    lab = current_case().lab
    rows = []
    for key in _BY_NAME.values():
        rows.append(_pack_outcome(lab, (yield from lab.outcome(key))))
    return {"keys": rows, "searched": lab.horizon}


@handler
def confusion(name: str) -> Job[Confusion | None]:
    """The two moments that a key takes for the same. None if it never repeats."""
    lab, key = current_case().lab, _BY_NAME[name]
    repeat = yield from lab.repeat(key)
    return pack_confusion(lab.truth, repeat, key) if repeat else None


def _pack_outcome(lab: Lab, outcome: KeyOutcome) -> KeyRow:
    key, repeat, answer, resumed = outcome.key, outcome.repeat, outcome.answer, lab.resumed(outcome)
    return {
        "name": key.name,
        "words": describe([key]),
        "jet": key.jet,
        "rows": key.rows,
        "popular": key in POPULAR,
        "verdict": outcome.verdict,
        "rocks": (Big(repeat.start), Big(repeat.start + repeat.period)) if repeat else None,
        "answer": None if answer is None else Big(answer),
        "resumed": None if resumed is None else Big(resumed),
    }
