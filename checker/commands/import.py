"""`minejudge import` makes a problem's folder of a Kattis package or a Mooshak problem."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from checker.base.console import Progress, note
from checker.base.text import counted, printable
from checker.importing.folder import import_package
from checker.problem.case_files import case_files
from checker.problem.loading import load_problem
from checker.problem.mistakes import mistakes_of


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("package", metavar="PACKAGE", type=Path, help="a folder or a zip, from Kattis or Mooshak")
    add("--out", metavar="DIR", type=Path, required=True, help="the problem's new folder")


def run(arguments: Namespace) -> int:
    with Progress("importing, and trying the package's programs"):
        imported = import_package(arguments.package, arguments.out)
    problem = load_problem(str(arguments.out.absolute()))
    cases = counted(len(list(case_files(problem.folder / "given"))), "case")
    print(
        printable(f"Wrote {problem.title} in {arguments.out}:"),
        f"{cases} in {counted(len(problem.points), 'group')},",
        f"{counted(len(problem.solutions), 'solution')} and",
        counted(len(mistakes_of(problem)), "mistake"),
        flush=True,
    )
    for line in imported.notes:
        note(line)
    return 0
