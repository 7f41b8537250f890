"""Works out which way a `deduce` program errs, from its outputs alone."""

from __future__ import annotations

import functools
import re
import time
from collections.abc import Iterator, Sequence
from random import Random

from checker.drawing import Grid
from checker.patterns import Ask, Pattern, Trial
from problems.common.diagnosis import symbols
from problems.common.diagnosis.cell_sets import Cells
from problems.common.diagnosis.evidence import LEAST_WITNESSES, Finding, Reader, Seen, wrong_on
from problems.common.diagnosis.fitting import fit
from problems.common.diagnosis.inquiry import Inquiry, patterns_of
from problems.common.diagnosis.scope import SHAPES
from problems.common.diagnosis.symbols import Kind
from problems.common.grid import between, pick

from ..board import HIDDEN, MINE, SAFE, read_input, write
from ..catalogue import drawn
from ..oracle import solve
from ..positions import scattered
from .errors import PRINTED_AS, revealed, touched, which_way
from .reasoning import Contradiction
from .solvers import DIGITS, Solving, marks_of, solver_slips

RIGHT = Solving()
SEARCH_SECONDS = 0.7  # for all the boards together
MOST_ROWS, MOST_COLUMNS = 4, 5  # of a probe
LARGE_CLUES = (".... .8.. ....", "... ... .8. ...", "..... .7.8. .....", ".... .6.. 1...")
UNTOUCHED = Kind("hidden cell that no clue touches", HIDDEN, lambda seen: ~touched(seen))
TOUCHED = (
    Kind("sure mine", MINE),
    Kind("safe cell", SAFE),
    Kind("cell beside a clue that can go either way", HIDDEN, touched),
)
KINDS = (*TOUCHED, UNTOUCHED, *(Kind(f"clue that is {digit}", digit) for digit in DIGITS))


def find_patterns(trials: Sequence[Trial], ask: Ask) -> list[Pattern]:
    trimmed = _trimmed_rows(trials)
    inquiry = Inquiry(
        Reader(read_input, functools.partial(_read_output, is_trimmed=bool(trimmed))),
        probes=((given, solve(given)) for given in _probes()),
        small=MOST_ROWS * MOST_COLUMNS,
        in_boards=lambda boards: list(_in_boards(boards)),
        traits=SHAPES,
        starts_with_size=True,
        telling_verdicts=("RE",),  # a right program may well be too slow on some boards
    )
    return patterns_of(inquiry, trials, ask) + trimmed


def _trimmed_rows(trials: Sequence[Trial]) -> list[Pattern]:
    """Tell whether its short rows lack only spaces, which may then be put back."""

    def clues(row: str) -> str:
        return re.sub(r"\D", HIDDEN, row).rstrip(HIDDEN)

    rows = [
        (trial.name, right, row)
        for trial in sorted(trials, key=lambda trial: len(trial.input))
        for right, row in zip(trial.answer.splitlines(), (trial.output or "").splitlines())
    ]
    names = dict.fromkeys(name for name, right, row in rows if row == right.rstrip(SAFE) != right)
    if len(names) < LEAST_WITNESSES or any(
        row.endswith(SAFE) or clues(row) != clues(right) for _, right, row in rows
    ):
        return []
    detail = f"They are safe cells. Seen on {len(names)} boards."
    return [Pattern("It drops the spaces at the end of a row.", detail, names)]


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
        rows, columns = between(rng, 2, MOST_ROWS), between(rng, 2, MOST_COLUMNS)
        yield write(scattered(rng, rows, columns, pick(rng, (0.2, 0.35, 0.5)), 0.5))


def _in_boards(boards: Sequence[Seen]) -> Iterator[Finding]:
    if changed := symbols.substitution(KINDS, boards):
        first, *others = {changed.get(kind, kind.symbol) for kind in TOUCHED}
        if first in PRINTED_AS and not others:
            rule = f"Every hidden cell beside a clue is {PRINTED_AS[first]}."
            yield Finding(rule, wrong_on(boards, touched))
            changed = {kind: symbol for kind, symbol in changed.items() if kind not in TOUCHED}
        yield from symbols.substituted(changed, boards)
        return
    found, boards = symbols.renamed(list(PRINTED_AS), {*PRINTED_AS, *DIGITS}, boards)
    yield from found
    if len(lost := wrong_on(boards, revealed)) >= LEAST_WITNESSES:
        yield Finding("Some revealed cells do not keep their digits.", lost, is_exact=False)
    if found := _another_solver(boards):
        yield from found
        return
    if len(apart := wrong_on(boards, UNTOUCHED.cells)) >= LEAST_WITNESSES:
        if symbol := symbols.printed_for(UNTOUCHED, boards):
            yield from symbols.substituted({UNTOUCHED: symbol}, boards)
        else:
            yield Finding("It marks some hidden cells that no clue touches.", apart, is_exact=False)
    if len(beside := wrong_on(boards, touched)) >= LEAST_WITNESSES:
        yield which_way(beside, boards)


def _another_solver(boards: Sequence[Seen]) -> list[Finding]:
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
    return fit(RIGHT, solver_slips(), boards, differences, lambda board, cells: (board, cells))[1]
