"""The patterns that need no problem are told only if every wrong output shows them."""

from pathlib import Path

import pytest

from checker.base.records import Attempt, Case, Limits, Result
from checker.hints.any_output import general_pattern
from checker.problem.loading import problem_in_memory

WITHIN = "words, within 1e-6"


def told(pairs, form="words", checker=None):
    failures = [
        Attempt(Case(f"a/{n}", b"", want.encode()), Result("", "WA", "", 0, 0, 0), got.encode(), "")
        for n, (want, got) in enumerate(pairs)
    ]
    pattern = general_pattern(problem_in_memory("a", Limits(1, 64), form, checker), failures)
    return f"{pattern.rule} {pattern.detail}" if pattern else ""


@pytest.mark.parametrize(
    ("pairs", "form", "words"),
    [
        ([("1 2 3", "2 1 3"), ("a b", "b a")], "words", "in another order"),
        ([("1 2 3", "3 2 1"), ("a\nb", "b\na")], "lines", "in reverse order"),
        ([("YES", "Yes"), ("NO 3", "no 3")], "words", "capital"),
        ([("4", "5"), ("Case -1", "Case 0")], "words", "Each is 1 too large"),
        ([("4.5 2", "4 1.5")], "words", "Each is 0.5 too small"),
        ([("3000000000", "-1294967296"), ("7 4294967297", "7 1")], "words", "overflow in 32 bits"),
        ([("51090942171709440000", "-4249290049419214848")], "words", "too large even for long"),
        ([("0.333333333", "0.33"), ("1234567.891", "1.23457e+06")], WITHIN, "too few decimals"),
        ([("0.50000000 0.66666667", "0.500000001 0.667")], WITHIN, "too few decimals"),
    ],
)
def test_a_pattern(pairs, form, words):
    assert words in told(pairs, form)
    assert told([*pairs, ("10", "77")], form) == ""


@pytest.mark.parametrize(
    "pairs",
    [
        [("4", "5")],  # any wrong number is off by some amount
        [("0", "1"), ("0", "1")],
        [("1 2", "1")],
        [("0.04", "0.0"), ("0.01", "0.0")],  # nothing was worked out
        [("4294967296", "0")],
        [("2.75", "2")],
        [("2.75", "2.6")],  # shorter, but not the answer rounded
        [("3.5", "3"), ("0.25", "0")],  # a whole division, and no matter of printing
        [("5", "5.0"), ("6", "6.0")],
        [("1e999", "1e-999"), ("9" * 5000, "8" * 5000)],
    ],
)
def test_no_pattern(pairs):
    assert told(pairs) == ""


def test_the_order_is_not_blamed_where_a_checker_takes_many_answers():
    assert told([("1 2 3", "2 1 3")], checker=Path("check.py")) == ""


def test_no_pattern_is_told_if_an_output_was_too_long_to_keep(desk):
    for name, (given, answer) in {"1": (1, 2), "2": (2, 3), "3": (200_000, 9)}.items():
        desk.write(f"test/{name}.in", str(given))
        desk.write(f"test/{name}.out", str(answer))
    program = desk.write("a.py", "n = int(input())\nprint(n if n < 9 else '7' * n)")
    assert desk.report(program)["hints"] == []


def test_a_program_with_no_problem_is_told_its_pattern_and_its_smallest_case(desk):
    for name, numbers in {"1": "10 20 30 40", "2": "1 2"}.items():
        desk.write(f"test/{name}.in", numbers)
        desk.write(f"test/{name}.out", str(sum(map(int, numbers.split()))))
    done = desk.run("test", desk.write("a.py", "print(sum(map(int, input().split()), -1))"))
    assert done.stdout.index("1 too small") < done.stdout.index("expected 3, got 2")
    assert "40" not in done.stdout.rpartition("Run this")[0]


def test_a_tiny_case_that_is_in_another_form_by_chance_is_not_the_one_shown(desk):
    for number, answer in enumerate(["yes", "many"]):
        desk.write(f"test/{number}.in", "1 " * (number + 1))
        desk.write(f"test/{number}.out", answer)
    done = desk.run("test", desk.write("a.py", "print('YES')"))
    assert ("expected many, got YES" in done.stdout, "Form" in done.stdout) == (True, False)
