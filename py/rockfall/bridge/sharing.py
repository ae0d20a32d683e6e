"""Making and opening links."""

from typing import TypedDict

from rockfall.bridge import Big, handler
from rockfall.link import Link, Panel, read_link, write_link
from rockfall.puzzle.jets import read_jets
from rockfall.puzzle.rules import Rules, RulesData


class LinkData(TypedDict):
    """The fields of a `Link`."""

    jets: str
    rules: RulesData
    rock: Big
    move: int | None
    rows: int
    row: Big | None
    rate: int
    unit: str
    panel: Panel | None
    step: int


@handler
def write(
    text: str,
    rules: RulesData,
    rock: int,
    move: int | None,
    rows: int,
    row: int | None,
    rate: int,
    unit: str,
    panel: Panel | None,
    step: int = 1,
) -> str:
    """The fragment for an input. Only its jets go in, never the lines that were skipped."""
    jets = read_jets(text).pattern
    return write_link(Link(jets, Rules.from_json(rules), rock, move, rows, row, rate, unit, panel, step))


@handler
def read(text: str) -> LinkData:
    """What the link in `text` holds."""
    link = read_link(text)
    return {
        "jets": link.jets,
        "rules": link.rules.to_json(),
        "rock": Big(link.rock),
        "move": link.move,
        "rows": link.rows,
        "row": None if link.row is None else Big(link.row),
        "rate": link.rate,
        "unit": link.unit,
        "panel": link.panel,
        "step": link.step,
    }
