"""From all of the evidence to one verdict: the `clues`, their `weighing`, its `words`, and the `steps` to take next."""
