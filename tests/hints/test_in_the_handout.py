"""The handout's check.py gives the hints that need only the samples, with the judge's code."""

import ast
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from in_process import judged
from support import need

from checker.export.handout import handout_folder
from checker.problem.loading import load_problem

pytestmark = pytest.mark.usefixtures("no_second_build")

PROGRAMS = Path(__file__).with_name("programs")


def oldest_python():
    for found in filter(None, map(shutil.which, ("python3.8", "python3.9", "pypy3"))):
        if subprocess.run([found, "-V"], capture_output=True, check=False).returncode == 0:
            return found
    return sys.executable


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    folder, python = tmp_path_factory.mktemp("handout"), oldest_python()
    for name, data in handout_folder(load_problem("hawkins")).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)

    def run(path):
        command = [python, "-I", "-S", folder / "check.py", path]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert not done.stderr
        return " ".join(done.stdout.split())

    return run


@pytest.mark.parametrize("name", ["scanf_without_ampersand.c", "prompts.c", "cells_with_spaces.py"])
def test_it_says_what_the_judge_says(check, name):
    hint = judged(name, (PROGRAMS / name).read_text()).hints[-1]
    said = check(PROGRAMS / name)
    assert hint.kind in ("warning", "format")
    assert " ".join(hint.text.split()) in said
    assert not hint.line or f"at {name}:{hint.line}: {hint.line} | {hint.code}" in said


def test_a_right_program_is_told_nothing(check):
    assert check(PROGRAMS / "right.c").endswith("3 of 3 samples passed.")


def test_it_takes_the_judges_standard(check, tmp_path):
    need("g++")
    (tmp_path / "a.cpp").write_text("template <class T> concept Any = true;\nint main() {}")
    assert "printed nothing. Check that" in check(tmp_path / "a.cpp")


def test_what_it_carries_has_no_name_twice_and_needs_nothing_of_the_judge():
    script = handout_folder(load_problem("hawkins"))["check.py"]
    body = ast.parse(script, feature_version=(3, 8)).body
    names = [node.name for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    targets = [target for node in body if isinstance(node, ast.Assign) for target in node.targets]
    names += [node.id for target in targets for node in ast.walk(target) if hasattr(node, "id")]
    assert Counter(names).most_common(1)[0][1] == 1
    assert b"from checker" not in script
    assert b"removeprefix" not in script and b"removesuffix" not in script
