"""Mistakes in reading the input and the rules."""

from collections.abc import Callable
from functools import partial

from rockfall.diagnosis.mistakes.chambers import IdleJets, RaisedFloor, StartsAtHeight
from rockfall.diagnosis.mistakes.mistake import Family, Mistake
from rockfall.puzzle.jets import EXAMPLE, swapped
from rockfall.puzzle.rules import PUZZLE_SHAPES, Rules

_COUNT_JETS = "Print the length of the pattern after reading it. It must be the number of jets in your input."
_READ = 'jets = open("input.txt").read().strip()'
PRINT_JETS = (
    "Print every jet that the first 100 rocks meet, on one line. It must be the same as your input, from its start."
)
_NEXT_JET = "push = jets[jet]  # jet starts at 0\njet = (jet + 1) % len(jets)"
_APPEAR = "x, y = 2, height + 3  # the rock's bottom left corner, from 0"
_SHAPES = (
    "shapes = [  # (x, y), with y going up\n"
    "    [(0, 0), (1, 0), (2, 0), (3, 0)],\n"
    "    [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)],\n"
    "    [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)],\n"
    "    [(0, 0), (0, 1), (0, 2), (0, 3)],\n"
    "    [(0, 0), (1, 0), (0, 1), (1, 1)],\n"
    "]"
)

NEWLINE = Family(
    "newline-as-jet",
    "reading",
    "The final newline is read as a jet",
    "The input file ends with a line break. If that is not stripped it takes a turn in the pattern, and each pass "
    "over the jets starts out of step. An example pasted into the code has no line break, so it passes.",
    _COUNT_JETS,
    _READ,
    in_file=True,
)
CUT = Family(
    "truncated-input",
    "reading",
    "The input is cut short",
    "Only the start of the pattern arrives, so the jets wrap around too early. Fixed buffers do this, and so does a "
    "terminal that is pasted a long line.",
    _COUNT_JETS,
    _READ,
)
SHORT = Family(
    "truncated-input",
    "reading",
    "A jet is dropped at one end",
    "The pattern is one jet short. Cutting off a final newline that is not there does this, and so does wrapping "
    "around one place early, or to the second jet.",
    "Print the jet index at every push. It must reach the number of jets in your input less one, and go on from 0.",
    'jets = open("input.txt").read().strip()\njet = (jet + 1) % len(jets)',
)
FIRST_JET = Family(
    "jet-index",
    "reading",
    "The jets start in the wrong place",
    "The first rock does not begin with the first jet. An index that is advanced before its first use does this, and "
    "so does one that starts at 1 or -1.",
    PRINT_JETS,
    _NEXT_JET,
)
BACKWARDS = Family(
    "jet-index",
    "reading",
    "The jets are used from the end",
    "The jets are used in reverse order. Popping them off the end of a list does this.",
    PRINT_JETS,
    _NEXT_JET,
)
WRONG_FILE = Family(
    "truncated-input",
    "reading",
    "The example is used instead of the input",
    "This is the answer to the puzzle's example. The solver is probably still reading that.",
    _COUNT_JETS,
    _READ,
)
SPAWN = Family(
    "spawn",
    "simulation",
    "Rocks appear in the wrong place",
    "Each rock appears in the wrong place, so it meets other jets on the way down and lands elsewhere.",
    "Draw the chamber as the first rock appears. It must have two empty columns to its left and three empty rows "
    "under it.",
    _APPEAR,
)
FLOOR = Family(
    "spawn",
    "simulation",
    "Rocks stop one row above the floor",
    "The test for the floor is one row out. The lowest row stays empty, and the first rock meets one jet too few.",
    "Log the first rock's moves. It must begin with a push, and meet four jets in all.",
    "inside = all(0 <= x < 7 and y >= 0 for x, y in cells)",
)
WIDTH = Family(
    "spawn",
    "simulation",
    "The chamber has the wrong width",
    "The test for the right wall is one column out, which makes the chamber wider or narrower.",
    "Run the pattern > and draw the first rock. It must come to rest with three empty columns to its left.",
    "inside = all(0 <= x < 7 for x, y in cells)",
)
FLIPPED = Family(
    "mirrored-shape",
    "simulation",
    "The J is flipped",
    "The J is the only lopsided shape, so it alone shows a flipped axis: rows listed from the top while y counts up, "
    "or bits that count from the other side.",
    "Draw the tower after three rocks. The J has its long side at the bottom, and its upright on the right.",
    _SHAPES,
)
MISDRAWN = Family(
    "mirrored-shape",
    "simulation",
    "The plus has the wrong cells",
    "The plus has five cells: a centre and four arms.",
    "Draw the tower after two rocks, and count the cells of the second.",
    _SHAPES,
)
ORDER = Family(
    "mirrored-shape",
    "simulation",
    "The shapes fall in the wrong order",
    "The shapes fall in the wrong order. The puzzle's is: flat bar, plus, J, upright bar, square.",
    "Print the shapes of the first six rocks. Look for an index that is advanced before its first use, or wraps early.",
    "shape = shapes[rocks % 5]  # rocks counts from 0",
)
SWAPPED = Family(
    "move-order",
    "reading",
    "Left and right are swapped",
    "Each jet pushes the wrong way. With rows as bit masks, it is easy to mix up which shift goes left.",
    "Run the pattern < and draw the first rock. It must end up touching the left wall.",
    'dx = -1 if jets[jet] == "<" else 1',
)
ONE_WAY = Family(
    "move-order",
    "reading",
    "Every jet pushes the same way",
    "The test that tells the two jets apart always comes out the same. It may hold a byte against a text, or use = "
    "for ==.",
    PRINT_JETS,
    SWAPPED.fix,
)


def _redrawn(name: str, picture: str) -> Callable[[Rules], dict[str, object]]:
    return lambda rules: {"shapes": [picture if shape == PUZZLE_SHAPES[name] else shape for shape in rules.shapes]}


def _reordered(order: Callable[[list[str]], list[str]]) -> Callable[[Rules], dict[str, object]]:
    return lambda rules: {"shapes": order([*rules.shapes])}


def _exchanged(first: int) -> Mistake:
    def order(shapes: list[str]) -> list[str]:
        shapes[first - 1 : first + 1] = reversed(shapes[first - 1 : first + 1])
        return shapes

    title = f"Shapes {first} and {first + 1} have changed places"
    return Mistake(ORDER, f"exchanged-{first}", 3, title, rules=_reordered(order))


def _ending(variant: str, weight: int, title: str, ending: str) -> Mistake:
    if ending.isspace():
        return Mistake(NEWLINE, variant, weight, title, jets=lambda jets: jets + ending, simulator=IdleJets)
    return Mistake(NEWLINE, variant, weight, title, jets=lambda jets: jets + ending)


def _first_rock(variant: str, title: str, height: int) -> Mistake:
    return Mistake(SPAWN, variant, 2, title, simulator=partial(StartsAtHeight, start=height), at_start=True)


def _cut(length: int, weight: int) -> Mistake:
    return Mistake(
        CUT, f"cut-{length}", weight, f"The input is cut at {length:,} jets", jets=lambda jets: jets[:length]
    )


MISTAKES = (
    _ending("lf-left", 100, "The final newline pushes left", "<"),
    _ending("lf-right", 100, "The final newline pushes right", ">"),
    _ending("lf-idle", 90, "The final newline is a jet that pushes nothing", "\n"),
    _ending("crlf-left", 45, "The final CRLF pushes left twice", "<<"),
    _ending("crlf-right", 45, "The final CRLF pushes right twice", ">>"),
    _ending("crlf-idle", 40, "The final CRLF is two jets that push nothing", "\r\n"),
    *(_cut(length, 25) for length in (1024, 4095, 4096, 8192)),
    *(_cut(length, 8) for length in (1000, 1023, 2048, 8191, 10_000)),
    Mistake(SHORT, "last-jet", 35, "The last jet is dropped", jets=lambda jets: jets[:-1]),
    Mistake(SHORT, "first-jet", 12, "The first jet is dropped", jets=lambda jets: jets[1:]),
    Mistake(FIRST_JET, "first-jet", 9, "The first jet is skipped", jets=lambda j: j[1:] + j[:1], at_start=True),
    Mistake(FIRST_JET, "last-first", 2, "The last jet comes first", jets=lambda j: j[-1:] + j[:-1], at_start=True),
    Mistake(BACKWARDS, "backwards", 4, BACKWARDS.title, jets=lambda jets: jets[::-1]),
    Mistake(WRONG_FILE, "example", 95, "The example is used instead of the input", jets=lambda _: EXAMPLE),
    Mistake(SPAWN, "gap-less", 14, "Rocks appear one row too low", rules=lambda rules: {"gap": rules.gap - 1}),
    Mistake(SPAWN, "gap-more", 14, "Rocks appear one row too high", rules=lambda rules: {"gap": rules.gap + 1}),
    _first_rock("first-high", "The first rock appears one row too high", 1),
    _first_rock("first-low", "The first rock appears one row too low", -1),
    Mistake(FLOOR, "floor", 6, FLOOR.title, simulator=RaisedFloor, at_start=True),
    Mistake(SPAWN, "left-less", 10, "Rocks appear one column too far left", rules=lambda r: {"left": r.left - 1}),
    Mistake(SPAWN, "left-more", 10, "Rocks appear one column too far right", rules=lambda r: {"left": r.left + 1}),
    Mistake(WIDTH, "narrow", 8, "The chamber is one column too narrow", rules=lambda rules: {"width": rules.width - 1}),
    Mistake(WIDTH, "wide", 8, "The chamber is one column too wide", rules=lambda rules: {"width": rules.width + 1}),
    Mistake(FLIPPED, "j-upside-down", 16, "The J is upside down", rules=_redrawn("J", "###\n..#\n..#")),
    Mistake(FLIPPED, "j-mirrored", 14, "The J is mirrored into an L", rules=_redrawn("J", "#..\n#..\n###")),
    Mistake(FLIPPED, "j-turned", 3, "The J is flipped both ways", rules=_redrawn("J", "###\n#..\n#..")),
    Mistake(MISDRAWN, "plus-hollow", 6, "The plus has no centre", rules=_redrawn("+", ".#.\n#.#\n.#.")),
    Mistake(MISDRAWN, "plus-filled", 4, "The plus is a filled square", rules=_redrawn("+", "###\n###\n###")),
    Mistake(
        ORDER,
        "second-first",
        6,
        "The second shape falls first",
        rules=_reordered(lambda s: s[1:] + s[:1]),
        at_start=True,
    ),
    Mistake(
        ORDER, "last-first", 3, "The last shape falls first", rules=_reordered(lambda s: s[-1:] + s[:-1]), at_start=True
    ),
    Mistake(ORDER, "reversed", 2, "The shapes fall in reverse order", rules=_reordered(lambda s: s[::-1])),
    Mistake(ORDER, "last-missing", 3, "The last shape never falls", rules=_reordered(lambda s: s[:-1])),
    *map(_exchanged, range(1, 5)),
    Mistake(SWAPPED, "swapped", 20, "Left and right are swapped", jets=swapped),
    Mistake(ONE_WAY, "all-left", 5, "Every jet pushes left", jets=lambda _: "<"),
    Mistake(ONE_WAY, "all-right", 5, "Every jet pushes right", jets=lambda _: ">"),
)
