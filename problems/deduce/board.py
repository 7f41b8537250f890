"""A partly revealed board, and its text form."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass

from checker.drawing import Cell, Figure, Grid
from problems.common.grid import mines_around, neighbours

HIDDEN, MINE, SAFE = ".", "*", " "


@dataclass(frozen=True)
class Board:
    rows: int
    columns: int
    clues: Mapping[Cell, int]

    def hidden_around(self, cell: Cell) -> list[Cell]:
        return [n for n in neighbours(cell, self.rows, self.columns) if n not in self.clues]

    def lines(self, marks: Mapping[Cell, str]) -> list[str]:
        """Return the rows, with these symbols in place of some hidden cells."""
        symbols = {**marks, **{cell: str(number) for cell, number in self.clues.items()}}
        return [
            "".join(symbols.get((r, c), HIDDEN) for c in range(self.columns))
            for r in range(self.rows)
        ]


def revealed(rows: int, columns: int, mines: AbstractSet[Cell], shown: Iterable[Cell]) -> Board:
    """Return the board with these mines, on which each safe cell of `shown` is revealed."""
    safe = sorted(cell for cell in shown if cell not in mines)
    return Board(rows, columns, {cell: mines_around(cell, mines) for cell in safe})


def parse(text: str) -> Board:
    words = text.split()
    if len(words) < 3 or not all(word.isdecimal() for word in words[:2]):
        raise ValueError("expected the width, the height and the rows")
    columns, rows, lines = int(words[0]), int(words[1]), words[2:]
    if len(lines) != rows or any(len(line) != columns for line in lines):
        raise ValueError("the board does not have the stated width and height")
    if any(line.strip(".012345678") for line in lines):
        raise ValueError("a cell is neither '.' nor a digit from 0 to 8")
    clues = {(r, c): int(s) for r, line in enumerate(lines) for c, s in enumerate(line) if s != "."}
    return Board(rows, columns, clues)


def write(board: Board) -> str:
    return "\n".join([f"{board.columns} {board.rows}", *board.lines({}), ""])


def tidy_answer(text: str, answer: str) -> str:
    """Put back the safe cells that an editor strips from the ends of rows."""
    rows = text.split()[2:]
    lines = [line.rstrip() for line in answer.rstrip().split("\n")]
    if not rows or len(lines) > len(rows):
        return answer
    lines += [""] * (len(rows) - len(lines))
    # Only a hidden cell can have been a space.
    if any(rows[r][len(line) :].strip(HIDDEN) for r, line in enumerate(lines)):
        return answer
    return "".join(line.ljust(len(rows[0])) + "\n" for line in lines)


def read_input(text: str) -> Figure:
    return Figure(parse(text).lines({}), frozenset(), "")


def read_output(text: str) -> Grid:
    return text.rstrip("\n").split("\n")
