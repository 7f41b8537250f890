"""Tries a problem's own programs, with no more runs than their verdicts need."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from checker.base.records import Case, Limits, Report, Result, group_of
from checker.execute.source import Source
from checker.judging.judge import Settings, judge
from checker.problem.loading import Problem

ROOM_FACTOR = 2  # a right program should need at most half of its limit


@dataclass(frozen=True)
class Tryout:
    report: Report
    passes: tuple[str, ...]  # the groups that it is known to pass

    @property
    def seconds(self) -> float:
        return max((result.cpu_ms for result in self.report.results), default=0) / 1000

    @property
    def outcome(self) -> str:
        failure = self.report.first_failure
        return self.report.verdict + (f" ({failure.name}: {failure.message})" if failure else "")


def trial(
    problem: Problem, source: Source, cases: Sequence[Case], settings: Settings, by_group: bool
) -> Tryout:
    """Stop at the first failure, or at that of each group. A case that groups share runs once."""
    sharing: dict[tuple[bytes, bytes], list[Case]] = {}
    for case in cases:
        sharing.setdefault((case.input, case.answer), []).append(case)
    groups = {same[0].name: {group_of(case.name) for case in same} for same in sharing.values()}
    standing = set().union(*groups.values())

    def record(result: Result) -> None:
        if result.verdict != "AC":
            standing.difference_update(groups[result.name] if by_group else set(standing))

    def is_settled(case: Case) -> bool:
        return standing.isdisjoint(groups[case.name])

    distinct = [same[0] for same in sharing.values()]
    report = judge(problem, source, distinct, settings, record, is_settled)
    return Tryout(report, tuple(g for g in problem.points if g in standing and report.results))


def seconds_needed(
    problem: Problem, source: Source, cases: Sequence[Case], settings: Settings, tried: Tryout
) -> float:
    """Return the program's longest run. After a time-out, try again with more time, or give inf."""
    if not (late := tried.report.first_failure) or late.verdict != "TLE":
        return tried.seconds
    limits = Limits(ROOM_FACTOR * tried.report.limits.seconds, tried.report.limits.megabytes)
    passed = {result.name for result in tried.report.results} - {late.name}
    rest = sorted((c for c in cases if c.name not in passed), key=lambda c: c.name != late.name)
    again = trial(
        problem, source, rest, replace(settings, limits=limits, language_limits={}), False
    )
    return math.inf if again.report.verdict == "TLE" else again.seconds
