"""Reads the teacher's decisions, and gives each to its student. A faulty row is refused."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.text import listed
from checker.execute.source import Source
from checker.grading.gradebook import Gradebook
from checker.grading.matching import HEADING_ROWS, Person, folded
from checker.grading.review import Decision
from checker.grading.sheet import Sheet, as_cell, read_sheet
from checker.grading.students import Student, added_student
from checker.handin.errors import NoProgram
from checker.handin.program import Choose, program_at, program_named
from checker.judging.marks import written

COLUMNS = ("student", "file", "mark", "adjust", "comment")
AMOUNT = re.compile(r"'?([-+−–]?) ?(\d+(?:[.,]\d*)?|[.,]\d+) ?(%?)")


def with_decisions(
    students: Sequence[Student],
    path: Path,
    out_of: float,
    choose: Choose,
    book: Gradebook | None = None,
    encoding: str | None = None,
    say: Callable[[str], None] = lambda remark: None,
) -> list[Student]:
    """Return the students with their decisions, and after them those whom a decision adds."""
    everyone, lines = list(students), dict[int, int]()
    for line, cells in _rows(path, read_sheet(path, encoding, heading=COLUMNS[0])):
        try:
            index = _whose(cells, everyone, book)
            if index in lines:
                raise ValueError(
                    f"{everyone[index].name} has a decision on line {lines[index]} too"
                )
            program, is_outside = _program(cells["file"], everyone[index], path.parent, choose, say)
            decision = Decision(program, is_outside, *_marks(cells, out_of), cells["comment"])
        except (ValueError, NoProgram, JudgeError) as error:
            raise JudgeError(f"{path}, line {line}: {error}") from error
        everyone[index], lines[index] = replace(everyone[index], decision=decision), line
    if not lines:
        say(f"{path} decides nothing: no row has a file, a mark, an adjustment or a comment.")
    if added := [student.name for student in everyone[len(students) :]]:
        say(f"Not in the download, and added by your decisions: {'; '.join(added)}.")
    return everyone


def _students_called(name: str, students: Sequence[Student]) -> list[int]:
    """Return the indices of those with this id or name. Case matters only between namesakes."""
    keys = [{s.id, s.name, s.plain_name, as_cell(s.name), as_cell(s.id)} - {""} for s in students]
    exact = [index for index, own in enumerate(keys) if name in own]
    return exact or [index for index, own in enumerate(keys) if folded(name) in map(folded, own)]


def _rows(path: Path, sheet: Sheet) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield the line and the cells of each row that decides something."""
    tops = [list(map(folded, sheet.values(row))) for row in range(len(sheet.rows[:HEADING_ROWS]))]
    top = max(range(len(tops)), key=lambda row: len({*COLUMNS} & {*tops[row]}))
    headings = tops[top]
    if COLUMNS[0] not in headings:
        raise JudgeError(
            f"{path} has no column 'student'. Its first line should be like: {','.join(COLUMNS)}"
        )
    if twice := [name for name in COLUMNS if headings.count(name) > 1]:
        raise JudgeError(f"{path}, line {sheet.line_of(top)}: two columns are called '{twice[0]}'")
    for row in range(top + 1, len(sheet.rows)):
        values = sheet.values(row)
        cells = dict.fromkeys(COLUMNS, "") | dict(zip(headings, values, strict=False))
        if list(map(folded, values)) == headings or not any(cells[name] for name in COLUMNS[1:]):
            continue
        may_be_one_number = cells["mark"].isdigit() and cells["adjust"].isdigit()
        if any(values[len(headings) :]) or (values[len(headings) :] and may_be_one_number):
            raise JudgeError(
                f"{path}, line {sheet.line_of(row)}: the row has more cells than there are "
                f"columns. Put quotes around a cell that holds '{sheet.separator}'"
            )
        yield sheet.line_of(row), cells


def _whose(cells: dict[str, str], everyone: list[Student], book: Gradebook | None) -> int:
    """Return the index of the row's student. One whose work came another way joins `everyone`."""
    name = cells["student"]
    if not name:
        raise ValueError("the row names no student")
    found = _students_called(name, everyone)
    is_id = any(folded(everyone[index].id) == folded(name) for index in found)
    if book and book.by_team and is_id:
        raise ValueError(f"{name} may be a team's number or a person's: give the team's name")
    rows = book.rows_called(name) if book and not is_id else []
    people = list(dict.fromkeys(book.match.people[row] for row in rows)) if book else []
    if book and not found:  # the gradebook may spell a name in another way than the download
        found = [book.owners[row] for row in rows if row in book.owners]
    if len(found) > 1 or len(people) > 1:
        people = people or [Person(everyone[n].name, everyone[n].id) for n in found]
        ids = listed(person.id or person.name for person in people)
        raise ValueError(f"'{name}' fits several students: give one of {ids}")
    if not found:
        if not cells["file"]:
            raise ValueError(
                f"no student in the download is called '{name}'. To add one, give the path of "
                "their program as the file"
            )
        site = next((student.site for student in everyone if student.site), None)
        known = (people[0].name, people[0].id) if people else (name, "")
        everyone.append(added_student(*known, site))
    return found[0] if found else len(everyone) - 1


def _program(
    name: str, student: Student, folder: Path, choose: Choose, say: Callable[[str], None]
) -> tuple[Source | None, bool]:
    """Return the named program, and whether it lies in the folder and not in their hand-in."""
    if not name:
        return None, False
    name = name.replace("\\", "/")
    path = folder / name
    for entries in (student.files, *student.earlier):
        if program := program_named(entries, name, choose):
            if os.path.isfile(path):
                say(f"{student.name} is judged on their own {name}. For yours, write ./{name}.")
            return program, False
    if not os.path.exists(path):
        raise ValueError(f"{student.name} handed in no program {name}, and there is no {path}")
    say(f"{student.name} is judged on your file {path}.")
    return program_at(path, choose), True


def _marks(cells: dict[str, str], out_of: float) -> tuple[float | None, float | None, bool]:
    """Return the mark, the adjustment, and whether that is a percentage."""
    mark, is_percentage = _amount(cells["mark"], out_of, "a mark, such as 17.5")
    if mark is not None and (is_percentage or not 0 <= mark <= out_of):
        raise ValueError(f"the mark {cells['mark']} is not a number from 0 to {written(out_of)}")
    adjust = _amount(cells["adjust"], out_of, "an adjustment, such as 2, -1.5 or -10%")
    return mark, *adjust


def _amount(cell: str, out_of: float, wanted: str) -> tuple[float | None, bool]:
    """Return the number in a cell, if any, and whether it is a percentage."""
    if not cell:
        return None, False
    if not (found := AMOUNT.fullmatch(cell)):
        raise ValueError(f"'{cell}' is not {wanted}")
    sign, digits, percent = found.groups()
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits) and int(re.sub(r"\D", "", digits)) <= out_of:
        raise ValueError(f"'{cell}' may be in thousands: write it like 1234 or 1.23")
    number = float(digits.replace(",", "."))
    return number if sign in ("", "+") else 0 - number, bool(percent)
