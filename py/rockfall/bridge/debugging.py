"""The Debug panel's questions. web/panels/debug/types.js describes the replies."""

from collections.abc import Generator, Mapping, Sequence
from functools import lru_cache
from time import monotonic
from typing import Any

from rockfall.basics.jobs import Job, finish
from rockfall.bridge import Big, handler
from rockfall.bridge.session import current
from rockfall.bridge.solving import pack_forms
from rockfall.bridge.viewing import pack_stretch, read_stretch
from rockfall.diagnosis.lab.keys import KEYS, POPULAR, Key, describe
from rockfall.diagnosis.lab.lab import KeyOutcome
from rockfall.diagnosis.matching.case import PARTS, Case
from rockfall.diagnosis.matching.departure import MOST_ROWS, Departure, Side, of_false_cycle, true_side, view
from rockfall.diagnosis.matching.evidence import DrawnTower, LoggedHeights
from rockfall.diagnosis.matching.probes import predict
from rockfall.diagnosis.mistakes.catalogue import MISTAKES
from rockfall.diagnosis.reading.numbers import read_typed
from rockfall.diagnosis.report import Report
from rockfall.errors import InputError, NoProofError
from rockfall.solution import Solution

Reply = Any

_PACE = 0.03  # seconds between two reports of progress
_AROUND = 6  # rows shown on each side of a difference
_NEIGHBOURS = 3  # logged heights shown on each side of one

_case = lru_cache(maxsize=1)(Case)


@handler
def diagnose(part1: str, part2: str, output: str) -> Generator[Reply, None, Reply]:
    """Diagnose what is typed in the three fields. One that cannot be read gets an error, and the rest go on."""
    answers, errors = {}, {}
    for part, text in enumerate((part1, part2), 1):
        try:
            if text.strip():
                answers[part] = read_typed(text).value or 0
        except InputError as error:
            errors[str(part)] = str(error)
    case = _case(current())
    try:
        return (yield from _follow(Report(case, answers, output if output.strip() else None), errors))
    except InputError as error:
        return (yield from _follow(Report(case, answers), errors | {"output": str(error)}))


@handler
def wrong_answers() -> Job[list[str]]:
    """What the likeliest mistake that matters on this input would print, for trying the panel out."""
    case = _case(current())
    for mistake in sorted(MISTAKES, key=lambda mistake: -mistake.weight):
        printed = []
        try:
            for part in PARTS:
                printed += yield from predict(case, mistake, mistake.methods[:1], part)
        except NoProofError:
            continue
        if all(answer not in (None, case.right(part)) for part, answer in zip(PARTS, printed, strict=True)):
            return list(map(str, printed))
    raise InputError("No known mistake gives two wrong answers on this input.")


@handler
def keys() -> Job[Reply]:
    """How every key fares."""
    lab = _case(current()).lab
    trials = []
    for key in KEYS:
        trials.append(_pack_trial((yield from lab.outcome(key))))
    return {"trials": trials, "popular": [key.name for key in POPULAR], "searched": lab.horizon}


@handler
def look_alikes(name: str) -> Job[Reply | None]:
    """The two states that a key takes for the same, and where their futures part. None if it never repeats."""
    case = _case(current())
    truth = case.truth
    key, _, repeat, _, parting = yield from case.lab.outcome(next(key for key in KEYS if key.name == name))
    if not repeat:
        return None
    moments = repeat.start, repeat.start + repeat.period
    tops = [truth.tower.rows(max(truth.height(n) - 2 * MOST_ROWS, 0), truth.height(n), n)[::-1] for n in moments]
    unlike = [one ^ other for one, other in zip(*tops, strict=False)]
    first = next((depth for depth, cells in enumerate(unlike) if cells), 0)
    depth = min(max(first + _AROUND, key.rows + 2, 3 * _AROUND), MOST_ROWS + 2 * _AROUND)
    return {
        "states": [_pack_state(truth, key, after, unlike[:depth], depth) for after in moments],
        "departure": _pack_departure(truth, of_false_cycle(truth, repeat, parting)) if parting else None,
    }


def _follow(report: Report, errors: Mapping[str, str]) -> Generator[Reply, None, Reply]:
    due = 0.0
    for _ in report.work():
        if monotonic() >= due:
            yield _pack_report(report, errors)
            due = monotonic() + _PACE
    return _pack_report(report, errors)


def _exact(data: Any) -> Any:
    """JSON data with each integer made to arrive as a BigInt."""
    if isinstance(data, dict):
        return {name: _exact(value) for name, value in data.items()}
    if isinstance(data, list):
        return list(map(_exact, data))
    return Big(data) if type(data) is int else data


def _pack_report(report: Report, errors: Mapping[str, str]) -> Reply:
    truth, output = report.case.truth, report.output
    data: dict[str, Any] = _exact(report.to_json())
    for packed, cause in zip(data["causes"], report.causes, strict=True):
        packed["departure"] = cause.departure and _pack_departure(truth, cause.departure)
    if isinstance(output, LoggedHeights) and output.correct is False:
        data["output"]["log"] = _pack_log(truth, output)
    if isinstance(output, DrawnTower) and output.row is not None:
        data["output"]["drawing"] = _pack_drawing(truth, output, output.row)
    return {**data, "errors": errors, "share": report.share}


def _pack_log(truth: Solution, log: LoggedHeights) -> Reply:
    rocks = list(log.heights)
    place = rocks.index(log.rock)
    near = filter(truth.knows, rocks[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS + 1])
    side = None
    if log.rock:
        rock, top = truth.tower.rock(log.rock), truth.height(log.rock - 1)
        rows = view(truth.rules, top, rock.y, truth.rules.forms[rock.shape].height)
        side = _pack_side(truth, true_side(truth, log.rock, *rows))
    return {"heights": _exact([[n, log.heights[n], truth.height(n)] for n in near]), "side": side}


def _pack_drawing(truth: Solution, drawing: DrawnTower, row: int) -> Reply:
    rock = truth.tower.rock(drawing.rock)
    shape = truth.rules.forms[rock.shape]
    high = min(rock.y + shape.height, row + MOST_ROWS) + _AROUND
    low = max(min(rock.y, row) - _AROUND, 0)
    rows = drawing.rows[low:high]
    missing = [(rock.x + x, rock.y + y - low) for x, y in shape.cells]
    return {
        "true": finish(read_stretch(truth.tower, low, high, rock.number)),
        "yours": {**pack_stretch(truth.rules, low, high, 0, plain=rows), "width": drawing.width},
        "missing": [(x, y) for x, y in missing if y >= len(rows) or not rows[y] >> x & 1],
        "row": row - low,
    }


def _pack_departure(truth: Solution, departure: Departure) -> Reply:
    sides = {"true": _pack_side(truth, departure.true), "mistaken": _pack_side(truth, departure.mistaken)}
    return {**sides, "summary": departure.summary}


def _pack_side(truth: Solution, side: Side) -> Reply:
    # Until this rock the two towers have the same rocks, so the true ones colour both. Grey is what a mistake adds.
    high = side.low + len(side.rows)
    true_rows = truth.tower.rows(side.low, high, side.rock - 1)
    extra = [row & ~true for row, true in zip(side.rows, true_rows, strict=True)]
    rocks = truth.tower.rocks_in(side.low, high, side.rock - 1)
    stretch = pack_stretch(truth.rules, side.low, high, side.rock - 1, rocks, extra)
    jets = truth.jets.pattern
    line_break = len(jets) if side.jets.startswith(jets) else len(side.jets)
    return {
        "rock": Big(side.rock),
        "stretch": {**stretch, "width": side.rules.width},
        "forms": pack_forms(side.rules),
        "shape": (side.rock - 1) % len(side.rules.forms),
        "appears": (side.rules.left, side.moves[0].y - side.low),
        "moves": [
            {
                "kind": kind,
                "x": x,
                "y": max(y - side.low, -MOST_ROWS),
                "jet": jet,
                "way": side.jets[jet].strip(),
                "lineBreak": jet >= line_break,
            }
            for kind, x, y, jet in (*side.moves[:-1][: 3 * MOST_ROWS], side.moves[-1])
        ],
        "erased": _cells(side.erased),
    }


def _pack_trial(trial: KeyOutcome) -> Reply:
    key, verdict, repeat, answer, _ = trial
    return {
        "name": key.name,
        "words": describe([key]),
        "verdict": verdict,
        "rocks": repeat and [Big(repeat.start), Big(repeat.start + repeat.period)],
        "answer": None if answer is None else Big(answer),
    }


def _pack_state(truth: Solution, key: Key, after: int, unlike: Sequence[int], depth: int) -> Reply:
    top = truth.height(after)
    low = max(top - depth, 0)
    return {
        "stretch": finish(read_stretch(truth.tower, low, top + 1, after)),
        "jet": truth.tower.rock(after + 1).jet,
        "keyRows": min(key.rows, top),
        "outline": [max(column - low, 0) for column in truth.tower.columns(after)] if key.outline else None,
        "unlike": [(x, top - low - 1 - down) for x, down in _cells(unlike)],
    }


def _cells(rows: Sequence[int]) -> list[tuple[int, int]]:
    return [(x, y) for y, row in enumerate(rows) for x in range(row.bit_length()) if row >> x & 1]
