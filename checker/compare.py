"""Decides whether an output is the answer.

Kattis packages and handouts carry this file, so it imports nothing of the judge and runs on
Python 3.8.
"""

from __future__ import annotations

import math
import re
from itertools import zip_longest
from typing import Callable, Tuple

Outcome = Tuple[str, str]  # the verdict, and a message
# Takes the input, the output and the answer. Returns None to accept, or the reason for WA.
Checker = Callable[[str, str, str], "str | None"]

LONGEST_REASON = 200  # in characters
JSON_TOKEN = re.compile(rb'"(?:\\.|[^"\\])*"|[\[\]{},:]|[^ \t\r\n\[\]{},:]+')
NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
NUMBER_WORD = re.compile(NUMBER.encode())
# What may follow "words", each after a comma.
WITHIN = re.compile(rf"within (?![-+])({NUMBER})(?: (absolute|relative))?")
WORDS_FORM = re.compile(rf"words(?:, (?:any case|same spacing|{WITHIN.pattern}))*")


def compare(form: str, answer: bytes, output: bytes, strict: bool = False) -> Outcome:
    """Return AC, PE or WA. `form` is a key of FORMS, or fits WORDS_FORM."""
    if output == answer:
        return "AC", ""
    verdict, message = (
        FORMS[form](answer, output) if form in FORMS else _words(form, answer, output)
    )
    if verdict == "AC" and strict:
        return (
            "PE",
            f"the {_forgiven_difference(form, answer, output)}, which --strict does not forgive",
        )
    if verdict == "WA" and not output.strip(b"\r\n"):
        return "WA", "the program printed nothing"
    return verdict, message


def ask_checker(checker: Checker, given: bytes, answer: bytes, output: bytes) -> Outcome:
    """Return AC or WA, as a problem's own CHECKER decides.

    Its reason may quote the output, so that is cut short and made safe to print.
    """
    texts = (
        data.decode(errors="replace").replace("\r\n", "\n") for data in (given, output, answer)
    )
    try:
        reason = checker(*texts)
    except ValueError as error:
        reason = str(error)
    if reason is None:
        return "AC", ""
    if not isinstance(reason, str):
        raise TypeError(f"CHECKER must give None or text, not {type(reason).__name__}")
    reason = reason.strip() or "the problem's checker refuses the output"
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in reason[:LONGEST_REASON])
    return "WA", shown + ("..." if len(reason) > LONGEST_REASON else "")


def _forgiven_difference(form: str, answer: bytes, output: bytes) -> str:
    if form not in FORMS and output.split() != answer.split():
        return "spelling of a word or a number differs"
    if b"\r\n" in output:
        return "lines end in CRLF"
    if output.rstrip(b"\n") == answer.rstrip(b"\n"):
        return "newlines at the very end differ"
    return "spacing differs"


def split_lines(data: bytes) -> list[bytes]:
    return data.replace(b"\r\n", b"\n").rstrip(b"\n").split(b"\n")


def _compare_lines(answer: bytes, output: bytes) -> Outcome:
    """Compare line by line. A blank that moves something is WA, and any other is only PE."""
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
    """Compare token by token, so that 1, 1.0 and true all differ and no nesting is too deep."""
    for want, got in zip_longest(JSON_TOKEN.finditer(answer), JSON_TOKEN.finditer(output)):
        if got is None:
            return "WA", "the output ends too soon"
        if want is None:
            return "WA", "the output goes on after the JSON value"
        if want[0] != got[0]:
            return "WA", "the JSON differs from the answer"
    return "AC", ""


def _words(form: str, answer: bytes, output: bytes) -> Outcome:
    """Compare word by word, as Kattis's default validator does."""
    if "any case" in form:
        answer, output = answer.lower(), output.lower()
    tolerances = [(float(size), kind) for size, kind in WITHIN.findall(form)]
    expected, printed = answer.split(), output.split()
    for number, (want, got) in enumerate(zip_longest(expected, printed), 1):
        if want == got:
            continue
        if want is None:
            return "WA", f"the output goes on after word {len(expected)}"
        if got is None:
            return "WA", f"the output ends before word {number}"
        if not _is_close(want, got, tolerances):
            return "WA", f"word {number} is wrong"
    if "same spacing" in form and _spacing(answer) != _spacing(output):
        return "PE", "the words are right, but the white space between them is not"
    return "AC", ""


def _is_close(want: bytes, got: bytes, tolerances: list[tuple[float, str]]) -> bool:
    if not (tolerances and NUMBER_WORD.fullmatch(want) and NUMBER_WORD.fullmatch(got)):
        return False
    error, magnitude = abs(float(want) - float(got)), abs(float(want))
    scales = {"absolute": 1, "relative": magnitude, "": max(1, magnitude)}
    return math.isfinite(error) and any(error <= size * scales[kind] for size, kind in tolerances)


def _spacing(data: bytes) -> list[bytes]:
    return re.split(rb"\S+", b"\n".join(split_lines(data)))


FORMS: dict[str, Callable[[bytes, bytes], Outcome]] = {
    "lines": _compare_lines,
    "json": _compare_json,
}
