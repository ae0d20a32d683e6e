"""Complex numbers that grow downwards, a stored floor, jets parsed in a loop, and one loop over them."""

import fileinput

winds = []
with fileinput.input() as lines:
    text = next(lines)
for character in text.strip():
    winds.append(1 if character == ">" else -1)

shapes = [
    {0, 1, 2, 3},
    {1, -1j, 2 - 1j, 1 - 2j},
    {0, 1, 2, 2 - 1j, 2 - 2j},
    {0, -1j, -2j, -3j},
    {0, 1, -1j, 1 - 1j},
]
solid = {x + 1j for x in range(7)}
count, top = 0, 1
rock = {cell + 2 + (top - 4) * 1j for cell in shapes[0]}
while count < 2022:
    for wind in winds:
        pushed = {cell + wind for cell in rock}
        if all(0 <= cell.real < 7 for cell in pushed) and not pushed & solid:
            rock = pushed
        lower = {cell + 1j for cell in rock}
        if not lower & solid:
            rock = lower
            continue
        solid |= rock
        top = min(top, *(cell.imag for cell in rock))
        count += 1
        if count == 2022:
            break
        rock = {cell + 2 + (top - 4) * 1j for cell in shapes[count % 5]}
print(f"The tower is {1 - top} units tall")
