"""No guess reaches the gradebook, and the teacher has the last word."""

from pathlib import Path

import pytest
from classroom import (
    RIGHT,
    WRONG_ON_3,
    contents,
    feedback,
    fill_review,
    grades,
    program,
    under_review,
    zipped,
)

CLASS = {
    "one_1001_501_lab.c": RIGHT,
    "two_1002_502_lab.c": WRONG_ON_3,
    "two_1002_591_lab_v2.c": RIGHT,
    "three_1003_503_lab.docx": "PK",
    "four_1004_504_lab.c": WRONG_ON_3,
}
BOOK = (
    "Student,ID,Lab (1),Comments\n    Points Possible,,20.00,\n"
    'One,1001,{}\nTwo,1002,{}\nThree,1003,{}\nFour,1004,EX,\n"Late, Very",1005,{}\n'
)
FLAGS = ["--gradebook", "book.csv", "--column", "Lab", "--no-hints"]
HEADINGS = "student,file,mark,adjust,comment\n"


@pytest.fixture
def course(teacher):
    teacher.write(CLASS, "class")
    teacher.write({"book.csv": BOOK.format(",", ",", "16,", ",")})
    return teacher


def decide(teacher, text, *flags):
    teacher.write({"mine/decisions.csv": text})
    return teacher.grade(*FLAGS, "--decisions", "mine/decisions.csv", *flags)


def test_those_without_one_program_keep_their_cell_and_get_no_page(course):
    rows = course.grade(*FLAGS)
    assert course.read("out/gradebook.csv") == BOOK.format("20,", ",", "16,", ",")
    assert sorted(feedback().values()) == ["four", "one"]
    assert [row["student"] for row in under_review().values()] == ["1003", "1002"]
    assert (rows["two"]["mark"], rows["four"]["review"]) == ("0", "")
    for text in (
        rows["two"]["review"],
        course.said,
        course.read("out/index.html").split(">Marks</h2")[0],
    ):
        assert "several candidate files: lab.c, lab_v2.c" in text
    assert "Four (1004) has EX" in course.said
    assert "Mean mark 17.0" in course.said


def test_each_kind_of_decision_reaches_every_file(course):
    course.grade(*FLAGS)
    course.write({"mine/mail/late.c": RIGHT})
    text = '1002,lab_v2.c,,-10%,\nTHREE,,"15,5",2,Read <b>by</b> eye\n"Late, Very",mail/late.c,,,\n'
    rows = decide(course, HEADINGS + text + "one,,,,\nfour,,20,,\n")
    cells = "20,", "18,", "17.5,Read <b>by</b> eye", "20,"
    assert course.read("out/gradebook.csv") == BOOK.format(*cells)
    assert {name: (row["mark"], row["review"], row["decided"]) for name, row in rows.items()} == {
        "one": ("100", "", ""),
        "two": ("90", "", "judged lab_v2.c; adjusted by -10%"),
        "three": ("87.5", "", "mark set to 15.5; adjusted by +2; comment added"),
        "four": ("100", "", "mark set to 20"),
        "Late, Very": ("100", "", "judged late.c, not from the download"),
    }
    assert sorted(feedback().values()) == ["four", "one", "three", "two"]
    assert "Three (1003) from 16 to 17.5" in course.said
    for part in (">18 / 20<", "The judge gave 20 / 20", ">12 / 12<", "adjusted by -10%"):
        assert part in course.read("out/students/two.html")
    for page in ("students/three.html", "index.html"):
        assert "Read &lt;b&gt;by" in course.read(f"out/{page}")
    assert "by&lt;" not in course.read("out/students/two.html")


@pytest.mark.parametrize(
    ("cells", "mark"), [(",-1.5", "62.5"), (",+9", "100"), (",−20", "0"), ("10,-10 %", "45")]
)
def test_an_adjustment_stays_on_the_scale(course, cells, mark):
    assert decide(course, f"student,mark,adjust\nfour,{cells}")["four"]["mark"] == mark


def test_an_adjustment_or_a_comment_gives_no_mark_to_one_who_has_none(course):
    rows = decide(course, HEADINGS + "two,,,5,\nthree,,,,Send it again")
    assert course.read("out/gradebook.csv") == BOOK.format("20,", ",", "16,Send it again", ",")
    assert all(rows[name]["review"] for name in ("two", "three"))


@pytest.mark.parametrize(
    "data",
    [
        "\ufeffStudent;Mark;Why\r\n1003.0;12,5;a, b, c, d, e\r\n;;\r\n".encode(),
        'Lab 3\n\n"name"\t"student"\t"mark"\n"Sá"\t" 1003 "\t"12.5"\n'.encode("utf-16"),
        "sep=;\nstudent;mark;name\n1003;12.50;Sá".encode("cp1252"),
    ],
)
def test_decisions_as_spreadsheets_save_them(course, data):
    assert decide(course, data)["three"]["mark"] == "62.5"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("nobody,,5,,", "line 2: no student in the download is called 'nobody'"),
        ('one,,,,"two\nlines"\nfour,,21,,', "line 4: the mark 21 is not a number from 0 to 20"),
        ("one,,-1,,", "line 2: the mark -1"),
        ("one,,nan,,", "line 2: 'nan' is not a mark"),
        ("one,,,half,", "line 2: 'half' is not an adjustment"),
        ("one,,17,5,,", "line 2: the row has more cells"),
        (",,5,,", "line 2: the row names no student"),
        ("one,,5,,\n1001,,6,,", "line 3: one has a decision on line 2 too"),
        ("two,lab_v3.c,,,", "line 2: two handed in no program lab_v3.c"),
        ('one,,,,"open\nfour,,5,,', "line 2: a quote is opened and never closed"),
        ("two,*.c,,,", "line 2: several candidate files"),
        ("twin,,5,,", "line 2: 'twin' fits several students: give one of 1006, 1007"),
    ],
)
def test_a_faulty_row_is_refused_before_any_grading(course, text, cause):
    course.write({"twin_1006_1_a.c": RIGHT, "twin_1007_2_a.c": RIGHT}, "class")
    course.write({"d.csv": HEADINGS + text})
    assert f"d.csv, {cause}" in course.refusal(*FLAGS, "--decisions", "d.csv")
    assert not (course.folder / "out").exists()


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"al_100_1_a.c": RIGHT, "al_100_2_a-1.c": WRONG_ON_3}, "a.c"),
        ({"al_100_1_a.c": RIGHT, "al_100_2_a.c": WRONG_ON_3}, "al_100_1_a.c"),
        ({"al/a.c": WRONG_ON_3, "al/new.zip": zipped({"a.c": RIGHT}), "bo.c": ""}, "new.zip"),
        ({"al/v1/a [1].c": WRONG_ON_3, "al/v2/a [1].c": RIGHT, "bo.c": ""}, "v2\\a [1].c"),
        (
            {
                "Lab_al_attempt_2026-10-12-23-00-00_a.c": RIGHT,
                "Lab_al_attempt_2026-10-13-09-00-00_b.c": WRONG_ON_3,
            },
            "a.c",
        ),
    ],
)
def test_a_decision_can_name_any_attempt(teacher, files, name):
    teacher.write(files, "class")
    teacher.write({"d.csv": f"student,file\nal,{name}"})
    assert teacher.grade("--decisions", "d.csv", "--no-hints")["al"]["mark"] == "100"


@pytest.mark.parametrize("heading", ["marks", "grade", "score", "comments", "adjustment"])
def test_a_column_that_would_be_ignored_is_refused(course, heading):
    course.write({"d.csv": f"student,{heading},file\nfour,5,"})
    assert f"line 1: the column '{heading}'" in course.refusal("--decisions", "d.csv")


def test_a_comment_in_a_code_page_needs_its_name(course):
    course.write({"d.csv": "student,comment\none,Молодец".encode("cp1251")})
    assert "--encoding" in course.refusal(*FLAGS, "--decisions", "d.csv")
    course.grade(*FLAGS, "--decisions", "d.csv", "--encoding", "cp1251")
    assert "Молодец" in course.read("out/gradebook.csv")
    assert "Молодец" in course.read("out/students/one.html")


def test_a_filled_review_counts_with_no_option_and_is_kept_as_it_was(course):
    course.grade(*FLAGS)
    fill_review(three={"mark": "12"})
    mine = Path("out/review.csv").read_bytes()
    course.again()
    assert list(under_review()) == ["two"]
    fill_review(two={"file": "lab_v2.c"})
    course.again("--decisions", "out/review.csv")
    course.again()
    assert course.read("out/gradebook.csv") == BOOK.format("20,", "20,", "12,", ",")
    assert (Path("out/decided-1.csv").read_bytes(), under_review()) == (mine, {})


def test_files_add_up_and_the_later_wins(course):
    course.write({"a.csv": "student,mark\none,5\nfour,6", "b.csv": "student,mark\nfour,7"})
    course.grade(*FLAGS, "--decisions", "a.csv", "--decisions", "b.csv")
    course.write({"a.csv": "student,mark\none,8\nfour,9"})
    rows = course.again("--decisions", "a.csv")
    assert (rows["one"]["mark"], rows["four"]["mark"]) == ("40", "35")
    assert "of no effect: a.csv, line 3" in course.said
    assert "one: was 5, is 8, as your decision changed" in course.said


@pytest.mark.parametrize(
    ("later", "decided"),
    [
        (",,,See me", "judged lab_v2.c; adjusted by -50%; comment added"),
        (",,-1,", "judged lab_v2.c; adjusted by -1"),
        ("lab.c,,,", "judged lab.c"),
    ],
)
def test_a_later_row_keeps_what_lies_before_its_first_cell(course, later, decided):
    decide(course, f"{HEADINGS}two,lab_v2.c,,-50%,Late")
    course.write({"later.csv": f"{HEADINGS}two,{later}"})
    assert course.again("--decisions", "later.csv")["two"]["decided"] == decided


def test_a_later_adjustment_builds_on_a_mark_and_settles_no_review(course):
    decide(course, "student,mark\none,0\nfour,12")
    course.write({"late.csv": "student,adjust\none,-10%\nfour,-10%"})
    rows = course.again("--decisions", "late.csv")
    assert (rows["one"]["mark"], rows["four"]["mark"]) == ("0", "54")
    course.write({"class/one_1001_501_lab.c": WRONG_ON_3})
    course.again()
    fill_review(one={"adjust": "-1"})
    assert "changed after your decision" in course.again()["one"]["review"]


def test_a_review_is_on_the_scale_on_which_it_was_listed(course):
    course.grade("--no-hints")
    fill_review(two={"mark": "10"})
    course.again(*FLAGS)
    assert "Two,1002,2," in course.read("out/gradebook.csv")


def test_mending_a_comment_replaces_no_typed_mark(course):
    decide(course, "student,mark,comment\nthree,12,Apeal")
    assert "holds 16" in decide(course, "student,mark,comment\nthree,12,Appeal")["three"]["review"]


def test_a_mark_keeps_its_meaning_on_a_new_scale(course):
    course.write({"d.csv": "student,mark,adjust,penalty\none,15,,\nfour,,-20,3"})
    course.grade("--decisions", "d.csv", "--no-hints")
    assert "ignored: 'penalty'" in course.said
    rows = course.again(*FLAGS)
    assert (rows["one"]["mark"], rows["four"]["mark"]) == ("15", "50")
    assert "One,1001,3," in course.read("out/gradebook.csv")


def test_an_appeal_in_an_old_file_follows_a_review(course):
    decide(course, "student,mark\none,5\n")
    fill_review(two={"mark": "10"})
    course.again()
    course.write({"mine/decisions.csv": "student,mark\none,5\ntwo,15"})
    assert course.again()["two"]["mark"] == "75"


@pytest.mark.parametrize("cells", [",0,,", ",,-10%,", "lab.c,,,", ",,,Copied"])
def test_a_decision_holds_only_for_the_work_on_which_it_was_made(course, cells):
    decide(course, f"{HEADINGS}one,{cells}")
    Path("class/one_1001_501_lab.c").unlink()
    course.write({"class/one_1001_601_new.c": WRONG_ON_3})
    course.write({"mine/copy.csv": course.read("mine/decisions.csv")})
    for flags in ([], ["--decisions", "mine/copy.csv", "--force"]):
        assert "changed after your decision" in course.again(*flags)["one"]["review"]
        assert "One,1001,,\n" in course.read("out/gradebook.csv")
        assert "one" not in feedback().values()
    fill_review(one={"mark": under_review()["one"]["earned"]})
    course.again()
    assert "One,1001,14,\n" in course.read("out/gradebook.csv")


def test_a_review_is_about_the_work_that_was_listed(course):
    course.grade(*FLAGS)
    fill_review(three={"mark": "0"})
    course.write({"class/three_1003_603_lab.c": RIGHT})
    assert "changed after your decision" in course.again()["three"]["review"]


def test_a_decision_about_one_who_has_left_stops_nothing(course):
    decide(course, "student,mark\none,5")
    Path("class/one_1001_501_lab.c").unlink()
    assert "one" not in course.again()
    assert "one: was 5, and is no longer in the download" in course.said


def test_a_decision_never_lands_on_another_than_was_meant(teacher):
    teacher.write({"class/Al_17_assignsubmission_file/a.c": RIGHT, "a.c": WRONG_ON_3})
    flags = ["--gradebook", "book.csv", "--decisions", "d.csv", "--no-hints"]
    teacher.write(
        {
            "book.csv": "Identifier,Full name,Grade\nP 17,Al,\nP 18,Al,",
            "d.csv": "student,file\nAl,a.c",
        }
    )
    assert "give one of 17, 18" in teacher.refusal(*flags)
    teacher.write({"d.csv": "student,file\n17,a.c\n18,a.c"})
    teacher.grade(*flags)
    assert teacher.read("out/gradebook.csv").endswith("P 17,Al,100\nP 18,Al,70")
    assert "For yours, write ./a.c" in teacher.said
    teacher.write({"book.csv": "Identifier,Full name,Group,Grade\nP 17,X,Bo,\nP 18,Y,Al,"})
    assert "give the team's name" in teacher.refusal(*flags)


def test_one_whose_row_is_in_doubt_gets_no_page(course):
    course.write({"book.csv": BOOK.format(",", ",", ",", ",").replace("1005", "1001")})
    rows = decide(course, "student,mark\none,20")
    assert rows["one"]["review"] == "Gradebook: 2 rows have their id."
    assert list(feedback().values()) == ["four"]


def test_the_judges_fault_goes_to_no_student_until_the_teacher_gives_a_mark(course):
    fails = "def driver(language, text):\n    assert 'n == 3' not in text, 'my secret'\n"
    course.write({"double/problem.py": course.read("double/problem.py") + fails})
    assert "left unmarked" in course.refusal(*FLAGS)
    assert list(feedback().values()) == ["one"]
    decide(course, "student,mark\nfour,5\ntwo,5")
    assert sorted(feedback().values()) == ["four", "one", "two"]
    assert "my secret" not in course.read("out/students/four.html")


def test_a_near_miss_gets_no_mark_until_a_mark_or_a_file_settles_it(teacher):
    causes = {
        "conio": ("#include <conio.h>\n" + RIGHT, "conio.h"),
        "prompt": (program('printf("Number: ")'), "prompt"),
        "prompt_and_slip": (program('printf("Number: "); n += n > 11'), "prompt"),
        "spaced": (RIGHT.replace('"%d\\n"', '"  %d\\n"'), "blanks"),
        "status": (program(after="return 3"), "status 3"),
        "stderr": (RIGHT.replace("printf(", "fprintf(stderr, "), "stderr"),
        "sentence": (RIGHT.replace('"%d\\n"', '"n = %d.0, I think"'), "n = 2.0"),
        "file": (program('if (!freopen("input.txt", "r", stdin)) return 0'), "opens a file"),
        "bytes": (program("n++ /* \xe9 */").encode("cp1252"), "not UTF-8"),
        "two_numbers": (program('printf("%d ", n)'), ""),
        "silent": (program("return 0"), ""),
        "wrong": (program("n++"), ""),
    }
    teacher.write({f"class/{name}.c": text for name, (text, _) in causes.items()})
    teacher.write({"book.csv": "Name,Grade\n" + "".join(f"{name},\n" for name in causes)})
    rows = teacher.grade("--no-hints", "--gradebook", "book.csv")
    for name, (_, cause) in causes.items():
        assert cause in rows[name]["review"] and bool(cause) == bool(rows[name]["review"]), name
    assert teacher.read("out/gradebook.csv").count(",0\n") == 3
    teacher.write({"d.csv": "student,mark,adjust,comment\nprompt,0,,\nconio,,-10%,\nfile,,,Seen"})
    teacher.again("--lenient", "--decisions", "d.csv")
    assert {name: row["earned"] for name, row in under_review().items()} == dict.fromkeys(
        ["bytes", "conio", "file", "prompt_and_slip", "sentence", "stderr"], "0"
    )


def test_compiler_options_may_not_open_the_class_to_its_programs(course):
    before = contents(course.folder)
    assert "folder of their own" in course.refusal("--compiler-options", "-I.")
    course.write({"double/given/small/x.in": "7"})
    assert "folder of their own" in course.refusal("--compiler-options", "-Idouble/given/small")
    before |= contents(course.folder / "double")
    assert contents(course.folder) == before
    course.write(
        {"course/n.h": "#define N n", "class/one_1001_501_lab.c": "#include <n.h>\n" + RIGHT}
    )
    course.grade("--compiler-options", "-Icourse", "--no-hints")
    assert grades(course.folder / "out")[1]["verdict"] == "AC"
    for page in ("index.html", "students/one.html"):
        assert "also given: -Icourse" in course.read(f"out/{page}")
