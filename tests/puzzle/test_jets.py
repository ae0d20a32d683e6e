from textwrap import wrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rockfall import InputError
from rockfall.basics.text import MAX_BYTES, decode
from rockfall.puzzle.jets import EXAMPLE, MAX_JETS, Jets, read_jets
from support.samples import case, patterns

PUZZLE = case("puzzle-size-1")["jets"]
HALVES = EXAMPLE[:20], EXAMPLE[20:]
SPELLINGS = {
    "newline": EXAMPLE + "\n",
    "crlf": "\r\n".join(HALVES) + "\r\n",
    "cr": "\r".join(HALVES),
    "blank lines": f"\n\n{EXAMPLE}\n \n\n",
    "indented": "".join(f"\t  {half}\n" for half in HALVES),
    "double spaced": "\n\n".join(wrap(EXAMPLE, 9)),
    "spaces": " ".join(EXAMPLE),
    "no-break spaces": "\u00a0".join(EXAMPLE),
    "commas": ", ".join(EXAMPLE) + ",",
    "a line each": "\n".join(EXAMPLE),
    "double quotes": f'"{EXAMPLE}"',
    "triple quotes": f"'''{EXAMPLE}'''",
    "curly quotes": f"“{EXAMPLE}”",
    "quoted cells": ",".join(f'"{jet}"' for jet in EXAMPLE),
    "backticks": f"`{EXAMPLE}`",
    "entities": EXAMPLE.replace("<", "&lt;").replace(">", "&gt;"),
    "full width": EXAMPLE.replace("<", "＜").replace(">", "＞"),
    "pasted BOM": "\ufeff" + EXAMPLE,
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_reads_as_the_clean_file(text, encoding):
    assert read_jets(decode(text.encode(encoding))) == Jets(EXAMPLE)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"Day 17\n{EXAMPLE}", "Skipped line 1, which has no jets."),
        (f"Day 17\n\n```text\n{EXAMPLE}\n```\n", "Skipped lines 1, 3 and 5, which have no jets."),
        ("x\n" * 9 + EXAMPLE, "Skipped lines 1, 2, 3, 4, 5 and 4 more, which have no jets."),
    ],
)
def test_says_which_lines_it_skipped(text, note):
    jets = read_jets(text)
    assert (jets.pattern, jets.note) == (EXAMPLE, note)


def test_a_title_in_another_encoding_is_skipped():
    assert read_jets(decode(f"Café\n{EXAMPLE}".encode("cp1252"))) == Jets(EXAMPLE, (1,))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \r\n", "empty"),
        ("1,2,3", "no jets"),
        ("<<>\r\n<>x<", "Line 2, column 3: 'x'"),
        ("&lt;&gt;?", "Line 1, column 9: '\\?'"),
        ("\ufeff<≥", r"Line 1, column 2: '≥' \(U\+2265\)"),
        ('<<"<<', "column 3: '\"'"),
        ("<\0<", r"column 2: '\\x00'"),
        ("jets = '<<>'", "column 1: 'j'"),
        ("<!DOCTYPE html>\n<html>", "HTML page"),
        ("<html lang=en><body>&lt;&gt;", "HTML page"),
        ("Please log in first.\n", "log in"),
        (f"> {EXAMPLE}", "Line 1, column 1: '> ' is ambiguous"),
        (f"> > {EXAMPLE}", "'> ' is ambiguous"),
        (f"Mine:\n  >>> {EXAMPLE}", "Line 2, column 3: '>>> ' is ambiguous"),
        (f"&gt; {EXAMPLE}", "'> ' is ambiguous"),
        pytest.param(f"{EXAMPLE}\n\n{PUZZLE}\n", "Line 1 has 40 jets and line 3 has 10,091", id="example first"),
        pytest.param(f"{PUZZLE}\n{EXAMPLE}", "Line 1 has 10,091 jets and line 2 has 40", id="example last"),
        pytest.param(f"{PUZZLE}\n{PUZZLE}", "two patterns", id="twice"),
        pytest.param("\n".join([EXAMPLE, *wrap(PUZZLE, 80)]), "Line 1 has 40 jets and line 2 has 80", id="wrapped"),
        ("Test:\n<<>>\nMine:\n<><>", "Line 2 has 4 jets and line 4 has 4"),
        ("<<>\n<<>><", "Line 1 has 3 jets and line 2 has 5"),
        (b"<>", "text, not bytes"),
    ],
)
def test_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_jets(text)


@pytest.mark.parametrize("width", [1, 40, 76, 80, 4096, 10_000])
def test_a_pattern_wrapped_at_any_width_is_one_pattern(width):
    assert read_jets("\n".join(wrap(PUZZLE, width))).pattern == PUZZLE


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_the_ending_is_noted(ending):
    assert read_jets(EXAMPLE + ending).ending == read_jets(f"Day 17\n'{EXAMPLE}'{ending}").ending == ending


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR<>", b"PK\3\4\x14\0\0\0<", b"\0\0\0 ftypisom\1\2\3\4", bytes(range(128, 256))],
)
def test_a_binary_file_is_not_text(data):
    with pytest.raises(InputError, match="not text"):
        decode(data)


def test_limits():
    assert len(read_jets("< " * MAX_JETS).pattern) == MAX_JETS
    for text in ("<" * (MAX_JETS + 1), "<," * (MAX_JETS + 1)):
        with pytest.raises(InputError, match="1,000,001 jets"):
            read_jets(text)
    with pytest.raises(InputError, match="8 MB"):
        read_jets("<" + " " * MAX_BYTES)


@given(patterns(12), st.integers(1, 12))
def test_unit_is_the_shortest_that_repeats(part, times):
    pattern = part * times
    assert Jets(pattern).unit == pattern[: (pattern * 2).index(pattern, 1)]


@given(st.lists(st.sampled_from(["<", ">", "&lt;", "＞", " ", "\n", "\r", ",", "'", "x", "\ufeff"])).map("".join))
def test_never_drops_or_invents_a_jet(text):
    try:
        pattern = read_jets(text).pattern
    except InputError:
        return
    assert pattern == "".join(c for c in text.replace("&lt;", "<").replace("＞", ">") if c in "<>")
