"""Says what to try next, where the fault itself cannot be pointed at."""

import os
import re
from collections.abc import Iterator

from checker.base.records import Hint, Report, group_of
from checker.execute.source import Source
from checker.problem.loading import Problem

MISSING_HEADER = re.compile(r"fatal error: '?(.+?)'?(?:: No such file| file not found)")
ENDLESS = (
    "It runs out of time even on a sample, so it most likely never ends. Look for a loop whose "
    "condition stays true, or a search that comes back to where it has been. --fail-fast saves "
    "you the wait for the other cases."
)


def advice_hints(problem: Problem, report: Report) -> Iterator[Hint]:
    """Yield advice on the program's verdict. Advice on a later fault would only distract."""
    groups = [group_of(r.name) for r in report.results if r.verdict == report.verdict]
    if report.verdict == "TLE" and "sample" in groups:
        yield Hint("advice", ENDLESS)
        return
    for group in dict.fromkeys(groups):
        if text := problem.advice.get((group, report.verdict)):
            yield Hint("advice", text)


def header_hint(source: Source, compile_error: str) -> Hint | None:
    """Explain why a header is missing, if it lies beside the one file that the user gave."""
    missing = MISSING_HEADER.search(compile_error)
    if source.others or not (
        missing and source.folder and os.path.isfile(source.path_of(missing[1]))
    ):
        return None
    text = f"One file is built alone. To build it with {missing[1]}, give their folder instead."
    return Hint("advice", text)
