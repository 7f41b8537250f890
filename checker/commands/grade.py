"""`minejudge grade` grades a class, and writes a table of marks and a page for each student."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.text import counted, printable
from checker.commands.options import (
    declare_force,
    declare_problem,
    declare_settings,
    number,
    setting_words,
    settings_from,
)
from checker.grading.assignment import Assignment, Outcome, grade_assignment
from checker.grading.grade import Rules
from checker.grading.rows import JUDGE_FAULT
from checker.grading.sites import PLAIN, SITES
from checker.grading.students import Reading
from checker.grading.summary import class_summary
from checker.judging.marks import Marking
from checker.problem.loading import Problem, load_problem


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    declare_problem(parser)
    add("submissions", metavar="DIR", type=Path, help="a site's download, or any folder or zip")
    add("--out", metavar="DIR", type=Path, required=True, help="where to write the results")
    add("--no-hints", action="store_true", help="do not look for why a program fails")
    declare_settings(parser, parallel=True)
    declare_force(parser)

    add = parser.add_argument_group("reading the download").add_argument
    add("--file", metavar="PATTERN", help="which file to judge, of several programs")
    add(
        "--encoding",
        metavar="NAME",
        type=_encoding,
        help="of names and gradebooks that are not UTF-8",
    )
    add("--layout", choices=[*SITES, PLAIN], help="default: recognised from the names")
    add("--lone-folder", choices=["class", "student"], help="what a folder on its own is")

    add = parser.add_argument_group("marks").add_argument
    add("--marks", choices=["group", "case"], default="group", help="what earns points")
    add("--lenient", action="store_true", help="forgive white space and the exit status")
    add("--secret", metavar="TEXT", type=_secret, help="make fresh cases from this text")
    add(
        "--decisions", metavar="FILE", type=Path, help="your own marks, comments and files to judge"
    )
    add("--rejudge", action="store_true", help="judge everyone again, though nothing changed")

    add = parser.add_argument_group("back to the site").add_argument
    add("--gradebook", metavar="FILE", type=Path, help="the site's gradebook, to fill in a copy")
    add("--column", metavar="NAME", help="the column to fill; default: Grade")
    add("--out-of", metavar="N", type=number(float, 0.01, 10**6), help="its highest mark")


def run(arguments: Namespace) -> int:
    problem = load_problem(arguments.problem)
    if not arguments.gradebook and (arguments.column or arguments.out_of):
        raise JudgeError("--column and --out-of are about a gradebook: add --gradebook FILE")
    job = _assignment(arguments, problem)
    outcome = grade_assignment(job)
    _print_outcome(job, outcome)
    if faults := [row for row in outcome.rows if row.verdict == JUDGE_FAULT and row.mark is None]:
        raise JudgeError(f"{counted(len(faults), 'student')} left unmarked: {faults[0].note}")
    return 0


def _assignment(arguments: Namespace, problem: Problem) -> Assignment:
    download, out = arguments.submissions, arguments.out
    name = download.resolve().name.removesuffix(".zip")
    return Assignment(
        problem=problem,
        download=download,
        out=out,
        settings=settings_from(arguments, problem, download, out, need_sandbox=True),
        rules=Rules(
            Marking(by_case=arguments.marks == "case", lenient=arguments.lenient),
            arguments.file,
            bool(arguments.secret),
            out_of=arguments.out_of,
            setting_words=tuple(setting_words(arguments)),
        ),
        reading=Reading(name, problem.name, arguments.layout, arguments.lone_folder),
        options=arguments.compiler_options,
        secret=arguments.secret,
        hints=not arguments.no_hints,
        gradebook=arguments.gradebook,
        column=arguments.column,
        decisions=arguments.decisions,
        encoding=arguments.encoding,
        rejudge=arguments.rejudge,
        force=arguments.force,
    )


def _print_outcome(job: Assignment, outcome: Outcome) -> None:
    print(class_summary(job.problem, outcome.rows, job.scale))
    if waiting := [row for row in outcome.rows if row.review]:
        print(f"To review, {counted(len(waiting), 'student')}:")
    for row in waiting:
        print(printable(f"  {row.verdict} {row.name}: {row.review}"))
    for remark in outcome.remarks:
        print(printable(remark))
    *files, last = outcome.files
    print(printable(f"Wrote {', '.join(files)} and {last} in {job.out}"))


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"'{name}' is not an encoding, such as cp932 or gbk") from None
    return name


def _secret(text: str) -> str:
    if not text.strip():
        raise ArgumentTypeError("the text is empty")
    return text
