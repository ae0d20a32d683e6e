"""Mistakes in moving a rock and in keeping the tower."""

from functools import partial

from rockfall.diagnosis.mistakes import chambers
from rockfall.diagnosis.mistakes.catalogue.reading import PRINT_JETS
from rockfall.diagnosis.mistakes.mistake import Family, Method, Mistake
from rockfall.diagnosis.mistakes.sums import stacked, top_of_last_rock
from rockfall.puzzle.rules import Rules

_FALL = (
    "while True:\n"
    '    dx = -1 if jets[jet] == "<" else 1\n'
    "    jet = (jet + 1) % len(jets)\n"
    "    if fits(x + dx, y):\n"
    "        x += dx\n"
    "    if not fits(x, y - 1):\n"
    "        break\n"
    "    y -= 1"
)
_FITS = (
    "def fits(x, y):\n"
    "    cells = {(x + dx, y + dy) for dx, dy in shape}\n"
    "    inside = all(0 <= x < 7 and y >= 0 for x, y in cells)\n"
    "    return inside and not cells & tower  # every cell so far"
)
_KEEP_ALL = (
    "Drop 5,000 rocks as you do now, and again with every filled cell kept in a set. The heights must all agree."
)

FALL_FIRST = Family(
    "move-order",
    "simulation",
    "Rocks fall before they are pushed",
    "A rock must be pushed first and fall second. Falling first costs it one push, just as if it appeared a row lower.",
    "Log the first rock's moves. It must begin with a push, and meet four jets in all.",
    _FALL,
)
LATE_PUSH = Family(
    "move-order",
    "simulation",
    "A rock is pushed once more after landing",
    "A rock rests as soon as it cannot fall. Here the loop goes on to push it once more, which uses up another jet.",
    "Log the first rock's moves. Nothing may follow the fall that fails.",
    _FALL,
)
BLOCKED = Family(
    "jet-index",
    "simulation",
    "A blocked push keeps its jet",
    "A blocked push does nothing, but it still uses up its jet. Here the same jet is tried again.",
    PRINT_JETS,
    _FALL,
)
BETWEEN_ROCKS = Family(
    "jet-index",
    "simulation",
    "The jet index slips between rocks",
    "Each rock must go on with the jet after the last one used. An index that is advanced at the end of the loop, or "
    "declared inside it, goes wrong when a rock lands.",
    PRINT_JETS,
    _FALL,
)
STRIDE = Family(
    "jet-index",
    "simulation",
    "Falling uses up a jet too",
    "Only a push uses a jet. Here a fall does too, so every second jet is lost.",
    PRINT_JETS,
    _FALL,
)
THROUGH = Family(
    "push-through",
    "simulation",
    "Pushes are tested against walls only",
    "A push must be tested against resting rocks as well as the walls. Here a rock can be pushed into another.",
    "When a rock rests, assert that all of its cells were empty.",
    _FITS,
)
ERASED = Family(
    "erased-cells",
    "simulation",
    "A landing rock erases resting rock",
    "The empty cells around a landing rock are written into the tower too, and wipe out the rock that was there. "
    "Later rocks can fall into the holes.",
    "Count the filled cells after each rock. The count must rise by exactly that rock's cells.",
    "for dx, dy in shape:  # its filled cells only\n    tower.add((x + dx, y + dy))",
)
LAST_ROCK = Family(
    "height-from-last-rock",
    "simulation",
    "The height is taken from the last rock",
    "A rock can rest well below the top, so the height is the greater of the old height and that rock's top. Here it "
    "is the rock's top alone.",
    "Log the height after each rock, and assert that it never goes down.",
    "height = max(height, y + shape_height)",
)
STACKED = LAST_ROCK._replace(
    title="Each rock adds its whole height",
    explanation="A rock that slides down beside others adds fewer rows than it has, or none. Here each adds them all.",
    confirm=_KEEP_ALL,
)
SOLID = Family(
    "solid-columns",
    "simulation",
    "Only the height of each column is kept",
    "The height of each column is not enough: a jet can push a rock sideways under an overhang. Here the space under "
    "every overhang counts as rock.",
    _KEEP_ALL,
    _FITS,
)
FORGETFUL = Family(
    "solid-columns",
    "simulation",
    "Old rows are thrown away too soon",
    "Old rows are thrown away while a rock can still reach them, so a rare deep fall is stopped short.",
    _KEEP_ALL,
    _FITS,
)


def _lower(rules: Rules) -> dict[str, int]:
    return {"gap": rules.gap - 1}


def _keeps(rows: int, weight: int) -> Mistake:
    simulator = partial(chambers.KeepsTopRows, kept=rows)
    title = f"Only the top {rows} rows are kept"
    return Mistake(FORGETFUL, f"keeps-{rows}", weight, title, simulator=simulator, depth=rows)


MISTAKES = (
    Mistake(FALL_FIRST, "fall-first", 12, "Rocks fall before they are pushed", rules=_lower),
    Mistake(STRIDE, "every-move", 3, "Falling uses up a jet too", jets=lambda jets: (jets * 2)[::2]),
    Mistake(
        LAST_ROCK,
        "reported",
        20,
        "The answer is the top of the last rock",
        methods=(Method(top_of_last_rock),),
        logged=True,
    ),
    Mistake(STACKED, "stacked", 8, STACKED.title, methods=(Method(stacked),), logged=True),
    Mistake(LAST_ROCK, "tracked", 28, "The height follows the last rock", simulator=chambers.HeightOfLastRock),
    Mistake(ERASED, "corners", 50, "A rock's empty corners erase resting rock", simulator=chambers.ErasesCorners),
    Mistake(ERASED, "square", 5, "A square around each rock is erased", simulator=chambers.ErasesSquare),
    Mistake(ERASED, "rows", 4, "A rock's rows replace the tower's", simulator=chambers.ErasesRows),
    Mistake(SOLID, "heights-only", 30, "Only the height of each column is kept", simulator=chambers.SolidColumns),
    Mistake(THROUGH, "walls-only", 18, "Pushes are tested against walls only", simulator=chambers.PushesThroughRock),
    Mistake(BLOCKED, "blocked", 10, "A blocked push keeps its jet", simulator=chambers.KeepsBlockedJet),
    Mistake(BLOCKED, "by-rock", 3, "A push that a rock blocks keeps its jet", simulator=chambers.KeepsJetBlockedByRock),
    Mistake(BETWEEN_ROCKS, "landing", 14, "A rock's last jet is used again", simulator=chambers.KeepsLandingJet),
    Mistake(BETWEEN_ROCKS, "skipped", 5, "A jet is skipped after each rock", simulator=chambers.SkipsJetOnLanding),
    Mistake(BETWEEN_ROCKS, "reset", 9, "The jets start over for each rock", simulator=chambers.RestartsJets),
    Mistake(LATE_PUSH, "late-push", 4, "A rock is pushed once more after landing", simulator=chambers.PushAfterLanding),
    Mistake(
        LATE_PUSH,
        "fall-first-late-push",
        5,
        "Rocks fall first, and are pushed even after landing",
        rules=_lower,
        simulator=chambers.PushAfterLanding,
    ),
    Mistake(
        FORGETFUL,
        "lowest-column",
        22,
        "Rows below the lowest column's top are dropped",
        simulator=chambers.KeepsRowsAboveLowestColumn,
    ),
    *(_keeps(rows, 12) for rows in (10, 16, 20, 30, 32, 40, 50)),
    *(_keeps(rows, 6) for rows in (8, 15, 25, 64, 100)),
)
