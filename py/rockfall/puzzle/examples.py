"""Patterns to try. All but the puzzle's example are generated: none is anyone's puzzle input."""

from random import Random
from typing import NamedTuple

from rockfall.puzzle.jets import EXAMPLE, PUZZLE_JETS
from rockfall.puzzle.rules import PUZZLE, Rules


class Exhibit(NamedTuple):
    """An odd pattern, and the rules under which it is odd."""

    jets: str
    rules: Rules = PUZZLE


# The gallery has a caption for each name, in web/panels/gallery/captions.json.
SHOWCASE = {
    "A bottomless shaft": Exhibit(">><><><>>><<"),
    "A deep well": Exhibit("<><><><><>>>>><<>><><><><><>><<>><><>"),
    "An open column": Exhibit("<"),
    "A needle": Exhibit("<>"),
    "A late start": Exhibit("<<>><<>><>><>><>>><><>><>"),
    "A false cycle": Exhibit(">>><<><>><>><<>><<><<<>>><><<>><>><<<><>"),
    "Three fronts": Exhibit("<>><>>", Rules(left=3, shapes=["#", "#\n#\n#"])),
    "A perfect fit": Exhibit(">>><<<<", Rules(width=6, left=0, shapes=["#\n#", "#\n#\n#\n#"])),
}


def examples() -> dict[str, str]:
    """Patterns by name, the puzzle's example first."""
    chance = Random(17)
    return {
        "Puzzle example": EXAMPLE,
        "10,091 random jets": "".join("<>"[chance.random() < 0.5] for _ in range(PUZZLE_JETS)),
        **{name: SHOWCASE[name].jets for name in ("An open column", "A deep well", "A bottomless shaft")},
    }
