"""Marks and pages on their way back to the site."""

import re

import pytest
from classroom import RIGHT, WRONG_ON_3, feedback

from checker.base.errors import JudgeError
from checker.grading.gradebook import read_gradebook
from checker.grading.sites import SITES
from checker.grading.students import Student

# In each gradebook, {0} and {1} are the cells of the students 11 and 12.
MOODLE = (
    'Identifier,"Full name","ID number",Grade,"Maximum Grade","Feedback comments"\n'
    '"Participant 12","B/o",11,{1},100.00,"one\n""two"",three"\n'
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
SHARED_ID = [("Al", "11"), ("Alan", "11"), ("Bo", "12")]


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
        "Do not upload it yet: the gradebook's marks are out of 100, and these are out of 10. "
        "Add --out-of 100.",
        "That changed the marks of: B/o (Participant 12) from 3.00 to 5.",
        "Only in the gradebook, and left as they were: Cy Away (Participant 111).",
    ]
    assert book.match.doubts == {2: "no row has their id"}


# {0} and {1} are the cells that must get the marks of Al (11) and Bo (12). No other may change.
@pytest.mark.parametrize(
    ("site", "text"),
    [
        (
            "moodle",
            "Identifier,Full name,Partner,Grade\nP 11,Al,Bo,{0}\nP 12,Bo,Al,{1}\nP 13,Cy,Al,",
        ),
        ("moodle", "ID,Nome,Par,Grade\nP 11,Al,Bo,{0}\nP 12,Bo,Al,{1}\nP 13,Cy,Al,"),
        ("moodle", "#,ID,Nome,Grade\n11,P 12,Bo,{1}\n12,P 11,Al,{0}\n13,P 13,Al,"),
        ("moodle", "ID,Turma,Nome,Grade\nP 12,A,Bo,{1}\nP 11,A,Al,{0}"),
        ("moodle", "Identifier,Full name,Grade\nP 11,Al,{0}\nP 12,Cy,\nP 13,Bo,"),
        ("moodle", "Identifier,Full name,Group,Grade\nP 11,X,Bo,{1}\nP 12,Y,A:l,{0}\nP 5,Z,Cy,"),
        ("moodle", "Identifier,Full name,Group,Grade\nP 1,X,Bo,{1}\nP 2,Y,A:l,\nP 5,Z,Al,"),
        ("canvas", "Student,ID,Grade\nAl,11,{0}\nBo,12,\nBo,12,"),
        (
            "moodle",
            "Identifier,Full name,Group,Grade\nP 11,Cy,Bo,{1}\nP 2,Bo,Bo,{1}\nP 3,Al,Al,{0}",
        ),
        ("canvas", "Student,ID,Grade\nAl,11,{0}\nBo,12,EX"),
        ("canvas", "Assignment:,Grade,,\n,,,\nID,Student,Section,Grade\n11,Al,A,{0}"),
        ("canvas", "Task,Grade,Most,20\nID,Student,Section,Grade\n11,Al,Grade,{0}"),
    ],
)
def test_a_mark_goes_only_to_a_row_that_is_surely_theirs(tmp_path, site, text):
    book = opened(tmp_path, text.format("", "").encode(), site)
    assert book.filled([1, 2]).decode() == text.format(1, 2)


def test_an_id_or_a_name_that_two_share_is_neithers(tmp_path):
    (tmp_path / "book").write_text("Name,ID,Grade\nAl,11,\nBo,12,\nCy,13,\nCy,14,")
    by_id = [Student(name, (), number, site=SITES["canvas"]) for name, number in SHARED_ID]
    book = read_gradebook(tmp_path / "book", None, by_id)
    assert book.filled([1, 2, 3]).decode() == "Name,ID,Grade\nAl,11,\nBo,12,3\nCy,13,\nCy,14,"
    book = read_gradebook(tmp_path / "book", None, [Student("Al", ()), Student("Cy", ())])
    assert book.filled([1, 2]).decode() == "Name,ID,Grade\nAl,11,1\nBo,12,\nCy,13,\nCy,14,"
    assert book.match.doubts == {1: "2 rows have their name"}


def test_a_name_agrees_in_either_order_and_after_a_team(tmp_path):
    text = "Identifier,Last name,First name,Grade\nP 11,Sá,Al,{}\nP 12,Bo,,{}"
    book = opened(tmp_path, text.format("", "").encode(), names=("Al Sá", "Team A-Bo"))
    assert book.filled([1, 2]).decode() == text.format(1, 2)


def test_anonymous_marking_in_moodle_has_numbers_for_names(tmp_path):
    text = "Identifier,Status,Grade\nParticipant 12,Submitted,{}\nParticipant 11,Submitted,{}"
    book = opened(tmp_path, text.format("", "").encode(), names=("Participant (11)", "Participant"))
    assert book.filled([1, 2]).decode() == text.format(2, 1)
    assert book.match.people[1].name == "Participant 12"


@pytest.mark.parametrize(
    ("site", "text", "warning"),
    [
        ("moodle", 'ID,Nome,Grade,Nota máxima\nP 11,Al,,"20,00"', "out of 20"),
        ("moodle", "Identifier,Full name,Grade,Mine,Maximum grade\nP 11,Al,,5,20.00", "out of 20"),
        ("moodle", 'ID,Nome,Grade,Escala\nP 11,Al,,"Mau\nBom"', "words of a scale"),
        ("canvas", "Aluno,ID,Grade\nPontos possíveis,,20\nAl,11,", "out of 20"),
        ("canvas", "Student,ID,Grade\nCy,13,20\nAl,11,", None),
    ],
)
def test_the_teacher_is_told_of_another_scale(tmp_path, site, text, warning):
    said = list(opened(tmp_path, text.encode(), site).misfits(100))
    assert [warning in sentence for sentence in said] == [True] * bool(warning)


@pytest.mark.parametrize(
    ("rows", "mark"),
    [("11;1.2;;7,5", "19,43"), ("13;1,2;7.5;\n11;;;", "19.43"), ("11;A;;", "19.43")],
)
def test_the_decimal_mark_is_the_files(tmp_path, rows, mark):
    book = opened(tmp_path, f"ID;Section;Grade;Lab 2\n{rows}".encode(), "canvas")
    assert f";{mark};" in book.filled([19.43, 0]).decode()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_comments_join_what_is_in_the_feedback_column(tmp_path, encoding):
    text = "Identifier,Full name,Grade,Feedback comments\nP 11,Al,,{}\nP 12,Bo,,{}\nP 1,Sá,,"
    book = opened(tmp_path, text.format("", "Olá.").encode(encoding))
    filled = book.filled([None, None], ['=é, "x"', "Bom"])
    assert filled.decode(encoding) == text.format('"\'=é, ""x"""', "Olá. Bom")
    assert opened(tmp_path, filled).filled([None, None], ['=é, "x"', "Bom"]) == filled


@pytest.mark.parametrize("headings", ["Identifier,Name,Group", "ID,Name,Gruppe"])
def test_a_teams_number_is_not_taken_for_a_persons(tmp_path, headings):
    text = headings + ",Grade\nNo. 11,X,Bo,{}\nNo. 5,Y,Al,{}\nNo. 6,Z,Al,{}"
    book = opened(tmp_path, text.format("", "", "").encode())
    assert book.filled([1, 2]) == text.format(2, 1, 1).encode()


@pytest.mark.parametrize(("encoding", "column"), [("cp1251", "Оценка"), ("cp932", "評点")])
def test_headings_in_a_code_page(tmp_path, encoding, column):
    text = f"ID,Imya,{column}\nNo. 11,Al,"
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
        ("Task:,Grade\nName,Other,ID\nAl,5,11", None, "has no column 'Grade'"),
        ("PK\3\4\0", None, "save it as CSV"),
        ("", None, "is empty"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_is_refused(tmp_path, text, column, cause):
    with pytest.raises(JudgeError, match=re.escape(cause)):
        opened(tmp_path, text.encode(), "canvas", column)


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
        {".Al_11_assignsubmission_file_a.c": RIGHT, "B_o_12_assignsubmission_file/a.c": RIGHT},
        "class",
    )
    teacher.grade()
    # Moodle takes the second part for the participant, and the next two for a plugin's name.
    assert feedback() == {
        "Al_11_assignsubmission_file_/feedback.html": ".Al",
        "Bo_12_assignsubmission_file/feedback.html": "B_o",
    }


def test_teams_get_no_feedback_zip(teacher):
    book = "Identifier,Full name,Group,Grade\nP 17,One,Team_2,{}\nP 18,Two,Team_1,{}"
    teams = {"Team 1_17": RIGHT, "Team 2_18": WRONG_ON_3}
    teacher.write({f"class/{team}_assignsubmission_file/a.c": text for team, text in teams.items()})
    teacher.write({"book.csv": book.format("", "")})
    teacher.grade("--gradebook", "book.csv", "--no-hints")
    assert teacher.read("out/gradebook.csv") == book.format(70, 100)
    assert not (teacher.folder / "out/feedback.zip").exists()


def test_a_worksheet_of_another_assignment_is_refused(tmp_path):
    with pytest.raises(JudgeError, match="the row with their number has the name Bo"):
        opened(tmp_path, b"ID,Nome,Par,Grade\nP 11,Bo,Al,\nP 12,Al,Bo,")
