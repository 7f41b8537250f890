"""The ways to get a cell's neighbours wrong: in the table of steps, and at the board's edges."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from .cell_sets import AROUND, Cells, Frame, Offset, able_to_step
from .fitting import Slip
from .places import PLACES, Place

Wrap = Callable[[Frame, Offset], Sequence[Offset]]  # the steps that a program takes for this one
Mask = Callable[[Frame, Offset], Cells]  # some cells, which may depend on the step

STRAIGHT = tuple(step for step in AROUND if 0 in step)
DIAGONAL = tuple(step for step in AROUND if 0 not in step)


class Gap(NamedTuple):
    """Some of the eight steps, in words."""

    steps: Collection[Offset]
    way: str  # can follow "it spreads"
    where: str  # can follow "a cell counts a mine"


DIRECTIONS = {
    step: Gap([step], way, where)
    for step, way, where in (
        ((-1, -1), "up and to the left", "up and to the left of it"),
        ((-1, 0), "straight up", "straight above it"),
        ((-1, 1), "up and to the right", "up and to the right of it"),
        ((0, -1), "straight to the left", "straight to its left"),
        ((0, 1), "straight to the right", "straight to its right"),
        ((1, -1), "down and to the left", "down and to the left of it"),
        ((1, 0), "straight down", "straight below it"),
        ((1, 1), "down and to the right", "down and to the right of it"),
    )
}
SIDES = (
    Gap(AROUND[:3], "to the row above", "in the row above it"),
    Gap(AROUND[-3:], "to the row below", "in the row below it"),
    Gap([s for s in AROUND if s[1] < 0], "to the column on its left", "in the column to its left"),
    Gap(
        [s for s in AROUND if s[1] > 0], "to the column on its right", "in the column to its right"
    ),
)
SMALL_GAPS = (*DIRECTIONS.values(), *SIDES)


def without(left_out: Collection[Offset]) -> tuple[Offset, ...]:
    return tuple(step for step in AROUND if step not in left_out)


def _usual_gaps() -> Iterator[Gap]:
    """Yield the steps that one slip leaves out."""
    yield from SMALL_GAPS
    yield Gap(DIAGONAL, "diagonally", "that touches it diagonally")
    yield Gap(STRAIGHT, "straight up, down, left or right", "straight above, below or beside it")
    yield from map(_joined, combinations(SIDES, 2))


def _other_gaps() -> Iterator[Gap]:
    """Yield every choice of two or more steps to leave out, the shortest first."""
    for count in range(2, len(AROUND)):
        for gap in map(_joined, combinations(DIRECTIONS.values(), count)):
            rest = _joined([DIRECTIONS[step] for step in without(gap.steps)])
            but = Gap(gap.steps, f"anywhere but {rest.way}", f"unless it is {rest.where}")
            yield gap if count <= len(rest.steps) else but


def _joined(gaps: Sequence[Gap]) -> Gap:
    steps, ways, wheres = zip(*gaps)
    return Gap(set().union(*steps), ", or ".join(ways), ", or ".join(wheres))


def _able_to_reach(frame: Frame, step: Offset, ends_both_loops: bool) -> Cells:
    """Return the cells that get to this step, if a neighbour off the board ends the loop.

    The loops go row by row. A `return` ends both of them, and a `break` only the inner one.
    """
    cells = frame.all
    for earlier in AROUND:
        if earlier < step and (ends_both_loops or earlier[0] == step[0]):
            cells &= able_to_step(frame, earlier)
    return cells


def no_wrap(frame: Frame, step: Offset) -> Sequence[Offset]:
    return [step]


def _wrapping(rows: Collection[int], columns: Collection[int]) -> Wrap:
    """Return the wrap in which steps with these parts come back in from the far side."""

    def wrap(frame: Frame, step: Offset) -> Sequence[Offset]:
        down, right = step
        downs = [down, down - down * frame.rows] if down in rows else [down]
        rights = [right, right - right * frame.columns] if right in columns else [right]
        return list(product(downs, rights))

    return wrap


def _into_the_next_row(frame: Frame, step: Offset) -> Sequence[Offset]:
    down, right = step
    return [step, (down + right, right - right * frame.columns)] if right else [step]


WRAPS: dict[str, Wrap] = {
    "the last row were above the first": _wrapping([-1], []),
    "the last column were to the left of the first": _wrapping([], [-1]),
    "the last row were above the first, and the last column to the left of the first": _wrapping(
        [-1], [-1]
    ),
    "the end of each row touched the start of the next": _into_the_next_row,
    "the first and the last row touched": _wrapping([-1, 1], []),
    "the first and the last column touched": _wrapping([], [-1, 1]),
    "opposite edges of the board touched": _wrapping([-1, 1], [-1, 1]),
}


@dataclass(frozen=True)
class Neighbours:
    """Which cells a program takes for a cell's neighbours. The defaults are right."""

    steps: Sequence[Offset] = AROUND
    wrap: Wrap = no_wrap
    out_of: Mask = lambda frame, step: frame.all  # the cells from which it takes the step
    into: Mask = lambda frame, step: frame.all  # the cells at which the step may end


def neighbour_slips(sentences: Mapping[str, str]) -> Iterator[Slip]:
    """Yield the slips in Neighbours, of the kinds for which a part of a program has a sentence."""
    for kind, words, changes, is_usual in _slips():
        if kind in sentences:
            yield Slip(sentences[kind].format(*words), changes, is_usual)


def _slips() -> Iterator[tuple[str, Sequence[object], dict[str, object], bool]]:
    def outside(place: Place, steps: Collection[Offset] = ()) -> Mask:
        return lambda frame, step: frame.all if steps and step not in steps else ~place(frame)

    for gaps, is_usual in ((_usual_gaps(), True), (_other_gaps(), False)):
        for gap in gaps:
            yield "gap", [gap], {"steps": without(gap.steps)}, is_usual
    for name, place in PLACES.items():
        yield "into", [name], {"into": outside(place)}, True
        yield "out of", [name], {"out_of": outside(place)}, True
    for words, wrap in WRAPS.items():
        yield "wrap", [words], {"wrap": wrap}, True
    for ends_both_loops, rest in ((True, "the rest"), (False, "the rest of that row")):
        able = partial(_able_to_reach, ends_both_loops=ends_both_loops)
        yield "gives up", [rest], {"out_of": able}, True
    for up, down, left, right in product(range(3), repeat=4):
        block = list(product(range(-up, down + 1), range(-left, right + 1)))
        words = f"{up} up, {down} down, {left} to the left and {right} to the right"
        yield "block", [words], {"steps": block}, False
    for (name, place), gap in product(PLACES.items(), SMALL_GAPS):
        yield "gap into", [gap, name], {"into": outside(place, gap.steps)}, False
