"""Mistakes in moving a rock and in keeping the tower."""

from functools import partial

from rockfall.diagnosis.mistakes import chambers
from rockfall.diagnosis.mistakes.mistake import Family, Method, Mistake
from rockfall.diagnosis.mistakes.sums import top_of_last_rock
from rockfall.puzzle.rules import Rules

FALL_FIRST = Family(
    "move-order",
    "A rock must be pushed first and fall second. Falling first costs it one push, just as if it appeared a row lower.",
    "Log the first rock's moves. It must begin with a push, and meet one more jet than there are empty rows under it.",
)
LATE_PUSH = Family(
    "move-order",
    "A rock rests as soon as it cannot fall. Here the loop goes on to push it once more, which uses up another jet.",
    "Log the first rock's moves. Nothing may follow the fall that fails.",
)
BLOCKED = Family(
    "jet-index",
    "A blocked push does nothing, but it still uses up its jet. Here the same jet is tried again.",
    "Log the jet index at every push. It must go up by one each time, blocked or not.",
)
BETWEEN_ROCKS = Family(
    "jet-index",
    "Each rock must go on with the jet after the last one used. An index that is advanced at the end of the loop, "
    "or declared inside it, goes wrong when a rock lands.",
    "Log the jet index at every push. It must go up by one each time, also from one rock to the next.",
)
STRIDE = Family(
    "jet-index",
    "Only a push uses a jet. Here a fall does too, so every second jet is lost.",
    "Log the jet index at every push. It must go up by one each time.",
)
THROUGH = Family(
    "push-through",
    "A push must be tested against resting rocks as well as the walls. Here a rock can be pushed into another.",
    "When a rock rests, assert that all of its cells were empty.",
)
ERASED = Family(
    "erased-cells",
    "The empty cells around a landing rock are written into the tower too, and wipe out the rock that was there. "
    "Later rocks can fall into the holes.",
    "Count the filled cells after each rock. The count must rise by exactly that rock's cells.",
)
LAST_ROCK = Family(
    "height-from-last-rock",
    "A rock can rest well below the top, so the height is the greater of the old height and that rock's top. "
    "Here it is the rock's top alone.",
    "Log the height after each rock, and assert that it never goes down.",
)
SOLID = Family(
    "solid-columns",
    "The height of each column is not enough: a jet can push a rock sideways under an overhang. "
    "Here the space under every overhang counts as rock.",
    "Keep every filled cell in a set, test against that instead, and see whether the answer changes.",
)
FORGETFUL = Family(
    "solid-columns",
    "Old rows are thrown away while a rock can still reach them, so a rare deep fall is stopped short.",
    "Keep every row for a run of a few thousand rocks, and see whether the heights change.",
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
