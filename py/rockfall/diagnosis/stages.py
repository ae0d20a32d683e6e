"""The four stages of a solver. Every verdict names the first that goes wrong."""

from collections.abc import Mapping
from typing import Literal, get_args

Stage = Literal["reading", "simulation", "cycle", "sum"]

STAGES: tuple[Stage, ...] = get_args(Stage)
GOES_WRONG_IN: Mapping[Stage, str] = {
    "reading": "the jets that it reads",
    "simulation": "the way that it drops rocks",
    "cycle": "the cycle that it trusts",
    "sum": "the counting and adding up",
}
