"""Prints what follows a verdict: the cause, and one case that shows it."""

from checker.base.records import Report
from checker.problem.loading import Problem
from checker.report.terminal import print_failure, print_hints


def print_diagnosis(problem: Problem, report: Report, verbose: bool = False) -> None:
    print_hints(report.hints)
    if report.shown:
        print_failure(problem, report.shown, f"Case {report.shown.case.name}")
