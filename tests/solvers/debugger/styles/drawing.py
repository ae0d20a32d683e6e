"""Rows of characters between walls, the top one first, with the falling rock drawn in. The jets go round a deque."""

from collections import deque
from pathlib import Path

PICTURES = ["@@@@", ".@.\n@@@\n.@.", "..@\n..@\n@@@", "@\n@\n@\n@", "@@\n@@"]
gusts = deque(Path(__file__).with_suffix(".in").read_text().split()[0])
grid = [list("+-------+")]


def shift(cells, down, right):
    moved = [(row + down, column + right) for row, column in cells]
    for row, column in moved:
        if grid[row][column] not in ".@":
            return cells
    for row, column in cells:
        grid[row][column] = "."
    for row, column in moved:
        grid[row][column] = "@"
    return moved


for number in range(2022):
    lines = [*PICTURES[number % 5].split("\n"), "", "", ""]
    grid[:0] = [list(f"|..{line:.<5}|") for line in lines]
    cells = [(row, column) for row in range(4) for column in range(9) if grid[row][column] == "@"]
    while True:
        gust = gusts[0]
        gusts.rotate(-1)
        cells = shift(cells, 0, 1 if gust == ">" else -1)
        before, cells = cells, shift(cells, 1, 0)
        if before is cells:
            break
    for row, column in cells:
        grid[row][column] = "#"
    while "#" not in grid[0]:
        del grid[0]
print("part one", len(grid) - 1)
