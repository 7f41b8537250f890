"""Says on which boards, and where on them, a program went wrong. It needs no exact rule.

With no rule, nothing is known of other boards, so these sentences tell only of the runs.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from checker.patterns import Pattern

from .cell_sets import Cells, size_of
from .evidence import Faults, Seen
from .fitting import MOST_CHANCE, is_no_chance
from .places import PLACES, Place

Places = Mapping[str, Callable[[Seen], Cells]]

LEAST_FAULTY_BOARDS = 3
LEAST_LIMIT = 9  # a fault that needs a smaller board than this is not one of size
FAILING_SHARE = 0.5  # of the boards past a limit
MAY_BE_LOWER = "though the true limit may be lower"
CHECK_THE_SIZES = "Check for a fixed size or limit, such as an array that is too small."
WAYS_TO_FAIL = {
    "WA": "gave a wrong answer",
    "RE": "crashed",
    "TLE": "ran out of time",
    "MLE": "ran out of memory",
    "OLE": "printed too much",
}


@dataclass(frozen=True)
class Traits:
    """What boards can differ in. Each key can follow "boards", and a size's has {} for a limit."""

    kinds: Mapping[str, Callable[[Seen], object]]
    sizes: Mapping[str, Callable[[Seen], int]]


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
        "that are at least {} wide": lambda seen: seen.frame.columns,
        "that are at least {} tall": lambda seen: seen.frame.rows,
        "with a side of at least {}": lambda seen: max(seen.frame),
    },
)


def which_boards(faulty: Sequence[Seen], seen: Sequence[Seen], traits: Traits = SHAPES) -> str:
    """Return the narrowest words that describe all the faulty boards, or "" if it may be chance."""

    def kinds() -> Iterator[tuple[int, str]]:
        for words, has in traits.kinds.items():
            if all(map(has, faulty)):
                yield sum(bool(has(one)) for one in seen), words
        for words, size in traits.sizes.items():
            limit = min(map(size, faulty))
            suspects = sum(size(one) >= limit for one in seen)
            if limit >= LEAST_LIMIT and len(faulty) >= FAILING_SHARE * suspects:
                yield suspects, f"{words.format(limit)}, {MAY_BE_LOWER}"

    if len(faulty) < 2:
        return ""
    suspects, words = min(kinds(), key=lambda kind: kind[0], default=(len(seen), ""))
    return f"boards {words}" if is_no_chance(len(faulty), suspects, len(seen)) else ""


def only_on(faults: Faults, seen: Sequence[Seen], traits: Traits = SHAPES) -> str:
    boards = which_boards([one for one, _ in faults], seen, traits)
    return f"In these runs, that happened only on {boards}." if boards else ""


def advice_within(scope: str, advice: str) -> str:
    """Logic that is right on every small board is not the first thing to check."""
    return CHECK_THE_SIZES if MAY_BE_LOWER in scope else advice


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


def failing_boards(failed: Sequence[Seen], seen: Sequence[Seen], traits: Traits) -> list[Pattern]:
    """Say which boards have these verdicts, if they have something in common.

    A probe has no verdict. One that may have failed in the same way must have it in common too.
    """
    verdicts = {one.trial.verdict for one in failed} & WAYS_TO_FAIL.keys()
    cases = [one for one in seen if one.trial.name]
    failed = [one for one in cases if one.trial.verdict in verdicts]
    probes = [
        one
        for one in seen
        if not one.trial.name
        and one.wrong
        and (verdicts - {"WA"} if one.grid is None else "WA" in verdicts)
    ]
    boards = which_boards(failed + probes, cases + probes, traits)
    if not boards:
        return []
    fails = " or ".join(words for verdict, words in WAYS_TO_FAIL.items() if verdict in verdicts)
    rule = f"In these runs, it {fails} only on {boards}."
    basis = f"It did so on {len(failed)} of the {len(cases)} cases that were run."
    return [Pattern(rule, basis)]  # with no example, it comes after the line of a crash
