"""The handout, used as a student uses it."""

import ast
import subprocess
import sys

import pytest
from support import PROBLEMS, need, solution
from test_compare import BOARD, LINES

from checker.base.errors import JudgeError
from checker.export.handout import handout_folder, handout_notes
from checker.problem.loading import load_problem

STATEMENT = "# Echo <b>\n\n- Time limit: 1 s\n- Memory limit: 64 MB\n- Points: sample 0, main 100\n"
CODE = "def solve(text): return text\n"


def hand_out(desk, problem):
    files = handout_folder(load_problem(str(problem)))
    for name, data in files.items():
        desk.write(f"handout/{name}", data)
    return files


def echo(desk, code="", samples=(b"<1>\n",)):
    desk.write("echo/statement.md", STATEMENT)
    desk.write("echo/problem.py", CODE + code)
    desk.write("echo/given/main/1.in", "kept back\n")
    for number, data in enumerate(samples):
        desk.write(f"echo/given/sample/{number}.in", data)
    return hand_out(desk, desk.folder / "echo")


def check(desk, *words):
    """Run the script with nothing of the judge in reach."""
    command = [sys.executable, "-I", "-S", "handout/check.py", *words]
    done = subprocess.run(command, cwd=desk.folder, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("name", PROBLEMS)
def test_starters_run_and_fail_and_the_solution_passes(desk, name):
    files = hand_out(desk, name)
    samples = {f"samples/{p.name}" for p in load_problem(name).folder.glob("given/sample/*")}
    assert set(files) == {"statement.html", "check.py", "starter.c", "starter.py", *samples}
    assert b"Time limit" in files["statement.html"]
    in_c, in_python = check(desk, "handout/starter.c"), check(desk, "handout/starter.py")
    assert in_c == in_python
    assert (in_c[0], in_c[1][:8]) == (1, "WA 1.in:")
    assert check(desk, solution(f"{name}.c"))[0] == 0


def test_a_problem_without_starters_gets_general_ones_and_shows_its_samples(desk):
    files = echo(desk)
    assert not any(b"kept back" in data for data in files.values())
    assert b"<h1>Echo &lt;b&gt;</h1>" in files["statement.html"]
    assert b"<pre>&lt;1&gt;\n</pre>" in files["statement.html"]
    for starter in ("handout/starter.c", "handout/starter.py"):
        assert "printed nothing" in check(desk, starter)[1]
    ast.parse(files["check.py"], feature_version=(3, 8))


def test_the_script_gives_the_verdicts_of_the_judge(desk):
    echo(desk, samples=[BOARD])
    for number, (output, _, _) in enumerate(LINES):
        desk.write(f"handout/samples/{number}.in", output)
        desk.write(f"handout/samples/{number}.ans", BOARD)
    said = check(desk, "cat", "-")[1].split("\n")
    assert [line[:2] for line in said if ".in" in line] == [verdict for _, verdict, _ in LINES]


@pytest.mark.parametrize(
    ("name", "source", "status", "said"),
    [
        ("a.py", "print(input()); raise SystemExit(3)", 1, "RE 0.in"),
        ("a.py", "import time; time.sleep(20)", 1, "TLE 0.in"),
        ("a.py", "print('x' * 3_000_000)", 1, "OLE 0.in"),
        ("a.py", "print('\\x1b[2J')", 1, "|\\x1b[2J|"),
        ("a.c", "nonsense", 1, "CE"),
        ("b.py", None, 2, "there is no file b.py"),
    ],
)
def test_the_script_names_what_went_wrong(desk, name, source, status, said):
    script, seconds = echo(desk)["check.py"], 0.1 if "TLE" in said else 5
    desk.write("handout/check.py", script.replace(b"SECONDS = 5", b"SECONDS = %g" % seconds))
    if source:
        desk.write(name, source)
    got = check(desk, name)
    assert got[0] == status
    assert said in got[1]


def test_java_starts_at_the_class_with_main(desk):
    need("javac")
    echo(desk)
    main = 'public static void main(String[] a) { System.out.println("<1>"); }'
    desk.write("Main.java", f"class Helper {{}}\npublic class Main {{ {main} }}")
    desk.write("Bad.java", "nonsense")
    assert check(desk, "Main.java")[0] == 0
    assert "CE: " in check(desk, "Bad.java")[1]


def test_another_right_answer_is_not_called_wrong(desk):
    echo(desk, "def CHECKER(given, output, answer): return None")
    assert "cannot carry CHECKER" in next(handout_notes(load_problem(str(desk.folder / "echo"))))
    status, said = check(desk, desk.write("a.py", "print(2)"))
    assert (status, said[:2]) == (2, "??")


@pytest.mark.parametrize(
    ("line", "rule", "earned"), [("", b"only if all", 0), ("- Marks: case\n", b"equal share", 5)]
)
def test_the_page_and_the_script_follow_the_marking_rule(desk, line, rule, earned):
    echo(desk, samples=[b"1\n", b"2\n"])
    desk.write("echo/statement.md", STATEMENT.replace("sample 0", "sample 10") + line)
    assert rule in hand_out(desk, desk.folder / "echo")["statement.html"]
    assert f"earns {earned} of the samples' 10 points" in check(desk, "echo", "1")[1]


def test_no_other_group_stands_in_for_the_samples(desk):
    desk.write("echo/statement.md", STATEMENT.replace("sample 0, ", ""))
    desk.write("echo/given/1.in", "")
    desk.write("echo/given/1.ans", "")
    with pytest.raises(JudgeError, match="given/sample/"):
        hand_out(desk, desk.folder / "echo")


def test_pictures_and_the_teachers_own_statement_go_along_but_no_solution(desk):
    desk.write("echo/a.svg", "<svg/>")
    desk.write("echo/solution.py", "# private")
    desk.write("echo/statement.html", '<img src="a.svg"><script src="solution.py"></script>')
    echo(desk)
    desk.write("echo/statement.md", STATEMENT + "- Compare: words\n\n![A](a.svg) ![](solution.py)")
    files = hand_out(desk, desk.folder / "echo")
    assert b'src="data:image/svg+xml;base64,PHN2Zy8+"' in files["instructions.html"]
    assert files["instructions.html"].count(b"base64") == 1
    assert (files["statement.html"][:4], files["a.svg"]) == (b"<img", b"<svg/>")
    assert not any(b"private" in data for data in files.values())
    assert check(desk, desk.write("a.py", "print(' ', input(), ' ')"))[0] == 0
