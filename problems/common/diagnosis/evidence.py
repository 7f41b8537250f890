"""Reads what a program printed as boards, and asks it for more if the cases gave too few."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from checker.drawing import Figure, Grid
from checker.patterns import Ask, Trial

from .cell_sets import Cells, Frame, by_symbol, union

LEAST_BOARDS = 8  # with fewer, too many rules would fit
LEAST_WITNESSES = 2  # boards that show a fault, before it is told
LEAST_FAULTY_BOARDS = 3  # the same, where chance could more easily make it seem so
ENOUGH_BOARDS, ENOUGH_WRONG = 30, 6  # with fewer, the program is probed
MOST_PROBES, MOST_WASTED_PROBES = 30, 4
MOST_CELLS = 40_000  # on a board that is looked at

Faults = Sequence[tuple["Seen", Cells]]  # boards, each with the cells that show a fault, if any


@dataclass(frozen=True)
class Reader:
    """Reads its boards."""

    read_input: Callable[[str], Figure]
    read_output: Callable[[str, int, int], Grid]  # given the size; it forgives what it can


@dataclass(frozen=True, eq=False)
class Seen:
    """A trial as sets of cells. The mappings give the cells that hold each symbol."""

    trial: Trial  # a probe has no name
    frame: Frame
    given: Mapping[str, Cells]
    marked: Cells  # the click, if the input has one
    answer: Mapping[str, Cells]
    grid: Grid | None  # the output, if the program ended well
    printed: Mapping[str, Cells]  # empty unless the output has the answer's size

    @functools.cached_property
    def wrong(self) -> Cells:
        right = union(cells & self.printed.get(symbol, 0) for symbol, cells in self.answer.items())
        return self.frame.all & ~right

    @property
    def is_misshapen(self) -> bool:
        """Whether its output is not a board of the right size. One may be too long to be kept."""
        return not self.printed and (self.grid is not None or self.trial.verdict == "WA")

    def with_grid(self, grid: Grid) -> Seen:
        fits = list(map(len, grid)) == [self.frame.columns] * self.frame.rows
        return replace(self, grid=grid, printed=by_symbol(grid) if fits else {})


@dataclass(frozen=True)
class Finding:
    """Something that was checked against the outputs. It gives no advice, which cannot be."""

    rule: str  # one sentence, with nothing in it that comes from a case or a program
    faults: Faults
    detail: str = ""
    is_exact: bool = True  # whether the rule says what is printed, or only what is wrong with it

    @property
    def visible(self) -> Faults:
        """Leave out the cells that came out right all the same, as two slips may cancel."""
        return [(s, cells & s.wrong) for s, cells in self.faults if not cells or cells & s.wrong]


def read_trials(reader: Reader, trials: Iterable[Trial]) -> list[Seen]:
    """Return the trials, smallest first. Raises ValueError if an input is no board, or is huge."""
    return sorted((read_trial(reader, trial) for trial in trials), key=lambda s: s.frame.all)


def read_trial(reader: Reader, trial: Trial) -> Seen:
    figure = reader.read_input(trial.input)
    frame = Frame(len(figure.grid), len(figure.grid[0]))
    if frame.rows * frame.columns > MOST_CELLS:
        raise ValueError("the board is too large")
    answer = reader.read_output(trial.answer, *frame)
    marked = union(map(frame.only, figure.marked))
    blank = Seen(trial, frame, by_symbol(figure.grid), marked, {}, None, {})
    right = blank.with_grid(answer)
    if not right.printed:
        raise ValueError("the answer is not a board")
    if trial.output == trial.answer:
        return replace(right, answer=right.printed)
    seen = replace(blank, answer=right.printed)
    if trial.output is None:
        return seen
    return seen.with_grid(reader.read_output(trial.output, *frame))


def with_probes(
    reader: Reader, seen: Sequence[Seen], ask: Ask, probes: Iterable[tuple[str, str]]
) -> list[Seen]:
    """Run the program on `probes`, each an input and its answer, until there are enough boards."""
    seen, wasted = list(seen), 0
    with contextlib.suppress(TimeoutError):
        for given, answer in islice(probes, MOST_PROBES):
            boards = boards_among(seen)
            wrong = sum(bool(board.wrong) for board in boards)
            if len(boards) >= ENOUGH_BOARDS and not 0 < wrong < ENOUGH_WRONG:
                break
            seen.append(read_trial(reader, Trial("", given, answer, "", ask(given))))
            wasted = 0 if seen[-1].printed else wasted + 1
            if wasted == MOST_WASTED_PROBES:
                break
    return sorted(seen, key=lambda one: one.frame.all)


def boards_among(seen: Iterable[Seen]) -> list[Seen]:
    return [one for one in seen if one.printed]


def wrong_on(boards: Iterable[Seen], among: Callable[[Seen], Cells] = lambda seen: -1) -> Faults:
    """Return the boards that have wrong cells among these, each with those cells."""
    return [(one, cells) for one in boards if (cells := one.wrong & among(one))]
