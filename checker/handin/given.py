"""Reads the program at a path that the user gave.

A lone source file is the program. Anything else is a hand-in to choose from, and the code for
that is imported only then, since it would slow the start of every short run.
"""

from dataclasses import replace
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.languages import language_of
from checker.execute.own_options import OwnOptions
from checker.execute.sandbox import Sandbox
from checker.execute.source import Driver, Source, read_source
from checker.problem.loading import Problem


def given_program(
    path: Path, problem: Problem, sandbox: Sandbox | None, options: OwnOptions
) -> Source:
    """Return the program to judge, or raise JudgeError."""
    if source := _lone_file(path):
        return replace(source, folder=str(path.parent)).built_with(options)
    from checker.handin.program import chooser, program_at

    return program_at(path, chooser(problem, sandbox, options))


def read_program(path: Path, driver: Driver | None = None) -> Source:
    """Return a program of a problem's own, such as a mistake. No compiler is asked."""
    if source := _lone_file(path):
        return source
    from checker.handin.program import program_at, program_in

    source = program_at(path, lambda entries, pattern: program_in(entries, pattern, driver))
    return replace(source, folder="")


def _lone_file(path: Path) -> Source | None:
    if not (language_of(path.name) and path.is_file()):
        return None
    if not (source := read_source(path)).text.strip():
        raise JudgeError(f"the file {path.name} is empty")
    return source
