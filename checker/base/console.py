"""Colour, tables and a progress line. Nothing here prints an escape code into a pipe."""

import os
import re
import sys
import time
from collections.abc import Sequence
from typing import TextIO

from checker.base.text import printable

COLOURS = {"good": "32", "bad": "1;31", "wrong": "1;37;41", "marked": "1;33", "dim": "2"}
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def paint(text: str, colour: str) -> str:
    if os.environ.get("NO_COLOR") or not _is_terminal(sys.stdout):
        return text
    return f"\x1b[{COLOURS[colour]}m{text}\x1b[0m"


def paint_verdict(verdict: str) -> str:
    return paint(verdict, "good" if verdict == "AC" else "bad")


def width_of(text: str) -> int:
    return len(COLOUR_CODE.sub("", text))


def table(rows: Sequence[Sequence[str]], alignment: str, gap: int = 2) -> str:
    """Return the rows in columns. `alignment` has a < or a > for each column."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for text, width, side in zip(row, widths, alignment, strict=True):
            padding = " " * (width - width_of(text))
            cells.append(text + padding if side == "<" else padding + text)
        lines.append((" " * gap).join(cells).rstrip())
    return "\n".join(lines)


def note(message: str) -> None:
    print(f"minejudge: {printable(message)}", file=sys.stderr)


class Progress:
    """One line on a terminal's stderr, rewritten in place and cleared at the end."""

    def __init__(self, label: str, total: int = 0) -> None:
        self.label, self.total, self.done = label, total, 0
        self.enabled = _is_terminal(sys.stderr)
        self.shown_at = 0.0

    def __enter__(self) -> "Progress":
        self.show("")
        return self

    def __exit__(self, *_: object) -> None:
        if self.enabled:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def step(self, _: object = None) -> None:
        self.done += 1
        self.show(f"{self.done}/{self.total}")

    def show(self, status: str) -> None:
        if self.enabled and time.monotonic() - self.shown_at > 0.05:
            self.shown_at = time.monotonic()
            line = printable(f"{self.label} {status}")[-78:]
            print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)
