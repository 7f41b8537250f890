"""Why a cell is what it is after the first click."""

from __future__ import annotations

import time

from checker.drawing import Cell, Figure

from .notation import Notation
from .rules import MINE, Game, opened_cells

SECONDS_PER_CELL = 2e-5  # about twice what the slowest reason takes
MOST_CELLS = 100_000  # a reason keeps a few hundred bytes for each


def explain_cell(
    notation: Notation, given: str, cell: Cell, claimed: str, deadline: float
) -> Figure:
    """Return the answer with its mines drawn in, and the reason for what the cell shows.

    Raises TimeoutError at once if the board is too large.
    """
    layout = notation.layout(given)
    cells = layout.size[0] * layout.size[1]
    if cells > MOST_CELLS or time.monotonic() + cells * SECONDS_PER_CELL > deadline:
        raise TimeoutError
    game = layout.game()
    opened = opened_cells(game)
    symbols = {place: str(count or notation.zero) for place, count in opened.items()}
    symbols |= dict.fromkeys(game.mines, notation.given_mine)
    rows, columns = range(game.rows), range(game.columns)
    grid = [[symbols.get((r, c), notation.closed) for c in columns] for r in rows]
    marked, text = _reason(game, opened, cell, left_closed=claimed == notation.closed)
    return Figure(grid, frozenset(marked), notation.worded(text))


def _reason(
    game: Game, opened: dict[Cell, int], cell: Cell, left_closed: bool
) -> tuple[list[Cell], str]:
    """Return the cells to mark, and the sentence that refers to them."""
    if cell not in opened:
        text = "It stays closed: it was not clicked, and no opened zero touches it."
        if opened[game.click] == 0:
            return game.around(cell), f"{text} Its neighbours are marked."
        return [game.click], f"{text} The marked click is not on a zero, so it opens only itself."
    if opened[cell] == MINE:
        return [], "It was clicked and holds a mine, which is shown."
    if left_closed and cell != game.click:
        text = "It is opened: the marked path of zeros leads from the click to a cell beside it."
        return _path_of_zeros(game, opened, cell), text
    mines = [near for near in game.around(cell) if near in game.mines]
    text = f"It counts the marked mines around it: {len(mines)}."
    if not mines:
        text = "It is a zero: no mine is around it."
    return mines, f"It was clicked, so it is opened. {text}" if left_closed else text


def _path_of_zeros(game: Game, opened: dict[Cell, int], cell: Cell) -> list[Cell]:
    """Return a shortest path of zeros from the click to a neighbour of the cell."""
    came_from = {game.click: game.click}
    queue = [game.click]
    for zero in queue:
        for near in game.around(zero):
            if near not in came_from:
                came_from[near] = zero
                if opened[near] == 0:
                    queue.append(near)
    path = [came_from[cell]]
    while path[-1] != game.click:
        path.append(came_from[path[-1]])
    return path
