"""The picture of a failure."""

import pytest

from checker.base.records import Attempt, Case, Result
from checker.compare import compare
from checker.problem.loading import load_problem
from checker.report import picture
from checker.report.terminal import print_failure


@pytest.fixture
def shown(capsys):
    def show(name, text, output, answer=None):
        problem = load_problem(name)
        case = Case("own/1", text.encode(), (answer or problem.solve(text)).encode())
        verdict, message = compare(problem.form, case.answer, output.encode())
        result = Result(case.name, verdict, message, 0, 0, 0)
        print_failure(problem, Attempt(case, result, output.encode(), ""), "Failure")
        return capsys.readouterr().out

    return show


def test_boards_side_by_side_with_the_cell_marked(shown):
    assert shown("deduce", "3 2\n121\n...\n", "121\n*.*\n").split("\n")[3:9] == [
        "input      expected   actual",
        "   1 2 3      1 2 3      1 2 3",
        "1  1 2 1   1  1 2 1   1  1 2 1",
        "2  .[.].   2  *[␣]*   2  *[.]*",
        "",
        "Row 2, column 2: expected a space, got '.'.",
    ]


def test_a_large_board_is_cropped_around_the_cell(shown):
    rows = ["." * 100] * 100
    wrong = [*rows[:76], "." * 41 + "?" + "." * 58, *rows[77:]]
    out = shown("hawkins", "\n".join(["100 100", *rows, "1 1"]), "\n".join(wrong))
    assert "Row 77, column 42: expected '.', got '?'" in out
    assert "[?]" in out
    assert "Showing rows 71-82 of 100" in out
    assert max(map(len, out.split("\n"))) <= 100


@pytest.mark.parametrize(
    ("name", "text", "output", "said"),
    [
        ("hawkins", "1 2\n..\n1 1\n", "", "Expected output: .. The program's output: [nothing]"),
        ("hawkins", "1 2\n..\n1 1\n", ".1\n11\n", "expected '.', got '1'"),
        ("hawkins", "1 2\n..\n1 1\n", "..1\n", "the board has 1 row and 2 columns"),
        ("hawkins", "2 1\n.\n.\n1 1\n", "\n.\n1\n", "Row 2, column 1"),
        ("hawkins", "1 2\n..\n1 1\n", ".. \n", "column 3: expected nothing, got a space"),
        ("deduce", "2 2\n0.\n..\n", "0\n.\n", "Row 2, column 1"),
        ("deduce", "2 2\n0.\n..\n", "1 \n  \n", "keeps its digit"),
        (
            "click",
            "[[false, true]]\n0\n0\n",
            "1 -1\n",
            "Expected output: [[1, -1]] The program's output: 1 -1",
        ),
        ("click", "[[false, true]]\n0\n0\n", "[[True, -1]]", "expected '1', got 'True'"),
        ("click", "[[false, true]]\n0\n0\n", "[[1, 0]]", "is not on a zero"),
        ("click", "[[false, true]]\n0\n0\n", "[[1]]", "got nothing"),
    ],
)
def test_odd_outputs(shown, name, text, output, said):
    assert said in " ".join(shown(name, text, output).split())


def test_an_input_that_is_no_board_is_shown_as_text(shown):
    assert "Line 1, column 2: expected 'k', got 'h'" in shown("hawkins", "hello\n", "oh\n", "ok\n")


def test_a_slow_explanation_is_left_out(shown, monkeypatch):
    arguments = ("deduce", "2 2\n1.\n1.\n", "1*\n1 \n")
    assert "Why this cell" in shown(*arguments)
    monkeypatch.setattr(picture, "EXPLAIN_SECONDS", -1)
    out = shown(*arguments)
    assert "Row 1, column 2" in out
    assert "Why this cell" not in out
