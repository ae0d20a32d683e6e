"""The tower at any rock, and tables of it."""
