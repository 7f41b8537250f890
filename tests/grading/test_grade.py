"""Grading a class as a teacher gets it."""

import csv
import io
import os
import signal
import unicodedata
import zipfile

import pytest
from support import c_program, mistake, solution, wait_until

from checker.grading.handins import Entry
from checker.grading.students import find_students

pytestmark = pytest.mark.usefixtures("sandbox")

RIGHT = solution("hawkins.c").read_bytes()
NO_EIGHT = mistake("hawkins", "count_in_three_bits").read_bytes()
GRADE = ["grade", "hawkins", "class", "--out", "out"]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


MESSY = {
    "Ana Sá.c": RIGHT,
    unicodedata.normalize("NFD", "João Conceição/week 3/src/main.C"): RIGHT,
    unicodedata.normalize("NFD", "João Conceição/report.pdf"): b"%PDF",
    "Bea/hawkins.c": NO_EIGHT,
    "Bea/.DS_Store": b"litter",
    "Bea/._hawkins.c": b"litter",
    "Broken.c": b"int main( {",
    "Empty.py": b"\n",
    "Essay.docx": b"PK",
    "Twice/a.c": RIGHT,
    "Twice/b.py": b"pass",
    "Twins.c": RIGHT,
    "Twins.py": b"pass",
    "Nothing/.DS_Store": b"litter",
    "Packed.zip": zipped({"project/main.c": RIGHT}),
    "Packed badly.zip": zipped({"../main.c": RIGHT}),
    "Huge.c": b" " * (2 << 20),
    "=1+1.c": RIGHT,
    "a;@SUM(1).c": RIGHT,
    "<img src=x onerror=alert(1)>.c": c_program('fputs("<script>", stderr); puts("<b>"); return 0'),
    "Rui_7_assignsubmission_file_/main.c": RIGHT,
    "Rui_7_assignsubmission_onlinetext_/onlinetext.html": b"<p>",
    ". Solo_8_assignsubmission_file_main.c": RIGHT,
    "Untidy/main.c": RIGHT,
    "Untidy/Untitled.c": b"",
    "Untidy/venv/bin/activate_this.py": b"pass",
    "Untidy/copy.zip": zipped({"main.c": RIGHT}),
    "Late/old.c": NO_EIGHT,
    "Late/final.zip": zipped({"main.c": RIGHT}),
    "index.c": RIGHT,
    "INDEX.c": RIGHT,
    "__MACOSX/._Ana Sá.c": b"litter",
    ".DS_Store": b"litter",
}
EXPECTED = {
    "Ana Sá": ("AC", "100", ""),
    "João Conceição": ("AC", "100", ""),
    "Bea": ("WA", "40", "edge/count_8"),
    "Broken": ("CE", "0", "compile error"),
    "Empty": ("NONE", "0", "empty"),
    "Essay": ("NONE", "0", "Essay.docx"),
    "Twice": ("NONE", "0", "several candidate files: a.c, b.py"),
    "Twins": ("NONE", "0", "several candidate files"),
    "Nothing": ("NONE", "0", "no file"),
    "Packed": ("AC", "100", ""),
    "Packed badly": ("NONE", "0", "escapes"),
    "Huge": ("NONE", "0", "larger than 1 MB"),
    "'=1+1": ("AC", "100", ""),
    "a;'@SUM(1)": ("AC", "100", ""),
    "<img src=x onerror=alert(1)>": ("WA", "0", "sample/1"),
    "Rui": ("AC", "100", ""),
    ". Solo": ("AC", "100", ""),
    "Untidy": ("AC", "100", ""),
    "Late": ("NONE", "0", "several candidate files: final.zip/main.c, old.c"),
    "index": ("AC", "100", ""),
    "INDEX": ("AC", "100", ""),
}


def grades(folder):
    data = (folder / "grades.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfname,")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_a_messy_class(desk, form):
    if form == "zip":
        desk.write("class", zipped({f"Class 3B/{name}": data for name, data in MESSY.items()}))
    else:
        for name, data in MESSY.items():
            desk.write(f"class/{name}", data)
    before = contents(desk.folder)
    assert desk.run(*GRADE).returncode == 0
    assert contents(desk.folder).items() >= before.items()

    rows = grades(desk.folder / "out")
    assert sorted(row["name"] for row in rows) == sorted(EXPECTED)
    for row in rows:
        verdict, mark, note = EXPECTED[row["name"]]
        assert (row["verdict"], row["mark"], note in row["note"]) == (verdict, mark, True), row
    pages = {path.name.casefold(): path.read_text() for path in desk.folder.glob("out/students/*")}
    assert len(pages) == len(rows)
    assert [name for name, page in pages.items() if "Ana Sá" in page] == ["ana-sá.html"]
    for page in (*pages.values(), (desk.folder / "out/index.html").read_text()):
        assert "<img" not in page
        assert "<script" not in page


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        ("alice/main.c", "alice"),
        ("alice/src/main.c alice/notes.txt", "alice"),
        ("alice/src/main.c alice/docs/report.pdf", "alice"),
        ("export/week/alice.c export/week/bob.py", "alice bob"),
        ("class/alice.c class/bob.docx class/carl.py", "alice bob carl"),
        ("class/alice.zip class/bob.zip", "alice bob"),
        ("class/alice.zip class/bob.c", "alice bob"),
        ("a.b.c a.b/notes.txt s10.c s9.c", "a.b s9 s10"),
        ("ana.costa ana.lopes Dan.tar.gz Rui.c.txt", "ana.costa ana.lopes Dan Rui"),
        ("Bo_1_assignsubmission_file_/a.c Bo_2_assignsubmission_file_/a.c", "Bo_(1) Bo_(2)"),
        ("Bo_1_assignsubmission_file_/a.c Bo_1_assignsubmission_file_/b.c", "Bo"),
    ],
)
def test_who_the_students_are(paths, names):
    entries = [Entry(tuple(path.split("/")), bytes) for path in paths.split()]
    assert [student.name.replace(" ", "_") for student in find_students(entries)] == names.split()


def test_zip_names_without_the_utf_8_flag(desk):
    data = zipped({"JoXXo.txt": b"", "InYs.txt": b""})
    desk.write(
        "class", data.replace(b"JoXXo", "João".encode()).replace(b"InYs", "Inês".encode("cp850"))
    )
    desk.run(*GRADE)
    assert [row["name"] for row in grades(desk.folder / "out")] == ["Inês", "João"]


@pytest.mark.parametrize("name", ["../a.c", "/a.c", "b/../../a.c", "..\\a.c", "C:\\a.c"])
def test_a_zip_that_escapes_is_refused(desk, name):
    desk.write("class", zipped({"fine.c": RIGHT, name: RIGHT}))
    assert "escapes" in desk.refusal(*GRADE)
    assert not (desk.folder / "out").exists()


def test_a_zip_that_is_too_large_is_refused(desk):
    with zipfile.ZipFile(
        desk.folder / "class", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        for number in range(257):
            archive.writestr(f"{number}.c", bytes(1 << 20))
    assert "more than 256 MB" in desk.refusal(*GRADE)


def test_links_and_other_students_files_are_not_read(desk):
    honest = desk.write("class/honest.c", RIGHT)
    desk.write("class/includer.c", f'#include "{honest}"')
    (desk.folder / "class/linker.c").symlink_to(honest)
    os.mkfifo(desk.folder / "class/pipe.c")
    desk.run(*GRADE)
    assert [row["verdict"] for row in grades(desk.folder / "out")] == ["AC", "CE", "NONE", "NONE"]


def test_an_endless_loop_costs_one_time_out_for_each_group(any_desk):
    any_desk.write("class/loop.c", c_program("for (;;) {}"))
    any_desk.run(*GRADE, "--time-limit", 0.1)
    page = (any_desk.folder / "out/students/loop.html").read_text()
    assert page.count("<small>CPU time passed") == 4
    assert "not run" in page


def test_a_missing_toolchain_gives_no_mark(desk):
    desk.write("class/a.c", RIGHT)
    desk.write("class/b.java", "class B {}")
    (desk.folder / "tools").mkdir()
    (desk.folder / "tools/cc").symlink_to("/usr/bin/cc")
    assert desk.run(*GRADE, env={"PATH": str(desk.folder / "tools")}).returncode == 2
    rows = grades(desk.folder / "out")
    assert [(row["verdict"], row["mark"]) for row in rows] == [("AC", "100"), ("ERROR", "")]


def test_an_interrupted_run_leaves_earlier_results_whole(desk):
    desk.write("class/a.c", RIGHT)
    desk.run(*GRADE)
    before = contents(desk.folder / "out")
    desk.write("class/a.c", NO_EIGHT)
    desk.write("class/b.c", c_program('creat("ready", 0600); sleep(15)'))
    with desk.start(*GRADE, "--time-limit", 30, "--jobs", 1) as judge:
        wait_until(lambda: list(desk.folder.glob(".tmp/*/ready")))
        assert "another judge" in desk.refusal(*GRADE)
        judge.send_signal(signal.SIGTERM)
        assert judge.wait(10) == 130
    assert contents(desk.folder / "out").items() >= before.items()
    assert [row["name"] for row in grades(desk.folder / "out/unfinished")] == ["a"]


def test_grading_again_replaces_only_what_the_judge_wrote(desk):
    desk.write("class/a.c", RIGHT)
    desk.write("class/b.c", RIGHT)
    grade = ["grade", "hawkins", "class", "--out", "class/results"]
    desk.run(*grade)
    notes = desk.write("class/results/students/notes.txt", "mine")
    (desk.folder / "class/b.c").unlink()
    assert desk.run(*grade).returncode == 0
    assert sorted(os.listdir(notes.parent)) == ["a.html", "notes.txt"]
    edited = desk.write("class/results/grades.csv", "my comments")
    assert "was edited" in desk.refusal(*grade)
    assert edited.read_text() == "my comments"
    assert desk.run(*grade, "--force").returncode == 0
    assert [row["name"] for row in grades(edited.parent)] == ["a"]


@pytest.mark.parametrize(
    ("handins", "out"), [("students", "."), ("students", "students"), ("students", "students/Bo")]
)
def test_results_never_go_among_the_submissions(desk, handins, out):
    desk.write("students/Bo/a.c", RIGHT)
    assert "among the submissions" in desk.refusal("grade", "hawkins", handins, "--out", out)


def test_another_classs_results_are_kept(desk):
    desk.write("class/a.c", RIGHT)
    desk.write("other/b.c", RIGHT)
    desk.run(*GRADE)
    first = (desk.folder / "out/grades.csv").read_bytes()
    assert "earlier-1.zip" in desk.run("grade", "hawkins", "other", "--out", "out").stderr
    assert zipfile.ZipFile(desk.folder / "out/earlier-1.zip").read("grades.csv") == first
    assert "exists" in desk.refusal("test", "hawkins", "class/a.c", "--html", "out/index.html")
