"""Says which way a program errs on the cells beside clues, where no solver does just the same."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from checker.drawing import Cell
from checker.patterns import Pattern
from problems.common.diagnosis.cell_sets import Cells, size_of
from problems.common.diagnosis.evidence import Faults, Seen, listed, pattern, seen_on
from problems.common.diagnosis.fitting import LEAST_WITNESSES
from problems.common.diagnosis.neighbours import STRAIGHT
from problems.common.diagnosis.scope import (
    BOARD_PLACES,
    LEAST_FAULTY_BOARDS,
    Places,
    advice_within,
    only_on,
    which_place,
)

from ..board import HIDDEN, MINE, SAFE
from .reasoning import left_of, once, one_clue, repeatedly, two_clues
from .solvers import DIGITS, TAKES_A_SEARCH, USE_THE_MARKS, clues_of, marks_of

ERRORS = {  # by the answer's symbol and the program's
    (HIDDEN, MINE): "marks cells as mines that can go either way",
    (HIDDEN, SAFE): "marks cells as safe that can go either way",
    (SAFE, MINE): "calls safe cells mines",
    (MINE, SAFE): "calls mines safe",
    (MINE, HIDDEN): "leaves forced mines unmarked",
    (SAFE, HIDDEN): "leaves safe cells unmarked",
}
PRINTED_AS = {MINE: "printed as a mine", SAFE: "printed as safe", HIDDEN: "left as a dot"}
ENDS = "Check where its loops over the cells start and end."
FINDS_NONE = "Check whether it finds any arrangement, and how it tests a clue."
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


def which_way(
    boards: Sequence[Seen], seen: Sequence[Seen], others_are_right: bool
) -> list[Pattern]:
    """`others_are_right` says that no clue is changed, and no cell apart from the clues."""
    faults = [(one, cells) for one in boards if (cells := one.wrong & touched(one))]
    errors = [pair for pair in ERRORS if any(_cells(one, *pair) for one, _ in faults)]
    if len(faults) < LEAST_WITNESSES or not errors:
        return []
    general = f"It {listed([ERRORS[pair] for pair in errors])}."
    rule, advice = next(_sharper_rules(faults, boards, errors), (general, ""))
    place = which_place(faults, [(one, touched(one)) for one in boards], CELL_PLACES)
    scope = only_on(faults, boards)
    details = [
        "" if rule == general else general,
        place and f"In these runs, it erred only on a cell {place}.",
        _never(errors, boards),
        scope,
        advice_within(scope, advice or _advice(errors)),
    ]
    if not others_are_right:
        details.append("That is among the hidden cells beside clues.")
    return [pattern(rule, faults, *details, seen_on(faults, boards, seen))]


def _sharper_rules(
    faults: Faults, boards: Sequence[Seen], errors: Sequence[tuple[str, str]]
) -> Iterator[tuple[str, str]]:
    """Yield rules that say more than the kinds of errors do, each with advice."""
    if all(map(_is_an_arrangement, boards)):
        yield "It prints one arrangement that fits the clues, as if there were no other.", ""
    yield from _never_marked(faults, boards)
    if len(faults) <= LEAST_FAULTY_BOARDS:
        return
    same_cell = next(_one_cell_is_fixed(faults, boards), "")
    if all(size_of(cells) == 1 for _, cells in faults):
        symbols = {symbol for _, symbol in errors}
        always = f", and it is always {PRINTED_AS[errors[0][1]]}" if len(symbols) == 1 else ""
        yield f"At most one cell on a board is wrong{always}.", same_cell and f"{same_cell} {ENDS}"
    if same_cell:
        yield same_cell, ENDS
    for symbol in (MINE, SAFE):
        if all(not touched(one) & ~one.printed.get(symbol, 0) for one, _ in faults):
            rule = f"Where it errs, every hidden cell beside a clue is {PRINTED_AS[symbol]}."
            yield rule, FINDS_NONE
    if all(symbol == HIDDEN for _, symbol in errors):
        yield _how_far_it_reasons(boards)


def _never_marked(faults: Faults, boards: Sequence[Seen]) -> Iterator[tuple[str, str]]:
    def marked(seen: Seen) -> Cells:
        return touched(seen) & ~seen.printed.get(HIDDEN, 0)

    for symbol, words in ((SAFE, "as safe"), (MINE, "as a mine")):
        missed = sum(symbol in one.answer for one, _ in faults)
        if missed >= LEAST_FAULTY_BOARDS and not any(symbol in one.printed for one in boards):
            yield f"It never marks a cell {words}.", "Check how it chooses the symbol for a cell."
    for name, place in reversed(list(CELL_PLACES.items())):
        missed = sum(bool(cells & place(one)) for one, cells in faults)
        if missed >= LEAST_FAULTY_BOARDS and not any(marked(one) & place(one) for one in boards):
            yield f"It never marks a cell {name}.", "Check which hidden cells it looks at."


def _one_cell_is_fixed(faults: Faults, boards: Sequence[Seen]) -> Iterator[str]:
    """Look for a cell, first or last in some order, that always gets the same symbol."""
    for (end, choose), (order, key) in product((("first", min), ("last", max)), ORDERS.items()):
        cell = {
            one: one.frame.only(choose(one.frame.each(touched(one)), key=key))
            for one in boards
            if touched(one)
        }
        if sum(bool(cells & cell[one]) for one, cells in faults) > LEAST_FAULTY_BOARDS:
            for symbol, words in PRINTED_AS.items():
                if all(cell[one] & one.printed.get(symbol, 0) for one in cell):
                    yield f"Going {order}, the {end} hidden cell beside a clue is always {words}."


def _how_far_it_reasons(boards: Sequence[Seen]) -> tuple[str, str]:
    """For a program that only misses cells, name the weakest reasoning that finds more."""
    found = [(marks_of(one.printed), clues_of(one)) for one in boards]
    if not all(marks.cover(once(one_clue, clues)) for marks, clues in found):
        advice = "Check that it uses every clue, and looks at every cell beside one."
        return "It misses even some cells that one clue settles alone.", advice
    if not all(marks.cover(repeatedly(one_clue, clues)) for marks, clues in found):
        return "It misses cells that one clue settles once other cells are marked.", USE_THE_MARKS
    if not all(marks.cover(repeatedly(two_clues, clues)) for marks, clues in found):
        rule = "It finds all that single clues settle, but misses cells that need two or more."
        return rule, TAKES_A_SEARCH
    rule = "It finds all that two clues at a time settle, but misses cells that need three or more."
    return rule, TAKES_A_SEARCH


def _never(errors: Sequence[tuple[str, str]], boards: Sequence[Seen]) -> str:
    if all(symbol == HIDDEN for _, symbol in errors):
        return "Every mark that it makes is right."
    found = [
        f"never misses a {name}"
        for symbol, name in ((MINE, "forced mine"), (SAFE, "safe cell"))
        if not any(one.wrong & one.answer.get(symbol, 0) for one in boards)
    ]
    return f"It {listed(found)}." if found else ""


def _advice(errors: Sequence[tuple[str, str]]) -> str:
    if all(right == HIDDEN for right, _ in errors):
        return "Check that it tries every arrangement, and marks a cell only if they all agree."
    if all(symbol == HIDDEN for _, symbol in errors):
        return ""
    return "Check that every clue is tested, and that each guess is undone before the next."


def _is_an_arrangement(seen: Seen) -> bool:
    return not left_of(clues_of(seen), marks_of(seen.printed))


def _cells(seen: Seen, right: str, printed: str) -> Cells:
    return touched(seen) & seen.answer.get(right, 0) & seen.printed.get(printed, 0)
