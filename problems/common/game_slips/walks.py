"""Floods that go through a zero's neighbours row by row, but give up part of the way."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

from ..diagnosis.cell_sets import Cells
from .play import Play

# Each is given a neighbour, which is empty if off the board, the open cells, and the zeros.
OBSTACLES: dict[str, Callable[[Cells, Cells, Cells], object]] = {
    "a zero that it goes on to": lambda cell, opened, zeros: cell & zeros & ~opened,
    "a number that it opens": lambda cell, opened, zeros: cell & ~zeros & ~opened,
    "a number": lambda cell, opened, zeros: cell & ~zeros,
    "a cell that it opens": lambda cell, opened, zeros: cell & ~opened,
    "a cell that was opened before": lambda cell, opened, zeros: cell & opened,
    "a cell that was opened before, or off the board": lambda cell, opened, zeros: (
        not cell & ~opened
    ),
}


@dataclass(frozen=True)
class Walk:
    obstacle: str
    ends_both_loops: bool  # as a `return` does, where a `break` ends only the inner one
    is_recursive: bool
    visits_itself: bool

    @property
    def rule(self) -> str:
        rest = "the rest" if self.ends_both_loops else "the rest of that row"
        return f"Going through a zero's neighbours, it gives up on {rest} after {self.obstacle}."

    def opened(self, play: Play) -> Cells:
        opened = play.start

        def fresh_zeros(here: Cells) -> Iterator[Cells]:
            nonlocal opened
            for down in (-1, 0, 1):
                for right in (-1, 0, 1) if down or self.visits_itself else (-1, 1):
                    cell = play.frame.moved(here, (down, right))
                    gives_up = OBSTACLES[self.obstacle](cell, opened, play.zeros)
                    fresh, opened = cell & ~opened, opened | cell
                    if fresh & play.zeros:
                        yield fresh
                    if gives_up and self.ends_both_loops:
                        return
                    if gives_up:
                        break

        waiting = deque([fresh_zeros(play.start)] if play.start & play.zeros else [])
        while waiting:
            if zero := next(waiting[0], 0):
                (waiting.appendleft if self.is_recursive else waiting.append)(fresh_zeros(zero))
            else:
                waiting.popleft()
        return opened & play.safe


WALKS = [Walk(name, *flags) for name in OBSTACLES for flags in product((True, False), repeat=3)]
