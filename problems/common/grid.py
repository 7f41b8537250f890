"""Cells, neighbours and randomness that is the same on every Python."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from random import Random
from typing import TypeVar

from checker.drawing import Cell

Item = TypeVar("Item")


def all_cells(rows: int, columns: int) -> list[Cell]:
    return [(row, column) for row in range(rows) for column in range(columns)]


def neighbours(cell: Cell, rows: int, columns: int) -> list[Cell]:
    row, column = cell
    return [
        (r, c)
        for r in (row - 1, row, row + 1)
        if 0 <= r < rows
        for c in (column - 1, column, column + 1)
        if 0 <= c < columns and (r != row or c != column)
    ]


def mines_around(cell: Cell, mines: AbstractSet[Cell]) -> int:
    row, column = cell
    block = ((r, c) for r in (row - 1, row, row + 1) for c in (column - 1, column, column + 1))
    return sum(near in mines for near in block if near != cell)


def one_space_apart(text: str) -> str:
    """Return the text without blank lines, and with just one space between the words of a line."""
    return "".join(" ".join(words) + "\n" for words in map(str.split, text.split("\n")) if words)


def chunks(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """Yield the halves, then the quarters, and so on down to single items, for shrinking."""
    size = len(items)
    while size > 0:
        size = (size + 1) // 2
        yield from (items[start : start + size] for start in range(0, len(items), size))
        if size == 1:
            return


def crops(rows: int, columns: int) -> Iterator[tuple[list[int], list[int]]]:
    """Yield the rows and the columns to keep, for each way to cut some out."""
    for cut in chunks(range(rows if rows > 1 else 0)):
        yield [row for row in range(rows) if row not in cut], list(range(columns))
    for cut in chunks(range(columns if columns > 1 else 0)):
        yield list(range(rows)), [column for column in range(columns) if column not in cut]


def cropped(cells: Iterable[Cell], rows: list[int], columns: list[int]) -> frozenset[Cell]:
    """Return where these cells are once only those rows and columns are left."""
    new_row = {row: index for index, row in enumerate(rows)}
    new_column = {column: index for index, column in enumerate(columns)}
    return frozenset(
        (new_row[r], new_column[c]) for r, c in cells if r in new_row and c in new_column
    )


# Python promises the same stream from Random.random() alone, so the rest is built on that.


def between(rng: Random, least: int, most: int) -> int:
    return least + int(rng.random() * (most - least + 1))


def pick(rng: Random, items: Sequence[Item]) -> Item:
    return items[between(rng, 0, len(items) - 1)]


def shuffled(rng: Random, items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda _: rng.random())


def scatter(rng: Random, cells: Iterable[Cell], density: float) -> frozenset[Cell]:
    """Return some of the cells, each with this chance."""
    return frozenset(cell for cell in cells if rng.random() < density)


def margins(rng: Random, rows: int, columns: int, kept: Collection[Cell], most: int) -> list[int]:
    """Return how many lines to add above, below, left and right of a board: some, if any can be.

    A side on which one of the `kept` cells lies gets none.
    """
    blocked = [
        any(r == 0 for r, _ in kept),
        any(r == rows - 1 for r, _ in kept),
        any(c == 0 for _, c in kept),
        any(c == columns - 1 for _, c in kept),
    ]
    while True:
        added = [0 if side_is_blocked else between(rng, 0, most) for side_is_blocked in blocked]
        if any(added) or all(blocked):
            return added


def side_for(rng: Random, size: float, least: int, most: int) -> int:
    """Return a side for a stress input. Its bound grows from 3 at size 0 to `most` at size 1."""
    reach = round(3 * (most / 3) ** size)
    return reach if rng.random() < 0.6 else between(rng, least, reach)
