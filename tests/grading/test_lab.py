"""A lab of several problems is one assignment."""

import shutil

import pytest
from classroom import PROBLEM, RIGHT, STATEMENT, feedback, fill_review, under_review, zipped

LAB = "./double ./triple"
THRICE = RIGHT.replace("2 * n", "3 * n")
WRONG = RIGHT.replace("2 * n", "5 * n")
MOSTLY = RIGHT.replace("2 * n", "2 * n + (n == 3)")


@pytest.fixture
def lab(teacher):
    """Returns a function that grades one student's files, beside a student who is right."""
    files = {
        "statement.md": STATEMENT.replace("Double", "Triple"),
        "problem.py": PROBLEM.replace("2 *", "3 *"),
    }
    teacher.write(files, "triple")

    def grade(files, *flags):
        teacher.write(files, "class/al")
        teacher.write({"double.c": RIGHT, "triple.c": THRICE}, "class/bo")
        return teacher.grade("--no-hints", *flags, problem=LAB)["al"]

    return grade


@pytest.mark.parametrize(
    ("files", "points"),
    [
        ({"Double.c": MOSTLY, "TRIPLE.c": WRONG}, "70 0"),
        ({"double/main.c": WRONG, "triple/src/main.c": THRICE}, "0 100"),
        ({"work.zip": zipped({"a.c": THRICE, "b.c": MOSTLY})}, "70 100"),
        ({"ex1.py": "print(2 * int(input()))", "triple.c": WRONG, "report.pdf": ""}, "100 0"),
        ({"whatever.c": THRICE, "notes.txt": "Too hard", "Makefile": "all:"}, "0 100"),
        ({"lab3_triple_v2.c": WRONG, "a.c": '#include "a.h"\n' + RIGHT, "a.h": ""}, "100 0"),
        ({"double.c": RIGHT, "triple.c": THRICE, "scratch.c": WRONG}, "100 100"),
    ],
)
def test_a_program_belongs_to_the_problem_that_it_is_named_for_or_solves(lab, files, points):
    row = lab(files)
    assert ([row["double"], row["triple"]], row["review"]) == (points.split(), "")
    assert int(row["mark"]) == sum(map(int, points.split()))


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"double.c": RIGHT, "ex2.c": WRONG}, "ex2.c"),
        ({"a.c": RIGHT, "b.c": MOSTLY, "triple.c": THRICE}, "a.c, b.c"),
        ({"double.c": MOSTLY, "triple.c": THRICE, "final.c": WRONG}, "final.c"),
        ({"double.c": RIGHT, "triple.docx": ""}, "triple.docx"),
        ({"double.c": RIGHT, "rest.zip": "damaged"}, "rest.zip"),
        ({"double.c": RIGHT, "ex2.txt": THRICE}, "ex2.txt"),
        ({"double.c": RIGHT, "ex2.rar": ""}, "ex2.rar"),
        ({"double.c": RIGHT, "ex2.c": THRICE.replace("main", "mian")}, "ex2.c"),
        ({"a/main.c": RIGHT, "b/main.c": THRICE.replace("main", "mian")}, "b/main.c"),
        ({"double/main.c": RIGHT, "triple/answer.docx": ""}, "triple/answer.docx"),
        ({"ex1.c": RIGHT, "test/ex2.c": THRICE}, "test/ex2.c"),
        ({"essay.pdf": ""}, "essay.pdf"),
    ],
)
def test_anything_else_is_for_review_with_the_files_named(lab, files, named):
    assert named in lab(files)["review"]
    fill_review(al={"mark": "150"})
    assert [lab({})[column] for column in ("mark", "review")] == ["150", ""]


def test_the_other_exercises_count_as_earned_and_an_appeal_is_not_lost(lab, teacher):
    lab({"double.c": MOSTLY, "ex2.c": WRONG})
    fill_review(al={"mark": under_review()["al"]["earned"]})
    assert lab({})["mark"] == "70"
    teacher.write({"d.csv": "student,problem,adjust\nal,triple,10"})
    assert "older than your decision on triple" in lab({}, "--decisions", "d.csv")["review"]


def test_a_file_for_one_problem_settles_no_other(lab, teacher):
    teacher.write({"d.csv": "student,problem,file\nal,double,double.c"})
    files = {"double.c": RIGHT, "triple.c": WRONG, "final.c": WRONG + "int final;"}
    assert "final.c" in lab(files, "--decisions", "d.csv")["review"]


def test_patterns_are_remembered_problem_by_problem(lab, teacher):
    files = {"ex1.c": WRONG, "ex2.c": WRONG + "int b;"}
    assert "ex2.c" in lab(files, "--file", "double=ex1.*")["review"]
    assert teacher.again("--file", "triple=ex2.*")["al"]["review"] == ""
    assert "must start with one of double, triple" in teacher.refusal_again("--file", "ex1.*")


def test_one_row_one_page_and_one_cell(lab, teacher):
    book = "Student,ID,Lab\nPoints Possible,,30\nAl,100,{}\nBo,200,{}\nCy,300,{}"
    files = {"al_100_1_x.c": MOSTLY, "bo_200_2_x.c": RIGHT, "bo_200_3_y.c": THRICE}
    teacher.write(files | {"cy_300_4_double.c": RIGHT, "cy_300_5_y.c": WRONG}, "canvas")
    teacher.write({"book.csv": book.format("", "", "")})
    teacher.grade("--gradebook", "book.csv", "--column", "Lab", problem=LAB, handins="canvas")
    assert teacher.read("out/gradebook.csv") == book.format(10.5, 30, "")
    assert sorted(feedback().values()) == ["al", "bo"]
    for part in (">10.5 / 30<", "Double: 10.5 / 15", "Triple: 0 / 15", "not handed in"):
        assert part in teacher.read("out/students/al.html")
    assert "got wrong in triple" in teacher.read("out/index.html")

    teacher.write({"d.csv": "student,file\ncy,y.c"})
    assert "which problem" in teacher.refusal_again("--decisions", "d.csv")
    teacher.write(
        {"d.csv": "student,problem,file,mark\ncy,triple,y.c,\nal,Double,,90\nal,triple,,10"}
    )
    teacher.again("--decisions", "d.csv")
    assert (teacher.read("out/gradebook.csv"), under_review()) == (book.format(15, 30, 15), {})
    assert "Kept the results of 4 programs, and judged 1 anew" in teacher.said
    teacher.write({"triple/notes.txt": "changed"})
    teacher.again()
    assert "Kept the results of 3 programs, and judged 2 anew" in teacher.said


def test_two_problems_with_one_name_are_refused(lab, teacher):
    shutil.copytree("triple", "other/Double")
    teacher.write({"class/al.c": RIGHT})
    assert "same name" in teacher.refusal(problem="./double other/Double")
