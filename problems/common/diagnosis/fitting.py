"""Finds the one or two slips that turn the right rules into those that a program follows."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice
from typing import Any, TypeVar

Rules = TypeVar("Rules")  # a dataclass whose defaults are the right rules
Board = TypeVar("Board")

LEAST_WITNESSES = 2  # boards that cannot be explained without a slip
MOST_FINALISTS = 12  # choices that are tried on the large boards, which takes long
MOST_CHANCE = 0.01


@dataclass(frozen=True)
class Slip:
    rule: str
    changes: Mapping[str, Any]  # to the fields of the rules
    advice: str = ""
    is_usual: bool = True  # only usual slips are tried in pairs


def fit(
    right: Rules,
    slips: Sequence[Slip],
    boards: Sequence[Board],
    explains: Callable[[Rules, Board], bool],
    is_large: Callable[[Board], bool],
) -> Sequence[Slip]:
    """Return the first slip that explains every board, or else the first pair, or else none."""
    small = [board for board in boards if not is_large(board)]
    large = [board for board in boards if is_large(board)]

    def explains_all(some: list[Board], chosen: Sequence[Slip]) -> bool:
        rules = with_slips(right, chosen)
        for index, board in enumerate(some):
            if not explains(rules, board):
                some.insert(0, some.pop(index))  # it will most likely refute the next one too
                return False
        return True

    def is_needed(slip: Slip, chosen: Sequence[Slip]) -> bool:
        rules = with_slips(right, [other for other in chosen if other is not slip])
        witnesses = (board for board in boards if not explains(rules, board))
        return len(list(islice(witnesses, LEAST_WITNESSES))) == LEAST_WITNESSES

    finalists = (chosen for chosen in _choices(slips) if explains_all(small, chosen))
    for chosen in islice(finalists, MOST_FINALISTS):
        if explains_all(large, chosen):
            return chosen if all(is_needed(slip, chosen) for slip in chosen) else ()
    return ()


def with_slips(right: Rules, slips: Sequence[Slip]) -> Rules:
    rules: Any = right
    changed: Rules = replace(rules, **{k: v for slip in slips for k, v in slip.changes.items()})
    return changed


def is_no_chance(faulty: int, suspects: int, total: int) -> bool:
    """Tell whether so many faults, falling at random on `total` things, would rarely all fall on
    the suspects."""
    chance = math.prod((suspects - n) / (total - n) for n in range(min(faulty, 1000)))
    return chance < MOST_CHANCE


def _choices(slips: Sequence[Slip]) -> Iterator[Sequence[Slip]]:
    yield from ([slip] for slip in sorted(slips, key=lambda slip: not slip.is_usual))
    for one, other in combinations([slip for slip in slips if slip.is_usual], 2):
        if one.changes.keys().isdisjoint(other.changes):
            yield one, other
