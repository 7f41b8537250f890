"""Who the students are, in each site's download."""

import zipfile

import pytest
from classroom import RIGHT, WRONG_ON_3, zipped

from checker.base.errors import JudgeError
from checker.grading.programs import stems_of
from checker.grading.roster.students import Reading, Student, find_students
from checker.handin.listing import Entry, zip_entries

TEXTS = {"game.c": '#include "board.h"\nint main() {}', "board.c": "", "board.h": ""}
MONDAY, TUESDAY = "_attempt_2026-10-12-23-00-00", "_attempt_2026-10-13-09-00-00"


def students_in(paths, **reading):
    return roster_of(paths, **reading)[0]


def roster_of(paths, **reading):
    def entry(path):
        text = TEXTS.get(path.rpartition("/")[2], "int main() {}")
        return Entry(tuple(path.split("/")), lambda most: text.encode())

    return find_students(list(map(entry, paths.split())), Reading("al", ["hawkins"], **reading))


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        ("alice/main.c", "alice"),
        ("alice/src/main.c alice/notes.txt", "alice"),
        ("alice/src/main.c alice/docs/report.pdf", "alice"),
        ("alice/hawkins.c alice/week3.pdf", "alice"),
        ("alice/mines.c alice/Report.pdf alice/README.md", "alice"),
        ("alice/game.c alice/board.c alice/board.h", "alice"),
        ("alice/mines.c alice/tests/check.c", "alice"),
        ("3B/s01.c 3B/s02.docx 3B/s03.pdf", "s01 s02 s03"),
        ("3B/a_hawkins.c 3B/b_hawkins.pdf", "a_hawkins b_hawkins"),
        ("alice/hawkins.py alice/hawkins_v2.py.txt", "alice"),
        ("export/3B/ana/main.c export/3B/bo/essay.pdf", "ana bo"),
        ("export/week/alice.c export/week/bob.py", "alice bob"),
        ("class/alice.c class/bob.docx class/carl.py", "alice bob carl"),
        ("class/alice.zip class/bob.zip", "alice bob"),
        ("class/alice.zip class/bob.c", "alice bob"),
        ("a.b.c a.b/notes.txt s10.c s9.c", "a.b s9 s10"),
        ("ana.costa ana.lopes Dan.tar.gz Rui.c.txt", "ana.costa ana.lopes Dan Rui"),
        ("Bo_1_assignsubmission_file_/a.c Bo_2_assignsubmission_file_/a.c", "Bo_(1) Bo_(2)"),
        ("Bo_1_assignsubmission_file_/a.c Bo_1_assignsubmission_file_/b.c", "Bo"),
        ("Bo_1_assignsubmission_file_Al_2_assignsubmission_file.c", "Bo"),
        ("None_assignsubmission_file/a.c None_assignsubmission_onlinetext/a.html", "None"),
        ("bo_1_11_a.c bo_200_12_a.c", "bo_(1) bo_(200)"),
        ("week/bo_100_11_a.c week/bo_100_12_b.pdf", "bo"),
        ("al_2026_10_a.c bo_2026_11_a.c", "al_2026_10_a bo_2026_11_a"),
        ("lab_3_1001_al.c lab_3_1002_bo.c", "lab_3_1001_al lab_3_1002_bo"),
        ("lab-submissions/lab-al/a.c lab-submissions/lab-bo/a.c scores.csv", "al bo"),
        ("week/al/a.c week/bo/a.c week/scores.csv", "al bo"),
        ("ana-costa/a.c ana-lopes/a.c", "ana-costa ana-lopes"),
    ],
)
def test_who_the_students_are(paths, names):
    assert [student.name.replace(" ", "_") for student in students_in(paths)] == names.split()


@pytest.mark.parametrize(
    ("paths", "site", "ids"),
    [
        ("Al_7_assignsubmission_file/a.c Bo_8_assignsubmission_file_b.c", "Moodle", "7 8"),
        (
            "al_10_1_2_3.c bo_LATE_20_4_a.c cy_30_text.html d_e_40_link.html",
            "Canvas",
            "10 20* 30 40",
        ),
        ("lab_group_2_1003_502_a.c al_1001_501_2024_101_a.c", "Canvas", "1001 1003"),
        ("anon_a1B2c_1_a.c LATE_anon_12345_2_a.c", "Canvas", "12345* a1B2c"),
        (f"Lab_3_a_li{MONDAY}_a.c Lab_3_b_li{MONDAY}_a.c", "Blackboard", "a_li b_li"),
        ("a-b-submissions/a-b-x-1/a.c a-b-submissions/a-b-x-2/a.c", "GitHub Classroom", "x-1 x-2"),
        ("lab-submissions/lab-al/a.c", "GitHub Classroom", "al"),
    ],
)
def test_the_site_and_its_ids(paths, site, ids):
    students, said = roster_of(paths)
    assert [s.id + "*" * s.late for s in students] == ids.split()
    assert said == [f"Layout: a {site} download."]


def test_repositories_are_known_without_their_folder():
    data = zipped({f"lab-{user}/{name}": "" for user in "ab" for name in ("a.c", ".git/HEAD")})
    students, _ = find_students(zip_entries(data, "a.zip"), Reading("a", ["hawkins"]))
    assert [student.id for student in students] == ["a", "b"]


@pytest.mark.parametrize(
    ("paths", "taken", "other", "names"),
    [
        ("3B/al.c 3B/bo.pdf", "3B was taken for the class", "student", "3B"),
        ("3B/main.c 3B/bo.pdf", "3B was taken for one student", "class", "bo main"),
        ("game.c board.c board.h", "al was taken for the class", "student", "al"),
    ],
)
def test_a_lone_folder_says_how_to_choose_the_other(paths, taken, other, names):
    said = roster_of(paths)[1]
    assert taken in said[0]
    assert f"--lone-folder {other}" in said[0]
    assert [student.name for student in students_in(paths, lone_folder=other)] == names.split()


def test_the_layout_can_be_given():
    assert len(students_in("lab_300_1_al.c lab_300_2_bo.c", layout="plain")) == 2
    assert students_in("lab-al/a.c lab-bo/a.c", layout="classroom")[1].id == "bo"
    with pytest.raises(JudgeError, match="Canvas"):
        students_in("al.c", layout="canvas")


def test_the_latest_attempt_counts_and_receipts_are_not_students(teacher):
    files = {
        f"Lab 3_s_01{TUESDAY}.txt": "Name: Ana (Annie) Sá (s_01)\r\nAssignment: Lab 3",
        f"Lab 3_s_01{TUESDAY}_a.c": RIGHT,
        f"Lab 3_s_01{MONDAY}.txt": "Name: Ana (Annie) Sá (s_01)\r\n",
        f"Lab 3_s_01{MONDAY}_b.c": WRONG_ON_3,
        f"Lab 3_s_02{MONDAY}.txt": "Name: Bo (s_02)\r\n",
    }
    teacher.write({"class": zipped(files)})
    assert [(name, row["id"], row["verdict"]) for name, row in teacher.grade().items()] == [
        ("Ana (Annie) Sá", "s_01", "AC"),
        ("Bo", "s_02", "NONE"),
    ]
    assert "Only the latest attempt counts for Ana" in teacher.said


def test_a_file_handed_in_again_on_canvas_replaces_the_first(teacher):
    files = {"al_LATE_100_9_a.c": WRONG_ON_3, "al_LATE_100_10_a-1.c": RIGHT, "bo_200_5_a.c": RIGHT}
    teacher.write(files, "class")
    rows = teacher.grade().values()
    assert [(row["mark"], row["late"]) for row in rows] == [("100", "yes"), ("100", "")]


def test_a_page_does_not_get_a_name_that_could_be_anothers():
    students = [Student(name, ()) for name in ("Al B", "al-b", "Al B 2", "Cy")]
    pages = stems_of(students)
    assert pages == stems_of(students[::-1])[::-1]
    assert pages[2:] == ["Al-B-2", "Cy"]


def zip_with_names(*names):
    """Windows does not set the flag that says UTF-8."""
    stand_ins = [chr(ord("Q") + number) * len(name) for number, name in enumerate(names)]
    data = zipped({zipfile.ZipInfo(stand_in): "" for stand_in in stand_ins})
    for stand_in, name in zip(stand_ins, names, strict=True):
        data = data.replace(stand_in.encode(), name)
    return data


def test_zip_names_without_the_utf_8_flag(teacher):
    teacher.write({"class": zip_with_names("João.txt".encode(), "Inês.txt".encode())})
    assert list(teacher.grade()) == ["Inês", "João"]
    teacher.write({"class": zip_with_names(b"Jos\x82\\main.c", b"Rui\\main.c")})
    assert list(teacher.grade("--encoding", "cp850")) == ["José", "Rui"]


def test_names_in_shift_jis_stay_apart_and_can_be_read(teacher):
    teacher.write({"class": zip_with_names("能力.c".encode("cp932"), "能率.c".encode("cp932"))})
    assert len(teacher.grade()) == 2
    assert "--encoding" in teacher.warned
    assert list(teacher.grade("--encoding", "cp932")) == ["能力", "能率"]
    assert teacher.warned == ""
    assert "not in the encoding ascii" in teacher.refusal("--encoding", "ascii")
    assert "not an encoding" in teacher.refusal("--encoding", "hex")
