"""The first click of a game, which both `click` and `hawkins` are about, and its oracle."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from checker.drawing import Cell
from problems.common.grid import all_cells, chunks, cropped, crops, neighbours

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
        """Return, row by row, whether each cell holds a mine."""
        return [[(r, c) in self.mines for c in range(self.columns)] for r in range(self.rows)]


@dataclass(frozen=True)
class Layout:
    """A game as rows of text, which costs a byte for each cell where a Game costs a hundred.

    Raises ValueError unless the rows are a rectangle that holds the click.
    """

    lines: list[str]
    mine: str  # the symbol for a mine
    click: Cell

    def __post_init__(self) -> None:
        if len(set(map(len, self.lines))) > 1:
            raise ValueError("the rows differ in length")
        if not (0 <= self.click[0] < self.size[0] and 0 <= self.click[1] < self.size[1]):
            raise ValueError("the click is off the board")

    @property
    def size(self) -> tuple[int, int]:
        return len(self.lines), len(self.lines[0]) if self.lines else 0

    def game(self) -> Game:
        mines = (
            (r, c)
            for r, line in enumerate(self.lines)
            for c, symbol in enumerate(line)
            if symbol == self.mine
        )
        return Game(*self.size, frozenset(mines), self.click)


def opened_cells(game: Game) -> dict[Cell, int]:
    """Return what each opened cell shows.

    This checks the solutions, so it does not flood as they do. It merges touching zeros into sets
    by union-find. A cell is open if it was clicked, or touches a zero in the click's set.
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
    """Yield games with fewer rows, columns or mines. A click that is cut out moves next door."""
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
    """Return where the cell lands once only these rows and columns are left."""
    row, column = sum(r < cell[0] for r in rows), sum(c < cell[1] for c in columns)
    return min(row, len(rows) - 1), min(column, len(columns) - 1)
