"""The key lab: the keys that solvers remember to spot a cycle, and what each makes of a true tower."""
