"""`minejudge explain` shows how the answer to one input comes about, step by step."""

import os
import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.files import write_files
from checker.base.text import counted, printable
from checker.commands.choice import named_cases
from checker.commands.options import declare_force, declare_problem
from checker.commands.reports import check_report_file
from checker.judging.answers import load_cases
from checker.problem.cases import as_text, read_text
from checker.problem.loading import Problem, load_problem
from checker.report.markup import generator_line
from checker.report.steps import steps_page, steps_text

SECONDS = 3  # for finding the steps; drawing them takes a little more


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    declare_problem(parser)
    add("--case", metavar="NAME", help="GROUP/NAME, or the path of an input; default: stdin")
    add("--html", metavar="FILE", type=Path, help="write the steps as a page, to project or print")
    declare_force(parser)


def run(arguments: Namespace) -> int:
    problem = load_problem(arguments.problem)
    drawing = problem.drawing
    if not (drawing and drawing.steps):
        raise JudgeError(
            f"{problem.name} has no steps to show: they would come from DRAWING in its problem.py"
        )
    check_report_file(arguments.html, generator_line("explain"), arguments.force)
    given = _input(problem, arguments.case)
    deadline = time.monotonic() + SECONDS
    try:
        steps = drawing.steps(problem.tidy_input(given), deadline)
    except ValueError as error:
        raise JudgeError(f"cannot explain {arguments.case or 'the input'}: {error}") from None
    if arguments.html:
        title = f"{problem.title}: {arguments.case}" if arguments.case else problem.title
        write_files({arguments.html: steps_page(title, steps, drawing).encode()})
        print(printable(f"Wrote {counted(len(steps), 'step')} to {arguments.html}"))
    else:
        print(steps_text(steps, drawing))
    return 0


def _input(problem: Problem, name: str | None) -> str:
    """Return the input alone. Unlike `run`, this needs no answer, so it starts no program."""
    if name is None:
        if sys.stdin.isatty():
            note("type or paste the input, and then press Ctrl-D")
        return as_text(sys.stdin.buffer.read())
    if os.path.exists(name) and not os.path.isdir(name):
        return read_text(name)
    return named_cases(problem, load_cases(problem), [name])[0].input.decode()
