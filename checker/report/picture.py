"""Decides what to show of a failure: boards if the problem has them, and otherwise text.

The terminal and the pages show the same.
"""

import contextlib
import functools
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice, zip_longest

from checker.base.records import MIB, Attempt
from checker.base.text import keep_bytes, printable, shorten
from checker.compare import equal_start
from checker.drawing import Cell, Drawing, Figure, Grid, Step
from checker.hints.form import looks_alike
from checker.problem.loading import Problem
from checker.report.boards import Window, size_of, symbol_at, visible, window_on

EXPLAIN_SECONDS = 1.5
LARGEST_BOARD = MIB  # in bytes; a larger one is shown as text
REASON_SIZE = 20, 30
WORD, NAMED_PLACE = re.compile(rb"\S+"), re.compile(r"line (?P<line>\d+)(?:, word (?P<word>\d+))?")


@dataclass(frozen=True)
class Boards:
    """The input and, if a cell is wrong, the expected and the actual board."""

    drawing: Drawing
    panels: tuple[Step, ...]
    text: str
    wrong: Cell | None = None

    @property
    def size(self) -> Cell:
        return size_of(*(panel.grid for panel in self.panels))

    def window(self, rows: int, columns: int) -> Window:
        cells = [self.wrong] if self.wrong else sorted(self.panels[0].marked)
        return window_on(cells, self.size, (rows, columns))


@dataclass(frozen=True)
class Excerpt:
    title: str
    data: bytes
    place: int = 0  # the byte that must be shown

    def lines(self, rows: int, columns: int) -> list[str]:
        """Return the lines around the place. Dots stand for what is left out."""
        data = self.data
        if not data:
            return ["[nothing]"]
        place = min(self.place, len(data) - 1)
        line_start = data.rfind(b"\n", 0, place) + 1
        total = data.count(b"\n") + (not data.endswith(b"\n"))
        line = data.count(b"\n", 0, line_start)
        shown = window_on([(line, 0)], (total, 1), (rows if total <= rows else rows - 2, 1)).rows
        is_far = place - line_start > columns // 2
        skipped = place - line_start - columns // 3 if is_far else 0
        start = line_start
        for _ in range(line - shown.start):
            start = data.rfind(b"\n", 0, start - 1) + 1
        lines = ["..."] if shown.start else []
        for _ in shown:
            end = data.find(b"\n", start) % (len(data) + 1)
            cut = start + skipped if end - start > columns else start
            text = keep_bytes(data[cut : min(end, cut + 4 * columns)]).removesuffix("\r")
            text = re.sub(" $", "␣", printable(text))
            lines.append(shorten(f"...{text}" if cut > start else text, columns))
            start = end + 1
        return [*lines, f"... ({total} lines)"] if shown.stop < total else lines


@dataclass(frozen=True)
class Texts:
    panels: tuple[Excerpt, ...]
    text: str


def picture_of(problem: Problem, failure: Attempt, with_message: bool = True) -> Boards | Texts:
    """Return what to show. Its `text` says what is wrong, and where."""
    if not with_message:
        failure = replace(failure, result=replace(failure.result, message=""))
    sizes = map(len, (failure.case.input, failure.case.answer, failure.stdout))
    if problem.drawing and max(sizes) <= LARGEST_BOARD:
        with contextlib.suppress(ValueError):  # a user's own case may be no board at all
            if boards := _boards(problem.drawing, failure):
                return boards
    return _texts(problem, failure)


def reason_for(failure: Attempt, boards: Boards) -> tuple[Step, Window] | None:
    """Return why the wrong cell is what it is, unless finding out would take long."""
    wrong = boards.wrong
    if not (wrong and all(symbol_at(panel.grid, wrong) for panel in boards.panels)):
        return None
    claimed = symbol_at(boards.panels[-1].grid, wrong)
    figure = _explained(boards.drawing.explain, failure.case.input, wrong, claimed)
    if not figure:
        return None
    step = Step("why", figure.grid, figure.text, figure.marked, frozenset([wrong]))
    return step, window_on([wrong, *figure.marked], size_of(figure.grid), REASON_SIZE)


@functools.lru_cache(maxsize=1)  # the terminal and the page ask about the same cell
def _explained(
    explain: Callable[[str, Cell, str, float], Figure], given: bytes, cell: Cell, claimed: str
) -> Figure | None:
    try:
        return explain(given.decode(), cell, claimed, time.monotonic() + EXPLAIN_SECONDS)
    except TimeoutError:
        return None


def _boards(drawing: Drawing, failure: Attempt) -> Boards | None:
    """Return None for an output in the wrong form: its first wrong cell would say nothing."""
    given, answer, output = (
        keep_bytes(data).replace("\r\n", "\n")
        for data in (failure.case.input, failure.case.answer, failure.stdout)
    )
    board, result = drawing.read_input(given), failure.result
    if result.verdict not in ("WA", "PE"):
        panel = Step("input", board.grid, "", board.marked)
        return Boards(drawing, (panel,), f"{board.text} {_sentence(result.message)}".strip())
    expected, actual = drawing.read_output(answer), drawing.read_output(output)
    if result.verdict == "PE" or result.other_form or not looks_alike(drawing, expected, actual):
        return None
    if not (wrong := failure.focus or _first_wrong_cell(expected, actual)):
        return None
    panels = (
        Step("input", board.grid, "", board.marked, frozenset([wrong])),
        Step("expected", expected, "", changed=frozenset([wrong])),
        Step("actual", actual, "", changed=frozenset([wrong])),
    )
    first = drawing.first_index
    where = f"Row {wrong[0] + first}, column {wrong[1] + first}"
    where += "" if first == 1 else f" (counted from {first})"
    want, got = (_named(symbol_at(grid, wrong)) for grid in (expected, actual))
    text = f"{board.text} {where}: expected {want}, got {got}."
    return Boards(drawing, panels, text.strip(), wrong)


def _first_wrong_cell(expected: Grid, actual: Grid) -> Cell | None:
    """Return the first cell that differs. A blank at a row's end counts only if no other does."""
    blank = None
    for r, (want, got) in enumerate(zip_longest(expected, actual, fillvalue="")):
        for c, (a, b) in enumerate(zip_longest(want, got, fillvalue="") if want != got else ()):
            if a != b and (a + b).strip():
                return r, c
            blank = blank or ((r, c) if a != b else None)
    return blank


def _named(symbol: str) -> str:
    return {"": "nothing", " ": "a space"}.get(symbol) or f"'{visible(symbol)}'"


def _texts(problem: Problem, failure: Attempt) -> Texts:
    result, answer, output = failure.result, failure.case.answer, failure.stdout
    given, text = Excerpt("input", failure.case.input), _sentence(result.message)
    if result.verdict not in ("WA", "PE"):
        return Texts((given, Excerpt("actual", output)) if output else (given,), text)
    same = 0 if problem.checker else equal_start(answer, output)
    # Under a tolerance, the first byte that differs may be right. The message has the place.
    named = NAMED_PLACE.match(result.message) if not problem.checker else None
    panels = (
        Excerpt(title, data, max(same, _start_of(data, named) if named else 0))
        for title, data in (
            ("an answer" if problem.checker else "expected", answer),
            ("actual", output),
        )
    )
    return Texts((given, *panels), "" if result.other_form else text)


def _start_of(data: bytes, named: re.Match[str]) -> int:
    """Return where a line's word starts, or else the end."""
    lines = islice(re.finditer(rb"(?m)^", data), int(named["line"]) - 1, None)
    start = next((line.start() for line in lines), len(data))
    words = islice(WORD.finditer(data, start), int(named["word"] or 1) - 1, None)
    return next((word.start() for word in words), len(data))


def _sentence(message: str) -> str:
    return printable(f"{message[:1].upper()}{message[1:].removesuffix('.')}.") if message else ""
