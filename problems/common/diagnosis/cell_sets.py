"""Sets of cells, each held as the bits of one integer.

A rule is then tried on a whole board in a few operations, so thousands of rules can be tried.
"""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import NamedTuple

from checker.drawing import Cell, Grid

Cells = int  # bit `row * columns + column` is set for each cell in the set
Offset = tuple[int, int]  # so many rows down, and columns to the right

AROUND = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)


class Frame(NamedTuple):
    """The size of a board, which gives those bits their meaning."""

    rows: int
    columns: int

    @property
    def all(self) -> Cells:
        return (1 << self.rows * self.columns) - 1

    @property
    def is_large(self) -> bool:
        """Whether it has too many cells to try thousands of rules on."""
        return self.rows * self.columns > 200

    def only(self, cell: Cell) -> Cells:
        """Return the set of this one cell, which is empty if the cell is off the board."""
        row, column = cell
        is_inside = 0 <= row < self.rows and 0 <= column < self.columns
        return 1 << row * self.columns + column if is_inside else 0

    def first(self, cells: Cells) -> Cell:
        return divmod((cells & -cells).bit_length() - 1, self.columns)

    def each(self, cells: Cells) -> Iterator[Cell]:
        """Yield the cells in reading order."""
        bits = enumerate(reversed(f"{cells:b}"))
        return (divmod(index, self.columns) for index, bit in bits if bit == "1")

    def moved(self, cells: Cells, step: Offset) -> Cells:
        """Return where the step leads from these cells, if that is on the board."""
        cells &= able_to_step(self, step)
        distance = step[0] * self.columns + step[1]
        return cells << distance if distance >= 0 else cells >> -distance

    def leading_to(self, cells: Cells, step: Offset) -> Cells:
        """Return the cells from which the step leads to one of these."""
        return self.moved(cells, (-step[0], -step[1]))

    def mirrored(self, cells: Cells) -> Cells:
        """Return the cells with row and column swapped, where that is on the board."""
        width, side = self.columns, min(self)
        bits = f"{cells:b}"[::-1].ljust(self.rows * width, "0")
        rows = (bits[column::width][:side].ljust(width, "0") for column in range(side))
        return int("".join(rows)[::-1], 2)

    def copied_to(self, other: Frame, cells: Cells, step: Offset) -> Cells:
        """Return the cells on a board of another size, after this step. Those off it are lost."""
        (down, right), one_row, copy = step, (1 << self.columns) - 1, 0
        for row in range(max(0, -down), min(self.rows, other.rows - down)):
            line = cells >> row * self.columns & one_row
            line = line << right if right >= 0 else line >> -right
            copy |= (line & (1 << other.columns) - 1) << (row + down) * other.columns
        return copy

    def around(self, cells: Cells, steps: Iterable[Offset] = AROUND) -> Cells:
        return union(self.moved(cells, step) for step in steps)

    def region(self, start: Cells, within: Cells, steps: Iterable[Offset] = AROUND) -> Cells:
        """Return the cells that these steps reach from `start`, without leaving `within`."""
        reached = newest = start & within
        while newest:
            newest = self.around(newest, steps) & within & ~reached
            reached |= newest
        return reached


@functools.lru_cache(maxsize=4096)
def able_to_step(frame: Frame, step: Offset) -> Cells:
    """Return the cells from which the step stays on the board."""
    rows = range(max(0, -step[0]), min(frame.rows, frame.rows - step[0]))
    columns = range(max(0, -step[1]), min(frame.columns, frame.columns - step[1]))
    one_row = (1 << len(columns)) - 1 << columns.start
    return union(one_row << row * frame.columns for row in rows)


def union(sets: Iterable[Cells]) -> Cells:
    cells = 0
    for more in sets:
        cells |= more
    return cells


def size_of(cells: Cells) -> int:
    return bin(cells).count("1")


def by_symbol(grid: Grid) -> dict[str, Cells]:
    """Return the cells that hold each symbol of a rectangular grid."""
    found: dict[str, Cells] = defaultdict(int)
    position = 0
    for symbol, run in groupby(chain.from_iterable(grid)):
        length = len(list(run))
        found[symbol] |= (1 << length) - 1 << position
        position += length
    return dict(found)
