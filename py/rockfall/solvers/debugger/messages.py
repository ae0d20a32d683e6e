"""What the debugger is asked and what it answers, as plain JSON.

Rocks and lines count from 1, and jets, columns and rows from 0. A number that may pass 2^53 travels as text.
"""

from typing import Literal, NotRequired, TypedDict

MAX_CODE = 1_000_000  # characters, in all the files together
MAX_OUTPUT = 100_000  # characters kept of what a solver prints: its start and its end
DEFAULT_TIMEOUT = 20.0  # seconds for one run of the solver


class DebugRequest(TypedDict):
    """A solver and its input.

    `files` are texts by relative path: Python, notebooks or data. With `folder`, they are read from there instead.
    `main` is the file to run, by default the likeliest. `input` is the user's text as given: a paste,
    or with `folder` a file's own text.
    `call` is code to run after the file, such as one of a result's `calls`.
    """

    files: dict[str, str]
    input: str
    main: NotRequired[str | None]
    folder: NotRequired[str]
    arguments: NotRequired[list[str]]
    call: NotRequired[str | None]
    timeout: NotRequired[float]


class CodeMark(TypedDict):
    """A line of the solver, its text, and what it has to do with the finding."""

    file: str
    line: int
    code: str
    why: str


class CodeVariable(TypedDict):
    """A variable's value as short text, and whether the step's line changed it."""

    name: str
    value: str
    changed: bool


class CodeStep(TypedDict):
    """A line that ran, `depth` calls deep, and the variables after it. `move` is its place in the solver's `moves`."""

    file: str
    line: int
    function: str
    depth: int
    move: int | None
    variables: list[CodeVariable]


class CodeMove(TypedDict):
    """What a rock did, where that left its bottom left corner, and the last jet that it met."""

    kind: Literal["push", "blocked", "fall", "rest"]
    x: int
    y: int
    jet: int


class CodeFall(TypedDict):
    """One rock's fall: its shape as `#` and `.` with the top row first, and its bottom left corner as it appears.

    `moves` may have only the last, if the rest could not be seen. `erased` are the cells that its landing wipes out.
    """

    picture: str
    appears: tuple[int, int]
    moves: list[CodeMove]
    erased: list[tuple[int, int]]


class CodeFalls(TypedDict):
    """A rock as it really falls and as the solver drops it. `move` is the first in `theirs` that is wrong, if known.

    `rows` are the chamber before it, from row `low` up to above the rock. Bit x of a row is column x.
    Every y counts from the floor.
    """

    rock: int
    low: int
    rows: list[int]
    true: CodeFall
    theirs: CodeFall
    move: int | None


class CodeFinding(TypedDict):
    """Where a solver goes wrong: one sentence, then paragraphs. `marks` go likeliest first, and may be none.

    `jets` is the pattern that shows it, or None for the user's own. `rock` is the first that lands in a wrong place.
    `moments` are two counts of rocks after which the solver takes the tower for the same.
    `steps` are the lines run around the fault, and `step` is the one to show first.
    """

    stage: Literal["reading", "simulation", "cycle", "sum"] | None
    headline: str
    details: list[str]
    marks: list[CodeMark]
    jets: str | None
    rock: int | None
    falls: CodeFalls | None
    moments: tuple[int, int] | None
    steps: list[CodeStep]
    step: int


class CodeCrash(TypedDict):
    """An exception such as `KeyError: '\\n'`, the traceback through the solver's own files, and its last line there."""

    error: str
    traceback: str
    mark: CodeMark | None


class CodeAnswer(TypedDict):
    """What the solver printed for a part. `correct` is None if the true answer is not known."""

    part: int
    printed: str
    correct: bool | None


class CodeNeed(TypedDict):
    """What the solver cannot run without: NumPy, the file of the module `name`, or one of `calls` as its `call`."""

    kind: Literal["numpy", "module", "call"]
    name: str
    calls: list[str]


class DebugResult(TypedDict):
    """The verdict. `headline` and `details` are all the words about the run; a `finding` has its own.

    `outcome`:
    - right: in the parts printed. A `finding` is then a bug that other `jets` show.
    - wrong, crash, endless (stopped), silent (ended with no answer): a `finding` says where, if that is known.
    - needs: see `need`.
    - refused: the request is past a limit or cannot be read.

    `seen` is the most that was found inside the solver, and `rocks` how many of its rocks were seen to be right.
    `substitutions` say what stood in for what. `scripts` has each notebook as the script whose lines are meant.
    """

    outcome: Literal["right", "wrong", "crash", "endless", "silent", "needs", "refused"]
    headline: str
    details: list[str]
    main: str
    answers: list[CodeAnswer]
    finding: CodeFinding | None
    crash: CodeCrash | None
    need: CodeNeed | None
    seen: Literal["tower", "height", "numbers"]
    rocks: int
    substitutions: list[str]
    scripts: dict[str, str]
    output: str
    seconds: float


class DebugProgress(TypedDict):
    """Sent a few times a second: what is being done, and what the solver has printed since the last.

    `result` is the verdict so far, which stands if the work is stopped. It is sent when it changes.
    """

    doing: str
    output: str
    result: DebugResult | None


def blank_result(main: str) -> DebugResult:
    """A result that says nothing yet."""
    return {
        "outcome": "silent",
        "headline": "",
        "details": [],
        "main": main,
        "answers": [],
        "finding": None,
        "crash": None,
        "need": None,
        "seen": "numbers",
        "rocks": 0,
        "substitutions": [],
        "scripts": {},
        "output": "",
        "seconds": 0,
    }
