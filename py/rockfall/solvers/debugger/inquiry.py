"""Finding where a solver first goes wrong, stage by stage, with as few more runs as will do."""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import Literal

from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.report import Report
from rockfall.puzzle.counts import PART_1
from rockfall.puzzle.jets import EXAMPLE
from rockfall.solution import solve
from rockfall.solvers.debugger.attempts import Attempt
from rockfall.solvers.debugger.explaining import endings, reading
from rockfall.solvers.debugger.explaining.cycles import of_cycle
from rockfall.solvers.debugger.explaining.findings import finding, sources
from rockfall.solvers.debugger.explaining.leftovers import of_old_jet, of_old_tower
from rockfall.solvers.debugger.explaining.parts import Part
from rockfall.solvers.debugger.explaining.repairs import Repair, Workshop
from rockfall.solvers.debugger.explaining.searches import of_crash_in_search, of_endless_loop, of_missed_skip, of_search
from rockfall.solvers.debugger.explaining.simulation import WrongRock, of_crash, of_height, of_unseen_fall
from rockfall.solvers.debugger.explaining.slips import first_odd_push, first_wrong_jet
from rockfall.solvers.debugger.explaining.sums import of_ending_in_sum, of_sum
from rockfall.solvers.debugger.explaining.tallies import of_tally
from rockfall.solvers.debugger.messages import CodeFinding
from rockfall.solvers.debugger.running.flows import find_skips
from rockfall.solvers.debugger.running.probes import Sight
from rockfall.solvers.debugger.running.run import SECOND, Run
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.watching.closeup import Closeup
from rockfall.solvers.debugger.watching.course import Course
from rockfall.solvers.debugger.watching.jets import SAMPLE
from rockfall.solvers.debugger.watching.opening import OPENING
from rockfall.solvers.debugger.watching.watch import Track, Watch

_LEAST_RUN = 0.4 * SECOND
_REPAIR_SECONDS = 0.2 * SECOND, 2.0 * SECOND  # the least and the most that is spent on trying edits


class Inquiry:
    """Follows the builds of an attempt that went wrong. `deadline` is the processor time by which to be done.

    The runs that find the stage and the rock may go past it, unless this `is_extra` to the user's own input.
    """

    def __init__(self, attempt: Attempt, deadline: float, *, is_extra: bool = False) -> None:
        self._attempt, self._deadline, self._is_extra = attempt, deadline, is_extra
        self._run, self._program = attempt.run, attempt.run.program
        self._pattern = attempt.truth.jets.pattern
        self._spellings = attempt.scout.spellings
        self._builds = sum(bool(build.sites.keys() & self._spellings) for build in attempt.scout.clock.builds)
        self._setting = replace(self._run.setting, sight=Sight(frozenset(self._spellings)))
        self.course = Course(attempt.truth)
        self._courses = {self._pattern: self.course}
        self._courses.setdefault(EXAMPLE, Course(solve(EXAMPLE)))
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
        found = (
            self._of_overrun()
            or self._of_stuck()
            or self._of_stray()
            or self._of_newline()
            or self._of_crash_in_fall()
            or self._of_unfollowed_jets()
            or self._of_counting()
            or self._of_numbers()
        )
        if not found and not self.tracks:
            for track in self._watch.tracks:
                if found := self._of_build(track):
                    found["jets"] = track.build.pattern
                    break
        return found

    @property
    def _left(self) -> float:
        return self._deadline - time.process_time()

    @property
    def _limit(self) -> float:
        """For one more run."""
        if self._is_extra:
            return max(self._left, _LEAST_RUN)
        if self._run.timed_out:
            return min(2 * self._attempt.scout.last_push + SECOND, max(self._run.limit / 4, 3 * SECOND))
        return 3 * self._run.seconds + 3 * SECOND

    def _follow(self) -> Watch:
        setting = replace(self._setting, sight=self._setting.sight._replace(skips=True))
        run = Run(setting, self._limit if self._spellings or self._run.error else 0)
        return Watch(run, self._courses, self._spellings, self._is_done)

    def _wraps_early(self, track: Track, following: Track) -> bool:
        """Whether what looked like the next build is this one going on, with jets that start over too soon."""
        is_same = following.stack == track.stack and (following.stale or track.parted)
        return is_same and track.build.pushes < len(track.build.pattern)

    def _is_done(self, track: Track) -> bool:
        if track.build.pattern != self._pattern:
            return False
        is_endless = self._run.timed_out and track.build.number >= self._builds - 1
        is_followed = track.follower.end is not None and track.follower.right > 0 and not track.skip.divisions
        return track.parted or track.stale or (is_endless and is_followed)

    def _of_build(self, track: Track) -> CodeFinding | None:
        follower = track.follower
        if track.stale:
            return of_old_tower(self._program, track)
        if follower.end == "emptied":
            course, division = self._courses[track.build.pattern], track.skip.division
            is_remainder = division and division.pushes <= course.pushes(follower.right + 1)
            return None if is_remainder else of_old_jet(self._program, track, course)
        if not track.parted:
            return None
        closeup = self._closeup(track, follower.right + 1)
        wrong = None if follower.height else WrongRock.find(closeup, follower.right)
        if not wrong and not follower.height:
            is_too_slow = closeup.run.timed_out and follower.layout and not reading.jets_read(track.build)
            return of_unseen_fall(self._program, follower.right + 1) if is_too_slow else None
        build, rock = closeup.build, wrong.wrong.rock if wrong else follower.right + 1
        odd = first_odd_push(build)
        if (read := reading.jets_read(build)) and odd is not None and odd <= closeup.course.pushes(rock):
            effect = f"So rock {rock:,} {wrong.landing}." if wrong else f"So the height goes wrong at rock {rock:,}."
            found = reading.of_jets(self._run, self._spellings, track, read, effect)
            found["rock"] = rock if wrong else None
            return found
        if wrong:
            return wrong.finding(self._repairs(track, closeup, [*wrong.places, *self._last_lines(closeup)]))
        return of_height(self._program, closeup.course, track, self._repairs(track, closeup, self._last_lines(closeup)))

    def _closeup(self, track: Track, rock: int) -> Closeup:
        return Closeup(
            Run(self._setting, self._limit + 3 * SECOND * (not self._is_extra)),
            self._courses,
            self._spellings,
            track,
            rock,
        )

    def _last_lines(self, closeup: Closeup) -> list[Place]:
        """All the lines, with the tests that a closeup saw first."""
        ran = dict.fromkeys(step.place for step in reversed(closeup.steps))
        tests = (place for place in ran if (statement := self._program.statement(place)) and statement.decides)
        return [*tests, *ran, *(statement.place for statement in self._program.statements)]

    def _repairs(self, track: Track, closeup: Closeup, places: Sequence[Place]) -> list[Repair]:
        # An earlier build that goes wrong, such as the example's, shows sooner whether an edit helps.
        tracks = self._watch.tracks
        first = next(at for at, each in enumerate(tracks) if each is track or (each.parted and each.follower.layout))
        seconds = min(max(self._left, _REPAIR_SECONDS[0]), _REPAIR_SECONDS[1])
        workshop = Workshop(self._setting, self._courses, self._spellings, tracks[: first + 1])
        return list(workshop.repairs(places, seconds, closeup.reached))

    def _of_overrun(self) -> CodeFinding | None:
        place = self._watch.clock.overrun
        if not place or not isinstance(self._run.error, IndexError) or self._run.stack[:1] != [place]:
            return None
        headline = (
            f"{self._program.where(place)} runs out of jets. After the last, the pattern starts again from the first."
        )
        return finding(
            self._program, "simulation", headline, blames=[(place, "takes each jet"), *sources(self._program, place)]
        )

    def _of_stuck(self) -> CodeFinding | None:
        if not self._watch.clock.stuck or self._attempt.right:
            return None
        place, index = self._watch.clock.stuck
        headline = f"{self._program.where(place)} takes jet {index + 1:,} again and again. Each push needs the next."
        blames = [*sources(self._program, place), (place, "takes each jet")]
        return finding(self._program, "simulation", headline, blames=blames)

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
        if (
            followed
            or run.timed_out
            or (self._watch.run.timed_out and self._spellings)
            or not run.supply.asked
            or not (run.error or attempt.wrong)
        ):
            return None
        if self.tracks and all(track.build.held and not reading.jets_read(track.build) for track in self.tracks):
            return None
        limit = self._limit if attempt.wrong else 2 * run.seconds + _LEAST_RUN
        other = Attempt(replace(run.setting, text=self._pattern), attempt.truth, limit)
        if (
            run.error
            and other.run.stack[:1] != run.stack[:1]
            and other.scout.clock.takings >= attempt.scout.clock.takings
        ):
            return reading.of_newline(run, "Without the newline, it does not crash there.")
        mended = [part for part in attempt.wrong if part in other.right]
        return reading.of_newline(run, f"Without the newline, part {mended[0]} is right.") if mended else None

    def _of_crash_in_fall(self) -> CodeFinding | None:
        run, track = self._run, self.tracks[-1] if self.tracks else None
        if not run.error or not run.stack or not track or isinstance(run.error, MemoryError) or track.skip.divisions:
            return None
        repeat = track.skip.repeat
        if repeat and track.build.pushes - repeat.again <= 1:
            return None
        rock = self.course.rocks(track.build.pushes - 1) + 1
        if track.follower.end == "enough" and find_skips(self._program):
            return None  # All that its rocks can do was right, so it has only gone on too long.
        if rock > OPENING and not endings.is_in_fall(run, track):
            return None
        closeup = self._closeup(track, rock)
        has_landed = rock > OPENING and track.build.pushes == self.course.pushes(rock)
        if has_landed and not endings.is_storing(run, closeup.tower_names):
            return None  # The search for a cycle may run in the same loop.
        places = [run.stack[0], *self._last_lines(closeup)]
        right = track.follower.right if track.follower.layout else 0
        return of_crash(closeup, run.stack, rock, right, self._repairs(track, closeup, places))

    def _of_numbers(self) -> CodeFinding | None:
        """Where too few rocks were seen, what `diagnose` makes of its answers, unless that is only a lead."""
        if self.rocks >= PART_1 or not self._attempt.wrong or self._is_extra:
            return None
        report = Report(Case(self._attempt.truth), self._attempt.printed)
        for _ in report.work():
            if self._left < 0 and report.has_verdict:
                break
        verdict = report.verdict
        if not verdict.stage or verdict.sureness == "lead":
            return None
        return finding(self._program, verdict.stage, verdict.headline, [verdict.summary])

    def _of_unfollowed_jets(self) -> CodeFinding | None:
        """Jets that are not the pattern's, in a build that gets to the odd one unseen, or before it skips."""
        scouted = [build for build in self._attempt.scout.clock.builds if build.pattern == self._pattern]
        for track in self.tracks if self._attempt.wrong or self._run.timed_out else ():
            is_cut_short = self._watch.run.timed_out and track is self._watch.tracks[-1] and not track.follower.end
            # Where no rock was seen, a stray value may be one that a parser passes over.
            odd = first_odd_push(scouted[-1]) if is_cut_short and scouted else first_wrong_jet(track.build)
            read = reading.jets_read(track.build)
            has_skipped = track.skip.division and track.skip.division.pushes > (odd or 0)
            if read and odd is not None and (is_cut_short or track.follower.end == "lost" or has_skipped):
                return reading.of_jets(self._run, self._spellings, track, read, f"So push {odd + 1:,} goes wrong.")
        return None

    def _of_counting(self) -> CodeFinding | None:
        """Part 2 goes first, since its many digits say more. A crash, no end or no answer is taken to be its."""
        wrong = self._attempt.wrong
        is_unfinished = bool(self._run.error or self._run.timed_out or not self._attempt.printed)
        numbers = sorted(wrong, reverse=True) or [2] * is_unfinished
        parts = [Part(number, wrong.get(number), self._run, self._watch, self._attempt.right) for number in numbers]
        sums = (of_sum(part, next((other for other in parts if other is not part), None)) for part in parts)
        found = next(filter(None, chain(map(of_tally, parts), map(of_cycle, parts), sums)), None)
        scout = self._attempt.scout
        if found or not scout.clock.builds:
            return found
        dropped = self.course.rocks(scout.clock.builds[-1].pushes)
        has_missed_skip = 2 in numbers and not scout.has_skipped and not self._run.error
        return self._of_ending(dropped) or (of_missed_skip(parts[0], dropped) if has_missed_skip else None)

    def _of_ending(self, dropped: int) -> CodeFinding | None:
        """A run whose rocks are right, and that crashes or is stopped on its way to part 2."""
        run, scout = self._run, self._attempt.scout
        if not (run.timed_out or run.error) or 2 in self._attempt.printed:
            return None
        part = Part(2, None, run, self._watch, self._attempt.right)
        if part.skip.division:
            return of_ending_in_sum(part, dropped)
        if run.error:
            return of_search(part, dropped) or of_crash_in_search(part)
        return of_search(part, dropped) if scout.is_dropping else of_endless_loop(part)
