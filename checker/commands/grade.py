"""`minejudge grade` grades a class, and writes a table of marks and a page for each student."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.text import counted, printable
from checker.commands.options import (
    declare_force,
    declare_problem,
    declare_settings,
    number,
    settings_from,
)
from checker.grading.class_page import class_page
from checker.grading.feedback import FEEDBACK, feedback_remarks, write_feedback
from checker.grading.folder import PAGES, SOURCES, TABLE, check_apart, results_folder, write_result
from checker.grading.grade import FRESH_CASES, JUDGE_FAULT, NO_PROGRAM, Row, Rules, page_names
from checker.grading.gradebook import read_gradebook
from checker.grading.secret import secret_cases
from checker.grading.sites import PLAIN, SITES
from checker.grading.students import Reading, Student, find_students
from checker.grading.summary import class_remarks, class_summary
from checker.grading.whole_class import grade_class
from checker.handin.listing import list_handins
from checker.hints.find import Hinter
from checker.judging.marks import Marking, rules_of
from checker.problem.cases import promised_cases
from checker.problem.loading import Problem, load_problem

CLASS_PAGE = "index.html"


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

    add = parser.add_argument_group("back to the site").add_argument
    add("--gradebook", metavar="FILE", type=Path, help="the site's gradebook, to fill in a copy")
    add("--column", metavar="NAME", help="the column to fill; default: Grade")
    add("--out-of", metavar="N", type=number(float, 0.01, 10**6), help="its highest mark")


def run(arguments: Namespace) -> int:
    problem = load_problem(arguments.problem)
    handins, out = arguments.submissions, arguments.out
    if not arguments.gradebook and (arguments.column or arguments.out_of):
        raise JudgeError("--column and --out-of are about a gradebook: add --gradebook FILE")
    check_apart(out, handins)
    remarks: list[str] = []
    students = _students(arguments, problem, remarks)
    book = arguments.gradebook and read_gradebook(
        arguments.gradebook, arguments.column, students, arguments.encoding
    )
    settings = settings_from(arguments, problem, handins, out, need_sandbox=True)
    cases = secret_cases(problem, arguments.secret) if arguments.secret else promised_cases(problem)
    rules = Rules(
        Marking(by_case=arguments.marks == "case", lenient=arguments.lenient),
        arguments.file,
        bool(arguments.secret),
        None if arguments.no_hints else Hinter(problem, cases, settings).add_to,
    )

    files = [TABLE, CLASS_PAGE]
    if book:
        files.append(book_name := f"gradebook{arguments.gradebook.suffix or '.csv'}")
    if any(student.feedback for student in students) and not (book and book.by_team):
        files.append(FEEDBACK)
        remarks += feedback_remarks(students)
    copy_sources = not ((out / SOURCES).is_file() or _is_inside(handins, out / SOURCES))
    if not copy_sources:
        remarks.append(f"The programs were not copied, since {out / SOURCES} is yours.")

    graded = [problem.name, str(handins.resolve())]
    with results_folder(out, [*page_names(students), *files], graded, arguments.force) as draft:
        rows = grade_class(problem, students, cases, settings, rules, draft, copy_sources)
        remarks += class_remarks(rows, arguments.file)
        if book:
            out_of = arguments.out_of or problem.full_mark
            marks = [row.mark and row.mark * out_of / problem.full_mark for row in rows]
            write_result(draft, book_name, book.filled(marks))
            remarks += book.remarks(marks, out_of)
        if FEEDBACK in files:
            write_feedback(draft, students, rows)
        method = [rules_of(rules.marking), *([FRESH_CASES] if rules.secret else [])]
        write_result(draft, CLASS_PAGE, class_page(problem, rows, [*method, *remarks]).encode())
        files += [f"{folder}/" for folder in (PAGES, SOURCES) if (draft / folder).exists()]

    _print_outcome(problem, rows, remarks)
    print(printable(f"Wrote {', '.join(files[:-1])} and {files[-1]} in {out}"))
    if faults := [row for row in rows if row.verdict == JUDGE_FAULT]:
        raise JudgeError(f"{counted(len(faults), 'student')} left unmarked: {faults[0].note}")
    return 0


def _students(arguments: Namespace, problem: Problem, remarks: list[str]) -> list[Student]:
    """Return the students, and add to `remarks` how the download was read."""
    handins = arguments.submissions
    skipped = {path.resolve() for path in (arguments.out, arguments.gradebook) if path}
    entries = list_handins(handins, arguments.encoding, note, skipped)
    if not entries:
        raise JudgeError(f"{handins} holds no submission")
    name = handins.resolve().name.removesuffix(".zip")
    reading = Reading(name, problem.name, arguments.layout, arguments.lone_folder, remarks.append)
    return find_students(entries, reading)


def _print_outcome(problem: Problem, rows: Sequence[Row], remarks: Sequence[str]) -> None:
    print(class_summary(problem, rows))
    for row in rows:
        if row.verdict in (NO_PROGRAM, JUDGE_FAULT):
            print(printable(f"  {row.verdict} {row.name}: {row.note}"))
    for remark in remarks:
        print(printable(remark))


def _is_inside(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())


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
