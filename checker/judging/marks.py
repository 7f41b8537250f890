"""Turns a program's results into a mark, and says in words how it was made."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from checker.base.records import Case, Mark, Report, Result, group_of, passed
from checker.base.text import counted
from checker.problem.loading import Problem

SPARE_TIME_OUTS = 3  # in each group, when every case has its share of the points


@dataclass(frozen=True)
class Marking:
    """The teacher's rules. By default a group's points need all of its cases to be AC."""

    by_case: bool = False
    lenient: bool = False

    def passes(self, result: Result) -> bool:
        return result.verdict == "AC" or (self.lenient and result.nearly_right)


class TimeOuts:
    """Gives up on a group that keeps timing out, so that an endless loop ends soon.

    By group, one time-out has already cost all the points. By case, every case that passes earns
    one more try, so a program that is only slow on some inputs still runs on all the others.
    """

    def __init__(self, marking: Marking) -> None:
        self.marking = marking
        self.allowed = SPARE_TIME_OUTS if marking.by_case else 1
        self.by_group: Counter[str] = Counter()

    def record(self, result: Result) -> None:
        if result.verdict == "TLE":
            self.by_group[group_of(result.name)] += 1
        elif self.marking.by_case and self.marking.passes(result):
            self.allowed += 1

    def should_skip(self, case: Case) -> bool:
        return self.by_group[group_of(case.name)] >= self.allowed


def mark_of(problem: Problem, report: Report, cases: Sequence[Case], marking: Marking) -> Mark:
    """Return the mark. It has no points if the cases leave out a group that is worth some."""
    sizes = Counter(group_of(case.name) for case in cases)
    passes = Counter(group_of(result.name) for result in report.results if marking.passes(result))
    points: dict[str, float] = {}
    if problem.points.keys() <= sizes.keys():
        for group, worth in problem.points.items():
            earned = worth * passes[group] / sizes[group]
            if passes[group] < sizes[group] and not marking.by_case:
                earned = 0
            points[group] = int(earned) if earned == int(earned) else round(earned, 2)
    return Mark(points, _method(report, len(cases), marking))


def as_marked(report: Report, marking: Marking) -> Report:
    """Return the report as the student should see it, in which a forgiven case is accepted."""

    def marked(result: Result) -> Result:
        if result.verdict == "AC" or not marking.passes(result):
            return result
        cause = "its white space is wrong" if result.verdict == "WA" else result.message
        return replace(result, verdict="AC", message=f"forgiven: {cause}")

    return replace(report, results=tuple(map(marked, report.results)))


def rules_of(marking: Marking) -> str:
    """Return the rules in words, for students and their teacher."""
    if marking.by_case:
        rules = "Each group's points are shared equally among its cases."
    else:
        rules = "A group gives its points only if all of its cases pass."
    if marking.lenient:
        rules += " A case also passes if only its white space or its exit status is wrong."
    return rules


def format_mark(points: float) -> str:
    """Return a mark as people write it: 100, 87.5 or 33.33."""
    return f"{points:.2f}".rstrip("0").rstrip(".")


def _method(report: Report, case_count: int, marking: Marking) -> str:
    if report.verdict == "CE":
        return f"The program did not compile, so it passed none of the {case_count} cases."
    sentences = [rules_of(marking)]
    if (counting := sum(map(marking.passes, report.results))) > passed(report.results):
        sentences.append(f"So the mark counts {counting} of the {case_count} cases as passed.")
    if skipped := case_count - len(report.results):
        cause = "repeated time-outs" if marking.by_case else "a time-out"
        sentences.append(
            f"After {cause} the rest of a group is not run, and counts as failed: "
            f"{counted(skipped, 'case')} here."
        )
    return " ".join(sentences)
