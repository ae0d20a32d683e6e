"""Proved tower heights for the falling-rock puzzle of Advent of Code 2022, day 17."""

from importlib import import_module
from typing import TYPE_CHECKING

from rockfall.errors import CertificateError, InputError, NoProofError, RockfallError, RulesError
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.rules import Rules

if TYPE_CHECKING:
    from rockfall.solution import Solution, solve
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that `rockfall.checker` runs with no search in the process.
        if name in ("Solution", "solve"):
            return getattr(import_module("rockfall.solution"), name)
        raise AttributeError(f"module 'rockfall' has no attribute {name!r}")


__all__ = [
    "CertificateError",
    "Cycle",
    "InputError",
    "NoProofError",
    "RockfallError",
    "Rules",
    "RulesError",
    "Solution",
    "solve",
]
