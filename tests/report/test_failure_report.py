"""The short report: the cause first, and one small case, drawn once, in at most 30 lines."""

import re
from dataclasses import replace

import pytest
from support import c_program, mistake

from checker.base.records import Attempt, Case, Hint, Limits, Report, Result
from checker.compare import compare
from checker.problem.loading import load_problem, problem_in_memory
from checker.report.diagnosis import print_diagnosis


@pytest.fixture
def shown(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def show(problem, text, output, answer=None, verbose=False, hints=()):
        problem = load_problem(problem) if isinstance(problem, str) else problem
        case = Case("own/1", text.encode(), (answer or problem.solve(text)).encode())
        result = Result(case.name, *compare(problem.form, case.answer, output.encode()), 0, 0, 0)
        failure = Attempt(case, result, output.encode(), "")
        report = Report("a", problem.limits, True, (result,), failure, hints=tuple(hints))
        print_diagnosis(problem, report, verbose)
        return capsys.readouterr().out

    return show


def plain(form="words"):
    return problem_in_memory("plain", Limits(1, 64), form)


def test_boards_side_by_side_with_the_cell_marked(shown):
    assert shown("deduce", "3 2\n121\n...\n", "121\n*.*\n").split("\n")[1:] == [
        "Case own/1. Row 2, column 2: expected a space, got '.'.",
        "",
        "input        expected     actual",
        "   1  2  3      1  2  3      1  2  3",
        "1  1  2  1   1  1  2  1   1  1  2  1",
        "2  . [.] .   2  * [␣] *   2  * [.] *",
        "",
    ]


def test_a_large_board_is_cropped_around_the_cell_however_many_hints_there_are(shown):
    rows = ["." * 100] * 100
    wrong = [*rows[:76], "." * 41 + "?" + "." * 58, *rows[77:]]
    arguments = "hawkins", "\n".join(["100 100", *rows, "1 1"]), "\n".join(wrong)
    for count, length in ((0, 0), (9, 10), (2, 900)):
        hints = [Hint("advice", "word " * length)] * count
        out = shown(*arguments, hints=hints)
        assert "Row 77, column 42: expected '.', got '?'" in " ".join(out.split())
        assert re.search(r"\[\?\].*Showing rows 7\d-\d\d of 100", out, re.S)
        assert max(map(len, out.split("\n"))) <= 80
        assert out.count("\n") <= 23
    assert shown(*arguments, hints=hints, verbose=True).count("word") == 1800


@pytest.mark.parametrize(
    ("name", "text", "output", "said"),
    [
        ("hawkins", "1 2\n..\n1 1\n", "", "Expected output: .. The program's output: [nothing]"),
        ("hawkins", "1 2\n..\n1 1\n", ".1\n11\n", "expected '.', got '1'"),
        ("hawkins", "1 2\n..\n1 1\n", "..1\n", "column 3: expected nothing, got '1'"),
        ("hawkins", "2 1\n.\n.\n1 1\n", "\n.\n1\n", "Row 2, column 1"),
        ("hawkins", "1 2\n..\n1 1\n", ".. \n", "..␣"),
        ("deduce", "2 2\n0.\n..\n", "0\n.\n", "Row 2, column 1"),
        ("deduce", "2 2\n0.\n..\n", "1 \n  \n", "keeps its digit"),
        ("click", "[[false, true]]\n0\n0\n", "1 -1\n", "[[1, -1]] The program's output: 1 -1"),
        ("click", "[[false, true]]\n0\n0\n", "[[True, -1]]", "expected '1', got 'True'"),
        ("click", "[[false, true]]\n0\n0\n", "[[1, 0]]", "Why this cell"),
        ("click", "[[false, true]]\n0\n0\n", "[[1]]", "got nothing"),
    ],
)
def test_odd_outputs(shown, name, text, output, said):
    assert said in " ".join(shown(name, text, output, verbose=True).split())


@pytest.mark.parametrize(
    ("form", "answer", "output", "said"),
    [
        ("words", "-2\n", "0\n", "Line 1: expected -2, got 0."),
        ("lines", "a\n1 12 3\n", "a\n1 13 3\n", "Line 2, word 2: expected 12, got 13."),
        ("words", "12\n", "123\n", "expected 12, got 123."),
        ("words, within 0.1", "1.0 2.0\n", "1.01   3\n", "word 2: expected 2.0, got 3."),
        ("words", "a\n", "\x1b[2J\n", r"got \x1b[2J."),
    ],
)
def test_plain_text_is_compared_by_words(shown, form, answer, output, said):
    assert said in shown(plain(form), "x\n", output, answer)


@pytest.mark.parametrize("between", [" ", "\n"])
def test_a_long_text_is_cut_to_the_wrong_word(shown, between):
    answer = between.join(map(str, range(100_000)))
    out = shown(plain("words, within 0.1"), answer, "0.0" + answer.replace("54321", "oops"), answer)
    assert re.search(r"54321 .* oops", out.partition("actual")[2])
    assert (out.count("\n") <= 23, max(map(len, out.split("\n"))) <= 80) == (True, True)


def test_an_input_that_is_no_board_is_shown_as_text(shown):
    assert shown("hawkins", "hello\n", "oh\n", "ok\n").split()[-3:] == ["hello", "ok", "oh"]


def test_a_slow_explanation_is_left_out(shown):
    def too_slow(*_):
        raise TimeoutError

    problem, arguments = load_problem("deduce"), ("2 2\n1.\n1.\n", "1*\n1 \n")
    assert "Why this cell" in shown(problem, *arguments, verbose=True)
    slow = replace(problem, drawing=replace(problem.drawing, explain=too_slow))
    out = shown(slow, *arguments, verbose=True)
    assert ("Row 1, column 2" in out, "Why this cell" in out) == (True, False)


@pytest.mark.parametrize("flags", [[], ["--no-hints"]])
def test_the_report_cites_one_small_case_and_no_other(desk, flags):
    cases = ["sample/1", "edge/2x2_no_mines", "edge/2x2_three_mines", "edge/count_8"]
    wrong = mistake("hawkins", "no_flood")
    done = desk.run("test", "hawkins", wrong, *(f"--case={case}" for case in cases), *flags)
    assert re.findall(r"(?:sample|edge)/\w+", done.stdout) == ["edge/2x2_no_mines"] * 2
    assert done.stdout.split("\n")[2].startswith("Case" if flags else "Pattern")


@pytest.mark.parametrize(
    "main",
    ["\n".join(["no such code;"] * 40), 'for (int i = 99; i--;) fputs("no\\n", stderr); exit(3)'],
    ids=["compile error", "crash"],
)
def test_every_verdict_fits_thirty_lines_and_verbose_has_more(desk, main):
    arguments = ["test", "hawkins", desk.write("a.c", c_program(main)), "--no-hints"]
    arguments += ["--case", "hard/maze"]
    short, whole = (desk.run(*arguments, *flags).stdout for flags in ([], ["--verbose"]))
    assert short.count("\n") <= 30 < whole.count("\n")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.c", c_program("\n".join([f"{'x' * 150} y;"] * 20))),
        ("a.py", "import sys\nsys.exit(('x' * 300 + '\\n') * 9)"),
        ("a.py", f"1 / 0  # {'x' * 300}"),
    ],
    ids=["compiler", "stderr", "code"],
)
def test_long_lines_do_not_push_the_report_off_a_narrow_screen(desk, name, text):
    arguments = "test", "hawkins", desk.write(name, text), "--case", "hard/maze"
    lines = desk.run(*arguments, prefix=["env", "COLUMNS=80"]).stdout.splitlines()
    assert sum(1 + (len(line) - 1) // 80 for line in lines) + lines.count("") <= 30
    assert name == "a.c" or max(map(len, lines[:-1])) <= 80
