"""Grades one assignment. `grade_assignment` has the steps, from the download to the files."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.places import BUNDLE
from checker.base.records import Case
from checker.base.text import counted
from checker.execute.own_options import OwnOptions
from checker.grading.class_page import class_page
from checker.grading.decisions import with_decisions
from checker.grading.feedback import FEEDBACK, feedback_remarks, write_feedback
from checker.grading.folder import (
    PAGES,
    SOURCES,
    TABLE,
    Memory,
    check_apart,
    results_folder,
    write_result,
)
from checker.grading.grade import FRESH_CASES, Rules, page_names
from checker.grading.gradebook import Gradebook, read_gradebook
from checker.grading.grades_csv import free_review_name, review_csv
from checker.grading.keeping import (
    Keeper,
    code_key,
    kept_secret_cases,
    remembered,
    shared_key,
    to_remember,
)
from checker.grading.rows import Row, Scale
from checker.grading.secret import secret_cases
from checker.grading.students import Reading, Student, find_students
from checker.grading.summary import class_remarks
from checker.grading.whole_class import grade_class
from checker.handin.listing import list_handins
from checker.handin.program import Choose, chooser
from checker.hints.find import Hinter
from checker.judging.judge import Settings
from checker.judging.marks import rules_of
from checker.problem.cases import promised_cases
from checker.problem.loading import Problem

CLASS_PAGE = "index.html"


@dataclass(frozen=True)
class Assignment:
    """What the teacher asked for. docs/grading.md explains each option."""

    problem: Problem
    download: Path
    out: Path
    settings: Settings
    rules: Rules
    reading: Reading
    options: OwnOptions
    secret: str | None
    hints: bool
    gradebook: Path | None
    column: str | None
    decisions: Path | None
    encoding: str | None
    rejudge: bool
    force: bool

    @property
    def scale(self) -> Scale:
        return self.rules.scale(self.problem)

    @property
    def teachers_paths(self) -> set[Path]:
        """These are neither a student's nor the problem's, wherever they lie."""
        return {path.resolve() for path in (self.out, self.gradebook, self.decisions) if path}


@dataclass(frozen=True)
class Outcome:
    rows: Sequence[Row]
    remarks: Sequence[str]
    files: Sequence[str]  # the names of those written


def grade_assignment(job: Assignment) -> Outcome:
    """Grade the class. All that the teacher gave is checked before anyone is judged."""
    problem, remarks = job.problem, list[str]()
    choose = chooser(problem, job.settings.sandbox, job.options)
    _check_places(job)
    students, book = _with_their_rows(job, _students(job, remarks), choose, remarks)
    code = code_key(problem, {*job.teachers_paths, job.download.resolve()})
    cases = _cases(job, code)
    hinter = Hinter(problem, cases, job.settings, for_student=True, secret=bool(job.secret))
    choices = replace(job.rules, pattern=None, out_of=None), job.hints
    shared = shared_key(code, cases, job.settings, choices)

    files = _files_for(job, students, book)
    graded = [problem.name, str(job.download.resolve())]
    memory = Memory(job.out, teachers=job.decisions)
    with results_folder(
        job.out, [*page_names(students), *files], graded, job.force, memory
    ) as draft:
        earlier = {} if job.rejudge else remembered(memory.before.get("rows", ()))
        rules = replace(
            job.rules,
            add_hints=hinter.add_to if job.hints else None,
            choose=choose,
            keeper=Keeper(shared, earlier, memory),
        )
        copies = _may_copy_sources(job, remarks)
        rows = grade_class(problem, students, cases, job.settings, rules, draft, copies)
        remarks[:0] = _forgotten_decisions(memory, rows)
        remarks += class_remarks(rows, job.rules.pattern)
        files = _write_the_rest(job, draft, files, students, rows, book, remarks, memory)
        memory.after.update(rows=to_remember(rows), decided=[r.name for r in rows if r.decided])
    return Outcome(rows, remarks, files)


def _check_places(job: Assignment) -> None:
    check_apart(job.out, job.download)
    closed = [job.problem.folder / "given", job.download.resolve(), *job.teachers_paths]
    for opened, path in itertools.product(job.options.paths, [*closed, BUNDLE / "testdata"]):
        if path.is_relative_to(opened) or opened.is_relative_to(path):
            raise JudgeError(
                f"--compiler-options would let every student's program read {path}: "
                "put the headers in a folder of their own"
            )


def _students(job: Assignment, remarks: list[str]) -> list[Student]:
    entries = list_handins(job.download, job.encoding, note, job.teachers_paths)
    if not entries:
        raise JudgeError(f"{job.download} holds no submission")
    return find_students(entries, replace(job.reading, say=remarks.append))


def _with_their_rows(
    job: Assignment, students: list[Student], choose: Choose, remarks: list[str]
) -> tuple[list[Student], Gradebook | None]:
    """Return the students, each with their decision and any doubt about their gradebook row."""

    def gradebook() -> Gradebook | None:
        if not job.gradebook:
            return None
        return read_gradebook(job.gradebook, job.column, students, job.encoding)

    book = gradebook()
    if job.decisions:
        students = with_decisions(
            students, job.decisions, job.scale.out_of, choose, book, job.encoding, remarks.append
        )
        book = gradebook()  # as a decision may add a student
    doubts = book.match.doubts if book else {}
    return [replace(one, doubt=doubts.get(n, "")) for n, one in enumerate(students)], book


def _cases(job: Assignment, code: str) -> list[Case]:
    if not job.secret:
        return promised_cases(job.problem)
    if not job.settings.sandbox:  # a program could then read the cache
        return secret_cases(job.problem, job.secret)
    return kept_secret_cases(job.problem, job.secret, code)


def _files_for(job: Assignment, students: Sequence[Student], book: Gradebook | None) -> list[str]:
    """Return the names of the class's files. None may be a file that the teacher gave."""
    files = [TABLE, CLASS_PAGE]
    if job.gradebook:
        files.append(_gradebook_name(job.gradebook))
    if any(student.feedback for student in students) and not (book and book.by_team):
        files.append(FEEDBACK)  # for teams, the site would take a team's number for a person's
    if job.decisions and job.decisions.resolve() in ((job.out / n).resolve() for n in files):
        raise JudgeError(
            f"each run writes {job.decisions} anew: keep your decisions in another file"
        )
    return files


def _gradebook_name(gradebook: Path) -> str:
    return f"gradebook{gradebook.suffix or '.csv'}"


def _may_copy_sources(job: Assignment, remarks: list[str]) -> bool:
    folder = (job.out / SOURCES).resolve()
    if folder.is_file() or job.download.resolve().is_relative_to(folder):
        remarks.append(f"The programs were not copied, since {job.out / SOURCES} is yours.")
        return False
    return True


def _forgotten_decisions(memory: Memory, rows: Sequence[Row]) -> list[str]:
    now = {row.name for row in rows if row.decided}
    if not (gone := [name for name in memory.before.get("decided", ()) if name not in now]):
        return []
    return [
        f"The earlier results had your decisions for {counted(len(gone), 'student')}, and these do "
        f"not: {'; '.join(gone)}. Keep all your decisions in one file, and give it as --decisions."
    ]


def _write_the_rest(
    job: Assignment,
    draft: Path,
    files: Sequence[str],
    students: Sequence[Student],
    rows: Sequence[Row],
    book: Gradebook | None,
    remarks: list[str],
    memory: Memory,
) -> list[str]:
    """Write the files that are about the whole class, and return the names of all."""
    if book and job.gradebook:
        marks = [
            None if row.settled_mark is None else job.scale.of(row.settled_mark) for row in rows
        ]
        comments = [row.comment for row in rows]
        write_result(draft, _gradebook_name(job.gradebook), book.filled(marks, comments))
        remarks += book.remarks(marks, job.scale.out_of, comments)
    if FEEDBACK in files:
        write_feedback(draft, students, rows)
        remarks += feedback_remarks(students)
    if review := free_review_name(memory, rows):
        write_result(draft, review, review_csv(rows, by_id=not (book and book.by_team)))
    method = [rules_of(job.rules.marking), *[FRESH_CASES] * bool(job.secret)]
    if job.options.text:
        remarks.append(f"The C and C++ compilers were also given: {job.options.text}")
    page = class_page(job.problem, rows, remarks, method, job.scale)
    write_result(draft, CLASS_PAGE, page.encode())
    folders = [f"{PAGES}/", *[f"{SOURCES}/"] * bool(memory.staying or (draft / SOURCES).exists())]
    return [files[0], *filter(None, [review]), *files[1:], *folders]
