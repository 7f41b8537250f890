"""`minejudge verify` checks a problem's cases, solutions and mistakes."""

from argparse import ArgumentParser, Namespace

from checker.base.console import note, paint
from checker.base.text import printable
from checker.execute.parallel import usable_cpus
from checker.judging.verify import verify
from checker.problem.faults import errors_to
from checker.problem.loading import bundled_names, load_problem


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("problems", metavar="PROBLEM", nargs="*", help="default: all")


def run(arguments: Namespace) -> int:
    return max([_verify(name) for name in arguments.problems or bundled_names()])


def _verify(name: str) -> int:
    """Print the checks, the notes, and last the faults for which other commands would stop."""
    failed, notes, unusable = False, list[str](), list[str]()
    with errors_to(unusable.append):
        problem = load_problem(name, unusable.append)
        for checked, faults in verify(problem, usable_cpus(), notes.append, unusable.append):
            status = paint("FAILED", "bad") if faults else paint("ok", "good")
            print(status, printable(f"{problem.name}: {checked}"), flush=True)
            for fault in faults:
                print(f"   {printable(fault)}", flush=True)
            failed = failed or bool(faults)
        for said in notes:
            print(paint("note", "marked"), printable(f"{problem.name}: {said}"), flush=True)
    for fault in dict.fromkeys(unusable):
        note(fault)
    return 2 if unusable else int(failed)
