"""`minejudge test` judges one program on a problem's cases, and shows why it is wrong."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from checker.base.console import Progress, note
from checker.base.files import check_writable, write_files
from checker.commands.options import declare_force, declare_problem, declare_settings, settings_from
from checker.execute.build import read_source
from checker.judging.judge import judge
from checker.judging.own_cases import doubt_about, read_own_cases
from checker.problem.cases import load_cases, select_groups
from checker.problem.loading import load_problem
from checker.report.as_json import report_json
from checker.report.markup import generator_line
from checker.report.program_page import program_page
from checker.report.terminal import print_failure, print_report


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    declare_problem(parser)
    add("file", metavar="FILE", type=Path, help="the program's source")
    add("--group", metavar="NAME", action="append", default=[], help="only this group; repeatable")
    add("--cases", metavar="DIR", type=Path, help="your own .in files, with .ans, .out or neither")
    add("--json", action="store_true", help="print one JSON object")
    add("--html", metavar="FILE", type=Path, help="also write the report as a page")
    declare_settings(parser, parallel=True)
    declare_force(parser)


def run(arguments: Namespace) -> int:
    problem = load_problem(arguments.problem)
    source = read_source(arguments.file)
    if arguments.html:
        check_writable([arguments.html], arguments.force or _is_our_page(arguments.html))
    if arguments.cases:
        cases = select_groups(read_own_cases(problem, arguments.cases), arguments.group, True)
    else:
        is_reference = any(map(arguments.file.samefile, problem.solutions[:1]))
        cases = select_groups(load_cases(problem), arguments.group, beyond=is_reference)
    settings = settings_from(arguments, problem, arguments.file.parent, arguments.cases)
    with Progress(source.name, len(cases)) as progress:
        report = judge(problem, source, cases, settings, progress.step)

    try:
        if arguments.json:
            print(report_json(problem, report), flush=True)
        else:
            print_report(report)
            if failure := report.smallest_failure:
                print_failure(problem, failure, f"Smallest failing case: {failure.case.name}")
    finally:  # also when the reader of a pipe has seen enough
        if arguments.html:
            page = program_page("test", problem, source.name, report, cases)
            write_files({arguments.html: page.encode()})
    if arguments.cases and report.smallest_failure:
        sys.stdout.flush()
        if doubt := doubt_about(problem, report.smallest_failure.case):
            note(doubt)
    return 0 if report.verdict == "AC" else 1


def _is_our_page(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return generator_line("test").encode() in file.read(1024)
