"""SECRET_CASES: valid, fresh, the same for one seed, and as strong as the public cases."""

import functools
from itertools import islice
from random import Random

import pytest
from support import PROBLEMS

from checker.base.records import Case, group_of
from checker.execute.source import read_source
from checker.judging.answers import load_cases
from checker.judging.judge import default_settings, judge
from checker.problem.loading import load_problem
from checker.problem.mistakes import mistakes_of

SEED = 1
GROUPS = ["edge", "typical", "hard"]
# Few cases catch these mistakes. For each group in which a public case does, a secret one must.
CAUGHT_BY = {
    "diagonal_missing": "edge/diagonal_only_up_right typical/small_zigzag hard/long_diagonal",
    "fixed_sweeps": "hard/serpentine_upward",
    "recursion_depth": "hard/largest_no_mines",
    "visited_keys_collide": "hard/largest_no_mines",
    "bomb_not_shown": "edge/lone_bomb_clicked hard/largest_bomb_clicked",
    "count_in_three_bits": "edge/count_8 hard/largest_one_safe_cell",
    "queue_without_marking": "typical/sparse_wide hard/largest_no_mines",
    "one_cell_trials": "typical/expert_and_a_far_pair hard/minimal_01",
    "pair_rules": "typical/scattered_clues hard/minimal_01",
    "stripped_spaces": "edge/space_ends_a_row typical/scattered_to_the_edge hard/minimal_01",
    "plain_enumeration": "hard/minimal_01",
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
    assert [text for _, text in islice(make(Random(SEED + 1)), 20)] != texts[:20]


def verdicts(problem, path, cases):
    report = judge(problem, read_source(path), cases, default_settings(problem))
    return [result.verdict for result in report.results]


@pytest.mark.parametrize("name", PROBLEMS)
def test_they_catch_the_mistakes(name):
    problem, by_name = load_problem(name), {case.name: case for case in secret(name)}
    for wrong in mistakes_of(problem):
        if names := CAUGHT_BY.get(wrong.path.stem):
            found = verdicts(problem, wrong.path, [by_name[case] for case in names.split()])
            assert found == [wrong.verdict] * len(names.split()), wrong.path.name


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_reference_passes(name):
    problem, cases = load_problem(name), secret(name)
    assert verdicts(problem, problem.solutions[0], cases) == ["AC"] * len(cases)
