"""Judges one student, and keeps only what the class's tables need."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from checker.base.errors import JudgeError
from checker.base.files import made_distinct
from checker.base.records import Case, Report, passed
from checker.execute.source import Source
from checker.grading.copies import fingerprint
from checker.grading.failures import failure_of
from checker.grading.folder import PAGES
from checker.grading.keeping import Keeper
from checker.grading.near_misses import near_miss
from checker.grading.review import settled
from checker.grading.rows import JUDGE_FAULT, NO_PROGRAM, Row, Scale
from checker.grading.student_page import details_of, student_page
from checker.grading.students import Student
from checker.handin.errors import NoProgram, SeveralPrograms
from checker.handin.program import Choose, chooser
from checker.judging.judge import Settings, judge
from checker.judging.marks import Marking, TimeOuts, as_marked, mark_of
from checker.problem.loading import Problem

PAGE_NAME_LENGTH = 50
FRESH_CASES = "All the cases but the samples were made afresh for this marking."


@dataclass(frozen=True)
class Rules:
    """What the teacher chose for the whole class."""

    marking: Marking = field(default_factory=Marking)
    pattern: str | None = None  # for the name of the file where a program starts
    secret: bool = False  # whether the cases are fresh ones
    add_hints: Callable[[Report, Source], Report] | None = None
    out_of: float | None = None  # the gradebook's highest mark
    setting_words: tuple[str, ...] = ()  # the options that a student needs to get the same verdict
    choose: Choose | None = None
    keeper: Keeper | None = None

    def scale(self, problem: Problem) -> Scale:
        return Scale(problem.full_mark, self.out_of or problem.full_mark)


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
    """Return the student's row and the text of their page. `on_program` gets what is judged.

    Whatever goes wrong becomes this row, so that it cannot stop the rest of the class.
    """
    rules, details = rules or Rules(), ""
    choose = rules.choose or chooser(problem, settings.sandbox)
    try:
        chosen = student.decision and student.decision.program
        source = replace(chosen or choose(student.files, rules.pattern), folder="")
        on_program(source)
        key = rules.keeper.key_for(student, source) if rules.keeper else ""
        kept = rules.keeper and rules.keeper.kept(key)
        row, details = kept or _judged(problem, source, cases, settings, rules)
        row = replace(row, key=key, file=_name_in_download(student, source))
    except NoProgram as error:
        row = Row("", "", NO_PROGRAM, str(error), has_several=isinstance(error, SeveralPrograms))
    except Exception as error:
        cause = str(error) if isinstance(error, JudgeError) else f"{type(error).__name__}: {error}"
        row, details = Row("", "", JUDGE_FAULT, cause), ""
    row = replace(row, name=student.name, page=page, id=student.id, late=student.late)
    row = settled(row, student.decision, student.doubt, rules.scale(problem))
    return row, student_page(problem, row, student.decision, rules.scale(problem), details)


def _judged(
    problem: Problem, source: Source, cases: Sequence[Case], settings: Settings, rules: Rules
) -> tuple[Row, str]:
    """Return what is known of the program, whoever's it is, and the details for their page."""
    marking, time_outs = rules.marking, TimeOuts(rules.marking)
    report = judge(
        problem, source, cases, settings, time_outs.record, time_outs.should_skip, marking.passes
    )
    mark = mark_of(problem, report, cases, marking)
    if rules.secret:
        mark = replace(mark, method=f"{mark.method} {FRESH_CASES}")
    kinder = {
        "--marks case": replace(marking, by_case=True),
        "--lenient": replace(marking, lenient=True),
    }
    marked = as_marked(report, marking)
    nearly = near_miss(problem, source, marked)
    if rules.add_hints and marked.verdict != "AC":
        marked = rules.add_hints(marked, source)
    row = Row(
        name="",
        page="",
        verdict=report.verdict,
        note=_note(report),
        cases_passed=passed(marked.results),
        points=mark.points,
        failed=tuple(result.name for result in marked.results if result.verdict != "AC"),
        fingerprint=fingerprint(source),
        failure=failure_of(marked),
        helped_by=tuple(
            flag
            for flag, kind in kinder.items()
            if mark_of(problem, report, cases, kind).total > mark.total
        ),
        near_miss=nearly,
    )
    return row, details_of(problem, source, marked, cases, mark, rules.secret, rules.setting_words)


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
