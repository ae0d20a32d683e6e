"""Part 2 never ends"""

from pathlib import Path

SHAPES = [
    [(0, 0), (1, 0), (2, 0), (3, 0)],
    [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)],
    [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)],
    [(0, 0), (0, 1), (0, 2), (0, 3)],
    [(0, 0), (1, 0), (0, 1), (1, 1)],
]
jets = Path("input.txt").read_text().strip()


def fits(shape, x, y, tower):
    for dx, dy in shape:
        if x + dx < 0 or x + dx > 6 or y + dy < 0:
            return False
        if (x + dx, y + dy) in tower:
            return False
    return True


def drop(shape, tower, height, jet):
    x, y = 2, height + 3
    while True:
        step = -1 if jets[jet] == "<" else 1
        jet = (jet + 1) % len(jets)
        if fits(shape, x + step, y, tower):
            x += step
        if not fits(shape, x, y - 1, tower):
            break
        y -= 1
    for dx, dy in shape:
        tower.add((x + dx, y + dy))
        height = max(height, y + dy + 1)
    return height, jet


def height_after(rocks):
    tower, height, jet = set(), 0, 0
    for rock in range(rocks):
        height, jet = drop(SHAPES[rock % 5], tower, height, jet)
    return height


print("Part 1:", height_after(2022))
print("Part 2:", height_after(1_000_000_000_000))
