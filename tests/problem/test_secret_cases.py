"""SECRET_CASES: valid, fresh, the same for one seed, and as strong as the public cases."""

import functools
from random import Random

import pytest
from support import PROBLEMS

from checker.base.records import Case, group_of
from checker.execute.build import read_source
from checker.judging.judge import default_settings, judge
from checker.problem.cases import load_cases
from checker.problem.loading import load_problem
from checker.problem.mistakes import mistakes_of

SEED = 1
GROUPS = ["edge", "typical", "hard"]
# Where the public cases catch a mistake, if that is not in every group.
CAUGHT_IN = {
    "fixed_sweeps": ["hard"],
    "recursion_depth": ["hard"],
    "visited_keys_collide": ["hard"],
    "bomb_not_shown": ["edge", "hard"],
    "count_in_three_bits": ["edge", "hard"],
    "queue_without_marking": ["typical", "hard"],
    "one_cell_trials": ["typical", "hard"],
    "pair_rules": ["typical", "hard"],
    "plain_enumeration": ["hard"],
}


@functools.cache
def secret(name):
    problem = load_problem(name)
    made = problem.secret_cases(Random(SEED))
    return [Case(case, text.encode(), problem.solve(text).encode()) for case, text in made]


def board_of(name, data):
    """Return the rows of an input, with the click marked in them."""
    figure = load_problem(name).drawing.read_input(data.decode())
    return tuple(
        tuple("o" + symbol if (r, c) in figure.marked else symbol for c, symbol in enumerate(row))
        for r, row in enumerate(figure.grid)
    )


def mirror_images(board):
    for _ in range(4):
        board = tuple(zip(*board[::-1], strict=True))
        yield from (board, board[::-1])


@pytest.mark.parametrize("name", PROBLEMS)
def test_they_are_valid_and_distinct(name):
    problem, cases = load_problem(name), secret(name)
    assert [case.name for case in cases if problem.why_invalid(case.input.decode())] == []
    assert len({case.name for case in cases}) == len({case.input for case in cases}) == len(cases)
    for group in GROUPS:
        public = sum(group_of(case.name) == group for case in load_cases(problem))
        assert abs(sum(group_of(case.name) == group for case in cases) - public) <= 3


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_table_of_the_public_cases_knows_only_boards_of_one_cell(name):
    public = [board_of(name, case.input) for case in load_cases(load_problem(name))]
    table = {image for board in public for image in mirror_images(board)}
    known = [board for case in secret(name) if (board := board_of(name, case.input)) in table]
    assert all(len(board) == len(board[0]) == 1 for board in known)


class OnlyRandom:
    """Has just the one method whose stream Python promises never to change."""

    def __init__(self, seed):
        self.random = Random(seed).random


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_seed_alone_decides(name):
    make, texts = load_problem(name).secret_cases, [case.input.decode() for case in secret(name)]
    assert [text for _, text in make(OnlyRandom(SEED))] == texts
    assert len({text for _, text in make(Random(SEED + 1))} - set(texts)) > len(texts) * 0.7


def passes(problem, path, cases):
    """Nothing is run after the first failure."""
    results = []
    judge(
        problem,
        read_source(path),
        cases,
        default_settings(problem),
        results.append,
        skip=lambda case: bool(results) and results[-1].verdict != "AC",
    )
    return [result.verdict for result in results] == ["AC"] * len(cases)


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_mistakes_that_few_cases_catch_are_caught_in_the_same_groups(name):
    problem = load_problem(name)
    for wrong in mistakes_of(problem):
        for group in CAUGHT_IN.get(wrong.path.stem, []):
            cases = [case for case in secret(name) if group_of(case.name) == group]
            assert not passes(problem, wrong.path, cases), (wrong.path.name, group)


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_c_solutions_pass(name):
    problem = load_problem(name)
    for path in problem.solutions:
        assert path.suffix != ".c" or passes(problem, path, secret(name)), path
