"""A NumPy window on the top of the tower, which scrolls. The jets come from a generator, and the input from aocd."""

import numpy as np
from aocd import data, submit
from tqdm import trange

PIECES = [[[1, 1, 1, 1]], [[0, 1, 0], [1, 1, 1], [0, 1, 0]], [[1, 1, 1], [0, 0, 1], [0, 0, 1]], [[1]] * 4, [[1, 1]] * 2]
KEPT = 80


def blow():
    while True:
        for arrow in data:
            yield ord(arrow) - 61


def is_free(piece, x, y):
    tall, wide = piece.shape
    return 0 <= x <= 7 - wide and y >= 0 and not (window[y : y + tall, x : x + wide] & piece).any()


window = np.zeros((KEPT + 12, 7), dtype=int)
wind, top, scrolled = blow(), 0, 0
for turn in trange(2022):
    piece = np.array(PIECES[turn % 5])
    x, y = 2, top + 3
    while True:
        push = next(wind)
        if is_free(piece, x + push, y):
            x += push
        if not is_free(piece, x, y - 1):
            break
        y -= 1
    window[y : y + len(piece), x : x + piece.shape[1]] |= piece
    top = max(top, y + len(piece))
    if top > KEPT:
        window = np.vstack([window[top - KEPT :], np.zeros((top - KEPT, 7), dtype=int)])
        scrolled, top = scrolled + top - KEPT, KEPT
submit(top + scrolled, part="a")
