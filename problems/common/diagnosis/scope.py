"""Says on which boards, and where on them, a program went wrong. It needs no exact rule.

With no rule, nothing is known of other boards, so these sentences tell only of the runs.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .cell_sets import Cells, size_of
from .evidence import LEAST_FAULTY_BOARDS, LEAST_WITNESSES, Faults, Finding, Seen
from .places import PLACES, Place

Places = Mapping[str, Callable[[Seen], Cells]]

MOST_CHANCE = 0.01
LEAST_LIMIT = 9  # a fault that needs a smaller board than this is not one of size
FAILING_SHARE = 0.5  # of the boards past a limit
WAYS_TO_FAIL = {
    "WA": "gave a wrong answer",
    "RE": "crashed",
    "TLE": "ran out of time",
    "MLE": "ran out of memory",
    "OLE": "printed too much",
}


class Traits(NamedTuple):
    """What boards can differ in."""

    kinds: Mapping[str, Callable[[Seen], object]]  # by words that can follow "boards"
    sizes: Mapping[str, Callable[[Seen], int]]  # by a clause with {} for the limit


class Scope(NamedTuple):
    boards: str  # can follow "only on"
    limit: str = ""  # a sentence. It has a size from the cases, so it is no part of a rule


def _on_the_board(place: Place) -> Callable[[Seen], Cells]:
    return lambda seen: place(seen.frame)


BOARD_PLACES: Places = {name: _on_the_board(place) for name, place in PLACES.items()}
SHAPES = Traits(
    {
        "that are wider than tall": lambda seen: seen.frame.columns > seen.frame.rows,
        "that are taller than wide": lambda seen: seen.frame.rows > seen.frame.columns,
        "that are not square": lambda seen: seen.frame.rows != seen.frame.columns,
        "of one row or one column": lambda seen: min(seen.frame) == 1,
    },
    {
        "Each is at least {} wide": lambda seen: seen.frame.columns,
        "Each is at least {} tall": lambda seen: seen.frame.rows,
        "Each has a side of at least {}": lambda seen: max(seen.frame),
    },
)


def which_boards(faulty: Sequence[Seen], seen: Sequence[Seen], traits: Traits) -> Scope | None:
    """Return the narrowest words that describe all the faulty boards, unless it may be chance."""

    def scopes() -> Iterator[tuple[int, Scope]]:
        for words, has in traits.kinds.items():
            if all(map(has, faulty)):
                yield sum(bool(has(one)) for one in seen), Scope(f"boards {words}")
        for clause, size in traits.sizes.items():
            least = min(map(size, faulty))
            suspects = sum(size(one) >= least for one in seen)
            if least >= LEAST_LIMIT and len(faulty) >= FAILING_SHARE * suspects:
                limit = f"{clause.format(least)}, though the true limit may be lower."
                yield suspects, Scope("large boards", limit)

    if len(faulty) < LEAST_WITNESSES:
        return None
    suspects, scope = min(scopes(), key=lambda one: one[0], default=(len(seen), None))
    # That so many faults, falling at random, all fall on the suspects
    chance = math.prod((suspects - n) / (len(seen) - n) for n in range(len(faulty)))
    return scope if chance < MOST_CHANCE else None


def which_place(faults: Faults, among: Faults, places: Places = BOARD_PLACES) -> str:
    """Return the name of the first place that holds every fault, or "" if it may be chance.

    `among` has the cells that could have shown a fault. The faults on one board come together,
    so they count as a few throws at most.
    """
    could = dict(among)
    for name, place in places.items():
        if len(faults) < LEAST_FAULTY_BOARDS or any(cells & ~place(s) for s, cells in faults):
            continue
        chance = math.prod(
            (size_of(could[seen] & place(seen)) / size_of(could[seen])) ** min(size_of(cells), 3)
            for seen, cells in faults
        )
        if chance < MOST_CHANCE / len(places):
            return name
    return ""


def failing_boards(failed: Sequence[Seen], seen: Sequence[Seen], traits: Traits) -> list[Finding]:
    """Say which boards have these verdicts, if they have something in common.

    A probe has no verdict. One that may have failed in the same way must have it in common too.
    """
    verdicts = {one.trial.verdict for one in failed}
    cases = [one for one in seen if one.trial.name]
    probes = [
        one
        for one in seen
        if not one.trial.name
        and one.wrong
        and (verdicts - {"WA"} if one.grid is None else "WA" in verdicts)
    ]
    failed = [one for one in cases if one.trial.verdict in verdicts]
    if not (scope := which_boards(failed + probes, cases + probes, traits)):
        return []
    fails = " or ".join(words for verdict, words in WAYS_TO_FAIL.items() if verdict in verdicts)
    # With no fault to point at, it comes after the line of a crash.
    return [Finding(f"In these runs, it {fails} only on {scope.boards}.", [], scope.limit)]
