"""`stress` finds a failure and shrinks it as far as it goes."""

import shlex

import pytest
from support import PROBLEMS, c_program, mistake, solution, wait_until

from checker.problem.loading import load_problem
from checker.problem.mistakes import mistakes_of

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


def cells_in(name, text):
    grid = load_problem(name).drawing.read_input(text).grid
    return len(grid) * len(grid[0])


@pytest.mark.parametrize(
    ("name", "wrong"), WRONG_OUTPUT, ids=[m.path.stem for _, m in WRONG_OUTPUT]
)
def test_every_wrong_answer_shrinks(desk, name, wrong):
    done = desk.run("stress", name, wrong.path, "--seed", 2, "--seconds", 60, "--out", "found/1.in")
    assert done.returncode == 1
    assert ("Why this cell" in done.stdout) == (wrong.verdict == "WA")
    problem, text = load_problem(name), (desk.folder / "found/1.in").read_text()
    assert problem.why_invalid(text) is None
    assert cells_in(name, text) <= MOST_CELLS.get(wrong.path.stem, 9)
    assert desk.report(name, wrong.path, "--cases", "found")["verdict"] == wrong.verdict


def test_no_step_from_the_result_fails_too(desk):
    wrong, problem = mistake("deduce", "pair_rules"), load_problem("deduce")
    desk.run("stress", "deduce", wrong, "--seed", 2, "--seconds", 60, "--out", "found.in")
    for number, text in enumerate(set(problem.shrink((desk.folder / "found.in").read_text()))):
        if not problem.why_invalid(text):
            desk.write(f"steps/{number}.in", text)
    assert desk.report("deduce", wrong, "--cases", "steps")["verdict"] == "AC"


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
    )
    assert done.stdout.startswith("RE after")
    assert (desk.folder / "a.in").read_text().startswith("100 1\n" + ".\n" * 100)


def test_the_printed_command_repeats_the_run(desk):
    wrong = desk.write("my program.c", mistake("hawkins", "count_in_three_bits").read_bytes())
    first = desk.run("stress", "hawkins", wrong, "--strict").stdout
    command = shlex.split(first.split("Repeat it: ")[1].split("\n")[0])
    assert desk.run(*command[1:]).stdout == first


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
    with desk.start("stress", "hawkins", *arguments, "--seed", 1) as judge:
        wait_until(lambda: list(desk.folder.glob(".tmp/*/ready")))
        judge.terminate()
        assert "cut short" in judge.communicate(timeout=10)[0]
    assert (desk.folder / "a.ans").exists()
