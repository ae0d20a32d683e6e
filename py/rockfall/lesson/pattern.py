"""The lesson's own pattern.

The puzzle's example sets neither of part 2's traps. This one sets both: rocks are left over after the last whole cycle,
and small keys come round before the tower does. tests/lesson/test_pattern.py holds all that it was chosen for.
"""

JETS = "<<<<>>>><>><<<<<"
