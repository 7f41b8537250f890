"""Tells problems/minefield/patterns how this problem writes a game."""

from __future__ import annotations

from collections.abc import Sequence

from checker.patterns import Ask, Pattern, Trial
from problems.minefield.patterns.find import game_patterns
from problems.minefield.patterns.play import GameNotation

from .problem import CLOSED, DRAWING, solve, write

NOTATION = GameNotation(
    DRAWING,
    read_output=lambda text, sheet: DRAWING.read_output(text),
    given_mine="*",
    closed=str(CLOSED),
    zero="0",
    mine=None,
    starts_with_size=False,
)


def find_patterns(trials: Sequence[Trial], ask: Ask) -> list[Pattern]:
    return game_patterns(NOTATION, write, solve, trials, ask)
