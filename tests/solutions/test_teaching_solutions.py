"""The plain C and the Python solutions: on fresh boards, and on the oldest Python of any site."""

import ast
import subprocess
from random import Random

import pytest
from support import PROBLEMS, assert_solves, lacking, need, solution

from bench.ladder import mirrored, stored_boards
from checker.judging.answers import load_cases
from checker.problem.cases import select_groups
from checker.problem.loading import load_problem
from problems.common.grid import all_cells, neighbours
from problems.deduce.board import revealed, write


@pytest.mark.parametrize("name", PROBLEMS)
def test_plain_c_on_seeded_inputs(name):
    problem, rng = load_problem(name), Random(name)
    texts = [problem.generate(rng, (n / 60) ** 2) for n in range(1, 61)]
    pairs = [(text, problem.solve(text)) for text in texts if not problem.why_invalid(text)]
    assert_solves(f"plain/{name}.c", pairs)


def forced_by_one_count(rng):
    """Return a lattice of clues and its answer, which only a count over the whole board proves.

    Each clue gets a weight, and a cell is a mine if the weights around it add up to more than 0.
    The weighted sum of the clues is then the largest possible, so no other arrangement fits.
    """
    cells = all_cells(16, 30)
    weights = {(r, c): (-1) ** ((r + c) // 2) * (9 + rng.random()) for r, c in cells if r & c & 1}
    hidden = [cell for cell in cells if cell not in weights]
    mines = {c for c in hidden if sum(weights.get(n, 0) for n in neighbours(c, 16, 30)) > 0}
    board = revealed(16, 30, mines, weights)
    answer = board.lines({cell: "*" if cell in mines else " " for cell in hidden})
    return write(board), "\n".join([*answer, ""])


@pytest.mark.parametrize("program", ["plain/deduce.c", "deduce.py"])
def test_boards_whose_proof_is_a_count(program):
    assert_solves(program, [forced_by_one_count(Random(seed)) for seed in range(6)])


@pytest.mark.parametrize("program", ["plain/deduce.c", "deduce.py"])
def test_hard_boards_within_the_promise_turned_round(program):
    """The boards that were fitted to these programs are left to the benchmark, for their time."""
    paths = [p for p in stored_boards() if p.parent.name == "beyond" and "plain" not in p.name]
    cases = [list(mirrored(path))[-1] for path in paths]
    assert_solves(program, [(case.input.decode(), case.answer.decode()) for case in cases])


@pytest.fixture(scope="module")
def python_3_8():
    path = need("python3.8")
    if subprocess.run([path, "-c", ""], capture_output=True, check=False).returncode:
        lacking(f"{path} does not run")  # a version manager's stand-in

    def run(source, given=b""):
        command = [path, "-I", "-c", source]
        done = subprocess.run(command, input=given, capture_output=True, timeout=60, check=False)
        assert (done.returncode, done.stderr) == (0, b"")
        return done.stdout

    return run


@pytest.mark.parametrize("name", PROBLEMS)
def test_python_3_8_runs_the_whole_file(python_3_8, name):
    cases = load_cases(load_problem(name))
    largest = max(select_groups(cases, ["hard"], beyond=False), key=lambda case: len(case.input))
    for case in [*select_groups(cases, ["sample"], beyond=False), largest]:
        assert python_3_8(solution(f"{name}.py").read_text(), case.input) == case.answer


def test_python_3_8_runs_the_function_alone(python_3_8):
    source = solution("click.py").read_text()
    (function,) = [n for n in ast.parse(source).body if getattr(n, "name", "") == "solution"]
    call = "print(solution([[False, False, False, True]] * 2, 1, 0))"
    printed = python_3_8(f"{ast.get_source_segment(source, function)}\n{call}")
    assert printed == b"[[0, 0, 2, -1], [0, 0, 2, -1]]\n"
