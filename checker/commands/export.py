"""`minejudge export` writes a problem for another judge, or as a handout for students."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from checker.base.console import note
from checker.base.text import counted, listed, printable
from checker.commands.options import declare_force, declare_problem
from checker.export.formats import make_export
from checker.export.kattis import Rights
from checker.export.writing import write_export
from checker.problem.loading import load_problem


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    declare_problem(parser)
    add(
        "--format",
        required=True,
        help="handout, kattis, mooshak, oj, or a problem's own, such as codesignal",
    )
    add("--out", metavar="PATH", type=Path, required=True, help="the file, zip or folder to write")
    add("--license", help="for kattis: the licence under which you share the package")
    add("--rights-owner", metavar="NAME", help="for kattis: who holds the rights")
    declare_force(parser)


def run(arguments: Namespace) -> int:
    problem = load_problem(arguments.problem)
    rights = Rights(arguments.license, arguments.rights_owner)
    export = make_export(problem, arguments.format, arguments.out, rights)
    files, removed = export.files, write_export(problem, arguments.format, export, arguments.force)
    written = min(files) if len(files) == 1 else f"{counted(len(files), 'file')} in {arguments.out}"
    print(printable(f"Wrote {written}"), flush=True)
    if removed:
        note(f"removed, as they are no part of the export now: {listed(map(str, removed))}")
    for difference in export.notes:
        note(difference)
    return 0
