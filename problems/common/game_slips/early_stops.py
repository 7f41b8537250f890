"""Says where a flood stops, if it opens nothing wrongly but leaves cells closed.

These floods depend on the order in which a program visits cells, so each test looks for what
the slip leaves behind in any order.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from problems.common.diagnosis.cell_sets import AROUND, Cells, size_of
from problems.common.diagnosis.scope import BOARD_PLACES, which_place

from .play import Play
from .walks import WALKS

Stages = Callable[[Play], Iterator[Cells]]  # what is open after each round of a flood

LEAST_ROOM = 40  # cells; a flood that always stops sooner is not short of room
ONWARD = AROUND[4:]  # the steps to cells that come later in reading order
UNTIL_NOTHING_CHANGES = "Go on until a whole pass opens nothing."
OTHERS_WAIT = "A number ends the flood at that cell only: the other cells must still be visited."
KEYS: dict[str, Callable[[int, int, int], object]] = {
    "row * height + column": lambda row, column, height: row * height + column,
    "row * 10 + column": lambda row, column, height: row * 10 + column,
    "row + column": lambda row, column, height: row + column,
    "row * column": lambda row, column, height: row * column,
    "text of row and column joined": lambda row, column, height: f"{row}{column}",
}


def why_it_stops(short: Sequence[Play], plays: Sequence[Play]) -> tuple[str, str]:
    """Return a rule and advice for the floods that are `short`, or two empty texts."""
    if not all(play.opened & play.start for play in short):
        advice = "Check how the click is read, and the first test that the flood makes."
        return "On some boards, not even the clicked cell is opened.", advice
    for words, key in KEYS.items():
        if any(all(_keys_collide(play, key, base) for play in (*short, *plays)) for base in (0, 1)):
            rule = f"The flood skips a cell if it has opened another with the same {words}."
            advice = "Check how it remembers where it has been: no two cells may share a key."
            return rule, advice
    for walk in WALKS:
        if all(walk.opened(play) == play.opened & play.safe for play in plays):
            return (
                walk.rule,
                "Check that the loop goes on after each neighbour, with variables of its own.",
            )
    if len(short) < 3:
        return "", ""
    most = max(size_of(play.opened) for play in plays)
    if most > LEAST_ROOM and all(size_of(play.opened) >= most - len(AROUND) for play in short):
        rule = f"The flood never opens more than {most} cells, and stops early only near that."
        return (
            rule,
            "Check that it has room, and turns enough, for every cell of the largest board.",
        )
    numbers = {play: size_of(play.opened & play.safe & ~play.zeros) for play in plays}
    if max(numbers.values()) == 1 and all(numbers[play] for play in short):
        return "The flood ends at the first number that it opens.", OTHERS_WAIT
    if all(map(_ends_near_the_first_number, plays)):
        return "The flood ends as soon as it has reached the nearest number.", OTHERS_WAIT
    return _after_some_rounds(short, plays) or _at_some_cells(short, plays)


def _stuck(play: Play) -> Cells:
    """Return the opened zeros that have a safe neighbour which is closed."""
    return play.opened & play.zeros & play.frame.around(play.safe & ~play.opened)


def _after_some_rounds(short: Sequence[Play], plays: Sequence[Play]) -> tuple[str, str] | None:
    families: Sequence[tuple[Stages, str, str]] = (
        (_rings, "{} from the click", "step"),
        (_sweeps_from_zeros, "after {} over the board, row by row", "sweep"),
        (_sweeps_to_closed_cells, "after {} over the board, row by row", "sweep"),
    )
    for stages, words, unit in families:
        rounds = {_rounds(stages, play) for play in short}
        if 0 in rounds:
            continue
        most = max(rounds)
        is_fixed = len(rounds) == 1 and all(0 < _rounds(stages, play) <= most for play in plays)
        number = f"{most} {unit}{'s' * (most > 1)}" if is_fixed else f"some whole {unit}s"
        advice = UNTIL_NOTHING_CHANGES if unit == "sweep" else "It should go on while it can."
        return f"The flood stops early, just where it would stand {words.format(number)}.", advice
    return None


def _at_some_cells(short: Sequence[Play], plays: Sequence[Play]) -> tuple[str, str]:
    faults = [(play.seen, _stuck(play)) for play in short]
    if not all(cells for _, cells in faults):
        return "", ""
    zeros = [(play.seen, play.opened & play.zeros) for play in plays]
    beside = {p.seen: p.frame.around(p.opened & p.safe & ~p.zeros) for p in plays}
    places = {**BOARD_PLACES, "beside a number": lambda seen: beside[seen]}
    if place := which_place(faults, zeros, places):
        advice = "Check that nothing ends the loop over the neighbours before the last one."
        return f"The flood is right, except from some zeros {place}.", advice
    return "", ""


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
        if ring & play.safe & ~play.zeros or ring == inner:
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
