"""The figures of the statement and the editorial. `make testdata` draws them."""

from __future__ import annotations

from dataclasses import replace

from checker.drawing import Step
from problems.common.figures import sample, steps_of, titled

from .problem import DRAWING
from .text import CLOSED

THROUGH_A_CORNER = "4 5\n...B.\n.....\n.....\nB....\n1 1\n"


def figures() -> dict[str, list[Step]]:
    game = steps_of(DRAWING, sample(__file__, 1))
    bombs, after = titled(game, {0: "Where the bombs are", -1: "After the move"})
    before = replace(bombs, title="Before the move", grid=[CLOSED * len(r) for r in bombs.grid])
    steps = steps_of(DRAWING, THROUGH_A_CORNER)
    return {
        "example": [bombs, before, after],
        "counts": titled(steps, {0: "The bombs", 1: "The counts", -1: "Revealed"}),
        "waves": steps[3:-1],
    }
