"""The fast simulator, which drops whole rocks.

`pile` is the loop. `spots` are its tables for the top of the tower, and `depths` holds the rest.
"""
