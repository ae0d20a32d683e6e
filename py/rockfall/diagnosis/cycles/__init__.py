"""A solver's own cycle: read out of its part 2 or its output, and held against the true tower."""
