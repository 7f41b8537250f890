"""Minesweeper Click. The game itself is in problems/common/game."""

from problems.common.advice import FLOOD_ADVICE
from problems.common.lazy import lazy
from problems.common.tiles import COMMON_TILES

from .codesignal import driver, function_from
from .text import NOTATION, solve, tidy_answer, tidy_input, validate

__all__ = ["driver", "solve", "tidy_answer", "tidy_input", "validate"]

cases = lazy(f"{__package__}.inputs", "cases")
generate = lazy(f"{__package__}.inputs", "generate")
shrink = lazy(f"{__package__}.inputs", "shrink")
SECRET_CASES = lazy(f"{__package__}.inputs", "secret_cases")
ADVICE = FLOOD_ADVICE
PATTERNS = lazy("problems.common.game_slips.find", "find_patterns", NOTATION)
TILES = {".": "open", "false": "open", "true": "mine", NOTATION.closed: "closed"}
DRAWING = NOTATION.drawing({**COMMON_TILES, **TILES})
FORM = "json"
EXPORTS = {"codesignal": function_from}
