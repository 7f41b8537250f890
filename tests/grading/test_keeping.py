"""Grading again judges only those for whom something changed."""

import os
import shutil
from pathlib import Path

import pytest
from classroom import PROBLEM, RIGHT, WRONG_ON_3, contents

from checker.base.errors import JudgeError
from checker.grading import grade, keeping

CLASS = {"al.c": RIGHT, "bo.c": WRONG_ON_3, "cy.py": "print(2 * int(input()))"}
EVERYONE = sorted(CLASS)


@pytest.fixture
def judged(teacher, monkeypatch):
    """Grades the class, and returns the names of the programs that were run for that."""
    names, real = [], grade.judge

    def noting(problem, source, *more):
        names.append(source.name)
        return real(problem, source, *more)

    def again(*flags, **places):
        names.clear()
        teacher.grade("--no-hints", *flags, **places)
        return sorted(names)

    monkeypatch.setattr(grade, "judge", noting)
    teacher.write(CLASS, "class")
    assert again() == EVERYONE
    return again


def test_nothing_is_judged_and_nothing_drifts_if_nothing_changed(teacher, judged):
    def results():
        files = contents(teacher.folder / "out").items()
        return {
            path: data for path, data in files if path.name not in ("index.html", ".minejudge.json")
        }

    before = results()
    assert (judged("--jobs", 1), results()) == ([], before)
    assert "Kept the results of 3 students" in teacher.said
    assert judged("--rejudge") == EVERYONE


def test_only_what_changed_for_one_student_is_judged(teacher, judged):
    teacher.write({"class/bo.c": RIGHT, "class/al.pdf": ""})
    assert judged() == ["bo.c"]
    teacher.write({"d.csv": "student,mark\nal,5"})
    assert judged("--decisions", "d.csv") == []
    assert "Kept the results of 2 students from before, and marked 1 anew" in teacher.said
    teacher.write({"d.csv": "student,file\nal,mine.c", "mine.c": WRONG_ON_3})
    assert (judged("--decisions", "d.csv"), judged()) == (["mine.c"], ["al.c"])
    os.remove("out/students/cy.html")
    assert judged() == ["cy.py"]


def test_a_new_download_and_a_gradebook_change_no_result(teacher, judged):
    shutil.copytree("class", "later")
    teacher.write({"later/di.c": RIGHT, "book.csv": "Name,Grade\nbo,"})
    assert judged("--gradebook", "book.csv", "--out-of", 10, handins="later") == ["di.c"]
    assert ">7 / 10<" in teacher.read("out/students/bo.html")


@pytest.mark.parametrize(
    "flags",
    ["--strict", "--lenient", "--marks case", "--time-limit 2", "--secret a", "--no-sandbox"],
)
def test_another_setting_has_everyone_judged(judged, flags):
    assert judged(*flags.split()) == EVERYONE


def test_another_problem_or_toolchain_has_them_judged(teacher, judged, monkeypatch):
    teacher.write({"double/problem.py": PROBLEM + "def CHECKER(*texts): return None\n"})
    assert judged() == EVERYONE
    real = keeping._toolchain
    monkeypatch.setattr(
        keeping, "_toolchain", lambda language: language.name == "C" or real(language)
    )
    assert judged() == ["al.c", "bo.c"]


def test_an_error_and_a_damaged_record_are_not_kept(teacher, judged, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(JudgeError, match="3 students left"):
        patch.setattr(grade, "near_miss", lambda *_: 1 / 0)
        judged("--rejudge")
    assert judged() == EVERYONE
    record = Path("out/.minejudge.json")
    record.write_text(record.read_text().replace('"verdict"', '"what"'))
    assert judged() == EVERYONE
