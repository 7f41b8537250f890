"""Judges one student, and keeps only what the class's tables need."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from checker.base.errors import JudgeError
from checker.base.files import made_distinct
from checker.base.records import Case, Report, Result, group_of, passed
from checker.grading.folder import PAGES
from checker.grading.students import NoProgram, Student, program_of
from checker.judging.judge import Settings, judge
from checker.judging.marks import points_earned
from checker.problem.loading import Problem
from checker.report.program_page import program_page, unjudged_page

NO_PROGRAM, JUDGE_FAULT = "NONE", "ERROR"  # in place of a verdict
PAGE_NAME_LENGTH = 50


@dataclass(frozen=True)
class Row:
    name: str
    page: str
    verdict: str
    note: str
    file: str = ""
    cases_passed: int = 0
    points: Mapping[str, int] = field(default_factory=dict)
    failed: tuple[str, ...] = ()

    @property
    def mark(self) -> int | None:
        """None if the judge could not do its job, which is no fault of the student's."""
        return None if self.verdict == JUDGE_FAULT else sum(self.points.values())


def page_names(students: Sequence[Student]) -> list[str]:
    stems = (
        re.sub(r"\W+", "-", s.name)[:PAGE_NAME_LENGTH].strip("-") or "student" for s in students
    )
    return [f"{PAGES}/{stem}.html" for stem in made_distinct(stems)]


def grade_student(
    problem: Problem, student: Student, page: str, cases: Sequence[Case], settings: Settings
) -> tuple[Row, str]:
    """The student's row and the text of their page.

    A time-out already costs a group its points, so the rest of that group is not run.
    """
    timed_out: set[str] = set()

    def on_result(result: Result) -> None:
        if result.verdict == "TLE":
            timed_out.add(group_of(result.name))

    try:
        source = program_of(student)
        report = judge(
            problem, source, cases, settings, on_result, lambda c: group_of(c.name) in timed_out
        )
    except (NoProgram, JudgeError) as error:
        verdict = NO_PROGRAM if isinstance(error, NoProgram) else JUDGE_FAULT
        row = Row(student.name, page, verdict, str(error))
        return row, unjudged_page(problem, student.name, row.note)
    row = Row(
        student.name,
        page,
        report.verdict,
        _note(report),
        source.name,
        passed(report.results),
        points_earned(problem, report, cases),
        tuple(result.name for result in report.results if result.verdict != "AC"),
    )
    return row, program_page("grade", problem, student.name, report, cases)


def _note(report: Report) -> str:
    if first := report.first_failure:
        return f"{first.name}: {first.message}"
    return "compile error" if report.verdict == "CE" else ""
