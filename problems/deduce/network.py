"""The clues as a network of tables, kept consistent pair by pair.

Each clue has a table of every way to put its mines on its hidden neighbours, 70 at most. Its
domain is the set of those that are still possible, as the bits of an integer. Two clues that
share cells are linked: a way stays in one domain only while the other has a way that agrees.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable
from itertools import combinations

from checker.drawing import Cell

from .board import Board

Table = tuple[int, ...]  # for each hidden neighbour, the set of ways that put a mine on it
Domains = list[int]


@functools.cache
def _table(cells: int, mines: int) -> tuple[Table, int]:
    """Return the table of a clue with so many hidden neighbours and mines, and its full domain."""
    ways = list(combinations(range(cells), mines))
    table = tuple(sum(1 << i for i, way in enumerate(ways) if c in way) for c in range(cells))
    return table, (1 << len(ways)) - 1


class Support(dict[int, int]):
    """Maps one clue's domain to the ways of a linked clue that agree with it."""

    def __init__(self, shared: tuple[tuple[int, int], ...]) -> None:
        self.agreeing = [(-1, -1)]  # ways here and there, for each filling of the shared cells
        for here, there in shared:
            self.agreeing = [
                pair
                for a, b in self.agreeing
                for pair in ((a & here, b & there), (a & ~here, b & ~there))
            ]

    def __missing__(self, domain: int) -> int:
        support = 0
        for here, there in self.agreeing:
            if domain & here:
                support |= there
        self[domain] = support
        return support

    def is_open(self, domain: int) -> bool:
        """Return whether the shared cells can still be filled in more than one way."""
        for here, _ in self.agreeing:
            if domain & here:
                return domain & here != domain
        return False


_support = functools.lru_cache(maxsize=4096)(Support)


class Network:
    """The tables of a board's clues, and their links. Clues are numbered as in `places`."""

    def __init__(self, board: Board) -> None:
        self.places = sorted(board.clues)
        self.mined: list[dict[Cell, int]] = []  # each clue's table, by cell
        self.full: Domains = []
        self.clues_of: dict[Cell, list[int]] = {}
        for clue, place in enumerate(self.places):
            cells = board.hidden_around(place)
            table, full = _table(len(cells), board.clues[place])
            self.mined.append({cell: table[i] for i, cell in enumerate(cells)})
            self.full.append(full)
            for cell in cells:
                self.clues_of.setdefault(cell, []).append(clue)
        self.links = [self._links_of(clue) for clue in range(len(self.places))]
        self.failures = [1] * len(self.places)

    def _links_of(self, clue: int) -> list[tuple[int, Support]]:
        shared: dict[int, list[tuple[int, int]]] = {}
        for cell, ways in self.mined[clue].items():
            for other in self.clues_of[cell]:
                if other != clue:
                    shared.setdefault(other, []).append((ways, self.mined[other][cell]))
        return [(other, _support(tuple(pairs))) for other, pairs in shared.items()]

    def propagate(self, domains: Domains, changed: Iterable[int], among: set[int]) -> bool:
        """Narrow the domains of the clues `among`. Return False if one becomes empty."""
        pending = set(changed)
        while pending:
            clue = pending.pop()
            domain = domains[clue]
            if not domain:
                return False
            for other, support in self.links[clue]:
                narrowed = domains[other] & support[domain]
                if narrowed != domains[other] and other in among:
                    if not narrowed:
                        self.failures[clue] += 1
                        self.failures[other] += 1
                        return False
                    domains[other] = narrowed
                    pending.add(other)
        return True

    def settle(self, cell: Cell, mine: bool) -> None:
        """Give the cell this value for good, also in questions about only some of the clues."""
        for clue in self.clues_of[cell]:
            self.full[clue] &= self.mined[clue][cell] if mine else ~self.mined[clue][cell]

    def assume(self, domains: Domains, cell: Cell, mine: bool, among: set[int]) -> Domains | None:
        """Return the domains once the cell has this value, or None if that empties one."""
        domains = domains.copy()
        touched = [clue for clue in self.clues_of[cell] if clue in among]
        for clue in touched:
            domains[clue] &= self.mined[clue][cell] if mine else ~self.mined[clue][cell]
        return domains if self.propagate(domains, touched, among) else None

    def open_cells(self, domains: Domains, clue: int) -> list[Cell]:
        """Return the clue's cells that its domain allows to be either safe or a mine."""
        domain = domains[clue]
        return [cell for cell, ways in self.mined[clue].items() if 0 != domain & ways != domain]

    def parts(self, domains: Domains, among: set[int]) -> list[set[int]]:
        """Return the groups of undecided clues that share no open cell, smallest first."""
        left = {clue for clue in among if domains[clue] & (domains[clue] - 1)}
        found = []
        while left:
            part = [left.pop()]
            for clue in part:
                for other, support in self.links[clue]:
                    if other in left and support.is_open(domains[clue]):
                        left.remove(other)
                        part.append(other)
            found.append(set(part))
        return sorted(found, key=len)
