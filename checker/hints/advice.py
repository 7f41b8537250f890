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
    "It runs out of time even on {}, so it most likely never ends there. Look for a loop whose "
    "condition stays true, or a search that comes back to where it has been."
)
GROWING = (
    "It runs out of memory even on {}. Look for a recursion that never ends, a list or queue that "
    "keeps growing, or an array that is far too large."
)
OWNERS_FILE = re.compile(r"\beditorial\.md\b|\bmistakes/|\bsolutions/")
SENTENCE_END = re.compile(r"(?<=[^\d][.!?]) (?=[A-Z])")


def advice_hints(
    problem: Problem, report: Report, for_student: bool = False, is_explained: bool = False
) -> Iterator[Hint]:
    """Yield advice on a limit that even a sample passes, or else on the program's verdict.

    `is_explained` says that another hint has the cause of a crash, or of the use of memory.
    """
    samples = {r.verdict: r.name for r in report.results[::-1] if group_of(r.name) == SAMPLE}
    if "MLE" in samples and not is_explained:
        yield Hint("advice", GROWING.format(samples["MLE"]))
    if "TLE" in samples:
        yield Hint("advice", ENDLESS.format(samples["TLE"]))
        if report.verdict == "TLE":
            return
    groups = [group_of(r.name) for r in report.results if r.verdict == report.verdict]
    for group in dict.fromkeys(groups):
        text = problem.advice.get((group, report.verdict), "")
        if for_student:
            text = " ".join(s for s in SENTENCE_END.split(text) if not OWNERS_FILE.search(s))
        if text:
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
