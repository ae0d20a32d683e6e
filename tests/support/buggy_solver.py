"""A solver as people write them, with a set of cells, and the slips that they make.

It shares no code with Rockfall. Run it as `buggy_solver.py [BUG...]` with the pattern on standard input.
"""

import ctypes
import sys

ROCKS = [
    {(0, 0), (1, 0), (2, 0), (3, 0)},
    {(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)},
    {(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)},
    {(0, 0), (0, 1), (0, 2), (0, 3)},
    {(0, 0), (1, 0), (0, 1), (1, 1)},
]
SAMPLE = ">>><<><>><<<>><>>><<<>>><<<><<<>><>><<>>"


class Cave:
    """y goes up from 1; the floor is y = 0."""

    def __init__(self, data, bugs=()):
        self.bugs = bugs = set(bugs)
        if "crlf" in bugs:
            data = data.replace("\n", "\r\n")
        self.wind = data if bugs & {"no strip", "no strip, else left", "no strip, elif"} else data.strip()
        for size in (1024, 4096, 8192):
            if f"buffer {size}" in bugs:
                self.wind = self.wind[:size]
        if "terminal" in bugs:
            self.wind = self.wind[:4095]
        if "chop" in bugs:
            self.wind = self.wind[:-1]
        if "behead" in bugs:
            self.wind = self.wind[1:]
        if "pop" in bugs:
            self.wind = self.wind[::-1]
        if "sample" in bugs:
            self.wind = SAMPLE
        self.rocks = list(ROCKS)
        if "L" in bugs:
            self.rocks[2] = {(2 - x, y) for x, y in ROCKS[2]}
        if "y down" in bugs:
            self.rocks = [{(x, max(b for _, b in rock) - y) for x, y in rock} for rock in ROCKS]
        if "ring" in bugs:
            self.rocks[1] = ROCKS[1] - {(1, 1)}
        if "block" in bugs:
            self.rocks[1] = {(x, y) for x in range(3) for y in range(3)}
        if "bar first" in bugs:
            self.rocks[2:4] = ROCKS[3], ROCKS[2]
        self.width = 8 if "x <= 7" in bugs else 6 if "x < 6" in bugs else 7
        self.solid = set()
        self.peaks = [0] * self.width
        self.top = self.count = 0
        self.top += "top = 1" in bugs
        self.t = int("++t" in bugs)

    def free(self, cells):
        floor = self.top - 20 if "keep 20" in self.bugs else min(self.peaks) if "prune" in self.bugs else 0
        for x, y in cells:
            if not 0 <= x < self.width or y <= max(floor, "y <= 1" in self.bugs):
                return False
            if y <= self.peaks[x] if "peaks" in self.bugs else (x, y) in self.solid:
                return False
        return True

    def blow(self, rock):
        gust = self.wind[self.t % len(self.wind)]
        if "no strip, else left" in self.bugs:
            dx = 1 if gust == ">" else -1
        elif "no strip, elif" in self.bugs:
            dx = {"<": -1, ">": 1}.get(gust, 0)
        else:
            dx = -1 if gust == "<" else 1
        moved = {(x - dx if "shift" in self.bugs else x + dx, y) for x, y in rock}
        ok = all(0 <= x < self.width for x, _ in moved) if "walls" in self.bugs else self.free(moved)
        if ok or "stuck wind" not in self.bugs:
            self.t += 1 + ("wrap to 1" in self.bugs and (self.t + 1) % len(self.wind) == 0)
        return moved if ok else rock

    def drop(self):
        bugs = self.bugs
        left = 3 if "from 1" in bugs else 2
        above = 3 if "low" in bugs else 5 if "high" in bugs else 4
        index = (self.count + ("pre-increment" in bugs)) % 5
        rock = {(x + left, y + self.top + above) for x, y in self.rocks[index]}
        if "local t" in bugs:
            self.t = 0
        while True:
            if "fall first" not in bugs:
                rock = self.blow(rock)
            below = {(x, y - 1) for x, y in rock}
            if not self.free(below):
                break
            rock = self.blow(below) if "fall first" in bugs else below
        if "break first" in bugs:
            self.t -= 1
        xs, ys = [x for x, _ in rock], [y for _, y in rock]
        if "blit" in bugs:
            self.solid -= {(x, y) for x in range(min(xs), max(xs) + 1) for y in range(min(ys), max(ys) + 1)}
        if "one-off" in bugs and self.count == 56:  # in no catalogue
            rock = {(x, y + 7) for x, y in rock}
        self.solid |= rock
        for x, y in rock:
            self.peaks[x] = max(self.peaks[x], y)
        self.top = max(y for _, y in rock) if "top = rock" in bugs else max(self.peaks)
        self.count += 1

    def state(self):
        now = self.count % 5, self.t % len(self.wind)
        skyline = tuple(self.top - peak for peak in self.peaks)
        if "key: indices" in self.bugs:
            return now
        if "key: skyline" in self.bugs:
            return now, skyline
        if "key: skyline only" in self.bugs:
            return now[0], skyline
        depth = 2 if "key: 2 rows" in self.bugs else 40
        return now, tuple((x, self.top - y) in self.solid for y in range(depth) for x in range(self.width))

    def picture(self):
        rows = [
            "".join("#" if (x, y) in self.solid else "." for x in range(self.width)) for y in range(self.top, 0, -1)
        ]
        return "".join(f"|{row}|\n" for row in rows) + f"+{'-' * self.width}+\n"


def heights(data, count, *bugs):
    cave, found = Cave(data, bugs), []
    for _ in range(count):
        cave.drop()
        found.append(cave.top - ("max y" in bugs))
    return found


def picture(data, count, *bugs):
    cave = Cave(data, bugs)
    for _ in range(count):
        cave.drop()
    return cave.picture()


def part1(data, *bugs):
    return heights(data, 2023 if "<=" in bugs else 2021 if "range(1, n)" in bugs else 2022, *bugs)[-1]


def part2(data, *bugs):
    target = 10**12 + ("<=" in bugs) - ("range(1, n)" in bugs)
    if "5 * jets" in bugs:
        period = 5 * len(data.strip())
        tops = [0, *heights(data, period)]
        return target // period * tops[period] + tops[target % period]
    cave, seen = Cave(data, bugs), {}
    if {"used tower", "used wind"} & set(bugs):
        for _ in range(2022):
            cave.drop()
        cave.count = 0
        if "used tower" not in bugs:
            cave.solid, cave.peaks, cave.top = set(), [0] * cave.width, 0
        if "used wind" not in bugs:
            cave.t = 0
    while (state := cave.state()) not in seen:
        seen[state] = cave.count, cave.top
        cave.drop()
    then, old_top = seen[state]
    laps, rest = divmod(target - cave.count, cave.count - then)
    skipped = laps * (cave.top - old_top * ("whole height" not in bugs))
    if "rebuilt" in bugs:
        cave.solid = {(x, y) for x, peak in enumerate(cave.peaks) for y in range(min(cave.peaks) - 9, peak + 1)}
    for _ in range(0 if "no rest" in bugs else rest + ("skip + 1" in bugs)):
        cave.drop()
    total = (
        cave.top + skipped * ("no skipped" not in bugs) - ("max y" in bugs) - (old_top if "no prefix" in bugs else 0)
    )
    total += 25 * ("fudge" in bugs)
    if "int" in bugs:
        return ctypes.c_int32(total).value
    return int(ctypes.c_float(total).value) if "float" in bugs else total


if __name__ == "__main__":
    text = sys.stdin.read()
    print("Part 1:", part1(text, *sys.argv[1:]), flush=True)
    print("Part 2:", part2(text, *sys.argv[1:]))
