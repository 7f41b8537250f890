"""A mistake is named when a program does the same on every case, and never otherwise."""

from pathlib import Path

import pytest
from in_process import judged, problem_and_cases
from support import PROBLEMS

from checker.problem.mistakes import editorial_heading, mistakes_of

pytestmark = pytest.mark.usefixtures("no_second_build")

RIGHT = Path(__file__).with_name("programs").joinpath("right.c").read_text()
FOUR_WAYS = RIGHT.replace("go(y + a, x + b);", "if (!a || !b) go(y + a, x + b);")


def named(report):
    return [hint.text for hint in report.hints if hint.kind == "like"]


def test_the_same_mistake_in_another_language_is_named():
    (text,) = named(judged("a.c", FOUR_WAYS, only=None))
    assert "mistakes/flood_without_diagonals.py" in text
    assert "the diagonal ones too" in text
    assert '"Classic mistakes" in problems/hawkins/editorial.md' in text


def test_one_case_that_differs_is_enough_to_name_nothing():
    text = FOUR_WAYS.replace("y--; x--;", "y--; x--; if (R == 100 && C == 1) R = 99;")
    report = judged("a.c", text, only=None)
    assert (report.verdict, named(report)) == ("WA", [])


def test_some_of_the_cases_name_nothing():
    report = judged("a.c", FOUR_WAYS, only=["edge/diagonal_only_up_left"])
    assert (report.verdict, named(report)) == ("WA", [])


@pytest.mark.parametrize("name", PROBLEMS)
def test_each_mistake_has_its_sentence_and_place(name):
    problem, _ = problem_and_cases(name)
    for mistake in mistakes_of(problem):
        assert mistake.sentence.endswith(".")
        assert editorial_heading(problem, mistake)


def test_a_teachers_own_mistakes_are_run_and_named_unless_two_fit(desk):
    desk.write(
        "own/statement.md", "# Own\n\n- Time limit: 1 s\n- Memory limit: 64 MB\n- Points: all 1\n"
    )
    for number in (1, 2, 3):
        desk.write(f"own/given/all/{number}.in", f"{number}\n")
        desk.write(f"own/given/all/{number}.ans", f"{number * number}\n")
    desk.write("own/mistakes/double.py", "# Doubles it. Verdict: WA\nprint(2 * int(input()))")
    same = desk.write("same.py", "n = int(input()); print(n + n)")
    (hint,) = desk.report("./own", same)["hints"]
    assert (hint["kind"], '"Doubles it."' in hint["text"]) == ("like", True)
    nearly = desk.write("nearly.py", "print(min(2 * int(input()), 5))")
    assert desk.report("./own", nearly)["hints"] == []
    desk.write("own/mistakes/shift.py", "# Shifts it. Verdict: WA\nprint(int(input()) << 1)")
    assert desk.report("./own", same)["hints"] == []  # either mistake would be a guess
