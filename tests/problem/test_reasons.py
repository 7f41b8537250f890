"""Each reason says something true. The checks use the oracles and plain enumeration."""

import itertools
import math
from random import Random

import pytest
from support import ROOT

from problems.click import problem as click
from problems.common.game.layouts import random_game
from problems.common.game.rules import opened_cells
from problems.common.grid import all_cells, mines_around
from problems.deduce import problem as deduce
from problems.deduce.board import parse, write
from problems.deduce.reasons import explain_cell as explain_deduction
from problems.hawkins import problem as hawkins


@pytest.mark.parametrize("seed", range(20))
def test_reasons_for_a_click(seed):
    game = random_game(Random(seed), 0.3, 1, 100)
    opened, given = opened_cells(game), click.NOTATION.write(game)
    for cell in all_cells(game.rows, game.columns):
        reason = click.DRAWING.explain(given, cell, "0", math.inf)
        if cell not in opened:
            assert "no opened zero touches it" in reason.text
            assert all(opened.get(near) != 0 for near in game.around(cell))
        elif cell not in game.mines:
            assert reason.marked <= game.mines & set(game.around(cell))
            assert len(reason.marked) == opened[cell]
        if cell in opened and cell != game.click:
            path = click.DRAWING.explain(given, cell, "-1", math.inf).marked
            reached = [game.click]
            for zero in reached:
                reached += [near for near in game.around(zero) if near in path - set(reached)]
            assert set(reached) == path
            assert all(opened[zero] == 0 for zero in path)
            assert not path.isdisjoint(game.around(cell))


def test_a_reason_has_the_words_and_symbols_of_its_statement():
    reason = hawkins.DRAWING.explain("2 3\n..B\n...\n1 1\n", (0, 1), "2", math.inf)
    assert ["".join(row) for row in reason.grid] == [".1B", ".1?"]
    assert "bombs" in reason.text


def can_be(board, clues, cell, mine):
    """Whether some arrangement fits these clues alone and gives the cell this value."""
    partial = [{cell: mine}]
    for clue in sorted(clues):
        around = board.hidden_around(clue)
        ways = [
            {c: c in way for c in around}
            for way in itertools.combinations(around, board.clues[clue])
        ]
        partial = [
            old | way
            for old in partial
            for way in ways
            if all(old.get(c, way[c]) == way[c] for c in way)
        ]
    return bool(partial)


@pytest.mark.parametrize("seed", range(25))
def test_reasons_for_a_deduction(seed):
    text = deduce.generate(Random(seed), 0.3)
    board, answer = parse(text), deduce.solve(text).split("\n")
    for cell in all_cells(board.rows, board.columns):
        truth = answer[cell[0]][cell[1]]
        if truth in "* ":
            clues = explain_deduction(text, cell, ".", math.inf).marked
            assert not can_be(board, clues, cell, truth != "*")
            assert all(can_be(board, clues - {clue}, cell, truth != "*") for clue in clues)
        for claim in "* " if truth == "." else "":
            grid = explain_deduction(text, cell, claim, math.inf).grid
            mines = {(r, c) for r, c in all_cells(board.rows, board.columns) if grid[r][c] == "*"}
            assert all(mines_around(clue, mines) == n for clue, n in board.clues.items())
            assert mines.isdisjoint(board.clues)
            assert (cell in mines) != (claim == "*")


def test_the_long_chain_reaches_the_far_end():
    board = parse((ROOT / "testdata/deduce/hard/chain_along_a_row.in").read_text())
    assert (0, 29) in explain_deduction(write(board), (1, 0), ".", math.inf).marked
