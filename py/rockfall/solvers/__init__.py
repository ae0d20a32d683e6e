"""Running and judging people's own programs."""
