"""Chooses the problem, the program and the cases that `test`, `run` and `stress` are asked for."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.records import Case, Limits
from checker.commands.options import PROBLEM_HELP
from checker.compare import FORMS, WORDS_FORM
from checker.execute.own_options import ignored_note
from checker.execute.run import why_no_sandbox
from checker.execute.sandbox import Sandbox
from checker.execute.source import Source, command_source
from checker.handin.given import given_program
from checker.judging.answers import load_cases
from checker.judging.own_cases import (
    OwnCase,
    as_cases,
    cases_beside,
    read_own_case,
    read_own_cases,
)
from checker.problem.cases import as_text, select_groups
from checker.problem.loading import Problem, bundled_names, load_problem, problem_in_memory

USUAL_LIMITS = Limits(seconds=2, megabytes=256)  # for a program with no problem


def declare_choice(parser: ArgumentParser) -> None:
    """Add the arguments that `problem_and_program` reads."""
    add = parser.add_argument
    problem = add("problem", metavar="[PROBLEM]", help=PROBLEM_HELP)
    file = add("file", metavar="FILE", type=Path, help="the program's source, or its folder or zip")
    problem.required = file.required = False  # with nargs="?", no option could come between them
    add(
        "--command",
        dest="own_command",
        metavar="LINE",
        help="in place of FILE: run this, as in 'pypy3 a.py', outside the sandbox",
    )
    add("--compare", metavar="TEXT", help="with no PROBLEM: lines, or 'words, within 1e-6'...")
    add("--checker", metavar="FILE", type=Path, help="with no PROBLEM: a testlib or Kattis checker")


def problem_and_program(arguments: Namespace) -> tuple[Problem, Source]:
    """Return what is to be judged. A lone word that is not a problem becomes `arguments.file`."""
    if arguments.file is None and arguments.own_command is None and _is_file(arguments.problem):
        arguments.problem, arguments.file = None, Path(arguments.problem)
    if (arguments.file is None) == (arguments.own_command is None):
        raise JudgeError("give the program either as FILE or with --command")
    problem = _problem(arguments)
    if arguments.file:
        wants_sandbox = not (arguments.no_sandbox or why_no_sandbox())
        sandbox = Sandbox((problem.folder, Path.cwd(), arguments.file)) if wants_sandbox else None
        source = given_program(arguments.file, problem, sandbox, arguments.compiler_options)
    else:
        source = command_source(arguments.own_command)
    if said := ignored_note(
        arguments.compiler_options, [] if source.command else [source.language]
    ):
        note(said)
    return problem, source


def _is_file(word: str | None) -> bool:
    return word is not None and not (word in bundled_names() or Path(word, "statement.md").exists())


def _problem(arguments: Namespace) -> Problem:
    form, checker = arguments.compare, arguments.checker
    if arguments.problem is not None:
        if form or checker:
            raise JudgeError("--compare and --checker are for a program with no PROBLEM")
        return load_problem(arguments.problem)
    if form and checker:
        raise JudgeError("--checker decides in place of --compare: give only one")
    if form is not None and form not in FORMS and not WORDS_FORM.fullmatch(form):
        raise JudgeError(
            f"--compare takes {', '.join(FORMS)}, or words with more after commas, "
            "as in 'words, any case, within 1e-6'"
        )
    if checker and not checker.exists():
        raise JudgeError(f"the checker {checker} does not exist")
    name = arguments.file.resolve().stem if arguments.file else "command"
    return problem_in_memory(name, USUAL_LIMITS, form or "words", checker)


def chosen_cases(arguments: Namespace, problem: Problem) -> list[Case]:
    """Return the cases for `test`. Only the reference solution runs `beyond` unasked."""
    only_paths = arguments.case and not arguments.group and all(map(_is_path, arguments.case))
    if only_paths and not problem.has_folder:
        return named_cases(problem, [], arguments.case)
    known = _known_cases(arguments, problem)
    named = named_cases(problem, known, arguments.case)
    if named and not arguments.group:
        return named
    is_reference = arguments.file and any(map(arguments.file.samefile, problem.solutions[:1]))
    beyond = bool(arguments.cases or is_reference or not problem.has_folder)
    cases = select_groups(known, arguments.group, beyond)
    return cases + [case for case in named if case not in cases]


def case_to_run(arguments: Namespace, problem: Problem) -> tuple[Problem, Case, bool]:
    """Return the problem, the case for `run`, and whether that has an answer.

    With no problem it need have none, and the problem that comes back then takes any output.
    """
    if arguments.case is None:
        if sys.stdin.isatty():
            note("type or paste the input, and then press Ctrl-D")
        text = as_text(sys.stdin.buffer.read(), "the input")
        own = OwnCase("standard input", "the input", text, None)
    elif _is_path(arguments.case) and not problem.has_folder:
        own = read_own_case(arguments.case)
    else:
        (case,) = named_cases(problem, _known_cases(arguments, problem), [arguments.case])
        return problem, case, True
    if problem.has_folder or own.answer is not None:
        return problem, as_cases(problem, [own])[0], True
    takes_any = replace(problem, checker=lambda *_: None, checker_program=None)
    return takes_any, Case(own.name, own.input.encode(), b""), False


def _known_cases(arguments: Namespace, problem: Problem) -> list[Case]:
    if arguments.cases:
        return read_own_cases(problem, arguments.cases)
    if problem.has_folder:
        return load_cases(problem)
    return cases_beside(problem, arguments.file or Path())


def named_cases(problem: Problem, cases: Sequence[Case], wanted: Sequence[str]) -> list[Case]:
    """Return the cases that --case names, each as GROUP/NAME or as the path of an input."""
    by_name = {case.name: case for case in cases}
    chosen = []
    for name in dict.fromkeys(wanted):
        if name in by_name:
            chosen.append(by_name[name])
        elif _is_path(name):
            chosen += as_cases(problem, [read_own_case(name)])
        else:
            import difflib

            close = difflib.get_close_matches(name, by_name, n=1, cutoff=0.4)
            guess = f" Did you mean '{close[0]}'?" if close else ""
            raise JudgeError(f"'{name}' is neither a case, as GROUP/NAME, nor a file.{guess}")
    return chosen


def _is_path(name: str) -> bool:
    return os.path.exists(name) and not os.path.isdir(name)
