"""Judges the symbols in which a program prints a game, and reads the game through them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..diagnosis.cell_sets import Cells, size_of
from ..diagnosis.evidence import LEAST_FAULTY_BOARDS, LEAST_WITNESSES, Finding, Seen, wrong_on
from ..diagnosis.scope import which_place
from ..diagnosis.shapes import MAY_HIDE_OTHERS
from ..diagnosis.symbols import Kind, printed_for, renamed, substituted, substitution
from ..game.notation import Notation
from .play import Play, play_of


def wrong_symbols(
    notation: Notation, boards: Sequence[Seen]
) -> tuple[list[Finding], Sequence[Play]]:
    """Return what is wrong with the symbols, and the plays that are left to look at."""
    kinds = _kinds(notation)
    changed = substitution(kinds, boards)
    if _is_in_printing(notation, changed, boards):
        return substituted(changed, boards), []
    wanted = list(filter(None, (notation.closed, notation.zero, notation.mine)))
    found, boards = renamed(wanted, {*wanted, *"12345678"}, boards)
    plays = [play_of(notation, one) for one in boards]
    if _has_zeros_for_closed_cells(plays):
        rule = f'It never prints "{notation.closed}": what it does not open is "{notation.zero}".'
        faults = wrong_on(boards, lambda one: one.answer.get(notation.closed, 0))
        return [*found, Finding(rule, faults, MAY_HIDE_OTHERS)], []
    closed_mines = kinds[0]
    if notation.mine and printed_for(closed_mines, boards) == notation.mine:
        rule = "It shows every mine that was not clicked."
        found.append(Finding(rule, wrong_on(boards, closed_mines.cells)))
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


def _is_in_printing(notation: Notation, changed: dict[Kind, str], boards: Sequence[Seen]) -> bool:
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
        and sum(size_of(play.safe) > 2 for play in on_numbers) >= LEAST_FAULTY_BOARDS
        and all(play.zeros | play.start == play.frame.all for play in on_numbers)
    )


def _without_other_mines(play: Play) -> Play:
    kept = play.safe | play.start
    return replace(play, opened=play.opened & kept, shown_mines=play.shown_mines & kept)


def _strange_symbols(plays: Sequence[Play]) -> list[Finding]:
    """Leave out a count that has grown past 9, which ends as any character."""
    faults = [(play.seen, play.strange) for play in plays if play.strange]
    if len(faults) < LEAST_WITNESSES or any(max(p.numbers, default=0) > 9 for p in plays):
        return []
    place = which_place(faults, [(play.seen, play.frame.all) for play in plays])
    cells = f"Some cells {place}".strip()
    rule = f"{cells} hold a symbol that the statement does not have."
    return [Finding(rule, faults, is_exact=False)]
