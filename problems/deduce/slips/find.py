"""Works out which way a `deduce` program errs, from its outputs alone."""

from __future__ import annotations

import functools
import re
import time
from collections.abc import Iterator, Sequence
from random import Random

from checker.drawing import Grid
from checker.patterns import Ask, Pattern, Trial
from problems.common.diagnosis.cell_sets import Cells
from problems.common.diagnosis.evidence import (
    LEAST_BOARDS,
    Reader,
    Seen,
    boards_among,
    holds_for,
    pattern,
)
from problems.common.diagnosis.fitting import LEAST_WITNESSES, fit, with_slips
from problems.common.diagnosis.inquiry import Inquiry, patterns_of
from problems.common.diagnosis.scope import SHAPES
from problems.common.diagnosis.symbols import (
    Kind,
    printed_for,
    quoted,
    renamed,
    substituted,
    substitution,
)
from problems.common.grid import between, pick

from ..board import HIDDEN, MINE, SAFE, read_input, write
from ..catalogue import drawn
from ..oracle import solve
from ..positions import scattered
from .errors import FINDS_NONE, revealed, touched, which_way
from .reasoning import Contradiction
from .solvers import DIGITS, Solving, marks_of, solver_slips

RIGHT = Solving()
SEARCH_SECONDS = 0.7  # for all the boards together
LARGE_CLUES = (".... .8.. ....", "... ... .8. ...", "..... .7.8. .....", ".... .6.. 1...")
UNTOUCHED = Kind("hidden cell that no clue touches", HIDDEN, lambda seen: ~touched(seen))
TOUCHED = (
    Kind("forced mine", MINE),
    Kind("safe cell", SAFE),
    Kind("cell beside a clue that can go either way", HIDDEN, touched),
)
KINDS = (*TOUCHED, UNTOUCHED, *(Kind(f"clue that is {digit}", digit) for digit in DIGITS))


def find_patterns(trials: Sequence[Trial], ask: Ask) -> list[Pattern]:
    trimmed = _trimmed_rows(trials)
    inquiry = Inquiry(
        Reader(read_input, functools.partial(_read_output, is_trimmed=bool(trimmed))),
        probes=((given, solve(given)) for given in _probes()),
        in_boards=lambda seen: list(_in_boards(seen)),
        traits=SHAPES,
        starts_with_size=True,
        telling_verdicts=("RE",),  # a right program may well be too slow on some boards
    )
    return patterns_of(inquiry, trials, ask) + trimmed


def _trimmed_rows(trials: Sequence[Trial]) -> list[Pattern]:
    """Tell whether its short rows lack only spaces, which may then be put back."""

    def clues(row: str) -> str:
        return re.sub(r"\D", HIDDEN, row).rstrip(HIDDEN)

    outputs = [trial for trial in trials if trial.output is not None]
    rows = [
        (trial.name, right, row)
        for trial in outputs
        for right, row in zip(trial.answer.splitlines(), (trial.output or "").splitlines())
    ]
    names = dict.fromkeys(name for name, right, row in rows if row == right.rstrip(SAFE) != right)
    if len(names) < LEAST_WITNESSES or any(
        row.endswith(SAFE) or clues(row) != clues(right) for _, right, row in rows
    ):
        return []
    basis = f"They are safe cells. No row ends in one, in all {len(outputs)} outputs."
    return [Pattern("It drops the spaces at the end of a row.", basis, names)]


def _read_output(text: str, height: int, width: int, is_trimmed: bool) -> Grid:
    """Return the rows, without the blanks that lie beyond the board."""
    lines = text.removesuffix("\n").split("\n")
    lines[height:] = filter(str.strip, lines[height:])
    rows = [line[:width] + line[width:].rstrip(SAFE) for line in lines]
    return [row.ljust(width) for row in rows] if is_trimmed and text else rows


def _probes() -> Iterator[str]:
    """Yield boards that any way of solving gets through at once, always the same."""
    yield from (write(drawn(picture)) for picture in LARGE_CLUES)
    rng = Random(5)
    while True:
        rows, columns = between(rng, 2, 4), between(rng, 2, 5)
        yield write(scattered(rng, rows, columns, pick(rng, (0.2, 0.35, 0.5)), 0.5))


def _in_boards(seen: Sequence[Seen]) -> Iterator[Pattern]:
    boards = boards_among(seen)
    if changed := substitution(KINDS, boards):
        is_all_alike = len({changed.get(kind, kind.symbol) for kind in TOUCHED}) == 1
        yield substituted(changed, boards, seen, FINDS_NONE if is_all_alike else "")
        return
    found, boards = renamed((MINE, SAFE, HIDDEN), {MINE, SAFE, HIDDEN, *DIGITS}, boards, seen)
    yield from found
    lost_clues = [(one, cells) for one in boards if (cells := one.wrong & revealed(one))]
    if len(lost_clues) >= LEAST_WITNESSES:
        basis = f"That is so on {len(lost_clues)} of {len(boards)} boards."
        yield pattern("Some revealed cells do not keep their digits.", lost_clues, basis)
    if found := _another_solver(boards, seen):
        yield from found
        return
    apart = [(one, cells) for one in boards if (cells := one.wrong & UNTOUCHED.cells(one))]
    if len(apart) >= LEAST_WITNESSES:
        symbol = printed_for(UNTOUCHED, boards)
        rule = "It marks some hidden cells that no clue touches."
        basis = f"That is so on {len(apart)} of {len(boards)} boards."
        if symbol:
            rule = f"It prints {quoted(symbol)} for every {UNTOUCHED.name}."
            basis = holds_for(boards, seen)
        yield pattern(rule, apart, "Such a cell can go either way, so it stays a dot.", basis)
    yield from which_way(boards, seen, others_are_right=not (apart or lost_clues))


def _another_solver(boards: Sequence[Seen], seen: Sequence[Seen]) -> list[Pattern]:
    """Find the slips with which a solver marks just what the program does.

    Under a slip, the clues of a board may contradict each other, or take too long to solve.
    Such a board says nothing, and is not counted.
    """
    deadline = time.monotonic() + SEARCH_SECONDS

    @functools.cache
    def differences(rules: Solving, board: Seen) -> Cells | None:
        try:
            predicted, printed = rules.marks(board, deadline), marks_of(board.printed)
        except (Contradiction, TimeoutError):
            return None
        return (predicted.mines ^ printed.mines | predicted.safe ^ printed.safe) & ~revealed(board)

    if not any(differences(RIGHT, board) for board in boards):
        return []
    slips = fit(
        RIGHT,
        solver_slips(),
        boards,
        lambda rules, board: not differences(rules, board),
        lambda board: board.frame.is_large,
    )
    rules = with_slips(RIGHT, slips)
    explained = [board for board in boards if differences(rules, board) == 0]
    found = []
    for slip in slips:
        others = with_slips(RIGHT, [other for other in slips if other is not slip])
        faults = [(board, cells) for board in explained if (cells := differences(others, board))]
        if len(faults) < LEAST_WITNESSES or len(explained) < max(LEAST_BOARDS, len(boards) / 4):
            return []
        found.append(pattern(slip.rule, faults, slip.advice, holds_for(explained, seen)))
    return found
