"""`stress` finds a failure and shrinks it as far as it goes."""

import contextlib
import functools
import io
import shlex
from unittest import mock

import pytest
from support import PROBLEMS, c_program, mistake, solution, wait_until

from checker.base.records import Attempt, Case, Result
from checker.compare import compare
from checker.execute.source import read_source
from checker.hints.form import form_hint
from checker.judging.generators import ProblemsGenerator
from checker.judging.judge import default_settings, judge, prepare, trying
from checker.judging.stress import Stress
from checker.problem.loading import load_problem
from checker.problem.mistakes import mistakes_of
from checker.report.picture import Boards, picture_of, reason_for

WRONG_OUTPUT = [
    (name, found)
    for name in PROBLEMS
    for found in mistakes_of(load_problem(name))
    if found.verdict in ("WA", "PE")
]
MOST_CELLS = {
    "fixed_sweeps": 1000,
    "visited_keys_collide": 200,
    "one_cell_trials": 12,
    "pair_rules": 12,
}


def run_here(problem, code, case):
    """Run a bundled Python mistake in this process: starting Python costs more than the run."""
    printed = io.StringIO()
    with (
        mock.patch("sys.stdin", io.StringIO(case.input.decode())),
        contextlib.redirect_stdout(printed),
    ):
        exec(code, {"__name__": "__main__"})
    output = printed.getvalue().encode()
    result = Result(case.name, *compare(problem.form, case.answer, output), 0, 0, 0)
    return Attempt(case, result, output, "")


@functools.cache
def smallest_failure(name, path):
    problem = load_problem(name)
    with contextlib.ExitStack() as stack:
        if path.suffix == ".py":
            run = functools.partial(run_here, problem, compile(path.read_text(), path, "exec"))
        else:
            program, _ = prepare(problem, read_source(path), default_settings(problem))
            run = stack.enter_context(trying(problem, program, default_settings(problem)))

        def answer(given):
            return problem.solve(given.decode()).encode()

        stress = Stress(problem, ProblemsGenerator(problem), answer, run, lambda status: None)
        assert stress.find(stress.generator.fresh(2), 60)
        return stress.shrink()


def really_judged(problem, path, cases):
    return judge(problem, read_source(path), cases, default_settings(problem))


@pytest.mark.parametrize(
    ("name", "wrong"), WRONG_OUTPUT, ids=[f"{name}-{m.path.stem}" for name, m in WRONG_OUTPUT]
)
def test_every_wrong_answer_shrinks(name, wrong):
    problem, case = load_problem(name), smallest_failure(name, wrong.path).case
    assert problem.why_invalid(case.input.decode()) is None
    grid = problem.drawing.read_input(case.input.decode()).grid
    assert len(grid) * len(grid[0]) <= MOST_CELLS.get(wrong.path.stem, 9)
    failure = really_judged(problem, wrong.path, [case]).smallest_failure
    assert failure.result.verdict == wrong.verdict
    picture = picture_of(problem, failure)
    reason = isinstance(picture, Boards) and reason_for(failure, picture)
    assert reason or form_hint(problem, failure, has_driver=False)
    assert not reason or wrong.verdict == "WA"


def test_no_step_from_the_result_fails_too():
    wrong, problem = mistake("deduce", "pair_rules"), load_problem("deduce")
    steps = set(problem.shrink(smallest_failure("deduce", wrong).case.input.decode()))
    valid = [text for text in steps if not problem.why_invalid(text)]
    cases = [Case("step/1", text.encode(), problem.solve(text).encode()) for text in valid]
    assert cases
    assert really_judged(problem, wrong, cases).verdict == "AC"


def test_a_crash_at_the_largest_size_is_found(desk):
    source = solution("hawkins.c").read_text()
    source = source.replace(
        "    play_move(&board);", "if (board.rows == 100) abort(); play_move(&board);"
    )
    done = desk.run(
        "stress",
        "hawkins",
        desk.write("a.c", source),
        "--seconds",
        60,
        "--seed",
        1,
        "--out",
        "a.in",
        "--no-hints",
    )
    assert done.stdout.startswith("RE after")
    assert (desk.folder / "a.in").read_text().startswith("100 1\n" + ".\n" * 100)
    assert desk.report("hawkins", "a.c", "--cases", ".", "--no-hints")["verdict"] == "RE"


def test_the_printed_command_repeats_the_run(desk):
    wrong = desk.write("my program.c", mistake("hawkins", "count_in_three_bits").read_bytes())
    first = desk.run("stress", "hawkins", wrong, "--strict", "--no-hints")
    assert first.returncode == 1
    command = shlex.split(first.stdout.split("Repeat it: ")[1].split("\n")[0])
    assert desk.run(*command[1:], "--no-hints").stdout == first.stdout


def test_nothing_found(desk):
    done = desk.run("stress", "deduce", solution("deduce.c"), "--seconds", 0.3, "--out", "a.in")
    assert done.returncode == 0
    assert done.stdout.startswith("No failure in ")
    assert not (desk.folder / "a.in").exists()


def test_a_compile_error(desk):
    done = desk.run("stress", "hawkins", desk.write("a.c", c_program("nonsense")))
    assert (done.returncode, done.stdout[:2]) == (1, "CE")


def test_an_interrupted_shrink_keeps_the_failure(desk):
    """The program fails on its first input, and waits on every smaller one."""
    marker = desk.folder / "failed once"
    source = c_program(
        f'if (open("{marker}", O_CREAT | O_EXCL, 0600) >= 0) abort();'
        'creat("ready", 0600); sleep(15)'
    )
    arguments = [desk.write("a.c", source), "--no-sandbox", "--time-limit", 30, "--out", "a.in"]
    arguments.append("--no-hints")
    with desk.start("stress", "hawkins", *arguments, "--seed", 1) as process:
        wait_until(lambda: list(desk.folder.glob(".tmp/*/ready")))
        process.terminate()
        assert "cut short" in process.communicate(timeout=10)[0]
    assert (desk.folder / "a.ans").exists()
