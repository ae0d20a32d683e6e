"""The catalogue itself: each step to confirm a mistake fails for it, and the quick ways to run one are exact."""

from functools import cache
from itertools import islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rockfall import solve
from rockfall.basics.jobs import finish
from rockfall.diagnosis.matching.case import PARTS, Case
from rockfall.diagnosis.matching.course import is_on_course, keeps_pace
from rockfall.diagnosis.matching.patterns import generate, tame_patterns
from rockfall.diagnosis.mistakes.catalogue import MISTAKES
from rockfall.diagnosis.mistakes.mistake import Method, Mistake
from rockfall.diagnosis.mistakes.runs import Run, Setup
from rockfall.diagnosis.mistakes.sums import Ledger
from rockfall.puzzle.jets import EXAMPLE, PUZZLE_JETS
from rockfall.puzzle.rules import PUZZLE
from support.samples import case, patterns

NO_MISTAKE = Mistake(MISTAKES[0].family, "none", 0, "")


@cache
def cases():
    """Between them, every mistake matters: by a trap for keys, a remainder of 0, a deep well, or by chance."""
    named = [case(name)["jets"] for name in ("puzzle-size-fools-outline+jet", "deep-well", "fools-top-30")]
    return [Case(solve(jets)) for jets in (named[0], EXAMPLE, *named[1:], *(generate(200, n) for n in range(12)))]


class Solver:
    """A solver with one mistake, and what its author can make it print."""

    def __init__(self, case, mistake, method):
        self.case, self.mistake, self.method = case, mistake, method
        self.input = case.truth.jets.pattern
        self.run = case.run(mistake) or case.true_run
        self.jets = self.run.setup.jets

    def answer(self, rocks):
        return finish(self.case.total(self.run, self.method, rocks))

    def direct(self, rocks):
        return self.case.truth.height(rocks)

    @property
    def cycle(self):
        """As its sum has it."""
        found = finish(self.case.cycle(self.run, self.method))
        measure = getattr(self.method.total, "measure", None)
        return measure(Ledger(self.run.height, found, self.case.truth)) if measure else found

    def falls(self, count, jets=None):
        """Each rock's shape, moves, and the rows before and after it."""
        setup = self.mistake.setup(jets, PUZZLE) or Setup(jets, PUZZLE) if jets else self.run.setup
        chamber = setup.start()
        for _ in range(count):
            shape, before = chamber.shape, [*chamber.rows[-200:]]
            low = len(chamber.rows) - len(before)
            moves = list(chamber.moves())
            yield shape, moves, low, before, chamber.rows[low:]

    def first_moves(self, jets=None):
        return next(self.falls(1, jets))[1]

    def shapes(self, count):
        return [shape for shape, *_ in self.falls(count)]


def pushes(moves):
    return [move for move in moves if move.kind in ("push", "blocked")]


def cells(rows):
    return sum(row.bit_count() for row in rows)


def lands_on_empty_cells(solver):
    for shape, moves, low, before, _ in solver.falls(500):
        _, x, y, _ = moves[-1]
        if any(row << x & old for row, old in zip(shape.rows, before[y - low :], strict=False)):
            return False
    return True


def meets_the_input(solver):
    met = "".join(solver.jets[move.jet] for _, moves, *_ in solver.falls(100) for move in pushes(moves))
    return (solver.input * len(met)).startswith(met)


def ends_with_the_failed_fall(solver):
    *_, before, last, _ = solver.first_moves()
    return (before.kind, last.kind in ("push", "blocked")) == ("fall", True)


def cycle_holds(solver):
    cycle = solver.cycle
    later = range(cycle.start + cycle.period, cycle.start + cycle.period + 5001)
    return all(solver.direct(n) - solver.direct(n - cycle.period) == cycle.gain for n in later)


def same_jet_at_both_ends(solver):
    cycle, rock = solver.cycle, solver.case.truth.tower.rock
    return rock(cycle.start + 1).jet == rock(cycle.start + cycle.period + 1).jet


def stops_on_the_count(solver):
    # One more rock may add no row, so the step watches the rocks and not the height.
    cycle = solver.cycle
    rocks = cycle.start + 10 * cycle.period
    return solver.method.total(Ledger(int, cycle, solver.case.truth), rocks) == rocks


def asks_for(solver):
    asked = []
    ledger = Ledger(lambda rocks: asked.append(rocks) or 0, solver.cycle, solver.case.truth)
    solver.method.total(ledger, 10**12)
    return asked[0]


def heights(solver, count):
    finish(solver.run.reach(count))
    if solver.mistake.logged:
        return [solver.answer(n) for n in range(1, count + 1)]
    return [solver.run.height(n) for n in range(1, count + 1)]


# Words from each step, and whether a solver passes it.
STEPS = {
    "It must be the number of jets in your input.": lambda s: len(s.jets) == len(s.input),
    "less one, and go on from 0": lambda s: len(s.jets) - 1 == len(s.input) - 1,
    "two empty columns to its left and three empty rows": lambda s: (
        (s.run.setup.rules.left, s.first_moves()[0].y) == (2, 3)
    ),
    "Run the pattern > and draw": lambda s: s.first_moves(">")[-1].x == 3,
    "Run the pattern < and draw": lambda s: s.first_moves("<")[-1].x == 0,
    "The J has its long side at the bottom": lambda s: s.shapes(3)[2].picture == "..#\n..#\n###",
    "count the cells of the second": lambda s: len(s.shapes(2)[1].cells) == 5,
    "shapes of the first six rocks": lambda s: "".join(shape.name for shape in s.shapes(6)) == "-+J|#-",
    "meet four jets in all": lambda s: len(pushes(s.first_moves())) == 4,
    "Nothing may follow the fall that fails": ends_with_the_failed_fall,
    "every jet that the first 100 rocks meet": meets_the_input,
    "all of its cells were empty": lands_on_empty_cells,
    "must rise by exactly that rock's cells": lambda s: all(
        cells(after) - cells(before) == len(shape.cells) for shape, _, _, before, after in s.falls(500)
    ),
    "never goes down": lambda s: all(one <= other for one, other in pairwise(heights(s, 100))),
    "every filled cell kept in a set": lambda s: heights(s, 5000) == [s.direct(n) for n in range(1, 5001)],
    "must then hold the first shape and nothing else": lambda s: s.answer(1) == 1,
    "The height must be that rock's own": lambda s: s.answer(1) == 1,
    "each count from 10,000 to 10,010": lambda s: all(s.answer(n) == s.direct(n) for n in range(10_000, 10_011)),
    "no rock dropped after the skip": stops_on_the_count,
    "a 1 and twelve zeros": lambda s: asks_for(s) == 10**12,
    "drop 5,000 more rocks without skipping": cycle_holds,
    "jet index at both ends": same_jet_at_both_ends,
    "Run part 2 alone": lambda s: s.answer(10**12) == s.direct(10**12),
    "Each must have 13 digits": lambda s: len(str(asks_for(s))) == len(str(s.answer(10**12))) == 13,
    "must rise by exactly the gain": lambda s: s.answer(10**12 + s.cycle.period) - s.answer(10**12) == s.cycle.gain,
}


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake.name)
def test_the_step_to_confirm_a_mistake_fails_for_it_and_for_no_right_solver(mistake):
    (passes,) = [step for words, step in STEPS.items() if words in mistake.family.confirm]

    def is_wrong(solver):
        printed = solver.answer(10**12)
        return printed is not None and (printed != solver.direct(10**12) or mistake.variant == "plus-hollow")

    methods = {method.total: method for method in reversed(mistake.methods)}.values()  # each sum, with its first key
    tried = mistake.methods if mistake.methods[0].rerun else methods
    wrong = [next(filter(is_wrong, (Solver(each, mistake, method) for each in cases())), None) for method in tried]
    assert any(wrong), "it matters on no input"
    for solver in filter(None, wrong):
        assert not passes(solver)
        assert passes(Solver(solver.case, NO_MISTAKE, Method()))


SIMULATORS = [mistake for mistake in MISTAKES if mistake.in_simulation and (mistake.is_slow or mistake.depth)]


@given(patterns(60), st.sampled_from(SIMULATORS))
def test_a_run_has_the_heights_of_its_plain_simulator(jets, mistake):
    setup = mistake.setup(jets, PUZZLE)
    run, chamber = Run(setup), setup.start()
    finish(run.reach(300))
    for rocks in range(1, 301):
        chamber.drop()
        assert run.height(rocks) == chamber.height


@pytest.mark.parametrize("mistake", [each for each in SIMULATORS if each.depth], ids=lambda each: each.variant)
def test_a_floor_stops_the_rocks_of_a_deep_well_as_the_plain_simulator_does(mistake):
    setup = mistake.setup(case("deep-well")["jets"], PUZZLE)
    run, chamber = Run(setup), setup.start()
    finish(run.reach(PARTS[2]))
    assert run.cycle
    assert not run.pushes
    for rocks in range(1, 1001):
        chamber.drop()
        assert run.height(rocks) == chamber.height


def test_a_long_pattern_is_simulated_once_for_each_mistake():
    each = Case(solve("<>>" + "<><<>" * 40_000))
    quick = [mistake for mistake in MISTAKES if mistake.rules and not mistake.is_slow]
    first = list(map(each.run, quick))
    assert len(set(first)) > 15
    assert list(map(each.run, quick)) == first


def test_a_floor_leaves_the_true_tables_alone():
    well = Case(solve(case("deep-well")["jets"]))
    shallow = next(mistake for mistake in MISTAKES if mistake.depth)
    assert finish(well.answer(well.run(shallow), Method(), 1)) != well.right(1)
    assert solve(case("deep-well")["jets"]).height(2022) == well.right(1)


def test_no_mistake_is_given_up_on_its_own_answer_or_left_undecided():
    for truth in islice(tame_patterns(PUZZLE_JETS, 5), 3):
        each = Case(truth)
        for mistake in SIMULATORS:
            for part, rocks in PARTS.items() if (run := each.run(mistake)) else ():
                assert finish(is_on_course(truth, run, rocks, finish(each.answer(run, Method(), part))))
            if run and mistake.is_slow:
                assert finish(keeps_pace(truth, Run(run.setup), [run.cycle.period]))
        far = each.run(SIMULATORS[-1])
        assert not finish(is_on_course(truth, Run(far.setup), 2022, 2000))
        assert not finish(keeps_pace(truth, Run(far.setup), [truth.cycle.period * 2]))
