"""Each C solution builds alone and silently with each compiler, and is then still right."""

import functools
import subprocess
import tempfile
from pathlib import Path

import pytest
from support import PROBLEMS, lacking, need, solution

from checker.judging.answers import load_cases
from checker.problem.cases import select_groups
from checker.problem.loading import load_problem

STRICT = "-Wall -Wextra -Wpedantic"
SANITIZE = "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all"
BUILDS = {
    "gcc_c99": f"gcc -std=c99 {STRICT}",
    "gcc_c17": f"gcc -std=c17 -O2 {STRICT}",
    "clang_c99": f"clang -std=c99 {STRICT}",
    "clang_c17": f"clang -std=c17 -O2 {STRICT}",
    "g++_c++17": f"g++ -x c++ -std=c++17 -O2 {STRICT}",
    "tcc": f"tcc {STRICT}",
    "32_bit_long": f"gcc -m32 -std=c99 -O1 {STRICT}",
    "baekjoon": "gcc -O2 -Wall -lm -static -std=gnu11 -DONLINE_JUDGE -DBOJ",
    "mooshak": "gcc -Wall -lm",
    "kattis": "gcc -g -O2 -std=gnu17 -static -lm",
    "sanitizers": f"gcc {SANITIZE}",
}
# These two find faults in the code itself. The rest show that it also works elsewhere.
ALWAYS = ("gcc_c99", "sanitizers")
MARKED = [b if b in ALWAYS else pytest.param(b, marks=pytest.mark.portability) for b in BUILDS]


@functools.cache
def compiler_for(build):
    compiler, *flags = BUILDS[build].split()
    command = [need(compiler), *flags]
    with tempfile.TemporaryDirectory() as folder:
        empty = Path(folder, "empty.c")
        empty.write_text("#include <stdio.h>\nint main(void) { return 0; }\n")
        tried = [*command, "-o", empty.with_suffix(""), empty]
        if subprocess.run(tried, capture_output=True, check=False).returncode:
            lacking(f"this machine cannot build with {BUILDS[build]}")
    return command


def assert_builds_and_solves(build, source, cases, program):
    command = [*compiler_for(build), "-o", program, source]
    built = subprocess.run(command, capture_output=True, check=False)
    assert (built.returncode, built.stdout, built.stderr) == (0, b"", b"")
    # Not through the judge: a sanitizer needs /proc, and the sandbox is for 64-bit programs.
    for case in cases:
        done = subprocess.run(
            [program], input=case.input, capture_output=True, timeout=60, check=False
        )
        assert (done.returncode, done.stdout, done.stderr) == (0, case.answer, b""), case.name


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.parametrize("build", MARKED)
def test_reference(build, name, tmp_path):
    cases = load_cases(load_problem(name))
    assert_builds_and_solves(build, solution(f"{name}.c"), cases, tmp_path / "program")


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.parametrize("build", MARKED)
def test_plain(build, name, tmp_path):
    cases = select_groups(load_cases(load_problem(name)), ["sample", "hard"], beyond=False)
    assert_builds_and_solves(build, solution(f"plain/{name}.c"), cases, tmp_path / "program")
