"""The steps of a board: the deductions that player.py finds, each put into words."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from checker.drawing import Cell, Grid, Step

from .board import MINE, SAFE, Board, parse
from .oracle import Arrangement
from .player import GIVING_UP, MOST_WAYS, Clue, Deduction, Player, weights_in
from .reasons import arrangement_with

MOST_CELLS = 100 * 100
FEW_STEPS = 30  # with more, a run of steps that need one clue is shown as its first and the rest
MOST_STEPS = 150
MOST_NAMED = 4  # of the mines that a step settles, and of the safe cells


def deduction_steps(given: str, deadline: float) -> list[Step]:
    board = parse(given)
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
    if deduction.ways is not None:
        proof = _all_cases(deduction.clues, deduction.ways)
    else:
        proof = {1: _one_clue, 2: _two_clues}.get(len(deduction.clues), _equation)(deduction)
    return f"{proof} {_outcome(deduction.settled)}"


def _one_clue(deduction: Deduction) -> str:
    (clue,) = deduction.clues
    room = f", and has just {_undecided(clue.cells)}" if clue.need else ""
    return f"{_needs([clue])}{room}."


def _two_clues(deduction: Deduction) -> str:
    first, second = deduction.clues
    text = f"{_needs([first])}. {_needs([second])}. The first"
    if first.cells <= second.cells:
        return f"{text}'s undecided cells all touch the second, and give it all that it needs."
    text += (
        f" needs {first.need} - {second.need} = {first.need - second.need} more than the second, "
        f"and has just {_undecided(first.cells - second.cells)} that the second lacks."
    )
    if second.cells <= first.cells:
        return text
    return f"{text} That leaves {second.need} for the shared cells, which fills the second."


def _equation(deduction: Deduction) -> str:
    """Subtract some clues from the others, and say why the equation leaves a cell no choice."""
    added, subtracted = deduction.added, deduction.subtracted
    if max(weights_in(added, subtracted).values()) < 0:  # it reads better without minus signs
        added, subtracted = subtracted, added
    weights = weights_in(added, subtracted)
    more, fewer = (sum(clue.need for clue in side) for side in (added, subtracted))
    order = sorted(weights, key=lambda cell: (weights[cell] < 0, cell))
    left = " ".join(_term(cell, weights[cell]) for cell in order).removeprefix("+ ")
    text = (
        f"{_needs(added)}. {_needs(subtracted)}. Write each clue as the sum of its undecided "
        f"cells, where a mine is 1, and subtract: {left} = {more} - {fewer} = {more - fewer}."
    )
    if len(weights) == 1:  # the equation gives the cell's value
        return text
    cell, *others = (cell for cell in order if cell in deduction.settled)
    mine, weight = deduction.settled[cell], weights[cell]
    if mine == (weight > 0):
        limit = f"at most {sum(w for w in weights.values() if w > 0) - abs(weight)}"
    else:
        limit = f"at least {weight}"
    text += f" If {_name(cell)} were {'safe' if mine else 'a mine'}, "
    text += f"the left side would be {limit}."
    if others:
        text += f" The same argument settles {_count(len(others), 'more cell')}."
    return text


def _term(cell: Cell, weight: int) -> str:
    factor = f"{abs(weight)}x" if abs(weight) > 1 else ""
    return f"{'+' if weight > 0 else '-'} {factor}{_name(cell)}"


def _all_cases(clues: Sequence[Clue], ways: int) -> str:
    cells = _undecided({cell for clue in clues for cell in clue.cells})
    number = f"over {MOST_WAYS}" if ways > MOST_WAYS else ways
    found = "just one way" if ways == 1 else f"{number} ways, which agree in part"
    return f"The {len(clues)} marked clues touch {cells}. Trying all cases finds {found}."


def _needs(clues: Sequence[Clue]) -> str:
    """Say how many more mines the clues need."""
    total = sum(clue.need for clue in clues)
    who = "T" + _listed([f"the {clue.number} at {_name(clue.place)}" for clue in clues])[1:]
    if len(clues) > 1:
        terms = " + ".join(str(clue.need) for clue in clues)
        more = " more" if any(clue.need < clue.number for clue in clues) else ""
        return f"{who} need {terms} = {total}{more} mines"
    if has := clues[0].number - total:
        return f"{who} has {_count(has, 'mine')}, so it needs {has + total} - {has} = {total} more"
    return f"{who} needs {_count(total, 'mine')}"


def _outcome(settled: Arrangement) -> str:
    parts = []
    for mine, one, many in (True, "is a mine", "are mines"), (False, "is safe", "are safe"):
        if cells := [_name(cell) for cell in sorted(settled) if settled[cell] == mine]:
            who = _listed(cells) if len(cells) <= MOST_NAMED else f"{len(cells)} cells"
            parts.append(f"{who} {one if len(cells) == 1 else many}")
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
        text += f" Of those, {untouched} {'is' if untouched == 1 else 'are'} beside no clue."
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


def _undecided(cells: Collection[Cell]) -> str:
    return _count(len(cells), "undecided cell")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
