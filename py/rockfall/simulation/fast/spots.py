"""Every place that a rock can be in near the top of the tower, worked out once per set of rules.

The top of the tower is one integer, with the highest row in the lowest bits and a whole number of
bytes to a row. Seen from the top like this, a rock's place is only a shape, a column and a depth:

    depth 0  . . . # . . .     above the tower: no bits
    depth 1  . . # # # . .     bits 0-7
    depth 2  . . . # . . .     bits 8-15        this plus is at depth 2

Each `Spot` holds that rock's bits and links to its neighbours. So a move is one attribute to
follow and one `&` to test, and a wall is a link from a spot to itself.
"""

from functools import lru_cache

from rockfall.puzzle.rules import Rules, Shape
from rockfall.simulation.landing import Landing

WINDOW = 32  # rows that spots reach down; about one rock in a puzzle input falls further
FREE_PUSHES = 4  # pushes above the tower that one look-up covers, if the gap allows


class Spot(Landing):
    """A place in the window, which becomes the rock's landing if it can fall no further."""

    __slots__ = ("cells", "down", "landed", "left", "lift", "right", "under")

    left: "Spot"
    right: "Spot"
    down: "Spot"
    cells: int  # the rock's bits
    under: int  # the cells of `down`
    lift: int  # by how many bits a rock that rests here raises the top
    landed: int  # its bits once it has done so


def row_bytes(rules: Rules) -> int:
    """How many bytes a row takes."""
    return (rules.width + 7) // 8


def pack(shape: Shape, stride: int) -> int:
    """A shape at the left wall as one integer, top row in the lowest bits."""
    return sum(row << depth * stride for depth, row in enumerate(reversed(shape.rows)))


def free_pushes(rules: Rules) -> int:
    """How many of a rock's first pushes the entry tables cover."""
    return min(rules.gap + 1, FREE_PUSHES)


@lru_cache(maxsize=4)
def entry_tables(rules: Rules) -> tuple[list[Spot], ...]:
    """For each shape, its spot after the free pushes, indexed by those jets as bits (1: right)."""
    return tuple(_entries(rules, shape) for shape in rules.forms)


def _entries(rules: Rules, shape: Shape) -> list[Spot]:
    spots = [_spawn(rules, shape)]
    for push in range(free_pushes(rules)):
        if push:
            spots = [spot.down for spot in spots]
        spots = [spot.left for spot in spots] + [spot.right for spot in spots]
    return spots


def _spawn(rules: Rules, shape: Shape) -> Spot:
    """Link up all of a shape's spots, and return the one where it appears."""
    stride = 8 * row_bytes(rules)
    bits = pack(shape, stride)
    columns = range(rules.width - shape.width + 1)
    below: list[Spot] = []
    for depth in range(WINDOW, -rules.gap - 1, -1):
        added = max(shape.height - depth, 0)
        lift, landed = added * stride, bits << max(depth - shape.height, 0) * stride
        # Made bare and filled in here, since calling a constructor for each took a third of a whole solve.
        level = [Spot.__new__(Spot) for _ in columns]
        left = level[0]
        for x, spot in enumerate(level):
            spot.shape, spot.x, spot.depth = shape, x, depth
            spot.added, spot.lift = added, lift
            spot.landed, spot.cells = landed, landed >> lift
            if below:
                spot.left = left
                spot.right = left.right = spot
                spot.down = down = below[x]
                spot.under = down.cells
            else:  # the window's edge holds a rock still and ends the loop, which hands it on
                spot.left = spot.right = spot.down = spot
                spot.under = -1
            left = spot
            landed <<= 1
        below = level
    return below[rules.left]
