"""A checker that is a program, here for "print any divisor of n but 1"."""

import pytest

from checker.base.errors import JudgeError
from checker.base.records import Limits
from checker.execute.sandbox import Sandbox
from checker.execute.source import make_source
from checker.judging import checking
from checker.judging.answers import load_cases
from checker.judging.judge import default_settings, judge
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
# A stand-in for the header, with the real one's exit statuses and words for them.
TESTLIB = """#include <stdio.h>
#include <stdlib.h>
void quit(int status, const char *words) { fprintf(stderr, "%s\\n", words); exit(status); }
int read_number(const char *path) {
    int number;
    if (fscanf(fopen(path, "r"), "%d", &number) != 1) quit(2, "wrong output format no number");
    return number;
}"""
WITH_TESTLIB = """#include HEADER
int main(int count, char **words) {
    int n = read_number(words[1]), printed = read_number(words[2]);
    if (count != 4 || n % read_number(words[3])) quit(3, "FAIL bad answer");
    if (printed == 0) abort();
    if (printed == -1) quit(7, "points 0.5");
    if (printed == -2) quit(0, "partially correct (0) some");
    if (n % printed) quit(1, "wrong answer no divisor");
    quit(0, "ok");
}"""


def divisor(desk, files):
    desk.write("divisor/statement.md", "# Divisor\n- Time limit: 2 s\n- Memory limit: 64 MB\n")
    for name, text in {"given/a.in": "6", "given/b.in": "9", **files}.items():
        desk.write(f"divisor/{name}", text)
    for name in "ab":
        desk.write(f"divisor/given/{name}.ans", "3")
    return load_problem(str(desk.folder / "divisor"))


def results(problem, code):
    source = make_source("a.py", code.encode())
    return judge(problem, source, load_cases(problem), default_settings(problem)).results


def test_it_gets_its_arguments_and_an_empty_feedback_folder(desk):
    code = """import sys
open(sys.argv[3] + "teammessage.txt", "a").write(" ".join(sys.argv[4:]))
sys.exit(43)  # never 42"""
    problem = divisor(desk, {"checker.py": code, "checker.args": "within 2"})
    with checking.start_checker(problem, Sandbox()) as check:
        assert [check(b"6", b"3", b"2") for _ in range(2)] == [("WA", "within 2")] * 2


def test_it_decides_and_gives_the_reason(desk):
    exits = "enum { ACCEPT = 42, REFUSE };"
    problem = divisor(desk, {"checker/main.c": IN_C, "checker/exits.h": exits})
    told = [(result.verdict, result.message) for result in results(problem, "print(2)")]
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
    with (
        pytest.raises(JudgeError, match=cause),
        checking.start_checker(problem, Sandbox()) as check,
    ):
        check(b"6", b"3", b"2")


@pytest.mark.parametrize("header", ['"testlib.h"', "<testlib.h>"])
def test_a_testlib_checker_decides_by_its_exit_status(desk, header):
    code = WITH_TESTLIB.replace("HEADER", header)
    problem = divisor(desk, {"checker.c": code, "testlib.h": TESTLIB})
    with checking.start_checker(problem, Sandbox()) as check:
        assert check(b"6", b"3", b"2") == ("AC", "")
        assert check(b"6", b"3", b"4") == ("WA", "no divisor")
        assert check(b"6", b"3", b"two") == ("PE", "no number")
        for answer, output, cause in [
            (b"4", b"2", "status 3 .FAIL bad answer"),
            (b"3", b"-1", "gives a score"),
            (b"3", b"-2", "gives a score"),
            (b"3", b"0", "SIGABRT"),
        ]:
            with pytest.raises(JudgeError, match=cause):
                check(b"6", answer, output)


@pytest.mark.parametrize(
    ("code", "other_form"), [("print('two')", False), ("print('Divisor: 3')", True)]
)
def test_what_a_testlib_checker_cannot_read_is_not_forgiven(desk, code, other_form):
    files = {"checker.c": WITH_TESTLIB.replace("HEADER", '"testlib.h"'), "testlib.h": TESTLIB}
    first = results(divisor(desk, files), code)[0]
    assert (first.verdict, first.nearly_right, bool(first.other_form)) == ("PE", False, other_form)


def test_an_answer_that_the_checker_refuses_is_not_the_answer_in_another_form(desk):
    first = results(divisor(desk, {"checker.py": "exit(43)  # never 42"}), "print(3)")[0]
    assert (first.verdict, first.nearly_right, first.other_form) == ("WA", False, "")


def test_a_missing_testlib_is_named(desk):
    divisor(desk, {"checker.c": WITH_TESTLIB.replace("HEADER", '"testlib.h"')})
    assert "includes testlib.h: put a copy" in desk.refusal(
        "test", "divisor", desk.write("a.py", "1")
    )


def test_a_testlib_that_was_changed_for_domjudge_is_called_as_kattiss(desk):
    header = "#define OK_EXIT_CODE 42\nenum { ACCEPT = OK_EXIT_CODE, REFUSE };"
    files = {"checker/main.c": IN_C.replace("exits.h", "testlib.h"), "checker/testlib.h": header}
    assert [result.verdict for result in results(divisor(desk, files), "print(2)")] == ["AC", "WA"]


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
