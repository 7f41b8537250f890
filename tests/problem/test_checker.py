"""A problem's own CHECKER, here for "print any divisor of n but 1"."""

import csv
import sys
import threading
import time

import pytest

from checker.base.errors import JudgeError
from checker.compare import ask_checker
from checker.execute.parallel import parallel_map
from checker.judging.verify import verify
from checker.problem import checker_process
from checker.problem.apart import call_problem_code
from checker.problem.loading import load_problem

CODE = """def CHECKER(given, output, answer):
    print("debug")
    if int(output) == 1 or int(given) % int(output):
        return f"{output} is no divisor"
"""
ITSELF = "print(input())"


def divisor(desk, code=CODE, answer="2"):
    desk.write("divisor/statement.md", "# Divisor\n- Time limit: 2 s\n- Memory limit: 64 MB\n")
    desk.write("divisor/given/six.in", "6")
    desk.write("divisor/given/six.out", answer)
    desk.write("divisor/solution.py", ITSELF)
    desk.write("divisor/problem.py", code)
    return load_problem(str(desk.folder / "divisor"))


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        ("assert (given, output, answer) == ('6', '3\\n\\ufffd', '2')", ("AC", "")),
        ("assert int('7' * 5000) % 7 == 0", ("AC", "")),
        ("float('x')", ("WA", "could not convert string to float: 'x'")),
        ("raise ValueError", ("WA", "the problem's checker refuses the output")),
        ("return ''", ("WA", "the problem's checker refuses the output")),
        ("return 'é\\n\\x1b[2J\\ud800'", ("WA", "é\\n\\x1b[2J\\ud800")),
        ("return 'x' * 9999", ("WA", "x" * 200 + "...")),
    ],
)
def test_what_the_checker_says_becomes_a_verdict(desk, body, outcome):
    checker = divisor(desk, f"def CHECKER(given, output, answer): {body}").checker
    assert ask_checker(checker, b"6", b"2", b"3\r\n\xff") == outcome


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def CHECKER(a, b, c): return True", "not bool"),
        ("def CHECKER(a, b, c): return False", "not bool"),
        ("def CHECKER(a, b, c): b.split()[0]", "problem.py, line 1: CHECKER failed: IndexError"),
        ("def CHECKER(a, b, c): assert b", "AssertionError"),
        ("def CHECKER(a, b): pass", "takes 2 positional arguments"),
        ("def CHECKER(a, b, c): raise SystemExit", "must not exit"),
        ("import os\ndef CHECKER(a, b, c): os._exit(0)", "CHECKER crashed"),
    ],
)
def test_any_other_failure_is_the_judges(desk, code, cause):
    with pytest.raises(JudgeError, match=cause):
        ask_checker(divisor(desk, code).checker, b"6", b"2", b"")


def test_it_sees_what_problem_py_remembered_and_keeps_its_own_notes(desk):
    code = """MADE, ASKED = [], []
def generate(rng, size): MADE.append(size); return "6"
def CHECKER(a, b, c): ASKED.append(b); return f"{MADE} {len(ASKED)}"
"""
    problem = divisor(desk, code)
    problem.generate(None, 1)
    assert [problem.checker("", "", "") for _ in range(2)] == ["[1] 1", "[1] 2"]
    problem.generate(None, 2)
    assert problem.checker("", "", "") == "[1, 2] 3"


def test_it_sees_what_was_remembered_after_a_crash_too(desk):
    code = """import os
from . import notes
def solve(text): notes.BEST[text] = "3"; return "3"
def CHECKER(given, output, answer): return notes.BEST[given] if output else os._exit(1)
"""
    desk.write("divisor/notes.py", "BEST = {}")
    problem = divisor(desk, code)
    problem.solve("6")
    with pytest.raises(JudgeError, match="crashed"):
        problem.checker("6", "", "")
    assert problem.checker("6", "2", "") == "3"


def test_it_is_not_held_up_by_a_lock_that_another_thread_has(desk):
    code = "import threading\nLOCK = threading.Lock()\ndef CHECKER(a, b, c):\n  with LOCK: pass"
    problem = divisor(desk, code)
    with problem.names["LOCK"]:  # a fork would inherit it locked
        assert problem.checker("", "", "") is None


def test_it_can_write_to_a_file_that_problem_py_opened(desk):
    code = """import os
LOG = os.open(__file__ + ".log", os.O_WRONLY | os.O_CREAT)
def CHECKER(a, b, c): os.write(LOG, b"seen\\n" * 2)
"""
    divisor(desk, code)
    assert desk.report("divisor", "divisor/solution.py")["verdict"] == "AC"
    assert (desk.folder / "divisor/problem.py.log").read_text() == "seen\n" * 2


def test_a_command_that_it_waits_for_does_not_hold_up_the_judge(desk, monkeypatch):
    monkeypatch.setattr(checker_process, "CHECKER_SECONDS", 0.1)
    checker = divisor(desk, "import os\ndef CHECKER(a, b, c): os.system('sleep 10')").checker
    start = time.monotonic()
    with pytest.raises(JudgeError, match="gave no answer"):
        checker("", "", "")
    assert time.monotonic() - start < 8


def test_a_crash_is_the_programs_even_if_the_checker_fails_on_what_it_left(desk):
    divisor(desk, "def CHECKER(a, b, c): b.split()[0]")
    assert desk.report("divisor", desk.write("a.py", "1 / 0"))["verdict"] == "RE"


def test_grade_leaves_unmarked_only_those_on_whom_the_checker_fails(desk, sandbox):
    divisor(desk)
    for name, printed in {"ann": 3, "bob": 4, "cy": 0, "di": "'three'"}.items():
        desk.write(f"class/{name}.py", f"print({printed})")
    done = desk.run("grade", "divisor", "class", "--out", "marks", "--jobs", 4)
    assert (done.returncode, "debug" in done.stdout) == (2, False)
    with open(desk.folder / "marks/grades.csv", encoding="utf-8-sig") as file:
        assert [row["verdict"] for row in csv.DictReader(file)] == ["AC", "WA", "ERROR", "WA"]


def test_own_cases_and_stress_ask_it_too(desk):
    divisor(desk, CODE + "def generate(rng, size): return f'{rng.randrange(2, 9)}\\n'")
    desk.write("own/1.in", "10")
    two = desk.write("two.py", "print(2)")
    assert desk.report("divisor", two, "--cases", "own")["verdict"] == "AC"
    desk.run("stress", "divisor", two, "--seed", 1, "--out", "found.in")
    assert int((desk.folder / "found.in").read_text()) % 2 == 1


@pytest.mark.parametrize(
    ("answer", "oracle", "fault"),
    [
        ("2", "3", None),
        ("4", "3", "main/six: CHECKER refuses its answer: 4\\n is no divisor"),
        ("2", "5", "main/six: CHECKER refuses the oracle's answer: 5\\n is no divisor"),
    ],
)
def test_verify_takes_any_answer_that_the_checker_does(desk, answer, oracle, fault):
    problem = divisor(desk, f"{CODE}def solve(text): return '{oracle}'", answer)
    faults = [fault for _, faults in verify(problem, 1) for fault in faults]
    assert faults == ([fault] if fault else [])


def test_verify_notes_a_checker_that_is_too_kind_or_too_frail(desk):
    notes = []
    list(verify(divisor(desk, "def CHECKER(a, output, c): output.split()[0]"), 1, notes.append))
    assert "an empty output would leave a student unmarked" in str(notes)
    assert "CHECKER accepts a prompt" in str(notes)


def test_threads_that_overlap_divert_only_their_own_prints(capsys, tmp_path):
    """The first to enter is the first to leave, which undoes a plain redirect_stdout."""
    stdout, threads = sys.stdout, []

    def wait(entered, leave):
        entered.set()
        leave.wait(10)
        print("problem")

    for _ in range(2):
        entered, leave = threading.Event(), threading.Event()
        thread = threading.Thread(target=call_problem_code, args=(tmp_path, wait, entered, leave))
        thread.start()
        entered.wait(10)
        threads.append((thread, leave))
    for thread, leave in threads:
        print("report")
        leave.set()
        thread.join()
    assert sys.stdout is stdout
    assert capsys.readouterr() == ("report\n" * 2, "problem\n" * 2)


@pytest.mark.parametrize("stuck", ["re.match('(a+)+$', 'a' * 27 + '!')", "time.sleep(5)"])
def test_a_checker_that_is_stuck_fails_for_that_output_alone(desk, monkeypatch, stuck):
    monkeypatch.setattr(checker_process, "CHECKER_SECONDS", 0.2)
    code = f"import re, time\ndef CHECKER(a, output, c):\n  if output == 'stuck': {stuck}"
    checker = divisor(desk, code).checker

    def outcome(output):
        try:
            return ask_checker(checker, b"6", b"2", output)[0]
        except JudgeError as error:
            return str(error).rpartition(": ")[2]

    outcomes = parallel_map(outcome, [b"2", b"stuck", b"3", b"6"], 2)  # as `grade` does
    assert outcomes == ["AC", "CHECKER gave no answer in 0.2 s", "AC", "AC"]
