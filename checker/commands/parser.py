"""Lists the commands, and makes the parser to which each adds its own arguments."""

import argparse
import importlib
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any, NoReturn

from checker import __version__
from checker.base.errors import JudgeError
from checker.problem.loading import bundled_names

# For each command: what it does, and examples.
COMMANDS: dict[str, tuple[str, ...]] = {
    "test": ("judge a program", "test {} answer.py", "test a.cpp"),
    "run": ("run a program on one input, and show its output", "run {} answer.py --case sample/1"),
    "stress": (
        "find a failing input and shrink it",
        "stress {} answer.c --out cases/found.in",
        "stress a.cpp --gen gen.py --brute slow.py",
    ),
    "grade": ("grade a folder or zip of submissions", "grade {} class.zip --out results"),
    "show": ("list the problems, or print a statement", "show {}"),
    "explain": ("show step by step how an answer comes about", "explain {} --case sample/2"),
    "export": (
        "write a problem for another judge",
        "export {} --format kattis --out package.zip",
    ),
    "import": ("bring in a problem from another judge", "import package.zip --out problem"),
    "solutions": ("judge the problems' own solutions", "solutions {}"),
    "verify": ("check the problems' cases and mistakes", "verify {}"),
}
EXIT_STATUS = "exit status: 0 accepted or done, 1 not accepted, 2 the judge could not do the job"


class Parser(ArgumentParser):
    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Join --compiler-options to its text, which argparse would take for an option."""
        words = list(sys.argv[1:] if args is None else args)
        while (option := "--compiler-options") in words[:-1]:
            place = words.index(option)
            words[place : place + 2] = [f"{option}={words[place + 1]}"]
        return super().parse_known_args(words, namespace)

    def error(self, message: str) -> NoReturn:
        raise JudgeError(f"{message} (see '{self.prog} --help')")


def make_parser(words: Sequence[str]) -> ArgumentParser:
    """Return a parser for these words. Only their command is imported, for a quick start."""
    some_problem = min(bundled_names(), default="PROBLEM")
    examples = {
        name: "".join(f"  minejudge {line.format(some_problem)}\n" for line in lines)
        for name, (_, *lines) in COMMANDS.items()
    }
    parser = Parser(
        prog="minejudge",
        description="Judges programs under time and memory limits, and shows why they are wrong.",
        epilog=f"examples:\n{''.join(examples.values())}\n{EXIT_STATUS}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"minejudge {__version__}")
    chooser = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    wanted = [name for name in words[:1] if name in COMMANDS]
    for name in wanted or COMMANDS:
        purpose = COMMANDS[name][0]
        command = chooser.add_parser(
            name,
            help=purpose,
            description=f"{purpose[0].upper()}{purpose[1:]}.",
            epilog=f"example:\n{examples[name]}\n{EXIT_STATUS}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        if wanted:
            module = importlib.import_module(f"checker.commands.{name}")
            module.declare(command)
            command.set_defaults(run=module.run)
    return parser
