"""`verify` with subtasks, and the room in the time limit."""

from random import Random

import pytest

from checker.base.errors import JudgeError
from checker.judging.answers import check_answers, load_cases
from checker.judging.judge import default_settings
from checker.judging.verify import verify
from checker.problem.loading import load_problem

BY_GROUP = "def validate(text, group): return int(text) <= {'small': 5, 'large': 50}[group]"
BUSY = "import time\nwhile time.process_time() < {}: pass\nprint(input())"


def echo(desk, files=(), lines="", seconds=2):
    limits = f"- Time limit: {seconds} s\n- Memory limit: 64 MB\n- Points: small 30, large 70\n"
    desk.write("echo/statement.md", f"# Echo\n{limits}{lines}")
    for name in ("small/2", "large/2", "large/30"):
        for suffix in (".in", ".ans"):
            desk.write(f"echo/given/{name}{suffix}", name.partition("/")[2])
    for name, text in dict(files).items():
        desk.write(f"echo/{name}", text)
    return load_problem(str(desk.folder / "echo"))


def verified(problem):
    notes = []
    return [fault for _, faults in verify(problem, 1, notes.append) for fault in faults], notes


def test_groups_may_share_a_case_but_not_disagree_on_it(desk):
    assert next(verify(echo(desk), 1)) == ("2 inputs distinct, in 3 cases", [])
    faults, _ = verified(echo(desk, {"given/large/2.ans": "3"}))
    assert faults == ["large/2 has the same input as small/2, but another answer"]


def test_validate_may_learn_the_group(desk):
    problem = echo(desk, {"problem.py": BY_GROUP})
    assert verified(problem)[0] == []
    assert [bool(problem.why_invalid(text)) for text in ("2", "30", "60")] == [False, False, True]
    with pytest.raises(JudgeError, match="small/2 is not valid"):
        verified(echo(desk, {"given/small/2.in": "6"}))


def test_a_mistake_is_held_to_the_groups_that_it_says_it_passes(desk):
    claims = {"a": "small", "b": "large", "c": "small, large"}
    files = {
        f"mistakes/{n}.py": f"# Verdict: WA. Passes: {g}.\nprint(2)" for n, g in claims.items()
    }
    assert verified(echo(desk, files))[0] == [
        "b.py passes small, but says that it passes large",
        "c.py passes small, but says that it passes small, large",
    ]


def test_the_room_in_the_time_limit(desk):
    files = {
        "solution.py": "print(input())",
        "solutions/tight.py": BUSY.format(0.3),
        "mistakes/slow.py": "# Verdict: TLE\n" + BUSY.format(0.7),
    }
    faults, (slowest, fastest, warning) = verified(echo(desk, files, seconds=0.5))
    assert faults == []
    assert slowest.startswith("the slowest solution, tight.py, takes 0.3")
    assert "slow.py, takes 0.7" in fastest
    assert warning.endswith("try a limit of 1 s, though slow.py would then pass")


def test_every_input_that_code_makes_ends_its_last_line(desk):
    code = """def generate(rng, size): return "1"
def shrink(text): yield "2"
def cases(): yield "small/a", "3"
def SECRET_CASES(rng): yield "small/b", str(rng.random())
"""
    problem = echo(desk, {"problem.py": code})
    made = [problem.generate(Random(0), 1), *problem.shrink("9\n")]
    made += [text for _, text in (*problem.cases(), *problem.secret_cases(Random(0)))]
    assert made == ["1\n", "2\n", "3\n", f"{Random(0).random()}\n"]


def test_missing_answers_come_from_the_solution(desk):
    files = {"given/large/new.in": "7", "problem.py": "def cases(): yield 'small/made', '4'"}
    problem = echo(desk, {**files, "solution.py": "print(input(), end='\\r\\n')"})
    answers = {case.name: case.answer for case in load_cases(problem)}
    assert (answers["large/new"], answers["small/made"]) == (b"7\n", b"4\n")
    assert ("2 answers made by solution.py", []) in verify(problem, 1)
    problem = echo(desk, {"solution.py": "print(input(), '')"})
    assert load_cases(problem)[-1].answer == b"7 \n"
    assert any("ends a line with a blank" in note for note in verified(problem)[1])
    problem = echo(desk, {"solution.py": "if (n := input()) != '7': print(n)"})
    assert (
        "the solution prints nothing, so every program must, in large/new" in verified(problem)[1]
    )


def test_a_made_answer_is_cached_by_content(desk):
    files = {"given/large/new.in": "7", "solution.py": "import os; print(os.urandom(8).hex())"}
    first = load_cases(echo(desk, files))[-1].answer
    assert load_cases(echo(desk))[-1].answer == first
    assert load_cases(echo(desk, {"given/large/new.in": "8"}))[-1].answer != first


@pytest.mark.parametrize(
    ("solution", "cause"),
    [
        ("print(1 // int(input()))", "large/new has no answer, and solution.py fails.*ZeroDiv"),
        ("print(", "solution.py does not compile"),
        ("import sys; sys.stdout.buffer.write(b'\\xff')", "prints for large/new is not UTF-8"),
    ],
)
def test_a_solution_that_gives_no_answer_is_named(desk, solution, cause):
    with pytest.raises(JudgeError, match=cause):
        load_cases(echo(desk, {"given/large/new.in": "0", "solution.py": solution}))


def test_a_case_that_no_solution_passes_is_refused(desk):
    def check(files):
        problem = echo(desk, files)
        check_answers(problem, load_cases(problem), default_settings(problem))

    check({"solutions/broken.py": "print("})
    check({"solution.py": "print(2)", "solutions/other.py": "print(30)"})
    for answer in ("9", "", "30 "):
        with pytest.raises(JudgeError, match="no solution of its own passes large/30"):
            check({"given/large/30.ans": answer})


def test_one_run_reports_all_that_is_wrong(desk):
    echo(desk)
    files = {
        "statement.md": "- Time limit: 0 s\n- Points: small 1, large 1, none 1\n- Mraks: case\n",
        "problem.py": "FORM = 'xml'\n" + BY_GROUP,
        "given/small/big.in": "6",
        "given/small/3.in.txt": "3",
        "given/small/zero.in": "0",
        "given/large/lost.ans": "1",
        "given/large/30.ans": "31",
        "solution.py": "print(int(input()) or exit(1))",
        "mistakes/a.py": "print(0)",
        "tests/4.in": "4",
    }
    for name, text in files.items():
        desk.write(f"echo/{name}", text)
    done = desk.run("verify", "echo")
    causes = ["Marks: case", "The title", "Memory limit", "not 0", "FORM", "lost.ans", "3.in.txt"]
    causes += ["small/big", "'none'", "a.py", "small/zero"]
    lines = done.stderr.splitlines()
    assert (done.returncode, len(lines)) == (2, len(causes)), lines
    assert all(cause in line for cause, line in zip(causes, lines, strict=True)), lines
    assert "solution.py gets WA, not AC (large/30" in done.stdout
    assert "does not use tests/" in done.stdout


def test_what_nothing_uses_is_noted(desk):
    code = "def checker(*_): pass\ndef solver(): pass\ndef validate(text): solver(), 'data.txt'"
    names = ["README.md", "data.txt", "Solutions/a.py", "soluton.py", "mistakes/a.go"]
    _, notes = verified(echo(desk, {**dict.fromkeys(names, ""), "problem.py": code}))
    assert notes[0] == "the judge does not use Solutions/, mistakes/a.go, soluton.py"
    assert [note for note in notes if "never called" in note] == [
        "problem.py's checker is never called: the judge looks for CHECKER"
    ]


def test_a_broken_problem_py_hides_no_other_fault_and_invents_none(desk):
    echo(desk, {"given/small/new.in": "1", "given/small/lost.ans": "1"})
    desk.write("echo/problem.py", "def solve(text)")
    broken, lost = desk.run("verify", "echo").stderr.splitlines()
    assert ("problem.py, line 1" in broken, "lost.ans has no input" in lost) == (True, True)
