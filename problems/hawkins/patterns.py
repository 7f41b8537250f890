"""Tells problems/minefield/patterns how this problem writes a game."""

from __future__ import annotations

import re
from collections.abc import Sequence

from checker.drawing import Grid
from checker.patterns import Ask, Pattern, Trial
from problems.minefield.game import MINE
from problems.minefield.patterns.find import game_patterns
from problems.minefield.patterns.play import GameNotation
from problems.patterns.sheet import Sheet

from .problem import CLOSED, DRAWING, SYMBOLS, solve, write

WORD = re.compile("[a-z]{2}")


def _read_output(text: str, sheet: Sheet) -> Grid:
    """Return the board, also after prompts, or if blanks are its cells or stand between them."""
    lines = text.removesuffix("\n").split("\n")
    packed = [row for line in lines if (row := "".join(line.split()))]
    first, *others = lines[-sheet.rows :]
    after_prompts = [first[-sheet.columns :], *others] if WORD.search(text) else []
    for grid in (packed, lines, after_prompts):
        if list(map(len, grid)) == [sheet.columns] * sheet.rows:
            return grid
    return DRAWING.read_output(text)


NOTATION = GameNotation(
    DRAWING,
    _read_output,
    given_mine="B",
    closed=CLOSED,
    zero=SYMBOLS[0],
    mine=SYMBOLS[MINE],
    starts_with_size=True,
)


def find_patterns(trials: Sequence[Trial], ask: Ask) -> list[Pattern]:
    return game_patterns(NOTATION, write, solve, trials, ask)
