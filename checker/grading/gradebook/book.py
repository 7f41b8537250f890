"""Reads a gradebook: the column to fill, its highest mark, and whose each row is."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.grading.gradebook.matching import HEADING_ROWS, Match, folded, match_rows
from checker.grading.gradebook.sheet import Sheet, read_sheet
from checker.grading.roster.sites import MOODLE
from checker.grading.roster.students import Student
from checker.judging.marks import format_mark

DEFAULT_COLUMN = "Grade"
MAXIMUM_ROW = "Points Possible"  # Canvas has a row for a column's highest mark, Moodle a column
MAXIMUM_HEADING, SCALE_HEADING, OPEN_HEADING = "maximum grade", "scale", "grade can be changed"
NO = ("no", "non", "não", "nein", "nee", "nej", "nei", "nie", "ne", "нет")
FEEDBACK_HEADING = re.compile(r"(?i)feedback(?: comments?| to learner)?|comments?")
TRANSLATED_FEEDBACK = re.compile(r"(?i)feedback|[ck]omm?enta")  # for Moodle's last column


@dataclass(frozen=True)
class Gradebook:
    sheet: Sheet
    heading_row: int
    column: int  # the one to fill
    match: Match
    is_moodle: bool

    @functools.cached_property
    def headings(self) -> list[str]:
        return [folded(text) for text in self.sheet.values(self.heading_row)]

    @property
    def heading(self) -> str:
        return self.sheet.value(self.heading_row, self.column)

    def cell(self, row: int) -> str:
        return self.sheet.value(row, self.column)

    def names_of(self, row: int) -> tuple[str, str, str]:
        """Return the name in a row, its id, and the whole cell that holds that id."""
        person = self.match.people[row]
        return person.name, person.id, self.sheet.value(row, self.match.id_column)

    def label(self, row: int) -> str:
        name = self.match.people[row].name if row in self.match.people else ""
        id_cell = self.sheet.value(row, self.match.id_column)
        return f"{name} ({id_cell})" if name and id_cell and name != id_cell else name or id_cell

    def is_locked(self, row: int) -> bool:
        """Whether Moodle would skip the row. Translated, that column is known by its place."""
        column = self._place(OPEN_HEADING, in_moodle=self.column + 2)
        return column is not None and folded(self.sheet.value(row, column)) in NO

    @functools.cached_property
    def feedback_column(self) -> int | None:
        headings = self.headings
        found = [column for column, text in enumerate(headings) if FEEDBACK_HEADING.fullmatch(text)]
        if self.is_moodle and not found and TRANSLATED_FEEDBACK.search(headings[-1]):
            found = [len(headings) - 1]
        found.sort(key=lambda column: not headings[column].startswith("feedback"))
        return next((column for column in found if column != self.column), None)

    @functools.cached_property
    def decimal_mark(self) -> str:
        """The column's own numbers count first. Elsewhere, `1.2` may be the name of a section."""

        def marks_in(cells: list[str]) -> list[str]:
            return [found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell))]

        rows = range(self.heading_row + 1, len(self.sheet.rows))
        if own := marks_in([self._stated_maximum(), *map(self.cell, rows)]):
            return "," if own.count(",") > own.count(".") else "."
        return "," if "," in marks_in([c for row in rows for c in self.sheet.values(row)]) else "."

    def highest_mark(self, asked: float | None) -> float | None:
        """Return the scale of the marks: `asked`, or else the file's own, if it states one."""
        stated, what = self._stated_maximum(), f"'{self.heading}' in {self.sheet.path}"
        most, advice = number_in(stated), "set the assignment to points, and download it again"
        if "\n" in stated or (self.is_moodle and SCALE_HEADING in self.headings):
            raise JudgeError(f"{what} takes the words of a scale: {advice}")
        if most == 0 or (self.is_moodle and MAXIMUM_HEADING in self.headings and not stated):
            raise JudgeError(f"{what} takes no points: {advice}")
        if stated and most is None and not (asked or self.is_moodle):
            raise JudgeError(f"{what} has '{stated}' for its highest mark: give that as --out-of")
        if most and asked and asked > most:
            raise JudgeError(
                f"--out-of {format_mark(asked)} is too high: {what} is out of {format_mark(most)}"
            )
        return asked or most

    def _place(self, heading: str, in_moodle: int) -> int | None:
        if heading in self.headings:
            return self.headings.index(heading)
        return in_moodle if self.is_moodle else None

    def _stated_maximum(self) -> str:
        """Return what the file gives as the column's highest mark, if anything.

        Headings are translated, so it also goes by where Moodle and Canvas put that.
        """
        sheet, people = self.sheet, self.match.people
        if found := re.search(r"\[[^]:]*: (?:up to )?([\d.,]+)", self.heading):
            return found[1]
        if (column := self._place(MAXIMUM_HEADING, in_moodle=self.column + 1)) is not None:
            stated = {sheet.text(row, column) for row in people} - {""}
            return stated.pop() if len(stated) == 1 else ""
        above = range(self.heading_row + 1, min(people, default=0))
        named = (self.cell(r) for r in range(len(sheet.rows)) if MAXIMUM_ROW in sheet.values(r))
        numbers = (cell for cell in map(self.cell, above) if number_in(cell) is not None)
        return next(named, "") or next(numbers, "")


def read_gradebook(
    path: Path, heading: str | None, students: Sequence[Student], encoding: str | None
) -> Gradebook:
    """Read the file and find each student's row, so that a wrong file is refused before grading."""
    sheet = read_sheet(path, encoding)
    heading_row, column = _find_column(sheet, heading)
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
    if not all(students[index].name.isascii() for index in match.doubts):
        sheet.require_text()
    if not match.owners:
        raise JudgeError(
            f"none of the students is in {path}: for {students[0].name}, {match.doubts[0]}. "
            "Is it the gradebook of this assignment?"
        )
    if column == match.id_column:
        raise JudgeError(f"the column '{headings[column]}' of {path} holds the students' ids")
    is_moodle = any(student.site is MOODLE for student in students)
    return Gradebook(sheet, heading_row, column, match, is_moodle)


def number_in(cell: str) -> float | None:
    is_number = re.fullmatch(r"-?(?:\d+(?:[.,]\d*)?|[.,]\d+)", cell)
    return float(cell.replace(",", ".")) if is_number else None


def _find_column(sheet: Sheet, heading: str | None) -> tuple[int, int]:
    """Return where the heading is. What Canvas and Blackboard add after a title may be left out.

    A title above the headings may name the column too. Headings are the row with the most words.
    """
    wanted = " ".join((heading or DEFAULT_COLUMN).split())
    alike = re.compile(rf"(?i){re.escape(wanted)}(?: \(\d+\)| \[.*)?")
    rows = [sheet.values(row) for row in range(min(HEADING_ROWS, len(sheet.rows)))]
    words = [sum(bool(cell) and number_in(cell) is None for cell in cells) for cells in rows]
    found = [row for row, cells in enumerate(rows) if any(map(alike.fullmatch, cells))]
    row = max(found, key=lambda row: (words[row], sum(map(bool, rows[row]))), default=0)
    if found and words[row] > 1 and not _is_a_title(rows, words, row):
        columns = [column for column, cell in enumerate(rows[row]) if cell == wanted]
        columns = columns or [c for c, cell in enumerate(rows[row]) if alike.fullmatch(cell)]
        if len(columns) > 1:
            named = ", ".join(f"'{rows[row][column]}'" for column in columns)
            raise JudgeError(f"{sheet.path} has several columns like '{wanted}': {named}")
        return row, columns[0]
    sheet.require_text()
    headings = max(rows, key=lambda cells: sum(map(bool, cells)), default=[])
    if not any(headings):
        raise JudgeError(f"{sheet.path} is empty")
    named = ", ".join(f"'{cell}'" for cell in headings if cell)
    raise JudgeError(f"{sheet.path} has no column '{wanted}'. Choose one with --column: {named}")


def _is_a_title(rows: Sequence[Sequence[str]], words: Sequence[int], row: int) -> bool:
    """Whether a row below has more words and no digit, as headings do and students' rows do not."""
    below = range(row + 1, len(rows))
    return any(words[r] > words[row] and not any(map(number_in, rows[r])) for r in below)
