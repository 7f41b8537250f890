"""Shows a problem's steps, in the terminal or as a page. The problem says what they are."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

from checker.base.console import paint, width_of
from checker.base.text import printable
from checker.drawing import Drawing, Step
from checker.report import svg
from checker.report.boards import Window, crop_note, size_of, text_board, visible, window_on
from checker.report.markup import Markup, document, tag

MOST_SIDE = 30  # a larger board is cut to the part where the step happens
CLOSE_SIDE = 14  # on a page, a larger board also gets a close-up of a step that fits in this
TEXT_KEY = "A step looks at the cells in (parentheses), and settles those in [brackets]."
PAGE_KEY = "A step looks at the cells framed in orange, and settles those with blue dashes."


def steps_text(steps: Sequence[Step], drawing: Drawing) -> str:
    # A file has room for any board. So has a terminal whose size is given as 0.
    room = shutil.get_terminal_size((0, 0)).columns or sys.maxsize
    lines = [TEXT_KEY]
    if any(" " in row for step in steps for row in step.grid):
        lines.append(f"{visible(' ')} stands for a space.")
    for number, step in enumerate(steps, 1):
        lines += ["", paint(printable(f"Step {number} of {len(steps)}: {step.title}"), "good")]
        lines += textwrap.wrap(printable(f"{step.text} {_cut(step, drawing)}"), min(room, 80))
        if step.grid:
            lines += _in_parts(step, _window(step), drawing.first_index, room)
    return "\n".join(lines)


def steps_page(title: str, steps: Sequence[Step], drawing: Drawing) -> str:
    """Return a page on which each step fills the screen, with links to the steps beside it."""
    body = [tag("svg", svg.shapes(steps, drawing), css="shapes")]
    for number, step in enumerate(steps, 1):
        links = (
            tag("a", label, href=f"#step-{to}") if 1 <= to <= len(steps) else tag("span", label)
            for label, to in (("Back", number - 1), ("Next", number + 1))
        )
        parts = [
            tag("nav", tag("p", f"Step {number} of {len(steps)}"), *links),
            tag("h2", step.title),
            tag("p", step.text),
            _page_boards(step, drawing) if step.grid else "",
            tag("p", _cut(step, drawing), css="quiet"),
        ]
        if number == 1:
            parts = [
                tag("h1", title),
                *parts,
                tag("p", f"{PAGE_KEY} {drawing.legend}", css="quiet"),
            ]
        body.append(tag("section", *parts, id=f"step-{number}"))
    css = Path(__file__).with_name("steps.css").read_text(encoding="utf-8")
    return document("explain", title, body, css)


def _window(step: Step) -> Window:
    first_cell = sorted(step.changed or step.marked)[:1]
    return window_on(first_cell, size_of(step.grid), (MOST_SIDE, MOST_SIDE))


def _cut(step: Step, drawing: Drawing) -> str:
    return crop_note(size_of(step.grid), _window(step), drawing.first_index) if step.grid else ""


def _in_parts(step: Step, window: Window, first: int, room: int) -> list[str]:
    """Return the board's lines. If it is too wide for the room, give its halves in turn."""
    lines = ["", *text_board(step, window, first, "good")]
    half = len(window.columns) // 2
    if half and max(map(width_of, lines)) > room:
        parts = (Window(window.rows, c) for c in (window.columns[:half], window.columns[half:]))
        return [line for part in parts for line in _in_parts(step, part, first, room)]
    return lines


def _page_boards(step: Step, drawing: Drawing) -> Markup:
    """Return the board. A large one keeps room for a close-up, so that it stays in place."""
    whole = _window(step)
    boards = [svg.element(step, whole, drawing)]
    if max(len(whole.rows), len(whole.columns)) <= CLOSE_SIDE:
        return tag("div", *boards, css="boards")
    if step.changed:
        rows, columns = zip(*step.changed, *step.marked, strict=True)
        close = Window(_beside(rows, len(step.grid)), _beside(columns, len(step.grid[0])))
        if max(len(close.rows), len(close.columns)) <= CLOSE_SIDE:
            boards.append(svg.element(step, close, drawing))
    return tag("div", *boards, css="boards large")


def _beside(places: Sequence[int], size: int) -> range:
    return range(max(0, min(places) - 1), min(size, max(places) + 2))
