"""The steps of a board: the deductions that player.py finds, each put into words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from checker.drawing import Cell, Grid, Step

from .board import MINE, SAFE, Board
from .oracle import Arrangement
from .player import GIVING_UP, MOST_WAYS, Clue, Deduction, Player
from .reasons import arrangement_with

MOST_CELLS = 100 * 100
FEW_STEPS = 30  # with more, a run of steps that need one clue is shown as its first and the rest
MOST_STEPS = 150
MOST_NAMED = 4  # cells or clues in a sentence


def deduction_steps(board: Board, deadline: float) -> list[Step]:
    text = (
        "Each number counts the mines in the hidden cells around it. "
        "A cell is named (row,column). Each step is the easiest that is found."
    )
    steps = [Step("The board", board.lines({}), text)]
    if board.rows * board.columns > MOST_CELLS:
        why = f"All the deductions are left out: the board has over {MOST_CELLS:,} cells."
        return [*steps, Step("Left out", (), why)]
    player, found = Player(board, deadline), []
    try:
        for deduction in player.deductions():
            found.append(deduction)
    except GIVING_UP:
        ending = [_unfinished(board, player)]
    else:
        ending = [*_two_arrangements(board, player), _answer(board, player)]
    return [*steps, *_in_words(board, found), *ending]


def _grid(board: Board, cells: Arrangement) -> Grid:
    return board.lines({cell: MINE if mine else SAFE for cell, mine in cells.items()})


def _in_words(board: Board, found: list[Deduction]) -> Iterator[Step]:
    batches: list[list[Deduction]] = []
    for is_easy, run in groupby(found, lambda deduction: len(deduction.clues) == 1):
        first, *rest = run
        together = is_easy and rest and len(found) > FEW_STEPS
        batches += [[first], *([rest] if together else ([one] for one in rest))]
    if len(batches) > MOST_STEPS:
        batches[MOST_STEPS:] = [[one for batch in batches[MOST_STEPS:] for one in batch]]
    known: Arrangement = {}
    for batch in batches:
        settled = {cell: mine for one in batch for cell, mine in one.settled.items()}
        known.update(settled)
        used = frozenset(clue.place for one in batch for clue in one.clues)
        most = max(len(one.clues) for one in batch)
        title = {1: "One clue", 2: "Two clues"}.get(most, f"{most} clues together")
        text = _sentence(batch[0])
        if len(batch) > 1:
            title = "More of the same" if most == 1 else "Left out"
            each = "one marked clue" if most == 1 else f"at most {most} marked clues"
            text = (
                f"The next {len(batch)} steps are left out, and only their result is shown. "
                f"Each uses {each}. Together they settle {len(settled)} cells."
            )
        yield Step(title, _grid(board, known), text, used, frozenset(settled))


def _sentence(deduction: Deduction) -> str:
    """Return the arithmetic, and then what follows from it."""
    clues, outcome = deduction.clues, _outcome(deduction.settled)
    cells = _count(len({cell for clue in clues for cell in clue.cells}), "undecided cell")
    if len(clues) == 1:
        return f"{_needs(clues)}{f', and has just {cells}' if clues[0].need else ''}. {outcome}"
    if deduction.ways is not None:
        ways = f"over {MOST_WAYS}" if deduction.ways > MOST_WAYS else str(deduction.ways)
        found = "just one way" if deduction.ways == 1 else f"{ways} ways, which agree in part"
        return f"{_needs(clues)}, from {cells}. Trying all cases finds {found}. {outcome}"
    sides = f"{_needs(deduction.added)}. {_needs(deduction.subtracted)}."
    return f"{sides} {_difference(deduction)} {outcome}"


def _difference(deduction: Deduction) -> str:
    more, fewer = (sum(c.need for c in side) for side in (deduction.added, deduction.subtracted))
    sum_ = f"{more} - {fewer} = {more - fewer}"
    own = sum(deduction.settled.values())
    if len(deduction.clues) == 2 and own:
        return (
            f"The first needs {sum_} more than the second, and has just "
            f"{_count(own, 'undecided cell')} that the second lacks."
        )
    if len(deduction.clues) == 2:
        return "The first's undecided cells all touch the second, and give it all that it needs."
    start = f"Subtract: {sum_}. Cells that both sides count equally often drop out."
    if not own:
        return f"{start} The rest count more for the second side, which has no mine to spare."
    return (
        f"{start} The first side counts {_count(own, 'cell')} more often than the second, "
        f"and that can give it a lead of {more - fewer} at the very most."
    )


def _needs(clues: Sequence[Clue]) -> str:
    """Say how many more mines the clues need."""
    total = sum(clue.need for clue in clues)
    who = _listed([f"the {clue.number} at {_name(clue.place)}" for clue in clues], "marked clues")
    who = who[0].upper() + who[1:]
    if len(clues) > 1:
        terms = " + ".join(str(clue.need) for clue in clues)
        more = " more" if any(clue.need < clue.number for clue in clues) else ""
        return f"{who} need {f'{terms} = ' if len(clues) <= 12 else ''}{total}{more} mines"
    if has := clues[0].number - total:
        return f"{who} has {_count(has, 'mine')}, so it needs {has + total} - {has} = {total} more"
    return f"{who} needs {_count(total, 'mine')}"


def _outcome(settled: Arrangement) -> str:
    parts = []
    for mine, one, many in (True, "is a mine", "are mines"), (False, "is safe", "are safe"):
        if cells := [_name(cell) for cell in sorted(settled) if settled[cell] == mine]:
            parts.append(f"{_listed(cells, 'cells')} {one if len(cells) == 1 else many}")
    return f"So {', and '.join(parts)}."


def _two_arrangements(board: Board, player: Player) -> list[Step]:
    """Show why the first open cell beside a clue stays open."""
    oracle = player.oracle
    cell = min(player.network.clues_of.keys() - player.known.keys(), default=None)
    if cell is None:
        return []
    try:
        first = arrangement_with(oracle, oracle.everything, cell, True) or {}
        oracle.preferred = dict(first)  # so that the two differ in few cells
        second = arrangement_with(oracle, oracle.everything, cell, False) or {}
    except GIVING_UP:
        why = f"Two arrangements that differ at {_name(cell)} are left out: they take too long."
        return [Step("Left out", (), why)]
    others = frozenset(c for c in first if first[c] != second[c] and c != cell)
    texts = (
        f"Nothing else is forced. Take {_name(cell)}. In this arrangement it is a mine, and every "
        "clue is met. Compare the marked cells with the next step.",
        f"In this arrangement {_name(cell)} is safe, and every clue is met too. So it stays "
        "undecided. Each other undecided cell has two such arrangements.",
    )
    return [
        Step(title, _grid(board, cells), text, others, frozenset([cell]))
        for title, cells, text in zip(("One way", "Another way"), (first, second), texts)
    ]


def _answer(board: Board, player: Player) -> Step:
    mines, hidden = sum(player.known.values()), board.rows * board.columns - len(board.clues)
    text = (
        f"Mines: {mines}. Safe cells: {len(player.known) - mines}. "
        f"Undecided: {hidden - len(player.known)}."
    )
    if untouched := hidden - len(player.network.clues_of):
        text += f" No clue touches {untouched} of those."
    return Step("The answer", _grid(board, player.known), text)


def _unfinished(board: Board, player: Player) -> Step:
    left = len(player.network.clues_of) - len(player.known)
    text = (
        "The remaining steps take too long to find and are left out, so this may not be the "
        f"answer. Still undecided beside clues: {_count(left, 'cell')}."
    )
    return Step("Left out", _grid(board, player.known), text)


def _name(cell: Cell) -> str:
    return f"({cell[0] + 1},{cell[1] + 1})"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _listed(names: list[str], plural: str) -> str:
    if len(names) > MOST_NAMED:
        return f"{len(names)} {plural}"
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
