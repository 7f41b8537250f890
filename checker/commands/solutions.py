"""`minejudge solutions` judges the problems' own solutions. ./run_tests.sh runs it."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from checker.base.console import Progress, note, paint_verdict, table
from checker.base.errors import JudgeError
from checker.base.files import write_files
from checker.base.records import group_of, passed
from checker.base.text import printable
from checker.commands.options import declare_force
from checker.commands.reports import check_report_file
from checker.execute.parallel import usable_cpus
from checker.execute.run import unenforced
from checker.execute.source import Source
from checker.handin.given import read_program
from checker.judging.answers import load_cases
from checker.judging.judge import default_settings, judge
from checker.problem.cases import select_groups
from checker.problem.loading import BEYOND, Problem, bundled_names, label_of, load_problem
from checker.report.as_json import report_object
from checker.report.diagnosis import print_diagnosis
from checker.report.junit import JUNIT_MARK, Judged, junit_xml
from checker.report.terminal import GROUP_HEADINGS, print_outcome, summary_cells


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("problems", metavar="PROBLEM", nargs="*", help="default: all")
    add("--group", metavar="NAME", action="append", default=[], help="only this group; repeatable")
    add("--json", action="store_true", help="print one JSON object")
    add("--junit", metavar="FILE", type=Path, help="also write the results as JUnit XML")
    declare_force(parser)


def run(arguments: Namespace) -> int:
    problems = [load_problem(name) for name in arguments.problems or bundled_names()]
    check_report_file(arguments.junit, JUNIT_MARK, arguments.force)
    if lacking := unenforced():
        note(lacking)
    judged = [one for problem in problems for one in _judge_all(problem, arguments.group)]
    good = sum(passed(report.results) for _, report, _ in judged)
    bad = sum(len(report.results) or 1 for _, report, _ in judged) - good
    if arguments.junit:
        write_files({arguments.junit: junit_xml(judged)})
    if arguments.json:
        solutions = [report_object(problem, report) for problem, report, _ in judged]
        print(json.dumps({"passed": good, "failed": bad, "solutions": solutions}))
    else:
        _print_all(judged)
        print(f"\n{good} passed, {bad} failed")
    return 1 if bad else 0


def _judge_all(problem: Problem, groups: Sequence[str]) -> Iterator[Judged]:
    """Judge each solution. Only the first, the reference, is meant for the group `beyond`."""
    if not problem.solutions:
        raise JudgeError(f"{problem.name} has no solution to judge")
    settings = default_settings(problem, usable_cpus())
    cases = select_groups(load_cases(problem), groups, beyond=True)
    for path in problem.solutions:
        if cases:
            with Progress(label_of(path), len(cases)) as progress:
                report = judge(problem, _source(path), cases, settings, progress.step)
            yield problem, replace(report, program=label_of(path)), cases
        cases = [case for case in cases if group_of(case.name) != BEYOND]


def _source(path: Path) -> Source:
    """Return the solution, with a folder from which an editor can open it."""
    here = Path.cwd()
    folder = path if path.is_dir() else path.parent
    folder = folder.relative_to(here) if folder.is_relative_to(here) else folder
    return replace(read_program(path), folder=str(folder))


def _print_all(judged: Sequence[Judged]) -> None:
    rows = [["problem", "solution", *GROUP_HEADINGS[1:]]]
    for problem, report, _ in judged:
        cells = ["", "", "", paint_verdict(report.verdict)]
        if report.results:
            cells = summary_cells(report, report.results)
        rows.append([printable(problem.name), printable(report.program), *cells])
        if report.verdict != "AC":
            print(printable(report.program), end=": ")
            print_outcome(report)
            print_diagnosis(problem, report)
            print()
    print(table(rows, "<<>>><"))
