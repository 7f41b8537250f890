"""Grades every student, and writes each one's page and files as soon as they are done."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from checker.base.console import Progress, note
from checker.base.records import Case
from checker.base.text import counted
from checker.execute.parallel import parallel_map
from checker.execute.source import Source
from checker.grading.copies import same_programs, source_files
from checker.grading.folder import SOURCES, TABLE, write_result
from checker.grading.grade import Rules, grade_student, page_names
from checker.grading.grades_csv import grades_csv
from checker.grading.rows import Row
from checker.grading.students import Student
from checker.judging.judge import Settings
from checker.problem.loading import Problem


def grade_class(
    problem: Problem,
    students: Sequence[Student],
    cases: Sequence[Case],
    settings: Settings,
    rules: Rules,
    draft: Path,
    copy_sources: bool,
) -> list[Row]:
    """Return the students' rows, and write their pages, their sources and grades.csv in `draft`.

    Each student takes one job. After Ctrl-C, grades.csv holds those who are done.
    """
    done: list[Row] = []
    one_job = replace(settings, jobs=1)

    def grade(student_and_page: tuple[Student, str]) -> Row:
        student, page = student_and_page

        def copy(source: Source) -> None:
            if copy_sources:
                for path, data in source_files(source).items():
                    name = f"{SOURCES}/{PurePosixPath(page).stem}/{path}"
                    if not (rules.keeper and rules.keeper.memory.let_stay(name, data)):
                        write_result(draft, name, data)

        row, text = grade_student(problem, student, page, cases, one_job, rules, copy)
        write_result(draft, page, text.encode())
        done.append(row)
        progress.step()
        return row

    work = list(zip(students, page_names(students), strict=True))
    try:
        with Progress("grading", len(students)) as progress:
            rows = parallel_map(grade, work, settings.jobs)
    except KeyboardInterrupt:
        write_result(draft, TABLE, grades_csv(problem, done))
        note(f"the results of {counted(len(done), 'student')} so far are in {draft}")
        raise
    copies = same_programs(problem, [(row.name, row.fingerprint) for row in rows])
    rows = [replace(row, same_as=others) for row, others in zip(rows, copies, strict=True)]
    write_result(draft, TABLE, grades_csv(problem, rows))
    return rows
