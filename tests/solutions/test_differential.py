"""The solutions against the oracles: on every tiny board, and on seeded larger ones."""

import itertools
import json
from random import Random

import pytest
from support import assert_solves

from checker.problem.loading import load_problem
from problems.click import text as click
from problems.common.game.rules import Game
from problems.common.grid import all_cells, mines_around
from problems.deduce import board as boards
from problems.deduce import problem as deduce
from problems.deduce.counting import arrangements
from problems.hawkins import text as hawkins

SHAPES = [(1, 1), (1, 5), (5, 1), (2, 2), (2, 3), (3, 2), (3, 3)]


def subsets(cells):
    for size in range(len(cells) + 1):
        yield from map(frozenset, itertools.combinations(cells, size))


@pytest.mark.parametrize(
    ("program", "rounds"),
    [
        ("click.c", 150),
        ("hawkins.c", 150),
        ("deduce.c", 200),
        ("click.py", 40),
        ("hawkins.py", 40),
        ("deduce.py", 40),
    ],
)
def test_seeded_inputs(program, rounds):
    problem = load_problem(program.partition(".")[0])
    rng = Random(program)
    texts = [problem.generate(rng, (n / rounds) ** 2) for n in range(1, rounds + 1)]
    assert_solves(program, [(t, problem.solve(t)) for t in texts if not problem.why_invalid(t)])


@pytest.mark.parametrize(("program", "module"), [("click.c", click), ("hawkins.c", hawkins)])
def test_every_tiny_game(program, module):
    games = [
        Game(*shape, mines, cell)
        for shape in SHAPES
        for mines in subsets(all_cells(*shape))
        for cell in all_cells(*shape)
        if module is hawkins or cell not in mines
    ]
    assert_solves(program, [(text, module.solve(text)) for text in map(module.write, games)])


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_every_tiny_deduce_board(shape):
    """The answers come straight from the statement: list every arrangement, and compare them."""
    cells, pairs = all_cells(*shape), []
    for shown in subsets(cells):
        hidden = [cell for cell in cells if cell not in shown]
        fitting = {}
        for mines in subsets(hidden):
            fitting.setdefault(tuple(mines_around(c, mines) for c in sorted(shown)), []).append(
                mines
            )
        for numbers, ways in fitting.items():
            board = boards.Board(*shape, dict(zip(sorted(shown), numbers, strict=True)))
            marks = dict.fromkeys(frozenset.intersection(*ways), "*")
            marks |= dict.fromkeys(set(hidden) - frozenset.union(*ways), " ")
            text, answer = boards.write(board), "\n".join([*board.lines(marks), ""])
            touched = {near for clue in shown for near in board.hidden_around(clue)}
            assert arrangements(board) == len({way & touched for way in ways})
            assert deduce.solve(text) == answer
            pairs.append((text, answer))
    assert_solves("deduce.c", pairs)
    assert_solves("plain/deduce.c", pairs[:: 1 + len(pairs) // 60])


def test_2000_by_2000():
    """Mines four apart touch no common cell, so each has a ring of 1s and the rest are zeros."""

    def tiled(*tile):
        return [row * 499 + "...." for row in tile] * 499 + ["." * 2000] * 4

    field, shown = tiled("....", "....", "..B.", "...."), tiled("....", ".111", ".1?1", ".111")
    text = "\n".join(["2000 2000", *field, "2000 2000", ""])
    assert_solves("hawkins.c", [(text, "\n".join([*shown, ""]))])

    def matrix(rows, values):
        spelled = {row: json.dumps([values[symbol] for symbol in row]) for row in set(rows)}
        return "[" + ", ".join(spelled[row] for row in rows) + "]\n"

    text = matrix(field, {".": False, "B": True}) + "1999\n1999\n"
    assert_solves("click.c", [(text, matrix(shown, {".": 0, "1": 1, "?": -1}))])
