"""Describes how a program failed, so that those that fail in the same way can be grouped."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from checker.base.records import Hint, Report
from checker.base.text import keep_bytes, printable_lines, shorten
from checker.execute.cache import digest

EXAMPLE_LINES, EXAMPLE_WIDTH = 12, 32
CUT = " [cut]"  # three dots could be cells of a board


@dataclass(frozen=True)
class Failure:
    """What the class page needs to know about a program that is not accepted."""

    verdict: str
    signature: str  # equal for programs that did the same thing on every case
    hint: str
    example: str  # a case's name and what went wrong on it, or the compiler's first error
    panels: tuple[str, ...] = ()  # the start of that case's input, answer and output
    rules: tuple[str, ...] = ()  # those that its outputs follow, in place of the right ones


def failure_of(report: Report, hints: Sequence[Hint]) -> Failure | None:
    """Return how the program failed, or None if it was accepted."""
    hint = hints[0].text if hints else ""
    if report.compile_error is not None:
        error = first_error(report.compile_error)
        return Failure("CE", error, hint, error)
    shown = report.smallest_failure
    if shown and shown.result.verdict != report.verdict:
        shown = report.first_failed
    if not shown:
        return None
    return Failure(
        report.verdict,
        digest([result.behaviour for result in report.results]),
        hint,
        f"{shown.case.name}: {shown.result.message}",
        tuple(map(_start_of, (shown.case.input, shown.case.answer, shown.stdout))),
        tuple(hint.rule for hint in hints if hint.rule),
    )


def first_error(compilers_message: str) -> str:
    found = re.search(r"(?i:error)(?:\[\w+\])?: (.*)", compilers_message)
    return shorten(found[1] if found else compilers_message.strip().partition("\n")[0], 200)


def _start_of(data: bytes) -> str:
    """Return the first few lines, cut short."""
    lines = data.rstrip(b"\r\n").split(b"\n", EXAMPLE_LINES)
    start = b"\n".join(line[: 8 * EXAMPLE_WIDTH] for line in lines[:EXAMPLE_LINES])
    shown = [
        line if len(line) <= EXAMPLE_WIDTH else line[:EXAMPLE_WIDTH] + CUT
        for line in printable_lines(re.sub(r"(?m) $", "␣", keep_bytes(start)))
    ]
    return "\n".join([*shown, CUT] if len(lines) > EXAMPLE_LINES else shown)
