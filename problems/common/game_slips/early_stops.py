"""Says where a flood stops, if it opens nothing wrongly but leaves cells closed.

These floods depend on the order in which a program visits cells, so each test looks for what
the slip leaves behind in any order.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ..diagnosis.cell_sets import AROUND, Cells, size_of
from ..diagnosis.evidence import LEAST_FAULTY_BOARDS
from ..diagnosis.scope import BOARD_PLACES, which_place
from .play import Play

Stages = Callable[[Play], Iterator[Cells]]  # what is open after each round of a flood

LEAST_ROOM = 40  # cells; a flood that always stops sooner is not short of room
ONWARD = AROUND[4:]  # the steps to cells that come later in reading order
STOPS_EARLY = "The opening stops early: some zeros leave neighbours closed."
KEYS: dict[str, Callable[[int, int, int], object]] = {
    "row * height + column": lambda row, column, height: row * height + column,
    "row * 10 + column": lambda row, column, height: row * 10 + column,
    "row + column": lambda row, column, height: row + column,
    "row * column": lambda row, column, height: row * column,
    "text of row and column joined": lambda row, column, height: f"{row}{column}",
}


def why_it_stops(short: Sequence[Play], plays: Sequence[Play]) -> str:
    """Return the most that can be said of the floods that are `short`."""
    for words, key in KEYS.items():
        if any(all(_keys_collide(play, key, base) for play in (*short, *plays)) for base in (0, 1)):
            return f"The opening skips a cell if it has opened another with the same {words}."
    if len(short) < LEAST_FAULTY_BOARDS:
        return STOPS_EARLY
    most = max(size_of(play.opened) for play in plays)
    if most > LEAST_ROOM and all(size_of(play.opened) >= most - len(AROUND) for play in short):
        return "The opening stops early, always after about the same number of cells."
    numbers = {play: size_of(play.opened & play.nonzeros) for play in plays}
    if max(numbers.values()) == 1 and all(numbers[play] for play in short):
        return "The opening ends at the first number that it opens."
    if all(map(_ends_near_the_first_number, plays)):
        return "The opening ends as soon as it has reached the nearest number."
    return _after_some_rounds(short, plays) or _at_some_cells(short, plays) or STOPS_EARLY


def _after_some_rounds(short: Sequence[Play], plays: Sequence[Play]) -> str | None:
    families: Sequence[tuple[Stages, str]] = (
        (_rings, "steps from the click"),
        (_sweeps_from_zeros, "sweeps over the board, row by row"),
        (_sweeps_to_closed_cells, "sweeps over the board, row by row"),
    )
    for stages, unit in families:
        most, *others = rounds = {_rounds(stages, play) for play in short}
        if 0 not in rounds:
            is_fixed = not others and all(0 < _rounds(stages, play) <= most for play in plays)
            number = "a fixed number of" if is_fixed else "too few"
            return f"The opening stops early, as if after {number} {unit}."
    return None


def _at_some_cells(short: Sequence[Play], plays: Sequence[Play]) -> str | None:
    """Look at where the opened zeros are that have a safe neighbour which is closed."""
    stuck = [(p.seen, p.opened & p.zeros & p.frame.around(p.safe & ~p.opened)) for p in short]
    if not all(cells for _, cells in stuck):
        return None
    zeros = [(play.seen, play.opened & play.zeros) for play in plays]
    beside = {p.seen: p.frame.around(p.opened & p.nonzeros) for p in plays}
    place = which_place(stuck, zeros, {**BOARD_PLACES, "beside a number": beside.__getitem__})
    return place and f"Some zeros {place} leave neighbours closed, and no others do."


def _rounds(stages: Stages, play: Play) -> int:
    """Return after how many rounds just the program's cells are open, or 0 if they never are."""
    before = -1
    for count, opened in enumerate(stages(play), 1):
        if opened & play.safe == play.opened & play.safe:
            return count
        if opened == before or opened & play.safe & ~play.opened:
            break
        before = opened
    return 0


def _rings(play: Play) -> Iterator[Cells]:
    opened = play.start
    while True:
        opened |= play.frame.around(opened & play.zeros)
        yield opened


def _sweeps_from_zeros(play: Play) -> Iterator[Cells]:
    """In each sweep, every opened zero opens its neighbours."""
    opened = play.start
    while True:
        opened |= play.frame.around(play.frame.region(opened, play.zeros, ONWARD))
        yield opened


def _sweeps_to_closed_cells(play: Play) -> Iterator[Cells]:
    """In each sweep, every closed cell opens if it has an opened zero beside it."""
    frame, opened = play.frame, play.start
    while True:
        opened |= frame.around(opened & play.zeros)
        opened |= frame.around(frame.region(opened, play.zeros, ONWARD), ONWARD)
        yield opened


def _ends_near_the_first_number(play: Play) -> bool:
    """Tell whether the flood is whole until the ring before a number, and ends in the next."""
    rings, inner = _rings(play), play.start
    for ring in rings:
        if ring & play.nonzeros or ring == inner:
            break
        inner = ring
    opened = play.opened & play.safe
    return not (inner & play.safe & ~opened or opened & ~next(rings))


def _keys_collide(play: Play, key: Callable[[int, int, int], object], base: int) -> bool:
    """Tell whether opened cells have keys of their own, and every skipped cell has one of those."""
    frame = play.frame

    def keys(cells: Cells) -> list[object]:
        return [key(row + base, column + base, frame.rows) for row, column in frame.each(cells)]

    skipped = frame.around(play.opened & play.zeros) & play.safe & ~play.opened
    opened = keys(play.opened & ~play.start)
    taken = {*opened, *keys(play.start)}
    return len(set(opened)) == len(opened) and taken.issuperset(keys(skipped))
