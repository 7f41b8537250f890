"""Prints a verdict. diagnosis.py prints what explains it."""

import sys
from collections.abc import Sequence

from checker.base.console import paint_verdict, table
from checker.base.records import Report, Result
from checker.base.text import printable
from checker.report.diagnosis import screen_width
from checker.report.wording import compiler_start, group_figures, how_it_ran, outcome

COMPILER_LINES, VERBOSE_COMPILER_LINES = 18, 300
GROUP_HEADINGS = ["group", "passed", "worst time", "worst memory", "verdict"]


def summary_cells(report: Report, results: Sequence[Result]) -> list[str]:
    """Return the cases passed, the worst time and memory beside their limits, and the verdict."""
    verdict = next((result.verdict for result in results if result.verdict != "AC"), "AC")
    cases, time, memory = group_figures(results)
    used = [f"{time} / {report.limits.seconds:g} s", f"{memory} / {report.limits.megabytes} MB"]
    return [cases, *used, paint_verdict(verdict)]


def print_outcome(report: Report, verbose: bool = False) -> None:
    """Print the verdict and the count, or the compiler's message."""
    print(paint_verdict(report.verdict), outcome(report))
    if report.verdict == "AC" and report.results and not verbose:
        _, time, memory, _ = summary_cells(report, report.results)
        print(f"Worst time {time}, and memory {memory}.")
    for sentence in how_it_ran(report):
        print(sentence)
    if report.compile_error is not None:
        print("", *_compiler_lines(report.compile_error, verbose), sep="\n")
    elif verbose and report.results:
        _print_the_groups(report)
    sys.stdout.flush()  # whatever is worked out next must not hold the verdict back


def _compiler_lines(message: str, verbose: bool) -> list[str]:
    """A long line is kept, since its end says what is wrong, but counts for each row it fills."""
    if verbose:
        return compiler_start(message, VERBOSE_COMPILER_LINES)
    for most in range(COMPILER_LINES, 0, -1):
        lines = compiler_start(message, most)
        if sum(1 + len(line) // screen_width() for line in lines) <= COMPILER_LINES + 2:
            break
    return lines


def _print_the_groups(report: Report) -> None:
    """Print the table of groups, and each case that failed."""
    groups = report.by_group().items()
    rows = [[printable(group), *summary_cells(report, results)] for group, results in groups]
    print("", table([GROUP_HEADINGS, *rows], "<>>><"), sep="\n")
    failed = [
        [paint_verdict(result.verdict), printable(result.name), printable(result.message)]
        for result in report.results
        if result.verdict != "AC"
    ]
    if failed:
        print("", table(failed, "<<<"), sep="\n")
