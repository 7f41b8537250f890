"""Finds the cell that a program takes for the click, and what it does if that holds a mine."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from checker.drawing import Cell

from ..diagnosis.cell_sets import Cells, Frame, size_of
from ..diagnosis.evidence import LEAST_FAULTY_BOARDS, LEAST_WITNESSES, Finding
from .play import Choice, Play

Move = Callable[[int, int, Frame], Cell]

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


# By words that can follow "takes the click"
MOVES: dict[str, Move] = {
    SWAPPED: _shifted(0, 0, swap=True),
    **{words: _shifted(*step, swap=False) for step, words in SHIFTS.items()},
    **{f"{SWAPPED}, and then {words}": _shifted(*by, swap=True) for by, words in SHIFTS.items()},
    "with its row for the column too": lambda row, column, frame: (row, row),
    "with its column for the row too": lambda row, column, frame: (column, column),
    "with rows counted from the bottom": lambda row, column, frame: (frame.rows - 1 - row, column),
    "to be on the top left cell, whatever the input says": lambda row, column, frame: (0, 0),
}
AT_THE_MINE: dict[str, Choice] = {
    "shows that mine": lambda play: play.shown_mines,
    "leaves it closed": lambda play: ~play.opened,
    "shows a count there, as for a safe cell": lambda play: play.numbered,
}
BESIDE_THE_MINE: dict[str, Choice] = {
    "": lambda play: 0,
    ", and opens every other mine": lambda play: play.mines,
    ", and opens every other cell": lambda play: play.frame.all,
    ", and opens every safe cell": lambda play: play.safe,
}


def misplaced_click(
    plays: Sequence[Play], first_index: int
) -> tuple[list[Finding], Sequence[Play]]:
    """Say where the program starts, if not at the click, and return the plays that have it."""
    if all(play.opened & play.start for play in plays if play.opened):
        return [], plays
    for words, move in MOVES.items():
        usable = [replace(play, start=cell) for play in plays if (cell := _cell(play, move))]
        # A lone opened cell can only be the start.
        lone = [p for p in usable if p.opened == p.start != p.seen.marked]
        if len(lone) >= LEAST_FAULTY_BOARDS and all(p.opened & p.start for p in usable if p.opened):
            astray = [p for p in usable if p.start != p.seen.marked and p.seen.wrong]
            faults = [(p.seen, p.start if p in lone else p.seen.wrong) for p in astray]
            is_shifted = words.endswith(tuple(SHIFTS.values()))
            detail = f"The input counts rows and columns from {first_index}." if is_shifted else ""
            return [Finding(f"It takes the click {words}.", faults, detail)], usable
    return [], plays


def clicked_mines(plays: Sequence[Play]) -> Finding | None:
    """Say what is wrong with the program's test for a mine, or with what it does then."""
    started = [play for play in plays if not play.start & (play.mines ^ play.true_mines)]
    if wrong_cell := _tests_another_cell(started):
        return wrong_cell
    hit = [play for play in started if play.start & play.mines]
    wrong = [play for play in hit if not play.opened == play.shown_mines == play.start]
    if len(wrong) < LEAST_WITNESSES:
        return None
    faults = [(play.seen, play.start & ~play.shown_mines or play.opened) for play in wrong]
    there = next((w for w, at in AT_THE_MINE.items() if all(p.start & at(p) for p in hit)), None)
    if not there:
        return Finding("It can go wrong when the click is on a mine.", faults, is_exact=False)
    others = (
        words
        for words, cells in BESIDE_THE_MINE.items()
        if all(play.opened | play.start == cells(play) | play.start for play in hit)
    )
    also = next(others, ", and on some boards opens other cells")
    return Finding(f"When the click is on a mine, it {there}{also}.", faults)


def _tests_another_cell(plays: Sequence[Play]) -> Finding | None:
    def is_hit(play: Play) -> bool:
        return size_of(play.opened) == 1 and play.opened == play.shown_mines

    false_alarms = [play for play in plays if is_hit(play) and play.start & play.safe]
    if len(false_alarms) < LEAST_WITNESSES:
        return None
    faults = [(play.seen, play.opened) for play in false_alarms]
    for words, move in MOVES.items():
        usable = [play for play in plays if _cell(play, move)]
        if sum(play in usable for play in false_alarms) >= LEAST_WITNESSES and all(
            is_hit(play) == bool(_cell(play, move) & play.mines) for play in usable
        ):
            return Finding(f"When it tests for a mine, it takes the click {words}.", faults)
    return Finding("It shows a mine where the click is on a safe cell.", faults, is_exact=False)


def _cell(play: Play, move: Move) -> Cells:
    return play.frame.only(move(*play.frame.first(play.seen.marked), play.frame))
