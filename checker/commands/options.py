"""Declares the arguments that several commands share, and turns them into settings."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.records import Limits
from checker.execute.parallel import usable_cpus
from checker.execute.run import why_no_sandbox
from checker.execute.sandbox import Sandbox
from checker.judging.judge import Settings
from checker.problem.loading import Problem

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


def declare_force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="overwrite files")


def declare_settings(parser: ArgumentParser, parallel: bool) -> None:
    """Add the options that `settings_from` reads."""
    add = parser.add_argument
    add("--time-limit", metavar="SECONDS", type=number(float, 0.001, 3600), help="of CPU time")
    add("--memory-limit", metavar="MB", type=number(int, 1, 1 << 20), help="of resident memory")
    if parallel:
        add("--jobs", metavar="N", type=number(int, 1, 256), help="default: one for each CPU")
    add("--strict", action="store_true", help="accept only the answer's very bytes")
    add("--no-sandbox", action="store_true", help="run with limits only")


def settings_from(
    arguments: Namespace, problem: Problem, *private: Path | None, need_sandbox: bool = False
) -> Settings:
    """Return the settings that the options ask for. The sandbox hides the `private` paths."""
    sandbox = None
    if not arguments.no_sandbox:
        if not (missing := why_no_sandbox()):
            sandbox = Sandbox((problem.folder, Path.cwd(), *filter(None, private)))
        elif need_sandbox:
            raise JudgeError(
                f"this system has no sandbox ({missing}). With --no-sandbox, "
                "the submissions run anyway, and can do whatever you can"
            )
        else:
            note(f"this system has no sandbox ({missing}), so the program runs with limits only")
    limits = Limits(
        arguments.time_limit or problem.limits.seconds,
        arguments.memory_limit or problem.limits.megabytes,
    )
    return Settings(
        limits, sandbox, getattr(arguments, "jobs", 1) or usable_cpus(), arguments.strict
    )
