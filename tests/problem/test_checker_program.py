"""A checker that is a program, here for "print any divisor of n but 1"."""

import pytest

from checker.base.errors import JudgeError
from checker.base.records import Limits
from checker.compare import ask_checker
from checker.execute.sandbox import Sandbox
from checker.execute.source import make_source
from checker.judging import checking
from checker.judging.judge import default_settings, judge
from checker.problem.cases import load_cases
from checker.problem.loading import load_problem

pytestmark = pytest.mark.usefixtures("sandbox")

IN_C = """#include <stdio.h>
#include "exits.h"
int main(int count, char **words) {
    int n, divisor;
    char path[4096];
    fscanf(fopen(words[1], "r"), "%d", &n);
    if (scanf("%d", &divisor) == 1 && divisor > 1 && n % divisor == 0) return ACCEPT;
    snprintf(path, sizeof path, "%sjudgemessage.txt", words[3]);
    fprintf(fopen(path, "w"), "no divisor\\nof %d\\n", n);
    return REFUSE;
}"""


def divisor(desk, files):
    desk.write("divisor/statement.md", "# Divisor\n- Time limit: 2 s\n- Memory limit: 64 MB\n")
    for name, text in {"given/a.in": "6", "given/b.in": "9", **files}.items():
        desk.write(f"divisor/{name}", text)
    for name in "ab":
        desk.write(f"divisor/given/{name}.ans", "3")
    return load_problem(str(desk.folder / "divisor"))


def test_it_gets_its_arguments_and_an_empty_feedback_folder(desk):
    code = """import sys
open(sys.argv[3] + "teammessage.txt", "a").write(" ".join(sys.argv[4:]))
sys.exit(43)  # never 42"""
    problem = divisor(desk, {"checker.py": code, "checker.args": "within 2"})
    with checking.started_checker(problem, Sandbox()) as checker:
        assert [checker("6", "2", "3") for _ in range(2)] == ["within 2"] * 2


def test_it_decides_and_gives_the_reason(desk):
    exits = "enum { ACCEPT = 42, REFUSE };"
    problem = divisor(desk, {"checker/main.c": IN_C, "checker/exits.h": exits})
    source = make_source("a.py", b"print(2)")
    report = judge(problem, source, load_cases(problem), default_settings(problem))
    told = [(result.verdict, result.message) for result in report.results]
    assert told == [("AC", ""), ("WA", "no divisor of 9")]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("pass", "exited with status 0"),
        ("(", "does not compile"),
        ("import time\nwhile time.process_time() < 5: pass", "CPU time passed the limit"),
        ("open(STATEMENT).read(); exit(42)", "PermissionError"),
        ("import sys; open(sys.argv[3] + 'score.txt', 'w'); exit(42)", "gives a score"),
    ],
)
def test_its_failure_is_the_judges(desk, monkeypatch, code, cause):
    monkeypatch.setattr(checking, "CHECKER_LIMITS", Limits(0.3, 256))
    code = code.replace("STATEMENT", repr(str(desk.folder / "divisor/statement.md")))
    problem = divisor(desk, {"checker.py": f"{code}  # should exit with 42"})
    with pytest.raises(JudgeError, match=cause), checking.started_checker(problem, Sandbox()) as c:
        ask_checker(c, b"6", b"3", b"2")


@pytest.mark.parametrize(
    ("files", "is_noted"),
    [
        ({"checker.py": "SEED = 42", "problem.py": "from .checker import SEED"}, False),
        ({"checker/a.py": "A = 42", "problem.py": "def solve(t): from . import checker"}, False),
        ({"checker/marks.py": "print('my marks')"}, True),
        ({"checker.cpp": "int main() { return 0; }"}, True),
    ],
)
def test_a_module_or_another_tool_is_not_taken_for_one(desk, capsys, files, is_noted):
    assert divisor(desk, files).checker is None
    assert ("is not used" in capsys.readouterr().err) == is_noted
