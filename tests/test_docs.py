"""Runs the examples in the README and the docs, each page in a folder of its own.

A block marked `sh` or `python` is run. One marked `file=NAME` is saved first.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FIRST_READ = ("README.md", "tutorial.md")
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [block for block in blocks if block[1] or block[0] in ("sh", "python")]


def run(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        command, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert result.returncode == 0, f"{command[-1]}\n{result.stderr}"
    return result.stdout


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=[pytest.mark.long] * (page.name not in FIRST_READ))
        for page in filter(examples, PAGES)
    ],
)
def test_a_pages_examples_run(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for language, name, text in examples(page):
        if name:
            (tmp_path / name).write_text(text, encoding="utf-8")
        else:
            run(
                ["bash", "-ec", text] if language == "sh" else [sys.executable, "-c", text],
                tmp_path,
            )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


@pytest.mark.long
def test_the_training_script_runs(tmp_path):
    printed = run([sys.executable, ROOT / "examples" / "train_tetris.py"], tmp_path)
    assert "drop(3, i, vertical)" in printed
