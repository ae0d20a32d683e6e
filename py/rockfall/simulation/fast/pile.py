"""The loop that drops rocks, a batch at a time, and logs where each lands."""

from array import array

from rockfall.puzzle.rules import Rules
from rockfall.simulation.fast.depths import Depths
from rockfall.simulation.fast.spots import WINDOW, Spot, deepen, free_pushes, shared_table
from rockfall.simulation.landing import Landing
from rockfall.simulation.spans import NEAR, SHORTEST

_BATCH = 512  # jets; a longer batch makes `top` a slower integer, a shorter one is more overhead
_ONES_FOR_RIGHT = bytes.maketrans(b"<>", b"\0\1")

_ROCK_SIZE = 3  # a rock's place in the log takes about as much memory as three rows of the tower

# What things cost, in the time of a row fallen.
_ROCK_WORK = 8
_BATCH_WORK = 30
_DEEP_WORK = 60


class Pile:
    """A tower that grows by whole rounds of shapes."""

    def __init__(self, jets: str, rules: Rules) -> None:
        self.jets = jets
        self.rules = rules
        self.jet = 0
        self.landings: list[Landing] = []
        self.deep_rocks = array("q")  # the numbers of the rocks that left the window
        self.deep_rows = array("q")  # and the rows that they rest in
        self.proving_work = 0
        self._batches = 0
        self._deep_landings: dict[tuple[str, int, int], Landing] = {}
        self._entries = [shared_table(shape, rules.width, rules.left, rules.gap) for shape in rules.parsed_shapes]
        self._free = free_pushes(rules.gap)

        # The jets run on for a round past the pattern's end, so only a batch has to wrap around.
        length = len(jets) + len(rules.parsed_shapes) * (rules.gap + WINDOW + 1) + SHORTEST
        repeated = jets + (jets * (length // len(jets)))[: length - len(jets)]
        self._rights = repeated.encode().translate(_ONES_FOR_RIGHT)
        self._openings = _openings(self._rights, self._free)
        self.depths = Depths(jets, self._rights, rules)
        self.top = self.depths.top()

    @property
    def size(self) -> int:
        """The memory in use, in rows of the tower."""
        return _ROCK_SIZE * len(self.landings) + self.depths.height

    @property
    def work(self) -> int:
        """The time spent so far, in rows fallen: a measure that is the same on every machine."""
        return (
            _ROCK_WORK * len(self.landings)
            + _BATCH_WORK * self._batches
            + _DEEP_WORK * len(self.deep_rocks)
            + self.depths.spans.work
            + self.proving_work
        )

    def drop_batch(self) -> None:
        """Drop rounds until the jets pass a multiple of _BATCH, or wrap, or a rock falls deep.

        That depends on the state alone, so a tower that repeats also pauses at repeating moments.
        """
        rights, openings, free, entries = self._rights, self._openings, self._free, self._entries
        log = self.landings
        top, jet = self.top, self.jet
        pause = min(jet - jet % _BATCH + _BATCH, len(self.jets))
        while jet < pause:
            for entry in entries:
                spot = entry[openings[jet]]
                jet += free
                while True:
                    while not top & spot.under:
                        spot = spot.down
                        pushed = spot.right if rights[jet] else spot.left
                        jet += 1
                        if not top & pushed.cells:
                            spot = pushed
                    if spot.lift:
                        top = top << spot.lift | spot.landed
                    elif spot.down is not spot:
                        top |= spot.landed
                    elif spot.depth < WINDOW:
                        deepen(self.rules.width, spot)
                        continue
                    else:
                        top, jet = self._drop_deep(spot, top, jet - 1)
                        pause = 0
                        break
                    log.append(spot)
                    break
        self.top = self.depths.set_top(top)
        self.jet = jet % len(self.jets)
        self._batches += 1

    def _drop_deep(self, spot: Spot, top: int, jet: int) -> tuple[int, int]:
        """Finish the fall of a rock that meets `jet` at the window's edge. Return top and jet."""
        depths = self.depths
        depths.set_top(top)
        height = depths.height
        x, y = depths.land(spot.shape, spot.x, height - WINDOW, jet)
        landing = Landing(spot.shape, x, height - y)
        if landing.depth < 2 * NEAR:  # these come again and again, so one object for each saves memory
            landing = self._deep_landings.setdefault((spot.shape.picture, x, landing.depth), landing)
        self.landings.append(landing)
        self.deep_rocks.append(len(self.landings))
        self.deep_rows.append(y)
        return depths.top(), (jet + height - WINDOW - y + 1) % len(self.jets)


def _openings(rights: bytes, count: int) -> bytes:
    """For each place in the jets, the next `count` of them as the bits of one byte."""
    bits = openings = int.from_bytes(rights, "little")
    for ahead in range(1, count):
        openings |= bits >> 7 * ahead  # down a byte, up a bit
    return openings.to_bytes(len(rights), "little")
