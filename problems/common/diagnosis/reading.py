"""Finds out how a program reads, by writing the inputs that it fails in another way.

A program that misreads its input prints nonsense or crashes, so its outputs follow no rule. But
it gives the right answers once the input is written as it expects.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from checker.patterns import Ask

from .evidence import Finding, Reader, Seen, read_trial

Rewrite = Callable[[str, Sequence[str]], str]  # from the first line, and the rows after it

MOST_TRIES, LEAST_CURES = 8, 3
LEAST_CELLS = 6  # a smaller board may be right by luck
FAILING_SHARE = 0.25  # a program that fails on fewer cases can read

LINE_ENDS = "It behaves as if the line ends of the input were cells."
# The rule, what is done to the input, and how it is done.
SIZE_THEN_ROWS: Sequence[tuple[str, str, Rewrite]] = (
    (
        "It reads the two numbers of the board's size in the wrong order.",
        "those two numbers are swapped",
        lambda size, rows: "\n".join([" ".join(size.split()[::-1]), *rows]),
    ),
    (
        "It behaves as if the end of the line with the size were part of the board.",
        "the first row follows the size on the same line",
        lambda size, rows: size + "\n".join(rows),
    ),
    (LINE_ENDS, "those line ends are left out", lambda size, rows: size + "".join(rows)),
    (LINE_ENDS, "all rows are on one line", lambda size, rows: f"{size}\n{''.join(rows)}"),
)
ON_ONE_LINE: Sequence[tuple[str, str, Rewrite]] = (
    (
        "It misreads a first line that has spaces in it.",
        "those spaces are left out",
        lambda first, rest: "\n".join([first.replace(" ", ""), *rest]),
    ),
)


class Misreading(NamedTuple):
    finding: Finding
    change: str  # can follow "once"
    ask: Ask  # makes that change to the input


def misreading(
    reader: Reader, seen: Sequence[Seen], ask: Ask, starts_with_size: bool
) -> Misreading | None:
    """An input has a line for the size and then the rows, or else its board on the first line."""
    failed = [one for one in seen if one.wrong]
    if len(failed) < FAILING_SHARE * len(seen):
        return None
    suitable = [
        one for one in failed if min(one.frame) > 1 and one.frame.all.bit_length() >= LEAST_CELLS
    ]
    suitable.sort(key=lambda one: not one.trial.name)  # a case can be shown, and a probe cannot
    with contextlib.suppress(TimeoutError):
        for rule, change, rewrite in SIZE_THEN_ROWS if starts_with_size else ON_ONE_LINE:
            if cured := _cured(reader, suitable, rewrite, ask):
                detail = f"Boards that it failed come out right once {change}."
                finding = Finding(rule, [(one, 0) for one in cured], detail)
                return Misreading(finding, change, _asking_with(reader, rewrite, ask))
    return None


def _asking_with(reader: Reader, rewrite: Rewrite, ask: Ask) -> Ask:
    return lambda given: ask(text) if (text := _rewritten(reader, rewrite, given)) else None


def _rewritten(reader: Reader, rewrite: Rewrite, given: str) -> str | None:
    """Return None if a row's first digit would become part of the size."""
    size, *lines = given.split("\n")
    height = len(reader.read_input(given).grid)
    text = "\n".join([rewrite(size, lines[:height]), *lines[height:]])
    return None if text.startswith(size + lines[0]) and lines[0][:1].isdigit() else text


def _cured(reader: Reader, failed: Sequence[Seen], rewrite: Rewrite, ask: Ask) -> list[Seen]:
    """Return the boards that the rewrite cures, if there are enough of them."""
    cured, tried = [], 0
    for seen in failed:
        given = _rewritten(reader, rewrite, seen.trial.input)
        if not given or given == seen.trial.input:
            continue
        tried += 1
        if not read_trial(reader, replace(seen.trial, output=ask(given))).wrong:
            cured.append(seen)
        if tried == MOST_TRIES or len(cured) > LEAST_CURES or (tried == LEAST_CURES and not cured):
            break
    return cured if len(cured) >= LEAST_CURES else []
