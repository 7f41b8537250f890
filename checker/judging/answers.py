"""Gives a problem's cases with their answers. Every command gets its cases from here."""

from checker.base.records import Case
from checker.problem import cases
from checker.problem.loading import Problem


def load_cases(problem: Problem) -> list[Case]:
    """Return every case of every group, in test order."""
    return cases.load_cases(problem)


def promised_cases(problem: Problem) -> list[Case]:
    """Return the cases within the statement's constraints."""
    return cases.select_groups(load_cases(problem), (), beyond=False)
