"""The test games that suit both `click` and `hawkins`, each named for what it tests."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from problems.common.grid import all_cells, neighbours, shuffled

from .layouts import (
    carved,
    dealt,
    drawn,
    empty,
    joined,
    maze,
    serpentine,
    spiral,
    turned,
    zigzag,
)
from .rules import Game

CORNERS = ("top_left", "top_right", "bottom_right", "bottom_left")
DIAGONALS = ("down_right", "down_left", "up_left", "up_right")
SIDES = ("right", "bottom", "left", "top")


def common_games(rng: Random, most: int) -> Iterator[tuple[str, Game]]:
    """Yield each game with its name. `most` is the longest side that the statement allows."""
    yield from ((f"edge/{name}", game) for name, game in edge_games(rng))
    yield from ((f"typical/{name}", game) for name, game in _typical(rng))
    yield from ((f"hard/{name}", game) for name, game in _hard(rng, most))
    yield "beyond/flood_150x250", dealt(rng, 150, 250, 1200)


def edge_games(rng: Random) -> Iterator[tuple[str, Game]]:
    """Yield small games, each of which tests one rule."""
    yield "2x2_no_mines", drawn("o. ..")
    yield "2x2_three_mines", drawn("** *o")
    for count in range(1, 9):
        mines = frozenset(shuffled(rng, neighbours((1, 1), 3, 3))[:count])
        yield f"count_{count}", Game(3, 3, mines, (1, 1))
    for turn in range(4):
        yield f"corner_{CORNERS[turn]}", turned(drawn("o... ...* .*.."), turn)
        yield f"diagonal_only_{DIAGONALS[turn]}", turned(drawn("o..* .... .... *..."), turn)
        # An index that wraps, or runs into the next row, sees the mines on the far side.
        yield f"no_wrap_to_{SIDES[turn]}", turned(drawn("...* o..* ...*"), turn)
    yield "number_beside_zeros", drawn("..... ..... ..o.. ...*.")
    yield "numbers_do_not_spread", drawn("o...*... ........ ....*...")
    yield "sealed_pocket", drawn("o...... ....... ..***** ..*.... ..*.... ..*....")
    yield "seven_beside_a_flood", drawn("o...*** ....*.* .....**")
    yield "five_opened_by_a_flood", drawn("o..* ...* ...* ****")


def _typical(rng: Random) -> Iterator[tuple[str, Game]]:
    yield "beginner", dealt(rng, 9, 9, 10)
    yield "beginner_from_a_corner", dealt(rng, 9, 9, 10, (8, 0))
    yield "intermediate", dealt(rng, 16, 16, 40)
    yield "expert_wide", dealt(rng, 16, 30, 99)
    yield "expert_tall", dealt(rng, 30, 16, 99)
    yield "sparse_wide", dealt(rng, 7, 25, 9, (3, 21))
    yield "sparse_tall", dealt(rng, 25, 7, 9, (21, 3))
    yield "small_serpentine", serpentine(9, 10)
    yield "small_zigzag", zigzag(5, 21)


def _hard(rng: Random, most: int) -> Iterator[tuple[str, Game]]:
    last = most - 1
    yield "largest_no_mines", empty(most, most, (last, last))
    yield "largest_sparse", dealt(rng, most, most, most * most * 3 // 100)
    yield "largest_ragged_flood", dealt(rng, most, most, most * most * 8 // 100, (50, 50))
    full = Game(most, most, frozenset(all_cells(most, most)), (last - 1, last - 1))
    yield "largest_one_safe_cell", replace(full, mines=full.mines - {full.click})
    yield "serpentine_upward", turned(serpentine(most, most), 2)
    yield "serpentine_sideways", turned(serpentine(most, most))
    yield "spiral", spiral(most)
    yield "maze", turned(maze(rng, most, most), 2)
    yield "long_diagonal", carved(most, most, joined([(last, 0), (0, last)]))
    yield "long_zigzag", turned(zigzag(12, most), 2)
    yield "two_long_rows", dealt(rng, 2, most, 1, (1, last))
    yield "two_long_columns", dealt(rng, most, 2, 1, (last, 0))
