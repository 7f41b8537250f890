"""The slips of someone who writes their first problem. test_docs.py follows the happy path."""

import subprocess
import sys
import zipfile

import pytest

STATEMENT = "# Echo\n\n- Time limit: 1 s\n- Memory limit: 64 MB\n- Points: main 100\n"
CODE = """import random, sys
def validate(text): assert text.strip().isdigit()
def solve(text): return text.strip()
def cases(): return [("main/é", "1\\n"), ("main/à", "2\\n")]
def generate(rng, size): return f"{rng.randrange(9)}\\n"
"""
SLIPS = [
    ("def solve(text): return 1", "solve() must give text, not int"),
    ("def cases(): yield '1'", "pairs of a name and an input"),
    ("def cases(): yield 'one', '1'", "GROUP/CASE"),
    ("def cases(): yield 'other/1', '1'", "no points for group 'other'"),
    ("def cases(): yield 'main/1', 'x'", "main/1 is not valid"),
    ("def validate(text): return False", "not valid"),
    ("def generate(rng, size): return [1]", "generate() must give text, not list"),
    ("def generate(rng, size): return 'x'", "no valid input"),
    ("def solve(text): return 1 / 0", "problem.py, line 6: ZeroDivisionError"),
    ("def solve(text)", "problem.py, line 6"),
    ("del generate", "does not define generate()"),
    ("sys.exit(0)", "must not exit"),
    ("FORM = 'xml'", "FORM must be one of"),
]


def write_problem(desk, extra="", statement=STATEMENT):
    desk.write("echo/statement.md", statement)
    desk.write("echo/problem.py", CODE + extra)
    return desk.write("echo/solution.py", "if __name__ == '__main__': print(input())")


@pytest.mark.parametrize(("extra", "cause"), SLIPS, ids=[extra for extra, _ in SLIPS])
def test_a_slip_is_named(desk, extra, cause):
    command = ["stress", "--seconds", 0.01] if "generate(" in extra else ["test"]
    assert cause in desk.refusal(*command, "echo", write_problem(desk, extra))


def test_the_statement_must_give_the_limits(desk):
    write_problem(desk, statement=STATEMENT.replace("1 s", "one second"))
    assert "'- Time limit: 1 s'" in desk.refusal("show", "echo")


def test_printing_and_a_missing_final_newline_do_no_harm(desk):
    assert desk.report("echo", write_problem(desk, "print('debug')"), "--strict")["verdict"] == "AC"


def test_verify_finds_a_wrong_solution_and_unseeded_cases(desk):
    write_problem(desk, "def cases(): yield 'main/1', f'{random.getrandbits(64)}'")
    desk.write("echo/solution.py", "print('wrong')")
    out = desk.run("verify", "echo").stdout
    assert "main/1 changes" in out
    assert "solution.py gets WA, not AC" in out


def test_exports_lose_no_case_and_no_module(desk):
    write_problem(desk, "from . import solution\nfrom .parts import helper")
    desk.write("echo/parts/helper.py", "")
    desk.run("export", "echo", "--format", "oj", "--out", ".")
    assert len(list(desk.folder.glob("test/*.in"))) == 2
    desk.run("export", "echo", "--format", "kattis", "--out", "echo.zip")
    zipfile.ZipFile(desk.folder / "echo.zip").extractall(desk.folder / "package")
    validator = [sys.executable, desk.folder / "package/input_validators/validate/main.py"]
    assert subprocess.run(validator, input=b"1\n", check=False).returncode == 42
