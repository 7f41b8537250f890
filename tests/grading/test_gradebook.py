"""Marks and pages on their way back to the site."""

import re
import zipfile

import pytest
from classroom import RIGHT, WRONG_ON_3

from checker.base.errors import JudgeError
from checker.grading.gradebook import read_gradebook
from checker.grading.sites import SITES
from checker.grading.students import Student

# In each gradebook, {0} and {1} are the cells of the students 11 and 12.
MOODLE = (
    'Identifier,"Full name","ID number",Grade,"Maximum Grade","Feedback comments"\n'
    '"Participant 12","Sá, Bo",11,{1},100.00,"one\n""two"",three"\n'
    '"Participant 11",Al,12,"{0}",100.00,\n'
    '"Participant 111","Cy Away",13,55.00,100.00,\n'
)
GERMAN = (
    "ID;Vollständiger Name;Nummer;Bewertung;Bestwertung\r\n"
    "Teilnehmer/in11;Al;12;{0};100,00\r\nTeilnehmer/in12;Bo;11;{1};100,00"
)
CANVAS = (
    "Student,ID,SIS User ID,Section,Lab 3 (7),Lab 30 (8)\r\n"
    "    Points Possible,,,,10.00,10.00\r\n"
    '"Sá, Al",11,12,A,{0},1.00\r\n"Li, Bo",12,11,A,{1},\r\n'
)
BLACKBOARD = (
    '\ufeff"Last Name"\t"Username"\t"Lab 3 [Total Pts: 10 Score] |664617"\r\n'
    '"Sá"\t"11"\t"{0}"\r\n"Li"\t"12"\t"{1}"\r\n'
)
ROSTER = 'Marks,,\n\n"identifier","github_username",Grade\n12,"11",{0}\n11,"12",{1}\n'


def opened(tmp_path, data, site="moodle", column=None, names=("Al", "Bo")):
    (tmp_path / "book").write_bytes(data)
    students = [Student(name, (), str(n), site=SITES[site]) for n, name in enumerate(names, 11)]
    return read_gradebook(tmp_path / "book", column, students)


@pytest.mark.parametrize(
    ("site", "text", "encoding", "column", "second"),
    [
        ("moodle", MOODLE, "utf-8-sig", None, "7.5"),
        ("moodle", GERMAN, "cp1252", "Bewertung", "7,5"),
        ("canvas", CANVAS, "utf-8", "Lab 3 (7)", "7.5"),
        ("canvas", CANVAS.replace(",", ";"), "mac_roman", "lab 3", "7.5"),
        ("canvas", CANVAS.replace(" ", "\xa0").replace("11", "11.0"), "utf-8", "Lab 3", "7.5"),
        ("blackboard", BLACKBOARD, "utf-16-le", "Lab 3", "7.5"),
        ("blackboard", BLACKBOARD, "utf-16-be", "Lab 3 [Total Pts: 10 Score] |664617", "7.5"),
        ("classroom", ROSTER, "utf-8", None, "7.5"),
    ],
)
def test_only_the_marks_change(tmp_path, site, text, encoding, column, second):
    book = opened(tmp_path, text.format("", "").encode(encoding), site, column)
    assert book.filled([0, 7.5]) == text.format("0", second).encode(encoding)


def test_the_teacher_is_told_who_is_missing_and_what_the_scale_is(tmp_path):
    book = opened(tmp_path, MOODLE.format("", "3.00").encode(), names=("Al", "Bo", "Di"))
    assert list(book.remarks([10, 5, 1], 10)) == [
        "Filled in 2 marks out of 10 in 'Grade'.",
        "That replaced another value in 1 cell.",
        "The gradebook's marks are out of 100: add --out-of 100.",
        "Only in the gradebook, and left as they were: Cy Away (Participant 111).",
        "Only in the download, and so not in the gradebook: Di.",
    ]


@pytest.mark.parametrize("headings", ["Identifier,Name,Group", "ID,Name,Gruppe"])
def test_a_teams_number_is_not_taken_for_a_persons(tmp_path, headings):
    text = headings + ",Grade\nNo. 11,X,Bo,{}\nNo. 5,Y,Al,{}\nNo. 6,Z,Al,{}"
    book = opened(tmp_path, text.format("", "", "").encode())
    assert book.filled([1, 2]) == text.format(2, 1, 1).encode()


@pytest.mark.parametrize(("encoding", "column"), [("cp1251", "Оценка"), ("cp932", "評点")])
def test_headings_in_a_code_page(tmp_path, encoding, column):
    text = f"ID,{column}\nNo. 11,"
    with pytest.raises(JudgeError, match="add --encoding"):
        opened(tmp_path, text.encode(encoding), column=column)
    students = [Student("Al", (), "11", site=SITES["moodle"])]
    book = read_gradebook(tmp_path / "book", column, students, encoding)
    assert book.filled([5]) == f"{text}5".encode(encoding)


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        (CANVAS, None, "--column: 'Student', 'ID', 'SIS User ID', 'Section', 'Lab 3 (7)'"),
        (CANVAS.replace("Lab 30", "Lab 3"), "Lab 3", "several columns"),
        (CANVAS, "ID", "holds the students' ids"),
        (MOODLE.replace("ID number", "Number").replace(",1", ",2"), None, "none of the students"),
        ("a,b,Grade\n11,12,\n12,11,\n", None, "could be in 'a' or in 'b'"),
        ("PK\3\4\0", None, "save it as CSV"),
        ("", None, "is empty"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_is_refused(tmp_path, text, column, cause):
    with pytest.raises(JudgeError, match=re.escape(cause)):
        opened(tmp_path, text.encode(), "canvas", column)


def feedback():
    """Return the heading of each page, by its path."""
    with zipfile.ZipFile("out/feedback.zip") as archive:
        pages = {path: archive.read(path).decode() for path in archive.namelist()}
    return {path: re.search("<h1>(.*)</h1>", page)[1] for path, page in pages.items()}


def test_from_canvas_and_back(teacher):
    files = {"al_11_7_a.c": RIGHT, "2_LATE_12_8_a.c": WRONG_ON_3, "cy_13_text.html": ""}
    teacher.write(files | {"book.txt": CANVAS.format("", "")}, "class")
    flags = ["--gradebook", "class/book.txt", "--column", "Lab 3", "--out-of", 10, "--no-hints"]
    assert list(teacher.grade(*flags)) == ["2", "al", "cy"]
    assert (teacher.folder / "out/gradebook.txt").read_bytes() == CANVAS.format(10, 7).encode()
    # Canvas takes the first two parts that are numbers for the user and their attachment.
    assert feedback() == {"al_11_7_feedback.html": "al", "student_12_8_feedback.html": "2"}
    assert "could not place their page: cy" in teacher.said
    assert "add --gradebook" in teacher.refusal("--out-of", 10)


def test_feedback_for_moodle(teacher):
    teacher.write(
        {".Al_11_assignsubmission_file_a.c": "", "B_o_12_assignsubmission_file/a": ""}, "class"
    )
    teacher.grade()
    # Moodle takes the second part for the participant, and the next two for a plugin's name.
    assert feedback() == {
        "Al_11_assignsubmission_file_/feedback.html": ".Al",
        "Bo_12_assignsubmission_file/feedback.html": "B_o",
    }
