"""Finds the one or two slips that turn the right rules into those that a program follows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice
from typing import Any, TypeVar

from .cell_sets import Cells
from .evidence import LEAST_BOARDS, LEAST_WITNESSES, Finding, Seen

Rules = TypeVar("Rules")  # a dataclass whose defaults are the right rules
Board = TypeVar("Board")

MOST_FINALISTS = 12  # choices that are tried on the large boards, which takes long


@dataclass(frozen=True)
class Slip:
    rule: str
    changes: Mapping[str, Any]  # to the fields of the rules
    is_usual: bool = True  # only usual slips are tried in pairs
    detail: str = ""


def fit(
    right: Rules,
    slips: Sequence[Slip],
    boards: Sequence[Board],
    differences: Callable[[Rules, Board], Cells | None],
    fault: Callable[[Board, Cells], tuple[Seen, Cells]],
) -> tuple[Rules, list[Finding]]:
    """Find the first slip that explains every board, or else the first pair, or else none.

    `differences` gives the cells on which the program and some rules disagree, or None if those
    rules say nothing about the board. `fault` chooses the cells to point at.
    """
    large = [board for board in boards if fault(board, 0)[0].frame.is_large]
    small = [board for board in boards if board not in large]

    def explained_by(chosen: Sequence[Slip], some: list[Board]) -> list[Board] | None:
        """Return None as soon as a board refutes the slips."""
        rules, explained = _with_slips(right, chosen), []
        for index, board in enumerate(some):
            if cells := differences(rules, board):
                some.insert(0, some.pop(index))  # it will most likely refute the next one too
                return None
            if cells is not None:
                explained.append(board)
        return explained

    def finalists() -> Iterator[tuple[Sequence[Slip], list[Board]]]:
        """Slips that say nothing about some boards fit more easily, so they come last."""
        last = []
        for chosen in _choices(slips):
            if (some := explained_by(chosen, small)) and len(some) == len(small):
                yield chosen, some
            elif some:
                last.append((chosen, some))
        yield from last

    least = max(LEAST_BOARDS, len(boards) / 4)
    for chosen, some in islice(finalists(), MOST_FINALISTS):
        more = explained_by(chosen, large)
        if more is not None and len(explained := some + more) >= least:
            break
    else:
        return right, []
    found = []
    for slip in chosen:
        others = _with_slips(right, [other for other in chosen if other is not slip])
        faults = [fault(one, cells) for one in explained if (cells := differences(others, one))]
        if len(faults) < LEAST_WITNESSES:
            return right, []
        found.append(Finding(slip.rule, faults, slip.detail))
    return _with_slips(right, chosen), found


def slips_in(field: str, values: Mapping[str, object], is_usual: bool = True) -> list[Slip]:
    """Return a slip for each rule of a table, which gives the field its value."""
    return [Slip(rule, {field: value}, is_usual) for rule, value in values.items()]


def _with_slips(right: Any, slips: Sequence[Slip]) -> Any:
    return replace(right, **{name: value for slip in slips for name, value in slip.changes.items()})


def _choices(slips: Sequence[Slip]) -> Iterator[Sequence[Slip]]:
    yield from ([slip] for slip in sorted(slips, key=lambda slip: not slip.is_usual))
    for one, other in combinations([slip for slip in slips if slip.is_usual], 2):
        if one.changes.keys().isdisjoint(other.changes):
            yield one, other
