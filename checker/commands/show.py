"""`minejudge show` lists the bundled problems, or prints one statement."""

from argparse import ArgumentParser, Namespace

from checker.base.console import table
from checker.base.text import printable_lines
from checker.commands.options import PROBLEM_HELP
from checker.problem.loading import bundled_names, load_problem


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", nargs="?", help=PROBLEM_HELP)


def run(arguments: Namespace) -> int:
    if arguments.problem:
        print(*printable_lines(load_problem(arguments.problem).statement, width=10**6), sep="\n")
        return 0
    rows = [
        [p.name, p.title, f"{p.limits.seconds:g} s", f"{p.limits.megabytes} MB"]
        for p in map(load_problem, bundled_names())
    ]
    print(table([["problem", "title", "time", "memory"], *rows], "<<>>"))
    return 0
