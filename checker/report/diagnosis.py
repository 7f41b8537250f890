"""Prints what follows a verdict: the cause, and one case that shows it."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from checker.base.console import paint, table, width_of
from checker.base.records import Attempt, Hint, Report
from checker.base.text import counted, printable, shorten
from checker.problem.loading import Problem
from checker.report.boards import crop_note, size_of, text_board
from checker.report.picture import Boards, Texts, picture_of, reason_for
from checker.report.wording import hint_heading, names_the_crash, raw_parts, stderr_end

MOST_LINES, HINT_LINES = 23, 12  # with the verdict before and the command after, at most 30
LEAST_ROWS, MOST_ROWS, MOST_COLUMNS, LEAST_COLUMNS = 3, 12, 30, 3
FRAME_LINES = 3  # of a board: its title, the numbers of its columns, and what was cut
STDERR_LINES = 3
WIDEST_TEXT, GAP = 100, 3


def print_diagnosis(problem: Problem, report: Report, verbose: bool = False) -> None:
    if report.shown:
        lines = _hints_and_case(problem, report, report.shown, verbose)
    else:
        lines = hint_lines(report.hints, sys.maxsize if verbose else HINT_LINES, verbose)
    for line in lines:
        print(line)
    sys.stdout.flush()


def _hints_and_case(problem: Problem, report: Report, failure: Attempt, verbose: bool) -> list[str]:
    """The hints leave room for a small picture, which then takes the lines that are left."""
    is_told = names_the_crash(report)
    picture = picture_of(problem, failure, with_message=not is_told)
    before = ["", *_wrapped(printable(f"Case {failure.case.name}. {picture.text}")), ""]
    if verbose:
        after, room = _details(failure, picture), sys.maxsize
    else:
        after = [] if is_told else _last_words(failure)
        room = MOST_LINES - len(before) - len(after)
    hints = hint_lines(report.hints, room - LEAST_ROWS - FRAME_LINES, verbose)
    return [*hints, *before, *_drawn(picture, room - len(hints)), *after]


def hint_lines(hints: Sequence[Hint], room: int = HINT_LINES, verbose: bool = False) -> list[str]:
    """Return the first hints that fit in so many lines, and say how many more there are."""
    lines: list[str] = []
    for number, hint in enumerate(hints):
        is_repeated = any((h.file, h.line) == (hint.file, hint.line) for h in hints[:number])
        block = _hint(replace(hint, code="") if is_repeated else hint, verbose)
        if len(lines) + len(block) + bool(hints[number + 1 :]) > room:
            more = f"--verbose has {counted(len(hints) - number, 'more hint')}."
            return [*lines, paint(more, "dim")] if lines else [*block[: room - 1], "..."]
        lines += block
    return lines


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text,
        screen_width(),
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
        break_long_words=False,
    )


def screen_width() -> int:
    return min(shutil.get_terminal_size((WIDEST_TEXT, 24)).columns or WIDEST_TEXT, WIDEST_TEXT)


def _hint(hint: Hint, verbose: bool) -> list[str]:
    heading, text = f"{printable(hint_heading(hint))}:", printable(hint.text)
    if hint.code:
        width = 2 * WIDEST_TEXT if verbose else screen_width()
        code = shorten(f"  {hint.line} | {printable(hint.code)}", width)
        first, *rest = heading, code, *_wrapped(text, "  ")
    else:
        first, *rest = _wrapped(f"{heading} {text}")
    return ["", first.replace(heading, paint(heading, "marked"), 1), *rest]


def _last_words(failure: Attempt) -> list[str]:
    if failure.result.verdict != "RE" or not failure.stderr.strip():
        return []
    return _stderr(stderr_end(failure.stderr, STDERR_LINES, screen_width() - len("  ...")))


def _stderr(lines: Sequence[str]) -> list[str]:
    return ["", "The end of stderr:", *(f"  {line}" for line in lines)]


def _details(failure: Attempt, picture: Boards | Texts) -> list[str]:
    """Return why the cell is wrong, and the raw texts, which can be copied."""
    lines = []
    if isinstance(picture, Boards) and (reason := reason_for(failure, picture)):
        (step, window), first = reason, picture.drawing.first_index
        cropped = crop_note(size_of(step.grid), window, first)
        lines += ["", *_wrapped(f"Why this cell: {printable(step.text)} {cropped}"), ""]
        lines += text_board(step, window, first, "wrong")
    for title, text, cut in raw_parts(failure):
        lines += ["", f"{title}:", *text, *([paint(cut, "dim")] if cut else [])]
    return lines + (_stderr(stderr_end(failure.stderr)) if failure.stderr.strip() else [])


def _drawn(picture: Boards | Texts, room: int) -> list[str]:
    """Return the panels side by side, in at most `room` lines and the width of the screen."""
    if isinstance(picture, Texts):
        rows = max(LEAST_ROWS, min(room - 1, MOST_ROWS))
        for columns in range(screen_width(), LEAST_COLUMNS, -2):
            lines = _in_a_row([[p.title, *p.lines(rows, columns)] for p in picture.panels])
            if max(map(width_of, lines)) < screen_width():
                return lines
        return []
    rows, first = max(LEAST_ROWS, min(room - FRAME_LINES, MOST_ROWS)), picture.drawing.first_index
    for columns in range(MOST_COLUMNS, LEAST_COLUMNS - 1, -1):
        window = picture.window(rows, columns)
        lines = _in_a_row(
            [[p.title, *text_board(p, window, first, "wrong")] for p in picture.panels]
        )
        if max(map(width_of, lines)) < screen_width():
            break
    cropped = crop_note(picture.size, window, first)
    return [*lines, paint(cropped, "dim")] if cropped else lines


def _in_a_row(panels: Sequence[Sequence[str]]) -> list[str]:
    return table(list(zip_longest(*panels, fillvalue="")), "<" * len(panels), GAP).split("\n")
