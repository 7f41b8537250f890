"""Describes how a program failed, so that those that fail in the same way can be grouped."""

import re
import sys
from dataclasses import dataclass

from checker.base.records import Report
from checker.base.text import keep_bytes, printable_lines, shorten
from checker.judging.fingerprints import fingerprint

EXAMPLE_LINES, EXAMPLE_WIDTH = 12, 32
CUT = " [cut]"  # three dots could be cells of a board


@dataclass(frozen=True, slots=True)
class Failure:
    """What the class page needs to know about a program that is not accepted."""

    signature: str  # equal for programs that did the same thing on every case
    hint: str
    is_known_mistake: bool
    example: str  # a case's name and what went wrong on it, or the compiler's first error
    panels: tuple[str, ...] = ()  # the start of that case's input, answer and output
    rules: tuple[str, ...] = ()  # those that its outputs follow, in place of the right ones


def failure_of(report: Report) -> Failure | None:
    """Return how the program failed, or None if it was accepted."""
    known = [hint for hint in report.hints if hint.kind == "like"]
    hint = next((hint.text for hint in (*known, *report.hints)), "")
    if report.compile_error is not None:
        error = first_error(report.compile_error)
        return Failure(f"CE {error}", hint, False, error)
    shown = report.smallest_failure
    if shown and shown.result.verdict != report.verdict:
        shown = report.first_failed
    if not shown:
        return None
    return Failure(
        fingerprint(report.results),
        sys.intern(hint),
        bool(known),
        sys.intern(f"{shown.case.name}: {shown.result.message}"),
        tuple(map(_start_of, (shown.case.input, shown.case.answer, shown.stdout))),
        tuple(sys.intern(hint.rule) for hint in report.hints if hint.rule),
    )


def first_error(compilers_message: str) -> str:
    found = re.search(r"(?i:error)(?:\[\w+\])?: (.*)", compilers_message)
    return shorten(found[1] if found else compilers_message.strip().partition("\n")[0], 200)


def _start_of(data: bytes) -> str:
    """Return the first few lines, cut short. Equal texts are stored once for the whole class."""
    lines = data.rstrip(b"\r\n").split(b"\n", EXAMPLE_LINES)
    start = b"\n".join(line[: 8 * EXAMPLE_WIDTH] for line in lines[:EXAMPLE_LINES])
    shown = [
        line if len(line) <= EXAMPLE_WIDTH else line[:EXAMPLE_WIDTH] + CUT
        for line in printable_lines(re.sub(r"(?m) $", "␣", keep_bytes(start)))
    ]
    return sys.intern("\n".join([*shown, CUT] if len(lines) > EXAMPLE_LINES else shown))
