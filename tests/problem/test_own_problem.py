"""The folders that teachers have, and their slips. test_docs.py follows the happy path."""

import shutil
from random import Random

import pytest
from support import ROOT

from checker.base.errors import JudgeError
from checker.base.records import Case, Limits
from checker.judging.own_cases import read_own_cases
from checker.judging.verify import gaps, verify
from checker.problem.cases import load_cases
from checker.problem.loading import load_problem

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
    ("del solve", "define solve(text) in"),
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
        ("test", "def solve(text): return 1 / 0", "problem.py, line 6: ZeroDivisionError"),
        ("test", "def solve(text)", "problem.py, line 6"),
        ("stress --seconds 0.01", "def generate(rng, size): return 'x'", "no valid input"),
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
    ("line", "cause"),
    [
        ("- Limits for Python: 5 s", "line 6: write it like '- Limits for Python: 5 s, 288 MB'"),
        ("- Limits for Python: five seconds", "write it like"),
        ("- limits for Python 5 s, 288 MB", "write it like"),
        ("- Limits for C: 0 s, 288 MB", "write it like"),
        ("- Limits for Pyhton: 5 s, 288 MB", "no language 'Pyhton': choose from C, C++"),
        ("- Limits for C: 1 s, 9 MB\n- Limits for C: 2 s, 9 MB", "line 7: the limits for C are"),
    ],
)
def test_limits_for_a_language_are_refused_unless_clear(desk, line, cause):
    write_problem(desk, statement=f"{STATEMENT}{line}\n")
    with pytest.raises(JudgeError) as refusal:
        echo(desk)
    assert cause in str(refusal.value)


def test_limits_for_a_language_are_told_from_those_for_a_variable(desk):
    lines = "- Limits for c: 1 to 9\n- Limits for rows: 9\n- Limits for c++: 2.5 s, 99 MB (ours)\n"
    write_problem(desk, statement=STATEMENT + lines)
    assert echo(desk).language_limits == {"C++": Limits(2.5, 99)}


@pytest.mark.parametrize(
    ("files", "points", "names"),
    [
        ("given/10.in given/10.out given/2.IN given/2.ans given/._2.in", "", "main/2 main/10"),
        ("given/all/1.in given/all/1.out", "", "all/1"),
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
        ("given/1.in", HEAD, "save your solution's output beside it as 1.ans"),
        ("given/sample/1.in given/a/1.in given/b/1.in", HEAD, "Points: sample 0, a 50, b 50'"),
        ("given/1.in", HEAD + "- Points: a 1, b 1\n", "given/GROUP/1.in: the groups are a, b"),
        ("given/main/a/1.in", STATEMENT, "as given/GROUP/1.in"),
        ("given/1.in", HEAD + "- Points: 20\n", "a line like '- Points: "),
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
    assert [fault for _, faults in verify(echo(desk), 1) for fault in faults] == [
        "main/1 changes",
        "solution.py gets WA, not AC (main/1: line 1 is wrong)",
    ]


def test_a_copy_of_a_bundled_problem_says_that_it_has_no_solution(desk):
    copy = shutil.copytree(ROOT / "problems/hawkins", desk.folder / "hawkins")
    (said,) = gaps(load_problem(str(copy)))
    assert said.startswith("hawkins has no solution")
    assert said.endswith(str(ROOT / "solutions"))


def test_the_reference_is_the_first_solution():
    found = [str(path.relative_to(ROOT)) for path in load_problem("deduce").solutions]
    assert found == [
        f"solutions/{name}" for name in ("deduce.c", "plain/deduce.c", "python/deduce.py")
    ]


def test_a_bundled_case_in_a_subfolder_is_run(desk, monkeypatch):
    for module in ("loading", "cases"):
        monkeypatch.setattr(f"checker.problem.{module}.BUNDLE", desk.folder)
    desk.write("problems/echo/statement.md", STATEMENT)
    for name in ("main/1.in", "main/1.ans", "main/big/1.in", "main/big/1.ans"):
        desk.write(f"testdata/echo/{name}", "")
    assert [case.name for case in load_cases(load_problem("echo"))] == ["main/1", "main/big/1"]
