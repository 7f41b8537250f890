"""A crash is put on the user's innermost line, in each language."""

import os
from argparse import ArgumentParser

import pytest
from in_process import judged, told
from support import need, need_toolchain

from checker.commands import test as command
from checker.hints import sanitizer

C_START = "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
READ = 'int n; scanf("%d", &n);'  # 9, which the compiler cannot know
# For each file: its source, the line of the crash, and words of the hint.
CRASHES = {
    "divide.c": (
        C_START + f"int main(void) {{ {READ}\nreturn n / (n - 9); }}",
        5,
        "divides by zero",
    ),
    "assert.c": (C_START + f"int main(void) {{ {READ}\nassert(n == 1); }}", 5, "n == 1 is false"),
    "far.c": (
        C_START
        + f"int a[9];\nint main(void) {{ {READ}\nfor (;; n++) ((volatile int *)a)[n] = 1; }}",
        6,
        "outside an array",
    ),
    "harmless read first.c": (
        C_START + f"int a[9], *volatile p;\nint main(void) {{ {READ}\nn = a[n];\n*p = n; }}",
        7,
        "null pointer",
    ),
    "unread.c": (
        C_START + 'char a[9][9];\nint main() { int y; scanf("x%d", &y);\nputs(a[y]); abort(); }',
        6,
        "never got a value",
    ),
    "vector.cpp": (
        "#include <vector>\nstd::vector<int> v;\nint main() {\nreturn v[0]; }",
        4,
        "outside a vector",
    ),
    "at.cpp": (
        "#include <vector>\nstd::vector<int> v;\nint main() {\nreturn v.at(3); }",
        4,
        "throws std::out_of_range",
    ),
    "my (1).py": ("import json\ndef f():\n    json.loads('x')\nf()", 3, "JSONDecodeError"),
    "chained.py": ("try:\n    [][0]\nexcept IndexError:\n    int(input())", 4, "not one number"),
    "eval.py": ("\neval('[true]')", 2, "json.loads"),
    "joined.js": ("const rows = [], row = '0';\nrows[row + 1][row + 0];", 2, "Number()"),
    "module.py": ("\nimport numpy", 2, "--command"),
    "any name.java": (
        'class A {\nstatic void f() {\nInteger.parseInt("x"); }\n'
        "public static void main(String[] a) { f(); } }",
        3,
        "NumberFormatException",
    ),
    "a.js": ("function f(a) {\n  return a[1][1];\n}\nf([]);", 2, "TypeError"),
    "a.rs": ('fn main() {\nlet v = vec![1];\nprintln!("{}", v[v[0]]);\n}', 3, "index is outside"),
}


@pytest.mark.parametrize("name", CRASHES)
def test_a_crash(name):
    need_toolchain(name)
    text, line, words = CRASHES[name]
    report = judged(name, text)
    hint = report.hints[0]
    assert (report.verdict, hint.kind, hint.file, hint.line) == ("RE", "crash", name, line)
    assert words in hint.text
    assert hint.code == text.split("\n")[line - 1].strip()
    assert "solution." not in report.shown.stderr
    assert (f"at line {line}" in report.shown.result.message) == (not name.endswith((".c", ".cpp")))


@pytest.mark.parametrize(
    ("name", "text", "other"),
    [
        ("main.py", "import part\npart.f()", ("part.py", "def f():\n    1 / 0")),
        (
            "main.c",
            "void f(void);\nint main(void) { f(); }",
            ("lib/part.c", "int *volatile p;\nvoid f(void) { *p = 1; }"),
        ),
    ],
    ids=["python", "c"],
)
def test_a_crash_in_another_file(name, text, other):
    hint = judged(name, text, others=[other]).hints[0]
    assert (hint.kind, hint.file, hint.line) == ("crash", other[0], 2)


def test_an_exception_on_another_thread_is_told_though_the_verdict_is_wa():
    report = judged("a.py", "import threading\nthreading.Thread(target=lambda: 1 / 0).start()")
    assert (report.verdict, told(report)) == ("WA", [("crash", 2)])


def test_a_leak_and_noisy_warnings_give_no_hint():
    answer = (
        judged("a.py", "", hints=False)
        .shown.case.answer.decode()
        .replace("\n", "\\n")
        .replace("?", "\\?")
    )
    body = f"""int unused; char *volatile leak = malloc(99); leak = 0; {READ}
    if (n > 1 && n < 5 || n == 3) n++; if (n) n++; n--;
    printf("{answer}");"""
    report = judged("a.c", C_START + f"int main(void) {{ {body} }}")
    assert (report.verdict, report.hints) == ("AC", ())


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("if (n = 3) n++;", "== compares"),
        ("if (n == 3);", "ends the statement"),
        ("if (n == 3)\n    n++;\n    n--;", "Without braces"),
        ("int sum; n += sum;", "does not start at 0"),
    ],
)
@pytest.mark.usefixtures("no_second_build")
def test_a_likely_bug_is_pointed_out(statement, words):
    report = judged("a.c", C_START + f'int main(void) {{ {READ}\n{statement}\nprintf("%d", n); }}')
    (warning,) = [hint for hint in report.hints if hint.kind == "warning"]
    assert (warning.line, words in warning.text) == (5, True)


@pytest.mark.usefixtures("no_second_build")
def test_only_scanf_is_told_to_take_an_address():
    report = judged("a.c", C_START + f'int main(void) {{ {READ}\nprintf("%s.", n); }}')
    (warning,) = [hint.text for hint in report.hints if hint.kind == "warning"]
    assert ("'%s' expects" in warning, "scanf" in warning) == (True, False)


def test_a_program_that_passes_by_luck_is_told():
    body = 'int *fresh = malloc(400); puts(fresh[70] ? "?" : ".");'
    report = judged("a.c", C_START + f"int main(void) {{ {body} }}", only=["edge/one_safe_cell"])
    assert (report.verdict, "by luck" in report.hints[0].text) == ("AC", True)


def test_a_forged_traceback_cannot_stop_the_judge():
    forged = """f'  File "{__file__}", line {"9" * 5000}\\nError'"""
    assert told(judged("a.py", f"raise SystemExit({forged})")) == [("crash", None)]


def test_without_sanitizers_the_other_hints_still_come(desk):
    refusing = f'#!/bin/sh\ncase "$*" in *-fsanitize*) exit 1;; esac\nexec {need("gcc")} "$@"\n'
    desk.write("tools/gcc", refusing).chmod(0o755)
    source = C_START + 'int main(void) { int n = 0; scanf("%d", n); }'
    path = f"{desk.folder / 'tools'}{os.pathsep}{desk.env['PATH']}"
    hints = desk.report(
        "hawkins", desk.write("a.c", source), "--case", "sample/1", env={"PATH": path}
    )["hints"]
    assert [(h["kind"], h["file"], h["line"]) for h in hints] == [
        ("crash", None, None),
        ("advice", None, None),
        ("warning", "a.c", 4),
    ]


def test_a_clean_pass_does_not_hide_undefined_behaviour_on_other_cases(desk):
    source = C_START + f'int main(void) {{ {READ}\nvolatile int m = n + 9; puts("."); }}'
    for number, lines in ((1, []), (1, []), (2**31 - 1, [5]), (2**31 - 1, [5])):
        desk.write("test/1.in", str(number))
        desk.write("test/1.out", ".")
        report = desk.report(desk.write("a.c", source))
        assert (report["verdict"], [hint["line"] for hint in report["hints"]]) == ("AC", lines)


def test_a_pass_is_remembered_as_clean_only_if_the_sanitizers_ran_every_case(
    desk, monkeypatch, capsys
):
    source = C_START + f'int main(void) {{ {READ}\nvolatile int late = n + 9; puts("."); }}'
    for name, number in (("1", 1), ("2", 2**31 - 1)):
        desk.write(f"test/{name}.in", str(number))
        desk.write(f"test/{name}.out", ".")
    monkeypatch.chdir(desk.write("a.c", source).parent)
    command.declare(parser := ArgumentParser())
    for seconds in (0, 60):  # at first there is time for one case, as on a busy machine
        monkeypatch.setattr(sanitizer, "SECONDS", seconds)
        assert command.run(parser.parse_args(["a.c"])) == 0
        assert ("a.c:5" in capsys.readouterr().out) == bool(seconds)


def test_an_exception_that_ends_in_a_question_gets_no_full_stop():
    assert judged("a.py", "raise ValueError('why?')").hints[0].text == "ValueError: why?"
