"""Recognises output that is not in the answer's form, whether or not its content is right."""

import re
from collections.abc import Sequence

from checker.base.records import MIB, Attempt, Hint
from checker.base.text import counted, keep_bytes, shorten
from checker.compare import compare
from checker.drawing import Drawing, Grid
from checker.problem.loading import Problem

MOST_BYTES = MIB  # a larger output is not searched
QUOTED_LINES, QUOTED_WIDTH = 3, 70
WORDS = re.compile(r"[^\W\d_]{2}")
SEPARATORS = {" ": "blanks", "\t": "tabs", ",": "commas", ", ": "commas", "|": "bars"}
LIST_MARKS = str.maketrans("", "", "[]()'\", \t")
OTHER_FORM = "The output is not in the answer's form"
NO_EXTRAS = "A judge reads all that a program prints as its answer"


def form_hint(problem: Problem, failure: Attempt, has_driver: bool) -> Hint | None:
    if failure.result.verdict not in ("WA", "PE"):
        return None
    if has_driver and failure.stdout.strip() == b"null":
        text = (
            "The function returned nothing (None or null). It must return its result: what it "
            "prints is not its answer."
        )
    elif failure.result.verdict == "PE":
        text = f"The content is right, and only its layout is not: {failure.result.message}."
    else:
        text = only_the_form(problem, failure) or _other_form(problem, failure)
    return Hint("format", text) if text else None


def only_the_form(problem: Problem, failure: Attempt) -> str:
    """Say how the form is wrong, if the output is empty or has the answer in another form."""
    if not failure.stdout.strip(b"\r\n"):
        return _nothing_printed(problem, failure)
    if max(len(failure.stdout), len(failure.case.answer)) > MOST_BYTES:
        return ""
    answer, output = _lines(failure.case.answer), _lines(failure.stdout)
    if problem.form == "json":
        return _among_other_text(answer, output, squeeze=True) or _not_json(answer, output)
    return _among_other_text(answer, output, squeeze=False) or _separated(answer, output)


def looks_alike(drawing: Drawing, expected: Grid, actual: Grid) -> bool:
    """Return whether `actual` has the shape of the expected board, or only a board's symbols."""
    if _shape(actual) == _shape(expected):
        return all("".join(row).isprintable() for row in actual)
    symbols = set(drawing.tiles).union(*expected)
    return any(actual) and all(symbols.issuperset(row) for row in actual)


def other_size(expected: Grid, actual: Grid) -> str:
    """Say how the size of a board differs from the answer's, leaving out blanks at a row's end."""
    if len(actual) != len(expected):
        return f"The output has {counted(len(actual), 'row')}, and the answer has {len(expected)}."
    for want, got in zip(expected, actual, strict=True):
        if len(got) != len(want) and not (len(got) < len(want) and " " in want):
            return (
                f"A row of the output has {counted(len(got), 'cell')}, and should have {len(want)}."
            )
    return ""


def _shape(grid: Grid) -> list[int]:
    return list(map(len, grid))


def _lines(data: bytes) -> list[str]:
    return keep_bytes(data).replace("\r\n", "\n").rstrip("\n").split("\n")


def _quoted(line: str) -> str:
    return f'"{shorten(line, QUOTED_WIDTH)}"'


def _nothing_printed(problem: Problem, failure: Attempt) -> str:
    if not failure.case.answer.strip():
        return ""
    said = failure.stderr.encode(errors="replace")
    if compare(problem.form, failure.case.answer, said)[0] != "WA":
        return "The answer was printed to stderr. Print it to standard output."
    return (
        "The program printed nothing. Check that the code that prints is reached: a function "
        "such as main runs only if it is called. The answer goes to standard output, not to a file."
    )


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
        before = tidy(line).removesuffix(wanted[-1])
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
            f"A prompt or a label comes before the answer: line {number} is {_quoted(line)}. "
            f"{NO_EXTRAS}, so print no prompts."
        )
    shown = ", ".join(f"line {n} is {_quoted(line)}" for n, line in extra[:QUOTED_LINES])
    return (
        f"The answer is there, among {counted(len(extra), 'extra line')}: {shown}. {NO_EXTRAS}, "
        "so print no prompts, and send debugging lines to stderr."
    )


def _is_prompt(text: str) -> bool:
    has_words = bool(WORDS.search(text)) and not text[-1].isalnum()
    return has_words or text.rstrip().endswith((":", ">"))


def _separated(answer: Sequence[str], output: Sequence[str]) -> str:
    """Look for the answer's symbols with something between them, or with other line breaks."""
    sample = f"line 1 is {_quoted(output[0])}, and should be {_quoted(answer[0])}"
    if len(answer) == len(output):
        for separator, name in SEPARATORS.items():
            pairs = zip(answer, output, strict=True)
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
        f"the output starts {_quoted(output[0])}, and should start {_quoted(answer[0])}."
    )


def _other_form(problem: Problem, failure: Attempt) -> str:
    """Say how the output differs from a board, when its content is wrong as well."""
    if not problem.drawing or len(failure.stdout) > MOST_BYTES:
        return ""
    answer, output = _lines(failure.case.answer), _lines(failure.stdout)
    expected, actual = (problem.drawing.read_output("\n".join(text)) for text in (answer, output))
    if looks_alike(problem.drawing, expected, actual):
        return other_size(expected, actual)
    known = set("".join(answer)).union(*problem.drawing.tiles)
    for number, line in enumerate(output, 1):
        if strange := [symbol for symbol in line if symbol not in known]:
            why = f"the answer has no {_quoted(strange[0])}"
            if strange[0] < "\t":
                why += ". That is a number printed as a character, or a cell that was never set"
            if WORDS.search("".join(strange)):
                why = f"the answer has no such text. {NO_EXTRAS}, so print no prompts or messages"
            return f"{OTHER_FORM}: line {number} is {_quoted(line)}, and {why}."
    return f"{OTHER_FORM}: it starts {_quoted(output[0])}, and the answer {_quoted(answer[0])}."
