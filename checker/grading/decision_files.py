"""Reads the rows of the teacher's decisions. A misspelt heading is refused."""

import contextlib
import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.grading.gradebook.book import number_in
from checker.grading.gradebook.matching import HEADING_ROWS, folded
from checker.grading.gradebook.sheet import Sheet, read_sheet
from checker.grading.options import path_from
from checker.grading.results.folder import DECIDED, REVIEW
from checker.grading.storing import digest
from checker.handin.errors import NoProgram

COLUMNS = ("student", "problem", "file", "mark", "adjust", "comment")


@dataclass(frozen=True, slots=True)
class Entered:
    """A row that decides something, as it was typed."""

    path: Path
    line: int
    key: str  # the same in every run, for as long as its file and its cells are
    is_review: bool  # it was filled in in review.csv
    student: str
    problem: str
    file: str
    mark: str
    adjust: str
    comment: str

    @property
    def where(self) -> str:
        return f"{self.path}, line {self.line}"

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, NoProgram, JudgeError) as error:
            raise JudgeError(f"{self.where}: {error}") from error


def read_decisions(path: Path, out: Path, encoding: str | None) -> list[Entered]:
    """Return the rows that decide something.

    A file in `out` that is not there yet is review.csv, under the name that this run will give it.
    """
    is_review = path.parent.resolve() == out.resolve() and path.match(DECIDED.format("*"))
    name, path = path_from(out, path), path if path.exists() or not is_review else out / REVIEW
    sheet = read_sheet(path, encoding, heading=COLUMNS[0])
    tops = [list(map(folded, sheet.values(row))) for row in range(len(sheet.rows[:HEADING_ROWS]))]
    top = max(range(len(tops)), key=lambda row: len({*COLUMNS} & {*tops[row]}), default=0)
    if not tops or COLUMNS[0] not in tops[top]:
        raise JudgeError(
            f"{path} has no column 'student'. Its first line should be like: "
            "student,file,mark,adjust,comment"
        )
    headings = tops[top]
    rows = [
        r for r in range(top + 1, len(sheet.rows)) if [*map(folded, sheet.values(r))] != headings
    ]
    _check_headings(sheet, headings, rows, f"{path}, line {sheet.rows[top].number}")

    entered = []
    for row in rows:
        values = sheet.values(row)
        cells = dict.fromkeys(COLUMNS, "") | dict(zip(headings, values, strict=False))
        typed = [cells[column] for column in COLUMNS]
        if not any(typed[2:]):
            continue
        if not "".join(typed).isascii():
            sheet.require_text()
        one = Entered(path, sheet.rows[row].number, digest(name, typed), is_review, *typed)
        may_be_one_number = one.mark.isdigit() and one.adjust.isdigit()
        if any(values[len(headings) :]) or (values[len(headings) :] and may_be_one_number):
            raise JudgeError(
                f"{one.where}: the row has more cells than there are columns. "
                f"Put quotes around a cell that holds '{sheet.separator}'"
            )
        entered.append(one)
    return entered


def _check_headings(sheet: Sheet, headings: Sequence[str], rows: Sequence[int], where: str) -> None:
    has_marks = "mark" in headings or "adjust" in headings
    for column, heading in enumerate(headings):
        if heading in COLUMNS:
            if headings.count(heading) > 1:
                raise JudgeError(f"{where}: two columns are called '{heading}'")
            continue
        cells = [cell for row in rows if (cell := sheet.value(row, column))]
        meant = difflib.get_close_matches(heading, COLUMNS[1:], 1, cutoff=0.75)
        if not has_marks and any(number_in(cell.rstrip("% ")) is not None for cell in cells):
            meant = meant or ["mark"]
        if cells and meant:
            raise JudgeError(
                f"{where}: the column '{heading}' would be ignored. "
                f"Call it '{meant[0]}' if that is what it holds, and otherwise remove it"
            )
