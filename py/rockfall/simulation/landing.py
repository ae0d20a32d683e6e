"""What the fast simulator records of each rock."""

from rockfall.puzzle.rules import Shape


class Landing:
    """Where a rock rests: `depth` rows below the old top, which it raises by `added`."""

    __slots__ = ("added", "depth", "shape", "x")

    def __init__(self, shape: Shape, x: int, depth: int) -> None:
        self.shape = shape
        self.x = x
        self.depth = depth
        self.added = shape.height - depth if depth < shape.height else 0
