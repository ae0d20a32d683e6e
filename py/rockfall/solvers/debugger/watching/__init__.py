"""Step 2: find the jets, the tower and the cycle inside a running solver, and hold them against the truth.

Every solver takes one jet for each push, so the line that takes it is a clock: at push 1,000 we know just what the
chamber should hold, and can look among the solver's variables for it.
"""
