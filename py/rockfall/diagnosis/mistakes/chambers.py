"""Mistaken simulators. Each changes one step of the plain one.

They call that step by its class, since `super()` takes as long as the step itself.
"""

from collections.abc import Iterator

from rockfall.puzzle.rules import Rules, Shape
from rockfall.simulation.chamber import Chamber, Kind


class Varied(Chamber):
    """The plain simulator, with a quicker way to drop a rock that nobody watches."""

    def __init__(self, jets: str, rules: Rules) -> None:
        super().__init__(jets, rules)
        self._openings: dict[str, dict[str, tuple[int, int]]] = {shape.picture: {} for shape in rules.parsed_shapes}

    def land(self, shape: Shape, y: int) -> int:
        """`drop`, for a caller that knows the `shape` and the height `y`. It gives only the row of the landing.

        Two pushes in three are above the tower, where they depend on the jets alone, so those are remembered.
        """
        jet, gap, known = self.jet, self.rules.gap, self._openings[shape.picture]
        opening = self.jets[jet : jet + gap + 1]
        if y < len(self.rows):
            return self.drop().y
        if opening not in known:
            x = self.rules.left
            for above in range(y + gap, y - 1, -1):
                x = self.push(shape, x, above)
            known[opening] = x, self.jet - jet
        x, used = known[opening]
        self.jet = (jet + used) % len(self.jets)
        while self.fits(shape, x, y - 1):
            y -= 1
            x = self.push(shape, x, y)
        self.rest(shape, x, y)
        self.rocks += 1
        return y


class IdleJets(Varied):
    """A character that is not a jet takes a turn, and pushes nothing."""

    def push(self, shape: Shape, x: int, y: int) -> int:
        idle = self.jets[self.jet] not in "<>"
        pushed = Varied.push(self, shape, x, y)
        return x if idle else pushed


class PushAfterLanding(Varied):
    """A rock that cannot fall is pushed once more before it rests."""

    def rest(self, shape: Shape, x: int, y: int) -> None:
        self._last_jet = self.jet
        self._last_x = self.push(shape, x, y)
        Varied.rest(self, shape, self._last_x, y)

    def steps(self) -> Iterator[tuple[Kind, int, int, int]]:
        for kind, x, y, jet in super().steps():
            if kind == "rest":
                yield "blocked" if self._last_x == x else "push", self._last_x, y, self._last_jet
                yield kind, self._last_x, y, self._last_jet
            else:
                yield kind, x, y, jet


class KeepsBlockedJet(Varied):
    """A blocked push leaves its jet for the next one."""

    def push(self, shape: Shape, x: int, y: int) -> int:
        jet = self.jet
        pushed = Varied.push(self, shape, x, y)
        if pushed == x:
            self.jet = jet
        return pushed


class KeepsJetBlockedByRock(Varied):
    """A push that a rock blocks leaves its jet for the next one. One that a wall blocks does not."""

    def push(self, shape: Shape, x: int, y: int) -> int:
        jet = self.jet
        pushed = Varied.push(self, shape, x, y)
        if pushed == x:
            self.jet = jet
            if Varied.push(self, shape, x, self.height) != x:
                self.jet = jet
        return pushed


class KeepsLandingJet(Varied):
    """A rock's last jet is also the next rock's first."""

    def rest(self, shape: Shape, x: int, y: int) -> None:
        Varied.rest(self, shape, x, y)
        self.jet = (self.jet - 1) % len(self.jets)


class SkipsJetOnLanding(Varied):
    """A landing uses up a jet of its own."""

    def rest(self, shape: Shape, x: int, y: int) -> None:
        Varied.rest(self, shape, x, y)
        self.jet = (self.jet + 1) % len(self.jets)


class RestartsJets(Varied):
    """Every rock begins at the first jet."""

    def rest(self, shape: Shape, x: int, y: int) -> None:
        Varied.rest(self, shape, x, y)
        self.jet = 0


class PushesThroughRock(Varied):
    """A push is tested as if the rock were above the tower, where only walls can block it."""

    def push(self, shape: Shape, x: int, y: int) -> int:
        return Varied.push(self, shape, x, self.height)


class ErasesCorners(Varied):
    """A landing rock's whole bounding box is copied into the tower."""

    def box(self, shape: Shape, x: int) -> tuple[int, int]:
        """The columns that are overwritten, as a row, and the number of rows."""
        return (1 << shape.width) - 1 << x, shape.height

    def rest(self, shape: Shape, x: int, y: int) -> None:
        rows = self.rows
        if y < len(rows):
            columns, height = self.box(shape, x)
            for row in range(y, min(y + height, len(rows))):
                rows[row] &= ~columns
        Varied.rest(self, shape, x, y)


class ErasesSquare(ErasesCorners):
    """Every shape is kept in a square that the largest fits, and all of that is copied."""

    def __init__(self, jets: str, rules: Rules) -> None:
        super().__init__(jets, rules)
        self._side = max(max(shape.width, shape.height) for shape in rules.parsed_shapes)

    def box(self, shape: Shape, x: int) -> tuple[int, int]:
        return (1 << self._side) - 1 << x, self._side


class ErasesRows(ErasesCorners):
    """A landing rock's rows replace the tower's."""

    def box(self, shape: Shape, x: int) -> tuple[int, int]:
        return -1, shape.height


class HeightOfLastRock(Varied):
    """The top of the last rock stands in for the tower's, and the next rock appears above that."""

    _top = 0

    @property
    def height(self) -> int:
        return self._top

    def rest(self, shape: Shape, x: int, y: int) -> None:
        Varied.rest(self, shape, x, y)
        self._top = y + shape.height


class StartsAtHeight(Varied):
    """The empty chamber is taken to have a height of `start`."""

    def __init__(self, jets: str, rules: Rules, start: int) -> None:
        super().__init__(jets, rules)
        self._start = max(start, -rules.gap)

    @property
    def height(self) -> int:
        return len(self.rows) or self._start


class RaisedFloor(Varied):
    """No rock enters the lowest row."""

    def fits(self, shape: Shape, x: int, y: int) -> bool:
        return y > 0 and Varied.fits(self, shape, x, y)

    def land(self, shape: Shape, y: int) -> int:
        return Varied.land(self, shape, y) if y else self.drop().y


class SolidColumns(Varied):
    """Everything under a rock counts as rock."""

    def rest(self, shape: Shape, x: int, y: int) -> None:
        Varied.rest(self, shape, x, y)
        rows, row = self.rows, y + shape.height - 1
        while row and (row > y or rows[row] & ~rows[row - 1]):
            rows[row - 1] |= rows[row]
            row -= 1


class KeepsTopRows(Varied):
    """Only the top `kept` rows are remembered, and they stand on a floor."""

    def __init__(self, jets: str, rules: Rules, kept: int) -> None:
        super().__init__(jets, rules)
        self._kept = kept

    def fits(self, shape: Shape, x: int, y: int) -> bool:
        return y >= len(self.rows) - self._kept and Varied.fits(self, shape, x, y)


class KeepsRowsAboveLowestColumn(Varied):
    """The top of the lowest column becomes the floor."""

    def __init__(self, jets: str, rules: Rules) -> None:
        super().__init__(jets, rules)
        self._columns = [0] * rules.width
        self._floor = 0

    def fits(self, shape: Shape, x: int, y: int) -> bool:
        return y >= self._floor and Varied.fits(self, shape, x, y)

    def rest(self, shape: Shape, x: int, y: int) -> None:
        Varied.rest(self, shape, x, y)
        shape.raise_columns(self._columns, x, y)
        self._floor = min(self._columns)
