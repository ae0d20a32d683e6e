"""Edits to our solvers, and what the code debugger should say of them."""

from rockfall.simulation.chamber import Chamber

CALL = 'print(part_one(open("input.txt").read().split()))'
ONE = 'print("Part 1:", height_after(2022))'
TWO = 'print("Part 2:", height_by_cycle(1_000_000_000_000))'
RIGHT = ">= 6", "> 6"
READS = 'jets = Path("input.txt").read_text().strip()'
STORES = "tower.add((x + dx, y + dy))"
RETURNS = "    return height, jet"


def marked(result):
    return [mark["code"] for mark in result["finding"]["marks"]]


class Edited(Chamber):
    """The plain simulator with a bug, to know the first wrong rock independently."""

    def __init__(self, jets, fits):
        super().__init__(jets)
        self._fits = fits

    def fits(self, shape, x, y):
        return self._fits(self, super().fits(shape, x, y), shape, x, y)


def first_wrong_rock(jets, fits):
    true, wrong = Chamber(jets), Edited(jets, fits)
    return next(rock for rock in range(1, 3000) if true.drop()[1:3] != wrong.drop()[1:3])


def narrow(_, fits, shape, x, y):
    return fits and x + shape.width < 7
