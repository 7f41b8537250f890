"""Is this output the answer?

Exported packages use this file as their output validator, so it imports nothing of the judge
and runs on Python 3.9.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import zip_longest

Outcome = tuple[str, str]  # the verdict, and a message
# Takes the input, the output and the answer. Returns None to accept, or the reason for WA.
Checker = Callable[[str, str, str], "str | None"]

JSON_TOKEN = re.compile(rb'"(?:\\.|[^"\\])*"|[\[\]{},:]|[^ \t\r\n\[\]{},:]+')


def compare(form: str, answer: bytes, output: bytes, strict: bool = False) -> Outcome:
    """Return AC, PE or WA. `form` is a key of FORMS."""
    if output == answer:
        return "AC", ""
    verdict, message = FORMS[form](answer, output)
    if verdict == "AC" and strict:
        return "PE", f"the {_forgiven_difference(answer, output)}, which --strict does not forgive"
    if verdict == "WA" and not output.strip(b"\r\n"):
        return "WA", "the program printed nothing"
    return verdict, message


def ask_checker(checker: Checker, given: bytes, answer: bytes, output: bytes) -> Outcome:
    """Return AC or WA, as a problem's own CHECKER decides."""
    texts = (data.decode("utf-8", "replace") for data in (given, output, answer))
    try:
        reason = checker(*texts)
    except ValueError as error:
        reason = str(error)
    return ("AC", "") if reason is None else ("WA", reason)


def _forgiven_difference(answer: bytes, output: bytes) -> str:
    if b"\r\n" in output:
        return "lines end in CRLF"
    if output.rstrip(b"\n") == answer.rstrip(b"\n"):
        return "newlines at the very end differ"
    return "spacing differs"


def split_lines(data: bytes) -> list[bytes]:
    return data.replace(b"\r\n", b"\n").rstrip(b"\n").split(b"\n")


def _compare_lines(answer: bytes, output: bytes) -> Outcome:
    """Line by line. Blanks count wherever they move something, so never only at a line's end."""
    expected, printed = split_lines(answer), split_lines(output)
    faults = []
    place = 0
    for number, want in enumerate(expected, 1):
        while place < len(printed) and _trim(want) and not _trim(printed[place]):
            faults.append(f"an extra blank line before line {number}")
            place += 1
        got = printed[place] if place < len(printed) else b""
        if _trim(got) == _trim(want):
            place += 1
            if got != want:
                change = "dropped" if len(got) < len(want) else "added"
                faults.append(f"blanks {change} at the end of line {number}")
        elif not want:
            faults.append(f"blank line {number} is missing")
        elif place >= len(printed):
            return "WA", f"the output ends before line {number}"
        else:
            return "WA", f"line {number} is wrong"
    if any(map(_trim, printed[place:])):
        return "WA", f"the output goes on after line {len(expected)}"
    if printed[place:]:
        faults.append("an extra line of blanks at the end")
    return ("PE", faults[0]) if faults else ("AC", "")


def _trim(line: bytes) -> bytes:
    return line.rstrip(b" \t\r")


def _compare_json(answer: bytes, output: bytes) -> Outcome:
    """Token by token, so that 1, 1.0 and true all differ and no nesting is too deep."""
    for want, got in zip_longest(JSON_TOKEN.finditer(answer), JSON_TOKEN.finditer(output)):
        if got is None:
            return "WA", "the output ends too soon"
        if want is None:
            return "WA", "the output goes on after the JSON value"
        if want[0] != got[0]:
            return "WA", "the JSON differs from the answer"
    return "AC", ""


FORMS: dict[str, Callable[[bytes, bytes], Outcome]] = {
    "lines": _compare_lines,
    "json": _compare_json,
}
