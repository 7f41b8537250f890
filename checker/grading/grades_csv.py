"""grades.csv and review.csv, for spreadsheets."""

import csv
import io
import itertools
from collections import Counter
from collections.abc import Iterable, Sequence

from checker.grading.decisions import COLUMNS
from checker.grading.folder import Memory
from checker.grading.rows import Row
from checker.grading.sheet import as_cell
from checker.judging.marks import written
from checker.problem.loading import Problem

REVIEW = "review.csv"
LAST_COLUMNS = ("cases_passed", "file", "note", "id", "late", "same_as", "review", "decided")


def grades_csv(problem: Problem, rows: Iterable[Row]) -> bytes:
    table = [["name", "verdict", "mark", *problem.points, *LAST_COLUMNS]]
    for row in rows:
        marks = [""] * (1 + len(problem.points))
        if row.mark is not None:
            marks = [written(row.mark), *(written(row.points.get(g, 0)) for g in problem.points)]
        texts = [row.file, row.note, row.id, "yes" * row.late, row.same_as, row.review, row.decided]
        table.append([row.name, row.verdict, *marks, str(row.cases_passed), *texts])
    return _csv(table)


def review_csv(rows: Sequence[Row], by_id: bool) -> bytes:
    """Return a decisions file with a row to fill in for each student under review."""
    table = [[*COLUMNS, "name", "reason"]]
    uses = Counter(key for row in rows for key in {row.id, row.name})
    for row in rows:
        if row.review:
            has_own_id = by_id and row.id and uses[row.id] == 1
            blanks = [""] * len(COLUMNS[1:])
            table.append([row.id if has_own_id else row.name, *blanks, row.name, row.review])
    return _csv(table)


def free_review_name(memory: Memory, rows: Sequence[Row]) -> str | None:
    """Return where the list for review goes. A file that the teacher has used is theirs for good.

    There is no further file for a list that is empty.
    """
    names = itertools.chain([REVIEW], (f"review-{number}.csv" for number in itertools.count(2)))
    free = next(n for n in names if not (memory.out / n).exists() or memory.own_file(n))
    return free if free == REVIEW or any(row.review for row in rows) else None


def _csv(table: Iterable[Iterable[str]]) -> bytes:
    """Return the table in UTF-8 with a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text).writerows(map(as_cell, cells) for cells in table)
    return text.getvalue().encode("utf-8-sig")
