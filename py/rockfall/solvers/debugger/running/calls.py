"""Calls to offer for a solver whose functions nothing calls."""

import ast
import re
from collections.abc import Iterator

from rockfall.puzzle.counts import PART_1, PART_2
from rockfall.solvers.debugger.running.source import Source, names, walk_own

_TEXT = 'open("input.txt").read().strip()'
_LINES = f"{_TEXT}.splitlines()"
_PATH = '"input.txt"'
_ARGUMENTS = {  # by a parameter's name and annotation
    r": (?:pathlib\.)?Path$": f'__import__("pathlib").Path({_PATH})',
    r"(?i)lines|list\[str": _LINES,
    r"(?i)path|file_?name|^f?name|^file\b|^fn\b|_file\b": _PATH,
    r"(?i)^(?:f|fh|fp|stream)\b|TextIO": 'open("input.txt")',
}
_COUNT = r"(?i)^(?:n|num\w*|n_\w+|\w*count|\w*rocks|limit|total\w*|steps|target|rounds|turns|iterations)\b|: int"
_PART = r"(?i)(?:(1|one|(?:_|part)a)|2|two|(?:_|part)b)$"  # part1, solve_two, partB
_ANSWERS = f"{_PART}|^solve$"
_PARSER = r"(?i)parse|read|load|prepare|preprocess"
_NO_SOLVER = r"(?i)^_|print|draw|show|display|visuali|test|render"
_TEST = r"(?i)test"  # a function or class whose calls only a test runner would make
_MOST = 4


def offer_calls(source: Source) -> Iterator[list[str]]:
    """Code that may run the solver, the likeliest first: a list for each form in which it may want its input."""
    code = (each for each in source.tree.body if not re.match(_TEST, getattr(each, "name", "")))
    used = names(node for each in code for node in ast.walk(each) if isinstance(getattr(node, "ctx", None), ast.Load))
    unused = [
        each for each in _functions(source) if each[1].name not in used and not re.search(_NO_SOLVER, each[1].name)
    ]
    parsers = [each for each in unused if re.search(_PARSER, each[1].name)]
    forms: list[str | None] = [None, _TEXT, _LINES, _PATH]
    parsed = [_call(*parser, form, PART_1) for parser in parsers[:1] for form in forms]
    for given in dict.fromkeys([*parsed, *(f"**{each}" for each in parsed), *forms]):
        parts, others = [], []
        for callee, node in (each for each in unused if each not in parsers):
            if part := re.search(_PART, node.name):
                parts.append(_print(callee, node, given, PART_1 if part[1] else PART_2))
            else:
                calls = dict.fromkeys(_print(callee, node, given, rocks) for rocks in (PART_1, PART_2))
                others.append("; ".join(calls))
        if offers := list(dict.fromkeys(filter(None, ["; ".join(parts), *parts, *reversed(others)]))):
            yield offers[:_MOST]
    yield from _in_two_steps(source, used)


def _in_two_steps(source: Source, used: set[str]) -> Iterator[list[str]]:
    """For a class that a runner elsewhere would hand the input to, and then ask for the answers."""
    for node in (each for each in source.tree.body if isinstance(each, ast.ClassDef)):
        unused = [each for each in node.body if isinstance(each, ast.FunctionDef) and each.name not in used]
        parser = next((each for each in unused if re.search(_PARSER, each.name)), None)
        parts = [each for each in unused if re.search(_ANSWERS, each.name)]
        if not parser or not parts:
            continue
        for form in (_TEXT, _LINES, _PATH):
            asks = (_print(f"solver.{each.name}", each, form, PART_1) for each in parts)
            given = _call(f"solver.{parser.name}", parser, form, PART_1)
            yield ["; ".join([f"solver = {_instance(node)}", given, *asks])]


def _instance(node: ast.ClassDef) -> str:
    start = next((each for each in node.body if isinstance(each, ast.FunctionDef) and each.name == "__init__"), None)
    return _call(node.name, start, None, PART_1) if start else f"{node.name}()"


def _functions(source: Source) -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in source.tree.body:
        if isinstance(node, ast.FunctionDef):
            yield node.name, node
        elif isinstance(node, ast.ClassDef):
            methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
            yield from ((f"{_instance(node)}.{each.name}", each) for each in methods if re.search(_ANSWERS, each.name))


def _print(callee: str, node: ast.FunctionDef, given: str | None, rocks: int) -> str:
    code = _call(callee, node, given, rocks)
    yields = any(isinstance(each, ast.Yield) for each in walk_own(node))
    return f'print(*{code}, sep="\\n")' if yields else f"print({code})"


def _call(callee: str, node: ast.FunctionDef, given: str | None, rocks: int) -> str:
    if given and given.startswith("**"):  # a parser that returns the arguments by name
        return f"{callee}({given})"
    required = node.args.args[: len(node.args.args) - len(node.args.defaults)]
    arguments = []
    for parameter in (ast.unparse(each) for each in required if each.arg != "self"):
        guess = next((code for pattern, code in _ARGUMENTS.items() if re.search(pattern, parameter)), _TEXT)
        arguments.append(str(rocks) if re.search(_COUNT, parameter) else given or guess)
    return f"{callee}({', '.join(arguments)})"
