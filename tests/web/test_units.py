"""The page's pure logic is tested in Node, by the *.test.js files in these folders. They need no browser."""

import subprocess
from pathlib import Path

import pytest

from tools.environment import ROOT, install_node_packages

HERE = Path(__file__).parent


@pytest.mark.parametrize("file", sorted(HERE.rglob("*.test.js")), ids=lambda file: file.relative_to(HERE).as_posix())
def test_in_node(file):
    install_node_packages()
    result = subprocess.run(["node", "--test", file], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
