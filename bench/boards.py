"""Seeded families of deduce boards, the same ones as the stored boards come from."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

Point = tuple[int, int]
Mask = Callable[[int, int], bool]

WIDTH, HEIGHT = 30, 16
MOST_UNDETERMINED = 14  # At most 2**14 arrangements: inside the statement's promise.

REGULAR: dict[str, Mask] = {
    "lattice": lambda x, y: x % 2 == 1 and y % 2 == 1,
    "diagonal3": lambda x, y: (x + y) % 3 == 0,
    "diagonal4": lambda x, y: (x + y) % 4 == 0,
    "knight4": lambda x, y: (x + 2 * y) % 4 == 0,
    "knight5": lambda x, y: (x + 2 * y) % 5 == 0,
}
BEYOND = (
    *REGULAR,
    "diagonal3_inner",
    "knight4_inner",
    *(f"scatter{percent}" for percent in (15, 20, 25, 30, 35)),
)


@dataclass(frozen=True)
class Position:
    """A board given by its mines and its revealed cells, so some arrangement always fits."""

    width: int
    height: int
    mines: frozenset[Point]
    revealed: frozenset[Point]

    def around(self, point: Point) -> Iterator[Point]:
        x, y = point
        for v in range(max(y - 1, 0), min(y + 2, self.height)):
            for u in range(max(x - 1, 0), min(x + 2, self.width)):
                if (u, v) != point:
                    yield u, v

    def clue(self, point: Point) -> int:
        return len(self.mines.intersection(self.around(point)))

    def text(self) -> str:
        rows = [["."] * self.width for _ in range(self.height)]
        for x, y in self.revealed:
            rows[y][x] = str(self.clue((x, y)))
        return f"{self.width} {self.height}\n" + "".join("".join(row) + "\n" for row in rows)


def points(width: int, height: int) -> list[Point]:
    return [(x, y) for y in range(height) for x in range(width)]


def masked(
    family: str, rng: random.Random, width: int = WIDTH, height: int = HEIGHT, density: float = 0.5
) -> Position:
    """Put clues on the family's mask, and mines on a share `density` of the other cells.

    `scatterN` reveals N% of the cells at random. `NAME_inner` keeps clues off the border.
    """
    cells = points(width, height)
    name = family.removesuffix("_inner")
    if name in REGULAR:
        revealed = {cell for cell in cells if REGULAR[name](*cell)}
    else:
        share = int(name.removeprefix("scatter")) / 100
        revealed = {cell for cell in cells if rng.random() < share}
    if name != family:
        revealed = {(x, y) for x, y in revealed if 0 < x < width - 1 and 0 < y < height - 1}
    mines = frozenset(cell for cell in cells if cell not in revealed and rng.random() < density)
    return Position(width, height, mines, frozenset(revealed))


def played(rng: random.Random, width: int, height: int, clicks: int) -> Position:
    """Return a game at expert density after some lucky clicks, each flooding through zeros."""
    cells = points(width, height)
    mines = frozenset(cell for cell in cells if rng.random() < 0.2)
    game = Position(width, height, mines, frozenset())
    safe = [cell for cell in cells if cell not in mines]
    pending = rng.sample(safe, min(clicks, len(safe)))
    revealed: set[Point] = set()
    while pending:
        cell = pending.pop()
        if cell not in revealed:
            revealed.add(cell)
            if game.clue(cell) == 0:
                pending.extend(game.around(cell))
    return replace(game, revealed=frozenset(revealed))


def minimal(rng: random.Random, solve: Callable[[str], str]) -> Position:
    """Reveal every safe cell, then hide clues in random order while few cells are in doubt."""
    cells = points(WIDTH, HEIGHT)
    density = rng.uniform(0.2, 0.45)
    mines = frozenset(cell for cell in cells if rng.random() < density)
    safe = [cell for cell in cells if cell not in mines]
    position = Position(WIDTH, HEIGHT, mines, frozenset(safe))
    rng.shuffle(safe)
    for cell in safe:
        harder = replace(position, revealed=position.revealed - {cell})
        if solve(harder.text()).count(".") <= MOST_UNDETERMINED:
            position = harder
    return position


def mirrors(rows: Sequence[str]) -> list[list[str]]:
    """Return the rows as they are, upside down, right to left, and both."""
    turned = [row[::-1] for row in rows]
    return [list(rows), list(reversed(rows)), turned, turned[::-1]]


def mutate(board: str, rng: random.Random) -> str:
    """Hide or alter a clue, invent one, or add or remove a mine. Nothing may fit after."""
    header, *lines = board.strip().splitlines()
    rows = [list(line) for line in lines]
    y, x = rng.randrange(len(rows)), rng.randrange(len(rows[0]))
    step = rng.choice((-1, 1))
    if rng.random() < 0.4:
        rows[y][x] = rng.choice("2345") if rows[y][x] == "." else "."
    else:
        reach = 1 if rows[y][x] == "." else 0
        for row in rows[max(y - reach, 0) : y + reach + 1]:
            for u in range(max(x - reach, 0), min(x + reach + 1, len(row))):
                if row[u] != ".":
                    row[u] = str(min(max(int(row[u]) + step, 0), 8))
    return "\n".join([header, *map("".join, rows), ""])
