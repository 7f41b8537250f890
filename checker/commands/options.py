"""Declares the arguments that several commands share, and turns them into settings."""

import shlex
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.records import Limits
from checker.base.text import as_word
from checker.execute.own_options import read_options
from checker.execute.parallel import usable_cpus
from checker.execute.run import unenforced, why_no_sandbox
from checker.execute.sandbox import Sandbox
from checker.execute.source import NO_OPTIONS
from checker.judging.judge import Settings
from checker.problem.loading import Problem

COMPILER_OPTIONS = "--compiler-options"
PROBLEM_HELP = "a problem's name, or the path of its folder"


def number(kind: type[int] | type[float], least: float, most: int) -> Callable[[str], float]:
    """Return an argument type that takes a number in this range."""

    def read(text: str) -> float:
        try:
            if least <= kind(text) <= most:
                return kind(text)
        except ValueError:
            pass
        whole = "whole " if kind is int else ""
        raise ArgumentTypeError(f"'{text}' is not a {whole}number from {least:g} to {most}")

    return read


def declare_problem(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=PROBLEM_HELP)


def command_line(arguments: Namespace, command: str, *more: str) -> str:
    """Return another command for the same problem, program and settings, ready to be pasted."""
    needs_path = Path(sys.argv[0]).name == "minejudge" and shutil.which("minejudge") != sys.argv[0]
    judge = sys.argv[0] if needs_path else "minejudge"
    words = [judge, command, *map(as_word, filter(None, (arguments.problem, arguments.file)))]
    for option, value in (
        ("--command", arguments.own_command),
        ("--compare", arguments.compare),
        ("--checker", arguments.checker and as_word(arguments.checker)),
    ):
        if value:
            words += [option, value]
    return shlex.join([*words, *more, *setting_words(arguments)])


def setting_words(arguments: Namespace) -> list[str]:
    """Return the options that another command needs to give the same verdict."""
    words = []
    for option, value in (
        ("--time-limit", arguments.time_limit),
        ("--memory-limit", arguments.memory_limit),
        (COMPILER_OPTIONS, arguments.compiler_options.text),
    ):
        if value:
            words += [option, str(value)]
    for option, is_on in (("--strict", arguments.strict), ("--no-sandbox", arguments.no_sandbox)):
        if is_on:
            words.append(option)
    return words


def declare_force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="overwrite files")


def declare_settings(parser: ArgumentParser, parallel: bool) -> None:
    """Add the options that `settings_from` reads."""
    add = parser.add_argument
    add("--time-limit", metavar="SECONDS", type=number(float, 0.001, 3600), help="of CPU time")
    add("--memory-limit", metavar="MB", type=number(int, 1, 1 << 20), help="of resident memory")
    if parallel:
        add("--jobs", metavar="N", type=number(int, 1, 256), help="default: one for each CPU")
    add(
        COMPILER_OPTIONS,
        metavar="TEXT",
        type=read_options,
        default=NO_OPTIONS,
        help="add these for C and C++, as in '-std=c99 -Werror'",
    )
    add("--strict", action="store_true", help="accept only the answer's very bytes")
    add("--no-sandbox", action="store_true", help="run with limits only")


def settings_from(
    arguments: Namespace, problem: Problem, *private: Path | None, need_sandbox: bool = False
) -> Settings:
    """Return the settings that the options ask for. The sandbox hides the `private` paths."""
    sandbox, said = None, []
    if not arguments.no_sandbox and getattr(arguments, "own_command", None) is None:
        if not (missing := why_no_sandbox()):
            sandbox = Sandbox((problem.folder, Path.cwd(), *filter(None, private)))
        elif need_sandbox:
            raise JudgeError(
                f"this system has no sandbox ({missing}). With --no-sandbox, "
                "the submissions run anyway, and can do whatever you can"
            )
        else:
            said.append(
                f"this system has no sandbox ({missing}), so the program runs with limits only"
            )
    if lacking := unenforced():
        said.append(lacking)
    if said:
        note("; ".join(said))

    def overridden(stated: Limits) -> Limits:
        seconds = arguments.time_limit or stated.seconds
        return Limits(seconds, arguments.memory_limit or stated.megabytes)

    jobs = getattr(arguments, "jobs", 1) or usable_cpus()
    by_language = {name: overridden(limits) for name, limits in problem.language_limits.items()}
    return Settings(overridden(problem.limits), sandbox, jobs, arguments.strict, by_language)
