"""The whole tower in one integer, eight bits to a row. It tests itself on the example first."""

import sys
from pathlib import Path

FORMS = [0x0F, 0x020702, 0x040407, 0x01010101, 0x0303]
WALL = 0x80808080


def play(moves, rocks):
    pile = tick = 0
    for index in range(rocks):
        form, level = FORMS[index % 5] << 2, (pile.bit_length() + 7) // 8 + 3
        while True:
            left = form if form & 0x01010101 else form >> 1
            tried = form << 1 if moves[tick % len(moves)] == ">" else left
            tick += 1
            if not tried & (WALL | pile >> 8 * level):
                form = tried
            if level == 0 or form & pile >> 8 * (level - 1):
                break
            level -= 1
        pile |= form << 8 * level
    return (pile.bit_length() + 7) // 8


assert play(">>><<><>><<<>><>>><<<>>><<<><<<>><>><<>>", 2022) == 3068
print(play(Path(sys.argv[1]).read_text().strip(), 2022))
