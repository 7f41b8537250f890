"""grades.csv, for spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable

from checker.base.text import printable
from checker.grading.grade import Row
from checker.problem.loading import Problem

# Where a formula could start: at a cell's start, or after a semicolon, at which the
# spreadsheets of some countries split a line.
FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')


def grades_csv(problem: Problem, rows: Iterable[Row]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["name", "verdict", "mark", *problem.points, "cases_passed", "file", "note"])
    for row in rows:
        points = ["" if row.mark is None else row.points.get(group, 0) for group in problem.points]
        described = [row.cases_passed, _as_text(row.file), _as_text(row.note)]
        writer.writerow([_as_text(row.name), row.verdict, row.mark, *points, *described])
    return text.getvalue().encode("utf-8-sig")


def _as_text(value: str) -> str:
    return FORMULA_START.sub(r"\1'", printable(value))
