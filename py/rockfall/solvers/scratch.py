"""A scratch copy of the user's project, in which the pattern can be swapped. Their own files are only ever read."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rockfall.errors import InputError
from rockfall.puzzle.jets import EXAMPLE
from rockfall.solution import Solution, solve

MAX_FILES = 20_000
MAX_BYTES = 300_000_000

_SEARCHED_BYTES = 1_000_000  # a larger file is not looked into
_MOST_LEVELS = 3  # that a project's top may be above the current folder
_LEFT_OUT = {".git", ".hg", "__pycache__", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".idea"}
_PATTERN = rb"[<>](?:(?:\r?\n)?[<>]){999,}+"  # of about a puzzle's size, perhaps wrapped
# How a program names a folder above its own: ../.. and .parent.parent and parents[1] and dirname(dirname(
_UPWARD = (
    rb"""(?:\.\.(?:[/\\]+|(?=["'])))+|(?<=\.parent)(?:\.parent)+|parents\[[1-9]\]|(?<=dirname\()(?:[a-z.]*dirname\()+"""
)


class Slot(NamedTuple):
    """A file that holds a pattern: its path within the project, and its bytes before, of and after the pattern."""

    path: Path
    before: bytes
    jets: bytes
    after: bytes

    def filled(self, jets: str, *, bare: bool) -> bytes:
        """The file with another pattern and, if `bare`, with no newline at its end."""
        return self.before + jets.encode() + (self.after.rstrip() if bare else self.after)


class Scratch:
    """The copy, in `folder`, of the project around the current folder. `command` and `cwd` refer to the copy.

    `slots` are the files that get each pattern. `examples` hold the puzzle's example, and are left alone at first,
    since solvers test themselves on them. If the project is too large to copy, `cwd` is the current folder itself.
    """

    def __init__(self, folder: Path, command: Sequence[str], input_file: Path | None = None) -> None:
        self.slots: list[Slot] = []
        self.examples: list[Slot] = []
        self.cwd = self.root = here = Path.cwd()
        self._copy = folder
        named = [path for word in command[1:] if (path := _absolute(word)) and path.is_file()]
        wanted = input_file and Path(os.path.abspath(input_file))  # noqa: PTH100 (`resolve` would follow links)
        for root, entries in _projects(here, named, wanted):
            self.root, self._copy = root, folder / (root.name or "project")
            self.cwd = self._copy / here.relative_to(root)
            self._make(entries)
            break
        if wanted and not self.is_copy:
            raise InputError(
                f"Cannot copy a folder that holds both {str(input_file)!r} and this one. It must be at most "
                f"{_MOST_LEVELS} levels up, with at most {MAX_FILES:,} files and {MAX_BYTES // 10**6} MB."
            )
        if wanted:
            self.slots, self.examples = [self._named_slot(wanted.relative_to(self.root))], []
        # As a shell would find it, which on Windows takes in launchers such as npm.cmd.
        program = shutil.which(command[0])
        self.command = [self._argument(word) for word in (str(_absolute(program or "") or command[0]), *command[1:])]

    @property
    def is_copy(self) -> bool:
        """Whether the project was small enough to copy."""
        return self.cwd != Path.cwd()

    def own_input(self) -> Solution | None:
        """The user's own pattern, solved, if the slots held just one."""
        patterns = {b"".join(slot.jets.split()).decode() for slot in self.slots} - {"", EXAMPLE}
        truth = solve(patterns.pop()) if len(patterns) == 1 else None
        return truth if truth and truth.cycle else None

    def use_examples(self) -> bool:
        """Make slots of the files that hold the example, for a solver that reads no other. False if none does."""
        examples, self.examples = self.examples, []
        self.slots += examples
        return bool(examples)

    def fill(self, jets: str, *, bare: bool) -> None:
        """Put a pattern in each slot."""
        for slot in self.slots:
            path = self._copy / slot.path
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)  # it may be read-only
            path.write_bytes(slot.filled(jets, bare=bare))

    def _make(self, entries: Sequence[Path]) -> None:
        self.cwd.mkdir(parents=True)
        for path in entries:
            source, copy = self.root / path, self._copy / path
            with suppress(OSError):  # what we may not read, the solver may not either
                if _is_library(source):
                    _link(source, copy)
                elif source.is_dir():
                    copy.mkdir(exist_ok=True)
                else:
                    shutil.copy2(source, copy)
                    if _is_small(copy) and b"\0" not in (data := copy.read_bytes()):
                        self._look_into(path, data)

    def _look_into(self, path: Path, data: bytes) -> None:
        if (moved := self._moved(data)) != data:
            (self._copy / path).write_bytes(data := moved)
        found = re.findall(_PATTERN, data)
        if len(found) == 1:
            self.slots.append(Slot(path, *data.partition(found[0])))
        elif not found and data.count(EXAMPLE.encode()) == 1:
            self.examples.append(Slot(path, *data.partition(EXAMPLE.encode())))

    def _named_slot(self, path: Path) -> Slot:
        if any(_is_library(self.root / parent) for parent in path.parents) or (self.root / path).is_dir():
            raise InputError(f"Cannot put the pattern in {str(path)!r}. Name the file that your solver reads.")
        return next((slot for slot in self.slots + self.examples if slot.path == path), Slot(path, b"", b"", b"\n"))

    def _moved(self, text: bytes) -> bytes:
        """A text in which each full path into the project leads into the copy."""
        root = rb"(?<![\w./\\-])" + re.escape(os.fsencode(self.root)) + rb"(?![\w.-])"
        return re.sub(root, lambda _: os.fsencode(self._copy), text) if os.fsencode(self.root) in text else text

    def _argument(self, word: str) -> str:
        if not self.is_copy:
            return word
        path = _absolute(word)
        if path and not (path.is_relative_to(self.root) and (self._copy / path.relative_to(self.root)).exists()):
            return str(path)  # it was not copied
        if path and any(map(_is_library, path.parents)):
            return str(path)
        return os.fsdecode(self._moved(os.fsencode(word)))


def _absolute(word: str) -> Path | None:
    """The path that a word would be, if it is there."""
    return Path(os.path.abspath(word)) if word and os.path.exists(word) else None  # noqa: PTH100, PTH110


def _projects(here: Path, named: Sequence[Path], wanted: Path | None) -> Iterator[tuple[Path, list[Path]]]:
    """Each folder that is small enough to copy, with what to copy of it, the most complete first."""
    for root in _roots(here, named, wanted):
        for with_builds in (True, False):
            if (entries := _listing(root, with_builds=with_builds)) is not None:
                yield root, entries
    # In a folder such as the user's home, the solver and its input may be two files among everything else.
    files = [path for path in islice(here.glob("[!.]*"), MAX_FILES) if path.is_file() and _is_small(path)]
    if sum(path.stat().st_size for path in files) <= MAX_BYTES and (
        wanted.parent == here if wanted else any(re.search(_PATTERN, path.read_bytes()) for path in files)
    ):
        yield here, [path.relative_to(here) for path in files]


def _is_small(path: Path) -> bool:
    return path.stat().st_size <= _SEARCHED_BYTES and os.access(path, os.R_OK)


def _roots(here: Path, named: Sequence[Path], wanted: Path | None) -> Iterator[Path]:
    """The folders that may be the project's top, the widest first: its repository's, or as far up as it reaches."""
    shared = {Path.home(), Path(tempfile.gettempdir()).resolve()}
    folders = [here, *here.parents[:_MOST_LEVELS]]
    folders = folders[: next((n for n, each in enumerate(folders) if each in shared or each == each.parent), None)]
    levels = [0, *(n for n, folder in enumerate(folders) if (folder / ".git").exists())][:2]
    for path in [*named, *filter(None, [wanted])]:
        levels += [n for n, folder in enumerate(folders) if path.is_relative_to(folder)][:1]
    for path in [*named, *sorted(here.glob("*17*"))[:20]]:
        with suppress(OSError), path.open("rb") as file:
            levels += map(_levels_up, re.findall(_UPWARD, file.read(_SEARCHED_BYTES)))
    for folder in reversed(folders[: max(levels) + 1]):
        if not wanted or wanted.is_relative_to(folder):
            yield folder


def _levels_up(words: bytes) -> int:
    digit = re.search(rb"[1-9]", words)
    return int(digit[0]) if digit else len(re.findall(rb"\.\.|parent|dirname", words))


def _is_library(path: Path) -> bool:
    """Whether a folder is installed packages, which are many, and are linked rather than copied."""
    return (path.name == "node_modules" and path.is_dir()) or os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110


def _link(source: Path, copy: Path) -> None:
    try:
        copy.symlink_to(source, target_is_directory=True)
    except OSError:  # Windows lets few users make links
        shutil.copytree(source, copy)


def _listing(root: Path, *, with_builds: bool) -> list[Path] | None:
    """The folders and files to copy, each after its parent, or None if they are too many. Links are followed.

    Builds are the folders, such as Cargo's `target`, whose CACHEDIR.TAG says that they can be made again.
    """
    entries: list[Path] = []
    size = 0
    for folder, folders, files in os.walk(root, followlinks=True):
        real = Path(folder).resolve()
        paths = [Path(folder, name) for name in sorted(folders + files) if name not in _LEFT_OUT]
        # A link to a folder above would never end, and a pipe or a socket is nothing to copy.
        paths = [
            path for path in paths if path.is_file() or (path.is_dir() and not real.is_relative_to(path.resolve()))
        ]
        paths = [path for path in paths if with_builds or not os.path.exists(path / "CACHEDIR.TAG")]  # noqa: PTH110
        folders[:] = [path.name for path in paths if path.is_dir() and not _is_library(path)]
        entries += (path.relative_to(root) for path in paths)
        size += sum(path.stat().st_size for path in paths)
        if len(entries) > MAX_FILES or size > MAX_BYTES:
            return None
    return entries
