"""An assignment is its folder of results, so that no option is typed twice."""

import os
import shutil
import zipfile
from pathlib import Path

import pytest
from classroom import RIGHT, WRONG_ON_3, contents, fill_review, program, zipped

CLASS = {
    "al_100_1_a.c": program("if (n > 999) n = 0"),  # right only on the stored cases
    "bo_200_2_a.c": "#include <n.h>\n" + WRONG_ON_3,
    "cy_300_3_a.c": RIGHT,
    "di_400_4_a.pdf": "",
}
BOOK = "Student,ID,Lab 3\nPoints Possible,,20\nAl,100,{}\nBo,200,{}\nCy,300,{}\nDi,400,{}\n"
FIRST = ["--gradebook", "book.csv", "--column", "Lab 3", "--marks", "case", "--no-hints"]
FIRST += ["--secret", "sword fish", "--decisions", "d.csv", "--compiler-options", "-Iinclude"]


@pytest.fixture(scope="module")
def first_course(tmp_path_factory):
    return tmp_path_factory.mktemp("course") / "graded"


@pytest.fixture
def course(teacher, first_course):
    """The first test grades the class, and the others get a copy of its folder."""
    if first_course.exists():
        shutil.copytree(first_course, teacher.folder, dirs_exist_ok=True)
        return teacher
    teacher.write({"lab.zip": zipped(CLASS), "book.csv": BOOK.format(*[""] * 4)})
    teacher.write({"d.csv": "student,mark\ncy,5", "include/n.h": ""})
    teacher.grade(*FIRST, handins="lab.zip")
    assert teacher.read("out/gradebook.csv") == BOOK.format(8, 20, 5, "")
    shutil.copytree(teacher.folder, first_course)
    return teacher


def test_the_short_command_gives_the_same_from_anywhere_after_a_move(course, monkeypatch):
    fill_review(di={"mark": "1"})
    course.again()
    for name in ("double", "lab.zip", "book.csv", "d.csv", "include", "out"):
        os.renames(name, f"moved/my course/{name}")
    monkeypatch.chdir("moved")
    course.folder /= "moved"
    course.again(out="my course/out")
    assert course.read("my course/out/gradebook.csv") == BOOK.format(8, 20, 5, 1)
    assert ("Since the last run" in course.said, course.warned) == (False, "")
    assert "Kept the results of 3 programs" in course.said


def test_a_later_option_or_an_edit_replaces_what_was_remembered_and_is_named(course):
    os.rename("lab.zip", "lab (1).zip")
    course.grade("--out-of", 10, handins="lab (1).zip")
    assert course.read("out/gradebook.csv") == BOOK.format(4, 10, 2.5, "")
    assert "Now with '../lab (1).zip', --out-of 10" in course.said
    assert "al: was 8, is 4, as the scale changed" in course.said
    text = course.read("out/assignment.txt").replace("--out-of 10", "# my note")
    course.write({"out/assignment.txt": text.replace("\n", "\r\n").encode("utf-8-sig")})
    course.again()
    assert course.read("out/gradebook.csv") == BOOK.format(8, 20, 5, "")
    assert "No longer with --out-of 10" in course.said
    assert course.read("out/assignment.txt").count("#") == 3


def test_a_text_of_the_teachers_is_not_taken_for_the_options(teacher):
    teacher.write({"class/a.c": RIGHT, "out/assignment.txt": "Double the user's number"})
    assert "is not the judge's" in teacher.refusal_again("./double", "class")


@pytest.mark.parametrize("name", [".kept/memory.json", ".minejudge.json"])
def test_force_after_damage_keeps_the_options_and_the_secret(course, name):
    course.write({f"out/{name}": "damaged"})
    course.again("--force")
    assert course.read("out/gradebook.csv") == BOOK.format(8, 20, 5, "")


def test_another_problem_in_the_file_is_a_new_assignment_too(course):
    shutil.copytree("double", "triple")
    course.write(
        {"out/assignment.txt": course.read("out/assignment.txt").replace("double", "triple")}
    )
    assert course.again("--no-hints")["cy"]["mark"] == "100"


def test_another_secret_needs_force_and_the_first_is_not_lost(course):
    course.write({"out/secret.txt": "edited"})
    assert "secret.txt has lost it" in course.refusal_again()
    course.again("--secret", "sword fish")
    assert "another secret" in course.refusal_again("--secret", "other")
    course.again("--secret", "other", "--force")
    assert course.read("out/earlier-secret-2.txt") == "sword fish\n"
    assert {path.stat().st_mode & 0o777 for path in Path("out").glob("*secret*")} == {0o600}


@pytest.mark.parametrize("name", ["d.csv", "book.csv", "lab.zip", "out/secret.txt", "double"])
def test_a_remembered_file_that_is_gone_is_refused_by_name(course, name):
    os.rename(name, "elsewhere")
    assert name in course.refusal_again()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".minejudge.json", '{"graded": '),
        (".minejudge.json", "[1]"),
        (".kept/memory.json", "{}"),
        ("assignment.txt", "../double ../lab.zip --lenent"),
        ("assignment.txt", "../double '../lab.zip"),
        ("assignment.txt", "../double ../lab.zip --force"),
        ("review.csv", "student,marks\ndi,3"),
    ],
)
def test_a_damaged_file_is_refused_by_name(course, name, text):
    course.write({f"out/{name}": text})
    assert f"out/{name}" in course.refusal_again()


@pytest.mark.parametrize("change", ["problem", "class"])
def test_a_new_assignment_remembers_nothing_and_keeps_the_old_in_a_zip(course, change):
    fill_review(di={"mark": "1"})
    old = {str(p.relative_to("out")): data for p, data in contents(Path("out")).items()}
    shutil.copytree("double", "triple")
    course.write({"other/ed_100_1_a.c": CLASS["al_100_1_a.c"], "other/fi_900_2_a.c": RIGHT})
    places = (
        {"problem": "./triple", "handins": "lab.zip"}
        if change == "problem"
        else {"handins": "other"}
    )
    rows = course.grade("--no-hints", **places)
    assert next(iter(rows.values()))["mark"] == "100"
    assert not any(row["decided"] for row in rows.values())
    assert not Path("out/gradebook.csv").exists()
    with zipfile.ZipFile("out/earlier-1.zip") as kept:
        del old["secret.txt"], old[".minejudge.json"]
        assert {name: kept.read(name) for name in kept.namelist()} == old


def test_the_same_download_read_in_another_way_is_the_same_assignment(teacher):
    teacher.write({"3B/main.c": RIGHT, "3B/bo.c": "#define N"}, "class")
    teacher.grade("--lenient", "--lone-folder", "student")
    assert list(teacher.again("--lone-folder", "class")) == ["bo", "main"]
    assert "--lenient" in teacher.read("out/assignment.txt")


def test_a_folder_that_remembers_nothing_says_what_to_give(teacher):
    assert "give the problem and the download" in teacher.refusal_again()
    assert "both PROBLEM and DIR" in teacher.refusal_again("./double")
    assert not Path("out").exists()
