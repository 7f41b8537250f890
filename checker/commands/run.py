"""`minejudge run` runs a program on one input. Only the program's own output goes to stdout."""

import contextlib
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from checker.base.console import paint_verdict
from checker.base.records import VERDICT_NAMES, Attempt, Report
from checker.base.text import printable, printable_lines
from checker.commands.choice import case_to_run, declare_choice, problem_and_program
from checker.commands.options import declare_settings, settings_from
from checker.hints.find import why_it_fails
from checker.judging.judge import prepare, trying
from checker.problem.loading import Problem
from checker.report.diagnosis import hint_lines, print_diagnosis
from checker.report.picture import Boards, picture_of
from checker.report.terminal import print_outcome
from checker.report.wording import how_it_ran, megabytes, milliseconds


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    declare_choice(parser)
    add("--case", metavar="NAME", help="GROUP/NAME, or the path of an input; default: stdin")
    add("--cases", metavar="DIR", type=Path, help="look for --case among your own cases")
    add("--no-hints", action="store_true", help="do not look for why the program fails")
    add("--verbose", action="store_true", help="also print every hint, and draw the failure")
    declare_settings(parser, parallel=False)


def run(arguments: Namespace) -> int:
    problem, source = problem_and_program(arguments)
    settings = settings_from(arguments, problem, Path(source.folder), arguments.cases)
    program, report = prepare(problem, source, settings)
    cases = []
    if program:
        problem, case, has_answer = case_to_run(arguments, problem)
        with trying(problem, program, settings) as try_case:
            tried = try_case(case)
        sys.stdout.buffer.write(tried.stdout)
        sys.stdout.flush()
        cases, failure = [case], None if tried.result.verdict == "AC" else tried
        report = replace(report, results=(tried.result,), smallest_failure=failure)
    with contextlib.redirect_stdout(sys.stderr):
        if program:
            _print_result(report, tried, has_answer)
        else:
            print_outcome(report, arguments.verbose)
        if not arguments.no_hints:
            report = why_it_fails(problem, source, report, cases, settings)
        if arguments.verbose:
            print_diagnosis(problem, report, verbose=True)
        else:
            _print_briefly(problem, report)
    return 0 if report.verdict == "AC" else 1


def _print_result(report: Report, tried: Attempt, has_answer: bool) -> None:
    """Print the program's stderr, and the verdict with the time and memory."""
    result, limits = tried.result, report.limits
    if tried.stdout and not tried.stdout.endswith(b"\n"):
        print()
    if tried.stderr.strip():
        print(*printable_lines(tried.stderr, width=len(tried.stderr) * 10), sep="\n")
    name = VERDICT_NAMES[result.verdict]
    verdict = printable(f"{name}: {result.message}." if result.message else f"{name}.")
    is_unjudged = result.verdict == "AC" and not has_answer
    print(
        "It ended well, with no answer to compare."
        if is_unjudged
        else f"{paint_verdict(result.verdict)} {verdict}",
        f"Time {milliseconds(result.cpu_ms)} / {limits.seconds:g} s,",
        f"memory {megabytes(result.memory_kib)} / {limits.megabytes} MB.",
    )
    for sentence in how_it_ran(report):
        print(sentence)


def _print_briefly(problem: Problem, report: Report) -> None:
    """Print the cause and the wrong cell. The user has the input, and has just seen the output."""
    lines = hint_lines(report.hints)
    if report.shown and problem.drawing:
        picture = picture_of(problem, report.shown)
        lines += ["", picture.text] if isinstance(picture, Boards) and picture.wrong else []
    for line in lines:
        print(line)
