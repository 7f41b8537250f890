"""The ways to count the mines around a cell: the right one, and its slips."""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from problems.common.diagnosis.cell_sets import AROUND, Cells, Frame, Offset, able_to_step, union
from problems.common.diagnosis.fitting import Slip
from problems.common.diagnosis.neighbours import (
    CHECK_THE_TABLE,
    CHECK_THE_WRAP,
    DIRECTIONS,
    SMALL_GAPS,
    WRAPS,
    Wrap,
    able_to_reach,
    no_wrap,
    other_gaps,
    usual_gaps,
    without,
)
from problems.common.diagnosis.places import PLACES, Place, advice_on, outside_the_square

from .play import Play

GOES_ON = "Check that the loop goes on to the other neighbours."
HOW_IT_IS_READ = "Check how the board is read, and the test for a mine."


@dataclass(frozen=True)
class Counting:
    mines: Callable[[Play], Cells] = lambda play: play.mines  # where it believes them to be
    steps: Sequence[Offset] = AROUND
    found: Callable[[Frame, Offset], Cells] = lambda frame, step: frame.all  # mines it can find so
    looking: Callable[[Frame, Offset], Cells] = lambda frame, step: frame.all  # cells that look so
    wrap: Wrap = no_wrap
    group: Callable[[Offset], int] | None = None  # steps of one group find one mine at most
    shown: Callable[[int], int] = lambda count: count
    takers: Callable[[Play, Cells], Cells] = lambda play, cells: cells  # of these cells' numbers

    def numbers(self, play: Play) -> dict[int, Cells]:
        """Return the cells that would show each number."""
        frame, mines = play.frame, self.mines(play)
        groups: dict[int, Cells] = {}
        for index, step in enumerate(self.steps):
            found = mines & self.found(frame, step)
            finders = union(frame.leading_to(found, way) for way in self.wrap(frame, step))
            key = self.group(step) if self.group else index
            groups[key] = groups.get(key, 0) | finders & self.looking(frame, step)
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


@functools.cache
def count_slips() -> list[Slip]:
    return [*_in_reading(), *_in_adding(), *_in_the_table(), *_at_the_edges(), *_in_the_indices()]


def _in_reading() -> Iterator[Slip]:
    def shifted(step: Offset) -> Callable[[Play], Cells]:
        return lambda play: play.frame.moved(play.mines, step)

    views: dict[str, Callable[[Play], Cells]] = {
        "No mine is ever counted: every number is 0.": lambda play: 0,
        "It counts the safe cells around a cell, not the mines.": lambda play: play.safe,
        "It counts as if each mine's row were its column, and its column its row.": (
            lambda play: play.frame.mirrored(play.mines)
        ),
        **{
            f"It counts as if every mine were moved one cell {gap.way}.": shifted(step)
            for step, gap in DIRECTIONS.items()
        },
    }
    for (rule, mines), steps in product(views.items(), (AROUND, (*AROUND, (0, 0)))):
        yield Slip(rule, {"mines": mines, "steps": steps}, HOW_IT_IS_READ, is_usual=False)


def _in_the_indices() -> Iterator[Slip]:
    advice = "Check which row and column it counts around, and which it looks at."
    yield Slip(
        "Every opened cell shows the number of the cell where it starts.",
        {"takers": lambda play, cells: play.frame.all if cells & play.start else 0},
        advice,
    )
    yield Slip(
        "A cell shows the number of the one with row and column swapped, where there is one.",
        {"takers": lambda play, cells: play.frame.mirrored(cells) | outside_the_square(play.frame)},
        advice,
        is_usual=False,
    )
    for line, (down, right) in (("column", (1, 0)), ("row", (0, 1))):
        yield Slip(
            f"For every neighbour, it looks in the cell's own {line}.",
            {
                "wrap": lambda frame, step, d=down, r=right: [(step[0] * d, step[1] * r)],
                "looking": able_to_step,
            },
            advice,
            is_usual=False,
        )


def _in_adding() -> Iterator[Slip]:
    def slip(rule: str, shown: Callable[[int], int], advice: str = "") -> Slip:
        return Slip(rule, {"shown": shown}, advice, is_usual=bool(advice))

    starts = "Check what the count starts at, and how it is printed."
    adds = "Check that each mine adds 1, and that the search goes on after the first."
    yield slip("A cell with any mines around it shows 1.", lambda count: min(count, 1), adds)
    yield slip("Every number is 1 too large.", lambda count: count + 1, starts)
    yield slip("Every number but 0 is 1 too large.", lambda count: count and count + 1, starts)
    yield slip("Every number but 0 is 1 too small.", lambda count: max(count - 1, 0), starts)
    yield slip("Every mine is counted twice.", lambda count: 2 * count, CHECK_THE_TABLE)
    yield slip("A count of 8 is shown as 0.", lambda count: count % 8)
    yield slip("A count of 1 is shown as 0.", lambda count: count * (count > 1))
    for most in range(2, 8):
        yield slip(f"A count above {most} is shown as {most}.", functools.partial(min, most))
    for index, line in enumerate(("row", "column")):
        rule = f"At most one mine is counted in each {line} around a cell."
        yield Slip(rule, {"group": lambda step, index=index: step[index]}, GOES_ON)


def _at_the_edges() -> Iterator[Slip]:
    def outside(place: Place, steps: Collection[Offset] = ()) -> Callable[[Frame, Offset], Cells]:
        return lambda frame, step: frame.all if steps and step not in steps else ~place(frame)

    for name, place in PLACES.items():
        advice = advice_on(name)
        yield Slip(f"A mine {name} is never counted.", {"found": outside(place)}, advice)
        yield Slip(f"A cell {name} counts no mines.", {"looking": outside(place)}, advice)
    for words, wrap in WRAPS.items():
        yield Slip(f"It counts as if {words}.", {"wrap": wrap}, CHECK_THE_WRAP)
    for ends_both_loops, rest in ((True, "the rest"), (False, "the rest of that row")):
        rule = f"At a neighbour that is off the board, the count gives up on {rest}."
        looking = functools.partial(able_to_reach, ends_both_loops=ends_both_loops)
        yield Slip(rule, {"looking": looking}, GOES_ON)
    for (name, place), gap in product(PLACES.items(), SMALL_GAPS):
        rule = f"A cell never counts a mine {gap.where} if that mine is {name}."
        yield Slip(rule, {"found": outside(place, gap.steps)}, advice_on(name), is_usual=False)


def _in_the_table() -> Iterator[Slip]:
    def slip(rule: str, steps: Sequence[Offset], is_usual: bool = False) -> Slip:
        return Slip(rule, {"steps": steps}, CHECK_THE_TABLE, is_usual)

    for gap in usual_gaps():
        yield slip(f"A cell never counts a mine {gap.where}.", without(gap.steps), is_usual=True)
    for gap in SMALL_GAPS:
        yield slip(f"A cell counts a mine twice if it is {gap.where}.", (*AROUND, *gap.steps))
    for lost, doubled in permutations(DIRECTIONS.values(), 2):
        rule = f"A cell never counts a mine {lost.where}, and counts one {doubled.where} twice."
        yield slip(rule, (*without(lost.steps), *doubled.steps), is_usual=True)
    for gap in other_gaps():
        yield slip(f"A cell never counts a mine {gap.where}.", without(gap.steps))
    for up, down, left, right in product(range(3), repeat=4):
        rule = (
            f"It counts the mines in a block that reaches {up} up, {down} down, {left} to the left "
            f"and {right} to the right, where each should be 1."
        )
        yield slip(rule, list(product(range(-up, down + 1), range(-left, right + 1))))
