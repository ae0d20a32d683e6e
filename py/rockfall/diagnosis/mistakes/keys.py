"""The key lab: where the keys that solvers remember first repeat, and whether the tower repeats with them."""

from collections.abc import Hashable, Iterable
from itertools import groupby
from typing import Literal, NamedTuple

from rockfall.basics.jobs import Job
from rockfall.diagnosis.mistakes.runs import replay
from rockfall.diagnosis.mistakes.sums import Ledger, looked_up
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.counts import PART_2
from rockfall.solution import Solution
from rockfall.tower.table import outline_of

MOST_ROWS = 64
MOST_ROCKS = 20_000  # that the lab looks at
_SLICE = 500  # rocks between pauses


class Key(NamedTuple):
    """What a solver remembers beside the next shape, from `since` rocks on."""

    jet: bool = True
    outline: bool = False
    rows: int = 0
    since: int = 0

    @property
    def name(self) -> str:
        """Such as `indices`, `outline+jet`, `top-30`, or `rows-30` for those rows without the jet."""
        if self.rows:
            return f"{'top' if self.jet else 'rows'}-{self.rows}"
        if self.outline:
            return "outline+jet" if self.jet else "outline"
        return "indices"


INDICES = Key()
OUTLINE = Key(jet=False, outline=True)
OUTLINE_AND_JET = Key(outline=True)
TOPS = tuple(Key(rows=rows) for rows in range(1, MOST_ROWS + 1))
TOPS_ALONE = tuple(key._replace(jet=False) for key in TOPS)
KEYS = (INDICES, OUTLINE, OUTLINE_AND_JET, *TOPS, *TOPS_ALONE)
POPULAR = (
    INDICES,
    OUTLINE,
    OUTLINE_AND_JET,
    *(Key(rows=rows) for rows in (1, 4, 8, 16, 30, 64)),
    Key(jet=False, rows=16),
)


def describe(keys: Iterable[Key]) -> str:
    """Keys that differ only in their rows, in words: "shape, jet and top 1 to 3 or 8 rows"."""
    key, *others = sorted(keys)
    parts = ["shape", *["jet"] * key.jet, *["outline"] * key.outline]
    if key.rows:
        counts = sorted({other.rows for other in (key, *others)})
        runs = [[rows for _, rows in run] for _, run in groupby(enumerate(counts), lambda pair: pair[1] - pair[0])]
        spans = " or ".join(f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs)
        parts.append("top row" if counts == [1] else f"top {spans} rows")
    return f"{', '.join(parts[:-1])} and {parts[-1]}"


class Trial(NamedTuple):
    """How a key fares. `parting` counts the rocks from each look-alike state to the first that land apart.

    A "lucky" key gives the right answer from a false cycle. An "unknown" one has no proved answer to be held to.
    """

    key: Key
    verdict: Literal["right", "lucky", "wrong", "unknown", "never"]
    repeat: Cycle | None = None
    answer: int | None = None
    parting: int | None = None


class _State(NamedTuple):
    shape: int
    jet: int
    outline: tuple[int, ...]
    top: tuple[int, ...]

    def seen_by(self, key: Key) -> Hashable:
        rows = self.top[-key.rows :] if key.rows else ()
        return self.shape, key.jet and self.jet, key.outline and self.outline, rows


class Lab:
    """The states of a true tower, recorded as far as some key has needed them."""

    def __init__(self, truth: Solution) -> None:
        self._truth = truth
        self._replay = replay(truth)
        self._columns = [0] * truth.rules.width
        self._states = [_State(0, 0, tuple(self._columns), ())]
        self._repeats: dict[Key, Cycle | None] = {}
        self._partings: dict[Cycle, int | None] = {}
        reach = truth.simulated
        if truth.cycle:
            # Solvers count jets along the whole pattern, even if it is a shorter one repeated.
            laps = len(truth.jets.pattern) // len(truth.jets.unit)
            reach += 2 * laps * truth.cycle.period + MOST_ROWS * len(truth.rules.forms)
        self.horizon = min(reach, MOST_ROCKS)

    def repeat(self, key: Key) -> Job[Cycle | None]:
        """The first repeat of a key as a solver would take it, or None if there is none up to `horizon`."""
        if key not in self._repeats:
            self._repeats[key] = yield from self._find(key)
        return self._repeats[key]

    def is_true(self, repeat: Cycle) -> bool:
        """Whether a repeat spans whole periods of the proved cycle."""
        cycle = self._truth.cycle
        return cycle is not None and repeat.start >= cycle.start and repeat.period % cycle.period == 0

    def trial(self, key: Key) -> Job[Trial]:
        """Trust a key's first repeat, and compare the part 2 that it gives with the proved one."""
        truth = self._truth
        repeat = yield from self.repeat(key)
        if not repeat:
            return Trial(key, "never")
        answer = looked_up(Ledger(truth.height, repeat, truth), PART_2)
        if repeat not in self._partings:
            self._partings[repeat] = yield from self._parting(repeat)
        parting = self._partings[repeat]
        if not truth.cycle:
            return Trial(key, "unknown", repeat, answer, parting)
        if answer != truth.height(PART_2):
            return Trial(key, "wrong", repeat, answer, parting)
        return Trial(key, "lucky" if parting else "right", repeat, answer, parting)

    def _find(self, key: Key) -> Job[Cycle | None]:
        states = self._states
        if key.rows > 1:
            # A key that sees more repeats no sooner, and often at the same place.
            weaker = yield from self.repeat(key._replace(rows=key.rows - 1))
            if not weaker or states[weaker.start].seen_by(key) == states[weaker.start + weaker.period].seen_by(key):
                return weaker
        seen: dict[Hashable, int] = {}
        for rocks in range(key.since, self.horizon + 1):
            while rocks >= len(states):
                self._record()
            start = seen.setdefault(states[rocks].seen_by(key), rocks)
            if start < rocks:
                return Cycle(start, rocks - start, self._truth.height(rocks) - self._truth.height(start))
            if rocks % _SLICE == _SLICE - 1:
                yield None
        return None

    def _record(self) -> None:
        chamber, x, y = next(self._replay)
        forms = chamber.rules.forms
        forms[self._states[-1].shape].raise_columns(self._columns, x, y)
        top = tuple(chamber.rows[-MOST_ROWS:])
        self._states.append(_State(chamber.rocks % len(forms), chamber.jet, outline_of(self._columns), top))

    def _parting(self, repeat: Cycle) -> Job[int | None]:
        truth, cycle = self._truth, self._truth.cycle
        if self.is_true(repeat):
            return None
        # Once both futures are inside the true cycle, one period of agreement is agreement for ever.
        last = max(cycle.start, repeat.start) + cycle.period if cycle else truth.simulated - repeat.period
        for number in range(repeat.start + 1, min(last, repeat.start + MOST_ROCKS) + 1):
            rock, twin = truth.tower.rock(number), truth.tower.rock(number + repeat.period)
            if (rock.x, rock.pushes) != (twin.x, twin.pushes):
                return number - repeat.start
            if number % _SLICE == 0:
                yield None
        return None
