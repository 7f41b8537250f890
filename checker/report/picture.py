"""Decides what to draw for a failure. The terminal and the pages draw the same panels."""

import contextlib
import functools
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest

from checker.base.records import Attempt
from checker.base.text import counted, keep_bytes, printable, shorten
from checker.drawing import Cell, Figure, Grid
from checker.hints.form import looks_alike, only_the_form, other_size
from checker.problem.loading import Problem

EXPLAIN_SECONDS = 1.5
MOST_READ = 1 << 25  # bytes of input or output to draw from
REASON_ROWS, REASON_COLUMNS, REASON_MARGIN = 20, 30, 3


@dataclass(frozen=True)
class Panel:
    title: str
    grid: Grid
    focus: Cell | None = None  # the wrong cell
    marked: frozenset[Cell] = frozenset()

    def symbol(self, cell: Cell) -> str:
        """Return the cell's symbol, or "" if the grid has no such cell."""
        row = self.grid[cell[0]] if cell[0] < len(self.grid) else ""
        return row[cell[1]] if cell[1] < len(row) else ""

    @functools.cached_property
    def size(self) -> Cell:
        return len(self.grid), max(map(len, self.grid), default=0)


@dataclass(frozen=True)
class Window:
    rows: range
    columns: range


@dataclass(frozen=True)
class Picture:
    """The input and, for wrong output, the expected and the actual grids."""

    panels: tuple[Panel, ...]
    text: str
    boards: bool  # whether the panels are boards of one size, or plain text
    first_index: int
    wrong: Cell | None = None

    @property
    def is_worth_drawing(self) -> bool:
        """False for plain input alone, which every report gives raw in any case."""
        return self.boards or self.wrong is not None

    def window(self, panel: Panel, rows: int, columns: int) -> Window:
        """Return at most this much of the panel. Boards are cut alike, around the wrong cell."""
        alike = self.panels if self.boards else (panel,)
        size = max(p.size[0] for p in alike), max(p.size[1] for p in alike)
        centre = panel.focus or min(panel.marked, default=(0, 0))
        return Window(_around(centre[0], rows, size[0]), _around(centre[1], columns, size[1]))


@dataclass(frozen=True)
class Reason:
    text: str
    panel: Panel | None = None
    window: Window | None = None


def picture_of(problem: Problem, failure: Attempt) -> Picture:
    """Return the panels. Output in the wrong form gets none: its first wrong cell says nothing."""
    given, answer, output = (
        keep_bytes(data[:MOST_READ]).replace("\r\n", "\n")
        for data in (failure.case.input, failure.case.answer, failure.stdout)
    )
    board, first = None, 1
    read: Callable[[str], Grid] = _lines
    if problem.drawing:
        with contextlib.suppress(ValueError):  # a user's own case may be no board at all
            board = problem.drawing.read_input(given)
            read, first = problem.drawing.read_output, problem.drawing.first_index
    shown = board or Figure(_lines(given), frozenset(), "")
    input_alone = Picture(
        (Panel("input", shown.grid, None, shown.marked),), shown.text, bool(board), first
    )
    if not _has_a_wrong_place(problem, failure):
        return input_alone

    expected, actual = read(answer), read(output)
    is_wa = failure.result.verdict == "WA"
    if is_wa and board and problem.drawing and not looks_alike(problem.drawing, expected, actual):
        return input_alone
    wrong = _first_difference(expected, actual, is_wa)
    if is_wa and board and failure.focus:
        wrong = failure.focus
    if board and not is_wa:  # show the very blanks that differ
        expected, actual = _lines(answer), _lines(output)
        wrong = _first_difference(expected, actual, False) if problem.form == "lines" else None
    if wrong is None:
        return input_alone
    panels = (
        Panel("input", shown.grid, wrong if board else None, shown.marked),
        Panel("expected", expected, wrong),
        Panel("actual", actual, wrong),
    )
    where = f"{'Row' if board else 'Line'} {wrong[0] + first}, column {wrong[1] + first}"
    where += "" if first == 1 else f" (counted from {first})"
    want, got = (_named(panel.symbol(wrong)) for panel in panels[1:])
    text = f"{shown.text} {where}: expected {want}, got {got}.".strip()
    return Picture(panels, text, bool(board), first, wrong)


def reason_for(problem: Problem, failure: Attempt, picture: Picture) -> Reason | None:
    """Return why the wrong cell is what it is, unless finding out would take long."""
    if not (problem.drawing and picture.boards and picture.wrong):
        return None
    if failure.result.verdict != "WA":
        return None
    given, expected, actual = picture.panels
    if not given.symbol(picture.wrong):
        rows, columns = counted(given.size[0], "row"), counted(given.size[1], "column")
        return Reason(f"There is no such cell: the board has {rows} and {columns}.")
    if size := other_size(expected.grid, actual.grid):
        return Reason(f"The size is wrong. {size}")
    claimed = actual.symbol(picture.wrong)
    figure = _explained(problem.drawing.explain, failure.case.input, picture.wrong, claimed)
    if not figure:
        return None
    panel = Panel("why", figure.grid, picture.wrong, figure.marked)
    rows_marked, columns_marked = zip(picture.wrong, *figure.marked, strict=True)
    window = Window(
        _covering(rows_marked, REASON_ROWS, panel.size[0]),
        _covering(columns_marked, REASON_COLUMNS, panel.size[1]),
    )
    return Reason(figure.text, panel, window)


def visible(symbol: str) -> str:
    """Return a cell's symbol, safe to show and with a space made visible."""
    return shorten(printable(symbol), 12).replace(" ", "␣")


@functools.lru_cache(maxsize=1)  # the terminal and the page ask about the same cell
def _explained(
    explain: Callable[[str, Cell, str, float], Figure], given: bytes, cell: Cell, claimed: str
) -> Figure | None:
    try:
        return explain(given.decode(), cell, claimed, time.monotonic() + EXPLAIN_SECONDS)
    except TimeoutError:
        return None


def _lines(text: str) -> Grid:
    return text.removesuffix("\n").split("\n") if text else []


def _has_a_wrong_place(problem: Problem, failure: Attempt) -> bool:
    """Return whether it helps to point at the first place where the output is not the answer."""
    if failure.result.verdict != "WA":
        return failure.result.verdict == "PE"
    # With a checker, or by words, the first difference may be one that is allowed.
    return not (
        problem.checker or problem.form.startswith("words") or only_the_form(problem, failure)
    )


def _first_difference(expected: Grid, actual: Grid, skip_layout: bool) -> Cell | None:
    """Return the first cell that differs. `skip_layout` leaves blanks at a row's end till last."""
    for r, (want, got) in enumerate(zip_longest(expected, actual)):
        if want == got:
            continue
        for c, (a, b) in enumerate(zip_longest(want or "", got or "")):
            blank_at_end = None in (a, b) and not (a or b or "").strip()
            if a != b and not (skip_layout and blank_at_end):
                return r, c
        if not skip_layout:
            return r, 0
    return _first_difference(expected, actual, False) if skip_layout else None


def _named(symbol: str) -> str:
    return {"": "nothing", " ": "a space"}.get(symbol) or f"'{visible(symbol)}'"


def _around(centre: int, most: int, size: int) -> range:
    size = max(size, centre + 1)
    start = max(0, min(centre - most // 2, size - most))
    return range(start, min(size, start + most))


def _covering(places: tuple[int, ...], most: int, size: int) -> range:
    """Return the rows or columns that show these places or, if too many, the first of them."""
    if size <= most:
        return range(size)
    start, stop = max(0, min(places) - REASON_MARGIN), min(size, max(places) + REASON_MARGIN + 1)
    if stop - start <= most:
        return range(start, stop)
    inner = _around(places[0] - start, most, stop - start)
    return range(start + inner.start, start + inner.stop)
