"""Decides whether an output is the answer.

An output may be very large, so it is read a piece at a time, and never split whole.

Kattis packages and handouts carry this file, so it imports nothing of the judge and runs on
Python 3.8.
"""

from __future__ import annotations

import math
import re
from itertools import chain, islice, zip_longest
from typing import Callable, Iterator, Tuple

Outcome = Tuple[str, str]  # the verdict, and a message
# Takes the input, the output and the answer. Returns None to accept, or the reason for WA.
Checker = Callable[[str, str, str], "str | None"]

LONGEST_REASON, LONGEST_WORD = 200, 30  # in a message
PIECE = 1 << 16  # bytes
LARGEST_ABSOLUTE_TOLERANCE = 100
NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
# What may follow "words", each after a comma.
WITHIN = re.compile(rf"within (?![-+])({NUMBER})(?: (absolute|relative))?")
WORDS_FORM = re.compile(rf"words(?:, (?:any case|same spacing|exact spacing|{WITHIN.pattern}))*")

NUMBER_WORD = re.compile(NUMBER.encode())
JSON_TOKEN = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"|[\[\]{},:]|[^ \t\r\n\[\]{},:]+')
WORD = re.compile(rb"\S+")
SOME_WORDS = re.compile(rb"(?s)\S.{0,%d}(?!\S)|\S+" % PIECE)
GAP = re.compile(rb"\A\s*|\s+")
LINE = re.compile(rb"(?m)^(.*[^ \t\r\n])?([ \t\r]*)$")  # its text, and the blanks at its end
LINE_END = re.compile(rb"([ \t\r]*)(?:\n|\Z)")
WHITE_SPACE = re.compile(rb"[ \t\r\n]*")


def compare(form: str, answer: bytes, output: bytes, strict: bool = False) -> Outcome:
    """Return AC, PE or WA. `form` is a key of FORMS, or fits WORDS_FORM."""
    if output == answer:
        return "AC", ""
    verdict, message = (
        FORMS[form](answer, output) if form in FORMS else _compare_words(form, answer, output)
    )
    if verdict == "AC" and strict:
        return (
            "PE",
            f"the {_forgiven_difference(form, answer, output)}, which --strict does not forgive",
        )
    if verdict == "WA" and re.fullmatch(rb"[\r\n]*", output):
        return "WA", "the program printed nothing"
    return verdict, message


def tolerance_slip(form: str) -> str:
    """Say why a tolerance in this form cannot be what its author meant, or return ""."""
    for found in WITHIN.finditer(form):
        size, is_absolute = float(found[1]), found[2] == "absolute"
        if size < 1:
            continue
        if lost_minus := re.fullmatch(r"(.*)[eE]\+?(0*[1-9]\d*)", found[1]):
            meant = f"{lost_minus[1]}e-{lost_minus[2]}"
            return f"'{found[0]}' allows an error of {size:,.0f}. Did you mean {meant}?"
        if not is_absolute:
            return (
                f"'{found[0]}' accepts 0 for any number. Give a tolerance below 1, such as "
                f"1e-6, or write 'within {found[1]} absolute'"
            )
        if size > LARGEST_ABSOLUTE_TOLERANCE:
            return f"'{found[0]}' is too wide: the most is {LARGEST_ABSOLUTE_TOLERANCE}"
    return ""


def ask_checker(checker: Checker, given: bytes, answer: bytes, output: bytes) -> Outcome:
    """Return AC or WA, as a problem's own CHECKER decides."""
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
    return "WA", checkers_reason(reason)


def checkers_reason(said: str) -> str:
    """Return a checker's words as a message. They may quote the output."""
    return _safe(said.strip() or "the problem's checker refuses the output", LONGEST_REASON)


def _safe(text: str, width: int) -> str:
    """Return the text cut short, and with nothing in it that a terminal would obey."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:width])
    return shown + ("..." if len(text) > width else "")


def _forgiven_difference(form: str, answer: bytes, output: bytes) -> str:
    if form not in FORMS and _compare_words("words", answer, output)[0] != "AC":
        return "spelling of a word or a number differs"
    if b"\r\n" in output:
        return "lines end in CRLF"
    if output.rstrip(b"\n") == answer.rstrip(b"\n"):
        return "newlines at the very end differ"
    return "spacing differs"


def _compare_lines(answer: bytes, output: bytes) -> Outcome:
    """Compare line by line. A blank that moves something is WA, and any other is only PE."""
    answer = answer.replace(b"\r\n", b"\n")
    end = len(answer.rstrip(b"\n"))
    output = output.replace(b"\r\n", b"\n")
    # `place` is where the output's next line starts. The lines before it are right.
    place = answer.rfind(b"\n", 0, min(end, equal_start(answer, output))) + 1
    number = answer.count(b"\n", 0, place)
    fault, texts = "", memoryview(answer)
    for line in LINE.finditer(answer, place, end):
        number += 1
        text = texts[line.start() : line.start(2)]
        if text and LINE_END.match(output, place):
            fault = fault or f"an extra blank line before line {number}"
            place = max(place, output.rfind(b"\n", place, _past_white_space(output, place)) + 1)
        rest = output.startswith(text, place) and LINE_END.match(output, place + len(text))
        if rest:
            place = rest.end()
            if not fault and rest[1] != line[2]:
                change = "dropped" if len(rest[1]) < len(line[2]) else "added"
                fault = f"blanks {change} at the end of line {number}"
        elif line.start() == line.end():
            fault = fault or f"blank line {number} is missing"
        elif _past_white_space(output, place) == len(output):
            return "WA", f"the output ends before line {number}"
        else:
            return "WA", _wrong_line(number, answer, line.span(), output, place)
    if _past_white_space(output, place) < len(output):
        return "WA", f"the output goes on after line {number}"
    if output.count(b"\n", place) < len(output) - place:
        fault = fault or "an extra line of blanks at the end"
    return ("PE", fault) if fault else ("AC", "")


def _wrong_line(number: int, answer: bytes, line: tuple[int, int], output: bytes, at: int) -> str:
    """Name the first word that differs, in a line of the answer and the output's line `at`."""
    end = output.find(b"\n", at)
    pairs = zip_longest(_words(answer, *line), _words(output, at, end if end > 0 else len(output)))
    for before, (want, got) in enumerate(pairs):
        if want != got:
            return _wrong_word(number, before, want or b"", got or b"")
    return f"line {number}: only the blanks differ"


def _compare_json(answer: bytes, output: bytes) -> Outcome:
    """Compare token by token, so that 1, 1.0 and true all differ and no nesting is too deep."""
    start = 0 if b'"' in answer else answer.rfind(b",", 0, equal_start(answer, output)) + 1
    for want, got in zip_longest(*(JSON_TOKEN.finditer(data, start) for data in (answer, output))):
        if got is None:
            return "WA", "the output ends too soon"
        if want is None:
            return "WA", "the output goes on after the JSON value"
        if want[0] != got[0]:
            return "WA", "the JSON differs from the answer"
    return "AC", ""


def _compare_words(form: str, answer: bytes, output: bytes) -> Outcome:
    """Compare word by word, as Kattis's default validator does."""
    any_case = "any case" in form
    tolerances = [(float(size), kind) for size, kind in WITHIN.findall(form)]
    start = answer.rfind(b"\n", 0, equal_start(answer, output)) + 1
    pairs = zip_longest(_words(answer, start, len(answer)), _words(output, start, len(output)))
    for before, (want, got) in enumerate(pairs):
        if want == got:
            continue
        if want is None:
            return "WA", f"the output goes on after the answer, with {_shown(got)}"
        if not (got and (_is_close(want, got, tolerances) or (any_case and _folds(want, got)))):
            return "WA", _wrong_word(*_place_of_word(answer, start, before), want, got or b"")
    if "same spacing" in form:
        answer, output = (data.replace(b"\r\n", b"\n").rstrip(b"\n") for data in (answer, output))
    if "spacing" in form:
        for wanted, gap in zip_longest(GAP.finditer(answer), GAP.finditer(output)):
            if gap is None and wanted[0] == b"\n":
                return "PE", "the newline at the very end is missing"
            if not (wanted and gap and wanted[0] == gap[0]):
                return "PE", "the words are right, but the white space between them is not"
    return "AC", ""


def _words(data: bytes, start: int, end: int) -> Iterator[bytes]:
    return chain.from_iterable(some[0].split() for some in SOME_WORDS.finditer(data, start, end))


def _place_of_word(data: bytes, start: int, before: int) -> tuple[int, int]:
    """Find the word with so many before it, from `start`. Return its line, and that count there."""
    place = next(islice(WORD.finditer(data, start), before, None)).start()
    in_line = sum(1 for _ in _words(data, data.rfind(b"\n", 0, place) + 1, place))
    return data.count(b"\n", 0, place) + 1, in_line


def _wrong_word(line: int, before: int, want: bytes, got: bytes) -> str:
    place = f"line {line}, word {before + 1}" if before else f"line {line}"
    equal = equal_start(want, got)
    start = equal - LONGEST_WORD // 2 if equal >= LONGEST_WORD else 0
    return f"{place}: expected {_shown(want, start)}, got {_shown(got, start)}"


def _shown(word: bytes, start: int = 0) -> str:
    text = word[start : start + LONGEST_REASON].decode(errors="backslashreplace")
    return ("..." if start else "") + _safe(text, LONGEST_WORD) if word else "nothing"


def _is_close(want: bytes, got: bytes, tolerances: list[tuple[float, str]]) -> bool:
    if not (tolerances and NUMBER_WORD.fullmatch(want) and NUMBER_WORD.fullmatch(got)):
        return False
    error, magnitude = abs(float(want) - float(got)), abs(float(want))
    scales = {"absolute": 1, "relative": magnitude, "": max(1, magnitude)}
    return math.isfinite(error) and any(error <= size * scales[kind] for size, kind in tolerances)


def _folds(want: bytes, got: bytes) -> bool:
    """Return whether two words differ only in the case of their letters."""
    starts = range(0, max(len(want), len(got)), PIECE)
    return all(want[i : i + PIECE].lower() == got[i : i + PIECE].lower() for i in starts)


def equal_start(answer: bytes, output: bytes) -> int:
    """Return how many bytes are the same before the first difference."""
    equal, step, most = 0, PIECE, min(len(answer), len(output))
    while step and equal < most:
        if answer[equal : equal + step] == output[equal : equal + step]:
            equal += step
        else:
            step //= 2
    return min(equal, most)


def _past_white_space(data: bytes, place: int) -> int:
    return next(WHITE_SPACE.finditer(data, place)).end()


FORMS: dict[str, Callable[[bytes, bytes], Outcome]] = {
    "lines": _compare_lines,
    "json": _compare_json,
}
