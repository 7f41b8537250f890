"""Finds forced cells as a good player does: with one clue, or two, or as few as it can."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from operator import itemgetter

from checker.drawing import Cell

from .board import Board
from .oracle import Arrangement, Oracle
from .reasons import arrangement_with, needed_clues

FEW = (1, 2, 3)  # every linked set of so many clues is tried
MOST_SIGNED = 9  # clues, among which every way to add and subtract is tried
MOST_WAYS = 1000  # that are counted
HEAD_START = 1.0  # seconds, in which the oracle may find out which cells are worth asking about
GIVING_UP = (TimeoutError, RecursionError)  # the oracle calls itself for each guess


@dataclass(frozen=True)
class Clue:
    """A clue, as it stands once some cells are settled."""

    place: Cell
    number: int
    need: int  # the mines among its open cells
    cells: frozenset[Cell]


@dataclass(frozen=True)
class Deduction:
    """The cells that some clues settle.

    As a rule the proof is a count, in which some clues are `added` and others `subtracted`. If no
    such count is found, all are `added`, and `ways` is the number of ways to meet them.
    """

    settled: Arrangement
    added: tuple[Clue, ...]
    subtracted: tuple[Clue, ...] = ()
    ways: int | None = None

    @property
    def clues(self) -> tuple[Clue, ...]:
        return self.added + self.subtracted


def weights_in(added: Sequence[Clue], subtracted: Sequence[Clue]) -> dict[Cell, int]:
    """Return how often each cell is added, less how often it is subtracted, unless that is 0."""
    weights: dict[Cell, int] = {}
    for sign, clues in (1, added), (-1, subtracted):
        for clue in clues:
            for cell in clue.cells:
                weights[cell] = weights.get(cell, 0) + sign
    return {cell: weight for cell, weight in weights.items() if weight}


def by_counting(clues: Sequence[Clue]) -> Deduction | None:
    """Add some of the clues' equations and subtract the others, and return the simplest proof.

    The left side is largest with a mine on each cell of positive weight, and on no other. The right
    side is less than that by some slack. A cell that weighs more than the slack must be just so.
    """
    proofs = []
    for signs in product((1, -1), repeat=len(clues)):
        added = tuple(clue for clue, sign in zip(clues, signs) if sign > 0)
        subtracted = tuple(clue for clue, sign in zip(clues, signs) if sign < 0)
        weights = weights_in(added, subtracted)
        largest = sum(weight for weight in weights.values() if weight > 0)
        slack = largest - sum(sign * clue.need for clue, sign in zip(clues, signs))
        if settled := {cell: w > 0 for cell, w in weights.items() if 0 <= slack < abs(w)}:
            proofs.append(((slack, len(weights)), Deduction(settled, added, subtracted)))
    return min(proofs, key=itemgetter(0))[1] if proofs else None


class Player:
    """Raises one of GIVING_UP if the board is too hard, and ValueError if nothing fits it."""

    def __init__(self, board: Board, deadline: float) -> None:
        self.oracle = Oracle(board, deadline)
        self.network = self.oracle.network
        self.known: Arrangement = {}
        self.clues = [
            Clue(place, board.clues[place], board.clues[place], frozenset(mined))
            for place, mined in zip(self.network.places, self.network.mined)
        ]
        self.untried = {size: set(self.oracle.everything) for size in FEW}  # since they changed
        self.tried: set[frozenset[Clue]] = set()
        self.hopeless: set[tuple[Cell, bool, frozenset[Clue]]] = set()
        everything = self.oracle.everything
        if not self.network.propagate(self.network.full.copy(), everything, everything):
            raise ValueError("no arrangement of mines fits the clues")
        self.suspects = self._suspects(deadline)

    def _suspects(self, deadline: float) -> list[tuple[Cell, bool]]:
        """Return the cells that may be forced, each with its value."""
        suspects = list(product(self.network.clues_of, (False, True)))
        self.oracle.deadline = min(deadline, time.monotonic() + HEAD_START)
        with contextlib.suppress(*GIVING_UP):
            suspects = list(self.oracle.forced_cells().items())
        self.oracle.deadline = deadline
        return sorted(suspects)

    def deductions(self) -> Iterator[Deduction]:
        """Yield deductions, always the easiest that is found, until no other cell is forced."""
        while found := self._few_clues() or self._more_clues():
            for cell, mine in found.settled.items():
                self._settle(cell, mine)
            yield found
            self.oracle.check_deadline()

    def _settle(self, cell: Cell, mine: bool) -> None:
        self.known[cell] = mine
        self.network.settle(cell, mine)
        for index in self.network.clues_of[cell]:
            old = self.clues[index]
            self.clues[index] = Clue(old.place, old.number, old.need - mine, old.cells - {cell})
            for untried in self.untried.values():
                untried.add(index)
            if not self.network.full[index]:
                raise ValueError("no arrangement of mines fits the clues")

    def _few_clues(self) -> Deduction | None:
        for size, untried in self.untried.items():
            for index in sorted(untried):
                for chosen in self._sets_with(index, size):
                    clues = [self.clues[other] for other in chosen]
                    if frozenset(clues) not in self.tried and (found := by_counting(clues)):
                        return found
                    self.tried.add(frozenset(clues))
                untried.remove(index)
                self.oracle.check_deadline()
        return None

    def _sets_with(self, index: int, size: int) -> list[list[int]]:
        """Return the sets of so many clues that hold this one, and that open cells link up."""
        sets = {frozenset([index])}
        for _ in range(size - 1):
            sets = {s | {b} for s in sets for a in s for b in self._linked(a) if b not in s}
        return sorted(map(sorted, sets))

    def _linked(self, index: int) -> list[int]:
        """Return the other clues that share an open cell with this one."""
        cells = self.clues[index].cells
        return sorted({other for cell in cells for other in self.network.clues_of[cell]} - {index})

    def _nearest(self, cell: Cell, reach: int) -> list[int]:
        """Return at most so many clues, which open cells link to this cell, nearest first."""
        order = list(self.network.clues_of[cell])
        for index in order:
            if len(order) >= reach:
                break
            order += [other for other in self._linked(index) if other not in order]
        return order[:reach]

    def _more_clues(self) -> Deduction | None:
        """Ask ever more clues around each cell. Of the sets that settle one, take the smallest."""
        suspects = [(cell, mine) for cell, mine in self.suspects if cell not in self.known]
        for reach in (8 << power for power in range(len(self.clues).bit_length())):
            best: set[int] = set()
            for cell, mine in suspects:
                near = self._nearest(cell, reach)
                question = cell, mine, frozenset(self.clues[index] for index in near)
                if question in self.hopeless or not self._force(set(near), cell, mine):
                    self.hopeless.add(question)
                    continue
                needed = needed_clues(self.oracle, near, cell, mine)
                best = min(best or needed, needed, key=len)
                if len(best) <= max(FEW) + 1 or reach > 16:  # small enough, or too slow to look on
                    break
            if best:
                return self._from_set(best, suspects)
        return None

    def _force(self, clues: set[int], cell: Cell, mine: bool) -> bool:
        return arrangement_with(self.oracle, clues, cell, not mine) is None

    def _from_set(self, chosen: set[int], suspects: list[tuple[Cell, bool]]) -> Deduction:
        clues = tuple(self.clues[index] for index in sorted(chosen))
        if len(clues) <= MOST_SIGNED and (found := by_counting(clues)):
            # The count may settle another cell than was asked about, which needs fewer clues.
            fewer = needed_clues(self.oracle, sorted(chosen), *min(found.settled.items()))
            return found if fewer == chosen else self._from_set(fewer, suspects)
        ways = self.oracle.count(MOST_WAYS, among=chosen)
        if not ways:
            raise ValueError("no arrangement of mines fits the clues")
        cells = {cell for clue in clues for cell in clue.cells}
        settled = {c: mine for c, mine in suspects if c in cells and self._force(chosen, c, mine)}
        return Deduction(settled, clues, ways=ways)
