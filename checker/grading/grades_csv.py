"""grades.csv, for spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable

from checker.base.text import printable
from checker.grading.grade import Row
from checker.judging.marks import written
from checker.problem.loading import Problem

# Where a formula could start: at a cell's start, or after a semicolon, at which the
# spreadsheets of some countries split a line.
FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')
LAST_COLUMNS = ("cases_passed", "file", "note", "id", "late", "same_as")


def grades_csv(problem: Problem, rows: Iterable[Row]) -> bytes:
    """Return the table in UTF-8 with a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["name", "verdict", "mark", *problem.points, *LAST_COLUMNS])
    for row in rows:
        marks = [""] * (1 + len(problem.points))
        if row.mark is not None:
            marks = [written(row.mark), *(written(row.points.get(g, 0)) for g in problem.points)]
        texts = [row.file, row.note, row.id, "yes" if row.late else "", row.same_as]
        writer.writerow(
            [_as_text(row.name), row.verdict, *marks, row.cases_passed, *map(_as_text, texts)]
        )
    return text.getvalue().encode("utf-8-sig")


def _as_text(value: str) -> str:
    return FORMULA_START.sub(r"\1'", printable(value))
