"""Chooses the part of a board to show, and draws it as text. svg.py draws it for a page."""

from collections.abc import Iterable
from dataclasses import dataclass

from checker.base.console import paint
from checker.base.text import printable, shorten
from checker.drawing import Cell, Grid, Step


@dataclass(frozen=True)
class Window:
    rows: range
    columns: range


def symbol_at(grid: Grid, cell: Cell) -> str:
    """Return the cell's symbol, or "" if the grid has no such cell."""
    row = grid[cell[0]] if cell[0] < len(grid) else ""
    return row[cell[1]] if cell[1] < len(row) else ""


def size_of(*grids: Grid) -> Cell:
    """Return the rows and columns that hold each of the grids."""
    return max(map(len, grids)), max((len(row) for grid in grids for row in grid), default=0)


def visible(symbol: str) -> str:
    """Return a cell's symbol, safe to show and with a space made visible."""
    return shorten(printable(symbol), 12).replace(" ", "␣")


def window_on(cells: Iterable[Cell], size: Cell, most: Cell) -> Window:
    """Return at most `most` of a board: around all the cells or, if too far apart, the first."""

    def span(places: tuple[int, ...], size: int, most: int) -> range:
        size = max(size, places[0] + 1)
        fits = max(places) - min(places) < most
        centre = (min(places) + max(places) + 1) // 2 if fits else places[0]
        start = max(0, min(centre - most // 2, size - most))
        return range(start, min(size, start + most))

    places = zip(*(list(cells) or [(0, 0)]), strict=True)
    return Window(*map(span, places, size, most))


def crop_note(size: Cell, window: Window, first: int) -> str:
    """Say which part of a board the window shows. It is empty if that is all of it."""
    if len(window.rows) >= size[0] and len(window.columns) >= size[1]:
        return ""
    rows, columns = (
        f"{shown[0] + first}-{shown[-1] + first}" + (f" of {total}" if shown.stop <= total else "")
        for shown, total in zip((window.rows, window.columns), size, strict=True)
    )
    return f"Showing rows {rows}, columns {columns}."


def text_board(step: Step, window: Window, first: int, colour: str) -> list[str]:
    """Return the numbers of the columns, and the rows.

    Changed cells are in [brackets] and marked ones in (parentheses), so colour is not needed.
    """
    cells = [(r, c) for r in window.rows for c in window.columns]
    symbols = {cell: visible(symbol_at(step.grid, cell)) for cell in cells}
    width = max(map(len, symbols.values()), default=0) or 1
    margin = len(str(window.rows.stop - 1 + first))
    ruler = (str(c + first)[-width - 1 :].rjust(width + 1) for c in window.columns)
    lines = [" " * (margin + 1) + paint(" ".join(ruler), "dim")]
    for r in window.rows:
        line = paint(str(r + first).rjust(margin), "dim") + " "
        for c in window.columns:
            symbol = symbols[r, c].rjust(width)
            if (r, c) in step.changed:
                line += paint(f"[{symbol}]", colour)
            else:
                line += paint(f"({symbol})", "marked") if (r, c) in step.marked else f" {symbol} "
        lines.append(line.rstrip())
    return lines
