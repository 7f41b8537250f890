"""`minejudge solutions` judges the problems' own solutions. ./run_tests.sh runs it."""

from argparse import ArgumentParser, Namespace

from checker.base.console import Progress, table
from checker.base.errors import JudgeError
from checker.base.records import Report, passed
from checker.base.text import printable
from checker.execute.build import read_source
from checker.execute.parallel import usable_cpus
from checker.judging.judge import default_settings, judge
from checker.problem.cases import load_cases, select_groups
from checker.problem.loading import bundled_names, load_problem
from checker.report.terminal import (
    GROUP_ALIGNMENT,
    GROUP_HEADINGS,
    group_rows,
    print_failure,
    print_outcome,
)


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("problems", metavar="PROBLEM", nargs="*", help="default: all")


def run(arguments: Namespace) -> int:
    reports: list[Report] = []
    rows = [["problem", "solution", *GROUP_HEADINGS]]
    for problem in [load_problem(name) for name in arguments.problems or bundled_names()]:
        if not problem.solutions:
            raise JudgeError(f"{problem.name} has no solution to judge")
        settings, all_cases = default_settings(problem, usable_cpus()), load_cases(problem)
        for path in problem.solutions:
            cases = select_groups(all_cases, (), beyond=path == problem.solutions[0])
            with Progress(path.name, len(cases)) as progress:
                report = judge(problem, read_source(path), cases, settings, progress.step)
            reports.append(report)
            groups = group_rows(report) or [["", "", "", "", report.verdict]]
            rows += [[printable(problem.name), printable(path.name), *row] for row in groups]
            if report.verdict != "AC":
                print(printable(path.name), end=": ")
                print_outcome(report)
                if failure := report.smallest_failure:
                    print_failure(problem, failure, failure.case.name)
                print()
    print(table(rows, "<<" + GROUP_ALIGNMENT))
    good = sum(passed(report.results) for report in reports)
    bad = sum(len(report.results) or 1 for report in reports) - good
    print(f"\n{good} passed, {bad} failed")
    return 1 if bad else 0
