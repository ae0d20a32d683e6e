"""Finding where a solver first goes wrong, stage by stage, with as few more runs as will do."""

import time
from dataclasses import replace
from itertools import chain, pairwise
from typing import Literal

from rockfall.puzzle.jets import EXAMPLE
from rockfall.solution import solve
from rockfall.solvers.debugger.attempts import Attempt
from rockfall.solvers.debugger.explaining import endings, reading
from rockfall.solvers.debugger.explaining.cycles import of_cycle
from rockfall.solvers.debugger.explaining.findings import finding, first_rocks
from rockfall.solvers.debugger.explaining.parts import Part
from rockfall.solvers.debugger.explaining.repairs import Workshop
from rockfall.solvers.debugger.explaining.simulation import WrongRock, of_height
from rockfall.solvers.debugger.explaining.slips import first_wrong_jet
from rockfall.solvers.debugger.explaining.sums import of_sum
from rockfall.solvers.debugger.messages import CodeFinding
from rockfall.solvers.debugger.running.run import Run
from rockfall.solvers.debugger.watching.closeup import Closeup
from rockfall.solvers.debugger.watching.course import Course
from rockfall.solvers.debugger.watching.following import OPENING
from rockfall.solvers.debugger.watching.jets import SAMPLE
from rockfall.solvers.debugger.watching.watch import Track, Watch

_REPAIR_SECONDS = 0.3, 2.0  # the least and the most that is spent on trying edits


class Inquiry:
    """Follows the builds of an attempt that went wrong. `deadline` is the processor time by which to be done."""

    def __init__(self, attempt: Attempt, deadline: float) -> None:
        self._attempt, self._deadline = attempt, deadline
        self._run, self._program = attempt.run, attempt.run.program
        self._pattern = attempt.truth.jets.pattern
        self._spellings = attempt.scout.spellings
        self._setting = replace(self._run.setting, jet_sites=frozenset(self._spellings))
        self.course = Course(attempt.truth)
        self._courses = {self._pattern: self.course}
        self._courses.setdefault(EXAMPLE, Course(solve(EXAMPLE)))
        run = self._run
        self._limit = (
            min(2 * attempt.scout.last_push + 1, max(run.limit / 4, 3)) if run.timed_out else 5 * run.seconds + 3
        )
        self._watch = self._follow()
        if any(self._wraps_early(*pair) for pair in pairwise(self._watch.tracks)):
            self._spellings = {site: each._replace(restarts=False) for site, each in self._spellings.items()}
            self._watch = self._follow()
        self.tracks = [track for track in self._watch.tracks if track.build.pattern == self._pattern]

    @property
    def seen(self) -> Literal["tower", "height", "numbers"]:
        """The most that was found inside the solver."""
        followers = [track.follower for track in self.tracks]
        return (
            "tower" if any(f.layout for f in followers) else "height" if any(f.height for f in followers) else "numbers"
        )

    @property
    def rocks(self) -> int:
        """How many rocks were seen to be right: in the first build that goes wrong, or else in the longest."""
        parted = [track.follower.right for track in self.tracks if track.parted]
        return parted[0] if parted else max((track.follower.right for track in self.tracks), default=0)

    def finding(self) -> CodeFinding | None:
        """Where it goes wrong, or None if the evidence can't tell."""
        for track in self.tracks:
            if found := self._of_build(track):
                return found
        found = self._of_stray() or self._of_newline() or self._of_crash_in_fall() or self._of_counting()
        if not found and not self.tracks:
            for track in self._watch.tracks:
                if found := self._of_build(track):
                    found["jets"] = track.build.pattern
                    break
        return found

    def _again(self, limit: float) -> Run:
        return Run(self._setting, limit)

    def _follow(self) -> Watch:
        return Watch(self._again(self._limit if self._spellings else 0), self._courses, self._spellings, self._is_done)

    def _wraps_early(self, track: Track, following: Track) -> bool:
        """Whether what looked like the next build is this one going on, with jets that start over too soon."""
        return following.stale and following.stack == track.stack and track.build.pushes < len(track.build.pattern)

    def _is_done(self, track: Track) -> bool:
        if track.build.pattern != self._pattern:
            return False
        is_last = track.build.number >= len(self._attempt.scout.clock.builds) - 1
        return (
            track.parted
            or track.stale
            or (
                self._run.timed_out
                and is_last
                and track.follower.end is not None
                and not track.skip.divisions
                and track.follower.right > 0
            )
        )

    def _of_build(self, track: Track) -> CodeFinding | None:
        follower = track.follower
        if track.stale:
            headline = "The solver starts again from the first jet, but on the tower that it has already built."
            blames = [(place, "starts this build") for place in track.stack[-1:]]
            return finding(self._program, "simulation", headline, ["Each part needs an empty chamber."], blames)
        if follower.end == "emptied":
            return self._of_stale_jets(track)
        if not track.parted:
            return None
        rock = follower.right + 1
        closeup = Closeup(self._again(self._limit + 3), self._courses, self._spellings, track, rock)
        wrong = None if follower.height else WrongRock.find(closeup)
        if not wrong and not follower.height:
            return None
        build, rock = closeup.build, wrong.wrong.rock if wrong else rock
        odd = [push for push in (first_wrong_jet(build), build.stray and build.stray[0]) if push is not None]
        if (read := reading.jets_read(build)) and odd and min(odd) <= closeup.course.pushes(rock):
            effect = f"So rock {rock:,} {wrong.landing}." if wrong else f"So the height goes wrong at rock {rock:,}."
            found = reading.of_jets(self._run, self._spellings, track, read, effect)
            found["rock"] = rock if wrong else None
            return found
        if not wrong:
            return of_height(self._program, track)
        # An earlier build that goes wrong, such as the example's, shows sooner whether an edit helps.
        tracks = self._watch.tracks
        first = next((at for at, each in enumerate(tracks) if each.parted and each.follower.layout), None)
        if first is None:
            return wrong.finding([])
        seconds = min(max(self._deadline - time.process_time(), _REPAIR_SECONDS[0]), _REPAIR_SECONDS[1])
        workshop = Workshop(self._setting, self._courses, self._spellings, tracks[: first + 1])
        return wrong.finding(list(workshop.repairs(wrong.places, seconds, closeup.reached)))

    def _of_stale_jets(self, track: Track) -> CodeFinding | None:
        build = track.build
        start = self.course.pushes(track.follower.right + 1)
        if len(taken := "".join(build.taken[start : start + SAMPLE])) < SAMPLE or build.pattern.startswith(taken):
            return None
        taker = self._program.statement(build.place)
        setters = self._program.definitions(taker.reads, build.place) if taker else []
        headline = "The solver starts again with an empty chamber, but not from the first jet."
        details = [f"It goes on from jet {start % len(build.pattern) + 1:,}, where its last tower left off."]
        blames = [(build.place, "takes each jet"), *((each.place, "sets what that line reads") for each in setters[:3])]
        return finding(self._program, "simulation", headline, details, blames)

    def _of_stray(self) -> CodeFinding | None:
        """A crash at the very value that is no jet."""
        if not self._run.error or not self.tracks:
            return None
        track = self.tracks[-1]
        if not track.build.stray or track.build.stray[0] != track.build.pushes:
            return None
        read, effect = reading.jets_read(track.build), "The solver crashes as soon as it gets to it."
        return reading.of_jets(self._run, self._spellings, track, read, effect) if read else None

    def _of_newline(self) -> CodeFinding | None:
        """Where the rocks could not be followed to the pattern's end, try the input without its newline."""
        run, attempt = self._run, self._attempt
        followed = self.course.pushes(self.rocks) > len(self._pattern) + SAMPLE
        if followed or run.timed_out or not run.supply.asked or not (run.error or attempt.wrong):
            return None
        if self.tracks and all(track.build.held and not reading.jets_read(track.build) for track in self.tracks):
            return None
        other = Attempt(replace(run.setting, text=self._pattern), attempt.truth, self._limit)
        if run.error and not other.run.error and not other.run.timed_out:
            return reading.of_newline(run, "Without the newline, it does not crash.")
        mended = [part for part in attempt.wrong if part in other.right]
        return reading.of_newline(run, f"Without the newline, part {mended[0]} is right.") if mended else None

    def _of_crash_in_fall(self) -> CodeFinding | None:
        run, track = self._run, self.tracks[-1] if self.tracks else None
        if not run.error or not track or isinstance(run.error, MemoryError) or track.skip.divisions:
            return None
        repeat = track.skip.repeat
        if repeat and track.build.pushes - repeat.again <= 1:
            return None
        if track.follower.right >= OPENING and not endings.is_in_fall(run, track):
            return None
        rock = self.course.rocks(track.build.pushes - 1) + 1
        closeup = Closeup(self._again(self._limit + 3), self._courses, self._spellings, track, rock)
        steps = [step for step in closeup.steps if step.push >= self.course.pushes(rock - 1) - 1][-100:]
        place = run.stack[0]
        statement = self._program.statement(place)
        setters = self._program.definitions(statement.reads, place) if statement else []
        blames = [(place, "crashes"), *((each.place, "sets what that line reads") for each in setters[:3])]
        blames += [(each, "calls it") for each in run.stack[1:2]]
        details = [f"{first_rocks(right)} land{'s' * (right == 1)} right."] if (right := track.follower.right) else []
        found = finding(
            self._program, "simulation", f"It crashes while it drops rock {rock:,}.", details, blames, steps
        )
        found["step"] = max((at for at, step in enumerate(steps) if step.place == place), default=0)
        return found

    def _of_counting(self) -> CodeFinding | None:
        """Part 2 goes first, since its many digits say more. A crash or an endless run is taken to be its."""
        wrong = self._attempt.wrong
        numbers = sorted(wrong, reverse=True) or [2] * bool(self._run.error or self._run.timed_out)
        parts = [Part(number, wrong.get(number), self._run, self._watch) for number in numbers]
        sums = (of_sum(part, next((other for other in parts if other is not part), None)) for part in parts)
        return next(filter(None, chain(map(of_cycle, parts), sums)), None)
