"""Every place that a rock can be in near the top of the tower, worked out when a rock first gets that deep.

The top of the tower is one integer, with the highest row in the lowest bits and a whole number of
bytes to a row. Seen from the top like this, a rock's place is only a shape, a column and a depth:

    depth 0  . . . # . . .     above the tower: no bits
    depth 1  . . # # # . .     bits 0-7
    depth 2  . . . # . . .     bits 8-15        this plus is at depth 2

Each `Spot` holds that rock's bits and links to its neighbours. So a move is one attribute to
follow and one `&` to test, and a wall is a link from a spot to itself.
"""

from functools import lru_cache

from rockfall.puzzle.rules import MAX_SHAPE_SIZE, MAX_SHAPES, Shape
from rockfall.simulation.landing import Landing

WINDOW = 32  # rows that spots reach down; about one rock in a puzzle input falls further
FIRST_DEPTH = MAX_SHAPE_SIZE  # from here down no rock raises the top
_DEEPER = 3
FREE_PUSHES = 4  # pushes above the tower that one look-up covers, if the gap allows


class Spot(Landing):
    """A place in the window, which becomes the rock's landing if it can fall no further."""

    __slots__ = ("cells", "down", "landed", "left", "lift", "right", "under")

    # `_link` fills in the slots itself: calling a constructor for each spot took a third of a whole solve.
    __init__ = object.__init__

    left: Spot
    right: Spot
    down: Spot  # the spot itself, if there is none lower yet
    cells: int  # the rock's bits
    under: int  # the cells of `down`
    lift: int  # by how many bits a rock that rests here raises the top
    landed: int  # its bits once it has done so


def row_bytes(width: int) -> int:
    """How many bytes a row takes."""
    return (width + 7) // 8


def pack(shape: Shape, stride: int) -> int:
    """A shape at the left wall as one integer, top row in the lowest bits."""
    return sum(row << depth * stride for depth, row in enumerate(reversed(shape.rows)))


def free_pushes(gap: int) -> int:
    """How many of a rock's first pushes the entry tables cover."""
    return min(gap + 1, FREE_PUSHES)


def entry_table(shape: Shape, width: int, left: int, gap: int, depth: int = FIRST_DEPTH) -> list[Spot]:
    """A shape's spot after the free pushes, indexed by those jets as bits (1: right).

    The spots go down to `depth`, which is at least FIRST_DEPTH. `deepen` adds more.
    """
    spots = [_link(width, shape, -gap, depth)[left]]
    for push in range(free_pushes(gap)):
        if push:
            spots = [spot.down for spot in spots]
        spots = [spot.left for spot in spots] + [spot.right for spot in spots]
    return spots


shared_table = lru_cache(maxsize=2 * MAX_SHAPES)(entry_table)  # by shape, since varied rules have most in common


def deepen(width: int, spot: Spot) -> None:
    """Add a few rows of spots under the lowest so far, of which `spot` is one."""
    while spot.left is not spot:
        spot = spot.left
    for down in _link(width, spot.shape, spot.depth + 1, min(spot.depth + _DEEPER, WINDOW)):
        spot.down, spot.under = down, down.cells
        spot = spot.right


def _link(width: int, shape: Shape, least: int, most: int) -> list[Spot]:
    """Make a shape's spots from one depth to another, and return those of the least."""
    stride = 8 * row_bytes(width)
    bits = pack(shape, stride)
    columns = range(width - shape.width + 1)
    below: list[Spot] = []
    for depth in range(most, least - 1, -1):
        added = shape.height - depth if depth < shape.height else 0
        lift, landed = added * stride, bits << (depth + added - shape.height) * stride
        level: list[Spot] = []
        left = spot = Spot()
        for x in columns:
            if x:
                left, spot = spot, Spot()
            spot.shape, spot.x, spot.depth = shape, x, depth
            spot.added, spot.lift = added, lift
            spot.landed, spot.cells = landed, landed >> lift
            spot.left = left
            spot.right = left.right = spot
            if below:
                spot.down = down = below[x]
                spot.under = down.cells
            else:  # the lowest spots end the loop
                spot.down, spot.under = spot, -1
            level.append(spot)
            landed <<= 1
        if depth == WINDOW:  # and the window's edge holds a rock still, to hand it on
            for spot in level:
                spot.left = spot.right = spot
        below = level
    return below
