"""The clock: which jets a solver takes, and when it starts over."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, product, repeat
from numbers import Integral
from typing import Any, NamedTuple

from rockfall.solvers.debugger.running.probes import Probe, Site, tick
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.watching.variables import fields

SAMPLE = 32  # jets; so many in a row match a pattern by chance about once in 400,000 tries
_LEAST_BUILD = 24  # pushes; jets that start over sooner are a bug in this build, not the start of the next
_STUCK = 500  # looks at one jet; a solver that looks again for each cell makes far fewer
_KEPT = 100_000  # pushes of a build that are remembered


class Spelling(NamedTuple):
    """How a solver writes the two jets, such as -1 and 1. `path` leads to the jet in a tuple or an object.

    `restarts` is whether to take a return to the first jet for a new build, and `rereads` whether to take a
    line's second look at the same jet for a new push.
    """

    ways: dict[object, str]
    path: tuple[int | str, ...] = ()
    restarts: bool = True
    rereads: bool = False

    def read(self, value: Any) -> str:
        """`<` or `>`; or any other character for what is no jet."""
        for index in self.path:
            value = value[index] if isinstance(index, int) else fields(value).get(index)
        try:
            jet = self.ways.get(value) or self.ways.get(repr(value))
        except TypeError:
            jet = self.ways.get(_hashable(value))
        return jet or (value[:1] if isinstance(value, str) and value else "?")


def _hashable(value: Any) -> Any:
    """A jet may be a step as a list or an array."""
    return tuple(value) if type(value).__name__ in ("list", "ndarray") and len(value) == 2 else value


AS_WRITTEN = Spelling({"<": "<", ">": ">"})


def recognise(
    values: Sequence[Any], patterns: Sequence[str], path: tuple[int | str, ...] = ()
) -> tuple[Spelling, str] | None:
    """The spelling and the pattern of some jets in a row, if that is what the values are."""
    for name, jet in fields(values[0]).items() if values and not path else ():
        if isinstance(jet, str) and jet in ("<", ">"):
            return recognise([fields(value).get(name) for value in values], patterns, (name,))
    values = list(map(_hashable, values))
    kinds = list(dict.fromkeys(values))
    text = "".join(values).strip() if all(isinstance(each, str) for each in kinds) else ""
    readings = []
    if text and not text.strip("<>"):
        readings = [(AS_WRITTEN.ways, text)]
    elif len(kinds) == 2 and len(values) >= SAMPLE:
        both = (dict(zip(kinds, jets, strict=True)) for jets in ("<>", "><"))
        readings = [(ways, "".join(ways[value] for value in values)) for ways in both]
    for pattern, (ways, text) in product(patterns, readings):
        if len(text) >= min(SAMPLE - 2, len(pattern)) and text in pattern + pattern[:SAMPLE] * SAMPLE:
            # The next run makes the solver's classes anew, and then only an object's text is the same.
            return Spelling(ways | {repr(value): jet for value, jet in ways.items()}, path), pattern
    if len(path) < 2 and all(isinstance(each, tuple) and each for each in kinds):
        inner = (recognise([value[end] for value in values], patterns, (*path, end)) for end in (-1, 0))
        return next(filter(None, inner), None)
    return None


@dataclass
class Build:
    """One tower that a solver builds, from the first jet on. Most build one for each part, and some for the example.

    `taken` are the jets of its pushes, and `indices` their places in `held`, if the solver takes them by index.
    `stray` is the first value that was no jet, with the number of pushes before it. `sites` counts the jets by site.
    """

    number: int
    pattern: str
    place: Place
    pushes: int = 0
    taken: list[str] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)
    held: JetList | None = None
    stray: tuple[int, str] | None = None
    sites: Counter[int] = field(default_factory=Counter)

    @property
    def is_ahead(self) -> bool:
        """Whether it holds the next jet ready, which shows in a line that takes the first jet and no other."""
        return self.pushes > _LEAST_BUILD and next(iter(self.sites.values())) == 1


class JetList:
    """Takes the place of the solver's own list of jets for the length of one `jets[i]`.

    `stride` is 2 for a list of moves, in which a fall follows each jet.
    """

    def __init__(self, clock: Clock, site: Site, jets: Any, stride: int, spelling: Spelling, pattern: str) -> None:
        self.jets, self.spelling, self.pattern, self.site = jets, spelling, pattern, site
        self._clock, self._stride = clock, stride

    @property
    def size(self) -> int:
        """How many jets it has."""
        return -(-len(self.jets) // self._stride)

    def __getitem__(self, index: Any) -> object:
        try:
            value = self.jets[index]
        except IndexError:
            self._clock.overrun = self.site.place
            raise
        if type(index) is int and self._stride == 1:  # the usual case, which comes up at every push
            self._clock.take_at(self, index, value)
        elif isinstance(index, Integral):
            self._take(int(index), value)
        elif isinstance(index, slice) and len(value) == 1:
            self._take(int(index.start), value[0])
        return value

    def _take(self, index: int, value: object) -> None:
        if not index % self._stride:
            self._clock.take_at(self, index // self._stride, value)

    def __str__(self) -> str:
        return "".join(map(self.spelling.read, islice(self.jets, 0, None, self._stride)))


class Clock:
    """Counts the pushes at the sites that are known to take jets, and calls `on_push` before each.

    `spellings` has those sites by number. `patterns` are the user's and the example.
    """

    def __init__(
        self, patterns: Sequence[str], spellings: dict[int, Spelling], on_push: Callable[[Build], object]
    ) -> None:
        self.patterns, self.spellings, self.on_push = patterns, spellings, on_push
        self.builds: list[Build] = []
        self.takings = 0
        self.overrun: Place | None = None  # a line that asked for a jet past the end
        self.rereads: Counter[int] = Counter()
        self.stuck: tuple[Place, int] | None = None  # a line that takes the same jet for ever, and its index
        self._site: Site | None = None
        self._repeats = 0  # of the last push's line at the same jet
        self._source: object = None  # the list or iterator that gave the last jet
        self._index = -1
        self._exhausted = False
        self._restarted = 0  # the push at which the jets last started over

    def probe(self, site: Site) -> Probe | None:
        """What watches a site, if it takes jets."""
        if site.number not in self.spellings:
            return None
        if site.kind == "indexed":
            return self._indexing(site)
        spelling = self.spellings[site.number]
        return tap(site, lambda source, value: self.take(site, source, spelling.read(value)), self.exhaust)

    def as_list(self, site: Site, jets: Any) -> JetList | None:
        """The stand-in for a list of jets. None for anything else."""
        if not isinstance(jets, str | bytes | list | tuple | deque) and not (
            type(jets).__name__ == "ndarray" and jets.ndim == 1
        ):
            return None
        if len(jets) < min(SAMPLE, *map(len, self.patterns)):
            return None
        with suppress(TypeError):  # its items cannot be hashed
            for stride in (1, 2) if len(set(islice(jets, 1, SAMPLE, 2))) == 1 else (1,):
                if found := recognise(list(islice(jets, 0, stride * SAMPLE, stride)), self.patterns):
                    return JetList(self, site, jets, stride, *found)
        return None

    def take_at(self, held: JetList, index: int, value: object) -> None:
        """Note a `jets[i]`. To look at the same jet again is no new push."""
        last, size = self._index, held.size
        same = held.jets is self._source or (bool(self.builds) and self.builds[-1].pattern == held.pattern)
        if index == last and same:
            self.rereads[held.site.number] += held.site is self._site
            self._repeats += held.site is self._site
            if self._repeats == _STUCK:
                self.stuck = self.stuck or (held.site.place, index % size)
            if held.site is not self._site or not self.spellings[held.site.number].rereads:
                return
        self._index, self._repeats = index, 0
        if not same:
            self._start(held.site, held.pattern)
        elif index == 0 != last and (last < 0 or last % size < size - 2 or self._only_read(held.site, size)):
            self._restart(held.site, size)
        build = self.builds[-1]
        build.held, self._source = held, held.jets
        jet = held.spelling.read(value)
        if build.pushes < _KEPT and jet in "<>":
            build.indices.append(index % size)
        self._push(held.site, jet)

    def take(self, site: Site, source: object, jet: str) -> None:
        """Note a jet that comes from an iterator, or from no source that we can see."""
        if not self.builds:
            self._start(site, self.patterns[0])
        elif source is not self._source and not self._goes_round(site):
            self._restart(site, self.builds[-1].pushes if self._exhausted else 0)
        self._source, self._exhausted, self._index = source, False, -1
        build = self.builds[-1]
        if build.pushes <= SAMPLE:
            # Until the patterns part ways, the tower is the same for both.
            text = "".join(build.taken) + jet
            known = recognise(text, self.patterns) if build.pushes == SAMPLE else None
            build.pattern = known[1] if known else max(self.patterns, key=lambda each: _agreement(each, text))
        self._push(site, jet)

    def exhaust(self) -> None:
        """Note that a loop has reached the end of the jets."""
        self._exhausted = True

    def _indexing(self, site: Site) -> Probe:
        held: JetList | None = None

        def probe(_: int, jets: object) -> object:
            nonlocal held
            if held is None or held.jets is not jets:
                if not (found := self.as_list(site, jets)):
                    return jets
                held = found
            return held

        return probe

    def _goes_round(self, site: Site) -> bool:
        """Whether a new iterator takes over from one that has just run out."""
        build, is_stepped = self.builds[-1], self._site and self._site.kind == site.kind == "stepped"
        return (self._exhausted and site is self._site) or bool(is_stepped and not build.pushes % len(build.pattern))

    def _only_read(self, site: Site, size: int) -> bool:
        """Whether the last build was another line's single pass over the jets, as a parser makes."""
        build = self.builds[-1]
        return size > 2 and site.number not in build.sites and 0 <= size - build.pushes <= 2

    def _restart(self, site: Site, size: int) -> None:
        build = self.builds[-1]
        is_long = build.pushes - self._restarted >= _LEAST_BUILD
        if (is_long and self.spellings[site.number].restarts) or self._only_read(site, size):
            self._start(site, build.pattern)
        else:
            self._restarted = build.pushes

    def _start(self, site: Site, pattern: str) -> None:
        self.builds.append(Build(len(self.builds), pattern, site.place))
        self._restarted = 0

    def _push(self, site: Site, jet: str) -> None:
        build, self._site = self.builds[-1], site
        build.sites[site.number] += 1
        self.takings += 1
        if not self.takings % 8:
            tick()
        if jet not in "<>":
            build.stray = build.stray or (build.pushes, jet)
            return
        if build.pushes < _KEPT:
            build.taken.append(jet)
        self.on_push(build)
        build.pushes += 1


def _agreement(pattern: str, jets: str) -> int:
    """For how many of its first jets a pattern gives these."""
    return next((at for at, jet in enumerate(jets) if jet != pattern[at % len(pattern)]), len(jets))


def tap(site: Site, note: Callable[[object, object], object], exhaust: Callable[[], object]) -> Probe:
    """A probe that shows `note` each value that a loop, a `next` or a `pop` gives, and its source.

    A loop is left alone once `note` returns False.
    """

    def taken(_: int, value: object) -> object:
        note(None, value)
        return value

    def stepped(_: int, source: Any) -> object:
        def noted(value: object) -> object:
            note(source, value)
            return value

        # The solver's own class may have no `__iter__`, or one that starts it again.
        return map(noted, map(next, repeat(source))) if hasattr(source, "__next__") else source

    def passing(source: Iterator[object]) -> Iterator[object]:
        wanted = True
        for value in source:
            wanted = wanted and note(source, value) is not False
            yield value
        exhaust()

    return {"taken": taken, "stepped": stepped}.get(site.kind, lambda _, source: passing(iter(source)))
