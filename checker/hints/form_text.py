"""Looks for the answer in an output that has it in another form.

The handout's check.py carries this code, so it runs on Python 3.8.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from checker.base.text import counted, keep_bytes, shorten

MOST_BYTES = 1 << 20  # a larger output is not searched
QUOTED_LINES, QUOTED_WIDTH = 3, 70
WORDS = re.compile(r"[^\W\d_]{2}")
SEPARATORS = {" ": "blanks", "\t": "tabs", ",": "commas", ", ": "commas", "|": "bars"}
LIST_MARKS = str.maketrans("", "", "[]()'\", \t")
NO_EXTRAS = "A judge reads all that a program prints as its answer"
NOTHING_PRINTED = (
    "The program printed nothing. Check that the code that prints is reached: a function "
    "such as main runs only if it is called. The answer goes to standard output, not to a file."
)


def answer_in_another_form(form: str, answer: bytes, output: bytes) -> str:
    """Say how the form is wrong, if only that is. `form` is how the problem compares."""
    if max(len(output), len(answer)) > MOST_BYTES:
        return ""
    wanted, got = lines_of(answer), lines_of(output)
    if form == "json":
        return _among_other_text(wanted, got, squeeze=True) or _not_json(wanted, got)
    return _among_other_text(wanted, got, squeeze=False) or _separated(wanted, got)


def lines_of(data: bytes) -> list[str]:
    return keep_bytes(data).replace("\r\n", "\n").rstrip("\n").split("\n")


def quoted(line: str) -> str:
    return f'"{shorten(line, QUOTED_WIDTH)}"'


def _among_other_text(answer: Sequence[str], output: Sequence[str], squeeze: bool) -> str:
    """Look for the answer's lines in order, each perhaps after a prompt."""

    def tidy(line: str) -> str:
        return line.replace(" ", "") if squeeze else line.rstrip()

    wanted = [tidy(line) for line in reversed(answer)]
    prompted, extra = [], []
    for number, line in enumerate(output, 1):
        if not wanted or not tidy(line).endswith(wanted[-1]):
            extra += [(number, line)] if line.strip() else []
            continue
        before = tidy(line)[: len(tidy(line)) - len(wanted[-1])]
        if before and not (wanted[-1] and _is_prompt(before)):
            extra.append((number, line))
            continue
        wanted.pop()
        prompted += [(number, line)] if before else []
    if wanted or not (prompted or extra):
        return ""
    if prompted:
        number, line = prompted[0]
        return (
            f"A prompt or a label comes before the answer: line {number} is {quoted(line)}. "
            f"{NO_EXTRAS}, so print no prompts."
        )
    shown = ", ".join(f"line {n} is {quoted(line)}" for n, line in extra[:QUOTED_LINES])
    return (
        f"The answer is there, among {counted(len(extra), 'extra line')}: {shown}. {NO_EXTRAS}, "
        "so print no prompts, and send debugging lines to stderr."
    )


def _is_prompt(text: str) -> bool:
    has_words = bool(WORDS.search(text)) and not text[-1].isalnum()
    return has_words or text.rstrip().endswith((":", ">"))


def _separated(answer: Sequence[str], output: Sequence[str]) -> str:
    """Look for the answer's symbols with something between them, or with other line breaks."""
    sample = f"line 1 is {quoted(output[0])}, and should be {quoted(answer[0])}"
    if len(answer) == len(output):
        for separator, name in SEPARATORS.items():
            pairs = zip(answer, output)
            if all(separator.join(a).strip(separator) == b.strip(separator) for a, b in pairs):
                return f"The cells are right, but there are {name} between them: {sample}."
    if "".join(answer) == "".join(output):
        return f"The content is right, but the line breaks are not: {sample}."
    if " ".join(answer).split() == " ".join(output).split() and _has_words(answer):
        return (
            f"The values are right, but the blanks or line breaks between them are not: {sample}."
        )
    is_listed = output[0].startswith(("[", "(")) and not answer[0].startswith(("[", "("))
    if is_listed and "".join(answer).translate(LIST_MARKS) == "".join(output).translate(LIST_MARKS):
        return f"The content is right, but it is printed as a list, with brackets: {sample}."
    return ""


def _has_words(answer: Sequence[str]) -> bool:
    """Return whether blanks only separate values. In a picture, a blank may be a cell."""
    return all(word[-1:].isalnum() for line in answer for word in line.split(" "))


def _not_json(answer: Sequence[str], output: Sequence[str]) -> str:
    def values(lines: Sequence[str]) -> list[str]:
        return re.findall(r"[^\s\[\](){},]+", " ".join(lines))

    def shape(lines: Sequence[str]) -> str:
        return re.sub(r"[^\[\],]", "", "".join(lines))

    if values(answer) != values(output) or shape(answer) == shape(output):
        return ""
    return (
        "The values are right, but not written in the stated form, with its brackets and commas: "
        f"the output starts {quoted(output[0])}, and should start {quoted(answer[0])}."
    )
