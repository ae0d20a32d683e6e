"""A run in which every tower that the solver builds is followed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rockfall.solvers.debugger.running.run import Run
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.watching.course import Course
from rockfall.solvers.debugger.watching.following import Follower
from rockfall.solvers.debugger.watching.jets import Build, Clock, Spelling
from rockfall.solvers.debugger.watching.opening import OPENING, SURE_TOWER
from rockfall.solvers.debugger.watching.skipping import LEAST_LEFT, Skip, SkipWatcher

_GROWN = 40  # pushes, after which a tower that is in use has grown


@dataclass
class Track:
    """All that was seen of one build. `stack` is where its first jet was taken, and `asked` its input.

    It is `stale` if it builds on the tower that the last build left. It has `parted` if a rock was not where it
    belongs before any skip, which may rightly move the tower about.
    """

    build: Build
    follower: Follower
    skip: Skip
    stack: list[Place]
    asked: list[Place]
    stale: bool = False
    parted: bool = False


class Watch:
    """Follows each build, and stops the run if `is_done` with one. `courses` are by pattern, the user's first."""

    def __init__(
        self,
        run: Run,
        courses: Mapping[str, Course],
        spellings: dict[int, Spelling],
        is_done: Callable[[Track], bool],
    ) -> None:
        self.run, self.courses = run, courses
        self.tracks: list[Track] = []
        self._is_done = is_done
        self._left = 0  # rows of the last build's tower that were still there when this one began
        self._skips = SkipWatcher(run.program)
        self.early_skip = self._skips.skip  # a sum worked out before any rock falls
        self.clock = Clock(list(courses), spellings, self._on_push)
        run.go(lambda site: self.clock.probe(site) or self._skips.probe(site))
        self._skips.on_push(0)
        self._settle()

    def _on_push(self, build: Build) -> None:
        if not self.tracks or self.tracks[-1].build is not build:
            self._begin(build)
        track = self.tracks[-1]
        self._skips.on_push(build.pushes + 1)
        if build.pushes >= track.follower.due >= 0:
            track.follower.look(self.courses[build.pattern])
            if self._left > OPENING and build.pushes > _GROWN:  # an old tower that lies idle does no harm
                track.stale, self._left = len(self.tracks[-2].follower.rows_now() or ()) > self._left, 0
            self._judge(track)
            if self._is_done(track):
                self.run.stop()

    def _begin(self, build: Build) -> None:
        self._settle()
        program, last = self.run.program, self.tracks[-1].follower if self.tracks else None
        self._left = len(last.rows_now() or ()) if last and last.right > OPENING else 0
        stack = program.stack()
        alike = (
            each.follower for each in self.tracks if each.stack[:1] == stack[:1] and each.follower.right >= SURE_TOWER
        )
        # A file's own variable may lie idle while a new one takes its place.
        layouts = (each.layout for each in alike if each.layout and each.layout.address[0] not in program.sources)
        former = next(layouts, None)
        follower = Follower(program, build, former=former)
        self.tracks.append(Track(build, follower, self._skips.begin(), stack, self.run.supply.asked))

    def _settle(self) -> None:
        if self.tracks and not self.tracks[-1].follower.end:
            self.tracks[-1].follower.settle(self.courses[self.tracks[-1].build.pattern])
            self._judge(self.tracks[-1])

    def _judge(self, track: Track) -> None:
        follower, division = track.follower, track.skip.division
        since = follower.right + 1 - self.courses[track.build.pattern].rocks(division.pushes) if division else -1
        # Part 1 may have no whole cycle to skip, and rebuild its tower all the same.
        has_skipped = since >= 0 and (track.skip.products or (since <= 2 and division and division.rocks < LEAST_LEFT))
        track.parted = follower.end == "wrong" and not track.stale and not has_skipped
