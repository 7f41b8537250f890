"""`test`, `run` and `stress` on a program that has no problem."""

import contextlib
import io
import json
import random
import shlex

import pytest

from checker.base.errors import JudgeError
from checker.base.records import Attempt, Result
from checker.commands.parser import make_parser
from checker.judging import generators, helper
from checker.judging.generators import UsersGenerator
from checker.judging.stress import Stress
from checker.problem.loading import problem_in_memory

SUM = "print(sum(map(int, open(0).read().split())))"
# Prints 1 if its input has the fault that a condition describes. The brute force prints 0.
FAULTY = "text = open(0).read(); n, *rest = text.split(); print(int({}))"
ARRAY = "n = randint(1, 60); print(n); print(*[randint(-50, 50) for _ in range(n)])"
LETTERS = "import random; print(''.join(random.choices('ab', k={})))"
PROBLEM = problem_in_memory("p", helper.HELPER_LIMITS, "words")


@pytest.fixture
def judge(desk, monkeypatch, capsys):
    """Run a command line in this process. Return its status, its stdout and its stderr."""
    monkeypatch.chdir(desk.folder)
    monkeypatch.setattr(generators, "SECOND_LOOK_ROUNDS", 10)
    monkeypatch.setattr(generators, "SECOND_LOOK_SECONDS", 60)  # the load must not matter
    monkeypatch.setattr(generators, "FRESH_BATCH", 10)
    monkeypatch.setattr("checker.judging.stress.LEAST_ROUNDS", 5)
    monkeypatch.setattr("checker.judging.stress.MORE_SECONDS", 60)

    def call(line, hints=False):
        words = shlex.split(line if hints else f"{line} --no-hints")
        arguments = make_parser(words).parse_args(words)
        return arguments.run(arguments), *capsys.readouterr()

    return call


def verdicts(judge, line):
    cases = json.loads(judge(f"test {line} --json")[1])["cases"]
    return {case["name"]: case["verdict"] for case in cases}


def test_cases_come_from_the_first_place_that_has_any(desk, judge):
    desk.write("p/a.py", SUM)
    desk.write("p/other/1.in", "")
    for place in ("tests", "p", "p/samples", "p/tests", "p/test"):
        name = place.replace("/", "_")
        desk.write(f"{place}/{name}.in", "1 2")
        desk.write(f"{place}/{name}.out", "3")
        assert verdicts(judge, "p/a.py") == {f"own/{name}": "AC"}


def test_each_file_that_looks_like_a_case_is_used_or_named(desk, judge):
    desk.write("a.py", SUM)
    files = {"input1.txt": "1 2", "output1.txt": "3", "2.in": "2 2", "2.ans": "5", "2.out": "4"}
    for name, text in {**files, "lost.out": "1", "a.in": "1", "a.out": b"\x7fELF\0"}.items():
        desk.write(name, text).chmod(0o755)
    assert verdicts(judge, "a.py") == {"own/2": "WA", "own/input1": "AC"}
    assert verdicts(judge, "a.py --case input1.txt") == {"input1.txt": "AC"}
    assert [line.split()[1] for line in judge("test a.py")[2].splitlines()] == [
        "./lost.out",
        "./a.in",
    ]
    desk.write("2.in", "é".encode("cp1252"))
    with pytest.raises(JudgeError, match=r"2\.in is not UTF-8"):
        judge("test a.py")


def test_the_defaults_and_the_options_that_change_them(desk, judge):
    desk.write("a.py", "print('1.0001\\nyes')")
    desk.write("test/1.in", "")
    desk.write("test/1.out", "1.0001 yes")
    report = json.loads(judge("test a.py --json")[1])
    assert (report["verdict"], report["time_limit_s"], report["memory_limit_mb"]) == ("AC", 2, 256)
    desk.write("test/1.out", "1 YES")
    assert judge("test a.py --compare 'words, any case, within 1e-3'")[0] == 0
    desk.write("check.py", "exit(42 if 'yes' in open(0).read() else 43)")
    assert judge("test a.py --checker check.py")[0] == 0
    status, printed, _ = judge("test a.py --compare 'words, any case'")
    assert status == 1
    assert printed.endswith("run a.py --compare 'words, any case' --case own/1\n")


def test_run_needs_no_answer(desk):
    desk.write("a.py", SUM)
    with desk.write("typed", "1 2").open() as typed:
        done = desk.run("run", "a.py", stdin=typed)
    assert (done.returncode, done.stdout, "Accepted" in done.stderr) == (0, "3\n", False)
    crashed = desk.run("run", desk.write("b.py", "exit(3)"), "--case", "typed")
    assert (crashed.returncode, crashed.stderr[:3]) == (1, "RE ")


def stress(desk, judge, generator, fault, name="gen.py", brute="print(0)"):
    desk.write(name, generator)
    desk.write("slow.py", brute)
    desk.write("a.py", FAULTY.format(fault))
    options = f"--seed 1 --out found.in --seconds {0.1 if fault == 'False' else 60}"
    return judge(f"stress a.py --gen {name} --brute slow.py {options}")


def python_generator(desk, source):
    return UsersGenerator(
        "gen.py", helper.build_helper(PROBLEM, desk.write("gen.py", source), None)
    )


@pytest.mark.parametrize(
    ("generator", "fault", "smallest"),
    [
        (f"from random import *; {ARRAY}", lambda n, *rest: len({*rest}) < len(rest), "2\n0 0\n"),
        (
            "import random, sys; r = random.Random(sys.argv[1]); n = r.randint(3, 30)\n"
            "p = r.sample(range(n), n); r.shuffle(p); print(n); print(*sorted(p))",
            lambda n, *_: int(n) > 4,
            "5\n0 1 2 3 4\n",
        ),
        (LETTERS.format("random.randint(20, 40) - 19"), lambda word: "bab" in word, "bab\n"),
        (LETTERS.format("random.choice(range(4, 30))"), lambda word: "bbab" in word, "bbab\n"),
        (
            "import random; n = random.randint(1, 9); print(n)\n"
            "for _ in range(n): print('#' if random.random() < 0.5 else '.')\n"
            "open(1, 'w', closefd=False).write(''); print(random.randrange(99)); exit()",
            lambda *words: "." in words and int(words[-1]) > 6,
            "1\n.\n7\n",
        ),
    ],
    ids=["import *", "own Random", "ignores its seed", "a length by choice", "a draw after a list"],
)
def test_a_python_generators_input_is_shrunk(desk, monkeypatch, generator, fault, smallest):
    def run(case):  # starting Python for each input would take most of the time
        verdict = "WA" if fault(*case.input.decode().split()) else "AC"
        return Attempt(case, Result(case.name, verdict, "", 0, 0, 0), b"", "")

    monkeypatch.setattr(generators, "FRESH_BATCH", 5)
    monkeypatch.setattr(generators, "SECOND_LOOK_ROUNDS", 0)  # so that luck shrinks nothing
    search = Stress(PROBLEM, python_generator(desk, generator), lambda _: b"0", run, lambda _: None)
    assert search.find(search.generator.fresh(1), 60)
    assert search.shrink().case.input.decode() == smallest


def test_a_failure_is_shrunk_even_if_the_generator_crashes_later(desk, judge):
    generator = "import random, sys; assert sys.argv[1] == '1'; print(random.randint(10, 99))"
    status, printed, said = stress(desk, judge, generator, "True", brute="pass")
    assert (status, (desk.folder / "found.in").read_text()) == (1, "10\n")
    assert "The answers come from slow.py. It printed nothing" in printed
    assert "fails with the seed 2" in said


@pytest.mark.parametrize(
    ("generator", "wrong", "is_told"),
    [
        ("import sys; print(sys.argv[1])", "n + 1", True),  # which takes no step to shrink
        ("import random; print(random.randint(0, 50))", "n + 1 + n // 20", False),
    ],
)
def test_a_pattern_is_held_to_more_failures(desk, judge, generator, wrong, is_told):
    desk.write("gen.py", generator)
    desk.write("slow.py", "print(input())")
    desk.write("a.py", f"n = int(input()); print({wrong})")
    _, printed, _ = judge("stress a.py --gen gen.py --brute slow.py --seed 1", hints=True)
    assert ("off by the same amount" in printed) == is_told


def test_a_generator_that_asks_for_entropy_is_repeated_too(desk):
    source = "import random as r; r.seed(); print(r.random(), r.Random().random())"
    generator = python_generator(desk, source)
    first, again, other = (next(generator.fresh(seed)).input for seed in (1, 1, 2))
    assert first == again != other
    assert len(set(first.split())) == 2


def test_a_printed_command_has_the_judges_path_only_if_it_needs_it(desk, judge, monkeypatch):
    desk.write("a.py", SUM)
    desk.write("1.in", "1")
    desk.write("1.out", "2")
    installed = desk.write("bin/minejudge", "")
    installed.chmod(0o755)
    monkeypatch.setattr("sys.argv", [str(installed)])
    assert f"again: {shlex.quote(str(installed))} run" in judge("test a.py")[1]
    monkeypatch.setenv("PATH", str(installed.parent), prepend=":")
    assert "again: minejudge run" in judge("test a.py")[1]


def test_a_seed_gives_what_it_gives_outside_the_judge(desk, monkeypatch):
    source = (
        "import random, sys; random.seed(int(sys.argv[1])); p = list(range(50))\n"
        "random.shuffle(p); print(p, random.sample(p, 3), random.choices(p, k=2), random.random(),"
        "random.getrandbits(70), random.randrange(1, 99, 7), random.randint(-9, 9), file=out)"
    )
    made = python_generator(desk, f"out = open(1, 'w')\n{source}").fresh(7)  # it is never flushed
    with contextlib.ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        for seed in ("7", "8"):
            monkeypatch.setattr("sys.argv", ["gen.py", seed])
            exec(source, {"out": (out := io.StringIO())})
            assert next(made).input.decode() == out.getvalue()


@pytest.mark.parametrize("reads", ["input()", "open(0).read()", "sys.stdin.buffer.read()"])
def test_each_input_of_a_batch_gets_its_own_answer(desk, reads):
    path = desk.write("slow.py", f"import sys; print(6 // int({reads}))")
    brute = helper.build_helper(PROBLEM, path, None)
    inputs = (generators.Made(b"%d\n" % number) for number in (6, 1, 0, 3))
    answers = [made.answer for made in generators.answered_ahead(inputs, brute)]
    assert answers == [b"", b"6\n", b"", b""]  # the first, and any from a crash on, run alone


def test_another_generators_shortest_failure_is_kept(desk, judge):
    generator = (
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) {"
        'for (int n = 10 - atoi(words[1]) % 10; n > 0; n--) printf("x "); }'
    )
    _, printed, _ = stress(desk, judge, generator, "len(rest) > 1", "gen.c")
    assert (desk.folder / "found.in").read_text() == "x x x "
    assert "the shortest failure among" in printed


@pytest.mark.parametrize(
    ("generator", "brute", "cause"),
    [
        ("print(1)\n1 / 0", "print(0)", "gen.py, fails with the seed 1: .*line 2"),
        ("print(1); exit(3)", "print(0)", "gen.py, fails .*status 3"),
        ("print(", "print(0)", "gen.py does not compile"),
        ("print(1)", "print(0)", "gen.py gave the same input"),
        ("pass", "print(0)", "gen.py gave nothing"),
        ("print(1)", "1 / 0", "slow.py fails on the input '1'"),
        ("print(1)", FAULTY.format("False"), "slow.py is the program under test"),
    ],
)
def test_a_helpers_fault_is_not_the_programs(desk, judge, generator, brute, cause):
    with pytest.raises(JudgeError, match=cause):
        stress(desk, judge, generator, "False", brute=brute)


def test_a_slow_brute_force_is_not_the_programs_fault(desk, judge, monkeypatch):
    monkeypatch.setattr(helper, "HELPER_LIMITS", helper.Limits(0.3, 256))
    with pytest.raises(JudgeError, match=r"slow\.py fails .* too slow"):
        stress(desk, judge, "print(1)", "False", brute="import time; time.sleep(5)")


def test_the_helpers_are_in_the_sandbox(desk, judge, sandbox):
    reads = f"print(open({str(desk.write('private', '1'))!r}).read())"
    for generator, brute in ((reads, "print(0)"), ("print(1)", reads)):
        with pytest.raises(JudgeError, match="PermissionError"):
            stress(desk, judge, generator, "False", brute=brute)
    with pytest.raises(JudgeError, match="PermissionError"):
        judge("stress --command true --gen gen.py --brute slow.py")


def test_a_problems_solution_is_never_its_own_reference(desk, judge):
    desk.write("p/statement.md", "# P\n\n- Time limit: 2 s\n- Memory limit: 256 MB\n")
    desk.write("p/solution.py", "print(1)")
    desk.write("gen.py", "print(1)")
    with pytest.raises(JudgeError, match="is the program under test"):
        judge("stress ./p p/solution.py --gen gen.py")
    desk.write("p/solutions/right.py", "print(0)")
    status, printed, _ = judge("stress ./p p/solution.py --gen gen.py")
    assert (status, "The answers come from the problem's right.py." in printed) == (1, True)
