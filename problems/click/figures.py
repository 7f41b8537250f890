"""The figures of the statement and the editorial. `make testdata` draws them."""

from __future__ import annotations

from checker.drawing import Step
from problems.common.figures import sample, steps_of, titled

from .problem import DRAWING


def figures() -> dict[str, list[Step]]:
    steps = steps_of(DRAWING, sample(__file__, 2))
    return {
        "example": titled(steps, {0: "The field", -1: "After the click"}),
        "counts": titled(steps, {0: "The mines", 1: "The counts", -1: "Opened"}),
        "waves": steps[2:-1],
    }
