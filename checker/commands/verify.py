"""`minejudge verify`"""

from argparse import Namespace

from checker.parallel import usable_cpus
from checker.problem import bundled_names, load_problem
from checker.report.console import paint
from checker.text import printable
from checker.verify import verify


def run(arguments: Namespace) -> int:
    failed = False
    for problem in [load_problem(name) for name in arguments.problems or bundled_names()]:
        for checked, faults in verify(problem, usable_cpus()):
            status = paint("FAILED", "bad") if faults else paint("ok", "good")
            print(status, printable(f"{problem.name}: {checked}"), flush=True)
            for fault in faults:
                print(f"   {printable(fault)}")
            failed = failed or bool(faults)
    return 1 if failed else 0
