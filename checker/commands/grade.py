"""`minejudge grade` grades a class, and writes a table of marks and a page for each student."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from checker.base.console import Progress, note
from checker.base.errors import JudgeError
from checker.base.text import counted, printable
from checker.commands.options import declare_force, declare_problem, declare_settings, settings_from
from checker.execute.parallel import parallel_map
from checker.grading.class_page import class_page, class_summary
from checker.grading.folder import check_apart, results_folder
from checker.grading.grade import JUDGE_FAULT, NO_PROGRAM, Row, grade_student, page_names
from checker.grading.grades_csv import grades_csv
from checker.grading.handins import list_handins
from checker.grading.students import Student, find_students
from checker.problem.cases import promised_cases
from checker.problem.loading import load_problem


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    declare_problem(parser)
    add("submissions", metavar="DIR", type=Path, help="a folder or zip, one entry for each student")
    add("--out", metavar="DIR", type=Path, required=True, help="where to write the results")
    declare_settings(parser, parallel=True)
    declare_force(parser)


def run(arguments: Namespace) -> int:
    problem = load_problem(arguments.problem)
    handins, out = arguments.submissions, arguments.out
    check_apart(out, handins)
    students = find_students(list_handins(handins))
    if not students:
        raise JudgeError(f"{handins} holds no submission")
    settings = settings_from(arguments, problem, handins, out, need_sandbox=True)
    cases, pages = promised_cases(problem), page_names(students)
    done: list[Row] = []

    names = [*pages, "index.html", "grades.csv"]
    graded = [problem.name, str(handins.resolve())]
    with results_folder(out, names, graded, arguments.force) as draft:

        def grade(student_and_page: tuple[Student, str]) -> Row:
            student, page = student_and_page
            row, text = grade_student(problem, student, page, cases, replace(settings, jobs=1))
            (draft / page).write_bytes(text.encode())
            done.append(row)
            progress.step()
            return row

        try:
            with Progress("grading", len(students)) as progress:
                rows = parallel_map(grade, list(zip(students, pages, strict=True)), settings.jobs)
        except KeyboardInterrupt:
            (draft / "grades.csv").write_bytes(grades_csv(problem, done))
            note(f"the results of {counted(len(done), 'student')} so far are in {draft}")
            raise
        (draft / "grades.csv").write_bytes(grades_csv(problem, rows))
        (draft / "index.html").write_bytes(class_page(problem, rows).encode())

    print(class_summary(problem, rows))
    for row in rows:
        if row.verdict in (NO_PROGRAM, JUDGE_FAULT):
            print(printable(f"  {row.verdict} {row.name}: {row.note}"))
    print(printable(f"Wrote grades.csv, index.html and students/ in {out}"))
    if faults := [row for row in rows if row.verdict == JUDGE_FAULT]:
        raise JudgeError(f"{counted(len(faults), 'student')} left unmarked: {faults[0].note}")
    return 0
