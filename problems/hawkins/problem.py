"""Hawkins: its text forms and its cases. The game itself is in problems/minefield."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from checker.drawing import Cell, Drawing, Figure, Grid, Step
from checker.patterns import Ask, Pattern, Trial
from problems.minefield.catalogue import common_games
from problems.minefield.game import MINE, Game, Layout, opened_cells, smaller_games
from problems.minefield.grid import between, one_space_apart, pick
from problems.minefield.layouts import dealt, drawn, empty, random_game
from problems.minefield.reasons import explain_in_time
from problems.minefield.secret import secret_games
from problems.minefield.tiles import COMMON_TILES, tile_css, tile_shape

MOST_SIDE = 100
CLOSED = "?"
SYMBOLS = {0: ".", MINE: "B", **{count: str(count) for count in range(1, 9)}}
OWN_EDGES = [
    ("one_safe_cell", drawn("o")),
    ("one_bomb", drawn("X")),
    ("single_row", drawn("..*...o..")),
    ("single_column", drawn(". . o . . * .")),
    ("lone_bomb_clicked", drawn("... .X. ...")),
    ("bomb_among_bombs_clicked", drawn("*** *X* ***")),
    ("column_past_the_row_count", drawn("*.....o .......")),
]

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


def _games() -> Iterator[tuple[str, Game]]:
    rng = Random(2)
    yield from common_games(rng, MOST_SIDE)
    yield from ((f"edge/{name}", game) for name, game in OWN_EDGES)
    yield "hard/longest_row", empty(1, MOST_SIDE, (0, MOST_SIDE - 1))
    yield "hard/longest_column", empty(MOST_SIDE, 1, (MOST_SIDE - 1, 0))
    crowded = dealt(rng, MOST_SIDE, MOST_SIDE, 2000)
    yield "hard/largest_bomb_clicked", replace(crowded, click=max(crowded.mines))
    yield "beyond/2000_columns", dealt(rng, 5, 2000, 10)
    yield "beyond/2000_rows", dealt(rng, 2000, 5, 10)


def cases() -> Iterator[tuple[str, str]]:
    return ((name, write(game)) for name, game in _games())


def _secret_games(rng: Random) -> Iterator[tuple[str, Game]]:
    yield from secret_games(rng, MOST_SIDE, OWN_EDGES)
    yield "hard/longest_row", empty(1, MOST_SIDE, (0, between(rng, 60, MOST_SIDE - 2)))
    yield "hard/longest_column", empty(MOST_SIDE, 1, (between(rng, 60, MOST_SIDE - 2), 0))
    crowded = dealt(rng, MOST_SIDE, MOST_SIDE, 2000)
    yield "hard/largest_bomb_clicked", replace(crowded, click=pick(rng, sorted(crowded.mines)))


def _secret_cases(rng: Random) -> Iterator[tuple[str, str]]:
    return ((name, write(game)) for name, game in _secret_games(rng))


SECRET_CASES = _secret_cases


def _patterns(trials: Sequence[Trial], ask: Ask) -> list[Pattern]:
    from .patterns import find_patterns  # only a program that fails waits for this

    return find_patterns(trials, ask)


PATTERNS = _patterns


def generate(rng: Random, size: float) -> str:
    return write(random_game(rng, size, 1, MOST_SIDE))


def shrink(text: str) -> Iterator[str]:
    return map(write, smaller_games(parse(text)))


def _read_input(text: str) -> Figure:
    layout = _layout(text)
    where = f"The move is at row {layout.click[0] + 1}, column {layout.click[1] + 1}."
    return Figure(layout.lines, frozenset([layout.click]), where)


def _read_output(text: str) -> Grid:
    return [line.rstrip(" \t\r") for line in text.split("\n") if line.strip(" \t\r")]


def _explain(text: str, cell: Cell, claimed: str, deadline: float) -> Figure:
    return explain_in_time(_layout(text), cell, claimed == CLOSED, deadline)


def _steps(text: str, deadline: float) -> list[Step]:
    from problems.minefield.steps import Notation, flood_steps  # only `explain` waits for this

    notation = Notation("B", CLOSED, ".", "bomb", _read_input(text).text, DRAWING.first_index)
    return flood_steps(_layout(text), notation)


TILES = {**COMMON_TILES, ".": "open n0", "B": "mine", "0": "open"}
DRAWING = Drawing(
    _read_input,
    _read_output,
    _explain,
    first_index=1,
    tiles=TILES,
    css=tile_css,
    steps=_steps,
    shape=lambda symbol: tile_shape(TILES, symbol),
)
