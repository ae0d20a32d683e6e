"""The lines that had a hand in a slip, the likeliest first, by the weight of their clues."""

from rockfall.solvers.debugger.explaining.clues import Clues
from rockfall.solvers.debugger.explaining.findings import Blame
from rockfall.solvers.debugger.explaining.slips import Kind

_COLUMNS: dict[Kind, int] = {"shape": 0, "appears": 1, "push": 2, "fall": 3, "unseen": 3, "jet": 4, "forgets": 5}

# Each clue's words, the most telling first, and its weight for each kind of slip. The weights are log odds, rounded
# from a fit to one-line bugs planted in public solvers. The last two columns, `guards` and `pushes` are partly judged.
_CLUES: dict[str, tuple[str, tuple[float, ...]]] = {
    "removes": ("can take cells out of the tower", (0.5, 0, 0.5, 0.5, 0, 6)),
    "drifts": ("sets a height that parts from the tower's", (1.5, 1.5, 1, 1, 0, 1)),
    "shape": ("gives this rock's shape", (4.5, 1.5, 3.5, 2.5, 0, 0)),
    "jets": ("decides which jet is taken", (-0.5, 0, -0.5, -0.5, 6, 0)),
    "unusual": ("acts differently here than in similar moves that went right", (-0.5, 0.5, 2, 0.5, 0.5, 0.5)),
    "only": ("runs only for rocks of this shape", (3.5, 0.5, 1.5, 2.5, 1, 1)),
    "obstacle": ("decides this move", (0, 0, 1, 1, 0, 0.5)),
    "guards": ("decides whether the rock moves", (0, 0, 1.5, 1, 0, 0)),
    "between": ("runs just before the rock appears", (2, 3, 0.5, 0.5, 1, 2)),
    "move": ("goes into this move", (1.5, 1.5, 3, 3.5, 1.5, 1.5)),
    "setup": ("sets up what the first rocks use", (1.5, 0.5, 0, 1, 1, 0)),
    "pushes": ("", (0, 0, 1.5, -1, 0, 0)),
    "seldom": ("", (1.5, 1, 1, 0, 0.5, 0.5)),
    "works": ("", (1, 0.5, 0.5, 0.7, 0, 0.5)),
    "numbers": ("", (2, 1.5, 1.5, 0.3, 1.5, 1)),
    "start": ("", (0.5, 2, 1, 1, 0, 0)),
}
_TELLING = 0.7  # a clue that holds less than this is not put into words


def suspects(clues: Clues, kind: Kind) -> list[Blame]:
    """Every line that bears on the rocks, with its best evidence."""
    weights = {clue: row[_COLUMNS[kind]] for clue, (_, row) in _CLUES.items()}
    ranked = sorted(clues.by_line(), key=lambda line: -sum(weights[clue] * line[1][clue] for clue in weights))
    blames = []
    for place, shares in ranked:
        held = (words for clue, (words, _) in _CLUES.items() if words and weights[clue] > 0 and shares[clue] > _TELLING)
        blames.append((place, next(held, "sets what the fall reads")))
    return blames
