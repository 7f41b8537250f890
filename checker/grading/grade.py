"""Judges one student, and keeps only what the class's tables need."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from checker.base.errors import JudgeError
from checker.base.files import made_distinct
from checker.base.records import SAMPLE, Case, Report, group_of
from checker.execute.source import Source
from checker.grading.copies import fingerprint
from checker.grading.failures import Failure, failure_of
from checker.grading.folder import PAGES
from checker.grading.students import Student, program_of
from checker.handin.errors import NoProgram
from checker.judging.judge import Settings, judge
from checker.judging.marks import Marking, TimeOuts, mark_of
from checker.problem.loading import Problem
from checker.report.program_page import program_page, unjudged_page
from checker.report.wording import repeat_command

NO_PROGRAM, JUDGE_FAULT = "NONE", "ERROR"  # in place of a verdict
PAGE_NAME_LENGTH = 50
FRESH_CASES = "All the cases but the samples were made afresh for this marking."


@dataclass(frozen=True)
class Rules:
    """What the teacher chose for the whole class."""

    marking: Marking = field(default_factory=Marking)
    pattern: str | None = None  # for the name of the file where a program starts
    secret: bool = False  # whether the cases are fresh ones
    add_hints: Callable[[Report, Source], Report] | None = None


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    page: str
    verdict: str
    note: str
    file: str = ""
    cases_passed: int = 0
    points: Mapping[str, float] = field(default_factory=dict)
    failed: tuple[str, ...] = ()
    id: str = ""
    late: bool = False
    same_as: str = ""
    fingerprint: str = ""
    failure: Failure | None = None
    helped_by: tuple[str, ...] = ()  # the flags, not given, that would each raise the mark

    @property
    def mark(self) -> float | None:
        """The total, or None if the judge failed, which is not the student's fault."""
        return None if self.verdict == JUDGE_FAULT else round(sum(self.points.values()), 2)


def page_names(students: Sequence[Student]) -> list[str]:
    """Return the path of each student's page.

    Where names would look alike, each gets the student's id or a hash of their whole name. So a
    page's name does not depend on who comes first.
    """
    stems = [_file_name(student.name) or "student" for student in students]
    uses = Counter(stem.casefold() for stem in stems)
    for index, student in enumerate(students):
        if uses[stems[index].casefold()] > 1:
            digest = hashlib.sha256(ascii(student.name).encode()).hexdigest()
            stems[index] += "-" + (_file_name(student.id)[:12] or digest[:6])
    return [f"{PAGES}/{stem}.html" for stem in made_distinct(stems)]


def grade_student(
    problem: Problem,
    student: Student,
    page: str,
    cases: Sequence[Case],
    settings: Settings,
    rules: Rules | None = None,
    on_program: Callable[[Source], None] = lambda source: None,
) -> tuple[Row, str]:
    """Return the student's row and the text of their page. `on_program` gets what is judged."""
    rules = rules or Rules()
    row = Row(student.name, page, NO_PROGRAM, "", id=student.id, late=student.late)
    time_outs = TimeOuts(rules.marking)
    try:
        source = program_of(student, rules.pattern, problem)
        on_program(source)
        report = judge(problem, source, cases, settings, time_outs.record, time_outs.should_skip)
    except (NoProgram, JudgeError) as error:
        verdict = NO_PROGRAM if isinstance(error, NoProgram) else JUDGE_FAULT
        row = replace(row, verdict=verdict, note=str(error))
        return row, unjudged_page(problem, student.name, row.note)
    if rules.add_hints and report.verdict != "AC":
        report = rules.add_hints(report, source)
    mark = mark_of(problem, report, cases, rules.marking)
    if rules.secret:
        mark = replace(mark, method=f"{mark.method} {FRESH_CASES}")
    kinder = {
        "--marks case": replace(rules.marking, by_case=True),
        "--lenient": replace(rules.marking, lenient=True),
    }
    row = replace(
        row,
        verdict=report.verdict,
        note=_note(report),
        file=_name_in_download(student, source),
        cases_passed=sum(map(rules.marking.passes, report.results)),
        points=mark.points,
        failed=tuple(result.name for result in report.results if not rules.marking.passes(result)),
        fingerprint=fingerprint(source),
        failure=failure_of(report),
        helped_by=tuple(
            flag
            for flag, marking in kinder.items()
            if mark_of(problem, report, cases, marking).total > mark.total
        ),
    )
    repeat = _repeat(problem, source, report, rules.secret)
    return row, program_page("grade", problem, student.name, report, cases, mark, repeat)


def _file_name(text: str) -> str:
    return re.sub(r"\W+", "-", text)[:PAGE_NAME_LENGTH].strip("-")


def _note(report: Report) -> str:
    if first := report.first_failure:
        return f"{first.name}: {first.message}"
    return "compile error" if report.verdict == "CE" else ""


def _name_in_download(student: Student, source: Source) -> str:
    """Return the program's file name. In Moodle's flat download, that has a long start."""
    tops = (entry.parts[0] for entry in student.files if not source.others)
    ending = f"_assignsubmission_file_{source.name}"
    return next((top for top in tops if top.endswith(ending)), source.name)


def _repeat(problem: Problem, source: Source, report: Report, secret: bool) -> str:
    """Return the command with which the student can run the case on their page again."""
    if not report.shown:
        return ""
    name = report.shown.case.name
    is_public = not secret or group_of(name) == SAMPLE
    return repeat_command(
        problem, "." if source.others else source.name, name if is_public else None
    )
