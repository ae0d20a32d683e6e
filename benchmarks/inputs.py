"""Seeded inputs for the benchmarks."""

from random import Random

from rockfall import Rules
from rockfall.puzzle.jets import PUZZLE_JETS
from rockfall.puzzle.rules import MAX_GAP, MAX_SHAPE_SIZE, MAX_SHAPES, MAX_WIDTH


def pattern(seed: int, length: int = PUZZLE_JETS) -> str:
    """Jets by coin toss."""
    return "".join(Random(seed).choices("<>", k=length))


def rule_set(seed: int) -> tuple[str, Rules]:
    """Up to 100 jets, and rules drawn evenly from the whole range that Rockfall takes."""
    random = Random(seed)
    width = random.randint(2, MAX_WIDTH)
    size = random.randint(1, min(width, MAX_SHAPE_SIZE))
    shapes = [_shape(random, size) for _ in range(random.randint(1, MAX_SHAPES))]
    widest = max(shape.width for shape in Rules(width, 0, 0, shapes).parsed_shapes)
    rules = Rules(width, random.randint(0, width - widest), random.randint(0, MAX_GAP), shapes)
    return pattern(random.getrandbits(32), random.randint(1, 100)), rules


def _shape(random: Random, size: int) -> str:
    """The cells of a random walk in a box of that size."""
    x, y = random.randrange(size), random.randrange(size)
    cells = {(x, y)}
    for _ in range(random.randint(0, size * size)):
        dx, dy = random.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
        if 0 <= x + dx < size and 0 <= y + dy < size:
            x, y = x + dx, y + dy
            cells.add((x, y))
    return "\n".join("".join(".#"[(x, y) in cells] for x in range(size)) for y in range(size))
