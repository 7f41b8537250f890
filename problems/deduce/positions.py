"""Makes boards that keep the statement's promise, and smaller boards from a board."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from checker.drawing import Cell
from problems.common.game.layouts import dealt
from problems.common.game.rules import opened_cells
from problems.common.grid import (
    all_cells,
    chunks,
    cropped,
    crops,
    neighbours,
    pick,
    scatter,
    shuffled,
)

from .board import Board, revealed
from .counting import MOST_ARRANGEMENTS, arrangements
from .oracle import Oracle


def played(rng: Random, rows: int, columns: int, mines: int, guesses: int) -> Board:
    """Return where a player who reads one clue at a time is stuck, after so many lucky guesses.

    The player guesses on for as long as the position has too many arrangements.
    """
    game = dealt(rng, rows, columns, mines)
    shown = set(opened_cells(game))
    flags: set[Cell] = set()
    while True:
        board = revealed(rows, columns, game.mines, shown)
        while _use_single_clues(board, shown, flags):
            board = revealed(rows, columns, game.mines, shown)
        edge = {near for cell in shown for near in neighbours(cell, rows, columns)}
        lucky = sorted(edge - shown - game.mines)
        if not lucky or (guesses <= 0 and arrangements(board) <= MOST_ARRANGEMENTS):
            return board
        shown.add(pick(rng, lucky))
        guesses -= 1


def _use_single_clues(board: Board, shown: set[Cell], flags: set[Cell]) -> bool:
    """Add to `shown` and `flags` what each clue tells alone. Return whether anything was new."""
    before = len(shown) + len(flags)
    for cell, number in board.clues.items():
        hidden = set(board.hidden_around(cell))
        if len(hidden) == number:
            flags |= hidden
        elif len(hidden & flags) == number:
            shown |= hidden - flags
    return len(shown) + len(flags) > before


def thinned(rng: Random, rows: int, columns: int, density: float, most: int) -> Board:
    """Return a board with few clues and at most `most` arrangements.

    It reveals every safe cell, and then hides each clue that can be spared.
    """
    cells = all_cells(rows, columns)
    board = revealed(rows, columns, scatter(rng, cells, density), cells)
    for cell in shuffled(rng, board.clues):
        fewer = replace(board, clues={c: n for c, n in board.clues.items() if c != cell})
        if arrangements(fewer, most) <= most:
            board = fewer
    return board


def scattered(rng: Random, rows: int, columns: int, density: float, share: float) -> Board:
    """Return a board with this share of its safe cells revealed, or more if the promise needs."""
    cells = all_cells(rows, columns)
    mines = scatter(rng, cells, density)
    order = shuffled(rng, (cell for cell in cells if cell not in mines))
    board = revealed(rows, columns, mines, order)
    for percent in range(90, round(share * 100) - 1, -10):
        fewer = revealed(rows, columns, mines, order[: (len(order) * percent + 99) // 100])
        if arrangements(fewer) > MOST_ARRANGEMENTS:
            break
        board = fewer
    return board


def smaller_boards(board: Board) -> Iterator[Board]:
    """Yield boards with fewer rows, columns, clues or mines.

    The mines are those of one arrangement, so the clues that are counted anew still fit.
    """
    oracle = Oracle(board)
    found = oracle.find(oracle.start(oracle.everything), oracle.everything) or {}
    mines = frozenset(cell for cell, mine in found.items() if mine)
    for rows, columns in crops(board.rows, board.columns):
        shown = cropped(board.clues, rows, columns)
        yield revealed(len(rows), len(columns), cropped(mines, rows, columns), shown)
        kept = [
            board.clues[cell]
            for cell in sorted(board.clues)
            if cell[0] in rows and cell[1] in columns
        ]
        yield Board(len(rows), len(columns), {c: kept[i] for i, c in enumerate(sorted(shown))})
    for gone in chunks(sorted(board.clues)):
        yield revealed(board.rows, board.columns, mines, board.clues.keys() - set(gone))
    for gone in chunks(sorted(mines)):
        yield revealed(board.rows, board.columns, mines.difference(gone), board.clues)
