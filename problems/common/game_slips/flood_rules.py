"""The ways to flood from the click: the right one, and its slips."""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from problems.common.diagnosis.cell_sets import AROUND, Cells, Frame, Offset
from problems.common.diagnosis.fitting import Slip
from problems.common.diagnosis.neighbours import (
    CHECK_THE_TABLE,
    CHECK_THE_WRAP,
    SMALL_GAPS,
    STRAIGHT,
    WRAPS,
    Wrap,
    able_to_reach,
    no_wrap,
    other_gaps,
    usual_gaps,
    without,
)
from problems.common.diagnosis.places import CHECK_THE_BOUNDS, PLACES, Place, advice_on

from .play import Play

Choice = Callable[[Play], Cells]

ONLY_ZEROS = "It should go on from every cell that has no mine around it, and from no other."
EVERY_NEIGHBOUR = "A zero opens all eight of its neighbours, whatever they show."


@dataclass(frozen=True)
class Flooding:
    starts: Choice = lambda play: play.start
    goes_on: Choice = lambda play: play.zeros  # from these cells, once they are opened
    barred: Choice = lambda play: 0  # it never opens these
    steps: Sequence[Offset] = AROUND
    stepping: Callable[[Frame, Offset], Cells] = lambda frame, step: frame.all  # cells that step so
    wrap: Wrap = no_wrap

    def opened(self, play: Play) -> Cells:
        frame, goes_on, allowed = play.frame, self.goes_on(play), ~self.barred(play)
        ways = [
            (way, self.stepping(frame, step))
            for step in self.steps
            for way in self.wrap(frame, step)
        ]
        opened = newest = self.starts(play) & allowed
        while sources := newest & goes_on:
            newest = 0
            for way, stepping in ways:
                newest |= frame.moved(sources & stepping, way)
            newest &= allowed & ~opened
            opened |= newest
        return opened


@functools.cache
def flood_slips() -> list[Slip]:
    return [
        *_in_starting(),
        *_in_going_on(),
        *_in_opening(),
        *_in_the_table(),
        *_at_the_edges(),
        *_off_the_board(),
    ]


def _in_starting() -> Iterator[Slip]:
    def slip(rule: str, starts: Choice, advice: str) -> Slip:
        return Slip(rule, {"starts": starts}, advice)

    click = "The clicked cell is always opened."
    connected = "Only the zeros that the flood reaches from the click are opened."
    yield slip(
        "No safe cell is ever opened, not even the clicked one.",
        lambda play: 0,
        "Check how the click is read, the first test that the flood makes, and what is printed.",
    )
    yield slip(
        "A click on a number opens nothing, not even that cell.",
        lambda play: play.start & play.zeros,
        click,
    )
    yield slip(
        "The clicked cell is opened only if the flood comes back to it from a neighbour.",
        lambda play: play.frame.around(play.start & play.zeros),
        click,
    )
    yield slip(
        "Every zero on the board is opened, wherever the click is.",
        lambda play: play.start | play.zeros,
        connected,
    )
    yield slip(
        "A click on a zero opens every zero on the board, also those that no path leads to.",
        lambda play: play.start | (play.zeros if play.start & play.zeros else 0),
        connected,
    )


def _in_going_on() -> Iterator[Slip]:
    def straight_zeros(play: Play) -> Cells:
        return play.frame.region(play.start, play.zeros, STRAIGHT)

    def up_to_one(play: Play) -> Cells:
        return play.zeros | play.numbers.get(1, 0)

    choices: dict[str, Choice] = {
        "Only the clicked cell is opened: the flood never starts.": lambda play: 0,
        "The flood opens the neighbours of a clicked zero, but never goes on from them.": (
            lambda play: play.start & play.zeros
        ),
        "It opens the clicked cell and its neighbours, whatever they show, and no more.": (
            lambda play: play.start
        ),
        "The flood goes on from the clicked cell even if that shows a number.": (
            lambda play: play.start | play.zeros
        ),
        "The flood goes on from every safe cell, not only from zeros.": lambda play: play.safe,
        "The flood goes on from every cell, so every safe cell is opened.": (
            lambda play: play.frame.all
        ),
        "Once the click is on a zero, the flood goes on from every safe cell, numbers too.": (
            lambda play: play.safe if play.start & play.zeros else 0
        ),
        "Once the click is on a zero, every safe cell is opened.": (
            lambda play: play.frame.all if play.start & play.zeros else 0
        ),
        "The flood goes on from cells that show 1, as well as from zeros.": up_to_one,
        "The flood goes on from cells that show 1, and not from zeros.": (
            lambda play: play.numbers.get(1, 0)
        ),
        "The flood goes on from the numbers, and not from the zeros.": (
            lambda play: play.safe & ~play.zeros
        ),
        "The flood opens diagonal neighbours, but does not go on from them.": straight_zeros,
    }
    for rule, goes_on in choices.items():
        yield Slip(rule, {"goes_on": goes_on}, ONLY_ZEROS)


def _in_opening() -> Iterator[Slip]:
    def numbers(play: Play) -> Cells:
        return play.safe & ~play.zeros

    def diagonal_numbers(play: Play) -> Cells:
        flooded = play.frame.region(play.start, play.zeros)
        return numbers(play) & ~play.start & ~play.frame.around(flooded, STRAIGHT)

    choices: dict[str, Choice] = {
        "The flood opens only zeros: the numbers at its rim stay closed.": (
            lambda play: numbers(play) & ~play.start
        ),
        "Only zeros are opened: a number stays closed, even if it is clicked.": numbers,
        "The flood never steps diagonally onto a number.": diagonal_numbers,
        "The flood never steps diagonally onto a zero.": lambda play: (
            play.zeros & ~play.frame.region(play.start, play.zeros, STRAIGHT)
        ),
        "The flood opens only numbers: no zero is opened but the clicked one.": (
            lambda play: play.zeros & ~play.start
        ),
    }
    for rule, barred in choices.items():
        yield Slip(rule, {"barred": barred}, EVERY_NEIGHBOUR)


def _at_the_edges() -> Iterator[Slip]:
    def inside(place: Place, but_the_start: bool) -> Choice:
        return lambda play: place(play.frame) & ~(play.start if but_the_start else 0)

    def never_from(place: Place) -> Callable[[Frame, Offset], Cells]:
        return lambda frame, step: ~place(frame)

    def never_into(place: Place, steps: Collection[Offset]) -> Callable[[Frame, Offset], Cells]:
        return lambda frame, step: ~frame.leading_to(place(frame), step) if step in steps else -1

    for name, place in PLACES.items():
        advice = advice_on(name)
        rule = f"The flood never steps onto a cell {name}."
        yield Slip(rule, {"barred": inside(place, but_the_start=True)}, advice)
        rule = f"A safe cell {name} is never opened, even if it is clicked."
        yield Slip(rule, {"barred": inside(place, but_the_start=False)}, advice)
        rule = f"The flood never goes on from a cell {name}."
        yield Slip(rule, {"stepping": never_from(place)}, advice)
    for words, wrap in WRAPS.items():
        yield Slip(f"The flood spreads as if {words}.", {"wrap": wrap}, CHECK_THE_WRAP)
    for ends_both_loops, rest in ((True, "the rest"), (False, "the rest of that row")):
        yield Slip(
            "The flood is right, except from cells on the edge of the board: at a neighbour that "
            f"is off the board, it gives up on {rest}.",
            {"stepping": functools.partial(able_to_reach, ends_both_loops=ends_both_loops)},
            "It should skip that neighbour, and go on with the others.",
        )
    for (name, place), gap in product(PLACES.items(), SMALL_GAPS):
        rule = f"The flood never steps {gap.way} onto a cell {name}."
        stepping = never_into(place, gap.steps)
        yield Slip(rule, {"stepping": stepping}, advice_on(name), is_usual=False)


def _in_the_table() -> Iterator[Slip]:
    for gaps, is_usual in ((usual_gaps(), True), (other_gaps(), False)):
        for gap in gaps:
            rule = f"The flood never steps {gap.way}."
            yield Slip(rule, {"steps": without(gap.steps)}, CHECK_THE_TABLE, is_usual)
    for up, down, left, right in product((1, 2), repeat=4):
        rule = (
            f"A zero opens a block that reaches {up} up, {down} down, {left} to the left and "
            f"{right} to the right, where each should be 1."
        )
        steps = list(product(range(-up, down + 1), range(-left, right + 1)))
        yield Slip(rule, {"steps": steps}, CHECK_THE_TABLE, is_usual=False)


def _off_the_board() -> Iterator[Slip]:
    """Where arrays are larger than the board, a flood can go round through their spare cells."""

    def going_round(before: Offset, after: Offset) -> Choice:
        def opened(play: Play) -> Cells:
            frame = play.frame
            wider = Frame(*map(sum, zip(frame, before, after)))
            board, start, zeros, mines = (
                frame.copied_to(wider, cells, before)
                for cells in (frame.all, play.start, play.zeros, play.mines)
            )
            zeros |= wider.all & ~board & ~wider.around(mines)
            reached = start | wider.around(wider.region(start, zeros))
            return wider.copied_to(frame, reached, (-before[0], -before[1]))

        return opened

    for before, after, words in (
        ((0, 0), (1, 0), "a row below the board"),
        ((0, 0), (0, 1), "a column to the right of the board"),
        ((1, 0), (0, 0), "a row above the board"),
        ((0, 1), (0, 0), "a column to the left of the board"),
        ((0, 0), (1, 1), "a row below the board, and a column to its right"),
        ((1, 1), (0, 0), "a row above the board, and a column to its left"),
        ((1, 1), (1, 1), "a frame of cells around the board"),
    ):
        rule = f"The flood leaves the board and comes back in, as if there were {words}."
        yield Slip(rule, {"starts": going_round(before, after)}, CHECK_THE_BOUNDS, is_usual=False)
