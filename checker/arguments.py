"""The command line. docs/commands.md describes it."""

import argparse
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from checker import __version__
from checker.base.errors import JudgeError
from checker.problem.loading import bundled_names

# For each command: what it does, and an example.
COMMANDS = {
    "test": ("judge a program", "test {} answer.py"),
    "stress": ("find a failing input and shrink it", "stress {} answer.c --out cases/found.in"),
    "grade": ("grade a folder or zip of submissions", "grade {} class.zip --out results"),
    "show": ("list the problems, or print a statement", "show {}"),
    "export": (
        "write a problem for another judge",
        "export {} --format kattis --out package.zip",
    ),
    "solutions": ("judge the problems' own solutions", "solutions {}"),
    "verify": ("check the problems' cases and mistakes", "verify {}"),
}
EXIT_STATUS = "exit status: 0 accepted or done, 1 not accepted, 2 the judge could not do the job"
PROBLEM_HELP = "a problem's name, or the path of its folder"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise JudgeError(f"{message} (see '{self.prog} --help')")


def make_parser() -> ArgumentParser:
    some_problem = min(bundled_names(), default="PROBLEM")
    examples = {
        name: f"  minejudge {example.format(some_problem)}\n"
        for name, (_, example) in COMMANDS.items()
    }
    parser = _Parser(
        prog="minejudge",
        description="Judges programs under time and memory limits, and shows why they are wrong.",
        epilog=f"examples:\n{''.join(examples.values())}\n{EXIT_STATUS}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"minejudge {__version__}")
    chooser = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    commands = {
        name: chooser.add_parser(
            name,
            help=purpose,
            description=f"{purpose[0].upper()}{purpose[1:]}.",
            epilog=f"example:\n{examples[name]}\n{EXIT_STATUS}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        for name, (purpose, _) in COMMANDS.items()
    }
    for name in ("test", "stress", "grade", "export"):
        commands[name].add_argument("problem", metavar="PROBLEM", help=PROBLEM_HELP)
        commands[name].add_argument("--force", action="store_true", help="overwrite files")
    for name in ("test", "stress"):
        commands[name].add_argument("file", metavar="FILE", type=Path, help="the program's source")
    for name in ("test", "stress", "grade"):
        _add_judging(commands[name], parallel=name != "stress")
    for name in ("solutions", "verify"):
        commands[name].add_argument("problems", metavar="PROBLEM", nargs="*", help="default: all")
    commands["show"].add_argument("problem", metavar="PROBLEM", nargs="?", help=PROBLEM_HELP)
    _add_test(commands["test"])
    _add_stress(commands["stress"])
    _add_grade(commands["grade"])
    _add_export(commands["export"])
    return parser


def _number(kind: type[int] | type[float], least: float, most: int) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            if least <= kind(text) <= most:
                return kind(text)
        except ValueError:
            pass
        whole = "whole " if kind is int else ""
        raise ArgumentTypeError(f"'{text}' is not a {whole}number from {least:g} to {most}")

    return read


def _add_judging(parser: ArgumentParser, parallel: bool) -> None:
    add = parser.add_argument
    add("--time-limit", metavar="SECONDS", type=_number(float, 0.001, 3600), help="of CPU time")
    add("--memory-limit", metavar="MB", type=_number(int, 1, 1 << 20), help="of resident memory")
    if parallel:
        add("--jobs", metavar="N", type=_number(int, 1, 256), help="default: one for each CPU")
    add("--strict", action="store_true", help="accept only the answer's very bytes")
    add("--no-sandbox", action="store_true", help="run with limits only")


def _add_test(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--group", metavar="NAME", action="append", default=[], help="only this group; repeatable")
    add("--cases", metavar="DIR", type=Path, help="your own .in files, with .ans, .out or neither")
    add("--json", action="store_true", help="print one JSON object")
    add("--html", metavar="FILE", type=Path, help="also write the report as a page")


def _add_stress(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", metavar="N", type=int, help="default: a fresh one")
    add("--seconds", metavar="S", type=_number(float, 0.001, 10**6), default=10, help="default: 10")
    add("--out", metavar="FILE", type=Path, help="save the input, with its answer beside it")


def _add_grade(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("submissions", metavar="DIR", type=Path, help="a folder or zip, one entry for each student")
    add("--out", metavar="DIR", type=Path, required=True, help="where to write the results")


def _add_export(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--format",
        required=True,
        help="kattis, mooshak, oj, or a problem's own, such as codesignal",
    )
    add("--out", metavar="PATH", type=Path, required=True, help="the file or folder to write")
    add("--license", help="for kattis: the licence under which you share the package")
    add("--rights-owner", metavar="NAME", help="for kattis: who holds the rights")
