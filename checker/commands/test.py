"""`minejudge test` judges one program on a problem's cases, and shows why it is wrong."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from checker.base.console import Progress, note
from checker.base.errors import JudgeError
from checker.base.files import write_files
from checker.base.records import Case, Mark, Report, Result
from checker.base.text import as_word, counted, printable
from checker.commands.choice import named_cases
from checker.commands.options import (
    command_line,
    declare_force,
    declare_problem,
    declare_program,
    declare_settings,
    program_from,
    settings_from,
)
from checker.commands.reports import check_report_file
from checker.execute.source import Source
from checker.hints.find import Hinter
from checker.hints.patterns import Patterns
from checker.judging.judge import Settings, judge, judge_until_failure
from checker.judging.own_cases import doubt_about, read_own_cases
from checker.problem.cases import load_cases, select_groups
from checker.problem.loading import Problem, load_problem
from checker.report.as_json import report_json
from checker.report.junit import JUNIT_MARK, junit_xml
from checker.report.markup import generator_line
from checker.report.program_page import program_page
from checker.report.terminal import print_failure, print_hints, print_report
from checker.report.wording import failure_heading

MISTAKE_SECONDS = 1.0  # for running a problem's mistakes, where they have no stored fingerprint
MOST_TIME_OUTS = 3  # someone who waits at the terminal learns nothing from more


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    declare_problem(parser)
    declare_program(parser)
    add("--group", metavar="NAME", action="append", default=[], help="only this group; repeatable")
    add(
        "--case",
        metavar="NAME",
        action="append",
        default=[],
        help="only this case: GROUP/NAME, or the path of an input; repeatable",
    )
    add("--cases", metavar="DIR", type=Path, help="your own .in files, with .ans, .out or neither")
    add("--fail-fast", action="store_true", help="stop at the first case that fails")
    add("--all", action="store_true", help=f"go on after {MOST_TIME_OUTS} time-outs")
    add("--no-hints", action="store_true", help="do not look for why the program fails")
    add("--json", action="store_true", help="print one JSON object")
    add("--html", metavar="FILE", type=Path, help="also write the report as a page")
    add("--junit", metavar="FILE", type=Path, help="also write the report as JUnit XML")
    declare_settings(parser, parallel=True)
    declare_force(parser)


def run(arguments: Namespace) -> int:
    problem = load_problem(arguments.problem)
    source = program_from(arguments, problem)
    if arguments.all and arguments.fail_fast:
        raise JudgeError("--all runs every case and --fail-fast does not: give only one")
    if arguments.html and arguments.html == arguments.junit:
        raise JudgeError("--html and --junit need a file each")
    check_report_file(arguments.html, generator_line("test"), arguments.force)
    check_report_file(arguments.junit, JUNIT_MARK, arguments.force)
    cases = _cases(arguments, problem)
    settings = settings_from(arguments, problem, Path(source.folder), arguments.cases)
    report = _judged(arguments, problem, source, cases, settings)
    try:
        if not arguments.json:
            _print_the_verdict(arguments, report)
        all_cases = not (arguments.group or arguments.case or arguments.cases)
        hinter = Hinter(problem, cases, settings, all_cases, MISTAKE_SECONDS)
        patterns = Patterns() if arguments.no_hints else hinter.patterns(report, source)
        if not arguments.json and (failure := patterns.mark(report).shown):
            print_failure(problem, failure, failure_heading(report))
        if not arguments.no_hints:
            report = hinter.add_to(report, source, patterns)
        _print_the_end(arguments, problem, report)
    finally:  # also when the reader of a pipe has seen enough
        _write_reports(arguments, problem, report, cases)
    is_own_case = arguments.cases or any(Path(name).is_file() for name in arguments.case)
    if is_own_case and report.shown and (doubt := doubt_about(problem, report.shown.case)):
        note(doubt)
    return 0 if report.verdict == "AC" else 1


def _cases(arguments: Namespace, problem: Problem) -> list[Case]:
    """Return the cases asked for. Only the reference solution runs `beyond` unasked."""
    known = read_own_cases(problem, arguments.cases) if arguments.cases else load_cases(problem)
    named = named_cases(problem, known, arguments.case)
    if named and not arguments.group:
        return named
    is_reference = arguments.file and any(map(arguments.file.samefile, problem.solutions[:1]))
    cases = select_groups(known, arguments.group, beyond=bool(arguments.cases or is_reference))
    return cases + [case for case in named if case not in cases]


def _judged(
    arguments: Namespace, problem: Problem, source: Source, cases: list[Case], settings: Settings
) -> Report:
    if arguments.fail_fast:
        return judge_until_failure(problem, source, cases, settings)
    runs_all = arguments.all or arguments.json or arguments.junit or arguments.html
    verdicts: Counter[str] = Counter()

    def note_result(result: Result) -> None:
        verdicts[result.verdict] += 1
        progress.step(result)

    def has_waited_enough(_case: Case) -> bool:
        return not runs_all and verdicts["TLE"] >= MOST_TIME_OUTS

    with Progress(source.title, len(cases)) as progress:
        return judge(problem, source, cases, settings, note_result, has_waited_enough)


def _print_the_verdict(arguments: Namespace, report: Report) -> None:
    print_report(report)
    if report.not_run and not arguments.fail_fast:
        left = counted(report.not_run, "case")
        time_outs = sum(result.verdict == "TLE" for result in report.results)
        print(f"Stopped after {time_outs} time-outs, with {left} left. --all runs every case.")
    sys.stdout.flush()


def _print_the_end(arguments: Namespace, problem: Problem, report: Report) -> None:
    if arguments.json:
        print(report_json(problem, report))
    else:
        print_hints(report.hints)
        if report.shown:
            print("\nRun this case again:", printable(_repeat(arguments, report)))
    sys.stdout.flush()


def _repeat(arguments: Namespace, report: Report) -> str:
    if not report.shown:
        return ""
    words = ["--case", as_word(report.shown.case.name)]
    if arguments.cases:
        words += ["--cases", as_word(arguments.cases)]
    return command_line(arguments, "run", *words)


def _write_reports(
    arguments: Namespace, problem: Problem, report: Report, cases: Sequence[Case]
) -> None:
    if arguments.html:
        mark = Mark({}, "") if arguments.case or report.not_run else None  # none, for a part
        repeat = _repeat(arguments, report)
        page = program_page("test", problem, report.program, report, cases, mark, repeat)
        write_files({arguments.html: page.encode()})
    if arguments.junit:
        write_files({arguments.junit: junit_xml([(problem, report, cases)])})
