"""Makes the inputs, and checks that one keeps the statement's promises."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from problems.common.grid import pick, side_for

from .board import parse, write
from .catalogue import boards
from .counting import MOST_ARRANGEMENTS, arrangements
from .positions import played, scattered, smaller_boards
from .secret import secret_boards

MOST_ROWS, MOST_COLUMNS = 16, 30


def validate(text: str) -> None:
    board = parse(text)
    if board.rows > MOST_ROWS or board.columns > MOST_COLUMNS:
        raise ValueError(f"the board may be {MOST_COLUMNS} wide and {MOST_ROWS} high at most")
    if text != write(board):
        raise ValueError("extra blanks, a missing newline or a number with leading zeros")
    count = arrangements(board)
    if count == 0:
        raise ValueError("no arrangement of mines fits the clues")
    if count > MOST_ARRANGEMENTS:
        raise ValueError(f"more than {MOST_ARRANGEMENTS} arrangements fit the clues")


def cases() -> Iterator[tuple[str, str]]:
    return ((name, write(board)) for name, board in boards(MOST_ROWS, MOST_COLUMNS))


def secret_cases(rng: Random) -> Iterator[tuple[str, str]]:
    return ((name, write(board)) for name, board in secret_boards(rng, MOST_ROWS, MOST_COLUMNS))


def generate(rng: Random, size: float) -> str:
    rows, columns = side_for(rng, size, 1, MOST_ROWS), side_for(rng, size, 1, MOST_COLUMNS)
    if rows * columns > 40 and rng.random() < 0.25:
        return write(played(rng, rows, columns, rows * columns // 5, pick(rng, (0, 1, 3))))
    density = pick(rng, (0.15, 0.3, 0.4, 0.5, 0.5, 0.85))
    return write(scattered(rng, rows, columns, density, pick(rng, (0.3, 0.4, 0.5, 0.6, 0.8))))


def shrink(text: str) -> Iterator[str]:
    return map(write, smaller_boards(parse(text)))
