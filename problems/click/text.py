"""Reads and writes the inputs and the answers."""

from __future__ import annotations

import functools
import json
import re
import sys
from collections.abc import Iterable
from itertools import islice

from checker.drawing import Cell, Grid
from problems.common.game.notation import Notation
from problems.common.game.rules import Game, Layout, opened_cells

LEAST_SIDE, MOST_SIDE = 2, 100
CLOSED = -1

ANY_NOTATION = re.compile(
    r"(?:field[=:])?(\[[][truefals,]*\]),?(?:x[=:])?(\d+)[ ,](?:and )?(?:y[=:])?(\d+),?"
)
ALREADY_TIDY = re.compile(r"\[\[(?:true|false), [][truefals, ]*(?<!, )\]\]\n\d+\n\d+\n")
NO_BLANKS = {code: None for code in range(0x3001) if chr(code).isspace()}  # U+3000 is the last
PIECE = re.compile(r".{1,10000}\S*", re.DOTALL)  # of a long row; it ends between words
MOST_ROWS_READ = 100_000  # of an output; a row costs far more memory than a cell


@functools.lru_cache(maxsize=1)  # a report reads its one input several times
def _layout(text: str) -> Layout:
    """Read an input, also in the statement's notation, in CodeSignal's or in Python's.

    It works on whole rows and never on single cells, so that a huge field is read quickly.
    """
    end = text.rfind("]") + 1
    tail = re.sub(r" ?([=:,]) ?", r"\1", " ".join(text[end:].split()))
    found = ANY_NOTATION.fullmatch((text[:end].translate(NO_BLANKS) + tail).lower())
    if not found or "[[[" in found[1]:
        raise ValueError("expected a matrix of true and false, then x, then y")
    matrix = found[1].replace("true", "*").replace("false", ".").replace(",]", "]")
    rows = matrix.removeprefix("[[").removesuffix("]]").split("],[")
    lines = [row.replace(",", "") for row in rows]
    if any(line.strip("*.") for line in lines) or rows != [",".join(line) for line in lines]:
        raise ValueError("the matrix must be a list of lists of true and false")
    x, y = int(found[2]), int(found[3])
    layout = Layout(lines, "*", (x, y))
    if lines[x][y] == "*":
        raise ValueError("the click is on a mine")
    return layout


def parse(text: str) -> Game:
    return _layout(text).game()


def write(game: Game) -> str:
    return _written(game.field(), game.click)


def _written(field: Iterable[list[bool]], click: Cell) -> str:
    return f"[{', '.join(map(json.dumps, field))}]\n{click[0]}\n{click[1]}\n"


def validate(text: str) -> None:
    game = parse(text)
    if not all(LEAST_SIDE <= side <= MOST_SIDE for side in (game.rows, game.columns)):
        raise ValueError(f"each side must be from {LEAST_SIDE} to {MOST_SIDE}")
    if text != write(game):
        raise ValueError("expected three lines, with one space after each comma and no other")


def tidy_input(text: str) -> str:
    """Return the input in the statement's form, or unchanged if it cannot be read."""
    if ALREADY_TIDY.fullmatch(text):
        return text
    try:
        layout = _layout(text)
    except ValueError:
        return text
    return _written(([symbol == "*" for symbol in line] for line in layout.lines), layout.click)


def tidy_answer(text: str, answer: str) -> str:
    """Return the answer without the `solution(field, x, y) =` that the site puts before it."""
    return answer.rpartition("=")[2].lstrip()


def solve(text: str) -> str:
    game = parse(text)
    opened = opened_cells(game)
    shown = [[opened.get((r, c), CLOSED) for c in range(game.columns)] for r in range(game.rows)]
    return json.dumps(shown) + "\n"


def _read_output(text: str) -> Grid:
    """Return the words in each pair of brackets, or on each line if there is no such pair."""
    bracketed = [found[1] for found in islice(re.finditer(r"\[([^][]*)\]", text), MOST_ROWS_READ)]
    return [_words(row) for row in bracketed or text.strip().split("\n", MOST_ROWS_READ)]


def _words(row: str) -> list[str]:
    """Split a row at commas and blanks, a piece at a time, and let equal words share a string."""
    words: list[str] = []
    for piece in PIECE.finditer(row.replace(",", " ")):
        words += map(sys.intern, piece[0].split())
    return words


NOTATION = Notation(
    _layout,
    write,
    solve,
    _read_output,
    find_board=lambda text, rows, columns: _read_output(text),
    given_mine="*",
    spelling={"*": "true", ".": "false"},
    mine=None,
    closed=str(CLOSED),
    zero="0",
    first_index=0,
    starts_with_size=False,
    where="The click is at x = {}, y = {}.",
    words={},
)
