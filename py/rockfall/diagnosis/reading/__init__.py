"""Reading what a solver printed."""
