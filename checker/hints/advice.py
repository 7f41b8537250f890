"""Says what follows from a verdict alone, and gives the problem's own advice."""

import re
from collections.abc import Iterator

from checker.base.records import SAMPLE, Hint, Report, group_of
from checker.problem.loading import Problem

ENDLESS = "It runs out of time even on a sample: it never ends there, or it is far too slow."
GROWING = (
    "It runs out of memory even on a sample. The usual causes are a recursion that never ends, a "
    "list or queue that keeps growing, and an array that is far too large."
)
OWNERS_FILE = re.compile(r"\beditorial\.md\b|\bmistakes/|\bsolutions/")
SENTENCE_END = re.compile(r"(?<=[^\d][.!?]) (?=[A-Z])")


def advice_hints(
    problem: Problem, report: Report, for_student: bool, is_explained: bool
) -> Iterator[Hint]:
    """Yield advice on a limit that even a sample passes, or else on the program's verdict.

    `is_explained` says that another hint has the cause of a crash, or of the use of memory.
    """
    on_samples = {result.verdict for result in report.results if group_of(result.name) == SAMPLE}
    if "MLE" in on_samples and not is_explained:
        yield Hint("advice", GROWING)
    if "TLE" in on_samples:
        yield Hint("advice", ENDLESS)
    if report.verdict in on_samples & {"TLE", "MLE"} or (report.verdict == "MLE" and is_explained):
        return
    groups = [group_of(r.name) for r in report.results if r.verdict == report.verdict]
    for group in dict.fromkeys(groups):
        text = problem.advice.get((group, report.verdict), "")
        if for_student:
            text = " ".join(s for s in SENTENCE_END.split(text) if not OWNERS_FILE.search(s))
        if text:
            yield Hint("advice", text)
