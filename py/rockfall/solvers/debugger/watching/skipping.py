"""Watching a solver skip ahead: the state that it meets again, the period that it divides by, the gain it multiplies.

if key in seen:                              a Repeat
    cycles = (10**12 - rock) // period       a Division
    skipped = cycles * gain                  a Product
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import dataclass, field
from math import log10
from typing import Any, NamedTuple

from rockfall.puzzle.counts import PART_2
from rockfall.solvers.debugger.running.probes import JET_KINDS, Probe, Site
from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.watching.steps import Recorder, Step
from rockfall.solvers.debugger.watching.variables import whole

LEAST_LEFT = PART_2 // 1000  # rocks left of part 2, even if it has a few zeros too few
_MOST_DROPPED = 10**7  # rocks, before a skip
_USUAL_RATE = 1.55  # rows for each rock
_PATIENCE = 200  # other uses of a site in one build, after which it is left alone
_MANY_KEYS = 200
_RECORDINGS = 12
_SECONDS = ("store", "divisor", "cofactor")


class Repeat(NamedTuple):
    """A key that was looked up after `first` pushes, and found after `again`."""

    place: Place
    first: int
    again: int


class Division(NamedTuple):
    """Some rocks divided by a period, after so many pushes. `for_remainder` is for `%`."""

    place: Place
    rocks: int
    period: int
    pushes: int
    for_remainder: bool
    repeat: Repeat | None


class Product(NamedTuple):
    """A count of cycles times something."""

    place: Place
    cycles: int
    by: int


@dataclass
class Skip:
    """What one build did to skip ahead. `divisions` are the last at each line, in order."""

    divisions: dict[tuple[Place, bool], Division] = field(default_factory=dict)
    products: list[Product] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    repeat: Repeat | None = None  # the latest
    search: Place | None = None  # a lookup that has been made for many different keys

    @property
    def division(self) -> Division | None:
        """The one that counts the cycles, or else any."""
        return max(reversed(self.divisions.values()), key=lambda each: not each.for_remainder, default=None)

    @property
    def product(self) -> Product | None:
        """The one that gives the rows of all the cycles."""
        period = self.division.period if self.division else 0
        others = (each for each in reversed(self.products) if each.by != period)
        return min(others, key=lambda each: abs(each.by - _USUAL_RATE * period), default=None)


class SkipWatcher:
    """Keeps `skip` up to date. Its owner calls `begin` for each build, and `on_push`."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._recorder: Recorder | None = None
        self._divided: Skip | None = None  # the last to divide: its product may wait for another build
        self.begin()

    def begin(self) -> Skip:
        """Start on a new build."""
        self.skip, self._pushes, self._recordings = Skip(), 0, 0
        self._misses: Counter[int] = Counter()
        self._lookups: Counter[int] = Counter()
        self._seen: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self._waiting: dict[int, Any] = {}  # operands whose partners are yet to come
        self._program.probes.renew("key", "dividend", "modulend", "factor", *_SECONDS)  # type: ignore[arg-type]
        return self.skip

    def on_push(self, pushes: int) -> None:
        """The solver is back to dropping rocks."""
        self._pushes = pushes
        if self._recorder:
            self._recorder.stop()
            self._recorder = None

    def probe(self, site: Site) -> Probe | None:
        """What watches one of two operands."""
        if site.kind in JET_KINDS:
            return None
        probes = self._program.probes
        left = probes.sites[site.number - (site.kind in _SECONDS)]
        acts: dict[str, Callable[[Site, Any, Any], bool]] = {"key": self._look_up, "factor": self._multiply}
        act, partner = acts.get(left.kind, self._divide), 2 * left.number + 1 - site.number

        def probe(number: int, value: Any) -> Any:
            if partner not in self._waiting:
                self._waiting[number] = value
                return value
            other = self._waiting.pop(partner)
            with suppress(TypeError, ValueError, OverflowError):
                if act(left, *((value, other) if site is left else (other, value))):
                    return value
            self._misses[left.number] += 1
            if self._misses[left.number] > _PATIENCE:
                probes.switch_off(number)
                probes.switch_off(partner)
            return value

        return probe

    def _look_up(self, site: Site, key: Any, store: Any) -> bool:
        """Note a lookup, and say whether it may be one of a cycle search. A tower is looked into far more often."""
        self._lookups[site.number] += 1
        if not isinstance(store, dict | Set | list) or self._lookups[site.number] > 1.2 * self._pushes + 2:
            return False
        digest = hash(repr(key) if isinstance(store, list) else key)  # a list's items may have no hash
        first = self._seen[site.number].setdefault(digest, self._pushes)
        if len(self._seen[site.number]) == _MANY_KEYS:
            self.skip.search = site.place
        if self._pushes - first >= 20 and key in store:
            self.skip.repeat = Repeat(site.place, first, self._pushes)
        return True

    def _divide(self, site: Site, left: Any, right: Any) -> bool:
        skip, rocks, period, for_remainder = self.skip, whole(left), whole(right), site.kind == "modulend"
        period = period and abs(period)  # some take the later moment from the earlier, for the gain as well
        if rocks is None or period is None or period < 2 * (rocks < LEAST_LEFT) or rocks > PART_2 * 1000:
            return False
        # Nanoseconds divided by 10^9 are no skip, and nor is any large number that is not nearly a round one.
        if period > 10 and log10(period).is_integer():
            return False
        if rocks >= LEAST_LEFT and abs(rocks - 10 ** round(log10(rocks))) > _MOST_DROPPED:
            return False
        if skip.products and skip.division and skip.division.pushes != self._pushes:  # such as `rock % 5`, after it
            return False
        if rocks < LEAST_LEFT:
            if skip.products:
                return False
            # Part 1 may skip too. Its division is known by coming right after a repeat that is about a period long.
            repeat = skip.repeat
            if not repeat or repeat.again != self._pushes or for_remainder or rocks < 0:
                return False
            if not 3 * period <= repeat.again - repeat.first <= 12 * period:
                return False
        skip.divisions.pop((site.place, for_remainder), None)
        skip.divisions[site.place, for_remainder] = Division(
            site.place, rocks, period, self._pushes, for_remainder, skip.repeat
        )
        if not for_remainder:
            self._divided = skip
            self._program.probes.renew("factor", "cofactor")
            self._record()
        return True

    def _multiply(self, site: Site, left: Any, right: Any) -> bool:
        skip = self._divided or self.skip
        # The cycles may have been counted with `/`.
        division, factors = skip.division, [whole(each // 1 if type(each) is float else each) for each in (left, right)]
        if not division or not division.period or (division.pushes != self._pushes and division.rocks < LEAST_LEFT):
            return False
        slack = 3 if division.rocks >= LEAST_LEFT else 0
        for cycles, by in (factors, factors[::-1]):
            cycles, by = (-cycles, -by) if cycles and by and cycles < 0 else (cycles, by)
            if cycles and by and abs(cycles - division.rocks // division.period) <= slack and abs(by) > 3:
                skip.products[:] = [*skip.products[-8:], Product(site.place, cycles, by)]
                return True
        return False

    def _record(self) -> None:
        if not self._recorder and self._recordings < _RECORDINGS:
            self._recordings += 1
            self._recorder = Recorder(self._program, detailed=True)
            self._recorder.steps = self.skip.steps = []
            self._recorder.start()
