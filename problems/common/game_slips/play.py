"""A game as a program played it."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..diagnosis.cell_sets import Cells, Frame, union
from ..diagnosis.evidence import Seen
from ..game.notation import Notation


def number_of(notation: Notation, symbol: str) -> int | None:
    """Return the count that a symbol stands for. In C, a count of 10 is printed as ":"."""
    if symbol in (notation.closed, notation.mine):
        return None
    if symbol == notation.zero:
        return 0
    if symbol.isascii() and symbol.isdigit() and len(symbol) < 9:
        return int(symbol)
    return ord(symbol) - ord("0") if len(symbol) == 1 and symbol > "9" else None


@dataclass(frozen=True, eq=False)
class Play:
    """What the program printed, and what it took for the start, the mines and the zeros.

    Those three are the true ones at first. Each part of the program that is found out corrects
    them, so that the next part is judged by what it was given.
    """

    seen: Seen
    should_open: Cells
    opened: Cells
    numbers: Mapping[int, Cells]  # the opened cells that show each count
    shown_mines: Cells
    start: Cells  # empty if it is off the board
    mines: Cells
    hidden_zeros: Cells  # the cells that show no number, but would show 0
    true_mines: Cells
    zero_mines: Cells = 0  # mines that it may take for zeros, and so flood through

    @property
    def frame(self) -> Frame:
        return self.seen.frame

    @functools.cached_property
    def safe(self) -> Cells:
        return self.frame.all & ~self.mines

    @functools.cached_property
    def numbered(self) -> Cells:
        return union(self.numbers.values())

    @property
    def strange(self) -> Cells:
        """The cells whose symbols mean nothing."""
        return self.opened & ~self.numbered & ~self.shown_mines

    @property
    def is_legible(self) -> bool:
        """Past 9, a count that is printed as a character can pass for any other symbol."""
        return not self.strange and max(self.numbers, default=0) <= 9

    @functools.cached_property
    def zeros(self) -> Cells:
        return self.numbers.get(0, 0) | self.hidden_zeros

    @property
    def nonzeros(self) -> Cells:
        return self.safe & ~self.zeros


Choice = Callable[[Play], Cells]


def play_of(notation: Notation, seen: Seen) -> Play:
    frame, mines = seen.frame, seen.given.get(notation.given_mine, 0)
    closed = seen.printed.get(notation.closed, 0)
    numbers: dict[int, Cells] = {}
    for symbol, cells in seen.printed.items():
        if (number := number_of(notation, symbol)) is not None:
            numbers[number] = numbers.get(number, 0) | cells
    return Play(
        seen,
        should_open=frame.all & ~seen.answer.get(notation.closed, 0),
        opened=frame.all & ~closed,
        numbers=numbers,
        shown_mines=seen.printed.get(notation.mine or "", 0),
        start=seen.marked,
        mines=mines,
        hidden_zeros=closed & ~mines & ~frame.around(mines),
        true_mines=mines,
    )
