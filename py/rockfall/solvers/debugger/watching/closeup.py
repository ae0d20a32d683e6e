"""A run that looks closely at a few rocks: the tower, the numbers and the lines run, at every push."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from rockfall.solvers.debugger.running.flows import aliases
from rockfall.solvers.debugger.running.run import SECOND, Run
from rockfall.solvers.debugger.watching.course import Course
from rockfall.solvers.debugger.watching.jets import SAMPLE, Build, Clock, Spelling
from rockfall.solvers.debugger.watching.positions import positions
from rockfall.solvers.debugger.watching.reader import Reader
from rockfall.solvers.debugger.watching.steps import Jump, Recorder
from rockfall.solvers.debugger.watching.variables import Address, fetch, variables
from rockfall.solvers.debugger.watching.watch import Track

_BEFORE, _AFTER = 10, 12  # rocks around the suspect
_ENOUGH = 0.3 * SECOND  # of tracing, after which a sample of jets past the suspect will do
_STEPPED = 2  # rocks before the suspect whose variables are kept too


class Moment(NamedTuple):
    """The solver just before a push, and the `jumps` from line to line that it then made up to the next.

    `raised` is as in `Reader`. `numbers` has whatever may be the height or the rock's column.
    """

    push: int
    rows: list[int] | None
    raised: int
    numbers: dict[Address, int]
    jumps: Counter[Jump]


class Closeup:
    """The `moments` of one track around the rock `suspect`, from the moment at which `first` rocks are at rest.

    `tower_names` are the variables that hold the tower. It took `reached` seconds to get to the first moment.
    """

    def __init__(
        self, run: Run, courses: Mapping[str, Course], spellings: dict[int, Spelling], track: Track, suspect: int
    ) -> None:
        self.run, self.build, self.layout = run, track.build, track.follower.layout
        self.lift = track.follower.lift
        self.course = course = courses[track.build.pattern]
        self.first = max(suspect - 1 - _BEFORE, 0)
        self.moments: list[Moment] = []
        self.tower_names: set[str] = set()
        self.reached = 0.0
        self._reader = self.layout and Reader(self.layout)
        self._pushes = range(course.pushes(self.first), course.pushes(suspect + _AFTER))
        self._stepped = range(course.pushes(max(suspect - 1 - _STEPPED, 0)), course.pushes(suspect + 1))
        self._needed = course.pushes(suspect) + SAMPLE
        self._recorder = Recorder(run.program, detailed=False)
        self.steps = self._recorder.steps
        run.go(Clock(list(courses), spellings, self._on_push).probe)
        self._recorder.stop()
        self.tower_names = aliases(run.program, self.tower_names)

    def _on_push(self, build: Build) -> None:
        if (build.number, build.pushes) < (self.build.number, self._pushes.start):
            return
        if build.number > self.build.number or build.pushes not in self._pushes:
            self.run.stop()
        self.reached = self.reached or self.run.seconds
        if build.pushes > self._needed and self.run.seconds > self.reached + _ENOUGH:
            self.run.stop()
        self.build, program, recorder = build, self.run.program, self._recorder
        recorder.stop()  # or our own calls would be slowed too
        found = variables(program)
        rows, raised = None, 0
        if self.layout and self._reader:
            tower = fetch(program, self.layout.address)
            rows, raised = self._reader.read(tower), self._reader.raised
            self.tower_names |= {address[-1] for address, value in found.items() if value is tower}
        recorder.begin_push(build.pushes)
        self.moments.append(Moment(build.pushes, rows, raised, positions(found), recorder.jumps))
        recorder.detailed = build.pushes in self._stepped
        recorder.start()
