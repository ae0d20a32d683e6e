"""Calls to offer for a solver whose functions nothing calls."""

import ast
import re
from collections.abc import Iterator

from rockfall.puzzle.counts import PART_1, PART_2
from rockfall.solvers.debugger.running.source import Source, names

_TEXT = 'open("input.txt").read().strip()'
_ARGUMENTS = {  # by a parameter's name and annotation
    r"(?i)lines|list\[str": f"{_TEXT}.splitlines()",
    r"(?i)path|file_?name|^f?name|^file\b|^fn\b|_file\b": '"input.txt"',
    r"(?i)^(?:f|fh|fp|stream)\b|TextIO": 'open("input.txt")',
}
_COUNT = r"(?i)^(?:n|num\w*|n_\w+|\w*count|\w*rocks|limit|total\w*|steps|target|rounds|turns|iterations)\b|: int"
_PART = r"(?i)(?:part|p|star|solve|solution|task|puzzle)_?(?:(1|one|a)|2|two|b)$"
_PARSER = r"(?i)parse|read|load|prepare|preprocess"
_NO_SOLVER = r"(?i)^_|print|draw|show|display|visuali|test|render"
_MOST = 4


def offer_calls(source: Source) -> list[str]:
    """Code that may run the solver, the likeliest first."""
    used = names(node for node in ast.walk(source.tree) if isinstance(getattr(node, "ctx", None), ast.Load))
    unused = [(callee, node) for callee, node in _functions(source) if node.name not in used]
    unused = [(callee, node) for callee, node in unused if not re.search(_NO_SOLVER, node.name)]
    parsers = [(callee, node) for callee, node in unused if re.search(_PARSER, node.name)]
    given = _call(*parsers[0], None, PART_1) if parsers else None
    parts, others = [], []
    for callee, node in unused:
        if part := re.search(_PART, node.name):
            parts.append(f"print({_call(callee, node, given, PART_1 if part[1] else PART_2)})")
        elif (callee, node) not in parsers:
            calls = dict.fromkeys(f"print({_call(callee, node, given, rocks)})" for rocks in (PART_1, PART_2))
            others.append("; ".join(calls))
    return list(dict.fromkeys(filter(None, ["; ".join(parts), *parts, *reversed(others)])))[:_MOST]


def _functions(source: Source) -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in source.tree.body:
        if isinstance(node, ast.FunctionDef):
            yield node.name, node
        elif isinstance(node, ast.ClassDef):
            methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
            start = next((each for each in methods if each.name == "__init__"), None)
            made = _call(node.name, start, None, PART_1) if start else f"{node.name}()"
            yield from ((f"{made}.{each.name}", each) for each in methods if re.search(f"{_PART}|^solve$", each.name))


def _call(callee: str, node: ast.FunctionDef, given: str | None, rocks: int) -> str:
    required = node.args.args[: len(node.args.args) - len(node.args.defaults)]
    arguments = []
    for parameter in (ast.unparse(each) for each in required if each.arg != "self"):
        guess = next((code for pattern, code in _ARGUMENTS.items() if re.search(pattern, parameter)), _TEXT)
        arguments.append(str(rocks) if re.search(_COUNT, parameter) else given or guess)
    return f"{callee}({', '.join(arguments)})"
