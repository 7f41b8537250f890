"""Fresh games for `grade --secret`, which test what those of catalogue.py test.

None is a public game or a mirror image of one, except where the board has a single cell. Each
group catches the same mistakes as the public one, so that a program's mark does not hang on luck.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from problems.common.grid import all_cells, between, margins, pick

from .catalogue import edge_games
from .layouts import (
    carved,
    dealt,
    empty,
    joined,
    maze,
    serpentine,
    spiral,
    turned,
    zigzag,
)
from .rules import Game, opened_cells

WIDEST_MARGIN = 3  # an edge case stays small enough to check by hand


def secret_games(
    rng: Random, most: int, more_edges: Iterable[tuple[str, Game]]
) -> Iterator[tuple[str, Game]]:
    """Yield named games with sides up to `most`. `more_edges` are one problem's own edge cases."""
    taken: set[Game] = set()
    for name, game in [*edge_games(rng), *more_edges]:
        fresh = _widened(rng, game)
        while fresh in taken:
            fresh = _widened(rng, game)
        taken.add(fresh)
        yield f"edge/{name.removeprefix('2x2_')}", fresh
    mine, click = pick(rng, [((0, 0), (1, 1)), ((0, 1), (0, 0)), ((1, 0), (0, 1))])
    yield "edge/2x2_one_mine", Game(2, 2, frozenset([mine]), click)
    yield from ((f"typical/{name}", game) for name, game in _typical(rng))
    yield from ((f"hard/{name}", game) for name, game in _hard(rng, most))


def _widened(rng: Random, game: Game) -> Game:
    """Return the game with its outer rows and columns repeated, on the sides away from the click.

    A zero stays a zero, a wall still reaches the edge, and a click in a corner stays there.
    """
    top, bottom, left, right = margins(rng, game.rows, game.columns, [game.click], WIDEST_MARGIN)
    rows = [0] * top + list(range(game.rows)) + [game.rows - 1] * bottom
    columns = [0] * left + list(range(game.columns)) + [game.columns - 1] * right
    cells = all_cells(len(rows), len(columns))
    mines = frozenset((r, c) for r, c in cells if (rows[r], columns[c]) in game.mines)
    return Game(len(rows), len(columns), mines, (game.click[0] + top, game.click[1] + left))


def _typical(rng: Random) -> Iterator[tuple[str, Game]]:
    yield "beginner", dealt(rng, 9, 9, 10)
    yield "beginner_from_a_corner", dealt(rng, 9, 9, 10, (8, 0))
    yield "intermediate", _with_a_small_flood(rng, 16, 16, 40)
    yield "expert_wide", _with_a_small_flood(rng, 16, 30, 99)
    yield "expert_tall", _with_a_small_flood(rng, 30, 16, 99)
    below = dealt(rng, 4, 28, 9).mines  # under four clear rows, which the flood runs along
    click = between(rng, 0, 2), between(rng, 25, 27)
    yield "sparse_wide", Game(8, 28, frozenset((r + 4, c) for r, c in below), click)
    yield "sparse_tall", dealt(rng, 25, 7, 9, (between(rng, 15, 24), between(rng, 0, 6)))
    yield "small_serpentine", serpentine(between(rng, 9, 11), between(rng, 11, 16))
    yield "small_zigzag", zigzag(between(rng, 5, 7), between(rng, 22, 30))


def _with_a_small_flood(rng: Random, rows: int, columns: int, mines: int) -> Game:
    """Deal until no two opened cells have the same digits, as (1, 10) and (11, 0) do.

    In the public cases, only the `hard` group catches a program that confuses those.
    """
    while True:
        game = dealt(rng, rows, columns, mines)
        opened = opened_cells(game)
        if len({f"{r}{c}" for r, c in opened}) == len(opened):
            return game


def _hard(rng: Random, most: int) -> Iterator[tuple[str, Game]]:
    def inside() -> int:
        return between(rng, 2, most - 3)

    def nearly_most() -> int:
        return between(rng, most - 12, most - 1)

    last = most - 1
    yield "largest_no_mines", empty(most, most, (last, inside()))
    yield "largest_sparse", dealt(rng, most, most, most * most * 3 // 100)
    yield "largest_ragged_flood", dealt(rng, most, most, most * most * 8 // 100)
    full = Game(most, most, frozenset(all_cells(most, most)), (inside(), inside()))
    yield "largest_one_safe_cell", replace(full, mines=full.mines - {full.click})
    yield "serpentine_upward", turned(serpentine(most, nearly_most()), 2)
    yield "serpentine_sideways", turned(serpentine(nearly_most(), most))
    yield "spiral", spiral(nearly_most())
    yield "maze", turned(maze(rng, most, most), 2)
    yield "long_diagonal", carved(most, most, joined([(last, 0), (0, nearly_most() - 1)]))
    yield "long_zigzag", turned(zigzag(between(rng, 9, 16), nearly_most()), 2)
    yield "two_long_rows", dealt(rng, 2, most, 2, (1, last))
    yield "two_long_columns", dealt(rng, most, 2, 2, (last, 0))
