"""Counts and finds arrangements, to give the answers against which the solutions are checked.

Like the solutions, it finds the forced cells by asking for an arrangement in which a cell is
flipped, and it restarts a search that is stuck. It shares no code with them, and searches in
another way, with no learned clause and no sweep: it keeps the tables of network.py consistent,
branches on a cell of the clue that has failed most often, and treats the parts that the board
falls into separately.
"""

from __future__ import annotations

import math
import time
from collections.abc import Mapping

from checker.drawing import Cell

from .board import MINE, SAFE, Board, parse
from .network import Domains, Network

Arrangement = dict[Cell, bool]  # whether each cell next to a clue holds a mine

FIRST_ALLOWANCE = 100  # branches before the first restart


class _Restart(Exception):
    pass


class Oracle:
    """Searches one board. It raises TimeoutError once time.monotonic() passes the deadline."""

    def __init__(self, board: Board, deadline: float = math.inf) -> None:
        self.network = Network(board)
        self.everything = set(range(len(board.clues)))
        self.deadline = deadline
        self.allowance = 0
        self.counted: dict[frozenset[tuple[int, int]], int] = {}
        self.dead: set[frozenset[tuple[int, int]]] = set()
        self.preferred: dict[Cell, bool] = {}

    def check_deadline(self) -> None:
        if time.monotonic() > self.deadline:
            raise TimeoutError

    def start(self, among: set[int]) -> Domains | None:
        """Return the consistent domains of these clues, or None if there are none."""
        self.check_deadline()
        domains = self.network.full.copy()
        return domains if self.network.propagate(domains, among, among) else None

    def _branching_cell(self, domains: Domains, part: set[int]) -> Cell:
        self.check_deadline()
        net = self.network
        clue = min(part, key=lambda c: bin(domains[c]).count("1") / net.failures[c])
        return max(
            net.open_cells(domains, clue),
            key=lambda cell: sum(net.failures[c] for c in net.clues_of[cell]),
        )

    def count(
        self, most: int, known: Arrangement | None = None, among: set[int] | None = None
    ) -> int:
        """Count the arrangements of the cells next to clues, and stop at `most` + 1.

        Only those count that agree with the `known` cells. With `among`, only those clues matter.
        """
        among = self.everything if among is None else among
        domains = self.start(among)
        for cell, mine in (known or {}).items():
            if domains is not None:
                domains = self.network.assume(domains, cell, mine, among)
        return 0 if domains is None else self._count(domains, among, most + 1)

    def _count(self, domains: Domains, among: set[int], cap: int) -> int:
        total = 1
        for part in self.network.parts(domains, among):
            total = min(cap, total * self._count_part(domains, part, cap))
            if not total:
                break
        return total

    def _count_part(self, domains: Domains, part: set[int], cap: int) -> int:
        if len(part) == 1:
            return bin(domains[min(part)]).count("1")
        key = frozenset((clue, domains[clue]) for clue in part)
        if key not in self.counted:
            cell, total = self._branching_cell(domains, part), 0
            for mine in (False, True):
                if total < cap and (after := self.network.assume(domains, cell, mine, part)):
                    total += self._count(after, part, cap)
            self.counted[key] = min(cap, total)
        return self.counted[key]

    def find(self, domains: Domains | None, among: set[int]) -> Arrangement | None:
        """Return an arrangement that fits these clues, or None.

        A search that fails too often starts again, and keeps its counts of failures.
        """
        allowance = FIRST_ALLOWANCE
        while domains is not None:
            self.allowance = allowance = allowance * 3 // 2
            found = domains.copy()
            try:
                if not self._fill(found, among):
                    return None
            except _Restart:
                continue
            mined = self.network.mined
            return {cell: bool(found[c] & ways) for c in among for cell, ways in mined[c].items()}
        return None

    def _fill(self, domains: Domains, among: set[int]) -> bool:
        """Narrow each domain to one way, in place. Return False if that cannot be done."""
        return all(self._fill_part(domains, part) for part in self.network.parts(domains, among))

    def _fill_part(self, domains: Domains, part: set[int]) -> bool:
        key = frozenset((clue, domains[clue]) for clue in part)
        if key in self.dead:
            return False
        cell = self._branching_cell(domains, part)
        first = self.preferred.get(cell, False)
        for mine in (first, not first):
            after = self.network.assume(domains, cell, mine, part)
            self.preferred[cell] = mine
            if after and self._fill(after, part):
                domains[:] = after
                return True
        self.dead.add(key)
        self.allowance -= 1
        if self.allowance < 0:
            raise _Restart
        return False

    def forced_cells(self) -> Mapping[Cell, bool]:
        """Return the cells that all arrangements agree on. Raise ValueError if none fits."""
        domains = self.start(self.everything)
        example = self.find(domains, self.everything)
        if domains is None or example is None:
            raise ValueError("no arrangement of mines fits the clues")
        forced = dict(example)
        for cell in sorted(example):
            if cell in forced:
                self.preferred = dict(example)
                flipped = self.network.assume(domains, cell, not forced[cell], self.everything)
                if other := self.find(flipped, self.everything):
                    example = other
                    forced = {c: mine for c, mine in forced.items() if other[c] == mine}
                else:
                    domains = self.network.assume(domains, cell, forced[cell], self.everything)
                    assert domains is not None
        return forced


def solve(text: str) -> str:
    board = parse(text)
    marks = {cell: MINE if mine else SAFE for cell, mine in Oracle(board).forced_cells().items()}
    return "\n".join([*board.lines(marks), ""])
