"""The ways to count the mines around a cell: the right one, and its slips."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import permutations, product

from ..diagnosis.cell_sets import AROUND, Cells, Offset, able_to_step, union
from ..diagnosis.fitting import Slip, slips_in
from ..diagnosis.neighbours import DIRECTIONS, SMALL_GAPS, Neighbours, neighbour_slips, without
from ..diagnosis.places import outside_the_square
from .play import Choice, Play


@dataclass(frozen=True)
class Counting(Neighbours):
    mines: Choice = lambda play: play.mines  # where it believes them to be
    blind: Choice = lambda play: 0  # these cells count none
    group: Callable[[Offset], int] | None = None  # steps of one group find one mine at most
    shown: Callable[[int], int] = lambda count: count
    takers: Callable[[Play, Cells], Cells] = lambda play, cells: cells  # of these cells' numbers

    def numbers(self, play: Play) -> dict[int, Cells]:
        """Return the cells that would show each number."""
        frame, mines, seeing = play.frame, self.mines(play), ~self.blind(play)
        groups: dict[int, Cells] = {}
        for index, step in enumerate(self.steps):
            found = mines & self.into(frame, step)
            finders = union(frame.leading_to(found, way) for way in self.wrap(frame, step))
            key = self.group(step) if self.group else index
            groups[key] = groups.get(key, 0) | finders & seeing & self.out_of(frame, step)
        having = [frame.all]  # the cells that have found 0 mines so far, 1 mine, and so on
        for finders in filter(None, groups.values()):
            having = [
                same & ~finders | fewer & finders for same, fewer in zip([*having, 0], [0, *having])
            ]
        numbers: dict[int, Cells] = {}
        for count, cells in enumerate(having):
            number = self.shown(count)
            numbers[number] = numbers.get(number, 0) | self.takers(play, cells)
        return numbers


NEIGHBOURS = {
    "gap": "A cell never counts a mine {0.where}.",
    "into": "A mine {} is never counted.",
    "out of": "A cell {} counts no mines.",
    "wrap": "It counts as if {}.",
    "gives up": "At a neighbour that is off the board, the count gives up on {}.",
    "block": "It counts the mines in a block that reaches {}.",
    "gap into": "A cell never counts a mine {0.where} if that mine is {1}.",
}
SUMS: dict[str, Callable[[int], int]] = {
    "A cell with any mines around it shows 1.": lambda count: min(count, 1),
    "Every number is 1 too large.": lambda count: count + 1,
    "Every number but 0 is 1 too large.": lambda count: count and count + 1,
    "Every number but 0 is 1 too small.": lambda count: max(count - 1, 0),
    "Every mine is counted twice.": lambda count: 2 * count,
}
RARE_SUMS: dict[str, Callable[[int], int]] = {
    "A count of 8 is taken for 0.": lambda count: count % 8,
    "A count of 1 is taken for 0.": lambda count: count * (count > 1),
    **{f"A count above {n} is shown as {n}.": functools.partial(min, n) for n in range(2, 8)},
}


@functools.cache
def count_slips() -> list[Slip]:
    return [
        *_in_reading(),
        *slips_in("shown", SUMS),
        *slips_in("shown", RARE_SUMS, is_usual=False),
        *neighbour_slips(NEIGHBOURS),
        *_counted_twice(),
        *_in_the_indices(),
    ]


def _in_reading() -> Iterator[Slip]:
    def shifted(step: Offset) -> Choice:
        return lambda play: play.frame.moved(play.mines, step)

    views: dict[str, Choice] = {
        "No mine is ever counted.": lambda play: 0,
        "It counts the safe cells around a cell, not the mines.": lambda play: play.safe,
        "It counts as if each mine's row and column were swapped.": (
            lambda play: play.frame.mirrored(play.mines)
        ),
    }
    for step, gap in DIRECTIONS.items():
        views[f"It counts as if every mine were shifted one cell {gap.way}."] = shifted(step)
    for (rule, mines), steps in product(views.items(), (AROUND, (*AROUND, (0, 0)))):
        yield Slip(rule, {"mines": mines, "steps": steps}, is_usual=False)


def _counted_twice() -> Iterator[Slip]:
    for gap in SMALL_GAPS:
        rule = f"A cell counts a mine twice if it is {gap.where}."
        yield Slip(rule, {"steps": (*AROUND, *gap.steps)}, is_usual=False)
    for lost, doubled in permutations(DIRECTIONS.values(), 2):
        rule = f"A cell never counts a mine {lost.where}, and counts one {doubled.where} twice."
        yield Slip(rule, {"steps": (*without(lost.steps), *doubled.steps)})


def _in_the_indices() -> Iterator[Slip]:
    yield Slip("The clicked cell never counts the mines around it.", {"blind": lambda p: p.start})
    yield Slip(
        "Every opened cell shows the number of the clicked cell.",
        {"takers": lambda play, cells: play.frame.all if cells & play.start else 0},
    )
    yield Slip(
        "A cell shows the number of the one with row and column swapped.",
        {"takers": lambda play, cells: play.frame.mirrored(cells) | outside_the_square(play.frame)},
        is_usual=False,
    )
    for line, other, (down, right) in (("row", "column", (1, 0)), ("column", "row", (0, 1))):
        rule = f"At most one mine is counted in each {line} around a cell."
        yield Slip(rule, {"group": lambda step, axis=right: step[axis]})
        changes = {
            "wrap": lambda frame, step, d=down, r=right: [(step[0] * d, step[1] * r)],
            "out_of": able_to_step,
        }
        yield Slip(f"For every neighbour, it looks in the cell's own {other}.", changes, False)
