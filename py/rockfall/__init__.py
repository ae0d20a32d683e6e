"""Proved tower heights for the falling-rock puzzle of Advent of Code 2022, day 17."""

from rockfall.errors import CertificateError, InputError, NoProofError, RockfallError, RulesError
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.rules import Rules
from rockfall.solution import Solution, solve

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
