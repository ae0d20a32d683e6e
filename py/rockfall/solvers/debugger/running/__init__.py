"""Step 1: run a solver as it is written, with its input handed to it and its files left alone."""
