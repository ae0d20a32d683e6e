"""Numbers in messages."""


def plural(count: int, noun: str) -> str:
    """Such as `1 row` or `2,022 rocks`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
