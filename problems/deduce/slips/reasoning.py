"""Ways to reason from the clues, from one clue alone up to a full search."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from checker.drawing import Cell
from problems.common.diagnosis.cell_sets import Cells, Frame, size_of, union

from ..board import Board
from ..oracle import Oracle


class Clue(NamedTuple):
    cells: Cells  # its hidden neighbours
    mines: int


class Marks(NamedTuple):
    mines: Cells = 0
    safe: Cells = 0

    def plus(self, more: Marks) -> Marks:
        return Marks(self.mines | more.mines, self.safe | more.safe)

    def cover(self, others: Marks) -> bool:
        return self.plus(others) == self


class Contradiction(Exception):
    """No arrangement fits the clues."""


Rule = Callable[[Sequence[Clue]], Iterator[Marks]]


def one_clue(clues: Sequence[Clue]) -> Iterator[Marks]:
    return (_settled(cells, mines, mines) for cells, mines in clues)


def nested_clues(clues: Sequence[Clue]) -> Iterator[Marks]:
    """Take one clue from another that has all of its cells."""
    yield from one_clue(clues)
    for inner, outer in permutations(clues, 2):
        if not inner.cells & ~outer.cells:
            rest = outer.mines - inner.mines
            yield _settled(outer.cells & ~inner.cells, rest, rest)


def two_clues(clues: Sequence[Clue]) -> Iterator[Marks]:
    """Find all that follows from any two clues, by the bounds on the mines that they share."""
    yield from one_clue(clues)
    for one, other in permutations(clues, 2):
        if shared := one.cells & other.cells:
            least = max(0, *(c.mines - size_of(c.cells & ~shared) for c in (one, other)))
            most = min(size_of(shared), one.mines, other.mines)
            yield _settled(shared, least, most)
            yield _settled(one.cells & ~shared, one.mines - most, one.mines - least)


def once(rule: Rule, clues: Sequence[Clue]) -> Marks:
    found = list(rule(clues))
    marks = Marks(union(one.mines for one in found), union(one.safe for one in found))
    if marks.mines & marks.safe:
        raise Contradiction
    return marks


def repeatedly(rule: Rule, clues: Sequence[Clue]) -> Marks:
    """Apply the rule to what is left of the clues, until it finds nothing new."""
    marks = Marks()
    while any(more := once(rule, clues)):
        marks, clues = marks.plus(more), left_of(clues, more)
    return marks


def in_passes(clues: Sequence[Clue], only_one: bool, forgets_mines: bool) -> Marks:
    """Use each clue alone, in order, together with what is marked so far."""
    marks, before = Marks(), None
    while marks != before:
        before = marks
        for cells, mines in clues:
            left, found = cells & ~(marks.mines | marks.safe), size_of(cells & marks.mines)
            if mines == found:
                marks = marks.plus(Marks(safe=left))
            elif mines == size_of(left) + (0 if forgets_mines else found):
                marks = marks.plus(Marks(mines=left))
        if only_one:
            break
    return marks


def left_of(clues: Sequence[Clue], marks: Marks) -> list[Clue]:
    """Return what the clues say about the cells that are not marked."""
    unmarked = ~(marks.mines | marks.safe)
    left = [Clue(cells & unmarked, mines - size_of(cells & marks.mines)) for cells, mines in clues]
    return [clue for clue in dict.fromkeys(left) if any(clue)]


def by_search(frame: Frame, clues: Sequence[Clue], deadline: float) -> Marks:
    """Return every forced cell. Raises TimeoutError as the oracle does."""
    marks = repeatedly(one_clue, clues)
    left = {(0, number): clue for number, clue in enumerate(left_of(clues, marks))}
    numbers = {name: clue.mines for name, clue in left.items()}
    cells = {name: list(frame.each(clue.cells)) for name, clue in left.items()}
    try:
        forced = Oracle(_Rewired(*frame, numbers, cells), deadline).forced_cells()
    except ValueError:
        raise Contradiction from None
    mines = union(frame.only(cell) for cell, is_mine in forced.items() if is_mine)
    return marks.plus(Marks(mines, union(map(frame.only, forced)) & ~mines))


@dataclass(frozen=True)
class _Rewired(Board):
    """A board on which a clue may count any cells."""

    counted: Mapping[Cell, list[Cell]]

    def hidden_around(self, cell: Cell) -> list[Cell]:
        return self.counted[cell]


def _settled(cells: Cells, least: int, most: int) -> Marks:
    """Return the marks that follow if these cells hold from `least` to `most` mines."""
    if most < 0 or least > min(most, size_of(cells)):
        raise Contradiction
    return Marks(cells if least == size_of(cells) else 0, cells if most == 0 else 0)
