"""Each C solution builds alone and silently with each compiler, and is then still right."""

import subprocess

import pytest
from support import PROBLEMS, lacking, need, solution

from checker.problem.cases import load_cases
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


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.parametrize("build", BUILDS)
def test_build(build, name, tmp_path):
    compiler, *flags = BUILDS[build].split()
    command = [need(compiler), *flags, "-o", tmp_path / "program"]
    (tmp_path / "empty.c").write_text("#include <stdio.h>\nint main(void) { return 0; }\n")
    if subprocess.run(
        [*command, tmp_path / "empty.c"], capture_output=True, check=False
    ).returncode:
        lacking(f"this machine cannot build with {BUILDS[build]}")
    built = subprocess.run([*command, solution(f"{name}.c")], capture_output=True, check=False)
    assert (built.returncode, built.stdout, built.stderr) == (0, b"", b"")
    # Not through the judge: a sanitizer needs /proc, and the sandbox is for 64-bit programs.
    for case in load_cases(load_problem(name)):
        done = subprocess.run(
            [tmp_path / "program"], input=case.input, capture_output=True, timeout=60, check=False
        )
        assert (done.returncode, done.stdout, done.stderr) == (0, case.answer, b""), case.name
