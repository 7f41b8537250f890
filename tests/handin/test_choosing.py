"""Which of a hand-in's files are the program."""

import json

import pytest

from checker.base.errors import JudgeError
from checker.handin.errors import NoProgram, SeveralPrograms
from checker.handin.given import read_program
from checker.handin.program import choose_program

MAIN = "int main(void) { return 0; }"
CALLS = '#include "board.h"\nint main(void) { return count(); }'
READS = CALLS.replace("count()", "count() + getchar()")
HEADER, COUNT = "int count(void);", "int count(void) { return 0; }"
JAVA = "public class Main { public static void main(String[] a) { new Board(); } }"
GUARD = "def solve(): pass\nif __name__ == '__main__': solve(input())"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]})


def chosen(files, *options):
    source = choose_program({path: text.encode for path, text in files.items()}, *options)
    return " ".join([source.name, *dict(source.others)])


@pytest.mark.parametrize(
    ("files", "program"),
    [
        ({"src/a.c": MAIN, "src/unused.h": HEADER, "Makefile": "all:"}, "a.c"),
        ({"main.c": CALLS, "board.h": HEADER, "board.c": COUNT}, "main.c board.c board.h"),
        (
            {"p/src/main.c": CALLS, "p/include/board.h": HEADER, "p/src/sums.c": COUNT},
            "src/main.c include/board.h src/sums.c",
        ),
        (
            {"main.c": CALLS, "board.h": "", "board.c": COUNT, "old/board.c": COUNT, "x.c": COUNT},
            "main.c board.c board.h",
        ),
        ({"main-1.c": CALLS, "Board-1.h": COUNT}, "main-1.c board.h"),
        ({"main.c.txt": CALLS, "board.h.txt": COUNT}, "main.c board.h"),
        ({"a.c": "extern int n; int main() { return n; }", "b.c": "int n = 0;"}, "a.c b.c"),
        ({"a.c": MAIN, "notes.c": "/* int main() */ int unused() {"}, "a.c"),
        ({"a.c": '#include "b.c"\n' + MAIN, "b.c": COUNT}, "a.c b.c"),
        ({"a.c": "#include <sys/time.h>\n" + MAIN, "time.h": "?"}, "a.c"),
        ({"Main.java": JAVA, "Board-1.java": "public class Board {}"}, "Main.java Board.java"),
        (
            {"Main.java": JAVA, "Board.java": "class Board { static void main(String[] a) {} }"},
            "Main.java Board.java",
        ),
        ({"a.py": "import sys, b as c\ninput()", "b.py": GUARD}, "a.py b.py"),
        ({"main.py": "from b import solve", "b.py": GUARD}, "main.py b.py"),
        (
            {"a.py": "from p import b", "p/__init__.py": "", "p/b.py": "from .c import *"}
            | {"p/c.py": "pass"},
            "a.py p/__init__.py p/b.py p/c.py",
        ),
        ({"a.c": MAIN, "tests/run.py": "pass", "test_a.c": MAIN, "setup.py": "pass"}, "a.c"),
        ({"a.py": "pass", "test_a.py": "import a", "ATest.java": JAVA}, "a.py"),
        ({"a.ipynb": notebook(("code", "import b; input()")), "b.py": "pass"}, "a.ipynb b.py"),
        ({"test.c": READS, "board.h": HEADER, "board.c": COUNT}, "test.c board.c board.h"),
        ({"test.py": "import b; input()", "b.py": "pass"}, "test.py b.py"),
        ({"test.py": "input()", "a.ipynb": notebook(("code", "input()"))}, "test.py"),
        ({"a.js": "process.stdin", "test_a.py": "import subprocess # stdin"}, "a.js"),
        ({"a.py.txt": "input()", "notes.c": "// to do", "plot.py": "pass"}, "a.py.txt"),
        ({"tests/test_a.c": READS, "README.md": ""}, "test_a.c"),
        ({"a.c": "extern int m; int main() { return m; }", "b.c": "int n, m;"}, "a.c b.c"),
        ({"a.c": "int main() { count(); }", "b.c": COUNT, "new.c": COUNT}, "a.c b.c new.c"),
        ({"a.ipynb": notebook(("code", "import b")), "b.py": "input()"}, "b.py"),
        (
            {"a.c": CALLS, "board.h": "", "b.c": '#include "Board.h"\n' + COUNT},
            "a.c Board.h b.c board.h",
        ),
        (
            {"a.c": CALLS, "board.h": HEADER, "tests/b.c": MAIN, "board.c": COUNT},
            "a.c board.c board.h",
        ),
        ({"a.py": "input()", "pyvenv.cfg": "", "Scripts/tool.py": "input()"}, "a.py"),
        ({"venv/a.py": "input()", "venv/bin/tool.py": "input()"}, "a.py"),
        (
            {"a.py": "from b import \\\n c\n'import d'", "b.py": "c = 1", "d.py": "def e(): 1"},
            "a.py b.py",
        ),
        (
            {"a.py": "from p import *", "p/__init__.py": "__all__ = ['b']", "p/b.py": "pass"},
            "a.py p/__init__.py p/b.py",
        ),
        ({"a.py": "input()" + "+1" * 300_000, "tests/b.py": ""}, "a.py"),
        ({"test/test.c": MAIN}, "test.c"),
        ({"contest.c": MAIN, "tests/main.c": MAIN}, "contest.c"),
        ({"a.py.txt": "pass", "notes.txt": "pass"}, "a.py.txt"),
        ({"a.py": "pass", "a.py.txt": "pass", "a.ipynb": "?", "page/jquery.js": "1"}, "a.py"),
    ],
)
def test_the_program_and_the_files_that_it_needs(files, program):
    assert chosen(files) == program


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"a.c": MAIN, "b.c": MAIN}, "several candidate files: a.c, b.c"),
        ({"a.py": "pass", "b.py": "pass"}, "several candidate files: a.py, b.py"),
        ({"try.py": "import b", "b.py": GUARD}, "several candidate files: b.py, try.py"),
        ({"a.c": COUNT, "b.c": COUNT}, "several candidate files: a.c, b.c"),
        ({"README.md": "", "tests/test_a.py": "pass"}, "only tests: tests/test_a.py"),
        ({"a.c": "", "README.md": "", "tests/test_a.py": "pass"}, "only tests"),
        ({"a.c": '#include "x"\n#include "x/y"', "x": "", "x/y": ""}, "no disk could hold"),
        ({"a.c": "", "test_a.py": "import subprocess # stdin"}, "only tests"),
        ({"old.py": "input()", "new.py": "input()" + " " * 2**20}, "new.py is larger than 1 MB"),
        ({"a.py": "import b", "b.py": "B = 1" + " " * 2**20}, "b.py is larger than 1 MB"),
        ({"board.h": HEADER}, "only board.h"),
        ({"a.ipynb": "[1]"}, "a.ipynb cannot be read as a notebook"),
        ({"a.ipynb": notebook(("markdown", "Hello"))}, "a.ipynb is empty"),
    ],
)
def test_why_there_is_no_program(files, reason):
    with pytest.raises(NoProgram, match=reason):
        chosen(files)


def test_a_pattern_settles_which_program_it_is():
    one = {"main.c": CALLS, "board.h": HEADER, "board.c": COUNT}
    two = {f"{folder}/{name}": text for folder in ("v1", "v2") for name, text in one.items()}
    assert chosen(two | {"v2/board.h": ""}, "v2/*") == "main.c board.c board.h"
    assert chosen({"a.c": MAIN, "test_b.py": "pass"}, "*.PY") == "test_b.py"
    assert chosen(one | {"other.c": MAIN}, "board.*") == "main.c board.c board.h"
    assert chosen({"main.py": "import a; input()", "a.py": "pass"}, "a.*") == "main.py a.py"
    assert chosen({"a.c": MAIN}, "b.c") == "a.c"


def test_a_second_main_is_never_linked():
    files = {"a.c": CALLS, "board.h": HEADER, "board.c": f"{COUNT}\n{MAIN}"}
    assert chosen(files, "a.c") == "a.c board.h"


def test_several_programs_are_told_by_their_type():
    with pytest.raises(SeveralPrograms) as raised:
        chosen({"b.c": MAIN, "a.c": MAIN})
    assert raised.value.paths == ["a.c", "b.c"]


def test_a_bare_function_is_judged_and_not_the_script_that_tries_it_out():
    files = {"a.py": "def solution(): pass", "demo.py": "import a\nprint(a.solution())"}
    assert chosen(files, None, lambda language, text: "def solution" in text) == "a.py"


def test_a_bare_function_is_a_candidate_where_the_problem_takes_one():
    with pytest.raises(NoProgram, match="several"):
        chosen({"a.c": MAIN, "b.c": COUNT}, None, lambda language, text: "count" in text)


@pytest.mark.parametrize(
    "cells",
    [
        ["%%time\na = 7 \\\n  % 4", "!ls\nb = a"],
        ["%load_ext autoreload\n! echo it's ready", "b = 3"],
        ["files = !ls\nb = 3", "str.split?\n??len", "pip install numpy"],
        ["b = 3", "%%bash\nb=4\nls -l | wc", "%%writefile a.txt\nb = 5"],
        ["ls -la", "cd /content", " a = 1\n a += 1", '"".split?', "%%writefile a.py\nb = a + 1"],
        ['a = {}\na["b"] = !ls', 'b = 3; """\nfrom __future__ import nothing\n"""'],
        ["%time a = 1\nb = %time a + 2"],
        ["import sys", "from __future__ import annotations\nb: Unknown = 3"],
        ["b = (7\n%int('4'))"],
        ['text = """\n%a\n!b"""\nb = text.count("\\n") + ("%a" in text)'],
        ["if True:\n    !echo a \\\n    b c\nb = 3"],
    ],
)
def test_a_notebook_is_the_python_in_its_code_cells(tmp_path, cells):
    (tmp_path / "a.ipynb").write_text(notebook(("markdown", "?"), *(("code", c) for c in cells)))
    names = {}
    exec(read_program(tmp_path / "a.ipynb").text, names)
    assert names["b"] == 3


def test_a_mistake_in_a_notebooks_python_stays(tmp_path):
    (tmp_path / "a.ipynb").write_text(notebook(("code", "!ls\nif True print(1)")))
    assert read_program(tmp_path / "a.ipynb").text == "pass\nif True print(1)\n"


def test_a_folder_is_read_without_its_hidden_files(tmp_path):
    (tmp_path / ".git").mkdir()
    for name in (".git/hook.py", "._a.c", "a.c"):
        (tmp_path / name).write_text(MAIN)
    assert read_program(tmp_path).name == "a.c"
    (tmp_path / "b.c").write_text(MAIN)
    with pytest.raises(JudgeError, match="several candidate files"):
        read_program(tmp_path)
