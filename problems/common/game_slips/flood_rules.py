"""The ways to flood from the click: the right one, and its slips."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from dataclasses import dataclass

from ..diagnosis.cell_sets import Cells, Frame, Offset
from ..diagnosis.fitting import Slip, slips_in
from ..diagnosis.neighbours import STRAIGHT, Neighbours, neighbour_slips
from ..diagnosis.places import PLACES
from .play import Choice, Play
from .walks import WALKS


@dataclass(frozen=True)
class Flooding(Neighbours):
    starts: Choice = lambda play: play.start
    goes_on: Choice = lambda play: play.zeros  # from these cells, once they are opened
    barred: Choice = lambda play: 0  # it never opens these

    def opened(self, play: Play) -> Cells:
        frame, goes_on, allowed = play.frame, self.goes_on(play), ~self.barred(play)
        ways = [
            (way, self.out_of(frame, step), self.into(frame, step))
            for step in self.steps
            for way in self.wrap(frame, step)
        ]
        opened = newest = self.starts(play) & allowed
        while sources := newest & goes_on:
            newest = 0
            for way, out_of, into in ways:
                newest |= frame.moved(sources & out_of, way) & into
            newest &= allowed & ~opened
            opened |= newest
        return opened


def _straight_zeros(play: Play) -> Cells:
    return play.frame.region(play.start, play.zeros, STRAIGHT)


def _diagonal_numbers(play: Play) -> Cells:
    flooded = play.frame.region(play.start, play.zeros)
    return play.nonzeros & ~play.start & ~play.frame.around(flooded, STRAIGHT)


def _after_a_zero(choice: Choice) -> Choice:
    return lambda play: choice(play) if play.start & play.zeros else 0


STARTS: dict[str, Choice] = {
    "No safe cell is ever opened, not even the clicked one.": lambda play: 0,
    "A click on a number opens nothing, not even that cell.": lambda play: play.start & play.zeros,
    "The clicked cell is opened only if the opening comes back to it from a neighbour.": (
        lambda play: play.frame.around(play.start & play.zeros)
    ),
    "Every zero on the board is opened, wherever the click is.": lambda p: p.start | p.zeros,
    "A click on a zero opens every zero on the board, also those that no path leads to.": (
        lambda play: play.start | (play.zeros if play.start & play.zeros else 0)
    ),
}
GOES_ON: dict[str, Choice] = {
    "Only the clicked cell is opened, even if it is a zero.": lambda play: 0,
    "A clicked zero opens its neighbours, but the opening never spreads from them.": (
        lambda play: play.start & play.zeros
    ),
    "It opens the clicked cell and its neighbours, whatever they show, and no more.": (
        lambda play: play.start
    ),
    "The opening spreads from the clicked cell even if that shows a number.": (
        lambda play: play.start | play.zeros
    ),
    "The opening spreads from every safe cell, not only from zeros.": lambda play: play.safe,
    "Every safe cell is opened, wherever the click is.": lambda play: play.frame.all,
    "After a click on a zero, the opening spreads from numbers too.": (
        _after_a_zero(lambda play: play.safe)
    ),
    "A click on a zero opens every safe cell.": _after_a_zero(lambda play: play.frame.all),
    "The opening spreads from cells that show 1, as well as from zeros.": (
        lambda play: play.zeros | play.numbers.get(1, 0)
    ),
    "The opening spreads from cells that show 1, and not from zeros.": (
        lambda play: play.numbers.get(1, 0)
    ),
    "The opening spreads from the numbers, and not from the zeros.": lambda play: play.nonzeros,
    "The opening reaches diagonal neighbours, but does not spread from them.": _straight_zeros,
}
BARRED: dict[str, Choice] = {
    "The opening spreads only to zeros: the numbers beside them stay closed.": (
        lambda play: play.nonzeros & ~play.start
    ),
    "Only zeros are opened: a number stays closed, even if it is clicked.": lambda p: p.nonzeros,
    "The opening never spreads diagonally to a number.": _diagonal_numbers,
    "The opening never spreads diagonally to a zero.": lambda p: p.zeros & ~_straight_zeros(p),
    "The opening spreads only to numbers, and never to a zero.": lambda p: p.zeros & ~p.start,
}
NEIGHBOURS = {
    "gap": "The opening never spreads {0.way}.",
    "into": "The opening never spreads to a cell {}.",
    "out of": "The opening never spreads from a cell {}.",
    "wrap": "The opening spreads as if {}.",
    "gives up": "At a neighbour that is off the board, the opening gives up on {}.",
    "block": "A zero opens a block that reaches {}.",
    "gap into": "The opening never spreads {0.way} to a cell {1}.",
}
NEVER_OPENED = "A safe cell {} is never opened, even if it is clicked."


@functools.cache
def flood_slips() -> list[Slip]:
    return [
        *slips_in("starts", STARTS),
        *slips_in("goes_on", GOES_ON),
        *slips_in("barred", BARRED),
        *neighbour_slips(NEIGHBOURS),
        *(
            Slip(NEVER_OPENED.format(name), {"barred": lambda play, at=place: at(play.frame)})
            for name, place in PLACES.items()
        ),
        *_off_the_board(),
        *(Slip(walk.rule, {"starts": walk.opened, "steps": ()}, is_usual=False) for walk in WALKS),
    ]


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
        rule = f"The opening leaves the board and comes back in, as if there were {words}."
        yield Slip(rule, {"starts": going_round(before, after)}, is_usual=False)
