"""Patterns to try. All but the first are generated: none is anyone's puzzle input."""

from random import Random

from rockfall.puzzle.jets import EXAMPLE, PUZZLE_JETS


def examples() -> dict[str, str]:
    """Patterns by name, the puzzle's example first."""
    chance = Random(17)
    return {
        "Puzzle example": EXAMPLE,
        "10,091 random jets": "".join("<>"[chance.random() < 0.5] for _ in range(PUZZLE_JETS)),
        "An open column": "<",
        "A deep well": "<><><><><>>>>><<>><><><><><>><<>><><>",
        "A bottomless shaft": ">><><><>>><<",
    }
