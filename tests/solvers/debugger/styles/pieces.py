"""A list of the rocks placed, each with its kind and its corner. The jets are taken by slicing."""

from dataclasses import dataclass

FLAT = [(0, 0), (1, 0), (2, 0), (3, 0)]
PLUS = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)]
ELL = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]
POLE = [(0, 0), (0, 1), (0, 2), (0, 3)]
BOX = [(0, 0), (1, 0), (0, 1), (1, 1)]


@dataclass
class Piece:
    kind: int
    left: int
    low: int


def cells(piece):
    return {(piece.left + x, piece.low + y) for x, y in (FLAT, PLUS, ELL, POLE, BOX)[piece.kind]}


def is_free(piece):
    own = cells(piece)
    if piece.low < 0 or piece.left < 0 or max(own)[0] > 6:
        return False
    return all(own.isdisjoint(cells(other)) for other in placed[-25:] if -4 < other.low - piece.low < 4)


winds, at, placed, top = input(), 0, [], 0
for turn in range(2022):
    piece = Piece(turn % 5, 2, top + 3)
    while True:
        pushed = Piece(piece.kind, piece.left + (1 if winds[at : at + 1] == ">" else -1), piece.low)
        at = (at + 1) % len(winds)
        piece = pushed if is_free(pushed) else piece
        if not is_free(lower := Piece(piece.kind, piece.left, piece.low - 1)):
            break
        piece = lower
    placed.append(piece)
    top = max(top, *(y + 1 for _, y in cells(piece)))
print(top)
