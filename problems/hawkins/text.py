"""Reads and writes the inputs and the answers."""

from __future__ import annotations

import re

from checker.drawing import Grid
from problems.common.game.notation import Notation
from problems.common.game.rules import MINE, Game, Layout, opened_cells
from problems.common.grid import one_space_apart

MOST_SIDE = 100
CLOSED = "?"
SYMBOLS = {0: ".", MINE: "B", **{count: str(count) for count in range(1, 9)}}
WORDS = {
    "mine": "bomb",
    "A safe cell": "An empty cell",
    "a safe cell": "an empty cell",
    "safe cell": "empty cell",
    "an opened": "a revealed",
    "opened": "revealed",
    "opening": "revealing",
    "open": "reveal",
    "closed": "hidden",
    "clicked": "picked",
    "click": "move",
    "zero": '"." cell',
}

tidy_input = one_space_apart


def _layout(text: str) -> Layout:
    words = text.split()
    if len(words) < 5 or not all(word.isdecimal() for word in words[:2] + words[-2:]):
        raise ValueError("expected the size, the rows and the move")
    rows, columns, *board, y, x = words
    if any(row.strip(".B") for row in board):
        raise ValueError("a cell is neither '.' nor 'B'")
    layout = Layout(board, "B", (int(y) - 1, int(x) - 1))
    if layout.size != (int(rows), int(columns)):
        raise ValueError("the board does not have the stated size")
    return layout


def parse(text: str) -> Game:
    return _layout(text).game()


def write(game: Game) -> str:
    rows = ["".join("B" if mine else "." for mine in row) for row in game.field()]
    move = f"{game.click[0] + 1} {game.click[1] + 1}"
    return "\n".join([f"{game.rows} {game.columns}", *rows, move, ""])


def validate(text: str) -> None:
    game = parse(text)
    if max(game.rows, game.columns) > MOST_SIDE:
        raise ValueError(f"each side must be from 1 to {MOST_SIDE}")
    if text != write(game):
        raise ValueError("extra blanks, a missing newline or a number with leading zeros")


def tidy_answer(text: str, answer: str) -> str:
    return one_space_apart(answer)


def solve(text: str) -> str:
    game = parse(text)
    opened = opened_cells(game)
    return "".join(
        "".join(SYMBOLS[opened[r, c]] if (r, c) in opened else CLOSED for c in range(game.columns))
        + "\n"
        for r in range(game.rows)
    )


def _read_output(text: str) -> Grid:
    return [line.rstrip(" \t\r") for line in text.split("\n") if line.strip(" \t\r")]


def _find_board(text: str, rows: int, columns: int) -> Grid:
    """Return the board, also after prompts, or if blanks are its cells or stand between them."""
    lines = text.removesuffix("\n").split("\n")
    packed = [row for line in lines if (row := "".join(line.split()))]
    first, *others = lines[-rows:]
    after_prompts = [first[-columns:], *others] if re.search("[a-z]{2}", text) else []
    for grid in (packed, lines, after_prompts):
        if list(map(len, grid)) == [columns] * rows:
            return grid
    return _read_output(text)


NOTATION = Notation(
    _layout,
    write,
    solve,
    _read_output,
    _find_board,
    given_mine="B",
    spelling={},
    mine=SYMBOLS[MINE],
    closed=CLOSED,
    zero=SYMBOLS[0],
    first_index=1,
    starts_with_size=True,
    where="The move is at row {}, column {}.",
    words=WORDS,
)
