"""Marks by group and by case, lenient marks, and fresh cases."""

import zipfile

import pytest
from classroom import PROBLEM, RIGHT, STATEMENT, WRONG_ON_3, contents, program

from checker.base.records import Case, Result
from checker.grading.secret import secret_cases
from checker.judging.marks import Marking, TimeOuts
from checker.problem.loading import load_problem

CLASS = {
    "blank.c": RIGHT.replace("%d\\n", "%d \\n"),
    "crash.c": program(after="fflush(stdout); __builtin_trap()"),
    "most.c": program("n += n == 3 || n == 12"),
    "right.c": RIGHT,
    "status.c": program(after="return 3").replace("%d\\n", "%d \\n"),
}


@pytest.mark.parametrize(
    ("flags", "marks", "advice"),
    [
        ("", "0 0 10 100 0", ["--marks case would help 1 student", "--lenient would help 2"]),
        ("--marks case", "0 0 78 100 0", ["--lenient would help 2"]),
        ("--lenient", "100 0 10 100 100", ["--marks case would help 1"]),
    ],
)
def test_marks_and_who_would_be_helped(teacher, flags, marks, advice):
    teacher.write(CLASS, "class")
    rows = teacher.grade("--no-hints", *flags.split())
    assert [row["mark"] for row in rows.values()] == marks.split()
    assert [row["verdict"] for row in rows.values()] == ["PE", "RE", "WA", "AC", "RE"]
    assert rows["blank"]["cases_passed"] == ("9" if flags == "--lenient" else "0")
    assert teacher.said.count("would help") == len(advice)
    assert all(words in teacher.said for words in advice)
    assert f"{rows['blank']['cases_passed']} of 9 cases passed." in teacher.read(
        "out/students/blank.html"
    )
    page = teacher.read("out/students/most.html")
    assert ("shared equally" in page, "exit status" in page) == ("case" in flags, "len" in flags)


def test_the_statement_gives_the_rule(teacher):
    teacher.write({"class/a.c": WRONG_ON_3, "double/statement.md": STATEMENT + "- Marks: case\n"})
    assert teacher.grade("--no-hints")["a"]["mark"] == "90"
    assert teacher.again("--marks", "group")["a"]["mark"] == "70"


@pytest.mark.parametrize("answer", ["9\n", "", "14 \n"])
def test_an_answer_that_the_problems_solution_fails_stops_the_run(teacher, answer):
    teacher.write({"class/a.c": RIGHT, "double/solution.c": RIGHT})
    teacher.grade()
    teacher.write({"double/given/small/x.in": "7\n", "double/given/small/x.ans": answer})
    assert "small/x" in teacher.refusal_again()


def test_a_share_is_rounded_to_two_places(teacher):
    teacher.write({"class/a.c": WRONG_ON_3})
    teacher.write({"double/statement.md": teacher.read("double/statement.md").replace("30", "10")})
    row = teacher.grade("--marks", "case", "--no-hints")["a"]
    assert (row["mark"], row["sample"], row["small"]) == ("76.67", "10", "6.67")


def test_an_endless_loop_costs_one_time_out_for_each_group(teacher):
    teacher.write({"class/loop.c": program("for (;;) {}")})
    teacher.grade("--time-limit", 0.05, "--no-hints")
    page = teacher.read("out/students/loop.html")
    assert page.partition("Every case")[2].count(">TLE<") == 3
    assert "is not run, and counts as failed: 6 cases" in page


@pytest.mark.parametrize(("verdicts", "runs"), [("TTTTTTTT", 3), ("WWTTTTTT", 5), ("AATTTTAA", 8)])
def test_by_case_a_group_goes_on_for_longer_the_more_has_passed(verdicts, runs):
    time_outs, ran = TimeOuts(Marking(by_case=True)), 0
    for letter in verdicts:
        if not time_outs.should_skip(Case("hard/a", b"", b"")):
            verdict = {"T": "TLE", "W": "WA", "A": "AC"}[letter]
            time_outs.record(Result("hard/a", verdict, "", 0, 0, 0))
            ran += 1
    assert ran == runs
    assert not time_outs.should_skip(Case("easy/a", b"", b""))


def test_a_lookup_table_gets_only_the_samples_and_cannot_learn_the_text(teacher):
    table = program("if (n > 4 && (n < 10 || n > 14)) return 0")
    teacher.write({"al_100_1_a.c": table, "bo_200_2_a.c": RIGHT}, "class")
    assert teacher.grade("--no-hints")["al"]["mark"] == "100"
    assert [row["mark"] for row in teacher.grade("--secret", "swordfish").values()] == ["10", "100"]
    assert "--case input.txt" in teacher.read("out/students/al.html")
    with zipfile.ZipFile("out/feedback.zip") as feedback:
        everything = [d for p, d in contents(teacher.folder / "out").items() if p.stem != "secret"]
        everything += map(feedback.read, feedback.namelist())
    assert not any(b"swordfish" in data for data in everything)


def test_fresh_cases_take_their_answers_from_the_solution(teacher):
    teacher.write(
        {"problem.py": PROBLEM.replace("def solve", "def unused"), "solution.c": RIGHT}, "double"
    )
    assert all(
        int(c.answer) == 2 * int(c.input) for c in secret_cases(load_problem("./double"), "a")
    )


def test_one_text_gives_one_list_of_cases_in_test_order(teacher):
    problem = load_problem("./double")
    cases = secret_cases(problem, "one")
    assert [case.name for case in cases] == ["sample/1", "small/a", "large/b"]
    assert all(int(case.answer) == 2 * int(case.input) for case in cases)
    assert secret_cases(problem, "one") == cases != secret_cases(problem, "two")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("SECRET_CASES", "unused", "cannot make fresh cases"),
        ("small/a", "large/a", "'small' has points but no secret cases"),
        ("small/a", "sample/a", "needs its own name"),
        ("randrange(5, 10)", "randrange(1)", "small/a is not valid"),
    ],
)
def test_a_problem_without_good_fresh_cases_says_so(teacher, old, new, cause):
    teacher.write({"class/a.c": RIGHT, "double/problem.py": PROBLEM.replace(old, new)})
    assert cause in teacher.refusal("--secret", "text")
