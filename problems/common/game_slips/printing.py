"""Judges the symbols in which a program prints a game, and reads the game through them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from checker.patterns import Pattern
from problems.common.diagnosis.cell_sets import Cells, size_of
from problems.common.diagnosis.evidence import (
    MAY_HIDE_OTHERS,
    Seen,
    boards_among,
    holds_for,
    pattern,
)
from problems.common.diagnosis.fitting import LEAST_WITNESSES
from problems.common.diagnosis.scope import only_on, which_place
from problems.common.diagnosis.symbols import Kind, printed_for, renamed, substituted, substitution
from problems.common.game.notation import Notation

from .play import Play, play_of


def wrong_symbols(notation: Notation, seen: Sequence[Seen]) -> tuple[list[Pattern], Sequence[Play]]:
    """Return what is wrong with the symbols, and the plays that are left to look at."""
    boards, kinds = boards_among(seen), _kinds(notation)
    changed = substitution(kinds, boards)
    if _is_in_printing(notation, changed, boards):
        return [substituted(changed, boards, seen)], []
    wanted = list(filter(None, (notation.closed, notation.zero, notation.mine)))
    found, boards = renamed(wanted, {*wanted, *"12345678"}, boards, seen)
    plays = [play_of(notation, one) for one in boards]
    if _has_zeros_for_closed_cells(plays):
        rule = f'It never prints "{notation.closed}": what it does not open is "{notation.zero}".'
        faults = [(one, cells) for one in boards if (cells := one.answer.get(notation.closed, 0))]
        return [*found, pattern(rule, faults, MAY_HIDE_OTHERS, holds_for(boards, seen))], []
    closed_mines = kinds[0]
    if notation.mine and printed_for(closed_mines, boards) == notation.mine:
        faults = [(one, cells) for one in boards if (cells := closed_mines.cells(one))]
        rule = "It shows every mine that was not clicked."
        found.append(pattern(rule, faults, holds_for(boards, seen)))
        plays = [_without_other_mines(play) for play in plays]
    return found + _strange_symbols(plays), plays


def _kinds(notation: Notation) -> list[Kind]:
    def mines(seen: Seen) -> Cells:
        return seen.given.get(notation.given_mine, 0)

    return [
        Kind("mine that should stay closed", notation.closed, mines),
        Kind("safe cell that should stay closed", notation.closed, lambda seen: ~mines(seen)),
        Kind("opened cell with no mine around it", notation.zero),
        *(Kind(digit, digit) for digit in "12345678"),
        Kind("clicked mine", notation.mine or ""),
    ]


def _is_in_printing(notation: Notation, changed: dict[Kind, str], boards: list[Seen]) -> bool:
    """Some changes, such as 1 for every number, say more as slips in counting or flooding."""
    if not any(one.printed.keys() - {notation.closed, notation.mine} for one in boards):
        return False
    if changed.get(Kind("1", "1")) == notation.zero:
        return False
    in_the_game = {notation.closed, notation.zero, notation.mine, *"123456789"}
    return any(
        kind.symbol in (notation.closed, notation.zero) or symbol not in in_the_game
        for kind, symbol in changed.items()
    )


def _has_zeros_for_closed_cells(plays: Sequence[Play]) -> bool:
    """Tell whether nothing is ever closed, and a click on a number leaves all other cells 0."""
    on_numbers = [play for play in plays if play.start & play.numbered & ~play.zeros]
    return (
        all(play.opened == play.frame.all for play in plays)
        and sum(size_of(play.safe) > 2 for play in on_numbers) > LEAST_WITNESSES
        and all(play.zeros | play.start == play.frame.all for play in on_numbers)
    )


def _without_other_mines(play: Play) -> Play:
    kept = play.safe | play.start
    return replace(play, opened=play.opened & kept, shown_mines=play.shown_mines & kept)


def _strange_symbols(plays: Sequence[Play]) -> list[Pattern]:
    """Leave out a count that has grown past 9, which ends as any character."""
    faults = [(play.seen, play.strange) for play in plays if play.strange]
    if len(faults) < LEAST_WITNESSES or any(max(p.numbers, default=0) > 9 for p in plays):
        return []
    boards = [play.seen for play in plays]
    place = which_place(faults, [(one, one.frame.all) for one in boards])
    cells = f"Some cells {place}".strip()
    return [
        pattern(
            f"{cells} hold a symbol that the statement does not have.",
            faults,
            only_on(faults, boards),
            "Check that every cell is given its symbol before it is printed.",
            f"That is so on {len(faults)} of {len(boards)} boards.",
        )
    ]
