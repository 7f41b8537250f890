"""Each of several faults is told, by its own cause, and only to whom it may be told."""

import time

import pytest
from in_process import judged, told
from support import c_program, mistake, need

from checker.hints.sanitizer_reports import findings_in

DEEP_JAVA = """public class Main {
    static int go(int n) {
        int m = n ^ 1;
        return go(m) + 1;
    }
    public static void main(String[] words) { go(0); }
}"""
UNREAD = """#include <stdio.h>
#include <stdlib.h>
char a[9][9];
int main() { int y; scanf("x%d", &y);
puts(a[y]); abort(); }"""


def said(report):
    return " ".join(hint.text for hint in report.hints)


def test_java_that_recurses_for_ever_is_told_what_c_is():
    need("javac")
    report = judged("Main.java", DEEP_JAVA)
    assert (report.verdict, told(report)) == ("MLE", [("crash", 4)])
    assert "stack overflowed in go, which keeps calling itself" in said(report)


def test_a_wrong_sample_and_a_loop_on_the_next_are_both_told():
    text = "import sys, time\nif sys.stdin.read().endswith('1 3\\n'): time.sleep(5)"
    report = judged("a.py", text, only=["sample/1", "sample/2"], seconds=0.2)
    assert [hint.kind for hint in report.hints] == ["format", "advice"]
    assert [result.verdict for result in report.results] == ["WA", "TLE"]


def test_a_crash_on_another_case_is_told():
    text = "import sys\nif sys.stdin.read()[0] == '3': raise ValueError"
    report = judged("a.py", text, only=["sample/1", "edge/count_8"])
    assert [result.verdict for result in report.results] == ["WA", "RE"]
    assert ("crash", 2) in told(report)


def test_the_sanitizers_run_on_another_case_too():
    text = c_program('int n; volatile int a[9]; scanf("%d", &n); if (n == 16) n = a[n - 7]')
    report = judged("a.c", text, only=["sample/1", "typical/intermediate"])
    assert "undefined" in dict(told(report))


def test_the_last_of_three_definitions_is_the_one_used():
    text = "def solution(field, x, y): return 1\n" * 2 + "def solution(field): return 2\n"
    report = judged("a.py", text, "click")
    assert told(report)[0] == ("advice", 3)
    assert "solution is defined 3 times" in said(report)
    assert "the last one is used" in said(report)
    quoted = f'"""\n{text}"""\ndef solution(field, x, y): return 1'
    assert "defined" not in said(judged("a.py", quoted, "click"))


def test_an_index_that_was_never_read_is_found_on_its_line():
    report = judged("a.c", UNREAD)
    assert ("crash", 5) in told(report)
    assert "never got a value" in said(report)


@pytest.mark.parametrize(
    ("opening", "only", "is_blamed"),
    [
        ('freopen("in.txt", "r", stdin);', ["sample/1", "edge/count_8"], True),
        ('if (fopen("in.txt", "r")) abort();', ["sample/1", "edge/count_8"], False),
        ('freopen("/dev/stdin", "r", stdin);', ["sample/1"], False),
    ],
)
@pytest.mark.usefixtures("no_second_build")
def test_no_file_is_blamed_in_a_program_that_gets_its_input(opening, only, is_blamed):
    text = c_program(f'{opening} printf("%d", getchar())')
    assert ("input_file" in dict(told(judged("a.c", text, only=only)))) == is_blamed


def test_a_crash_in_an_es_module_has_its_line():
    need("node")
    report = judged("a.mjs", 'import fs from "fs";\nconst a = [];\na[1][1] = fs;')
    assert told(report) == [("crash", 3)]


def test_a_long_line_of_false_reports_is_read_once():
    start = time.process_time()
    line = ": runtime error: " * 40_000 + "#1|" * 40_000
    assert not list(findings_in(f"{line}\n" * 3, None, None))
    assert time.process_time() - start < 5  # trying each place in a line would take minutes


def test_sanitizers_that_cannot_start_are_said_to(desk):
    source = desk.write("a.c", c_program())
    limited = ["bash", "-c", 'ulimit -v 4000000 && exec "$@"', "-"]
    report = desk.report("hawkins", source, "--case", "sample/1", prefix=limited)
    assert "they cannot run here" in report["hints"][-1]["text"]


@pytest.mark.parametrize("for_student", [False, True])
@pytest.mark.usefixtures("no_second_build")
def test_a_student_is_not_sent_to_what_only_the_teacher_has(for_student):
    known = mistake("hawkins", "count_in_three_bits").read_text()
    slow = ("deduce", ["hard/minimal_01"])
    reports = {
        ("standard library", "--command"): judged("a.py", "import numpy", for_student=for_student),
        ("enumeration", "editorial"): judged(
            "a.c", c_program("sleep(5)"), *slow, seconds=0.05, for_student=for_student
        ),
        ("takes a count of 8", "mistakes/"): judged(
            "a.c", known, only=None, for_student=for_student
        ),
    }
    for (kept, owners), report in reports.items():
        assert (kept in said(report), owners in said(report)) == (True, not for_student)


def test_a_field_that_is_read_as_one_word_is_told_of_the_spaces():
    text = "import io, sys\nwords = sys.stdin.read().split()[:3]\n"
    text += "sys.stdin = io.StringIO('\\n'.join(words))\n"
    text += mistake("click", "recursion_depth").read_text()
    cases = ["sample/1", "sample/2", "edge/x_is_the_row", "edge/corner_bottom_right"]
    assert "has spaces in it" in said(judged("a.py", text, "click", cases))
