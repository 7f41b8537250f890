"""The steps of a first click: the counts, and then the flood, wave by wave."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from checker.drawing import Cell, Grid, Step

from .notation import Notation
from .reasons import MOST_CELLS
from .rules import Game

MOST_WAVES = 30  # that get a step each


def flood_steps(notation: Notation, given: str, deadline: float) -> list[Step]:
    """Return the steps. They are quick to find on any board that gets them, so none is late."""
    return [
        replace(step, title=notation.worded(step.title), text=notation.worded(step.text))
        for step in _steps(notation, given)
    ]


def _steps(notation: Notation, given: str) -> list[Step]:
    layout = notation.layout(given)
    click, (rows, columns) = frozenset([layout.click]), layout.size
    board = Step("The board", layout.lines, notation.figure(given).text, click)
    if rows * columns > MOST_CELLS:
        why = f"The counts and the opening are left out: the board has over {MOST_CELLS:,} cells."
        return [board, Step("Left out", (), why)]
    game = layout.game()
    counts = Counter(near for mine in game.mines for near in game.around(mine))
    steps = [board, _counting(game, counts, notation)]
    shown = [[notation.closed] * columns for _ in range(rows)]

    def opened(cells: list[Cell]) -> Grid:
        for r, c in cells:
            count = str(counts[r, c] or notation.zero)
            shown[r][c] = notation.given_mine if (r, c) in game.mines else count
        return [row.copy() for row in shown]

    def zeros(cells: list[Cell]) -> frozenset[Cell]:
        return frozenset(cell for cell in cells if not counts[cell])

    waves = _waves(game, counts)
    text = _first_click(game, counts)
    steps.append(Step("The click", opened(waves[0]), text, changed=click))
    for number, wave in enumerate(waves[1 : MOST_WAVES + 1], 1):
        sources = zeros(waves[number - 1])
        text = _spreading(len(sources), len(wave), len(zeros(wave)))
        steps.append(Step(f"Wave {number}", opened(wave), text, sources, frozenset(wave)))
    if rest := [cell for wave in waves[MOST_WAVES + 1 :] for cell in wave]:
        text = (
            f"The waves after wave {MOST_WAVES} are left out. The opening goes on in the same way, "
            f"ends with wave {len(waves) - 1}, and opens {_cells(len(rest))} on the way."
        )
        steps.append(Step("Left out", opened(rest), text, changed=frozenset(rest)))
    text = (
        f"No opened zero has a closed neighbour, so that is all. Cells opened: "
        f"{sum(map(len, waves))} of {rows * columns}."
    )
    return [*steps, Step("The answer", opened([]), text, click)]


def _waves(game: Game, counts: Mapping[Cell, int]) -> list[list[Cell]]:
    """Return the click, then the cells that it opens, then those that they open, and so on."""
    waves, seen = [[game.click]], {game.click}
    while True:
        zeros = (cell for cell in waves[-1] if not counts[cell] and cell not in game.mines)
        wave = {near for zero in zeros for near in game.around(zero)} - seen
        if not wave:
            return waves
        waves.append(sorted(wave))
        seen |= wave


def _counting(game: Game, counts: Mapping[Cell, int], notation: Notation) -> Step:
    """Return every count, with one near the click as an example."""
    grid = [
        [notation.given_mine if mine else str(counts[r, c]) for c, mine in enumerate(row)]
        for r, row in enumerate(game.field())
    ]
    text = "Each cell without a mine counts the mines around it."
    row, column = game.click
    numbers = sorted(cell for cell in counts if counts[cell] and cell not in game.mines)
    if not numbers:
        return Step("The counts", grid, text, frozenset([game.click]))
    example = min(numbers, key=lambda c: (counts[c] < 2, abs(c[0] - row) + abs(c[1] - column)))
    mines = game.mines.intersection(game.around(example))
    row, column = (index + notation.first_index for index in example)
    text += (
        f" Diagonals count too. For example, the cell in row {row}, column {column} "
        f"touches {len(mines)}."
    )
    return Step("The counts", grid, text, mines, frozenset([example]))


def _first_click(game: Game, counts: Mapping[Cell, int]) -> str:
    start = "Every cell starts closed. The clicked cell"
    if game.click in game.mines:
        return f"{start} holds a mine, so it alone is shown."
    if counts[game.click]:
        return (
            f"{start} is opened and shows {counts[game.click]}. Only a zero opens its neighbours."
        )
    return f"{start} is opened. It is a zero: no mine is around it, so the opening spreads."


def _spreading(sources: int, opened: int, zeros: int) -> str:
    who = "The marked zero opens its" if sources == 1 else f"The {sources} marked zeros open their"
    text = f"{who} closed neighbours: {_cells(opened)}."
    if not zeros:
        return f"{text} There is no zero among them, so the opening stops."
    return f"{text} Among them {'is 1 new zero' if zeros == 1 else f'are {zeros} new zeros'}."


def _cells(count: int) -> str:
    return "1 cell" if count == 1 else f"{count} cells"
