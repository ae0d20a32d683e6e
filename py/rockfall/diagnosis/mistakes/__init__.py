"""The known mistakes: variations on a right solver, and the catalogue that declares them."""
