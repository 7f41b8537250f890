"""Judges a program inside the test's own process, which costs far less than the command."""

import functools
from dataclasses import replace

from checker.base.records import Limits
from checker.execute.source import make_source
from checker.hints.find import why_it_fails
from checker.judging.answers import promised_cases
from checker.judging.judge import default_settings, judge
from checker.problem.loading import load_problem


@functools.cache
def problem_and_cases(name):
    problem = load_problem(name)
    return problem, promised_cases(problem)


def judged(
    name,
    text,
    problem="hawkins",
    only=("sample/1",),
    others=(),
    hints=True,
    seconds=None,
    **options,
):
    """Return the report on the cases named in `only` or, if that is None, on all.

    `options` are those of `why_it_fails`.
    """
    problem, cases = problem_and_cases(problem)
    cases = [case for case in cases if only is None or case.name in only]
    assert cases
    source = make_source(name, text if isinstance(text, bytes) else text.encode())
    source, settings = replace(source, others=tuple(others)), default_settings(problem)
    if seconds:
        settings = replace(settings, limits=Limits(seconds, problem.limits.megabytes))
    report = judge(problem, source, cases, settings)
    if not hints:
        return report
    return why_it_fails(problem, source, report, cases, settings, all_cases=only is None, **options)


def told(report):
    return [(hint.kind, hint.line) for hint in report.hints]


def cases_up_to(problem, size):
    """Return the names of the cases whose answers have at most so many bytes."""
    return [case.name for case in problem_and_cases(problem)[1] if len(case.answer) <= size]
