"""What a problem about boards tells the judge, so that answers and failures can be drawn.

Exported validators carry this file and may run on Python 3.9, as the problems' own
code does. It imports nothing else of the judge.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

Cell = tuple[int, int]  # row and column, from 0
Grid = Sequence[Sequence[str]]  # the symbol in each cell
TILE = 24  # the side of a cell, in SVG


@dataclass(frozen=True)
class Figure:
    """A board, the cells to point at, and a sentence or two about it."""

    grid: Grid
    marked: frozenset[Cell]
    text: str


@dataclass(frozen=True)
class Step:
    """One step on the way to an answer: the board after it, and what happened."""

    title: str
    grid: Grid  # a rectangle, or empty for a step of words alone
    text: str
    marked: frozenset[Cell] = frozenset()  # the cells that the step looks at
    changed: frozenset[Cell] = frozenset()  # the cells that it settles


@dataclass(frozen=True)
class Drawing:
    """How to read and draw a problem whose input, answer and reasons are boards of one size.

    `explain(input, cell, claimed, deadline)` says why the cell is not the claimed symbol.
    It raises TimeoutError once time.monotonic() passes the deadline.
    """

    read_input: Callable[[str], Figure]  # raises ValueError if the input is no board
    read_output: Callable[[str], Grid]  # accepts anything that a program may print
    explain: Callable[[str, Cell, str, float], Figure]
    first_index: int  # what the statement calls the first row and the first column
    tiles: Mapping[str, str]  # each symbol that a board may have, with a name for how it looks
    css: Callable[[], str] = str  # not used: pages draw with `shape`
    legend: str = ""  # for a page, where the tiles do not explain themselves
    # For `explain`. `steps(input, deadline)` raises ValueError if the input has no answer. Once
    # time.monotonic() passes the deadline, it ends with a step that says what is left out.
    steps: Callable[[str, float], Sequence[Step]] | None = None
    shape: Callable[[str], str] | None = None  # SVG for a symbol, in a square of side TILE
