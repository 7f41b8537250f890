"""`minejudge test` judges one program on a problem's cases, and shows why it is wrong.

What only a failure or an option needs is imported there, so that a program that passes is told so
quickly.
"""

import hashlib
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from checker import __version__
from checker.base.console import Progress, note
from checker.base.errors import JudgeError
from checker.base.files import write_files
from checker.base.records import Case, Report, Result
from checker.base.text import as_word, printable
from checker.commands.choice import chosen_cases, declare_choice, problem_and_program
from checker.commands.options import command_line, declare_force, declare_settings, settings_from
from checker.execute.cache import cached, entry_for
from checker.execute.source import Source
from checker.judging.judge import Settings, judge, judge_until_failure, prepare
from checker.judging.own_cases import doubt_about
from checker.problem.loading import Problem
from checker.report.terminal import print_outcome

MOST_TIME_OUTS = 3  # someone who waits at the terminal learns nothing from more


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    declare_choice(parser)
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
    add("--verbose", action="store_true", help="also print every group, failure and hint")
    add("--json", action="store_true", help="print one JSON object")
    add("--html", metavar="FILE", type=Path, help="also write the report as a page")
    add("--junit", metavar="FILE", type=Path, help="also write the report as JUnit XML")
    declare_settings(parser, parallel=True)
    declare_force(parser)


def run(arguments: Namespace) -> int:
    problem, source = problem_and_program(arguments)
    if arguments.all and arguments.fail_fast:
        raise JudgeError("--all runs every case and --fail-fast does not: give only one")
    if arguments.html or arguments.junit:
        _check_report_files(arguments)
    cases = chosen_cases(arguments, problem)
    settings = settings_from(arguments, problem, Path(source.folder), arguments.cases)
    report = _judged(arguments, problem, source, cases, settings)
    try:
        if not arguments.json:
            print_outcome(report, arguments.verbose)
            if report.not_run and not arguments.fail_fast:
                print("It was stopped after repeated time-outs. --all runs every case.", flush=True)
        if not arguments.no_hints:
            report = _with_hints(arguments, problem, source, report, cases, settings)
        _print_the_end(arguments, problem, report)
    finally:  # also when the reader of a pipe has seen enough
        _write_reports(arguments, problem, report, cases)
    is_own_case = arguments.cases or any(Path(name).is_file() for name in arguments.case)
    if is_own_case and report.shown and (doubt := doubt_about(problem, report.shown.case)):
        note(doubt)
    return 0 if report.verdict == "AC" else 1


def _is_for_a_file(arguments: Namespace) -> bool:
    """Return whether the report is kept or read by a program, and so should be whole."""
    return bool(arguments.json or arguments.junit or arguments.html)


def _check_report_files(arguments: Namespace) -> None:
    from checker.commands.reports import check_report_file
    from checker.report.junit import JUNIT_MARK
    from checker.report.markup import generator_line

    if arguments.html == arguments.junit:
        raise JudgeError("--html and --junit need a file each")
    check_report_file(arguments.html, generator_line("test"), arguments.force)
    check_report_file(arguments.junit, JUNIT_MARK, arguments.force)


def _judged(
    arguments: Namespace, problem: Problem, source: Source, cases: list[Case], settings: Settings
) -> Report:
    if arguments.fail_fast:
        return judge_until_failure(problem, source, cases, settings)
    runs_all = arguments.all or _is_for_a_file(arguments)
    verdicts: Counter[str] = Counter()

    def note_result(result: Result) -> None:
        verdicts[result.verdict] += 1
        progress.step(result)

    def has_waited_enough(_case: Case) -> bool:
        return not runs_all and verdicts["TLE"] >= MOST_TIME_OUTS

    with Progress(source.title, len(cases)) as progress:
        return judge(problem, source, cases, settings, note_result, has_waited_enough)


def _with_hints(
    arguments: Namespace,
    problem: Problem,
    source: Source,
    report: Report,
    cases: Sequence[Case],
    settings: Settings,
) -> Report:
    """Of the programs that pass, only one in C or C++ can get a hint.

    The cache remembers a build that got none after the sanitizers had run all of these cases.
    """
    clean = None
    if report.verdict == "AC":
        program = prepare(problem, source, settings)[0]
        if not program or source.command or not source.language.is_c_family:
            return report
        parts = [hashlib.sha256(data).digest() for c in cases for data in (c.input, c.answer)]
        clean = "no hints", __version__, program.command.folder, report.limits, problem.form, parts
        if entry_for(clean).exists():
            return report

    from checker.hints.find import why_it_fails

    all_cases = problem.has_folder and not (arguments.group or arguments.case or arguments.cases)
    brief = not (arguments.verbose or _is_for_a_file(arguments))
    checked = threading.Event()
    report = why_it_fails(
        problem,
        source,
        report,
        cases,
        settings,
        all_cases=all_cases,
        brief=brief,
        if_clean=checked.set,
    )
    if clean and checked.is_set() and not report.hints:
        cached(clean, lambda _folder: None)
    return report


def _print_the_end(arguments: Namespace, problem: Problem, report: Report) -> None:
    if arguments.json:
        import json

        from checker.report.as_json import report_object

        print(json.dumps(report_object(problem, report)))
    elif report.shown or report.hints:
        from checker.report.diagnosis import print_diagnosis

        print_diagnosis(problem, report, arguments.verbose)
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
        from checker.report.program_page import program_page

        is_whole = problem.has_folder and not (arguments.case or report.not_run)
        page = program_page(problem, report, cases, is_whole, _repeat(arguments, report))
        write_files({arguments.html: page.encode()})
    if arguments.junit:
        from checker.report.junit import junit_xml

        write_files({arguments.junit: junit_xml([(problem, report, cases)])})
