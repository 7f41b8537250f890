"""Marks: a group gives its points when all of its cases are accepted."""

from collections.abc import Sequence

from checker.base.records import Case, Report, group_of
from checker.problem.loading import Problem


def points_earned(problem: Problem, report: Report, cases: Sequence[Case]) -> dict[str, int]:
    """By group. Empty if the cases leave out a group that has points."""
    if not problem.points.keys() <= {group_of(case.name) for case in cases}:
        return {}
    accepted = {result.name for result in report.results if result.verdict == "AC"}
    failed = {group_of(case.name) for case in cases if case.name not in accepted}
    return {group: 0 if group in failed else worth for group, worth in problem.points.items()}
