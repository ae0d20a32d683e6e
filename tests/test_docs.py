"""The docs' examples are run, and their links followed."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from rockfall.checker import verify
from rockfall.puzzle.jets import EXAMPLE
from support.samples import ROOT

DOCS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(doc, language):
    return re.findall(rf"^```{language}\n(.*?)^```", doc.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def docs_with(language):
    return pytest.mark.parametrize("doc", [doc for doc in DOCS if blocks(doc, language)], ids=lambda doc: doc.name)


@docs_with("console")
def test_commands_print_what_is_shown(doc, tmp_path):
    """`...` in a doc stands for any text."""
    (tmp_path / "example.txt").write_text(EXAMPLE + "\n")
    env = os.environ | {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}
    for session in blocks(doc, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
            result = subprocess.run(command, shell=True, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
            matches = doctest.OutputChecker().check_output(shown, result.stdout, doctest.ELLIPSIS)
            assert matches, f"{command}\n{result.stdout}{result.stderr}"


@docs_with("pycon")
def test_python_gives_what_is_shown(doc):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(doc, "pycon")), {}, doc.name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > failed == 0


def test_the_sample_certificate_is_true():
    (sample,) = blocks(ROOT / "docs/formats.md", "json")
    assert verify(sample).height(2022) == 3774


def anchors(doc):
    headings = re.findall(r"^#+ (.*)", doc.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links_lead_somewhere(doc):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", doc.read_text("utf-8")):
        target = doc.parent / path if path else doc
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
