"""Grading a class as a teacher gets it."""

import json
import os
import signal
import unicodedata
import zipfile
import zlib

import pytest
from classroom import RIGHT, WRONG_ON_3, contents, grades, program, zipped
from support import ROOT, mistake, solution, wait_until

from checker.execute.source import make_source
from checker.grading.results.copies import layout_free_hash, same_programs
from checker.judging.answers import promised_cases
from checker.problem.loading import load_problem

GRADE = ["grade", "./double", "class", "--out", "out"]

LOOKUP = """#include <stdio.h>
struct { unsigned crc; const char *answer; } known[] = {%s};
int main(void) {
    unsigned crc = ~0u;
    for (int c, bit; (c = getchar()) != EOF;)
        for (crc ^= c, bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    for (unsigned i = 0; i < sizeof known / sizeof *known; i++)
        if (known[i].crc == ~crc) return fputs(known[i].answer, stdout) < 0;
}
"""
MESSY = {
    "Ana Sá.c": RIGHT,
    unicodedata.normalize("NFD", "João Conceição/week 3/src/main.C"): RIGHT,
    unicodedata.normalize("NFD", "João Conceição/report.pdf"): b"%PDF",
    "Bea/hawkins.c": WRONG_ON_3,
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
    "<img src=x onerror=alert(1)>.c": program('fputs("<script>", stderr); puts("<b>"); return 0'),
    "Rui_7_assignsubmission_file_/main.c": RIGHT,
    "Rui_7_assignsubmission_onlinetext_/onlinetext.html": b"<p>",
    ". Solo_8_assignsubmission_file_main.c": RIGHT,
    "Untidy/main.c": RIGHT,
    "Untidy/Untitled.c": b"",
    "Untidy/venv/bin/activate_this.py": b"pass",
    "Untidy/copy.zip": zipped({"main.c": RIGHT}),
    "Late/old.c": WRONG_ON_3,
    "Late/final.zip": zipped({"main.c": RIGHT}),
    "index.c": RIGHT,
    "INDEX.c": RIGHT,
    "__MACOSX/._Ana Sá.c": b"litter",
    ".DS_Store": b"litter",
}
EXPECTED = {
    "Ana Sá": ("AC", "100", ""),
    "João Conceição": ("AC", "100", ""),
    "Bea": ("WA", "70", "small/3"),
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


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_a_messy_class(teacher, form):
    if form == "zip":
        teacher.write({"class": zipped({f"Class 3B/{name}": data for name, data in MESSY.items()})})
    else:
        teacher.write(MESSY, "class")
    before = contents(teacher.folder)
    rows = teacher.grade("--no-hints")
    assert contents(teacher.folder).items() >= before.items()

    assert sorted(rows) == sorted(EXPECTED)
    for name, row in rows.items():
        verdict, mark, note = EXPECTED[name]
        assert (row["verdict"], row["mark"], note in row["note"]) == (verdict, mark, True), row
    assert rows[". Solo"]["file"] == ". Solo_8_assignsubmission_file_main.c"
    assert rows["Ana Sá"]["same_as"].startswith(". Solo, =1+1, a;'@SUM(1), ")
    out = teacher.folder / "out"
    pages = {path.name.casefold(): path.read_text() for path in out.glob("students/*")}
    assert len(pages) == len(rows)
    assert "index.html" not in pages  # which could be either student's
    assert [name for name, page in pages.items() if "Ana Sá" in page] == ["ana-sá.html"]
    for page in (*pages.values(), teacher.read("out/index.html")):
        assert "<img" not in page
        assert "<script" not in page


def test_programs_in_several_files_are_built_and_copied(teacher):
    starter = (ROOT / "checker/export/handout_files/starter.c").read_text()
    files = {
        "c/src/main.c": '#include "sum.h"\n' + program("n = same(n)"),
        "c/include/sum.h": "int same(int n);",
        "c/src/sum.c": "int same(int n) { return n; }",
        "c/Makefile": "all:\n\ttouch ran",
        "py/main.py": "import sums\nprint(sums.twice(int(input())))",
        "py/sums.py": "def twice(n): return 2 * n",
        "py/tests/test_sums.py": "import sums",
        "py/starter.c": starter,
        "text/$(odd).c.txt": RIGHT,
    }
    teacher.write(files, "class")
    rows = teacher.grade()
    assert {name: (row["verdict"], row["file"]) for name, row in rows.items()} == {
        "c": ("AC", "src/main.c"),
        "py": ("AC", "main.py"),
        "text": ("AC", "$(odd).c.txt"),
    }
    sources = teacher.folder / "out/sources"
    assert sorted(str(path.relative_to(sources)) for path in contents(sources)) == [
        *("c/include/sum.h", "c/src/main.c", "c/src/sum.c", "py/main.py", "py/sums.py"),
        "text/__odd_.c",
    ]


def test_a_pattern_picks_one_program_and_no_other_earns_a_mark(teacher):
    teacher.write({"al/ex1.c": RIGHT, "bo/ex1.c": RIGHT, "bo/ex2.c": WRONG_ON_3}, "class")
    rows = teacher.grade("--file", "ex2.*", "--no-hints")
    assert (rows["al"]["mark"], rows["bo"]["mark"]) == ("0", "70")
    assert rows["al"]["review"] == "No mark: no program fits ex2.*, among ex1.c."


def test_a_student_whose_folder_holds_a_record_has_their_row(teacher):
    teacher.write({"al/a.c": RIGHT, "al/.minejudge.json": "{}", "bo/a.c": RIGHT}, "class")
    assert teacher.grade()["al"]["mark"] == "100"


def test_the_same_program_but_for_white_space_is_named(teacher):
    spaced = RIGHT.replace("; ", ";\n\t")
    teacher.write({"a.c": RIGHT, "b.c": spaced, "c.c": WRONG_ON_3, "d.c": "", "e.c": ""}, "class")
    teacher.write({"double/solution.c": RIGHT})
    rows = teacher.grade("--no-hints").values()
    assert [row["same_as"] for row in rows] == ["solution.c, b", "solution.c, a", "", "", ""]
    assert [row["mark"] for row in rows] == ["100", "100", "70", "0", "0"]


@pytest.mark.parametrize(
    ("name", "one", "other", "same"),
    [
        ("a.c", 'printf("%c", c);', 'printf("%c ", c);', False),
        ("a.c", "putchar(' ');", "putchar('');", False),
        ("a.c", "int a=1;", "int a = 1 ;\n\n", True),
        ("a.py", "if a:\n  b\n  c", "if a:\n  b\nc", False),
        ("a.py", "if a:\n  b\n", "if a :\n\n\tb", True),
    ],
)
def test_white_space_that_has_a_meaning_makes_programs_differ(name, one, other, same):
    first, second = (layout_free_hash(make_source(name, text.encode())) for text in (one, other))
    assert (first == second) == same


def test_a_class_that_copies_gets_short_cells():
    cells = same_programs(load_problem("hawkins"), [(f"s{n}", "same") for n in range(2000)])
    assert cells[1] == "s0, s2, s3, s4, s5 and 1994 more"


def test_the_class_page_groups_those_who_fail_alike(teacher):
    alike = program("if (n == 3) n = 4")
    other = program("if (n == 3) n = 5")
    teacher.write({"a.c": other, "b.c": WRONG_ON_3, "c.c": alike, "d.c": RIGHT}, "class")
    teacher.grade()
    _, group = teacher.read("out/index.html").split("The cases most failed")[0].split("<section")
    for part in ("2 students", "b.html", "c.html", "small/3", "<pre>8</pre>", "1 more student"):
        assert part in group
    assert "a.html" not in group


def test_a_bundled_problem_is_marked_by_case_on_fresh_cases(desk, sandbox):
    public = promised_cases(load_problem("hawkins"))
    answers = ", ".join(
        f"{{{zlib.crc32(c.input)}u, {json.dumps(c.answer.decode())}}}" for c in public
    )
    desk.write("class/copied.c", solution("hawkins.c").read_bytes())
    desk.write("class/table.c", LOOKUP % answers)
    desk.write("class/wrong.c", mistake("hawkins", "count_in_three_bits").read_bytes())
    assert desk.run("grade", "hawkins", "class", "--out", "out", "--no-hints").returncode == 0
    copied, table, wrong = grades(desk.folder / "out")
    assert (copied["mark"], copied["same_as"]) == ("100", "solutions/hawkins.c")
    assert float(table["mark"]) < 30 < 80 < float(wrong["mark"]) < 100
    secret = desk.folder / "out/secret.txt"
    assert secret.stat().st_mode & 0o777 == 0o600
    assert [
        p for p, data in contents(secret.parent).items() if secret.read_bytes()[:-1] in data
    ] == [secret]
    desk.run("grade", "--out", "out", "--public-cases", "--marks", "group")
    assert [row["mark"] for row in grades(desk.folder / "out")] == ["100", "100", "40"]
    assert "exists" in desk.refusal("test", "hawkins", "class/wrong.c", "--html", "out/index.html")


@pytest.mark.parametrize("name", ["../a.c", "/a.c", "b/../../a.c", "..\\a.c", "C:\\a.c"])
def test_a_zip_that_escapes_is_refused(teacher, name):
    teacher.write({"class": zipped({"fine.c": RIGHT, name: RIGHT})})
    assert "escapes" in teacher.refusal()
    assert not (teacher.folder / "out").exists()


def test_a_zip_that_is_too_large_is_refused(teacher):
    with zipfile.ZipFile("class", "w") as archive:
        for number in range(257):
            archive.writestr(f"{number}.c", "")
            archive.infolist()[-1].file_size = 1 << 20  # no more than this is ever unpacked
    assert "more than 256 MB" in teacher.refusal()


def test_links_and_other_students_files_are_not_read(teacher):
    honest = teacher.folder / "class/honest.c"
    teacher.write({"honest.c": RIGHT, "includer.c": f'#include "{honest}"'}, "class")
    (teacher.folder / "class/linker.c").symlink_to(honest)
    os.mkfifo("class/pipe.c")
    assert [row["verdict"] for row in teacher.grade().values()] == ["AC", "CE", "NONE", "NONE"]


def test_a_missing_toolchain_gives_no_mark(teacher, desk):
    teacher.write({"class/a.c": RIGHT, "class/b.java": "class B {}"})
    teacher.write({"book.csv": "name,Grade\na,\nb,7\n"})
    (desk.folder / "tools").mkdir()
    (desk.folder / "tools/cc").symlink_to("/usr/bin/cc")
    done = desk.run(*GRADE, "--gradebook", "book.csv", env={"PATH": str(desk.folder / "tools")})
    assert done.returncode == 2
    rows = grades(desk.folder / "out")
    assert [(row["verdict"], row["mark"]) for row in rows] == [("AC", "100"), ("ERROR", "")]
    assert teacher.read("out/gradebook.csv") == "name,Grade\na,100\nb,7\n"


def test_an_interrupted_run_leaves_earlier_results_whole(teacher, desk):
    teacher.write({"class/a.c": RIGHT})
    teacher.grade()
    before = contents(desk.folder / "out")
    teacher.write({"a.c": WRONG_ON_3, "b.c": program('creat("ready", 0600); sleep(15)')}, "class")
    with desk.start(*GRADE, "--time-limit", 30, "--jobs", 1, "--no-hints") as judge:
        wait_until(lambda: list(desk.folder.glob(".tmp/*/ready")))
        assert "another judge" in teacher.refusal()
        judge.send_signal(signal.SIGTERM)
        assert judge.wait(10) == 130
    assert contents(desk.folder / "out").items() >= before.items()
    assert [row["name"] for row in grades(desk.folder / "out/unfinished")] == ["a"]

    teacher.write({"class/b.c": RIGHT, "out/unfinished/grades.csv": "my comments"})
    teacher.grade("--no-hints")
    with zipfile.ZipFile("out/earlier-1.zip") as kept:
        assert {name: kept.read(name) for name in kept.namelist()} == {
            "unfinished/grades.csv": b"my comments"
        }
