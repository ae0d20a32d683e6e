"""Prepare what a visitor's code runs in."""

from pathlib import Path


def prepare_sandbox() -> list[Path]:
    """Bring the files that sandbox.mjs reads up to date, and list them."""
    return []
