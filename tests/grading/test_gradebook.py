"""Marks and pages on their way back to the site."""

import re

import pytest
from classroom import RIGHT, WRONG_ON_3, feedback, fill_review, under_review, zipped

from checker.base.errors import JudgeError
from checker.grading.decisions import Decision
from checker.grading.gradebook.book import read_gradebook
from checker.grading.gradebook.filling import fill
from checker.grading.marks import Row
from checker.grading.roster.sites import SITES
from checker.grading.roster.students import Student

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
    return read_gradebook(tmp_path / "book", column, students, None)


def filling(book, marks, comments=("", "", "")):
    rows = [
        Row(Student("", (), str(n)), "", (), [Decision("", comment=comment)], (), mark, mark, ())
        for n, (mark, comment) in enumerate(zip(marks, comments, strict=False), 11)
    ]
    return fill(book, rows, {}, force=False)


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
    assert filling(book, [0, 7.5]).data == text.format("0", second).encode(encoding)


def test_the_teacher_is_told_who_is_missing(tmp_path):
    filled = filling(
        opened(tmp_path, MOODLE.format("", "").encode(), names=("Al", "Bo", "Di")), [10, 5, 1]
    )
    assert filled.remarks == [
        "The column 'Grade' has the marks of 2 students.",
        "Only in the gradebook, and left as they were: Cy Away (Participant 111).",
    ]
    assert [row.review for row in filled.rows] == ["", "", "Gradebook: no row has their id."]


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
    assert filling(book, [1, 2]).data.decode() == text.format(1, 2)


def test_an_id_or_a_name_that_two_share_is_neithers(tmp_path):
    (tmp_path / "book").write_text("Name,ID,Grade\nAl,11,\nBo,12,\nCy,13,\nCy,14,")
    by_id = [Student(name, (), number, site=SITES["canvas"]) for name, number in SHARED_ID]
    book = read_gradebook(tmp_path / "book", None, by_id, None)
    assert (
        filling(book, [1, 2, 3]).data.decode() == "Name,ID,Grade\nAl,11,\nBo,12,3\nCy,13,\nCy,14,"
    )
    book = read_gradebook(tmp_path / "book", None, [Student("Al", ()), Student("Cy", ())], None)
    assert filling(book, [1, 2]).data.decode() == "Name,ID,Grade\nAl,11,1\nBo,12,\nCy,13,\nCy,14,"
    assert book.match.doubts == {1: "2 rows have their name"}


def test_a_name_agrees_in_either_order_and_after_a_team(tmp_path):
    text = "Identifier,Last name,First name,Grade\nP 11,Sá,Al,{}\nP 12,Bo,,{}"
    book = opened(tmp_path, text.format("", "").encode(), names=("Al Sá", "Team A-Bo"))
    assert filling(book, [1, 2]).data.decode() == text.format(1, 2)


def test_anonymous_marking_in_moodle_has_numbers_for_names(tmp_path):
    text = "Identifier,Status,Grade\nParticipant 12,Submitted,{}\nParticipant 11,Submitted,{}"
    book = opened(tmp_path, text.format("", "").encode(), names=("Participant (11)", "Participant"))
    assert filling(book, [1, 2]).data.decode() == text.format(2, 1)
    assert book.match.people[1].name == "Participant 12"


@pytest.mark.parametrize(
    ("site", "text"),
    [
        ("moodle", 'ID,Nome,Grade,Nota máxima\nP 11,Al,,"20,00"'),
        ("moodle", "Identifier,Full name,Grade,Mine,Maximum grade\nP 11,Al,,5,20.00"),
        ("canvas", "Aluno,ID,Grade\nPontos possíveis,,20\nAl,11,"),
        ("blackboard", "Username,Grade [Total Pts: 20 Score] |1\n11,"),
    ],
)
def test_the_scale_is_the_gradebooks_or_a_smaller_one(tmp_path, site, text):
    book = opened(tmp_path, text.encode(), site)
    assert [book.highest_mark(asked) for asked in (None, 5, 20)] == [20, 5, 20]
    with pytest.raises(JudgeError, match="is out of 20"):
        book.highest_mark(21)


def test_a_students_mark_is_not_taken_for_the_scale(tmp_path):
    book = opened(tmp_path, b"Student,ID,Grade\nCy,13,20\nAl,11,", "canvas")
    assert book.highest_mark(None) is None


@pytest.mark.parametrize(
    "text",
    [
        'ID,Nome,Grade,Escala\nP 11,Al,,"Mau\nBom"',
        "Identifier,Full name,Grade,Scale\nP 11,Al,,Pass",
        "Identifier,Full name,Grade,Maximum grade\nP 11,Al,,",
        "Identifier,Full name,Grade,Maximum grade\nP 11,Al,,0.00",
    ],
)
def test_a_column_that_takes_no_points_is_refused(tmp_path, text):
    with pytest.raises(JudgeError, match="set the assignment to points"):
        opened(tmp_path, text.encode()).highest_mark(None)


@pytest.mark.parametrize(("heading", "no"), [("Grade can be changed", "No"), ("Änderbar", "Nein")])
def test_a_row_that_moodle_would_skip_is_reviewed(tmp_path, heading, no):
    text = f"Identifier,Full name,Grade,Most,{heading}\nP 11,Al,,9,{no}\nP 12,Bo,{{}},9,Yes"
    filled = filling(opened(tmp_path, text.format("").encode()), [1, 2])
    assert (filled.data.decode(), [row.given for row in filled.rows]) == (text.format(2), [None, 2])


@pytest.mark.parametrize(
    ("rows", "mark"),
    [("11;1.2;;7,5", "19,43"), ("13;1,2;7.5;\n11;;;", "19.43"), ("11;A;;", "19.43")],
)
def test_the_decimal_mark_is_the_files(tmp_path, rows, mark):
    book = opened(tmp_path, f"ID;Section;Grade;Lab 2\n{rows}".encode(), "canvas")
    assert f";{mark};" in filling(book, [19.43, 0]).data.decode()


@pytest.mark.parametrize(
    ("site", "before", "comment", "after"),
    [
        ("canvas", "", "-10% as it was late (twice)", "-10% as it was late (twice)"),
        ("canvas", "", "می\u200cشود 👩\u200d🔬", "می\u200cشود 👩\u200d🔬"),
        ("canvas", "Olá.", 'Use "x", é', '"Olá. Use ""x"", é"'),
        ("canvas", "Was not late", "late", '"Was not late\nlate"'),
        ("canvas", "", "=1+1", "'=1+1"),
        ("canvas", "", "-1 +cmd|x", "'-1 +cmd|x"),
        ("canvas", "Good.", "a;@SUM(1)", "Good. a;'@SUM(1)"),
        ("moodle", "", "vector<int>", "vector&lt;int&gt;"),
        ("moodle", "", "=1", "&#61;1"),
    ],
)
def test_a_comment_keeps_its_words_and_is_added_once(tmp_path, site, before, comment, after):
    text = "Name,ID,Grade,Feedback comments\nAl,{},,{}\n".replace(
        "{}", "P 11" if site == "moodle" else "11", 1
    )
    data = text.format(before).encode()
    for _ in range(2):
        data = filling(opened(tmp_path, data, site, names=["Al"]), [None], [comment]).data
        assert data.decode() == text.format(after)


def test_bytes_that_are_not_utf_8_are_refused_only_where_they_matter(tmp_path):
    data = "Identifier,Full name,Grade,Comments\nP 11,Al,,\nP 12,Sá,,".encode("cp1252")
    book = opened(tmp_path, data, names=["Al"])
    assert filling(book, [1], ["Fine"]).data == data.replace(b"Al,,", b"Al,1,Fine")
    with pytest.raises(JudgeError, match="--encoding"):
        filling(book, [1], ["Olá"])
    with pytest.raises(JudgeError, match="--encoding"):
        opened(tmp_path, data, names=["Al", "Sá"])


@pytest.mark.parametrize("headings", ["Identifier,Name,Group", "ID,Name,Gruppe"])
def test_a_teams_number_is_not_taken_for_a_persons(tmp_path, headings):
    text = headings + ",Grade\nNo. 11,X,Bo,{}\nNo. 5,Y,Al,{}\nNo. 6,Z,Al,{}"
    book = opened(tmp_path, text.format("", "", "").encode())
    assert filling(book, [1, 2]).data == text.format(2, 1, 1).encode()


@pytest.mark.parametrize(("encoding", "column"), [("cp1251", "Оценка"), ("cp932", "評点")])
def test_headings_in_a_code_page(tmp_path, encoding, column):
    text = f"ID,Imya,{column}\nNo. 11,Al,"
    with pytest.raises(JudgeError, match="--encoding"):
        opened(tmp_path, text.encode(encoding), column=column)
    students = [Student("Al", (), "11", site=SITES["moodle"])]
    book = read_gradebook(tmp_path / "book", column, students, encoding)
    assert filling(book, [5]).data == f"{text}5".encode(encoding)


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
    flags = ["--gradebook", "class/book.txt", "--column", "Lab 3", "--no-hints"]
    assert list(teacher.grade(*flags)) == ["2", "al", "cy"]
    assert (teacher.folder / "out/gradebook.txt").read_bytes() == CANVAS.format(10, 7).encode()
    # Canvas takes the first two parts that are numbers for the user and their attachment.
    assert feedback() == {"al_11_7_feedback.html": "al", "student_12_8_feedback.html": "2"}
    assert "could not place their page: cy" in teacher.said
    assert "add --gradebook" in teacher.refusal("--out-of", 10, out="other")


@pytest.fixture
def cell_after(teacher):
    """Exports the gradebook with a text in Al's cell, grades, and returns that cell."""

    def grade(text, *flags):
        teacher.write({"book.csv": CANVAS.format(text, "")})
        teacher.again(*flags)
        return teacher.read("out/gradebook.csv").splitlines()[2].split(",")[-2]

    teacher.write({"al_11_7_a.c": RIGHT, "bo_12_8_a.c": RIGHT}, "class")
    grade("", "./double", "class", "--gradebook", "book.csv", "--column", "Lab 3", "--no-hints")
    return grade


def test_a_typed_number_stays_until_a_later_decision(teacher, cell_after):
    teacher.write({"d.csv": "student,mark\nal,9"})
    assert [cell_after("0.00", "--decisions", "d.csv"), cell_after("0.00")] == ["0.00", "0.00"]
    assert "holds 0.00" in under_review()["al"]["reason"]
    assert list(feedback().values()) == ["bo"]
    fill_review(al={"comment": "Seen"})
    assert cell_after("0.00") == "0.00"
    fill_review(al={"mark": "8"})
    assert [cell_after(text) for text in ("0.00", "0.00", "8.00", "0.00")] == [
        "8",
        "8",
        "8.00",
        "0.00",
    ]


def test_force_replaces_a_typed_number_and_that_is_remembered(cell_after):
    assert [cell_after("3"), cell_after("3", "--force"), cell_after("3"), cell_after("4")] == [
        "3",
        "10",
        "10",
        "4",
    ]


def test_the_judges_own_number_is_replaced_and_their_mark_needs_no_review(teacher, cell_after):
    teacher.write({"class/al_11_7_a.c": WRONG_ON_3})
    assert cell_after("10.00") == "7"
    assert "al: was 10, is 7, as their work changed" in teacher.said
    teacher.write({"d.csv": "student,mark\nal,5"})
    assert (cell_after("5.00", "--decisions", "d.csv"), under_review()) == ("5.00", {})


def test_feedback_for_moodle(teacher):
    teacher.write(
        {".Al_11_assignsubmission_file_a.c": RIGHT, "B_o_12_assignsubmission_file/a.c": RIGHT},
        "class",
    )
    teacher.grade()
    assert not (teacher.folder / "out/feedback.zip").exists()  # as these may be teams
    teacher.write({"book.csv": "Identifier,Full name,Grade\nP 11,.Al,\nP 12,B_o,"})
    teacher.again("--gradebook", "book.csv")
    # Moodle takes the second part for the participant, and the next two for a plugin's name.
    assert feedback() == {
        "Al_11_assignsubmission_file_/feedback.html": ".Al",
        "Bo_12_assignsubmission_file/feedback.html": "B_o",
    }


def test_a_moodle_class_from_the_first_run_to_an_appeal(teacher):
    def download(name, **programs):
        files = {f"{who}_assignsubmission_file/a.c": text for who, text in programs.items()}
        teacher.write({name: zipped(files)})

    sheet = "Identifier,Full name,Grade,Maximum grade\n" + "".join(
        f"Participant {number},{name},{{}},20.00\n" for number, name in enumerate("ABCD", 1)
    )
    on_time = {"A_1": RIGHT, "B_2": "#include <conio.h>\n" + RIGHT, "C_3": WRONG_ON_3}
    download("lab.zip", **on_time)
    teacher.write({"sheet.csv": sheet.format("", "", "", "")})
    teacher.grade("--gradebook", "sheet.csv", "--no-hints", handins="lab.zip")
    assert teacher.read("out/gradebook.csv") == sheet.format(20, "", 14, "")
    fill_review(B={"mark": "18"})
    download("lab (1).zip", **on_time, D_4=RIGHT)
    teacher.grade(handins="lab (1).zip")
    assert teacher.read("out/gradebook.csv") == sheet.format(20, 18, 14, 20)
    teacher.write({"sheet.csv": sheet.format("0.00", "18.00", "14.00", "20.00")})
    teacher.write({"appeal.csv": "student,mark\nC,17"})
    teacher.again("--decisions", "appeal.csv")
    assert teacher.read("out/gradebook.csv") == sheet.format("0.00", "18.00", 17, "20.00")
    assert (list(under_review()), sorted(feedback().values())) == (["A"], ["B", "C", "D"])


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
