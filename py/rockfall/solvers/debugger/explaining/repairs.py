"""Trying small edits to a solver. One that puts its rocks right is the best evidence there is against a line."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rockfall.puzzle.counts import PART_1
from rockfall.solvers.debugger.running.dials import Edit
from rockfall.solvers.debugger.running.run import SECOND, Run, Setting
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.watching.course import Course
from rockfall.solvers.debugger.watching.following import Follower
from rockfall.solvers.debugger.watching.jets import Build, Clock, Spelling
from rockfall.solvers.debugger.watching.watch import Track

_FURTHER = 150  # rocks past the wrong one that an edit must get right
_SLOWER, _SPARE = 4, 0.05 * SECOND  # an edited solver is endless if it takes so many times as long, and this more
_ENOUGH = 2  # repairs


class Repair(NamedTuple):
    """An edit with which so many rocks land right."""

    edit: Edit
    rocks: int


class Workshop:
    """Runs a solver with one edit at a time, and follows the builds up to that of `tracks[-1]`."""

    def __init__(
        self, setting: Setting, courses: Mapping[str, Course], spellings: dict[int, Spelling], tracks: Sequence[Track]
    ) -> None:
        self._setting, self._courses, self._spellings = replace(setting, dials=True), courses, spellings
        self._tracks = tracks
        follower, build = tracks[-1].follower, tracks[-1].build
        self._wrong = 1 + (follower.right if follower.has_found else courses[build.pattern].rocks(build.pushes))
        # A build may end with part 1, whose last rock is never looked at.
        self._goal = self._wrong + _FURTHER
        if self._wrong < PART_1 - 20:
            self._goal = min(self._goal, PART_1 - 2)

    def repairs(self, places: Sequence[Place], seconds: float, reached: float) -> Iterator[Repair]:
        """Try the statements at `places` in order, for so many seconds. The rock takes `reached` to get to."""
        program, deadline, found = self._setting.program, time.process_time() + seconds, set[Place]()
        if reached > seconds:
            return
        for path in list(program.sources):
            self._setting.code(path)
        ranks = {place: rank for rank, place in enumerate(dict.fromkeys(places))}
        ranked = []
        for edit in program.dials.edits:
            statement = program.statement(edit.place)
            if (rank := ranks.get(edit.place, ranks.get(statement.place) if statement else None)) is not None:
                ranked.append((rank, edit))
        # A line's chance is shared among its edits, so a table of numbers must not use up all the time.
        counts = Counter(rank for rank, _ in ranked)
        for _, edit in sorted(ranked, key=lambda pair: (pair[0] + 1) * (counts[pair[0]] + 2)):
            if time.process_time() > deadline or len(found) == _ENOUGH:
                return
            limit = min(_SLOWER * reached, max(deadline - time.process_time(), 1.5 * reached)) + _SPARE
            program.dials.set(edit)
            if edit.place not in found and self._survives(limit) and self._mends(limit):
                deadline = min(deadline, time.process_time() + seconds / 4)  # another is worth a little time
                found.add(edit.place)
                yield Repair(edit, self._goal)

    def _survives(self, limit: float) -> bool:
        """A tower that has yet to be found is slow to look for, so first see whether the edited solver crashes."""
        follower, last = self._tracks[-1].follower, self._tracks[-1].build
        if follower.has_found:
            return True
        run, enough = Run(self._setting, limit), (last.number, self._courses[last.pattern].pushes(self._goal))
        clock = Clock(list(self._courses), self._spellings, lambda at: (at.number, at.pushes) < enough or run.stop())
        return not run.go(clock.probe).error

    def _mends(self, limit: float) -> bool:
        """Whether the last build of the edited solver gets to the goal."""
        run, last = Run(self._setting, limit), self._tracks[-1].build.number
        program, followers = run.program, dict[int, Follower]()

        def on_push(build: Build) -> None:
            if build.number > last:
                run.stop()
            earlier = self._tracks[build.number].follower
            is_known = earlier.has_found  # a tower that has barely begun shows only once it is mended
            if build.number not in followers:
                followers[build.number] = Follower(program, build, earlier if is_known else None)
            follower = followers[build.number]
            if (is_known or build.number == last) and build.pushes >= follower.due >= 0:
                follower.look(self._courses[build.pattern])
                is_worse = follower.end == "wrong" and follower.right < earlier.right
                if is_worse or (build.number == last and (follower.end or follower.right == self._goal)):
                    run.stop()
                if build.number == last and (follower.right >= self._wrong - 10 or not is_known):
                    run.limit = max(run.limit, run.seconds + _SPARE)

        run.go(Clock(list(self._courses), self._spellings, on_push).probe)
        return last in followers and followers[last].right == self._goal
