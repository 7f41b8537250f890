"""Reads the rows of the teacher's decisions. A misspelt heading is refused."""

import contextlib
import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.text import listed
from checker.execute.cache import digest
from checker.grading.gradebook.book import number_in
from checker.grading.gradebook.matching import HEADING_ROWS, folded
from checker.grading.gradebook.sheet import Sheet, read_sheet
from checker.grading.results.folder import DECIDED, REVIEW
from checker.handin.errors import NoProgram

COLUMNS = ("student", "problem", "file", "mark", "adjust", "comment")
REVIEW_COLUMNS = ("name", "reason", "earned", "decided")  # which review.csv has too, to be read


@dataclass(frozen=True, slots=True)
class Entered:
    """A row that decides something, as it was typed."""

    path: Path
    line: int
    key: str  # stands for its cells. A row of a review is always a new one, whatever it says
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

    @property
    def reach(self) -> int:
        """How much of an earlier decision it replaces: all from its first filled cell on."""
        cells = self.comment, self.adjust, self.mark, self.file
        return max(place for place, cell in enumerate(cells) if cell)

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, NoProgram, JudgeError) as error:
            raise JudgeError(f"{self.where}: {error}") from error


def read_decisions(path: Path, out: Path, encoding: str | None) -> tuple[list[Entered], list[str]]:
    """Return the rows that decide something, and remarks on what is passed over.

    A file in `out` that is not there yet is review.csv, under the name that this run will give it.
    """
    is_review = path.parent.resolve() == out.resolve() and path.match(DECIDED.format("*"))
    origin = path.name if is_review else ""
    if is_review and not path.exists():
        path = out / REVIEW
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
    ignored = _ignored_columns(sheet, headings, rows, f"{path}, line {sheet.rows[top].number}")

    entered = []
    for row in rows:
        values = sheet.values(row)
        cells = dict.fromkeys(COLUMNS, "") | dict(zip(headings, values, strict=False))
        typed = [cells[column] for column in COLUMNS]
        if not any(typed[2:]):
            continue
        if not "".join(typed).isascii():
            sheet.require_text()
        meant = typed[:-1] if any(typed[2:-1]) else typed  # mending a comment is no new mark
        one = Entered(path, sheet.rows[row].number, digest(origin, meant), is_review, *typed)
        may_be_one_number = one.mark.isdigit() and one.adjust.isdigit()
        if any(values[len(headings) :]) or (values[len(headings) :] and may_be_one_number):
            raise JudgeError(
                f"{one.where}: the row has more cells than there are columns. "
                f"Put quotes around a cell that holds '{sheet.separator}'"
            )
        entered.append(one)
    remarks = [f"In {path}, these columns are ignored: {listed(ignored)}."] if ignored else []
    if not entered:
        remarks = [
            f"{path} decides nothing: no row has a file, a mark, an adjustment or a comment."
        ]
    return entered, remarks


def _ignored_columns(
    sheet: Sheet, headings: Sequence[str], rows: Sequence[int], where: str
) -> list[str]:
    """Return the other columns that hold something. Refuse one that may be meant as a known one."""
    has_marks, ignored = "mark" in headings or "adjust" in headings, []
    for column, heading in enumerate(headings):
        if heading in COLUMNS and headings.count(heading) > 1:
            raise JudgeError(f"{where}: two columns are called '{heading}'")
        cells = [cell for row in rows if (cell := sheet.value(row, column))]
        if heading in COLUMNS or not cells:
            continue
        meant = difflib.get_close_matches(heading, COLUMNS[1:], 1, cutoff=0.75)
        if not has_marks and any(number_in(cell.rstrip("% ")) is not None for cell in cells):
            meant = meant or ["mark"]
        if meant:
            raise JudgeError(
                f"{where}: the column '{heading}' would be ignored. "
                f"Call it '{meant[0]}' if that is what it holds, and otherwise remove it"
            )
        if heading not in REVIEW_COLUMNS:
            ignored.append(f"'{heading}'")
    return ignored
