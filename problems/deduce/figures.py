"""The figures of the statement, the editorial and the README. `make testdata` draws them."""

from __future__ import annotations

from checker.drawing import Step
from problems.common.figures import sample, steps_of, titled

from .problem import DRAWING

THREE_CLUES = "4 2\n1.2.\n...1\n"
EACH_KIND = "6 4\n....31\n.1....\n0..4.2\n.1..1.\n"


def figures() -> dict[str, list[Step]]:
    first, third = (steps_of(DRAWING, sample(__file__, number)) for number in (1, 3))
    kinds = steps_of(DRAWING, EACH_KIND)
    return {
        "example": titled(first, {0: "The input", -1: "The output"}),
        "pair": third[:-1],
        "three_clues": steps_of(DRAWING, THREE_CLUES)[1:-1],
        "steps": kinds[1:4],
    }
