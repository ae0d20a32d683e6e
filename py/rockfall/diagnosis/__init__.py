"""Why an answer is wrong: `reading` takes in what a solver printed, `matching` holds it against the truth and the
known `mistakes`, and `report` gives the verdict.
"""
