"""The parts of a board that a wrong test of the bounds leaves out."""

from __future__ import annotations

import functools
from collections.abc import Callable

from .cell_sets import AROUND, Cells, Frame, Offset, able_to_step, union

Place = Callable[[Frame], Cells]


def _unable_to_step(*steps: Offset) -> Place:
    @functools.lru_cache(maxsize=256)
    def place(frame: Frame) -> Cells:
        return union(frame.all & ~able_to_step(frame, step) for step in steps)

    return place


def outside_the_square(frame: Frame) -> Cells:
    """Return what is left of the board once the largest square is cut from its top left."""
    side = min(frame)
    return frame.all & ~able_to_step(frame, (frame.rows - side, frame.columns - side))


ON_THE_EDGE = _unable_to_step(*AROUND)
# The smaller places come first, so that the first one that fits says the most.
PLACES: dict[str, Place] = {
    "in the first row": _unable_to_step((-1, 0)),
    "in the last row": _unable_to_step((1, 0)),
    "in the first column": _unable_to_step((0, -1)),
    "in the last column": _unable_to_step((0, 1)),
    "in the first row or the first column": _unable_to_step((-1, -1)),
    "in the last row or the last column": _unable_to_step((1, 1)),
    "in the first or the last row": _unable_to_step((-1, 0), (1, 0)),
    "in the first or the last column": _unable_to_step((0, -1), (0, 1)),
    "on the edge of the board": ON_THE_EDGE,
    "in a column past the number of rows": lambda frame: (
        outside_the_square(frame) if frame.columns > frame.rows else 0
    ),
    "in a row past the number of columns": lambda frame: (
        outside_the_square(frame) if frame.rows > frame.columns else 0
    ),
    "in a row past the number of columns, or a column past the number of rows": outside_the_square,
}
