"""Minesweeper Deduction."""

from checker.drawing import Drawing
from problems.common.grid import one_space_apart
from problems.common.lazy import lazy
from problems.common.tiles import COMMON_TILES, tile_shape

from .board import HIDDEN, MINE, SAFE, read_input, read_output, tidy_answer

__all__ = ["tidy_answer"]

tidy_input = one_space_apart
solve = lazy(f"{__package__}.oracle", "solve")
validate = lazy(f"{__package__}.inputs", "validate")
cases = lazy(f"{__package__}.inputs", "cases")
generate = lazy(f"{__package__}.inputs", "generate")
shrink = lazy(f"{__package__}.inputs", "shrink")
SECRET_CASES = lazy(f"{__package__}.inputs", "secret_cases")
PATTERNS = lazy(f"{__package__}.slips.find", "find_patterns")
ADVICE = {
    ("typical", "TLE"): (
        "A board of the typical group can have dozens of hidden cells beside clues, and each one "
        "doubles the ways to place mines. There is no time to try them all: a search must give up "
        "a guess as soon as some clue cannot be met."
    ),
    ("hard", "TLE"): (
        "The boards of the hard group are built against enumeration: few arrangements fit them, "
        "but very many almost do, so listing them cell by cell takes too long. "
        'Read on in problems/deduce/editorial.md, from "1. Enumerate the arrangements".'
    ),
}
TILES = {**COMMON_TILES, HIDDEN: "closed", MINE: "flag", SAFE: "safe", "?": "open"}
DRAWING = Drawing(
    read_input,
    read_output,
    explain=lazy(f"{__package__}.reasons", "explain_cell"),
    first_index=1,
    tiles=TILES,
    legend="A flag stands for * (a mine), green for a space (safe), and grey for a dot.",
    steps=lazy(f"{__package__}.steps", "deduction_steps"),
    shape=lambda symbol: tile_shape(TILES, symbol),
)
