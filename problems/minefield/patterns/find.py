"""Works out which game a `click` or `hawkins` program plays, from its outputs alone.

A program is taken as parts: it reads, takes the click, counts, floods and prints. Each part has a
family of slips, and is judged apart from the others, so that two bugs get two sentences.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from random import Random

from checker.patterns import Ask, Pattern, Trial
from problems.minefield.game import Game
from problems.minefield.grid import all_cells, between, pick, scatter
from problems.patterns.evidence import LEAST_BOARDS, Seen, boards_among, holds_for, pattern
from problems.patterns.inquiry import Inquiry, patterns_of
from problems.patterns.scope import SHAPES, Traits
from problems.patterns.sheet import size_of
from problems.patterns.symbols import Kind, printed_for, renamed, substituted, substitution

from .counting import RIGHT, miscounted, wrong_numbers
from .flooding import wrong_flood
from .move import clicked_mines, misplaced_click
from .play import GameNotation, Play, play_of

PROBE_DENSITIES = (0.06, 0.12, 0.08, 0.35, 0.1)


def game_patterns(
    notation: GameNotation,
    write: Callable[[Game], str],
    solve: Callable[[str], str],
    trials: Sequence[Trial],
    ask: Ask,
) -> list[Pattern]:
    inputs = map(write, _probes(may_hit_a_mine=notation.mine is not None))
    inquiry = Inquiry(
        notation,
        probes=((given, solve(given)) for given in inputs),
        in_boards=lambda seen: list(_in_boards(notation, seen)),
        traits=_traits(notation),
        starts_with_size=notation.starts_with_size,
    )
    return patterns_of(inquiry, trials, ask)


def _probes(may_hit_a_mine: bool) -> Iterator[Game]:
    """Yield small games, always the same. Most have a flood, and a few start on a mine."""
    rng = Random(4)
    for number, density in enumerate(cycle(PROBE_DENSITIES)):
        rows, columns = between(rng, 3, 9), between(rng, 3, 9)
        cells = all_cells(rows, columns)
        game = Game(rows, columns, scatter(rng, cells, density), pick(rng, cells))
        mines = game.mines - {game.click}
        if may_hit_a_mine and number % 7 == 6:
            mines |= {game.click}
        elif density < max(PROBE_DENSITIES) and number % 4:
            mines -= set(game.around(game.click))
        yield replace(game, mines=mines)


def _traits(notation: GameNotation) -> Traits:
    def opened(seen: Seen) -> int:
        return size_of(seen.sheet.all & ~seen.answer.get(notation.closed, 0))

    return Traits(
        {
            **SHAPES.kinds,
            "where the click starts a flood": lambda seen: notation.zero in seen.answer,
            "where the click is on a mine": lambda seen: notation.mine in seen.answer,
        },
        {**SHAPES.sizes, "where at least {} cells should open": opened},
    )


def _kinds(notation: GameNotation) -> list[Kind]:
    def mines(seen: Seen) -> int:
        return seen.given.get(notation.given_mine, 0)

    return [
        Kind("mine that should stay closed", notation.closed, mines),
        Kind("safe cell that should stay closed", notation.closed, lambda seen: ~mines(seen)),
        Kind("opened cell with no mine around it", notation.zero),
        *(Kind(digit, digit) for digit in notation.numbers[1:]),
        Kind("clicked mine", notation.mine or ""),
    ]


def _in_boards(notation: GameNotation, seen: Sequence[Seen]) -> Iterator[Pattern]:
    """Yield what is wrong with the symbols, and then with the game that they show."""
    boards, kinds = boards_among(seen), _kinds(notation)
    closed_mines, closed_safe_cells, zeros, *_ = kinds
    wanted = list(filter(None, (notation.closed, notation.zero, notation.mine)))
    known = {*wanted, *notation.numbers}
    changed = substitution(kinds, boards)
    # Other changes, such as 1 for every number, say more as slips in counting or flooding.
    in_printing = {closed_mines, closed_safe_cells, zeros} & changed.keys()
    shows_numbers = any(one.printed.keys() - {notation.closed, notation.mine} for one in boards)
    if shows_numbers and (in_printing or set(changed.values()) - known):
        yield substituted(changed, boards, seen)
        return
    found, boards = renamed(wanted, known, boards, seen)
    yield from found
    if printed_for(closed_safe_cells, boards) == notation.zero and any(
        notation.numbers[1] in one.printed for one in boards
    ):
        rule = f'It prints "{notation.zero}" for every safe cell that should stay closed.'
        faults = [(one, cells) for one in boards if (cells := closed_safe_cells.cells(one))]
        yield pattern(rule, faults, holds_for(boards, seen))
        return  # which cells it opened cannot be told
    plays = [play_of(notation, one) for one in boards]
    if notation.mine and printed_for(closed_mines, boards) == notation.mine:
        faults = [(one, cells) for one in boards if (cells := closed_mines.cells(one))]
        yield pattern("It shows every mine, clicked or not.", faults, holds_for(boards, seen))
        plays = [_without_mines(play) for play in plays]
    yield from _in_the_game(notation, plays, seen)


def _without_mines(play: Play) -> Play:
    hidden = ~(play.mines & ~play.start)
    return replace(play, opened=play.opened & hidden, shown_mines=play.shown_mines & hidden)


def _in_the_game(
    notation: GameNotation, plays: Sequence[Play], seen: Sequence[Seen]
) -> Iterator[Pattern]:
    numbers = _about_the_numbers(plays)
    found, plays = misplaced_click(plays, seen)
    yield from found
    found, plays = wrong_numbers(plays, seen)
    yield from found
    from_safe_cells = [
        play for play in plays if play.start & play.safe and not play.start & play.shown_mines
    ]
    # Past 9, a count that is printed as a character can pass for a closed cell or a mine.
    is_legible = notation.mine is None or not any(max(p.numbers, default=0) > 9 for p in plays)
    if is_legible and len(from_safe_cells) >= LEAST_BOARDS:
        yield from wrong_flood(from_safe_cells, seen, numbers)
    if is_legible and notation.mine and any(play.opened for play in plays):
        yield from clicked_mines(plays, seen)


def _about_the_numbers(plays: Sequence[Play]) -> str:
    """Return what a sentence on the flood can say of the numbers."""
    if any(miscounted(RIGHT, play) for play in plays):
        return "This is judged by its own numbers."
    has_other_symbols = any(play.opened & play.safe & ~play.numbered for play in plays)
    if has_other_symbols or sum(bool(play.numbered) for play in plays) < LEAST_BOARDS:
        return ""
    on_mines = any(play.numbered & play.mines for play in plays)
    return f"Every number {'on a safe cell ' * on_mines}is right."
