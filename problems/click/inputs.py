"""Makes the inputs: the public cases, secret ones, and those of `stress`."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from problems.common.game.catalogue import common_games
from problems.common.game.layouts import drawn, random_game
from problems.common.game.rules import smaller_games
from problems.common.game.secret import secret_games

from .text import LEAST_SIDE, MOST_SIDE, parse, write

OWN_EDGES = [("x_is_the_row", drawn(".o. ... *.."))]


def cases() -> Iterator[tuple[str, str]]:
    yield from ((name, write(game)) for name, game in common_games(Random(1), MOST_SIDE))
    yield from ((f"edge/{name}", write(game)) for name, game in OWN_EDGES)
    yield "beyond/one_cell", write(drawn("o"))
    yield "beyond/single_row", write(drawn("..*...o.."))
    yield "beyond/single_column", write(drawn(". . o . . * ."))


def secret_cases(rng: Random) -> Iterator[tuple[str, str]]:
    return ((name, write(game)) for name, game in secret_games(rng, MOST_SIDE, OWN_EDGES))


def generate(rng: Random, size: float) -> str:
    return write(random_game(rng, size, LEAST_SIDE, MOST_SIDE))


def shrink(text: str) -> Iterator[str]:
    return map(write, smaller_games(parse(text)))
