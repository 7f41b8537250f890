"""Minesweeper Click: its text forms and its cases. The game itself is in problems/minefield."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from random import Random

from checker.drawing import Cell, Drawing, Figure, Grid
from problems.minefield.catalogue import common_games
from problems.minefield.game import Game, game_on, opened_cells, smaller_games
from problems.minefield.layouts import drawn, random_game
from problems.minefield.reasons import explain_cell
from problems.minefield.secret import secret_games
from problems.minefield.tiles import COMMON_TILES, tile_css

from .codesignal import driver, function_from

__all__ = ["driver"]

LEAST_SIDE, MOST_SIDE = 2, 100
CLOSED = -1
FORM = "json"
EXPORTS = {"codesignal": function_from}
OWN_EDGES = [("x_is_the_row", drawn(".o. ... *.."))]

ANY_NOTATION = re.compile(
    r"(?:field[=:])?(\[[][truefals,]*\]),?(?:x[=:])?(\d+)[ ,](?:and )?(?:y[=:])?(\d+),?"
)
ALREADY_TIDY = re.compile(r"\[\[(?:true|false), [][truefals, ]*(?<!, )\]\]\n\d+\n\d+\n")


def parse(text: str) -> Game:
    """Also reads the statement's notation, CodeSignal's layout and Python's True and False."""
    head, bracket, tail = text.lower().rpartition("]")
    tail = re.sub(r" ?([=:,]) ?", r"\1", " ".join(tail.split()))
    found = ANY_NOTATION.fullmatch("".join(head.split()) + bracket + tail)
    if not found or "[[[" in found[1]:
        raise ValueError("expected a matrix of true and false, then x, then y")
    field = json.loads(found[1].replace(",]", "]"))
    if not all(isinstance(r, list) and all(isinstance(v, bool) for v in r) for r in field):
        raise ValueError("the matrix must be a list of lists of true and false")
    game = game_on(field, (int(found[2]), int(found[3])))
    if game.click in game.mines:
        raise ValueError("the click is on a mine")
    return game


def write(game: Game) -> str:
    return f"{json.dumps(game.field())}\n{game.click[0]}\n{game.click[1]}\n"


def validate(text: str) -> None:
    game = parse(text)
    if not all(LEAST_SIDE <= side <= MOST_SIDE for side in (game.rows, game.columns)):
        raise ValueError(f"each side must be from {LEAST_SIDE} to {MOST_SIDE}")
    if text != write(game):
        raise ValueError("expected three lines, with one space after each comma and no other")


def tidy_input(text: str) -> str:
    if ALREADY_TIDY.fullmatch(text):
        return text
    try:
        return write(parse(text))
    except ValueError:
        return text


def tidy_answer(text: str, answer: str) -> str:
    """The statement puts `solution(field, x, y) =` before an answer."""
    return answer.rpartition("=")[2].lstrip()


def solve(text: str) -> str:
    game = parse(text)
    opened = opened_cells(game)
    shown = [[opened.get((r, c), CLOSED) for c in range(game.columns)] for r in range(game.rows)]
    return json.dumps(shown) + "\n"


def cases() -> Iterator[tuple[str, str]]:
    yield from ((name, write(game)) for name, game in common_games(Random(1), MOST_SIDE))
    yield from ((f"edge/{name}", write(game)) for name, game in OWN_EDGES)
    yield "beyond/one_cell", write(drawn("o"))
    yield "beyond/single_row", write(drawn("..*...o.."))
    yield "beyond/single_column", write(drawn(". . o . . * ."))


def _secret_cases(rng: Random) -> Iterator[tuple[str, str]]:
    return ((name, write(game)) for name, game in secret_games(rng, MOST_SIDE, OWN_EDGES))


SECRET_CASES = _secret_cases


def generate(rng: Random, size: float) -> str:
    return write(random_game(rng, size, LEAST_SIDE, MOST_SIDE))


def shrink(text: str) -> Iterator[str]:
    return map(write, smaller_games(parse(text)))


def _read_input(text: str) -> Figure:
    game = parse(text)
    grid = [["*" if mine else "." for mine in row] for row in game.field()]
    x, y = game.click
    return Figure(grid, frozenset([game.click]), f"The click is at x = {x}, y = {y}.")


def _read_output(text: str) -> Grid:
    rows = re.findall(r"\[([^][]*)\]", text) or text.strip().split("\n")
    return [row.replace(",", " ").split() for row in rows]


def _explain(text: str, cell: Cell, claimed: str, deadline: float) -> Figure:
    return explain_cell(parse(text), cell, left_closed=claimed == str(CLOSED))


DRAWING = Drawing(
    _read_input,
    _read_output,
    _explain,
    first_index=0,
    tiles={**COMMON_TILES, ".": "open n0", str(CLOSED): "closed"},
    css=tile_css,
)
