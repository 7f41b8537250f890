"""Fills in the marks and comments in the gradebook that the teacher downloaded from their site."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.text import counted
from checker.grading.matching import HEADING_ROWS, Match, folded, match_rows
from checker.grading.sheet import Sheet, as_cell, read_sheet
from checker.grading.sites import SITES
from checker.grading.students import Student
from checker.judging.marks import written

DEFAULT_COLUMN = "Grade"
MAXIMUM_ROW = "Points Possible"  # Canvas has a row for a column's highest mark, Moodle a column
MAXIMUM_HEADING, SCALE_HEADING = "Maximum Grade", "Scale"
FEEDBACK_HEADING = re.compile(r"(?i)feedback(?: comments?| to learner)?|comments?")
TRANSLATED_FEEDBACK = re.compile(r"(?i)feedback|[ck]omm?enta")  # for Moodle's last column


@dataclass(frozen=True)
class Gradebook:
    sheet: Sheet
    heading_row: int
    column: int  # the one to fill
    owners: Mapping[int, int]  # by row, the index of the student whose mark goes there
    absent: Sequence[str]  # the names of those who are only in the gradebook
    unlisted: Sequence[str]  # and of those in the download who have no row
    by_team: bool
    match: Match = field(default_factory=Match)
    is_moodle: bool = False

    @property
    def heading(self) -> str:
        return self.sheet.value(self.heading_row, self.column)

    def rows_called(self, name: str) -> list[int]:
        """Return the rows with this name or id. One member does not stand for a team."""
        return [
            row
            for row, person in self.match.people.items()
            if folded(name) in map(folded, (person.name, person.id, self._id_cell(row)))
            and not self.by_team
        ]

    def filled(self, marks: Sequence[float | None], comments: Sequence[str] = ()) -> bytes:
        """Return the file with the students' marks. A student without one keeps their cell.

        A comment goes after whatever is in its cell already.
        """
        point = "," if self._uses_decimal_commas() else "."
        cells = {
            (row, self.column): written(mark).replace(".", point)
            for row, mark in self._new_marks(marks).items()
        }
        for row, comment in self._new_comments(comments).items():
            before = self.sheet.text(row, column := self._feedback_column() or 0)
            cells[row, column] = f"{before} {comment}" if before else as_cell(comment)
        return self.sheet.with_cells(cells)

    def remarks(
        self, marks: Sequence[float | None], out_of: float, comments: Sequence[str] = ()
    ) -> Iterator[str]:
        """Yield what the teacher should know before uploading the file."""
        new = self._new_marks(marks)
        yield f"Filled in {counted(len(new), 'mark')} out of {written(out_of)} in '{self.heading}'."
        yield from self.misfits(out_of)
        old = {row: cell for row in self.owners if (cell := self.sheet.value(row, self.column))}
        if replaced := [
            f"{self._label(row)} from {cell} to {written(new[row])}"
            for row, cell in old.items()
            if row in new and _number(cell) != round(new[row], 2)
        ]:
            yield f"That changed the marks of: {'; '.join(replaced)}."
        if texts := [f"{self._label(row)} has {c}" for row, c in old.items() if _number(c) is None]:
            yield f"A cell that holds text stays, until you empty it: {'; '.join(texts)}."
        if (column := self._feedback_column()) is None:
            if any(comments):
                yield "The gradebook has no column for feedback, so comments are only on the pages."
        elif joined := [r for r in self._new_comments(comments) if self.sheet.value(r, column)]:
            names = "; ".join(map(self._label, joined))
            yield f"Your comment comes after the feedback that was there, for: {names}."
        if self.by_team:
            yield "The work is by teams, so every member has their team's mark."
        if self.absent:
            yield f"Only in the gradebook, and left as they were: {'; '.join(self.absent)}."

    def misfits(self, out_of: float) -> Iterator[str]:
        """Yield a warning if the site will not take marks on this scale for what they are."""
        stated = self._stated_maximum()
        if (most := _number(stated)) and most != out_of:
            yield (
                f"Do not upload it yet: the gradebook's marks are out of {written(most)}, and "
                f"these are out of {written(out_of)}. Add --out-of {written(most)}."
            )
        elif "\n" in stated or SCALE_HEADING in self.sheet.values(self.heading_row):
            yield (
                f"Do not upload it yet: '{self.heading}' takes the words of a scale, and these "
                "marks are numbers. Set the assignment to points, and download it again."
            )

    def _new_marks(self, marks: Sequence[float | None]) -> dict[int, float]:
        """Return the marks by row, but for the cells that hold text, such as EX for excused."""
        cells = {row: self.sheet.value(row, self.column) for row in self.owners}
        free = (row for row, cell in cells.items() if not cell or _number(cell) is not None)
        return {row: mark for row in free if (mark := marks[self.owners[row]]) is not None}

    def _new_comments(self, comments: Sequence[str]) -> dict[int, str]:
        """Return the comments by row, but for those that are in their cell already."""
        if not comments or (column := self._feedback_column()) is None:
            return {}
        wanted = {row: comments[student] for row, student in self.owners.items()}
        return {
            row: text for row, text in wanted.items() if text not in self.sheet.value(row, column)
        }

    def _id_cell(self, row: int) -> str:
        return self.sheet.value(row, self.match.id_column)

    def _label(self, row: int) -> str:
        return _label(self.match, row, self._id_cell(row))

    def _feedback_column(self) -> int | None:
        headings = self.sheet.values(self.heading_row)
        found = [column for column, text in enumerate(headings) if FEEDBACK_HEADING.fullmatch(text)]
        if self.is_moodle and not found and TRANSLATED_FEEDBACK.search(headings[-1]):
            found = [len(headings) - 1]
        found.sort(key=lambda column: not headings[column].lower().startswith("feedback"))
        return next((column for column in found if column != self.column), None)

    def _uses_decimal_commas(self) -> bool:
        """Go by the column's own numbers. Elsewhere, `1.2` may be the name of a section."""
        rows = range(self.heading_row + 1, len(self.sheet.rows))
        own = [self._stated_maximum(), *(self.sheet.value(row, self.column) for row in rows)]
        for cells in (own, [cell for row in rows for cell in self.sheet.values(row)]):
            points = [
                found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell))
            ]
            if points and cells is own:
                return points.count(",") > points.count(".")
        return "," in points

    def _stated_maximum(self) -> str:
        """Return what the file gives as the column's highest mark, if anything.

        Headings are translated, so it also goes by where Moodle and Canvas put that.
        """
        sheet, headings = self.sheet, list(map(folded, self.sheet.values(self.heading_row)))
        if found := re.search(r"\[[^]:]*: (?:up to )?([\d.,]+)", self.heading):
            return found[1]
        if folded(MAXIMUM_HEADING) in headings:
            return sheet.value(min(self.owners), headings.index(folded(MAXIMUM_HEADING)))
        if self.is_moodle:
            beside = {sheet.text(row, self.column + 1).strip() for row in self.match.people}
            return beside.pop() if len(beside) == 1 else ""
        above = range(self.heading_row + 1, min(self.match.people, default=0))
        rows = [*(r for r in range(len(sheet.rows)) if MAXIMUM_ROW in sheet.values(r)), *above]
        return next(filter(_number, (sheet.value(row, self.column) for row in rows)), "")


def read_gradebook(
    path: Path, heading: str | None, students: Sequence[Student], encoding: str | None = None
) -> Gradebook:
    """Read the file and find each student's row, so that a wrong file is refused before grading."""
    sheet = read_sheet(path, encoding)
    heading_row, column = _find_column(path, sheet, heading)
    headings = sheet.values(heading_row)
    rows = [
        row
        for row in range(heading_row + 1, len(sheet.rows))
        if MAXIMUM_ROW not in sheet.values(row) and sheet.values(row) != headings
    ]
    columns = [{row: sheet.value(row, c) for row in rows} for c in range(len(headings) + 1)]
    try:
        match = match_rows(headings, columns, students)
    except JudgeError as error:
        raise JudgeError(f"{path}: {error}") from None
    if not match.owners:
        raise JudgeError(
            f"none of the students is in {path}: for {students[0].name}, {match.doubts[0]}. "
            "Is it the gradebook of this assignment?"
        )
    if column == match.id_column:
        raise JudgeError(f"the column '{headings[column]}' of {path} holds the students' ids")
    named = {folded(text) for student in students for text in (student.id, student.name) if text}
    absent = [
        _label(match, row, columns[match.id_column][row])
        for row, person in match.people.items()
        if row not in match.owners
        and (match.by_team or folded(person.id or person.name) not in named)
    ]
    unlisted = [students[index].name for index in match.doubts]
    is_moodle = any(student.site is SITES["moodle"] for student in students)
    return Gradebook(
        sheet, heading_row, column, match.owners, absent, unlisted, match.by_team, match, is_moodle
    )


def _find_column(path: Path, sheet: Sheet, heading: str | None) -> tuple[int, int]:
    """Return where the heading is. What Canvas and Blackboard add after a title may be left out.

    A title above the headings may name the column too. Headings are the row with the most words.
    """
    wanted = " ".join((heading or DEFAULT_COLUMN).split())
    alike = re.compile(rf"(?i){re.escape(wanted)}(?: \(\d+\)| \[.*)?")
    rows = [sheet.values(row) for row in range(min(HEADING_ROWS, len(sheet.rows)))]
    words = [sum(bool(cell) and _number(cell) is None for cell in cells) for cells in rows]
    found = [row for row, cells in enumerate(rows) if any(map(alike.fullmatch, cells))]
    row = max(found, key=lambda row: (words[row], sum(map(bool, rows[row]))), default=0)
    if found and words[row] > 1 and not _is_a_title(rows, words, row):
        columns = [column for column, cell in enumerate(rows[row]) if cell == wanted]
        columns = columns or [c for c, cell in enumerate(rows[row]) if alike.fullmatch(cell)]
        if len(columns) > 1:
            named = ", ".join(f"'{rows[row][column]}'" for column in columns)
            raise JudgeError(f"{path} has several columns like '{wanted}': {named}")
        return row, columns[0]
    headings = max(rows, key=lambda cells: sum(map(bool, cells)))
    if not any(headings):
        raise JudgeError(f"{path} is empty")
    named = ", ".join(f"'{cell}'" for cell in headings if cell)
    advice = "" if named.isascii() else ". If those look wrong, add --encoding"
    raise JudgeError(f"{path} has no column '{wanted}'. Choose one with --column: {named}{advice}")


def _is_a_title(rows: Sequence[Sequence[str]], words: Sequence[int], row: int) -> bool:
    """Whether a row below has more words and no digit, as headings do and students' rows do not."""
    below = range(row + 1, len(rows))
    return any(words[r] > words[row] and not any(map(_number, rows[r])) for r in below)


def _label(match: Match, row: int, id_cell: str) -> str:
    name = match.people[row].name if row in match.people else ""
    return f"{name} ({id_cell})" if name and id_cell and name != id_cell else name or id_cell


def _number(cell: str) -> float | None:
    is_number = re.fullmatch(r"-?(?:\d+(?:[.,]\d*)?|[.,]\d+)", cell)
    return float(cell.replace(",", ".")) if is_number else None
