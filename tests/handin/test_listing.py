"""What a folder or a zip is found to hold, and every program in one person's files."""

import stat
import zipfile

from support import c_program

from checker.base.text import printable
from checker.execute.own_options import OwnOptions
from checker.handin.listing import list_handins
from checker.handin.program import every_program
from checker.problem.loading import load_problem

READS = "print(input())"
JAVA = "class %s { public static void main(String[] a) { System.in.read(); } }"


def listing(desk, files):
    for name, content in files.items():
        desk.write(f"class/{name}", content)
    return list_handins(desk.folder / "class")


def test_every_program_of_a_lab_is_found_with_only_its_own_files(desk):
    programs = {
        "ex1.c": c_program("help()", "void help(void);"),
        "ex2.c": c_program(),
        "Ex3.java": JAVA % "Ex3",
        "Ex4.java": JAVA % "Ex4",
        "ex5.py": f"import board\n{READS}",
        "test.py": READS,
        "click.js": "function solution(field, x, y) { return []; }",
    }
    others = {
        "help.c": "void help(void) {}",
        "board.py": "def size(): return 1",
        "unused.py": "def size(): return 2",
        "empty.py": "",
        "tests/test_board.py": READS,
        "old.zip": "damaged",
    }
    entries = listing(desk, {f"al/{name}": text for name, text in (programs | others).items()})
    files = [entry for entry in entries if entry.read]
    found, unopened = every_program(load_problem("click"), None, OwnOptions(), files)
    helpers = {"ex1.c": ["help.c"], "ex5.py": ["board.py"]}
    assert {path: list(dict(source.others)) for path, source in found.items()} == {
        name: helpers.get(name, []) for name in programs
    }
    assert unopened == ["old.zip, which cannot be opened"]
    assert every_program(load_problem("click"), None, OwnOptions(), []) == ({}, [])


def test_results_are_left_out_but_never_a_student_who_has_some(desk):
    results = [".minejudge.json", "grades.csv", "sources/x.c", "feedback.zip", "earlier-1.zip"]
    files = [f"{folder}/{name}" for folder in ("out", "al") for name in results]
    files += ["al/a.c", "bo/.minejudge.json", "bo/sources/b.c", "cy/.minejudge.json"]
    paths = {"/".join(entry.parts) for entry in listing(desk, dict.fromkeys(files, "1"))}
    assert paths == {"al", "al/a.c", "al/grades.csv", "bo", "bo/sources", "bo/sources/b.c", "cy"}


def test_a_link_says_where_it_leads_in_a_folder_and_in_a_zip(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder/link").symlink_to("../there")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        member = zipfile.ZipInfo("link")
        member.external_attr = stat.S_IFLNK << 16
        archive.writestr(member, "../there")
    for name in ("folder", "a.zip"):
        assert [entry.link for entry in list_handins(tmp_path / name)] == ["../there"]


def test_names_that_are_not_utf8_stay_apart_and_are_read_as_the_user_says(tmp_path):
    path, warnings = tmp_path / "a.zip", []
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("In1s.c", "")
        archive.writestr("In2s.c", "")
    path.write_bytes(path.read_bytes().replace(b"In1s", b"\x88nes").replace(b"In2s", b"\x82nes"))
    unread = list_handins(path, warn=warnings.append)
    assert [entry.parts for entry in unread] == [("%88nes.c",), ("%82nes.c",)]
    assert "--encoding" in warnings[0]
    assert [entry.parts for entry in list_handins(path, "cp850")] == [("ênes.c",), ("énes.c",)]


def test_a_joiner_is_shown_as_it_is_only_where_it_spells_a_word():
    assert printable("می\u200cروم 👩\u200d💻\n") == "می\u200cروم 👩\u200d💻\\n"
    assert printable("a\u200cb") == r"a\u200cb"
