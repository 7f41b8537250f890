"""`verify` with subtasks, and the room in the time limit."""

from random import Random

import pytest

from checker.base.errors import JudgeError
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


@pytest.mark.parametrize("line", ["word", "words, within", "words within 1e-6"])
def test_a_comparison_that_cannot_be_read_is_refused(desk, line):
    with pytest.raises(JudgeError, match="line 5: write it like"):
        echo(desk, lines=f"- Compare: {line}\n")


def test_prose_about_comparing_is_no_setting(desk, capsys):
    assert echo(desk, lines="- Compare: exact match\n").form == "lines"
    assert "line 5 is taken as text" in capsys.readouterr().err
    assert echo(desk, lines="\n## Steps\n\n- Compare: the two numbers\n").form == "lines"
