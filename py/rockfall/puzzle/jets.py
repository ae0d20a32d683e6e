"""Reading a jet pattern from text as people paste or save it."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from rockfall.basics.primes import prime_factors
from rockfall.basics.text import check_size
from rockfall.basics.words import plural
from rockfall.errors import InputError

EXAMPLE = ">>><<><>><<<>><>>><<<>>><<<><<<>><>><<>>"
PUZZLE_JETS = 10_091  # in a real input
MAX_JETS = 1_000_000

_DOUBLE_SPACED = 4  # lines; fewer with blank lines between them are taken for separate patterns
_SPELLINGS = {"&lt;": "<", "&gt;": ">", "\uff1c": "<", "\uff1e": ">"}
_BLANK = r"\s\ufeff\u200b\u2060"
_QUOTE = "\"'`\u2018\u2019\u201c\u201d"

# Kept as text: `re` compiles them on first use, which a clean input never reaches.
_STRAY = rf"[^<>,{_BLANK}{_QUOTE}]|(?<=[<>])[{_QUOTE}]++(?=[<>])"
_PROMPT = rf"[{_BLANK}]*+(?:(>>>)\s++[{_QUOTE}]*+[<>]|(>)\s++(?:>\s++)*+[{_QUOTE}]*+[<>]{{2}})"
_HTML = r"(?i)<(?:!doctype\s+html|html|head|body|meta|title|div|pre|script)[\s>]"
_LOG_IN = r"(?i)please\s+log\s*in"


@dataclass(frozen=True)
class Jets:
    """A pattern of `<` and `>`, and the numbers of the lines that were skipped to read it.

    `ending` is the line break that followed the last jet, if any.
    """

    pattern: str
    skipped: tuple[int, ...] = ()
    ending: str = field(default="", compare=False, repr=False)

    @cached_property
    def unit(self) -> str:
        """The shortest text that gives the pattern when repeated."""
        unit = self.pattern
        for prime in prime_factors(len(unit)):
            part = unit[: len(unit) // prime]
            if part * prime == unit:
                unit = part
        return unit

    @property
    def note(self) -> str:
        """Which lines were skipped, in words; empty if none was."""
        if not self.skipped:
            return ""
        *first, last = map(str, self.skipped[:6])
        if not first:
            return f"Skipped line {last}, which has no jets."
        if len(self.skipped) > 6:
            last = f"{len(self.skipped) - len(first):,} more"
        return f"Skipped lines {', '.join(first)} and {last}, which have no jets."


def is_pattern(text: str) -> bool:
    """Whether `text` is one or more jets and nothing else."""
    return bool(text) and text.isascii() and not text.encode().translate(None, b"<>")


def swapped(pattern: str) -> str:
    """With left for right."""
    return pattern.translate(str.maketrans("<>", "><"))


def read_jets(text: str) -> Jets:
    """Read a pattern, or raise an InputError that names the cause and its place."""
    if not isinstance(text, str):
        raise InputError(f"A jet pattern is text, not {type(text).__name__}.")
    check_size(len(text))
    if is_pattern(pattern := text.strip()):
        _check_count(len(pattern))
        return Jets(pattern, (), _ending(text))

    plain = _respell(text)
    _check_count(plain.count("<") + plain.count(">"))
    if re.search(_HTML, plain):
        raise InputError(
            "This is an HTML page, not a jet pattern. Open the puzzle input itself and copy its one line of < and >."
        )
    skipped = _check_lines(text)
    if pattern := re.sub("[^<>]+", "", plain):
        return Jets(pattern, skipped, _ending(plain))
    if re.search(_LOG_IN, text):
        raise InputError(
            "This is the puzzle site's request to log in, saved in place of your input. "
            "Log in, then download the input again."
        )
    problem = "The input has no jets in it" if skipped else "The input is empty"
    raise InputError(f"{problem}. A jet pattern is a run of < and >.")


def _ending(text: str) -> str:
    rest = text[max(text.rfind("<"), text.rfind(">")) + 1 :]
    return "\r\n" if "\r\n" in rest else "\n" if "\n" in rest else ""


def _check_count(count: int) -> None:
    if count > MAX_JETS:
        raise InputError(f"The input has {count:,} jets; the limit is {MAX_JETS:,}.")


def _respell(text: str, *, keep_columns: bool = False) -> str:
    for spelling, jet in _SPELLINGS.items():
        text = text.replace(spelling, jet * len(spelling) if keep_columns else jet)
    return text


def _lines(text: str) -> list[str]:
    # Not `splitlines`, which also breaks at characters that no editor counts as a line.
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _check_lines(text: str) -> tuple[int, ...]:
    """Refuse any line whose jets are in doubt. Return the numbers of the lines without jets."""
    prompt, stray = re.compile(_PROMPT), re.compile(_STRAY)
    text = text.removeprefix("\ufeff")
    skipped = []
    counts = {}  # of jets, by line
    whole = 0
    for number, line in enumerate(_lines(_respell(text)), 1):
        if "<" not in line and ">" not in line:
            if line and not line.isspace():
                skipped.append(number)
        elif match := prompt.match(line):
            raise _prompt_error(number, match)
        elif stray.search(line):
            as_typed = _respell(_lines(text)[number - 1], keep_columns=True)
            raise _stray_error(number, next(stray.finditer(as_typed)))
        else:
            counts[number] = line.count("<") + line.count(">")
            if line.strip() == EXAMPLE or counts[number] == PUZZLE_JETS:
                whole = whole or number
    if len(counts) > 1:
        _check_wrapping(counts, whole)
    return tuple(skipped)


def _check_wrapping(counts: dict[int, int], whole: int) -> None:
    """Refuse lines of jets that are not one pattern, wrapped: evenly spaced, and about as long but for the last.

    `whole` is a line that is a pattern by itself, or 0.
    """
    *full, last = counts
    width = max(counts[number] for number in full)
    spacing = 2 if len(counts) >= _DOUBLE_SPACED and full[1] - full[0] == 2 else 1
    for one, other in pairwise(counts):
        ragged = counts[one] < width - width // 10 or (other == last and counts[last] > width + width // 10)
        if ragged or other - one != spacing or whole in (one, other):
            raise InputError(
                f"Line {one:,} has {plural(counts[one], 'jet')} and line {other:,} has {counts[other]:,}: "
                "they look like two patterns, not one that was wrapped. Delete one, or join them into one line."
            )


def _prompt_error(line: int, match: re.Match[str]) -> InputError:
    mark = match[1] or match[2]
    kind = "a prompt" if match[1] else "a quote mark"
    return InputError(
        f"Line {line}, column {match.string.index('>') + 1}: '{mark} ' is ambiguous: "
        f"it could be {kind} or part of the pattern. "
        f"Delete it if it is {kind}; otherwise delete the space after it."
    )


def _stray_error(line: int, match: re.Match[str]) -> InputError:
    character = match[0][0]
    name = repr(character) + ("" if character.isascii() else f" (U+{ord(character):04X})")
    return InputError(f"Line {line}, column {match.start() + 1}: {name} is not a jet. A pattern has only < and >.")
