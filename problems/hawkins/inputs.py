"""Makes the inputs: the public cases, secret ones, and those of `stress`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from problems.common.game.catalogue import common_games
from problems.common.game.layouts import dealt, drawn, empty, random_game
from problems.common.game.rules import Game, smaller_games
from problems.common.game.secret import secret_games
from problems.common.grid import between, pick

from .text import MOST_SIDE, parse, write

OWN_EDGES = [
    ("one_safe_cell", drawn("o")),
    ("one_bomb", drawn("X")),
    ("single_row", drawn("..*...o..")),
    ("single_column", drawn(". . o . . * .")),
    ("lone_bomb_clicked", drawn("... .X. ...")),
    ("bomb_among_bombs_clicked", drawn("*** *X* ***")),
    ("column_past_the_row_count", drawn("*.....o .......")),
]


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


def secret_cases(rng: Random) -> Iterator[tuple[str, str]]:
    return ((name, write(game)) for name, game in _secret_games(rng))


def generate(rng: Random, size: float) -> str:
    return write(random_game(rng, size, 1, MOST_SIDE))


def shrink(text: str) -> Iterator[str]:
    return map(write, smaller_games(parse(text)))
