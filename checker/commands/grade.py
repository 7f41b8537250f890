"""`minejudge grade` grades a class, and writes a table of marks and a page for each student."""

import functools
import os
import shlex
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import fields, replace
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.text import counted, decode, printable
from checker.commands.options import (
    PROBLEM_HELP,
    declare_settings,
    number,
    setting_words,
    settings_from,
)
from checker.commands.parser import Parser
from checker.execute.own_options import read_options
from checker.execute.source import NO_OPTIONS
from checker.grading.assignment import Run, grade_assignment
from checker.grading.judgement import JUDGE_FAULT
from checker.grading.options import Options
from checker.grading.results.folder import OPTIONS, Results, open_results
from checker.grading.results.summary import class_summary
from checker.grading.results.writing import Outcome
from checker.grading.roster.sites import PLAIN, SITES
from checker.grading.start import start_of
from checker.problem.loading import load_problem


def declare(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [PROBLEM... DIR] --out RESULTS [options]"
    add = parser.add_argument
    # With nargs="?" or "*", an option could not come between PROBLEM and DIR.
    add("first", metavar="PROBLEM", help=f"{PROBLEM_HELP}; several for a lab").required = False
    add(
        "more", metavar="DIR", nargs="+", help="a site's download, or any folder or zip"
    ).required = False
    add(
        "--out",
        metavar="RESULTS",
        type=Path,
        required=True,
        help="the folder of results, which remembers the rest",
    )
    add("--rejudge", action="store_true", help="judge everyone again, though nothing changed")
    add("--force", action="store_true", help="replace edited files, typed marks and the secret")
    declare_settings(parser, parallel=True)

    add = parser.add_argument_group("reading the download").add_argument
    add("--file", metavar="[PROBLEM=]PATTERN", action="append", help="which file to judge")
    add("--encoding", metavar="NAME", type=_encoding, help="of names and tables that are not UTF-8")
    add("--layout", choices=[*SITES, PLAIN], help="default: recognised from the names")
    add("--lone-folder", choices=["class", "student"], help="what a folder on its own is")

    add = parser.add_argument_group("marks and pages").add_argument
    add("--marks", choices=["group", "case"], help="what earns points; default: the statement's")
    add("--lenient", action="store_true", help="forgive white space and the exit status")
    add("--secret", metavar="TEXT", type=_secret, help="make fresh cases from this text")
    add("--public-cases", action="store_true", help="mark on the stored cases, not fresh ones")
    add("--show-case", action="store_true", help="show each student one hidden case that fails")
    add("--no-hints", action="store_true", help="do not look for why a program fails")
    add(
        "--decisions",
        metavar="FILE",
        type=Path,
        action="append",
        help="your own marks, comments and files to judge",
    )

    add = parser.add_argument_group("back to the site").add_argument
    add("--gradebook", metavar="FILE", type=Path, help="the site's gradebook, to fill in a copy")
    add("--column", metavar="NAME", help="the column to fill; default: Grade")
    add(
        "--out-of",
        metavar="N",
        type=number(float, 0.01, 10**6),
        help="the highest mark; default: the gradebook's",
    )


def run(arguments: Namespace) -> int:
    if arguments.secret and arguments.public_cases:
        raise JudgeError("--secret makes fresh cases, so it cannot go with --public-cases")
    typed, out = _options(arguments), arguments.out
    with open_results(out, arguments.force) as results:
        start = start_of(typed, _remembered(results, typed), arguments.secret, results)
        options = start.options
        chosen = Namespace(**vars(options), jobs=arguments.jobs)
        chosen.compiler_options = options.compiler_options or NO_OPTIONS
        private = (
            options.download,
            *options.teachers_paths(out),
            *(p.folder for p in options.problems),
        )
        settings = [settings_from(chosen, p, *private, need_sandbox=True) for p in options.problems]
        this_run = Run(settings, setting_words(chosen), arguments.rejudge)
        outcome = grade_assignment(start, this_run, results)
    _print_outcome(outcome, out)
    if faults := [row for row in outcome.rows if row.verdict == JUDGE_FAULT and row.points is None]:
        raise JudgeError(f"{counted(len(faults), 'student')} left unmarked. {faults[0].review}")
    return 0


def _options(arguments: Namespace) -> Options:
    values = {field.name: getattr(arguments, field.name) for field in fields(Options)[2:]}
    values |= {name: tuple(values[name] or ()) for name in ("file", "decisions")}
    if values["compiler_options"] is NO_OPTIONS:
        values["compiler_options"] = None
    if arguments.first is None:
        return Options(**values)
    *problems, download = _places(arguments)
    return Options(tuple(map(load_problem, problems)), Path(download), **values)


def _places(arguments: Namespace) -> list[str]:
    if not arguments.more:
        raise JudgeError("give both PROBLEM and DIR, or neither if --out remembers them")
    return [arguments.first, *arguments.more]


def _remembered(results: Results, typed: Options) -> Options:
    """Read the folder's assignment.txt, which holds the arguments of this very command."""
    out, path = results.out, results.out / OPTIONS
    if OPTIONS not in results.read:
        return Options()

    def from_here(text: str) -> Path:
        whole = Path(os.path.normpath(out.resolve() / os.path.expanduser(text)))
        return whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole

    parser = Parser(prog="minejudge grade", allow_abbrev=False, add_help=False)
    declare(parser)
    parser.register("type", Path, from_here)
    parser.register("type", read_options, functools.partial(read_options, folder=out))
    text = decode(path.read_bytes(), path)
    try:
        arguments = parser.parse_args([*shlex.split(text, comments=True), "--out", "."])
        if arguments.secret or arguments.force or arguments.rejudge or arguments.jobs:
            raise JudgeError("--secret, --force, --rejudge and --jobs cannot be remembered here")
        *problems, download = _places(arguments)
        problems = [os.path.join(".", from_here(w)) if "/" in w else w for w in problems]
        arguments.first = None
        # Those that are typed take their place, so these may well be gone.
        loaded = typed.problems or tuple(map(load_problem, problems))
        return replace(_options(arguments), problems=loaded, download=from_here(download))
    except (JudgeError, ValueError) as error:
        raise JudgeError(f"{path}: {error}") from None


def _print_outcome(outcome: Outcome, out: Path) -> None:
    lines = [class_summary(outcome.rows, outcome.scale)]
    if outcome.changes:
        lines += ["Since the last run:", *(f"  {change}" for change in outcome.changes)]
    if waiting := [row for row in outcome.rows if row.review]:
        lines.append(f"To review, {counted(len(waiting), 'student')}:")
        lines += [f"  {row.student.name}: {row.review}" for row in waiting]
        lines.append(
            f"To settle one, fill in a mark or a file in {out / 'review.csv'}, and grade again."
        )
    *files, last = outcome.files
    for line in (*lines, *outcome.remarks, f"Wrote {', '.join(files)} and {last} in {out}"):
        print(printable(line))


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
