"""Finds the cell that a program takes for the click, and what it does if that holds a mine."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from checker.drawing import Cell
from checker.patterns import Pattern
from problems.common.diagnosis.cell_sets import Cells, Frame, size_of
from problems.common.diagnosis.evidence import Seen, holds_for, pattern
from problems.common.diagnosis.fitting import LEAST_WITNESSES

from .play import Play

Move = Callable[[int, int, Frame], Cell]

FROM_0_OR_1 = "Check whether the input counts from 0 or from 1, and which your own board does."
WHICH_IS_WHICH = "Check which number of the click is the row, and which is the column."
SWAPPED = "with row and column swapped"
SHIFTS = {
    (1, 1): "one row too low and one column too far right",
    (-1, -1): "one row too high and one column too far left",
    (1, 0): "one row too low",
    (-1, 0): "one row too high",
    (0, 1): "one column too far right",
    (0, -1): "one column too far left",
}


def _shifted(down: int, right: int, swap: bool) -> Move:
    if swap:
        return lambda row, column, frame: (column + down, row + right)
    return lambda row, column, frame: (row + down, column + right)


# Words that can follow "takes the click", with the move and advice.
MOVES: dict[str, tuple[Move, str]] = {
    SWAPPED: (_shifted(0, 0, swap=True), WHICH_IS_WHICH),
    **{words: (_shifted(*step, swap=False), FROM_0_OR_1) for step, words in SHIFTS.items()},
    **{
        f"{SWAPPED}, and then {words}": (
            _shifted(*step, swap=True),
            f"{WHICH_IS_WHICH} {FROM_0_OR_1}",
        )
        for step, words in SHIFTS.items()
    },
    "with its row for the column too": (lambda row, column, frame: (row, row), WHICH_IS_WHICH),
    "with its column for the row too": (lambda _, column, frame: (column, column), WHICH_IS_WHICH),
    "with rows counted from the bottom": (
        lambda row, column, frame: (frame.rows - 1 - row, column),
        "The first row is the top one.",
    ),
    "to be on the top left cell, whatever the input says": (
        lambda row, column, frame: (0, 0),
        "Check how the click is read.",
    ),
}

AT_THE_MINE: dict[str, Callable[[Play], Cells]] = {
    "shows that mine": lambda play: play.shown_mines,
    "leaves it closed": lambda play: ~play.opened,
    "shows a count there, as for a safe cell": lambda play: play.numbered,
}
# What else is opened.
BESIDE_THE_MINE: dict[str, Callable[[Play], Cells]] = {
    "": lambda play: 0,
    "every other mine": lambda play: play.mines,
    "every other cell": lambda play: play.frame.all,
    "every safe cell": lambda play: play.safe,
}


def misplaced_click(
    plays: Sequence[Play], seen: Sequence[Seen]
) -> tuple[list[Pattern], Sequence[Play]]:
    """Say where the program starts, if not at the click, and return the plays that have it."""
    if all(play.opened & play.start for play in plays if play.opened):
        return [], plays
    for words, (move, advice) in MOVES.items():
        moved = [replace(play, start=_cell(play, move)) for play in plays]
        usable = [play for play in moved if play.start]
        # A lone opened cell can only be the start.
        lone = [p for p in usable if p.opened == p.start != p.seen.marked]
        if len(lone) > LEAST_WITNESSES and all(p.opened & p.start for p in usable if p.opened):
            faults = [(p.seen, p.start if p in lone else p.seen.marked) for p in usable]
            basis = holds_for([play.seen for play in usable if play.opened], seen)
            return [pattern(f"It takes the click {words}.", faults, advice, basis)], usable
    return [], plays


def clicked_mines(plays: Sequence[Play], seen: Sequence[Seen]) -> Iterator[Pattern]:
    """Say what is wrong with the program's test for a mine, or with what it does then."""
    started = [play for play in plays if not play.start & (play.mines ^ play.true_mines)]
    if wrong_cell := _tests_another_cell(started, seen):
        yield wrong_cell
        return
    hit = [play for play in started if play.start & play.mines]
    wrong = [play for play in hit if not play.opened == play.shown_mines == play.start]
    if len(wrong) < LEAST_WITNESSES:
        return
    there = next((w for w, at in AT_THE_MINE.items() if all(p.start & at(p) for p in hit)), None)
    rule = "It goes wrong when the click is on a mine."
    if there:
        others = (
            words
            for words, cells in BESIDE_THE_MINE.items()
            if all(play.opened | play.start == cells(play) | play.start for play in hit)
        )
        more = next(others, None)
        also = (
            ", and on some boards opens other cells"
            if more is None
            else more and f", and opens {more}"
        )
        rule = f"When the click is on a mine, it {there}{also}."
    yield pattern(
        rule,
        [(play.seen, play.start & ~play.shown_mines or play.opened) for play in wrong],
        "A clicked mine is shown, and nothing else is.",
        holds_for([play.seen for play in hit], seen) if there else "",
        "" if there else f"It does so on {len(wrong)} of the {len(hit)} such boards.",
    )


def _tests_another_cell(plays: Sequence[Play], seen: Sequence[Seen]) -> Pattern | None:
    def is_hit(play: Play) -> bool:
        return size_of(play.opened) == 1 and play.opened == play.shown_mines

    false_alarms = [play for play in plays if is_hit(play) and play.start & play.safe]
    if len(false_alarms) < LEAST_WITNESSES:
        return None
    faults = [(play.seen, play.opened) for play in false_alarms]
    for words, (move, advice) in MOVES.items():
        usable = [play for play in plays if _cell(play, move)]
        if sum(play in usable for play in false_alarms) >= LEAST_WITNESSES and all(
            is_hit(play) == bool(_cell(play, move) & play.mines) for play in usable
        ):
            rule = f"When it tests for a mine, it takes the click {words}."
            basis = holds_for([play.seen for play in usable], seen)
            return pattern(rule, faults, advice, basis)
    return pattern(
        "It shows a mine where the click is on a safe cell.",
        faults,
        f"Check the test for a mine. It does so on {len(faults)} of {len(plays)} boards.",
    )


def _cell(play: Play, move: Move) -> Cells:
    return play.frame.only(move(*play.frame.first(play.seen.marked), play.frame))
