"""Works out which game a `click` or `hawkins` program plays, from its outputs alone.

A program is taken as parts: it reads, takes the click, counts, floods and prints. Each part has a
family of slips, and is judged apart from the others, so that two bugs get two sentences.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from random import Random

from checker.patterns import Ask, Pattern, Trial

from ..diagnosis.cell_sets import size_of
from ..diagnosis.evidence import LEAST_BOARDS, Finding, Reader, Seen
from ..diagnosis.inquiry import Inquiry, patterns_of
from ..diagnosis.scope import SHAPES, Traits
from ..game.notation import Notation
from ..game.rules import Game
from ..grid import all_cells, between, pick, scatter
from .counting import RIGHT, miscounted, wrong_numbers
from .flooding import wrong_flood
from .move import clicked_mines, misplaced_click
from .play import Play
from .printing import wrong_symbols

ITS_OWN_CLICK = "That is from where it takes the click to be."
SIDE = 9  # of the largest probe
CROWDED = 0.45
DENSITIES = (0.06, 0.12, 0.08, CROWDED, 0.1)  # of the mines in probes


def find_patterns(notation: Notation, trials: Sequence[Trial], ask: Ask) -> list[Pattern]:
    loops = any(trial.verdict in ("TLE", "MLE") for trial in trials)
    densities = [CROWDED] if loops else DENSITIES  # a flood that never ends would waste a probe
    inputs = map(notation.write, _probes(densities, may_hit_a_mine=notation.mine is not None))
    inquiry = Inquiry(
        Reader(notation.figure, notation.find_board),
        probes=((given, notation.solve(given)) for given in inputs),
        small=SIDE * SIDE,
        in_boards=lambda boards: _in_boards(notation, boards),
        traits=_traits(notation),
        starts_with_size=notation.starts_with_size,
    )
    return [
        replace(found, rule=notation.worded(found.rule), detail=notation.worded(found.detail))
        for found in patterns_of(inquiry, trials, ask)
    ]


def _probes(densities: Sequence[float], may_hit_a_mine: bool) -> Iterator[Game]:
    """Yield small games, always the same. Most have a flood, unless they are crowded."""
    rng = Random(4)
    for number, density in enumerate(cycle(densities)):
        rows, columns = between(rng, 3, SIDE), between(rng, 3, SIDE)
        cells = all_cells(rows, columns)
        game = Game(rows, columns, scatter(rng, cells, density), pick(rng, cells))
        mines = game.mines - {game.click}
        if may_hit_a_mine and number % 7 == 6:
            mines |= {game.click}
        elif density < CROWDED and number % 4:
            mines -= set(game.around(game.click))
        yield replace(game, mines=mines)


def _traits(notation: Notation) -> Traits:
    def opened(seen: Seen) -> int:
        return size_of(seen.frame.all & ~seen.answer.get(notation.closed, 0))

    return Traits(
        {
            **SHAPES.kinds,
            "where the click is on a zero": lambda seen: notation.zero in seen.answer,
            "where the click is not on a zero": lambda seen: notation.zero not in seen.answer,
            "where the click is on a mine": lambda seen: notation.mine in seen.answer,
        },
        {**SHAPES.sizes, "Each has at least {} cells to open": opened},
    )


def _in_boards(notation: Notation, boards: Sequence[Seen]) -> list[Finding]:
    found, plays = wrong_symbols(notation, boards)
    if len(plays) < LEAST_BOARDS:
        return found
    numbers = _about_the_numbers(plays)
    click, plays = misplaced_click(plays, notation.first_index)
    counts, plays = wrong_numbers(plays)
    if notation.mine:  # then a count is printed as one character
        plays = [play for play in plays if play.is_legible]
    safe = [play for play in plays if play.start & play.safe & ~play.shown_mines]
    later = wrong_flood(safe, numbers) if len(safe) >= LEAST_BOARDS else []
    if notation.mine and any(play.opened for play in plays):
        later += filter(None, [clicked_mines(plays)])
    if click:
        later = [replace(one, detail=f"{ITS_OWN_CLICK} {one.detail}".strip()) for one in later]
    return [*found, *click, *counts, *later]


def _about_the_numbers(plays: Sequence[Play]) -> str:
    """Return what a sentence on the flood can say of the numbers."""
    if any(miscounted(RIGHT, play) for play in plays):
        return ""
    has_other_symbols = any(play.opened & play.safe & ~play.numbered for play in plays)
    if has_other_symbols or sum(bool(play.numbered) for play in plays) < LEAST_BOARDS:
        return ""
    on_mines = any(play.numbered & play.mines for play in plays)
    return f"Every number {'on a safe cell ' * on_mines}is right."
