"""Output in the wrong form is said to be so, and a wrong board is not."""

import pytest

from checker.base.records import Attempt, Case, Result
from checker.compare import compare
from checker.hints.form import form_hint
from checker.problem.loading import load_problem
from checker.report.picture import picture_of

ANSWERS = {"hawkins": "?1.\n11.\n", "deduce": "121\n* *\n", "click": "[[1, -1], [-1, -1]]\n"}
INPUTS = {
    "hawkins": b"2 3\nB..\n...\n2 3\n",
    "deduce": b"3 2\n121\n...\n",
    "click": b"[[false, true], [false, false]]\n0\n0\n",
}


def failure(name, output, stderr=""):
    problem, case = load_problem(name), Case("own/1", INPUTS[name], ANSWERS[name].encode())
    result = Result(case.name, *compare(problem.form, case.answer, output.encode()), 0, 0, 0)
    return problem, Attempt(case, result, output.encode(), stderr)


@pytest.mark.parametrize(
    ("name", "output", "words"),
    [
        ("hawkins", "\n\n", "printed nothing"),
        ("hawkins", "Size? Move: ?1.\n11.\n", 'line 1 is "Size? Move: ?1."'),
        ("hawkins", "> > ?1.\n11.\n", "A prompt"),
        ("hawkins", "Row 1: ?1.\nRow 2: 11.\n", "A prompt or a label"),
        ("hawkins", "Size:\n?1.\nhere\n11.\nDone\n", 'among 3 extra lines: line 1 is "Size:"'),
        ("hawkins", "B..\n...\n?1.\n11.\n", "among 2 extra lines"),
        ("hawkins", "? 1 . \n1 1 . \n", "blanks between"),
        ("hawkins", "?,1,.\n1,1,.\n", "commas between"),
        ("hawkins", "?1.11.", "line breaks"),
        ("hawkins", "?\n1\n.\n1\n1\n.\n", "line breaks"),
        ("hawkins", "['?', '1', '.']\n['1', '1', '.']\n", "as a list"),
        ("hawkins", "Enter size: ???\n???\n", "the answer has no such text"),
        ("hawkins", "? ? ?\n? ? ?\n", 'the answer has no " "'),
        ("hawkins", "?\1.\n\1\1.\n", "a number printed as a character"),
        pytest.param("hawkins", "word" * 200_000 + "?1.\n", "no such text", id="long"),
        ("deduce", "1 2 1\n*   *\n", "blanks between"),
        ("click", "1 -1\n-1 -1\n", "brackets and commas"),
        ("click", "[1, -1]\n[-1, -1]\n", "brackets and commas"),
        ("click", "x is 0\n[[1,-1],[-1,-1]]\n", "among 1 extra line"),
        ("click", "Result: [[1, -1], [-1, -1]]\n", "A prompt"),
    ],
)
def test_another_form(name, output, words):
    assert words in form_hint(*failure(name, output), False).text
    assert not picture_of(*failure(name, output)).wrong


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("hawkins", "?1.\n?1.\n"),
        ("hawkins", "?10\n110\n"),
        ("hawkins", "#1.\n11.\n"),
        ("deduce", "121\n**\n"),
        ("deduce", "121\n **\n"),
        ("click", "[[1, 1], [-1, -1]]"),
    ],
)
def test_a_wrong_board_has_the_right_form(name, output):
    assert form_hint(*failure(name, output), False) is None
    assert picture_of(*failure(name, output)).wrong


@pytest.mark.parametrize(
    ("output", "words"), [("?1\n11\n..\n", "has 3 rows"), ("?1.\n1.\n", "has 2 cells")]
)
def test_a_board_of_another_size(output, words):
    assert words in form_hint(*failure("hawkins", output), False).text


def test_an_answer_on_stderr():
    assert "to stderr" in form_hint(*failure("hawkins", "", ANSWERS["hawkins"]), False).text
