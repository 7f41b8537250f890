"""Ways to lay out mines and place the click."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from checker.drawing import Cell
from problems.common.grid import (
    all_cells,
    between,
    neighbours,
    pick,
    scatter,
    shuffled,
    side_for,
)

from .rules import Game, Layout

PITCH = 4  # a corridor of zeros is three safe cells wide, and its wall is one more


def drawn(picture: str) -> Game:
    """Return the game in a picture whose rows are separated by spaces.

    `*` is a mine, `.` is safe, `o` is the click, and `X` is the click on a mine.
    """
    rows = picture.split()
    click = next((r, c) for r, c in all_cells(len(rows), len(rows[0])) if rows[r][c] in "oX")
    return Layout([row.replace("X", "*") for row in rows], "*", click).game()


def empty(rows: int, columns: int, click: Cell) -> Game:
    return Game(rows, columns, frozenset(), click)


def dealt(rng: Random, rows: int, columns: int, mines: int, click: Cell | None = None) -> Game:
    """Return a game with mines at random, but none on or beside the click, as in a real game."""
    click = click or pick(rng, all_cells(rows, columns))
    spared = {click, *neighbours(click, rows, columns)}
    free = [cell for cell in all_cells(rows, columns) if cell not in spared]
    return Game(rows, columns, frozenset(shuffled(rng, free)[:mines]), click)


def carved(rows: int, columns: int, path: Sequence[Cell]) -> Game:
    """Return a game that has mines everywhere but on and beside a path, clicked at its start."""
    clear = {near for cell in path for near in (cell, *neighbours(cell, rows, columns))}
    return Game(rows, columns, frozenset(all_cells(rows, columns)) - clear, path[0])


def joined(corners: Sequence[Cell]) -> list[Cell]:
    """Return the path that a chess king walks from each corner to the next."""
    path = [corners[0]]
    for goal in corners[1:]:
        while path[-1] != goal:
            r, c = path[-1]
            path.append((r + (goal[0] > r) - (goal[0] < r), c + (goal[1] > c) - (goal[1] < c)))
    return path


def serpentine(rows: int, columns: int) -> Game:
    """Return a game whose flood runs left and right down the board, along one corridor."""
    corners = []
    for turn, row in enumerate(range(0, rows, PITCH)):
        ends = [(row, 0), (row, columns - 1)]
        corners += ends[::-1] if turn % 2 else ends
    return carved(rows, columns, joined(corners))


def spiral(side: int) -> Game:
    """Return a square game whose flood winds inward from the top left corner."""
    corners = [(0, 0)]
    for low in range(0, side // 2 - PITCH, PITCH):
        high = side - 1 - low
        corners += [(low, high), (high, high), (high, low), (low + PITCH, low)]
    return carved(side, side, joined(corners))


def zigzag(rows: int, columns: int) -> Game:
    """Return a game whose flood bounces between top and bottom, by diagonal steps alone."""
    period = max(2 * (rows - 1), 1)
    return carved(rows, columns, [(min(c % period, -c % period), c) for c in range(columns)])


def maze(rng: Random, rows: int, columns: int) -> Game:
    """Return a game whose flood fills the corridors of a random maze."""
    trail, seen, path = [(0, 0)], {(0, 0)}, [(0, 0)]
    while trail:
        r, c = trail[-1]
        steps = [(r - PITCH, c), (r + PITCH, c), (r, c - PITCH), (r, c + PITCH)]
        fresh = [s for s in steps if 0 <= s[0] < rows and 0 <= s[1] < columns and s not in seen]
        if not fresh:
            trail.pop()
            continue
        step = pick(rng, fresh)
        path += joined([(r, c), step])
        seen.add(step)
        trail.append(step)
    return carved(rows, columns, path)


def turned(game: Game, quarters: int = 1) -> Game:
    """Return the game rotated clockwise by so many quarter turns."""
    for _ in range(quarters):
        last = game.rows - 1
        mines = frozenset((c, last - r) for r, c in game.mines)
        game = Game(game.columns, game.rows, mines, (game.click[1], last - game.click[0]))
    return game


def random_game(rng: Random, size: float, least: int, most: int) -> Game:
    """Return a game for `stress`: a flood, a crowded board or a corridor. It may click a mine."""
    rows, columns = side_for(rng, size, least, most), side_for(rng, size, least, most)
    cells = all_cells(rows, columns)
    kind = rng.random()
    if kind < 0.5:
        density = pick(rng, (0.01, 0.03, 0.06, 0.12, 0.2))
        return dealt(rng, rows, columns, between(rng, 0, 2) + int(density * len(cells)))
    if kind < 0.8:
        inner = [(r, c) for r, c in cells if 0 < r < rows - 1 and 0 < c < columns - 1]
        click = pick(rng, inner if inner and rng.random() < 0.5 else cells)
        game = Game(rows, columns, scatter(rng, cells, pick(rng, (0.2, 0.5, 0.8, 1.0))), click)
        return game if rng.random() < 0.15 else replace(game, mines=game.mines - {click})
    walk = joined([pick(rng, cells) for _ in range(between(rng, 2, 5))])
    corridors = (
        carved(rows, columns, walk),
        serpentine(rows, columns),
        zigzag(rows, columns),
        maze(rng, rows, columns),
    )
    return turned(pick(rng, corridors), between(rng, 0, 3))
