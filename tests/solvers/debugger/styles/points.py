"""Dataclasses and enums, with the tower in a dictionary of points. Nothing calls its function."""

from dataclasses import dataclass, field
from enum import Enum


class Way(Enum):
    LEFT = -1
    RIGHT = 1


@dataclass(frozen=True)
class Point:
    row: int
    column: int


@dataclass
class Board:
    ways: list
    tiles: dict = field(default_factory=dict)
    peak: int = 0
    turn: int = 0

    def moved(self, points, up, right):
        after = [Point(point.row + up, point.column + right) for point in points]
        if any(point.row < 1 or not 1 <= point.column <= 7 or point in self.tiles for point in after):
            return None
        return after

    def add(self, offsets):
        points = [Point(self.peak + 4 + up, 3 + right) for up, right in offsets]
        while True:
            way = self.ways[self.turn % len(self.ways)]
            self.turn += 1
            points = self.moved(points, 0, way.value) or points
            lower = self.moved(points, -1, 0)
            if lower is None:
                break
            points = lower
        self.tiles.update(dict.fromkeys(points, "#"))
        self.peak = max(self.peak, *(point.row for point in points))


OFFSETS = (
    ((0, 0), (0, 1), (0, 2), (0, 3)),
    ((0, 1), (1, 0), (1, 1), (1, 2), (2, 1)),
    ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2)),
    ((0, 0), (1, 0), (2, 0), (3, 0)),
    ((0, 0), (0, 1), (1, 0), (1, 1)),
)


def part_one(lines):
    board = Board([Way.LEFT if arrow == "<" else Way.RIGHT for arrow in lines[0]])
    for count in range(2022):
        board.add(OFFSETS[count % 5])
    return board.peak
