"""Finding, in a solver's first run, the sites at which it takes jets."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from rockfall.solvers.debugger.running.probes import JET_KINDS, Probe, Site
from rockfall.solvers.debugger.running.run import Run
from rockfall.solvers.debugger.watching.jets import AS_WRITTEN, SAMPLE, Build, Clock, Spelling, recognise, tap
from rockfall.solvers.debugger.watching.skipping import LEAST_LEFT

_PATIENCE = 40  # other things that a site may index before the jets, as a helper shared with the shapes does


@dataclass
class _Trial:
    """The first values from a loop, a `pop` or an iterator, and the `spelling` that they have if they are jets."""

    taken: list[tuple[Site, object]] = field(default_factory=list)
    takings: int = 0  # of the clock, at the last
    is_over: bool = False
    spelling: Spelling | None = None


class Scout:
    """Tries each site until it is ruled in or out. Its `clock` finds some jets late; one in a later run won't."""

    def __init__(self, run: Run, patterns: Sequence[str]) -> None:
        self.run = run
        self.clock = Clock(patterns, {}, self._on_push)
        self._shared: dict[object, tuple[object, _Trial]] = {}  # a source is kept, so that no other gets its id
        self._named: dict[str, _Trial] = {}
        self.has_skipped = False  # whether part 2's rocks were divided up
        self.last_start = self.last_push = 0.0  # seconds into the run, of the last build's first push and its last

    def go(self) -> None:
        """Make the run."""
        self.run.go(self._choose)

    @property
    def spellings(self) -> dict[int, Spelling]:
        """The sites that take jets. One that looks at the same jet again about once for each rock uses it twice."""
        clock = self.clock
        # A parser goes once over the jets before any rock falls. To watch it would slow every later run.
        towers = [build for build in clock.builds if abs(build.pushes - len(build.pattern)) > 2]
        parsers = {site for build in clock.builds[:-1] if towers for site in build.sites}
        parsers -= {site for build in (*towers, *clock.builds[-1:]) for site in build.sites}
        shares = {site: clock.rereads[site] / max(clock.takings, 1) for site in clock.spellings.keys() - parsers}
        return {site: clock.spellings[site]._replace(rereads=0.12 < share < 0.3) for site, share in shares.items()}

    @property
    def is_dropping(self) -> bool:
        """Whether it was still taking jets when the run ended."""
        return self.last_push >= 0.8 * self.run.seconds

    def used(self, pattern: str) -> bool:
        """Whether the solver took jets from that pattern."""
        return any(build.pattern == pattern for build in self.clock.builds)

    def _on_push(self, build: Build) -> None:
        if not build.pushes:
            self.last_start = self.run.seconds
        self.last_push = self.run.seconds

    def _choose(self, site: Site) -> Probe | None:
        if site.kind == "indexed":
            return self._try_lists(site)
        if site.kind == "dividend":
            return self._note_skip
        return self._try_values(site) if site.kind in JET_KINDS else None

    def _note_skip(self, _: int, rocks: object) -> object:
        self.has_skipped |= isinstance(rocks, Real) and not rocks < LEAST_LEFT // 2
        return rocks

    def _try_lists(self, site: Site) -> Probe:
        probes, tries = self.run.program.probes, 0

        def probe(number: int, jets: object) -> object:
            nonlocal tries
            tries += 1
            if held := self.clock.as_list(site, jets):
                self.clock.spellings[number] = held.spelling
                probes.table[number] = self.clock.probe(site) or probe
            elif tries > _PATIENCE:
                probes.switch_off(number)
            return held or jets

        return probe

    def _try_values(self, site: Site) -> Probe:
        clock, trial = self.clock, _Trial()

        def note(source: object, value: object) -> bool:
            nonlocal trial
            if site.kind != "looped" and not trial.taken:  # several lines may take turns at one iterator or queue
                trial = self._shared.setdefault(site.code if source is None else id(source), (source, trial))[1]
                known = self._named.setdefault(site.code, trial)  # or at a variable that is given a new iterator
                if known.spelling and not trial.taken and isinstance(value, str | int) and not known.spelling.path:
                    trial = known if value in known.spelling.ways else trial
            if trial.spelling:
                clock.take(site, source, clock.spellings.setdefault(site.number, trial.spelling).read(value))
            elif trial.is_over:
                self.run.program.probes.switch_off(site.number)
            else:
                trial.taken.append((site, value))
                self._judge(trial, source)
            return bool(trial.spelling) or not trial.is_over

        return tap(site, note, lambda: clock.exhaust() if site.number in clock.spellings else None)

    def _judge(self, trial: _Trial, source: object) -> None:
        clock, values = self.clock, [value for _, value in trial.taken]
        # An echo hands on the jet that another site has just taken, as next() does with a generator's.
        is_echo, trial.takings = clock.takings - trial.takings in (1, len(values)), clock.takings
        spelling = self._spelling(values)
        trial.is_over = bool(spelling) or len(values) >= SAMPLE
        if spelling and not is_echo:
            trial.spelling = spelling
            for site, value in trial.taken:
                clock.take(site, source, clock.spellings.setdefault(site.number, spelling).read(value))

    def _spelling(self, values: list[Any]) -> Spelling | None:
        """Five of `<` and `>` are enough to go by, which a solver that crashes early needs."""
        if len(values) == 5:
            pairs = all(isinstance(value, tuple) and value for value in values)  # such as `enumerate` gives
            jets = [value[-1] for value in values] if pairs else values
            if all(isinstance(jet, str) and jet in ("<", ">") for jet in jets):
                return AS_WRITTEN._replace(path=(-1,) * pairs)
        try:
            found = recognise(values, self.clock.patterns) if len(values) == SAMPLE else None
        except TypeError:  # they cannot be hashed
            return None
        return found[0] if found else None
