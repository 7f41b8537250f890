"""Right programs, handed in as students do, are accepted alike by `grade` and by `test`."""

import json
import os
import zipfile

import pytest
from classroom import RIGHT, grades, program, zipped
from support import ROOT, need_toolchain

from checker.commands.parser import make_parser

PYTHON = "print(2 * int(input()))\n"
HANDOUT = {path.name: path.read_bytes() for path in ROOT.glob("checker/export/handout_files/*.*")}
CELLS = ["%load_ext autoreload\n! echo ready", "%%bash\nls -l | wc", "%%time\n" + PYTHON]
SAME = "int same(int n) { return n; }\n"
HANDINS = {
    "draft": {"main.c": f"static {SAME}" + program("n = same(n)"), "old.c": "int same() { oh }"},
    "draft_and_helper": {
        "main.c": '#include "sum.h"\n' + program("int total = same(n); n = total"),
        "sum.h": "int same(int n);",
        "sum.c": SAME,
        "old.c": "int total() { oh }",
    },
    "draft_of_a_library_function": {"main.c": RIGHT, "old.c": "int alarm() { _exit(1); }"},
    "helper_named_like_the_library": {
        "main.c": "int dup2(int n, int m);\n" + program("n = dup2(n, 1)"),
        "grader.c": "int dup2(int n, int m) { return n * m; }",
    },
    "stale_helper": {"main.c": '#include "x/sum.h"\n' + RIGHT, "include/x/sum.h": "", "sum.c": "?"},
    "own_java_class": {
        "Main.java": "import java.util.*; class Main { public static void main(String[] a) {"
        "System.out.println(new Stack().size() * new Scanner(System.in).nextInt()); } }",
        "Stack.java": "public class Stack { int size() { return 2; } }",
        "Stack - Copy.java": "public class Stack { int size() { return 3; } }",
    },
    "unused_module": {"main.py": PYTHON, "utils.py": "def unused(): pass", "Untitled.ipynb": ""},
    "inside_an_environment": {"a.py": "import scripts.b", "scripts/b.py": PYTHON, "pyvenv.cfg": ""},
    "environment": {"lab.py": PYTHON, "env/pyvenv.cfg": "", "env/bin/tool.py": "input()"},
    "large_unused": {"lab.c": RIGHT, "table.py": "TABLE = [" + "1, " * 700_000 + "]"},
    "package": {"lab/__main__.py": "from . import game", "lab/game.py": PYTHON},
    "package_by_name": {
        "lab/__init__.py": "",
        "lab/__main__.py": "import lab.sums\nfrom . import sums\nsums.N = 2\nimport lab.game",
        "lab/sums.py": "N = 0",
        "lab/game.py": "from lab.sums import N\nprint(N * int(input()))",
    },
    "notebook": {
        "lab.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": c} for c in CELLS]})
    },
    "many_files": {"main.py": "import m0\n" + PYTHON, "m60.py": "pass"}
    | {f"m{n}.py": f"import m{n + 1}" for n in range(60)},
    "handout": {**HANDOUT, "starter.c": RIGHT},
    "packed": {"work.zip": zipped({"src/main.c": RIGHT})},
    "odd_coding": {"a.py": "# coding: utf-7\n# +2AA-\n" + PYTHON},
    "module": {
        "main.mjs": "import fs from 'fs'; console.log(2 * Number(fs.readFileSync(0, 'utf8')))"
    },
}
FUNCTION = """def solution(field, x, y):
    return [[-1, -1], [-1, 1]]
"""
READER = "import json\ndef read():\n    return json.loads(input()), int(input()), int(input())\n"


def report_of(teacher, *words):
    words = ["test", *words, "--json", "--no-hints"]
    arguments = make_parser(words).parse_args(words)
    arguments.run(arguments)
    return json.loads(teacher.capture.readouterr().out)


@pytest.mark.parametrize("name", HANDINS)
def test_both_commands_accept_the_same_program(teacher, name):
    for file in HANDINS[name]:
        need_toolchain(file)
    teacher.write({"one/statement.md": "# One\n- Time limit: 1 s\n- Memory limit: 128 MB\n"})
    teacher.write({"one/given/1.in": "2\n", "one/given/1.ans": "4\n"})
    teacher.write(HANDINS[name], "class/al")
    row = teacher.grade("--no-hints", "--lone-folder", "student", problem="./one")["al"]
    report = report_of(teacher, "./one", "class/al")
    assert (row["verdict"], row["review"], report["verdict"]) == ("AC", "", "AC"), report["message"]
    assert row["file"] == report["program"]


def test_a_function_is_not_bare_if_another_file_reads_the_input(teacher):
    main = f"import reader\n{FUNCTION}print(solution(*reader.read()))"
    teacher.write({"al/main.py": main, "al/reader.py": READER})
    teacher.write({"a.in": "[[true, false], [false, false]]\n1\n1\n", "a.ans": "[[-1,-1],[-1,1]]"})
    report = report_of(teacher, "click", "al", "--case", "a.in")
    assert (report["verdict"], report["driver"]) == ("AC", False)


def test_a_function_stays_bare_beside_a_helper_that_only_tries_itself_out(teacher):
    helper = "def unused(): pass\nif __name__ == '__main__':\n    print(input())"
    teacher.write({"al/main.py": f"import helper\n{FUNCTION}", "al/helper.py": helper})
    assert report_of(teacher, "click", "al", "--case", "sample/1")["driver"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (
            {"gen.py": "print(1)", "final.zip": zipped({"a.c": RIGHT})[:-9]},
            "final.zip, which cannot",
        ),
        ({"draft.py": "print(input())", "final.py.txt": PYTHON}, "There is also final.py.txt"),
        ({"a.py": f"import numpy\n{PYTHON}"}, "No module named 'numpy'"),
        ({"a.py": PYTHON, "old.py.txt": "print(input())"}, ""),
    ],
)
def test_a_zero_that_may_be_the_judges_choice_is_reviewed(teacher, files, cause):
    teacher.write(files, "class/al")
    review = teacher.grade("--no-hints", "--lone-folder", "student")["al"]["review"]
    assert cause in review and bool(cause) == bool(review)


def damaged(kind):
    """A class's zip, in which only Bo's file cannot be read."""
    with zipfile.ZipFile("class", "w") as archive:
        archive.writestr("al.c", RIGHT)
        method = zipfile.ZIP_BZIP2 if kind == "bzip2" else zipfile.ZIP_STORED
        archive.writestr("bo.py", PYTHON, method)
        archive.infolist()[-1].flag_bits |= kind == "password"
        if kind == "name":
            archive.infolist()[-1].filename = "bo.px"


@pytest.mark.parametrize("kind", ["byte", "name", "password", "bzip2"])
def test_a_damaged_zip_is_not_the_students_fault(teacher, kind):
    damaged(kind)
    if kind == "byte":
        data = (teacher.folder / "class").read_bytes()
        teacher.write({"class": data.replace(b"print(2", b"print(3")})
    assert "cannot be read" in teacher.refusal("--no-hints")
    rows = grades(teacher.folder / "out")
    assert [(row["verdict"], row["mark"]) for row in rows] == [("AC", "100"), ("ERROR", "")]


def test_a_download_that_goes_away_is_not_the_students_fault(teacher):
    teacher.write({"al.c": RIGHT, "bo.c": RIGHT}, "class")
    moves = "import os\ndef driver(language, text):\n    os.renames('class', 'gone')\n"
    teacher.write({"double/problem.py": teacher.read("double/problem.py") + moves})
    teacher.refusal("--no-hints", "--jobs", 1, "--lone-folder", "class")
    assert grades(teacher.folder / "out")[1]["verdict"] == "ERROR"


def test_files_and_folders_that_may_not_be_read_give_no_mark(nobodys_desk, sandbox):
    desk = nobodys_desk
    for name in ("al/a.c", "bo/a.c", "cy/old.c", "cy/final/a.c"):
        desk.write(f"class/{name}", "int main() {}")
    for closed in ("al/a.c", "bo", "cy/final"):
        os.chmod(desk.folder / "class" / closed, 0)
    assert desk.run("grade", "hawkins", "class", "--out", "out").returncode == 2
    assert [row["verdict"] for row in grades(desk.folder / "out")] == ["ERROR"] * 3
