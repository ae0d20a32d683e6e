"""How often an error of some size comes about. These are rough estimates, used only to weigh explanations.

Each function is a distribution over whole numbers with a long tail, so that nothing odd is ever ruled out.
"""


def of_drift(error: float, usual: float = 30) -> float:
    """An error that is below `usual` half of the time: about 1 in 60 for none, 1 in 70,000 for 1,000."""
    return usual / 2 / (abs(error) + usual) ** 2


def of_slip(error: int) -> float:
    """A miscount, which is most often by one: about 1 in 7 for that, 1 in 200 for 10."""
    return 0.15 / max(error**2, 1) + of_drift(error) / 2


def of_miscount(error: int, figure: int) -> float:
    """An error in a period or a gain: mostly by one, or else a wrong variable, which is nowhere near."""
    return 0.25 / max(abs(error) ** 3, 1) + 0.4 * of_drift(error, figure / 7)


def of_any_length(rocks: int) -> float:
    """A number of rocks that is as likely to have two digits as three or four."""
    return 1 / (7 * rocks)
