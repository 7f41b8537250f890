"""Grading again judges only those for whom something changed, and keeps nothing that is stale."""

import os
import re
import shutil
from pathlib import Path

import pytest
from classroom import PROBLEM, RIGHT, WRONG_ON_3, contents

CLASS = {"al.c": RIGHT, "bo.c": WRONG_ON_3, "cy.c": RIGHT + "int cy;"}


@pytest.fixture
def judged(teacher):
    """Grades the class again, and returns how many programs were judged for that."""

    def again(*flags):
        rows = teacher.again(*flags)
        kept = re.search(r"Kept the results of (\d+)", teacher.said)
        return len(rows) - int(kept[1] if kept else 0)

    teacher.write(CLASS, "class")
    assert again("./double", "class", "--no-hints") == 3
    return again


def test_nothing_is_judged_and_nothing_drifts_if_nothing_changed(teacher, judged):
    pages = contents(teacher.folder / "out/students")  # which give each sample's time
    shutil.rmtree("out/students")
    assert (judged("--jobs", 1), contents(teacher.folder / "out/students")) == (0, pages)
    assert "Since the last run" not in teacher.said
    assert judged("--rejudge") == 3


def test_only_what_changed_for_one_student_is_judged(teacher, judged):
    teacher.write({"class/bo.c": RIGHT, "class/al.pdf": ""})
    assert judged() == 1
    teacher.write({"d.csv": "student,mark\nal,5"})
    assert judged("--decisions", "d.csv") == 0
    teacher.write({"d.csv": "student,file\nal,mine.c", "mine.c": WRONG_ON_3})
    assert judged() == 1
    next(Path("out/.kept").glob("*.jsonl")).write_text("damaged")
    assert judged() == 1


def test_a_new_download_and_a_gradebook_change_no_result(teacher, judged):
    shutil.copytree("class", "later")
    teacher.write({"later/di.c": RIGHT, "book.csv": "Name,Grade\nbo,"})
    assert judged("./double", "later", "--gradebook", "book.csv", "--out-of", 10) == 1
    assert ">7 / 10<" in teacher.read("out/students/bo.html")
    assert not list(Path("out").glob("earlier*"))


def test_another_setting_has_everyone_judged(judged):
    settings = "--strict,--lenient,--marks case,--time-limit 2,--show-case,--secret a,--no-sandbox"
    for flags in settings.split(","):
        assert judged(*flags.split()) == 3, flags


def test_a_renamed_or_linked_checker_has_everyone_judged(teacher, judged):
    teacher.write({"double/check.py": "raise SystemExit(42)"})
    judged()
    os.rename("double/check.py", "double/checker.py")
    assert teacher.again()["bo"]["mark"] == "100"
    assert "bo: was 70, is 100, as the problem" in teacher.said
    os.renames("double/checker.py", "elsewhere/checker.py")
    os.symlink("../elsewhere", "double/checker")
    judged()
    teacher.write({"elsewhere/checker.py": "raise SystemExit(42 if input() != '2' else 43)"})
    assert teacher.again()["bo"]["mark"] == "90"


def test_a_module_outside_the_problems_folder_counts(desk, sandbox, teacher):
    borrows = f"import sys\nsys.path.append({str(desk.folder)!r})\nfrom rules import CHECKER\n"
    teacher.write({"double/problem.py": PROBLEM + borrows, "class/bo.c": WRONG_ON_3})
    for verdict, mark in (("None", "100"), ("'no'", "0")):
        teacher.write({"rules.py": f"def CHECKER(_, a, b): return None if a == b else {verdict}\n"})
        desk.run("grade", "./double", "class", "--out", "out", "--no-hints")
        assert f"bo,{'AC,100' if mark == '100' else 'WA,70'}" in teacher.read("out/grades.csv")


def test_a_header_counts_by_its_content(teacher):
    teacher.write(
        {
            "include/n.h": "#define N 0",
            "class/al.c": "#include <n.h>\n" + RIGHT.replace("2 * n", "2 * n + N"),
        }
    )
    assert teacher.grade("--compiler-options", "-Iinclude", "--no-hints")["al"]["mark"] == "100"
    before = os.stat("include/n.h")
    teacher.write({"include/n.h": "#define N 1"})
    os.utime("include/n.h", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert teacher.again()["al"]["mark"] == "0"


def test_rejudging_names_a_mark_that_moves(teacher):
    gate = teacher.folder / "gate"
    teacher.write(
        {
            "class/al.c": "#include <unistd.h>\n"
            + RIGHT.replace("2 * n", f'2 * n + !access("{gate}", 0)')
        }
    )
    teacher.grade("--no-sandbox", "--no-hints")
    gate.touch()
    assert teacher.again()["al"]["mark"] == "100"
    teacher.again("--rejudge")
    assert "al: was 100, is 0, as it was judged again" in teacher.said
