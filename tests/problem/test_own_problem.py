"""The folders that teachers have, and their slips. test_docs.py follows the happy path."""

import shutil
import sys
from random import Random

import pytest
from support import ROOT

from checker.base.errors import JudgeError
from checker.base.records import Case
from checker.judging.answers import load_cases
from checker.judging.own_cases import read_own_cases
from checker.judging.verify import verify
from checker.problem.cases import stored_cases
from checker.problem.dependencies import files_of
from checker.problem.loading import lack_of_solution, load_problem
from checker.problem.mistakes import mistakes_of

HEAD = "# Echo\n\n- Time limit: 1 s\n- Memory limit: 64 MB\n"
STATEMENT = HEAD + "- Points: main 100\n"
CODE = """import random, sys
def validate(text): assert text.strip().isdigit()
def solve(text): return text.strip()
def cases(): return [("main/é", "1\\n"), ("main/à", "2\\n")]
def generate(rng, size): return f"{rng.randrange(9)}\\n"
"""
SLIPS = [
    ("def solve(text): return 1", "solve() must give text, not int"),
    ("def cases(): yield '1'", "pairs of a name and an input"),
    ("def cases(): return 5", "cases() must yield"),
    ("def cases(): yield 'one', '1'", "GROUP/CASE"),
    ("def cases(): yield 'main/./1', '1'", "GROUP/CASE"),
    ("def cases(): yield 'other/1', '1'", "no points for group 'other'"),
    ("def cases(): yield 'main/1', 'x'", "main/1 is not valid"),
    ("def validate(text): return False", "not valid"),
    ("def generate(rng, size): return [1]", "generate() must give text, not list"),
    ("del generate", "define generate(rng, size) in"),
    ("sys.exit(0)", "must not exit"),
    ("FORM = 'xml'", "FORM must be one of"),
    ("CHECKER = 'tokens'", "CHECKER must be a function"),
    ("DRAWING = 1", "DRAWING must be"),
    ("def tidy_input(text): pass", "tidy_input() must give text"),
    ("def driver(language, source): return 'main.c'", "the Path of a file"),
    ("def driver(language, source): return 1 / 0", "line 6: driver() failed: ZeroDivisionError"),
    ("EXPORTS = {'x': 1}", "EXPORTS must map"),
    ("EXPORTS = {'x': len}", "must give text, not int"),
    ("ADVICE = {('main', 'WA'): 1}", "ADVICE must map"),
    ("ADVICE = {('mian', 'WA'): 'Think.'}", "ADVICE names 'mian'"),
    ("ADVICE = {('main', 'slow'): 'Think.'}", "ADVICE names 'slow'"),
    ("def SECRET_CASES(rng): yield 'main/1', 1", "SECRET_CASES() must give text"),
]
# Each way to give the judge some code, where `act` is the function that the test supplies.
HOOKS = [
    "tidy_input = act",
    "tidy_answer = act",
    "def driver(language, source): act()",
    "def CHECKER(given, output, answer): act()",
    "def shrink(text): yield act()",
    "def SECRET_CASES(rng): yield 'main/1', act()",
    "EXPORTS = {'x': act}",
    *(
        f"from checker.drawing import Drawing\nDRAWING = Drawing({a}, {b}, {c}, 0, dict(), {d})"
        for a, b, c, d in [["act" if i == j else "str" for i in range(4)] for j in range(4)]
    ),
]


def write_problem(desk, extra="", statement=STATEMENT):
    desk.write("echo/statement.md", statement)
    desk.write("echo/problem.py", CODE + extra)
    return desk.write("echo/solution.py", "if __name__ == '__main__': print(input())")


def write_folder(desk, names, statement=HEAD):
    """Write a problem with no code, as Windows would save it."""
    desk.write("echo/statement.md", "\ufeff" + statement.replace("\n", "\r\n"))
    for name in names.split():
        desk.write(f"echo/{name}", f"\ufeff{name.partition('.')[0]}\r\n")


def echo(desk):
    return load_problem(str(desk.folder / "echo"))


def use_everything(problem):
    load_cases(problem)
    problem.generate(Random(1), 0)
    list(problem.shrink("1"))
    problem.tidy_answer(problem.tidy_input("1"), "1")
    problem.driver("C", "")
    for export in problem.exports.values():
        export("")
    if problem.checker:
        problem.checker("", "", "")
    if problem.secret_cases:
        list(problem.secret_cases(Random(1)))
    if drawing := problem.drawing:
        for function in (drawing.read_input, drawing.read_output, drawing.explain, drawing.css):
            function()


@pytest.mark.parametrize(("extra", "cause"), SLIPS, ids=[extra for extra, _ in SLIPS])
def test_a_slip_is_named(desk, extra, cause):
    write_problem(desk, extra)
    with pytest.raises(JudgeError) as refusal:
        use_everything(echo(desk))
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("command", "extra", "cause"),
    [
        ("test", "def solve(text): return 1 / 0", "problem.py, line 6: solve() failed: ZeroDivi"),
        ("test", "def solve(text)", "problem.py, line 6"),
        ("stress --seconds 0.01", "def generate(rng, size): return f'x{size}'", "no valid input"),
    ],
)
def test_a_slip_ends_the_command_with_one_line(desk, command, extra, cause):
    assert cause in desk.refusal(*command.split(), "echo", write_problem(desk, extra))


@pytest.mark.parametrize("hook", HOOKS)
def test_no_hook_can_exit(desk, hook):
    write_problem(desk, f"def act(*_): sys.exit(0)\n{hook}")
    with pytest.raises(JudgeError, match="must not exit"):
        use_everything(echo(desk))


@pytest.mark.parametrize("hook", HOOKS)
def test_no_hook_can_print_into_a_report(desk, capfd, hook):
    write_problem(desk, f"def act(*_): print('debug'); return '1'\n{hook}")
    use_everything(echo(desk))
    assert capfd.readouterr() == ("", "debug\n")


def test_printing_and_a_missing_final_newline_do_no_harm(desk):
    source = write_problem(desk, "print('debug')\ndef driver(language, source): print('debug')")
    assert desk.report("echo", source, "--strict")["verdict"] == "AC"


@pytest.mark.parametrize(
    ("files", "points", "names"),
    [
        ("given/10.in given/10.out given/2.IN given/2.ans given/._2.in", "", "main/2 main/10"),
        ("given/all/1.in given/all/1.out", "", "all/1"),
        ("given/1.in given/1.ans given/sample/1.in given/sample/1.ans", "", "sample/1 main/1"),
        ("given/1.in given/1.ans given/1.out given/1.in~ given/README given/gen2.py", "", "main/1"),
        ("given/1.in given/1.out", "- Points: part-1 7\n", "part-1/1"),
        ("given/1.in given/1.ans given/a/1.in given/a/1.ans", "- Points: b 1, a 2\n", "b/1 a/1"),
    ],
)
def test_a_folder_without_code(desk, files, points, names):
    write_folder(desk, files, HEAD + points)
    cases = load_cases(echo(desk))
    assert [case.name for case in cases] == names.split()
    assert all(case.input == case.answer and case.input[:6] == b"given/" for case in cases)
    assert b"\r" not in cases[0].input
    assert points or echo(desk).full_mark == 100


@pytest.mark.parametrize(
    ("files", "statement", "advice"),
    [
        ("1.in 1.out", HEAD, "has no cases: put them in"),
        ("given/1.in", HEAD, "no answer for main/1, and echo has no solution"),
        ("given/sample/1.in given/a/1.in given/b/1.in", HEAD, "Points: sample 0, a 50, b 50'"),
        ("given/1.in", HEAD + "- Points: a 1, b 1\n", "given/GROUP/1.in: the groups are a, b"),
        ("given/main/a/1.in", STATEMENT, "as given/GROUP/1.in"),
        ("given/1.in given/2.in.txt", HEAD, "2.in.txt is not used: name a case NAME.in"),
        ("given/1.in given/input.txt", HEAD, "input.txt is not used"),
        ("given/a.in given/a.asn", HEAD, "a.asn is not used"),
        ("given/a.in given/a.IN", HEAD, "a.IN is not used"),
        ("given/a.in given/A.ANS", HEAD, "A.ANS has no input: put A.in beside it"),
        ("given/1.in given/" + "a/" * 9 + "1.in", HEAD, "is more than 8 folders deep"),
        ("given/1.in", HEAD + "- Points: 20\n", "write it like '- Points: "),
        ("given/1.in", HEAD.replace("1 s", "one second"), "'- Time limit: 1 s'"),
    ],
)
def test_an_unclear_folder_gets_advice(desk, files, statement, advice):
    write_folder(desk, files, statement)
    with pytest.raises(JudgeError) as refusal:
        load_cases(echo(desk))
    assert advice in str(refusal.value)


def test_own_cases_need_something_to_answer_them(desk):
    write_folder(desk, "own/1.in")
    with pytest.raises(JudgeError, match="has no answer, and echo has no solution"):
        read_own_cases(echo(desk), desk.folder / "echo/own")
    desk.write("echo/solution.py", "print(input().upper())")
    cases = read_own_cases(echo(desk), desk.folder / "echo/own")
    assert cases == [Case("own/1", b"own/1\n", b"OWN/1\n")]


def test_a_problem_py_that_the_judge_cannot_use_is_noted(desk, capsys):
    write_folder(desk, "")
    desk.write("echo/problem.py", "def checker(given, output, answer): pass")
    echo(desk)
    assert "has no effect" in capsys.readouterr().err


def test_verify_finds_a_wrong_solution_and_unseeded_cases(desk):
    write_problem(desk, "def cases(): yield 'main/1', f'{random.getrandbits(64)}'")
    desk.write("echo/solution.py", "print('wrong')")
    changes, wrong = (fault for _, faults in verify(echo(desk), 1) for fault in faults)
    assert changes == "main/1 changes"
    assert wrong.startswith("solution.py gets WA, not AC (main/1: ")


def test_a_copy_of_a_bundled_problem_says_that_it_has_no_solution(desk):
    copy = shutil.copytree(ROOT / "problems/hawkins", desk.folder / "hawkins")
    said = lack_of_solution(load_problem(str(copy)))
    assert said.startswith("hawkins has no solution")
    assert said.endswith(str(ROOT / "solutions"))


def test_the_reference_is_the_first_solution():
    found = [str(path.relative_to(ROOT)) for path in load_problem("deduce").solutions]
    assert found == [
        f"solutions/{name}" for name in ("deduce.c", "plain/deduce.c", "python/deduce.py")
    ]


def test_a_stored_case_in_a_subfolder_is_read(desk):
    for name in ("main/1.in", "main/1.ans", "main/big/1.in", "main/big/1.ans"):
        desk.write(name, "")
    assert sorted(case.name for case in stored_cases(desk.folder)) == ["main/1", "main/big/1"]


def test_a_linked_group_is_read_and_a_loop_is_refused(desk):
    write_folder(desk, "elsewhere/1.in elsewhere/1.ans given/a/1.in given/a/1.ans")
    desk.write("echo/statement.md", HEAD + "- Points: a 1, b 1\n")
    (desk.folder / "echo/given/b").symlink_to("../elsewhere")
    assert [case.name for case in load_cases(echo(desk))] == ["a/1", "b/1"]
    (desk.folder / "echo/given/a/again").symlink_to(".")
    with pytest.raises(JudgeError, match="folders deep"):
        load_cases(echo(desk))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [("1.out", b"other", "1.out and 1.ans differ"), ("1.ans", b"n\xe3o", "1.ans is not UTF-8")],
)
def test_an_answer_is_not_guessed_at(desk, name, data, cause):
    write_folder(desk, "given/1.in given/1.ans")
    desk.write(f"echo/given/{name}", data)
    with pytest.raises(JudgeError, match=cause):
        load_cases(echo(desk))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("two/main.py", "print(1)", "two needs a comment like 'Verdict: WA'"),
        ("a.py.txt", "# Verdict: WA", "a.py.txt is in no language that the judge knows"),
    ],
)
def test_a_mistake_is_used_or_refused(desk, name, text, cause):
    write_folder(desk, "")
    desk.write(f"echo/mistakes/{name}", text)
    with pytest.raises(JudgeError, match=cause):
        mistakes_of(echo(desk))


def test_the_files_that_a_problem_depends_on(desk, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(desk.folder / "lib")])
    write_problem(desk, "import shared_a\ndef CHECKER(*_):\n    from shared_b import c")
    outside = ["lib/shared_a.py", "lib/shared_b/c.py", "lib/shared_d.py", "linked/data.txt"]
    for name in [*outside, "lib/other.py", "echo/.git/HEAD", "echo/marks/.minejudge.json"]:
        desk.write(name, "import json, shared_d" * name.endswith("c.py"))
    (desk.folder / "echo/link").symlink_to("../linked")
    (desk.folder / "linked/back").symlink_to("../echo")
    found = [str(path.resolve().relative_to(desk.folder)) for path in files_of(echo(desk))]
    assert sorted(found) == ["echo/problem.py", "echo/solution.py", "echo/statement.md", *outside]


def test_a_problem_depends_on_a_module_that_it_loads_by_path(desk):
    desk.write("lib/rules.py", "def validate(text): pass")
    loading = f"runpy.run_path({str(desk.folder / 'lib/rules.py')!r})['validate']"
    write_problem(desk, f"import runpy\nfrom random import shuffle\nvalidate = {loading}")
    outside = [path.name for path in files_of(echo(desk)) if path.parent.name != "echo"]
    assert outside == ["rules.py"]
