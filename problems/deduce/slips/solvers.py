"""The ways to solve a board: the right one, and its slips."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from problems.common.diagnosis.cell_sets import Cells, size_of, union
from problems.common.diagnosis.evidence import Seen
from problems.common.diagnosis.fitting import Slip, slips_in
from problems.common.diagnosis.neighbours import Neighbours, neighbour_slips, no_wrap

from ..board import HIDDEN, MINE, SAFE
from . import reasoning
from .reasoning import Clue, Marks, nested_clues, once, one_clue, repeatedly, two_clues

Reasons = Callable[[Sequence[Clue]], Marks]

DIGITS = "012345678"
ALL_EIGHT = Neighbours()
TAKES_A_SEARCH = "To find every cell on which all arrangements agree takes a search."


def clues_of(seen: Seen, digits: str = DIGITS, near: Neighbours = ALL_EIGHT) -> list[Clue]:
    """Return the clues in reading order. One from which no step is taken is left out."""
    frame = seen.frame
    if near.wrap is not no_wrap and min(frame) < 3:
        raise reasoning.Contradiction  # a clue would count one cell twice
    used, hidden = near.out_of(frame, (0, 0)), seen.given.get(HIDDEN, 0) & near.into(frame, (0, 0))
    ways = [way for step in near.steps for way in near.wrap(frame, step)]
    numbers = {cell: int(d) for d in digits for cell in frame.each(seen.given.get(d, 0) & used)}
    return [
        Clue(frame.around(frame.only(at), ways) & hidden, numbers[at]) for at in sorted(numbers)
    ]


def marks_of(symbols: Mapping[str, Cells]) -> Marks:
    return Marks(symbols.get(MINE, 0), symbols.get(SAFE, 0))


@dataclass(frozen=True)
class Solving:
    clues: Callable[[Seen], list[Clue]] = clues_of
    reasons: Reasons | None = None  # None is a full search, unless one of the next two is set
    one_pass: bool = False
    forgets_mines: bool = False
    untouched: str = HIDDEN  # the symbol for a hidden cell that no clue counts
    shown: Callable[[Marks], Marks] = lambda marks: marks

    def marks(self, seen: Seen, deadline: float) -> Marks:
        """Raises Contradiction, or TimeoutError once the deadline has passed."""
        clues = self.clues(seen)
        if self.reasons:
            marks = self.reasons(clues)
        elif self.one_pass or self.forgets_mines:
            marks = reasoning.in_passes(clues, self.one_pass, self.forgets_mines)
        elif self.clues is clues_of or clues == clues_of(seen):
            marks = marks_of(seen.answer)
        else:
            marks = reasoning.by_search(seen.frame, clues, deadline)
        untouched = seen.given.get(HIDDEN, 0) & ~union(clue.cells for clue in clues)
        return self.shown(marks).plus(marks_of({self.untouched: untouched}))


UNTOUCHED = {
    "It marks a hidden cell as safe if no clue touches it.": SAFE,
    "It marks a hidden cell as a mine if no clue touches it.": MINE,
}
SHOWN: dict[str, Callable[[Marks], Marks]] = {
    "It never marks a safe cell.": lambda marks: Marks(mines=marks.mines),
    "It never marks a mine.": lambda marks: Marks(safe=marks.safe),
    "It marks mines as safe, and safe cells as mines.": lambda marks: Marks(*marks[::-1]),
}
TOO_WEAK: dict[str, Reasons] = {
    "It uses one clue at a time, and misses the cells that need two or more together.": (
        partial(repeatedly, one_clue)
    ),
    "It uses each clue alone, and never with the cells that it has marked.": partial(
        once, one_clue
    ),
    "It uses two clues at a time, and misses the cells that need three or more together.": (
        partial(repeatedly, two_clues)
    ),
    "It uses two clues together only if one has all the cells of the other.": (
        partial(repeatedly, nested_clues)
    ),
}
ONE_SIDED: dict[str, Reasons] = {
    'It marks cells as if a clue meant "at most so many mines".': (
        lambda clues: Marks(safe=union(cells for cells, mines in clues if mines == 0))
    ),
    'It marks cells as if a clue meant "at least so many mines".': (
        lambda clues: Marks(union(cells for cells, mines in clues if mines == size_of(cells)))
    ),
}
NEIGHBOURS = {
    "gap": "A clue never counts a cell {0.where}.",
    "into": "No clue counts a hidden cell {}.",
    "out of": "It ignores every clue {}.",
    "wrap": "Its clues count as if {}.",
}


@cache
def solver_slips() -> list[Slip]:
    one_pass = "It goes over the clues only once, row by row, and uses one at a time."
    forgets = "When it looks for a clue's mines, it forgets those that it has marked already."
    return [
        *slips_in("untouched", UNTOUCHED),
        *slips_in("shown", SHOWN),
        *(Slip(rule, {"reasons": way}, detail=TAKES_A_SEARCH) for rule, way in TOO_WEAK.items()),
        Slip(one_pass, {"one_pass": True}, detail=TAKES_A_SEARCH),
        Slip(forgets, {"forgets_mines": True}),
        *slips_in("reasons", ONE_SIDED),
        *slips_in("clues", dict(_other_clues())),
    ]


def _other_clues() -> Iterator[tuple[str, Callable[[Seen], list[Clue]]]]:
    kept = {f"that is {digit}": DIGITS.replace(digit, "") for digit in DIGITS}
    kept["that is 0 or 8"] = DIGITS[1:-1]
    kept |= {f"above {most}": DIGITS[: most + 1] for most in range(1, 7)}
    for words, digits in kept.items():
        yield f"It ignores every clue {words}.", partial(clues_of, digits=digits)
    for slip in neighbour_slips(NEIGHBOURS):
        if slip.is_usual:
            yield slip.rule, partial(clues_of, near=Neighbours(**slip.changes))
    for slip in neighbour_slips({"into": "It ignores every cell {}, clue or hidden."}):
        near = Neighbours(out_of=slip.changes["into"], into=slip.changes["into"])
        yield slip.rule, partial(clues_of, near=near)
