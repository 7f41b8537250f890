"""`minejudge verify` checks a problem's cases, solutions and mistakes."""

from argparse import ArgumentParser, Namespace

from checker.base.console import paint
from checker.base.text import printable
from checker.execute.parallel import usable_cpus
from checker.judging.verify import gaps, verify
from checker.problem.loading import bundled_names, load_problem


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("problems", metavar="PROBLEM", nargs="*", help="default: all")


def run(arguments: Namespace) -> int:
    failed = False
    for problem in [load_problem(name) for name in arguments.problems or bundled_names()]:
        notes: list[str] = []
        for checked, faults in verify(problem, usable_cpus(), notes.append):
            status = paint("FAILED", "bad") if faults else paint("ok", "good")
            print(status, printable(f"{problem.name}: {checked}"), flush=True)
            for fault in faults:
                print(f"   {printable(fault)}")
            failed = failed or bool(faults)
        for gap in (*(f"{problem.name}: {note}" for note in notes), *gaps(problem)):
            print(paint("note", "marked"), printable(gap))
    return 1 if failed else 0
