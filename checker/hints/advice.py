"""Says what to try next, for faults that no tool reports."""

import os
import re
from collections.abc import Iterator

from checker.base.records import SAMPLE, Attempt, Hint, Report, group_of
from checker.base.text import keep_bytes
from checker.execute.source import Source
from checker.hints.place import hint_at
from checker.problem.loading import Problem

MISSING_HEADER = re.compile(r"fatal error: '?(.+?)'?(?:: No such file| file not found)")
# [[0] * columns] * rows in Python, and fill(Array(columns)) in JavaScript
ONE_ROW_FOR_ALL = re.compile(
    r"\[\[[^]\n]{1,20}\] ?\*[^]\n]{1,40}\] ?\*|\.fill\((?:new )?(?:Array|\[)"
)
SHARED_ROW = (
    "Every row of the output is the same, and this line makes one row and puts it in every place. "
    "A change to one is then a change to all. Make a new row for each place, in a loop."
)
ENDLESS = (
    "It runs out of time even on a sample, so it most likely never ends. Look for a loop whose "
    "condition stays true, or a search that comes back to where it has been. --fail-fast saves "
    "you the wait for the other cases."
)


def advice_hints(problem: Problem, report: Report) -> Iterator[Hint]:
    """Yield advice on the program's verdict. Advice on a later fault would only distract."""
    groups = [group_of(r.name) for r in report.results if r.verdict == report.verdict]
    if report.verdict == "TLE" and SAMPLE in groups:
        yield Hint("advice", ENDLESS)
        return
    for group in dict.fromkeys(groups):
        if text := problem.advice.get((group, report.verdict)):
            yield Hint("advice", text)


def shared_row_hint(problem: Problem, source: Source, failure: Attempt) -> Hint | None:
    """Point at a line that repeats one list as every row, if the output shows its effect."""
    found = ONE_ROW_FOR_ALL.search(source.text)
    if not (found and problem.drawing and failure.result.verdict == "WA"):
        return None
    rows = problem.drawing.read_output(keep_bytes(failure.stdout))
    if len(rows) < 2 or any(row != rows[0] for row in rows):
        return None
    line = source.text.count("\n", 0, found.start()) + 1
    return hint_at("advice", SHARED_ROW, source, source.path_of(source.name), line)


def header_hint(source: Source, compile_error: str) -> Hint | None:
    """Explain why a header is missing, if it lies beside the one file that the user gave."""
    missing = MISSING_HEADER.search(compile_error)
    if source.others or not (
        missing and source.folder and os.path.isfile(source.path_of(missing[1]))
    ):
        return None
    text = f"One file is built alone. To build it with {missing[1]}, give their folder instead."
    return Hint("advice", text)
