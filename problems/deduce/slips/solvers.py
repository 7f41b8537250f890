"""The ways to solve a board: the right one, and its slips."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from problems.common.diagnosis.cell_sets import AROUND, Cells, Frame, Offset, size_of, union
from problems.common.diagnosis.evidence import Seen
from problems.common.diagnosis.fitting import Slip
from problems.common.diagnosis.neighbours import (
    CHECK_THE_TABLE,
    CHECK_THE_WRAP,
    WRAPS,
    Wrap,
    no_wrap,
    usual_gaps,
    without,
)
from problems.common.diagnosis.places import PLACES, Place, advice_on

from ..board import HIDDEN, MINE, SAFE
from .reasoning import (
    Clue,
    Contradiction,
    Marks,
    by_search,
    nested_clues,
    once,
    one_clue,
    one_pass,
    repeatedly,
    two_clues,
)

DIGITS = "012345678"
TAKES_A_SEARCH = "A cell is forced if all arrangements agree on it, which takes a search to find."
USE_THE_MARKS = "Each cell that is marked may let another clue settle more."
EXACTLY = "A clue needs exactly its number of mines: no more, and no fewer."


def _nowhere(frame: Frame) -> Cells:
    return 0


def clues_of(
    seen: Seen,
    digits: str = DIGITS,
    ignored: Place = _nowhere,
    unseen: Place = _nowhere,
    steps: Sequence[Offset] = AROUND,
    wrap: Wrap = no_wrap,
) -> list[Clue]:
    """Return the clues in reading order, but the `ignored` ones, without their `unseen` cells."""
    frame = seen.frame
    if wrap is not no_wrap and min(frame) < 3:
        raise Contradiction  # a clue would count one cell twice
    hidden = seen.given.get(HIDDEN, 0) & ~unseen(frame)
    ways = [way for step in steps for way in wrap(frame, step)]
    numbers = {
        cell: int(digit)
        for digit in digits
        for cell in frame.each(seen.given.get(digit, 0) & ~ignored(frame))
    }
    return [
        Clue(frame.around(frame.only(cell), ways) & hidden, numbers[cell])
        for cell in sorted(numbers)
    ]


def marks_of(symbols: Mapping[str, Cells]) -> Marks:
    return Marks(symbols.get(MINE, 0), symbols.get(SAFE, 0))


@dataclass(frozen=True)
class Solving:
    clues: Callable[[Seen], list[Clue]] = clues_of
    reasons: Callable[[Sequence[Clue]], Marks] | None = None  # None is a full search
    untouched: str = HIDDEN  # the symbol for a hidden cell that no clue counts
    shown: Callable[[Marks], Marks] = lambda marks: marks

    def marks(self, seen: Seen, deadline: float) -> Marks:
        """Raises Contradiction, or TimeoutError once the deadline has passed."""
        clues = self.clues(seen)
        if self.reasons:
            marks = self.reasons(clues)
        elif self.clues is clues_of or clues == clues_of(seen):
            marks = marks_of(seen.answer)
        else:
            marks = by_search(seen.frame, clues, deadline)
        untouched = seen.given.get(HIDDEN, 0) & ~union(clue.cells for clue in clues)
        return self.shown(marks).plus(marks_of({self.untouched: untouched}))


@functools.cache
def solver_slips() -> list[Slip]:
    return [*_in_marking(), *_in_reasoning(), *_in_the_clues()]


def _in_marking() -> Iterator[Slip]:
    for symbol, words in ((SAFE, "safe"), (MINE, "a mine")):
        rule = f"It marks a hidden cell as {words} if no clue touches it."
        yield Slip(rule, {"untouched": symbol}, "Such a cell can go either way, so it stays a dot.")
    ways: dict[str, Callable[[Marks], Marks]] = {
        "It never marks a safe cell.": lambda marks: Marks(mines=marks.mines),
        "It never marks a mine.": lambda marks: Marks(safe=marks.safe),
        "It marks mines as safe, and safe cells as mines.": lambda marks: Marks(*marks[::-1]),
    }
    for rule, shown in ways.items():
        yield Slip(rule, {"shown": shown}, "Check how it chooses the symbol for a cell.")


def _in_reasoning() -> Iterator[Slip]:
    def slip(rule: str, reasons: Callable[[Sequence[Clue]], Marks], advice: str) -> Slip:
        return Slip(rule, {"reasons": reasons}, advice)

    def only_zeros(clues: Sequence[Clue]) -> Marks:
        return Marks(safe=union(cells for cells, mines in clues if mines == 0))

    def only_full_clues(clues: Sequence[Clue]) -> Marks:
        return Marks(union(cells for cells, mines in clues if mines == size_of(cells)))

    yield slip(
        "It uses one clue at a time, and misses the cells that need two or more clues together.",
        functools.partial(repeatedly, one_clue),
        TAKES_A_SEARCH,
    )
    yield slip(
        "It uses each clue alone, and never together with the cells that it has marked.",
        functools.partial(once, one_clue),
        f"{USE_THE_MARKS} {TAKES_A_SEARCH}",
    )
    yield slip(
        "It goes over the clues only once, row by row, and uses one clue at a time.",
        one_pass,
        f"{USE_THE_MARKS} {TAKES_A_SEARCH}",
    )
    yield slip(
        "It uses two clues at a time, and misses the cells that need three or more together.",
        functools.partial(repeatedly, two_clues),
        TAKES_A_SEARCH,
    )
    yield slip(
        "It uses two clues together only if one has all the cells of the other, and misses the "
        "cells that need more.",
        functools.partial(repeatedly, nested_clues),
        TAKES_A_SEARCH,
    )
    yield slip(
        'It marks only the cells beside a 0, as if a clue meant "at most so many mines".',
        only_zeros,
        EXACTLY,
    )
    yield slip(
        "It marks only the cells of a clue that needs them all for mines, as if a clue meant "
        '"at least so many mines".',
        only_full_clues,
        EXACTLY,
    )


def _in_the_clues() -> Iterator[Slip]:
    def slip(rule: str, advice: str, **changes: object) -> Slip:
        clues: Callable[..., list[Clue]] = clues_of
        return Slip(rule, {"clues": functools.partial(clues, **changes)}, advice)

    which = "Check which characters it takes for clues: every digit from 0 to 8 is one."
    for digit in DIGITS:
        yield slip(
            f"It ignores every clue that is {digit}.", which, digits=DIGITS.replace(digit, "")
        )
    yield slip("It ignores every clue that is 0 or 8.", which, digits=DIGITS[1:-1])
    for most in range(1, 7):
        yield slip(f"It ignores every clue above {most}.", which, digits=DIGITS[: most + 1])
    for name, place in PLACES.items():
        advice = advice_on(name)
        yield slip(f"It ignores every clue {name}.", advice, ignored=place)
        yield slip(f"No clue counts a hidden cell {name}.", advice, unseen=place)
        rule = f"It ignores every cell {name}, clue or hidden."
        yield slip(rule, advice, ignored=place, unseen=place)
    for gap in usual_gaps():
        rule = f"A clue never counts a cell {gap.where}."
        yield slip(rule, CHECK_THE_TABLE, steps=without(gap.steps))
    for words, wrap in WRAPS.items():
        yield slip(f"Its clues count as if {words}.", CHECK_THE_WRAP, wrap=wrap)
