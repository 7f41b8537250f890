"""Tells of output that is not in the answer's form, whether or not its content is right."""

import re

from checker.base.records import MIB, Attempt, Hint
from checker.base.text import counted
from checker.drawing import Drawing, Grid
from checker.judging.other_form import NO_EXTRAS, NOTHING_PRINTED, lines_of, quoted
from checker.problem.loading import Problem

OTHER_FORM = "The output is not in the answer's form"
WORDS = re.compile(r"[^\W\d_]{2}")


def form_hint(
    problem: Problem, failure: Attempt, has_driver: bool, has_pattern: bool = False
) -> Hint | None:
    """`has_pattern` says that a pattern tells of this failure: of its focus, or else of it all."""
    if failure.result.verdict not in ("WA", "PE"):
        return None
    if failure.result.other_form:
        text = failure.result.other_form
    elif has_driver and re.fullmatch(rb"\s*null\s*", failure.stdout):
        text = (
            "The function returned nothing (None or null). It must return its result: what it "
            "prints is not its answer."
        )
    elif re.fullmatch(rb"[\r\n]*", failure.stdout):
        text = NOTHING_PRINTED if re.search(rb"\S", failure.case.answer) else ""
    else:
        text = _not_a_board(problem, failure, has_pattern)
    return Hint("format", text) if text else None


def looks_alike(drawing: Drawing, expected: Grid, actual: Grid) -> bool:
    """Return whether `actual` has the shape of the expected board, or only a board's symbols."""
    if _shape(actual) == _shape(expected):
        return all("".join(row).isprintable() for row in actual)
    symbols = set(drawing.tiles).union(*expected)
    return any(actual) and all(symbols.issuperset(row) for row in actual)


def _other_size(expected: Grid, actual: Grid) -> str:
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


def _not_a_board(problem: Problem, failure: Attempt, has_pattern: bool) -> str:
    """Say how the output differs from a board, when its content is wrong as well."""
    if not problem.drawing or max(len(failure.stdout), len(failure.case.answer)) > MIB:
        return ""
    answer, output = lines_of(failure.case.answer), lines_of(failure.stdout)
    expected, actual = (problem.drawing.read_output("\n".join(text)) for text in (answer, output))
    if looks_alike(problem.drawing, expected, actual):
        return "" if has_pattern and not failure.focus else _other_size(expected, actual)
    if has_pattern and failure.focus and _shape(actual) == _shape(expected):
        cells = {(r, c): cell for r, row in enumerate(actual) for c, cell in enumerate(row)}
        if not cells.get(failure.focus, "").isprintable():
            return ""
    known = set("".join(answer)).union(*problem.drawing.tiles)
    for number, line in enumerate(output, 1):
        if strange := [symbol for symbol in line if symbol not in known]:
            why = f"the answer has no {quoted(strange[0])}"
            if strange[0] < "\t":
                why += ". That is a number printed as a character, or a cell that was never set"
            if WORDS.search("".join(strange)):
                why = f"the answer has no such text. {NO_EXTRAS}, so print no prompts or messages"
            return f"{OTHER_FORM}: line {number} is {quoted(line)}, and {why}."
    return f"{OTHER_FORM}: it starts {quoted(output[0])}, and the answer {quoted(answer[0])}."
