"""A key is what a solver remembers after each rock. When one comes again, the solver takes that for a cycle."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

MOST_ROWS = 64


class Key(NamedTuple):
    """What a solver remembers beside the next shape, from `since` rocks on."""

    jet: bool = True
    outline: bool = False
    rows: int = 0
    since: int = 0

    @property
    def name(self) -> str:
        """Such as `indices`, `outline+jet`, `top-30`, or `rows-30` for those rows without the jet."""
        if self.rows:
            return f"{'top' if self.jet else 'rows'}-{self.rows}"
        if self.outline:
            return "outline+jet" if self.jet else "outline"
        return "indices-late" if self.since else "indices"


INDICES = Key()
INDICES_LATE = Key(since=1)  # as a solver has it that notes its key after each rock, and not before
OUTLINE = Key(jet=False, outline=True)
OUTLINE_AND_JET = Key(outline=True)
TOPS = tuple(Key(rows=rows) for rows in range(1, MOST_ROWS + 1))
TOPS_ALONE = tuple(key._replace(jet=False) for key in TOPS)
KEYS = (INDICES, OUTLINE, OUTLINE_AND_JET, *TOPS, *TOPS_ALONE)
POPULAR = (
    INDICES,
    OUTLINE,
    OUTLINE_AND_JET,
    *(Key(rows=rows) for rows in (1, 4, 8, 16, 30, 64)),
    Key(jet=False, rows=16),
)


def describe(keys: Iterable[Key]) -> str:
    """Keys that differ only in their rows, in words: "shape, jet and top 1 to 3 or 8 rows"."""
    key, *others = sorted(keys)
    parts = ["shape", *["jet"] * key.jet, *["outline"] * key.outline]
    if key.rows:
        counts = sorted({other.rows for other in (key, *others)})
        runs = [[rows for _, rows in run] for _, run in groupby(enumerate(counts), lambda pair: pair[1] - pair[0])]
        spans = " or ".join(f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs)
        parts.append("top row" if counts == [1] else f"top {spans} rows")
    return f"{', '.join(parts[:-1])} and {parts[-1]}{', once a rock has fallen' * bool(key.since)}"
