"""Says which way a program errs on the cells beside clues, where no solver does just the same."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations, product

from checker.drawing import Cell
from problems.common.diagnosis.cell_sets import Cells
from problems.common.diagnosis.evidence import LEAST_FAULTY_BOARDS, Faults, Finding, Seen
from problems.common.diagnosis.neighbours import STRAIGHT
from problems.common.diagnosis.scope import BOARD_PLACES, Places, which_place

from ..board import HIDDEN, MINE, SAFE
from .reasoning import left_of, once, one_clue, repeatedly, two_clues
from .solvers import DIGITS, clues_of, marks_of

Error = tuple[str, str]  # the answer's symbol, and the program's

ERRORS: dict[str, set[Error]] = {
    "It marks some cells as mines that can go either way.": {(HIDDEN, MINE)},
    "It marks some cells as safe that can go either way.": {(HIDDEN, SAFE)},
    "It marks some cells that can go either way.": {(HIDDEN, MINE), (HIDDEN, SAFE)},
    "It marks some cells as mines that need not be.": {(HIDDEN, MINE), (SAFE, MINE)},
    "It marks some cells as safe that need not be.": {(HIDDEN, SAFE), (MINE, SAFE)},
    "It marks cells that can go either way, and calls some safe cells mines.": (
        {(HIDDEN, MINE), (HIDDEN, SAFE), (SAFE, MINE)}
    ),
}
MANY_ERRORS = "Some of its marks are wrong."
PRINTED_AS = {MINE: "printed as a mine", SAFE: "printed as safe", HIDDEN: "left as a dot"}
ORDERS: dict[str, Callable[[Cell], Cell]] = {
    "row by row": lambda cell: cell,
    "column by column": lambda cell: (cell[1], cell[0]),
}


def revealed(seen: Seen) -> Cells:
    return seen.frame.all & ~seen.given.get(HIDDEN, 0)


def touched(seen: Seen) -> Cells:
    """Return the hidden cells that have a clue beside them."""
    return seen.frame.around(revealed(seen)) & ~revealed(seen)


def _beside(digit: str) -> Callable[[Seen], Cells]:
    return lambda seen: seen.frame.around(seen.given.get(digit, 0))


CELL_PLACES: Places = {
    "that touches no clue but a 0": lambda seen: (
        ~seen.frame.around(revealed(seen) & ~seen.given.get("0", 0))
    ),
    "that touches clues only diagonally": lambda seen: ~seen.frame.around(revealed(seen), STRAIGHT),
    **BOARD_PLACES,
    **{f"beside a clue that is {digit}": _beside(digit) for digit in DIGITS},
}


def which_way(faults: Faults, boards: Sequence[Seen]) -> Finding:
    """Say the most that is certain of these faults, which are in hidden cells beside clues."""
    errors = {
        (right, printed)
        for right, printed in permutations(PRINTED_AS, 2)
        if any(cells & s.answer.get(right, 0) & s.printed.get(printed, 0) for s, cells in faults)
    }
    if all(not left_of(clues_of(one), marks_of(one.printed)) for one in boards):
        return Finding("It prints one arrangement that fits, as if there were no other.", faults)
    if rule := next(_sharper_rules(faults, boards), ""):
        return Finding(rule, faults, is_exact=False)
    if not errors:
        rule, detail = "Some hidden cells get a symbol that is not theirs.", ""
    elif all(printed == HIDDEN for _, printed in errors):
        rule, detail = _how_far_it_reasons(boards), "Every mark beside a clue is right."
    else:
        rule = next((rule for rule, pairs in ERRORS.items() if errors == pairs), MANY_ERRORS)
        detail = _never_missed(boards)
    if place := which_place(faults, [(one, touched(one)) for one in boards], CELL_PLACES):
        detail = f"{detail} Beside the clues, it erred only on a cell {place}.".strip()
    return Finding(rule, faults, detail, is_exact=False)


def _sharper_rules(faults: Faults, boards: Sequence[Seen]) -> Iterator[str]:
    """Yield rules that say more than the kinds of errors do."""
    yield from _never_marked(faults, boards)
    if len(faults) <= LEAST_FAULTY_BOARDS:
        return
    yield from _one_cell_is_fixed(faults, boards)
    for symbol in (MINE, SAFE):
        if all(not touched(one) & ~one.printed.get(symbol, 0) for one, _ in faults):
            yield f"Where it errs, every hidden cell beside a clue is {PRINTED_AS[symbol]}."


def _never_marked(faults: Faults, boards: Sequence[Seen]) -> Iterator[str]:
    def marked(seen: Seen) -> Cells:
        return touched(seen) & ~seen.printed.get(HIDDEN, 0)

    for symbol, words in ((SAFE, "as safe"), (MINE, "as a mine")):
        missed = sum(symbol in one.answer for one, _ in faults)
        if missed >= LEAST_FAULTY_BOARDS and not any(symbol in one.printed for one in boards):
            yield f"It never marks a cell {words}."
    for name, place in reversed(list(CELL_PLACES.items())):
        missed = sum(bool(cells & place(one)) for one, cells in faults)
        if missed >= LEAST_FAULTY_BOARDS and not any(marked(one) & place(one) for one in boards):
            yield f"It never marks a cell {name}."


def _one_cell_is_fixed(faults: Faults, boards: Sequence[Seen]) -> Iterator[str]:
    """Look for a cell, first or last in some order, that always gets the same symbol."""
    for (end, choose), (order, key) in product((("first", min), ("last", max)), ORDERS.items()):
        cell = {
            one: one.frame.only(choose(one.frame.each(touched(one)), key=key))
            for one in boards
            if touched(one)
        }
        if all(cells == cell[one] for one, cells in faults):
            for symbol, words in PRINTED_AS.items():
                if all(cell[one] & one.printed.get(symbol, 0) for one in cell):
                    yield f"Going {order}, the {end} hidden cell beside a clue is always {words}."


def _how_far_it_reasons(boards: Sequence[Seen]) -> str:
    """For a program that only misses cells, name the weakest reasoning that finds more."""
    found = [(marks_of(one.printed), clues_of(one)) for one in boards]
    if not all(marks.cover(once(one_clue, clues)) for marks, clues in found):
        return "It misses even some cells that one clue settles alone."
    if not all(marks.cover(repeatedly(one_clue, clues)) for marks, clues in found):
        return "It misses cells that one clue settles once other cells are marked."
    if not all(marks.cover(repeatedly(two_clues, clues)) for marks, clues in found):
        return "It finds all that single clues settle, but misses cells that need two or more."
    return "It finds all that two clues at a time settle, but misses cells that need three or more."


def _never_missed(boards: Sequence[Seen]) -> str:
    found = [
        name
        for symbol, name in ((MINE, "a sure mine"), (SAFE, "a safe cell"))
        if not any(one.wrong & one.answer.get(symbol, 0) for one in boards)
    ]
    return f"It never misses {' or '.join(found)}." if found else ""
