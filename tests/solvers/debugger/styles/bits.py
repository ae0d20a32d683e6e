"""A class with rows of bits, the highest on the left. It skips in both parts, and drops the remainder."""

import sys
from itertools import cycle

ROCKS = [[0b0011110], [0b0001000, 0b0011100, 0b0001000], [0b0011100, 0b0000100, 0b0000100], [0b0010000] * 4]
ROCKS.append([0b0011000, 0b0011000])


class Cave:
    def __init__(self, text):
        self.rows = []
        self.wind = cycle(enumerate(text))
        self.last = 0

    def hits(self, rock, y):
        return any(row & below for row, below in zip(rock, self.rows[y:], strict=False))

    def drop(self, rock):
        y = len(self.rows) + 3
        while True:
            self.last, gust = next(self.wind)
            if gust == "<":
                moved = rock if any(row & 64 for row in rock) else [row << 1 for row in rock]
            else:
                moved = rock if any(row & 1 for row in rock) else [row >> 1 for row in rock]
            if not self.hits(moved, y):
                rock = moved
            if y == 0 or self.hits(rock, y - 1):
                break
            y -= 1
        for level, row in enumerate(rock, y):
            if level == len(self.rows):
                self.rows.append(0)
            self.rows[level] |= row


def solve(text, total):
    cave, known, done, extra = Cave(text), {}, 0, 0
    while done < total:
        cave.drop(ROCKS[done % 5])
        done += 1
        state = (done % 5, cave.last, tuple(cave.rows[-30:]))
        if not extra and state in known:
            then, lower = known[state]
            length = done - then
            laps = (total - done) // length
            extra = laps * (len(cave.rows) - lower)
            done += laps * length
        known[state] = done, len(cave.rows)
    return len(cave.rows) + extra


line = sys.stdin.readline().strip()
print(solve(line, 2022))
print(solve(line, 10**12))
