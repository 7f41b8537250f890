"""Counts a board's arrangements, to check the statement's promise.

The oracle's search soon passes any limit where clues are loose, but is slow where few arrangements
fit and many almost do. There a sweep is quick. Both give the same count, so they take turns.
"""

from __future__ import annotations

import time
from collections.abc import Iterator

from checker.drawing import Cell

from .board import Board
from .network import Network
from .oracle import Oracle

MOST_ARRANGEMENTS = 50_000
FIRST_TURN = 0.1  # seconds; each later turn is twice as long


def arrangements(board: Board, most: int = MOST_ARRANGEMENTS) -> int:
    """Count the arrangements of the cells next to clues, and stop at `most` + 1."""
    oracle, seconds = Oracle(board), FIRST_TURN
    sweep = sweeping(board)
    while True:
        oracle.deadline = time.monotonic() + seconds
        try:
            return oracle.count(most)  # it remembers the parts that it has counted
        except TimeoutError:
            seconds *= 2
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if (count := next(sweep)) is not None:
                return min(count, most + 1)


def sweeping(board: Board) -> Iterator[int | None]:
    """Yield None after each cell, and at last the count. Two fronts start at the ends, and meet.

    A front maps each state to its number of ways. A state has a hexadecimal digit for each clue:
    the mines that the front has given it.
    """
    network = Network(board)
    domains = network.full.copy()
    clues = range(len(domains))
    if not network.propagate(domains, clues, set(clues)):
        yield 0
        return
    cells = [network.open_cells(domains, clue) for clue in clues]
    need = [
        board.clues[place]
        - sum(domains[c] & ways == domains[c] for ways in network.mined[c].values())
        for c, place in enumerate(network.places)
    ]
    plans = (_plan(network, cells, down, right) for down in range(-2, 3) for right in range(-2, 3))
    waiting = min(plans, key=lambda plan: _most_states(network, cells, need, plan))
    unit = {clue: 16**digit for digit, clue in enumerate(c for c in clues if cells[c])}
    fronts, ahead = [{0: 1}, {0: 1}], [list(map(len, cells)) for _ in range(2)]
    while waiting:
        end = int(len(fronts[1]) < len(fronts[0]))
        one = enough = full = 0  # adding 8 - n to a digit sets its top bit if it is n or more
        for clue in network.clues_of[waiting.pop(-end)]:
            ahead[end][clue] -= 1
            one += unit[clue]
            enough += unit[clue] * (8 - max(0, need[clue] - ahead[end][clue]))
            full += unit[clue] * (8 - need[clue])
        before, tops = fronts[end].items(), 8 * one
        after = {state: ways for state, ways in before if (state + enough) & tops == tops}
        for state, ways in before:
            if not (state + full) & tops:
                after[state + one] = after.get(state + one, 0) + ways
        fronts[end] = after
        yield None
    total = sum(unit[clue] * need[clue] for clue in unit)
    yield sum(ways * fronts[1].get(total - state, 0) for state, ways in fronts[0].items())


def _plan(network: Network, cells: list[list[Cell]], down: int, right: int) -> list[Cell]:
    """Return the open cells, clue by clue in this direction."""
    along = [down * row + right * column for row, column in network.places]
    clues = sorted(range(len(cells)), key=along.__getitem__)
    return list(dict.fromkeys(cell for clue in clues for cell in cells[clue]))


def _most_states(
    network: Network, cells: list[list[Cell]], need: list[int], plan: list[Cell]
) -> int:
    passed, choices = [0] * len(cells), [1] * len(cells)
    states, total = 1, 0
    for cell in plan:
        for c in network.clues_of[cell]:
            passed[c] += 1
            states //= choices[c]
            choices[c] = 1 + min(need[c], len(cells[c]) - max(need[c], passed[c]), passed[c])
            states *= choices[c]
        total += states
    return total
