"""grades.csv and review.csv, for spreadsheets."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence

from checker.grading.decision_files import COLUMNS, REVIEW_COLUMNS
from checker.grading.gradebook.sheet import as_cell
from checker.grading.judgement import JUDGE_FAULT
from checker.grading.marks import Row
from checker.judging.marks import format_mark
from checker.problem.loading import Problem

LAST_COLUMNS = ("cases_passed", "file", "note", "id", "late", "same_as", "review", "decided")


def columns_of(problems: Sequence[Problem]) -> dict[str, int]:
    """Return what each part of a mark is worth: a lab's problems, or one problem's groups."""
    return {p.name: p.full_mark for p in problems} if problems[1:] else dict(problems[0].points)


def parts_of(row: Row, problems: Sequence[Problem]) -> list[float | None]:
    """Return the student's points in each of those parts."""
    return list(
        row.parts if problems[1:] else map(row.judgements[0].points.get, problems[0].points)
    )


def note_of(row: Row, problems: Sequence[Problem]) -> str:
    pairs = zip(problems, row.judgements, strict=True)
    return "; ".join(f"{p.name}: {j.note}" if problems[1:] else j.note for p, j in pairs if j.note)


def grades_csv(problems: Sequence[Problem], rows: Iterable[Row]) -> bytes:
    table = [["name", "verdict", "mark", *columns_of(problems), *LAST_COLUMNS]]
    for row in rows:
        parts = [part or 0 for part in parts_of(row, problems)]
        marks = list(map(format_mark, (sum(parts) if row.points is None else row.points, *parts)))
        if row.points is None and row.verdict == JUDGE_FAULT:
            marks = [""] * len(marks)
        student, passed = row.student, sum(j.cases_passed for j in row.judgements)
        files, late = "; ".join(j.file for j in row.judgements if j.file), "yes" * student.late
        texts = (
            files,
            note_of(row, problems),
            student.id,
            late,
            row.same_as,
            row.review,
            row.decided,
        )
        table.append([student.name, row.verdict, *marks, str(passed), *texts])
    return _csv(table)


def review_csv(rows: Sequence[Row], by_id: bool) -> bytes:
    """Return a decisions file with a row to fill in for each student under review."""
    columns = [name for name in COLUMNS if name != "problem" or rows[0].judgements[1:]]
    table = [[*columns, *REVIEW_COLUMNS]]
    uses = Counter(key for row in rows for key in {row.student.id, row.student.name})
    for row in rows:
        if row.review:
            name, number = row.student.name, row.student.id
            who = number if by_id and number and uses[number] == 1 else name
            earned = "" if row.earned is None else format_mark(row.earned)
            table.append([who, *[""] * len(columns[1:]), name, row.review, earned, row.decided])
    return _csv(table)


def _csv(table: Iterable[Iterable[str]]) -> bytes:
    """Return the table in UTF-8 with a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text).writerows(map(as_cell, cells) for cells in table)
    return text.getvalue().encode("utf-8-sig")
