"""Judges the numbers that a program shows on safe cells, whichever cells it opens."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..diagnosis.cell_sets import Cells, size_of, union
from ..diagnosis.evidence import LEAST_FAULTY_BOARDS, LEAST_WITNESSES, Finding, Seen
from ..diagnosis.fitting import fit
from ..diagnosis.neighbours import WRAPS, Wrap
from ..diagnosis.scope import BOARD_PLACES, Places, which_place
from .count_rules import Counting, count_slips
from .play import Play

RIGHT = Counting()


def _beside_the_click(seen: Seen, axis: int) -> Cells:
    """Return the cells outside the click's row (axis 0) or column (axis 1)."""
    steps = [(0, 1), (0, -1)] if axis == 0 else [(1, 0), (-1, 0)]
    return seen.frame.all & ~seen.frame.region(seen.marked, seen.frame.all, steps)


NUMBER_PLACES: Places = {
    "on the clicked cell": lambda seen: seen.marked,
    **BOARD_PLACES,
    "outside the clicked row": lambda seen: _beside_the_click(seen, 0),
    "outside the clicked column": lambda seen: _beside_the_click(seen, 1),
}


def miscounted(rules: Counting, play: Play) -> Cells:
    """Return the safe cells that show another number than these rules give."""
    numbers = rules.numbers(play)
    return play.safe & union(cells & ~numbers.get(n, 0) for n, cells in play.numbers.items())


def wrong_numbers(plays: Sequence[Play]) -> tuple[list[Finding], Sequence[Play]]:
    """Say how the program counts, and return the plays with the mines and zeros that it saw."""
    wrong = [(play, cells) for play in plays if (cells := miscounted(RIGHT, play))]
    if len(wrong) < LEAST_WITNESSES:
        return [], plays
    rules, found = fit(RIGHT, count_slips(), plays, miscounted, _fault)
    if found:
        return found, [_as_it_saw(rules, play) for play in plays]
    faults = [_fault(*one) for one in wrong]
    if _is_a_running_total(wrong, plays):
        rule = "Its numbers pile up, as if the count were not set back to 0 for each cell."
        finding = Finding(rule, faults)
    else:
        finding = Finding(_what_is_certain(wrong, plays), faults, is_exact=False)
    return [finding], [replace(play, zero_mines=play.mines) for play in plays]


def _as_it_saw(rules: Counting, play: Play) -> Play:
    mines = rules.mines(play)
    if mines == play.safe:  # a program that counts the safe cells may still know the mines
        mines = play.mines
    zeros = rules.numbers(play).get(0, 0)
    hidden_zeros = zeros & ~play.numbered & ~mines
    return replace(play, mines=mines, hidden_zeros=hidden_zeros, zero_mines=zeros & mines)


def _fault(play: Play, cells: Cells) -> tuple[Seen, Cells]:
    """Prefer the cells that the answer opens too, where the right number can be seen."""
    return play.seen, cells & play.should_open or cells


def _what_is_certain(wrong: Sequence[tuple[Play, Cells]], plays: Sequence[Play]) -> str:
    faults = [(play.seen, cells) for play, cells in wrong]
    numbered = [(play.seen, play.numbered & play.safe) for play in plays]
    too_large, too_small = (
        any(_has(play, compare) for play, _ in wrong) for compare in (int.__gt__, int.__lt__)
    )
    way = "wrong" if too_large and too_small else "too large" if too_large else "too small"
    wraps = (words for words, wrap in WRAPS.items() if all(_wraps(wrap, p) for p, _ in wrong))
    if len(wrong) > LEAST_FAULTY_BOARDS and (words := next(wraps, "")):
        return f"Some numbers on the edge are too large, by mines that would count if {words}."
    if place := which_place(faults, numbered, NUMBER_PLACES):
        return f"Some numbers {place} are {way}, and all the others are right."
    if all(play.seen.marked & play.numbered & ~cells for play, cells in wrong):
        return f"The clicked cell's number is right, but some of the others are {way}."
    return f"Some numbers are {way}."


def _wraps(wrap: Wrap, play: Play) -> bool:
    """Tell whether the wrong numbers lie between the right ones and those with this wrap."""
    return not (_has(play, int.__lt__) or _has(play, int.__gt__, Counting(wrap=wrap)))


def _has(play: Play, compare: Callable[[int, int], bool], rules: Counting = RIGHT) -> bool:
    """Tell whether a number that is shown compares so with the one by these rules."""
    return any(
        compare(shown, right) and cells & others & play.safe
        for right, others in rules.numbers(play).items()
        for shown, cells in play.numbers.items()
    )


def _is_a_running_total(wrong: Sequence[tuple[Play, Cells]], plays: Sequence[Play]) -> bool:
    """Look for a count that is never set back, on the boards where it stays one digit."""
    legible = [play for play in plays if play.is_legible and not play.frame.is_large]
    return sum(play in legible for play, _ in wrong) >= LEAST_FAULTY_BOARDS and (
        any(all(_adds_up(play, at_mines) for play in legible) for at_mines in (False, True))
        or all(map(_keeps_growing, legible))
    )


def _adds_up(play: Play, at_mines: bool) -> bool:
    """Tell whether each number is the sum of all the counts up to its cell, row by row."""
    counted = play.frame.all if at_mines else play.safe
    counts = RIGHT.numbers(play)
    for number, cells in play.numbers.items():
        for cell in play.frame.each(cells & play.safe):
            so_far = counted & 2 * play.frame.only(cell) - 1
            if number != sum(count * size_of(them & so_far) for count, them in counts.items()):
                return False
    return True


def _keeps_growing(play: Play) -> bool:
    """Tell whether the numbers can be a running total from the start. Each mine makes a new one."""
    beside_mines = play.frame.around(play.mines) & play.safe
    return (
        not miscounted(RIGHT, play) & play.start
        and not _has(play, int.__lt__)
        and all(size_of(cells & beside_mines) <= 1 for cells in play.numbers.values())
    )
