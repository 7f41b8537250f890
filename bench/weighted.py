"""Two families of deduce boards whose proof is one count over a large area.

Give each clue a weight, and put a mine wherever the weights around a cell add up to more than 0.
The weighted sum of the clues is then as high as it can be. So each cell whose weights do not add
up to 0 is forced, although no few clues show it.
"""

from __future__ import annotations

import math
import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bench.boards import HEIGHT, REGULAR, WIDTH, Mask, Point, Position, points

CELLS = points(WIDTH, HEIGHT)
_BLANK = Position(WIDTH, HEIGHT, frozenset(), frozenset())
AROUND = {cell: tuple(_BLANK.around(cell)) for cell in CELLS}
LATTICE_COLUMNS = 20
MASKS: tuple[Mask, ...] = (
    REGULAR["lattice"],
    REGULAR["diagonal3"],
    lambda x, y: y % 2 == 1 and (x + y // 2) % 2 == 0,
    lambda x, y: y % 2 == 1 and (x + y // 2) % 3 == 0,
    lambda x, y: y % 2 == 1 and x % 3 != 2,
    lambda x, y: y % 3 != 2 and x % 3 != 2,
)


def sums_around(weights: Mapping[Point, float]) -> dict[Point, float]:
    """Return, for each hidden cell, the sum of the weights of the clues around it."""
    hidden = (cell for cell in CELLS if cell not in weights)
    return {cell: sum(weights.get(near, 0) for near in AROUND[cell]) for cell in hidden}


@dataclass(frozen=True)
class Weighted:
    """A board given by its clues' weights. Where they add up to 0, `spare_mines` decides."""

    weights: Mapping[Point, float]
    spare_mines: frozenset[Point] = field(default_factory=frozenset)

    def text(self) -> str:
        mines = frozenset(
            cell
            for cell, total in sums_around(self.weights).items()
            if total > 0 or (total == 0 and cell in self.spare_mines)
        )
        return Position(WIDTH, HEIGHT, mines, frozenset(self.weights)).text()


class Unique(Weighted):
    """No weights add up to 0, so just one arrangement fits and the board keeps the promise."""

    def changed(self, rng: random.Random) -> Unique:
        """Return the board with one weight nudged or, now and then, one clue added or hidden."""
        weights = dict(self.weights)
        if rng.random() < 0.8:
            weights[rng.choice(list(weights))] *= 1 + rng.uniform(-1, 1) * 0.003 ** rng.random()
        elif (cell := rng.choice(CELLS)) in weights:
            del weights[cell]
        else:
            weights[cell] = rng.gauss(0, 1e-6)
        return replace(self, weights=weights)


class Blocked(Weighted):
    """A lattice that is slow for the search, beside dense clues that make every cut wide."""

    def changed(self, rng: random.Random) -> Blocked:
        """Return the board with one clue or mine added or removed, outside the lattice."""
        cell = rng.randrange(LATTICE_COLUMNS, WIDTH), rng.randrange(HEIGHT)
        if rng.random() < 0.5:
            return replace(self, spare_mines=self.spare_mines ^ {cell})
        weights = dict(self.weights)
        if weights.pop(cell, None) is None:
            weights[cell] = 0
        return replace(self, weights=weights)


def chessboard_sign(x: int, y: int) -> int:
    """Return 1 or -1 for a clue of the lattice, so that neighbouring clues differ."""
    return 1 if (x // 2 + y // 2) % 2 else -1


def slope(rng: random.Random) -> Unique:
    """Return a lattice whose weights alternate in sign, and shrink away from a random peak."""
    peak = rng.uniform(-5, WIDTH + 5), rng.uniform(-4, HEIGHT + 4)
    height, noise = rng.choice((50, 150)), 3 * rng.random() ** 2
    weights = {
        cell: chessboard_sign(*cell) * (height - math.dist(cell, peak) + noise * rng.random())
        for cell in CELLS
        if REGULAR["lattice"](*cell)
    }
    return Unique(weights)


def balanced(rng: random.Random) -> Unique:
    """Return a regular mask whose weights nearly cancel at each cell, so its clues are middling."""
    mask, right, down = rng.choice(MASKS), rng.randrange(2), rng.randrange(2)
    weights = {(x, y): rng.uniform(-1, 1) for x, y in CELLS if mask(x + right, y + down)}
    for _ in range(5 * 2 ** rng.randrange(6)):
        sums = sums_around(weights)
        for clue in weights:
            weights[clue] -= sum(sums.get(near, 0) for near in AROUND[clue]) / 24
    return Unique(weights)


def unique(rng: random.Random) -> Unique:
    return rng.choice((slope, balanced))(rng)


def blocked(rng: random.Random) -> Blocked:
    """Return a start for a climb on width: the lattice on the left, random clues on the right."""
    left = [(x, y) for x, y in CELLS if x < LATTICE_COLUMNS]
    right = [(x, y) for x, y in CELLS if x >= LATTICE_COLUMNS]
    weights = {cell: chessboard_sign(*cell) for cell in left if REGULAR["lattice"](*cell)}
    weights |= {cell: 0 for cell in right if rng.random() < 0.3}
    mines = {(x, y) for x, y in left if (x + y) % 2 == 1}
    mines |= {cell for cell in right if rng.random() < 0.5}
    return Blocked(weights, frozenset(mines))
