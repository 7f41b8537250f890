"""Why a cell is a mine, safe or undetermined."""

from __future__ import annotations

from checker.drawing import Cell, Figure
from problems.common.grid import all_cells

from .board import MINE, SAFE, Board, parse
from .oracle import Arrangement, Oracle


def explain_cell(given: str, cell: Cell, claimed: str, deadline: float) -> Figure:
    """Return the clues that force the cell, or an arrangement in which it is not as claimed."""
    board = parse(given)
    if cell in board.clues:
        return Figure(board.lines({}), frozenset(), "It is revealed, so it keeps its digit.")
    oracle = Oracle(board, deadline)
    nearest = _clues_by_distance(oracle, cell)
    # Most cells are forced by a few clues close by, so try those before the whole board.
    for reach in (2**power for power in range(len(nearest).bit_length() + 1)):
        for mine in (False, True):
            if arrangement_with(oracle, set(nearest[:reach]), cell, not mine) is None:
                return _forced(board, oracle, nearest[:reach], cell, mine)
    return _undetermined(board, oracle, cell, mine=claimed != MINE)


def arrangement_with(oracle: Oracle, clues: set[int], cell: Cell, mine: bool) -> Arrangement | None:
    """Return an arrangement that fits these clues and gives the cell this value, or None."""
    domains = oracle.start(clues)
    if domains is not None and cell in oracle.network.clues_of:
        domains = oracle.network.assume(domains, cell, mine, clues)
    found = oracle.find(domains, clues)
    return None if found is None else {**found, cell: mine}


def _clues_by_distance(oracle: Oracle, cell: Cell) -> list[int]:
    """Return the clues that are linked to the cell, directly or through others, nearest first."""
    order = list(oracle.network.clues_of.get(cell, ()))
    seen = set(order)
    for clue in order:
        fresh = [other for other, _ in oracle.network.links[clue] if other not in seen]
        seen.update(fresh)
        order += fresh
    return order


def needed_clues(oracle: Oracle, enough: list[int], cell: Cell, mine: bool) -> set[int]:
    """Return some of these clues which force the cell, with none to spare.

    One pass over `enough` does it: a clue that is needed stays needed when others are dropped.
    """
    needed = set(enough)
    for clue in reversed(enough):
        if arrangement_with(oracle, needed - {clue}, cell, not mine) is None:
            needed.remove(clue)
    return needed


def _forced(board: Board, oracle: Oracle, enough: list[int], cell: Cell, mine: bool) -> Figure:
    """Return a figure that marks the clues which force the cell."""
    needed = needed_clues(oracle, enough, cell, mine)
    value, otherwise = ("a mine", "safe") if mine else ("safe", "a mine")
    text = f"It must be {value}: were it {otherwise}, " + (
        "the marked clue could not be met."
        if len(needed) == 1
        else f"the {len(needed)} marked clues could not all be met. Each of them is needed."
    )
    marked = frozenset(oracle.network.places[clue] for clue in needed)
    return Figure(board.lines({cell: MINE if mine else SAFE}), marked, text)


def _undetermined(board: Board, oracle: Oracle, cell: Cell, mine: bool) -> Figure:
    """Return a figure of a whole arrangement in which the cell has this value."""
    found = arrangement_with(oracle, oracle.everything, cell, mine)
    if found is None:
        return Figure(board.lines({}), frozenset(), "No arrangement of mines fits the clues.")
    cause = "" if cell in oracle.network.clues_of else ", as no clue touches it"
    text = (
        f"It is undetermined{cause}: this arrangement fits every clue, "
        f"and {'puts a mine on it' if mine else 'leaves it safe'}."
    )
    cells = all_cells(board.rows, board.columns)
    marks = {place: MINE if found.get(place) else SAFE for place in cells}
    return Figure(board.lines(marks), frozenset(), text)
