"""The first click of a game, which both `click` and `hawkins` are about, and its oracle."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from checker.drawing import Cell
from problems.minefield.grid import all_cells, chunks, cropped, crops, neighbours

MINE = 9  # what an opened mine shows, in place of a count
NEARLY_SMALLEST = 25  # cells; up to here shrinking can afford to try every click


@dataclass(frozen=True)
class Game:
    rows: int
    columns: int
    mines: frozenset[Cell]
    click: Cell

    def around(self, cell: Cell) -> list[Cell]:
        return neighbours(cell, self.rows, self.columns)

    def field(self) -> list[list[bool]]:
        return [[(r, c) in self.mines for c in range(self.columns)] for r in range(self.rows)]


def game_on(field: list[list[bool]], click: Cell) -> Game:
    """Raises ValueError unless the field is a rectangle that holds the click."""
    rows, columns = len(field), len(field[0]) if field else 0
    if any(len(row) != columns for row in field):
        raise ValueError("the rows differ in length")
    if not (0 <= click[0] < rows and 0 <= click[1] < columns):
        raise ValueError("the click is off the board")
    mines = frozenset((r, c) for r, row in enumerate(field) for c, mine in enumerate(row) if mine)
    return Game(rows, columns, mines, click)


def opened_cells(game: Game) -> dict[Cell, int]:
    """What each opened cell shows.

    Nothing is flooded, as the solutions do. Touching zeros are merged into sets by union-find,
    and a cell is open if it was clicked or touches a zero in the click's set.
    """
    if game.click in game.mines:
        return {game.click: MINE}
    counts = Counter(near for mine in game.mines for near in game.around(mine))
    if counts[game.click]:
        return {game.click: counts[game.click]}
    cells = all_cells(game.rows, game.columns)
    parent = {cell: cell for cell in cells if cell not in counts and cell not in game.mines}

    def root(cell: Cell) -> Cell:
        while parent[cell] != cell:
            parent[cell] = parent[parent[cell]]
            cell = parent[cell]
        return cell

    for r, c in list(parent):
        for earlier in ((r, c - 1), (r - 1, c - 1), (r - 1, c), (r - 1, c + 1)):
            if earlier in parent:
                parent[root((r, c))] = root(earlier)
    clicked = root(game.click)
    zeros = {zero for zero in parent if root(zero) == clicked}
    rim = {cell: n for cell, n in counts.items() if not zeros.isdisjoint(game.around(cell))}
    return {**dict.fromkeys(zeros, 0), **rim}


def smaller_games(game: Game) -> Iterator[Game]:
    """With fewer rows, columns or mines. A click that is cut out moves to the next cell."""
    if game.mines:  # a fault that needs a long flood often needs no mine, given the best start
        for corner in product((0, game.rows - 1), (0, game.columns - 1)):
            yield Game(game.rows, game.columns, frozenset(), corner)
    for rows, columns in crops(game.rows, game.columns):
        click = _moved(game.click, rows, columns)
        yield Game(len(rows), len(columns), cropped(game.mines, rows, columns), click)
    for gone in chunks(sorted(game.mines)):
        yield replace(game, mines=game.mines.difference(gone))
    if game.rows * game.columns <= NEARLY_SMALLEST:
        # A line may be there only to hold a mine or the click, so move those and cut again.
        for rows, columns in crops(game.rows, game.columns):
            mines = frozenset(_moved(mine, rows, columns) for mine in game.mines)
            for click in all_cells(len(rows), len(columns)):
                if click not in mines and len(rows) + len(columns) == game.rows + game.columns - 1:
                    yield Game(len(rows), len(columns), mines, click)


def _moved(cell: Cell, rows: list[int], columns: list[int]) -> Cell:
    row, column = sum(r < cell[0] for r in rows), sum(c < cell[1] for c in columns)
    return min(row, len(rows) - 1), min(column, len(columns) - 1)
