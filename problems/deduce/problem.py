"""Minesweeper deduction: what the judge needs to know."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from checker.drawing import Cell, Drawing, Figure, Grid, Step
from checker.patterns import Ask, Pattern, Trial
from problems.minefield.grid import one_space_apart, pick, side_for
from problems.minefield.tiles import COMMON_TILES, tile_css, tile_shape

from .board import HIDDEN, MINE, SAFE, parse, write
from .catalogue import boards
from .oracle import Oracle
from .positions import MOST_ARRANGEMENTS, arrangements, played, scattered, smaller_boards
from .reasons import explain_cell
from .secret import secret_boards

MOST_ROWS, MOST_COLUMNS = 16, 30
ADVICE = {
    ("hard", "TLE"): (
        "The boards of the hard group are built against enumeration: few arrangements fit them, "
        "but very many almost do, so listing them cell by cell takes too long. "
        'Read on in problems/deduce/editorial.md, from "1. Enumerate the arrangements".'
    )
}

tidy_input = one_space_apart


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


def solve(text: str) -> str:
    board = parse(text)
    marks = {cell: MINE if mine else SAFE for cell, mine in Oracle(board).forced_cells().items()}
    return "\n".join([*board.lines(marks), ""])


def cases() -> Iterator[tuple[str, str]]:
    return ((name, write(board)) for name, board in boards(MOST_ROWS, MOST_COLUMNS))


def _secret_cases(rng: Random) -> Iterator[tuple[str, str]]:
    return ((name, write(board)) for name, board in secret_boards(rng, MOST_ROWS, MOST_COLUMNS))


SECRET_CASES = _secret_cases


def _patterns(trials: Sequence[Trial], ask: Ask) -> list[Pattern]:
    from .patterns.find import find_patterns  # only a program that fails waits for this

    return find_patterns(trials, ask)


PATTERNS = _patterns


def generate(rng: Random, size: float) -> str:
    rows, columns = side_for(rng, size, 1, MOST_ROWS), side_for(rng, size, 1, MOST_COLUMNS)
    if rows * columns > 40 and rng.random() < 0.25:
        return write(played(rng, rows, columns, rows * columns // 5, pick(rng, (0, 1, 3))))
    density = pick(rng, (0.15, 0.3, 0.4, 0.5, 0.5, 0.85))
    return write(scattered(rng, rows, columns, density, pick(rng, (0.3, 0.4, 0.5, 0.6, 0.8))))


def shrink(text: str) -> Iterator[str]:
    return map(write, smaller_boards(parse(text)))


def _read_input(text: str) -> Figure:
    return Figure(parse(text).lines({}), frozenset(), "")


def _read_output(text: str) -> Grid:
    return text.rstrip("\n").split("\n")


def _explain(text: str, cell: Cell, claimed: str, deadline: float) -> Figure:
    return explain_cell(parse(text), cell, claimed, deadline)


def _steps(text: str, deadline: float) -> list[Step]:
    from .steps import deduction_steps  # only `explain` waits for this

    return deduction_steps(parse(text), deadline)


TILES = {**COMMON_TILES, HIDDEN: "closed", MINE: "flag", SAFE: "safe", "?": "open"}
DRAWING = Drawing(
    _read_input,
    _read_output,
    _explain,
    first_index=1,
    tiles=TILES,
    css=tile_css,
    legend="A flag stands for * (a mine), green for a space (safe), and grey for a dot.",
    steps=_steps,
    shape=lambda symbol: tile_shape(TILES, symbol),
)
