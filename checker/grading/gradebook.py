"""Fills in one column of the gradebook that the teacher downloaded from their course site."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.text import counted
from checker.grading.sheet import Sheet, read_sheet
from checker.grading.sites import SITES, Site
from checker.grading.students import Student
from checker.judging.marks import written

DEFAULT_COLUMN = "Grade"
HEADING_ROWS = 10  # the headings are in one of the first few, which may start with a title
NAME_HEADING = re.compile(r"(?i)student|(?:full|first|last|sur)? ?name")
MAXIMUM_ROW = "Points Possible"  # Canvas has a row for a column's highest mark, Moodle a column
MAXIMUM_HEADING, TEAM_HEADING = "Maximum Grade", "Group"


@dataclass(frozen=True)
class Gradebook:
    sheet: Sheet
    heading_row: int
    column: int  # the one to fill
    owners: Mapping[int, int]  # by row, the index of the student whose mark goes there
    absent: Sequence[str]  # the names of those who are only in the gradebook
    unlisted: Sequence[str]  # and of those who are only in the download
    by_team: bool

    @property
    def heading(self) -> str:
        return self.sheet.value(self.heading_row, self.column)

    def filled(self, marks: Sequence[float | None]) -> bytes:
        """Return the file with the students' marks. A student without one keeps their cell."""
        point = "," if self._uses_decimal_commas() else "."
        cells = {
            row: written(mark).replace(".", point) for row, mark in self._by_row(marks).items()
        }
        return self.sheet.filled(self.column, cells)

    def remarks(self, marks: Sequence[float | None], out_of: float) -> Iterator[str]:
        """Yield what the teacher should know before uploading the file."""
        new = self._by_row(marks)
        yield f"Filled in {counted(len(new), 'mark')} out of {written(out_of)} in '{self.heading}'."
        old = {row: cell for row in new if (cell := self.sheet.value(row, self.column))}
        if changed := sum(_number(cell) != round(new[row], 2) for row, cell in old.items()):
            yield f"That replaced another value in {counted(changed, 'cell')}."
        if (most := self._maximum()) and most != out_of:
            yield f"The gradebook's marks are out of {written(most)}: add --out-of {written(most)}."
        if self.by_team:
            yield "The work is by teams, so every member has their team's mark."
        if self.absent:
            yield f"Only in the gradebook, and left as they were: {'; '.join(self.absent)}."
        if self.unlisted:
            yield f"Only in the download, and so not in the gradebook: {'; '.join(self.unlisted)}."

    def _by_row(self, marks: Sequence[float | None]) -> dict[int, float]:
        found = {row: marks[student] for row, student in self.owners.items()}
        return {row: mark for row, mark in found.items() if mark is not None}

    def _uses_decimal_commas(self) -> bool:
        cells = (cell.strip('" ') for row in self.sheet.rows for cell in row)
        points = {found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell))}
        return points == {","}

    def _maximum(self) -> float | None:
        """Return the column's highest mark, if the file gives it."""
        sheet, headings = self.sheet, self.sheet.values(self.heading_row)
        if found := re.search(r"\[Total Pts: (?:up to )?([\d.,]+)", self.heading):
            return _number(found[1])
        if MAXIMUM_HEADING in headings:
            return _number(sheet.value(min(self.owners), headings.index(MAXIMUM_HEADING)))
        rows = (row for row in range(len(sheet.rows)) if MAXIMUM_ROW in sheet.values(row))
        return next((_number(sheet.value(row, self.column)) for row in rows), None)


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
    site = next((student.site for student in students if student.site), None)
    id_column, owners = _match_ids(path, sheet, headings, rows, site, students)
    teams = _match_teams(sheet, headings, rows, students)
    if not (owners := teams or owners):
        example = students[0].id or students[0].name
        raise JudgeError(
            f"none of the students is in {path}: no row has an id such as '{example}'. "
            "Is it the gradebook of this assignment?"
        )
    if column == id_column:
        raise JudgeError(f"the column '{headings[column]}' of {path} holds the students' ids")
    names = (_name_in(sheet, headings, row, id_column) for row in rows if row not in owners)
    matched = set(owners.values())
    unlisted = [student.name for index, student in enumerate(students) if index not in matched]
    absent = list(filter(None, names))
    return Gradebook(sheet, heading_row, column, owners, absent, unlisted, bool(teams))


def _find_column(path: Path, sheet: Sheet, heading: str | None) -> tuple[int, int]:
    """Return where the heading is. What Canvas and Blackboard add after a title may be left out."""
    wanted = " ".join((heading or DEFAULT_COLUMN).split())
    rows = [sheet.values(row) for row in range(min(HEADING_ROWS, len(sheet.rows)))]
    for pattern in (re.escape(wanted), rf"(?i){re.escape(wanted)}(?: \(\d+\)| \[.*)?"):
        for row, cells in enumerate(rows):
            found = [column for column, cell in enumerate(cells) if re.fullmatch(pattern, cell)]
            if len(found) > 1:
                named = ", ".join(f"'{cells[column]}'" for column in found)
                raise JudgeError(f"{path} has several columns like '{wanted}': {named}")
            if found and sum(map(bool, cells)) > 1:
                return row, found[0]
    headings = max(rows, key=lambda cells: sum(map(bool, cells)))
    if not any(headings):
        raise JudgeError(f"{path} is empty")
    named = ", ".join(f"'{cell}'" for cell in headings if cell)
    advice = "" if named.isascii() else ". If those look wrong, add --encoding"
    raise JudgeError(f"{path} has no column '{wanted}'. Choose one with --column: {named}{advice}")


def _match_ids(
    path: Path,
    sheet: Sheet,
    headings: Sequence[str],
    rows: Sequence[int],
    site: Site | None,
    students: Sequence[Student],
) -> tuple[int, dict[int, int]]:
    """Return the column of ids, and the student in each row that has one.

    It is the column with the site's heading or, since headings are translated, the one that
    holds the most ids. Students who came from no site have their names for ids.
    """
    indices = _indices([student.id or student.name for student in students])
    id_cell = re.compile(site.id_cell if site else "(.+)")

    def owners_by(column: int) -> dict[int, int]:
        cells = {row: id_cell.fullmatch(sheet.value(row, column).casefold()) for row in rows}
        return {row: indices[cell[1]] for row, cell in cells.items() if cell and cell[1] in indices}

    for column, heading in enumerate(headings):
        if site and heading.casefold() == site.id_heading.casefold():
            return column, owners_by(column)
    matches = list(map(owners_by, range(len(headings))))
    found = [len(set(owners.values())) for owners in matches]
    best = found.index(max(found))
    for column, owners in enumerate(matches):
        if found[column] == found[best] and owners != matches[best]:
            raise JudgeError(
                f"the ids in {path} could be in '{headings[best]}' or in '{headings[column]}': "
                "empty the column that does not hold them"
            )
    return best, matches[best]


def _match_teams(
    sheet: Sheet, headings: Sequence[str], rows: Sequence[int], students: Sequence[Student]
) -> dict[int, int]:
    """Return the team in each row, if the work is by teams.

    Moodle then numbers the teams, and a team's number could be taken for a person's. Under a
    translated heading, the teams' column is one after the names where several rows share a team.
    """
    indices = _indices([student.name for student in students])
    is_moodle = any(student.site is SITES["moodle"] for student in students)
    has_default_team = is_moodle and not all(student.id for student in students)
    for column, heading in enumerate(headings):
        teams = {row: sheet.value(row, column).casefold() for row in rows}
        owners = {row: indices[team] for row, team in teams.items() if team in indices}
        found = len(set(owners.values()))
        is_translated = is_moodle and column > 1 and (found < len(owners) or has_default_team)
        if (heading == TEAM_HEADING or is_translated) and 2 * found > len(students):
            return owners
    return {}


def _indices(keys: Sequence[str]) -> dict[str, int]:
    """Return the index of each key, in lower case. A key that two students share is neither's."""
    uses = Counter(key.casefold() for key in keys)
    return {key.casefold(): index for index, key in enumerate(keys) if uses[key.casefold()] == 1}


def _name_in(sheet: Sheet, headings: Sequence[str], row: int, id_column: int) -> str:
    """Return a row's name and id. Without a known heading, the name is the first other cell."""
    columns = [column for column, text in enumerate(headings) if NAME_HEADING.fullmatch(text)]
    name = " ".join(filter(None, (sheet.value(row, column) for column in columns)))
    name = name or sheet.value(row, 1 if id_column == 0 else 0)
    number = sheet.value(row, id_column)
    return f"{name} ({number})" if name and number and name != number else name or number


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+(?:[.,]\d+)?", cell) else None
