"""Findings for a second part that begins with something that the first left behind."""

from rockfall.solvers.debugger.explaining.findings import finding, sources
from rockfall.solvers.debugger.messages import CodeFinding
from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.watching.course import Course
from rockfall.solvers.debugger.watching.jets import SAMPLE
from rockfall.solvers.debugger.watching.watch import Track


def of_old_tower(program: Program, track: Track) -> CodeFinding:
    """For a build that begins on the last one's tower."""
    headline = "The solver starts again from the first jet, but on the tower that it has already built."
    blames = [(place, "starts this tower") for place in track.stack[-1:]]
    return finding(program, "simulation", headline, ["Each part needs an empty chamber."], blames)


def of_old_jet(program: Program, track: Track, course: Course) -> CodeFinding | None:
    """For a build whose tower is emptied, unless its jets start over then too."""
    build, start = track.build, course.pushes(track.follower.right + 1)
    if len(taken := "".join(build.taken[start : start + SAMPLE])) < SAMPLE or build.pattern.startswith(taken):
        return None
    headline = "The solver starts again with an empty chamber, but not from the first jet."
    details = [f"It goes on from jet {start % len(build.pattern) + 1:,}, where its last tower left off."]
    return finding(
        program, "simulation", headline, details, [(build.place, "takes each jet"), *sources(program, build.place)]
    )
