"""`minejudge run` runs a program on one input. Only the program's own output goes to stdout."""

import contextlib
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from checker.base.console import note, paint_verdict
from checker.base.records import VERDICT_NAMES, Attempt, Case, Report
from checker.base.text import printable, printable_lines
from checker.commands.choice import named_cases
from checker.commands.options import (
    declare_problem,
    declare_program,
    declare_settings,
    program_from,
    settings_from,
)
from checker.hints.find import Hinter
from checker.hints.patterns import Patterns
from checker.judging.judge import prepare, trying
from checker.judging.own_cases import read_own_cases, typed_case
from checker.problem.cases import load_cases
from checker.problem.loading import Problem, load_problem
from checker.report.picture import picture_of
from checker.report.terminal import print_hints, print_outcome
from checker.report.wording import how_it_ran, megabytes, milliseconds


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    declare_problem(parser)
    declare_program(parser)
    add("--case", metavar="NAME", help="GROUP/NAME, or the path of an input; default: stdin")
    add("--cases", metavar="DIR", type=Path, help="look for --case among your own cases")
    add("--no-hints", action="store_true", help="do not look for why the program fails")
    declare_settings(parser, parallel=False)


def run(arguments: Namespace) -> int:
    problem = load_problem(arguments.problem)
    source = program_from(arguments, problem)
    settings = settings_from(arguments, problem, Path(source.folder), arguments.cases)
    program, report = prepare(problem, source, settings)
    if program is None:
        with contextlib.redirect_stdout(sys.stderr):
            print_outcome(report)
        return 1
    case = _case(arguments, problem)
    with trying(problem, program, settings) as try_case:
        tried = try_case(case)
    sys.stdout.buffer.write(tried.stdout)
    sys.stdout.flush()

    failure = None if tried.result.verdict == "AC" else tried
    report = replace(report, results=(tried.result,), smallest_failure=failure)
    with contextlib.redirect_stdout(sys.stderr):
        _print_result(report, tried)
        hinter = Hinter(problem, [case], settings, all_cases=False)
        patterns = Patterns() if arguments.no_hints else hinter.patterns(report, source)
        _print_wrong_cell(problem, replace(tried, focus=patterns.focus))
        if not arguments.no_hints:
            print_hints(hinter.add_to(report, source, patterns).hints)
    return 1 if failure else 0


def _case(arguments: Namespace, problem: Problem) -> Case:
    if arguments.case is None:
        if sys.stdin.isatty():
            note("type or paste the input, and then press Ctrl-D")
        return typed_case(problem, sys.stdin.buffer.read())
    known = read_own_cases(problem, arguments.cases) if arguments.cases else load_cases(problem)
    return named_cases(problem, known, [arguments.case])[0]


def _print_result(report: Report, tried: Attempt) -> None:
    """Print the program's stderr, and the verdict with the time and memory."""
    result, limits = tried.result, report.limits
    if tried.stdout and not tried.stdout.endswith(b"\n"):
        print()
    if tried.stderr.strip():
        print(*printable_lines(tried.stderr, width=len(tried.stderr) * 10), sep="\n")
    name = VERDICT_NAMES[result.verdict]
    print(
        paint_verdict(result.verdict),
        printable(f"{name}: {result.message}." if result.message else f"{name}."),
        f"Time {milliseconds(result.cpu_ms)} / {limits.seconds:g} s,",
        f"memory {megabytes(result.memory_kib)} / {limits.megabytes} MB.",
    )
    for sentence in how_it_ran(report):
        print(sentence)


def _print_wrong_cell(problem: Problem, tried: Attempt) -> None:
    if tried.result.verdict in ("WA", "PE") and (picture := picture_of(problem, tried)).wrong:
        print(picture.text)
