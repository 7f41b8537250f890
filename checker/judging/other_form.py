"""Decides whether a failed run has the right answer in another form.

That is so only if all of the answer is there, and whatever else is there cannot be part of an
answer. A prompt cannot. One number too many can, so it makes an ordinary wrong answer.

The handout's check.py carries `answer_in_another_form`, so that runs on Python 3.8.
"""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from checker.base.errors import JudgeError
from checker.base.records import Attempt, Result
from checker.base.text import counted, keep_bytes, printable, shorten
from checker.compare import Outcome, compare
from checker.problem.loading import Problem

MOST_SEARCHED = 1 << 18  # bytes. In a larger output, only its white space is looked at
QUOTED_LINES, QUOTED_WIDTH = 3, 70
MOST_PARTS = 8  # of the answer in one message, as `min = 1, max = 5` has two
LETTERS = re.compile(r"[^\W\d_]+")
# A piece of a message: a word, or a sign such as ends a label. After "not", the rest is content.
MESSAGE_TEXT = re.compile(r"(?i)not\b.*|([^\W\d_]+)(?:[.,!?:](?!\S))?|([:=>]|--)")
ANSWER_WORDS = {"yes", "no", "impossible"}  # another case's answer, far more often than a message
FINAL_ZEROS = re.compile(r"(?<=\d)(?:\.0+|(\.\d*[1-9])0+)(?![\w.])")
LIST_MARKS = "[](){},'\""
SEPARATORS = {" ": "blanks", "\t": "tabs", ",": "commas", ", ": "commas", "|": "bars"}
BLANKS = b" \t\r\n\v\f"
AS_A_LIST = "The values are right, but they are printed as a list, with brackets or commas"
NO_EXTRAS = "A judge reads all that a program prints as its answer"
NOTHING_PRINTED = (
    "The program printed nothing. Check that the code that prints is reached: a function "
    "such as main runs only if it is called. The answer goes to standard output, not to a file."
)


def with_other_form(
    problem: Problem, failure: Attempt, outcome_of: Callable[[bytes], Outcome]
) -> Result:
    """Return the result of a WA, a PE or an RE, with its `other_form` and `nearly_right`."""
    result, crashed = failure.result, failure.result.verdict == "RE"
    try:
        verdict, cause = outcome_of(failure.stdout) if crashed else (result.verdict, result.message)
        if verdict == "AC":
            how, forgiven = "The output is right.", True
        elif verdict == "PE" and not problem.checker:  # to a checker, PE is whatever it cannot read
            how, forgiven = f"The content is right, and only its layout is not: {cause}.", True
        else:
            how, forgiven = _in_a_wrong_output(problem, failure)
            # A checker's answer file need not be an output that it accepts.
            if how and outcome_of(failure.case.answer)[0] != "AC":
                return result
    except JudgeError:  # a checker need not cope with what a crash left
        return result
    if crashed:
        has_output = how and not _is_blank(failure.stdout)
        how = f"{how} But then the program fails: {result.message}." if has_output else ""
        forgiven = forgiven and failure.exit_code > 0
        if forgiven and verdict == "AC":
            result = replace(result, message=f"{result.message}, though its output is right")
    return replace(result, other_form=how, nearly_right=forgiven)


def _in_a_wrong_output(problem: Problem, failure: Attempt) -> tuple[str, bool]:
    """Return how the answer is there, or "", and whether only its white space is wrong."""
    case, output = failure.case, failure.stdout
    if _is_blank(output) and not _is_blank(case.answer):
        is_there = compare(problem.form, case.answer, failure.stderr.encode(errors="replace"))[0]
        on_stderr = "The answer was printed to stderr. Print it to standard output."
        return "" if is_there == "WA" else on_stderr, False
    blank_is_a_cell = " " in problem.drawing.tiles if problem.drawing else None
    how = answer_in_another_form(problem.form, case.input, case.answer, output, blank_is_a_cell)
    if _only_blanks_differ(case.answer, output, blank_is_a_cell):
        return how or "The content is right, but the blanks or line breaks are not.", True
    return how, False


def _only_blanks_differ(answer: bytes, output: bytes, blank_is_a_cell: bool | None) -> bool:
    """Return whether the output has the answer's words or, in a grid, its cells.

    `--lenient` forgives that. Blanks inside a number, or missing between two, change the values.
    """
    if answer.translate(None, BLANKS) != output.translate(None, BLANKS):
        return False
    is_board = blank_is_a_cell is not None
    if blank_is_a_cell if is_board else _blanks_place_symbols(answer):
        return False
    if compare("words", answer, output)[0] == "AC":
        return True
    if re.search(rb"\S[ \t]+\S|(?:\A|\n)[ \t\r]*\n", answer):  # a grid has one word in each line
        return False
    has_a_number = re.search(rb"(?<!\S)[-+]?\d[\d.,]*(?!\S)", answer)
    is_grid = is_board or (len(set(_widths(answer))) == 1 and not has_a_number)
    has_its_rows = all(a == b for a, b in zip_longest(_widths(answer), _widths(output)))
    return is_grid and (has_its_rows or next(_widths(output)) == sum(_widths(answer)))


def _widths(data: bytes) -> Iterator[int]:
    """Yield how many symbols each line has, if it has any."""
    return filter(None, (len(line.translate(None, BLANKS)) for line in io.BytesIO(data)))


def _blanks_place_symbols(answer: bytes) -> bool:
    """Return whether the answer is a picture, such as a pyramid of stars."""
    if not re.search(rb"[\w\x80-\xff]", answer):
        return b" " in answer
    has_symbols = re.search(rb"(?<!\S)[^\w\s\x80-\xff]+(?!\S)", answer)
    return bool(has_symbols and re.search(rb"(?m)^ |  ", answer))


def _is_blank(data: bytes) -> bool:
    return not data or data.isspace()


def answer_in_another_form(
    form: str, given: bytes, answer: bytes, output: bytes, blank_is_a_cell: bool | None = None
) -> str:
    """Say how a wrong output has the answer, or return "". `form` is how the problem compares.

    Only a problem that is drawn as a board knows whether a blank is a cell.
    """
    if max(len(output), len(answer)) > MOST_SEARCHED or _is_blank(answer):
        return ""
    if blank_is_a_cell is None:
        blank_is_a_cell = _blanks_place_symbols(answer)
    sought, printed = _Sought(form, given, answer), lines_of(output)
    # Most wrong outputs have no message, and a look at each distinct line shows that quickly.
    has_message = any(sought.parts_of_message(line) is not None for line in set(printed))
    if has_message or printed[0].strip() in sought.given_lines:
        for after_labels in (False, True):
            if how := _among_messages(sought, printed, after_labels):
                return how
    return _written_otherwise(sought, printed, blank_is_a_cell)


def lines_of(data: bytes) -> list[str]:
    return keep_bytes(data).replace("\r\n", "\n").rstrip("\n").split("\n")


def quoted(line: str) -> str:
    return f'"{printable(shorten(line, QUOTED_WIDTH))}"'


class _Sought:
    """An answer as a list of values, and what can be told apart from it."""

    def __init__(self, form: str, given: bytes, answer: bytes) -> None:
        self.form, self.lines, self.text = form, lines_of(answer), keep_bytes(answer)
        self.given_lines = {line.strip() for line in lines_of(given[:MOST_SEARCHED])}
        own_words = set(LETTERS.findall(self.text.lower()))
        given_words = set(LETTERS.findall("\n".join(self.given_lines).lower()))
        self.known_words = own_words | given_words | ANSWER_WORDS
        self.has_words = any(len(word) > 1 for word in own_words)
        self.case_is_content = bool(own_words & given_words)  # as in "print it in capitals"
        self.marks = {ord(c): " " for c in LIST_MARKS if form == "json" or c not in self.text}
        self.values = self.values_of(self.text)

    def values_of(self, text: str) -> list[str]:
        """Return the words, without the marks of a list, final zeros or the case of letters."""
        text = FINAL_ZEROS.sub(lambda found: found[1] or "", text.translate(self.marks))
        return (text if self.case_is_content else text.lower()).split()

    def taken(self, text: str, place: int) -> int:
        """Return how many values the text has, if they are the answer's from `place`, or else 0."""
        got = self.values_of(text)
        wanted = self.values[place : place + len(got)]
        if got != wanted and self.form.startswith("words,"):  # it may allow more
            texts = (" ".join(values).encode(errors="replace") for values in (wanted, got))
            return len(got) if compare(self.form, next(texts), next(texts))[0] == "AC" else 0
        return len(got) if got == wanted else 0

    def parts_of_message(self, line: str) -> list[str] | None:
        """Return what stands between the words of a message, or None if the line is no message."""
        words, signs = [], []

        def cut(found: re.Match[str]) -> str:
            sign = ":" if found[0].endswith(":") else found[2]
            is_sign = bool(sign) and sign not in self.text
            is_word = bool(found[1]) and found[1].lower() not in self.known_words
            if is_sign:
                signs.append(sign)
            if is_word:
                words.append(found[1])
            return "\n" if is_sign or is_word else found[0]

        parts = MESSAGE_TEXT.sub(cut, line).split("\n")
        # Where answers are words, one word more may well be a wrong answer.
        least = 2 if self.has_words and ":" not in line else 1
        is_message = signs or (len(words) >= least and max(map(len, words)) > 1)
        return [part for part in parts if part.strip()] if is_message else None


def _among_messages(sought: _Sought, output: Sequence[str], after_labels: bool) -> str:
    """Look for the answer among messages or, with `after_labels`, also at the ends of them."""
    may_echo = not sought.given_lines.issuperset(filter(None, map(str.strip, sought.lines)))
    labelled: list[str] = []
    extra: list[str] = []
    place = 0
    for number, line in enumerate(output, 1):
        parts = sought.parts_of_message(line)
        if parts is None:
            taken = sought.taken(line, place)
        else:
            starts = range(len(parts) if after_labels else 0)[-MOST_PARTS:]
            ends = [" ".join(parts[start:]) for start in starts]
            ends += [end.rstrip(" .!") for end in ends]
            taken = max((sought.taken(end, place) for end in ends), default=0)
        place += taken
        if (taken and parts is None) or not line.strip():
            continue
        if parts is None and not (may_echo and place == 0 and line.strip() in sought.given_lines):
            return ""
        (labelled if taken else extra).append(f"line {number} is {quoted(line)}")
    if place < len(sought.values) or not place:
        return ""
    if labelled:
        return (
            f"A prompt or a label comes before the answer: {labelled[0]}. {NO_EXTRAS}, so print no "
            "prompts."
        )
    if extra:
        return (
            f"The answer is there, among {counted(len(extra), 'extra line')}: "
            f"{', '.join(extra[:QUOTED_LINES])}. {NO_EXTRAS}, so print no prompts, and send "
            "debugging lines to stderr."
        )
    return ""


def _written_otherwise(sought: _Sought, output: Sequence[str], blank_is_a_cell: bool) -> str:
    """Look for the answer and nothing else, with other separators or in another spelling."""
    what = _other_layout(sought.lines, output, blank_is_a_cell)
    text = "\n".join(output)
    if not (what or blank_is_a_cell) and 0 < sought.taken(text, 0) == len(sought.values):
        what = _other_spelling(sought, text)
    pairs = enumerate(zip_longest(sought.lines, output, fillvalue=""), 1)
    for number, (want, got) in pairs:
        if what and want != got:
            return f"{what}: line {number} is {quoted(got)}, and should be {quoted(want)}."
    return ""


def _other_layout(answer: Sequence[str], output: Sequence[str], blank_is_a_cell: bool) -> str:
    wanted, got = "\n".join(answer), "\n".join(output)
    if wanted.split() == got.split() and not blank_is_a_cell:
        return "The values are right, but the blanks or line breaks between them are not"
    if len(answer) == len(output) and any(len(line.strip()) > 1 for line in answer):
        for separator, name in SEPARATORS.items():
            pairs = zip_longest(answer, output, fillvalue="")
            if all(separator.join(a).strip(separator) == b.strip(separator) for a, b in pairs):
                return f"The cells are right, but there are {name} between them"
    if got.startswith("[") and re.sub(r"[][', ]", "", got) == wanted.replace(" ", ""):
        return AS_A_LIST
    if "".join(answer) == "".join(output) and len(output) in (1, len("".join(output))):
        return "The content is right, but the line breaks are not"
    if blank_is_a_cell or "".join(wanted.split()) != "".join(got.split()):
        return ""
    # `1 23` is another answer than `12 3`, but `123` and `Case 1:5` only lack blanks.
    is_joined = got.split() in (wanted.replace(" ", "").split(), ["".join(wanted.split())])
    same_rows = len(answer) == len(output) and re.findall(r"\w+", wanted) == re.findall(r"\w+", got)
    return "The content is right, but the blanks are not" if is_joined or same_rows else ""


def _other_spelling(sought: _Sought, output: str) -> str:
    """Say what is wrong with an output that has the answer's values."""
    want, got = (re.findall(r"[][(){},]", text) for text in (sought.text, output))
    if want == got:
        return "The answer is there, but written in another form"
    if sought.form != "json":
        return AS_A_LIST
    if got[:1] == ["["] and got.count(",") == want.count(","):
        return ""  # a well-formed list of another shape
    return "The values are right, but not written in the stated form, with its brackets and commas"
