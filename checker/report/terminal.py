"""Prints a report: the verdict, one failure, and the hints."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from checker.base.console import paint, paint_verdict, table, width_of
from checker.base.records import Attempt, Hint, Report, Result
from checker.base.text import printable, shorten
from checker.problem.loading import Problem
from checker.report.picture import Panel, Picture, Reason, Window, picture_of, reason_for, visible
from checker.report.wording import (
    compiler_start,
    crop_note,
    group_figures,
    hint_heading,
    how_it_ran,
    outcome,
    raw_parts,
    stderr_end,
    stderr_heading,
)

MOST_ROWS, MOST_COLUMNS, LEAST_COLUMNS = 12, 30, 5
FAILURES_LISTED = 5
WIDEST_TEXT = 100
GROUP_HEADINGS = ["group", "passed", "worst time", "worst memory", "verdict"]
GROUP_ALIGNMENT = "<>>><"


def group_rows(report: Report) -> list[list[str]]:
    return [
        [printable(group), *summary_cells(report, results)]
        for group, results in report.by_group().items()
    ]


def summary_cells(report: Report, results: Sequence[Result]) -> list[str]:
    """Return the cases passed, the worst time and memory beside their limits, and the verdict."""
    verdict = next((result.verdict for result in results if result.verdict != "AC"), "AC")
    cases, time, memory = group_figures(results)
    used = [f"{time} / {report.limits.seconds:g} s", f"{memory} / {report.limits.megabytes} MB"]
    return [cases, *used, paint_verdict(verdict)]


def print_report(report: Report) -> None:
    if report.results:
        print(table([GROUP_HEADINGS, *group_rows(report)], GROUP_ALIGNMENT), end="\n\n")
    print_outcome(report)


def print_outcome(report: Report) -> None:
    print(paint_verdict(report.verdict), printable(outcome(report)))
    if report.compile_error is not None:
        print("", *compiler_start(report.compile_error), sep="\n")
    others = [result for result in report.results if result.verdict != "AC"][1:]
    for result in others[:FAILURES_LISTED]:
        print(f"   also {paint_verdict(result.verdict)} on {printable(result.name)}")
    if others[FAILURES_LISTED:]:
        print(f"   and {len(others) - FAILURES_LISTED} more")
    for sentence in how_it_ran(report):
        print(sentence)
    sys.stdout.flush()  # whatever is worked out next must not hold the verdict back


def print_failure(problem: Problem, failure: Attempt, heading: str) -> None:
    """Print the picture and its reason, and then the raw texts, which can be copied."""
    result, picture = failure.result, picture_of(problem, failure)
    print(f"\n{printable(heading)} ({paint_verdict(result.verdict)}: {printable(result.message)})")
    if picture.is_worth_drawing:
        print(f"\n{_side_by_side(picture)}")
    if picture.text:
        print(f"\n{picture.text}")
    sys.stdout.flush()
    if reason := reason_for(problem, failure, picture):
        _print_reason(reason, picture)
    for title, lines, cut in raw_parts(failure, with_answer=not picture.wrong):
        print(f"\n{title}:", *lines, sep="\n")
        if cut:
            print(paint(cut, "dim"))
    if failure.stderr.strip():
        lines = [f"  {line}" for line in stderr_end(failure.stderr)]
        print(f"\n{stderr_heading(failure.stderr)}:", *lines, sep="\n")
    sys.stdout.flush()


def print_hints(hints: Sequence[Hint]) -> None:
    for hint in hints:
        print(f"\n{paint(printable(hint_heading(hint)), 'marked')}:")
        if hint.code:
            print(f"  {hint.line} | {shorten(printable(hint.code), WIDEST_TEXT * 2)}")
        print(_wrapped(printable(hint.text), "  "))


def _wrapped(text: str, indent: str = "") -> str:
    width = min(_screen_width(), WIDEST_TEXT)
    return textwrap.fill(
        text,
        width,
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
        break_long_words=False,
    )


def _print_reason(reason: Reason, picture: Picture) -> None:
    print("", _wrapped(f"Why this cell: {reason.text}"), sep="\n")
    if reason.panel and reason.window:
        print("", *_draw(reason.panel, reason.window, picture.first_index, True)[1:], sep="\n")
        if cropped := crop_note(reason.panel, reason.window, picture.first_index):
            print(paint(cropped, "dim"))


def _screen_width() -> int:
    return shutil.get_terminal_size((100, 24)).columns


def _side_by_side(picture: Picture) -> str:
    """Return the panels in a row, with as many columns as the screen has room for."""
    for columns in range(MOST_COLUMNS, LEAST_COLUMNS - 1, -1):
        windows = {p.title: picture.window(p, MOST_ROWS, columns) for p in picture.panels}
        drawn = [
            _draw(p, windows[p.title], picture.first_index, picture.boards) for p in picture.panels
        ]
        text = table(list(zip_longest(*drawn, fillvalue="")), "<" * len(drawn), gap=3)
        if max(map(width_of, text.split("\n"))) < _screen_width():
            break
    main = picture.panels[min(1, len(drawn) - 1)]
    cropped = crop_note(main, windows[main.title], picture.first_index)
    return f"{text}\n{paint(cropped, 'dim')}" if cropped else text


def _draw(panel: Panel, window: Window, first: int, board: bool) -> list[str]:
    """Return the lines of a panel: the title, column numbers written downward, and the rows.

    The wrong cell is in [brackets] and marked cells in (parentheses), so colour is not needed.
    """
    cells = [(r, c) for r in window.rows for c in window.columns]
    width = max(1, *(len(visible(panel.symbol(cell))) for cell in cells)) if board else 1
    own_gaps = board and bool(panel.marked)  # neighbours in parentheses cannot share one
    margin = len(str(window.rows[-1] + first))
    lines = [panel.title]
    if board:
        numbers = [
            str(c + first).rjust(len(str(window.columns[-1] + first))) for c in window.columns
        ]
        for digits in zip(*numbers, strict=True):
            ruler = (" " * (1 + own_gaps)).join(digit.rjust(width) for digit in digits)
            lines.append(" " * (margin + 2) + paint(ruler, "dim"))
    for r in window.rows:
        if not board and r >= len(panel.grid) and (r, 0) != panel.focus:
            break
        line = paint(str(r + first).rjust(margin), "dim") + " "
        for c in window.columns:
            symbol = visible(panel.symbol((r, c))).rjust(width)
            if (r, c) == panel.focus:
                line += paint(f"[{symbol}]", "wrong")
            elif (r, c) in panel.marked:
                line += paint(f"({symbol})", "marked")
            elif own_gaps:
                line += f" {symbol} "
            else:
                line += f" {symbol}" if board and (r, c - 1) != panel.focus else symbol
        lines.append(line.rstrip())
    return lines
