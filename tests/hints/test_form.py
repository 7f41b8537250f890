"""An answer in another form is said to be so, and a wrong answer is not."""

from dataclasses import replace

import pytest

from checker.base.records import Attempt, Case, Limits, Result
from checker.compare import compare
from checker.hints.form import form_hint
from checker.judging.other_form import with_other_form
from checker.problem.loading import load_problem, problem_in_memory

BOARDS = {
    "hawkins": ("2 3\nB..\n...\n2 3\n", "?1.\n11.\n"),
    "deduce": ("3 2\n121\n...\n", "121\n* *\n"),
    "click": ("[[false, true], [false, false]]\n0\n0\n", "[[1, -1], [-1, -1]]\n"),
}


def failure(name, given, answer, output, stderr="", exit_code=0):
    """`name` is that of a bundled problem, or how a problem of plain text compares."""
    problem = load_problem(name) if name in BOARDS else problem_in_memory("a", Limits(1, 64), name)
    case = Case("own/1", given.encode(), answer.encode())

    def outcome_of(printed):
        return compare(problem.form, case.answer, printed)

    outcome = ("RE", "it crashed") if exit_code else outcome_of(output.encode())
    assert outcome[0] != "AC"
    tried = Attempt(case, Result(case.name, *outcome, 0, 0, 0), output.encode(), stderr, exit_code)
    return problem, replace(tried, result=with_other_form(problem, tried, outcome_of))


def result_of(*arguments, **options):
    return failure(*arguments, **options)[1].result


@pytest.mark.parametrize(
    ("name", "output", "words"),
    [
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
        ("hawkins", "?1. \n11.\n", "blanks added"),
        ("deduce", "1 2 1\n*   *\n", "blanks between"),
        ("deduce", "Enter the board: 121\n* *\n", "A prompt"),
        ("click", "1 -1\n-1 -1\n", "brackets and commas"),
        ("click", "[1, -1]\n[-1, -1]\n", "brackets and commas"),
        ("click", "x is 0\n[[1,-1],[-1,-1]]\n", "among 1 extra line"),
        ("click", "Result: [[1, -1], [-1, -1]]\n", "A prompt"),
    ],
)
def test_a_board_in_another_form(name, output, words):
    problem, tried = failure(name, *BOARDS[name], output)
    assert words in tried.result.other_form
    assert form_hint(problem, tried, False).text == tried.result.other_form


@pytest.mark.parametrize(
    ("name", "output", "words"),
    [
        ("hawkins", "\n\n", "printed nothing"),
        ("hawkins", "Enter size: ???\n???\n", "the answer has no such text"),
        ("hawkins", "? ? ?\n? ? ?\n", 'the answer has no " "'),
        ("hawkins", "?\1.\n\1\1.\n", "a number printed as a character"),
        pytest.param("hawkins", "word" * 200_000 + "?1.\n", "no such text", id="long"),
        ("hawkins", "?1\n11\n..\n", "has 3 rows"),
        ("hawkins", "?1\n.1\n1.\n", "has 3 rows"),
        ("hawkins", "?1.\n11.\n11.\n", "has 3 rows"),
        ("hawkins", "?1.\n1.\n", "has 2 cells"),
        ("hawkins", "?1.\n?1.\n", None),
        ("hawkins", "?10\n110\n", None),
        ("hawkins", "#1.\n11.\n", None),
        ("deduce", "121\n**\n", None),
        ("deduce", "121\n **\n", None),
        ("click", "[[1, 1], [-1, -1]]", None),
        ("click", "[[1, -1, -1, -1]]", "has 1 row"),
    ],
)
def test_a_wrong_board_is_told_only_what_else_is_wrong_with_it(name, output, words):
    problem, tried = failure(name, *BOARDS[name], output)
    hint = form_hint(problem, tried, False)
    assert not tried.result.other_form
    assert words in hint.text if words else hint is None


@pytest.mark.parametrize("form", ["lines", "words"])
@pytest.mark.parametrize(
    ("given", "answer", "output"),
    [
        ("1 3", "4", "The sum is 4.0"),
        ("1 3", "4", "The sum of 1 and 3 is 4."),
        ("1 3", "4", "Enter 2 numbers: 4\nBye!"),
        ("1 3", "4", "Enter a number4"),
        ("1 3", "4", "Enter no. of items: sum=4"),
        ("1 3", "4", "step 4\n4\nNone"),
        ("1 3", "4", "-----\n4"),
        ("1 3", "4", "1 3\n4"),
        ("1 3", "4", "4.00"),
        ("1 5", "1 5", "min = 1, max = 5"),
        ("3", "1 2 3", "[1, 2, 3]"),
        ("3", "1 2 3", "123"),
        ("3", "1\n2\n3", "123"),
        ("3", "YES", "Yes"),
        ("3", "YES", "The answer is yes"),
        ("7", "prime", "n? Result: prime"),
        ("abc", "cba", "Enter a word: cba"),
        ("3", "Case #1: 5", "Case #1:5"),
        ("3", "Case #1: 5", "Input: Case #1: 5"),
    ],
)
def test_text_in_another_form(form, given, answer, output):
    assert result_of(form, given, answer, output).other_form


@pytest.mark.parametrize("form", ["lines", "words"])
@pytest.mark.parametrize(
    ("given", "answer", "output"),
    [
        ("3\n1\n1\n2", "1\n2", "1\n1\n2"),
        ("3\n1\n1\n2", "1\n2", "Enter the numbers:\n1\n1\n2"),
        ("1 1 2", "1 2", "1 1 2"),
        ("1 1 2", "1 2", "Result: 1 1 2"),
        ("ann ann bob", "ann bob", "ann ann bob"),
        ("ann\nbob\nann", "ann\nbob", "ann\nbob\nann"),
        ("a b: c\nd e\nf", "f", "a b: c\nf\nd e"),
        ("1 2 3 4", "2 4", "1 2 3 4"),
        ("30", "2 3 5 7 11 13 17 19 23 29", "1 2 3 5 7 11 13 17 19 23 29"),
        ("1 3", "4", "The sum is -4"),
        ("1 3", "4", "The sum is 0.4"),
        ("1 3", "4", "The sum is 4.5"),
        ("4 0", "4", "The sum of 4 and 0 is 5"),
        ("1 3", "4", "i = 4\n5"),
        ("1 3", "4", "NO\n4"),
        ("1 3", "4", "40"),
        ("7", "prime", "not prime"),
        ("7", "prime", "The number is not a prime"),
        ("7", "even", "odd\neven"),
        ("7", "NO", "YES\nNO"),
        ("abc", "ABC", "abc"),
        ("3", "12 3", "1 23"),
        ("3", "(())", "()()"),
        ("3", "1\n2", "1"),
        ("3", "", "No such number"),
    ],
)
def test_a_wrong_answer_is_an_ordinary_one(form, given, answer, output):
    problem, tried = failure(form, given, answer, output)
    assert (tried.result.other_form, tried.result.nearly_right) == ("", False)
    assert form_hint(problem, tried, False) is None


def test_the_tolerance_holds_after_a_prompt():
    outputs = ["Radius? 3.1416", "Radius? 3.2"]
    found = [result_of("words, within 1e-3", "1", "3.14159", text).other_form for text in outputs]
    assert list(map(bool, found)) == [True, False]


@pytest.mark.parametrize(("stderr", "is_there"), [("4\n", True), ("5\n", False)])
def test_an_answer_on_stderr(stderr, is_there):
    assert ("stderr" in result_of("lines", "1 3", "4\n", "", stderr).other_form) == is_there


@pytest.mark.parametrize(
    ("output", "exit_code", "is_there", "forgiven"),
    [
        ("4\n", 3, True, True),
        (" 4 \n", 3, True, True),
        ("4\n", -11, True, False),
        ("4\nPress enter", 1, True, False),
        ("5\n", 3, False, False),
        ("", 3, False, False),
    ],
)
def test_a_failure_after_the_output(output, exit_code, is_there, forgiven):
    result = result_of("lines", "1 3", "4\n", output, exit_code=exit_code)
    assert ("it crashed" in result.other_form, result.nearly_right) == (is_there, forgiven)


@pytest.mark.parametrize(
    ("name", "answer", "output", "forgiven"),
    [
        ("lines", "1 2 3\n", " 1  2\t3 ", True),
        ("lines", "1 2 3\n", "1\n2\n3\n", True),
        ("lines", "1 + 2 = 3\n", "1 +  2 = 3", True),
        ("lines", "#.\n.#\n", "# .\n. #\n", True),
        pytest.param("lines", "1 2\n" * 99_999, "1  2\n" * 99_999, True, id="large"),
        ("lines", "1 2 3\n", "12 3\n", False),
        ("lines", "YES\n200\n", "YES\n2 0 0\n", False),
        ("lines", "12\n", "1 2\n", False),
        ("lines", " *\n***\n", "*\n***\n", False),
        ("hawkins", "11\n11\n", "1 1 \n1 1 \n", True),
        ("hawkins", "1?\n??\n", "1???", True),
        ("hawkins", "1??\n???\n", "1?\n??\n??\n", False),
        ("deduce", "1 *\n", "1  *\n", False),
        ("deduce", "1.*\n", "1 . *\n", False),
    ],
)
def test_which_white_space_lenient_forgives(name, answer, output, forgiven):
    result = result_of(name, "", answer, output)
    assert result.nearly_right == forgiven
    assert result.other_form or not forgiven
