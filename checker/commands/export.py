"""`minejudge export`"""

from argparse import Namespace

from checker.base.files import check_writable, write_files
from checker.base.text import counted, printable
from checker.export.formats import export_files
from checker.export.kattis import Rights
from checker.problem.loading import load_problem


def run(arguments: Namespace) -> int:
    problem = load_problem(arguments.problem)
    rights = Rights(arguments.license, arguments.rights_owner)
    files = export_files(problem, arguments.format, arguments.out, rights)
    check_writable(files, arguments.force)
    write_files(files)
    written = min(files) if len(files) == 1 else f"{counted(len(files), 'file')} in {arguments.out}"
    print(printable(f"Wrote {written}"))
    return 0
