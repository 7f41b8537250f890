"""Gives each of the teacher's decisions to its student. A faulty row is refused.

This is the home of one rule: a decision holds for the work on which it was made. A row is known by
its file and its cells, and the folder remembers which hand-in it first met.
"""

import itertools
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from checker.base.text import listed
from checker.execute.source import Source
from checker.grading.decision_files import Entered
from checker.grading.exercise import Exercise
from checker.grading.gradebook.book import Gradebook
from checker.grading.gradebook.matching import Person, folded
from checker.grading.gradebook.sheet import as_cell
from checker.grading.results.memory import Made, Memory
from checker.grading.roster.students import Student, added_student, work_of
from checker.handin.program import program_at, program_named
from checker.judging.marks import format_mark

AMOUNT = re.compile(r"'?([-+−–]?) ?(\d+(?:[.,]\d*)?|[.,]\d+) ?(%?)")


@dataclass(frozen=True, slots=True)
class Decision:
    """Its mark is on the gradebook's scale or, if it names a problem, in that problem's points."""

    problem: str
    is_new: bool = False  # this run is the first to see it
    is_stale: bool = False  # the work has changed since, so it says nothing else
    program: Source | None = None
    program_for: str = ""  # the problem's name
    is_outside: bool = False  # the program is not from their hand-in
    mark: float | None = None
    adjust: float | None = None
    is_percentage: bool = False
    comment: str = ""

    def changes(self) -> list[str]:
        """Say what was decided, in words that the student may read too."""
        origin = ", not from the download" if self.is_outside else ""
        said = [f"judged {self.program.name}{origin}"] if self.program else []
        if self.mark is not None:
            said.append(f"mark set to {format_mark(self.mark)}")
        if self.adjust is not None:
            said.append(f"adjusted by {self.adjust:+g}{'%' * self.is_percentage}")
        return [f"{self.problem}: {change}" for change in said] if self.problem else said


@dataclass(frozen=True)
class Decided:
    students: list[Student]  # with those whom a decision adds, at the end
    decisions: list[list[Decision]]  # for each of them
    made: dict[str, Made]  # what the next run must know
    remarks: list[str]


def decide(
    files: Mapping[Path, Sequence[Entered]],
    students: Sequence[Student],
    exercises: Sequence[Exercise],
    book: Gradebook | None,
    out_of: float,
    memory: Memory,
) -> Decided:
    """Return each student's decisions: one about all their work, and one for each problem."""
    everyone, made = _Everyone(students, book), dict(memory.decisions)
    remarks = [
        f"{path} decides nothing: no row has a file, a mark, an adjustment or a comment."
        for path, rows in files.items()
        if not rows
    ]
    by_name = {folded(exercise.problem.name): exercise for exercise in exercises}
    rivals: dict[tuple[int, str], list[Entered]] = {}
    for row in itertools.chain(*files.values()):
        with row.blamed():
            if row.problem and folded(row.problem) not in by_name:
                raise ValueError(f"'{row.problem}' is not one of the problems: {listed(by_name)}")
            if (index := everyone.index_of(row, is_new=row.key not in made)) is None:
                remarks.append(f"{row.where} is about {row.student}, who is not in the download.")
                continue
            student, others = (
                everyone.students[index],
                rivals.setdefault((index, folded(row.problem)), []),
            )
            if others and others[-1].path == row.path:
                raise ValueError(f"{student.name} has a decision on line {others[-1].line} too")
        others.append(row)
        if row.key not in made:  # a review was filled in on the results of the run before
            past = memory.students.get(student.key) if row.is_review else None
            made[row.key] = Made(memory.run + 1, (past and past.work) or work_of(student))

    decisions: list[list[Decision]] = [[] for _ in everyone.students]
    for (index, problem), rows in sorted(rivals.items()):
        student, row = everyone.students[index], _winner(rows, made)
        if ignored := [one for one in rows if one is not row and one.key not in memory.decisions]:
            remarks.append(f"{ignored[-1].where} has no effect, since {row.where} comes later.")
        exercise = by_name.get(problem)
        decision = Decision(exercise.problem.name if exercise else "")
        if made[row.key].work != work_of(student):
            decisions[index].append(replace(decision, is_stale=True))
            continue
        with row.blamed():
            decision = _with_marks(
                decision, row, exercise.problem.full_mark if exercise else out_of
            )
            if row.file and not exercise and exercises[1:]:
                raise ValueError("say which problem the file is for, in a column 'problem'")
            if row.file:
                decision = _with_program(decision, row, student, exercise or exercises[0])
        decisions[index].append(replace(decision, is_new=row.key not in memory.decisions))
        if row.key not in memory.decisions:
            remarks += _which_file(decision, row, student)
    if added := [student.name for student in everyone.students[len(students) :]]:
        remarks.append(f"Not in the download, and added by your decisions: {'; '.join(added)}.")
    return Decided(everyone.students, decisions, made, remarks)


def _winner(rows: Sequence[Entered], made: Mapping[str, Made]) -> Entered:
    """Of the teacher's files, the later wins. Between that and a review, the newer row does."""
    latest = {row.is_review: row for row in rows}.values()
    return max(latest, key=lambda row: (made[row.key].run, rows.index(row)))


class _Everyone:
    """Finds a student by any of their names. One whose work came another way is added."""

    def __init__(self, students: Sequence[Student], book: Gradebook | None) -> None:
        self.students: list[Student] = []
        self.book, self.site = book, next((s.site for s in students if s.site), None)
        self.called: dict[tuple[bool, str], list[int]] = {}  # by a name as it is, and folded
        self.rows: dict[str, list[int]] = {}  # of the gradebook. A member is not their team
        for student in students:
            self._add(student)
        for row in book.match.people if book and not book.match.by_team else ():
            for name in {folded(name) for name in book.names_of(row)} if book else ():
                self.rows.setdefault(name, []).append(row)

    def index_of(self, row: Entered, is_new: bool) -> int | None:
        """Return None for a row that once had its student, who has since left the download."""
        name, book = row.student, self.book
        if not name:
            raise ValueError("the row names no student")
        found = self.called.get((True, name)) or self.called.get((False, folded(name)), [])
        is_id = any(folded(self.students[index].id) == folded(name) for index in found)
        if book and book.match.by_team and is_id:
            raise ValueError(f"{name} may be a team's number or a person's: give the team's name")
        places = [] if is_id else self.rows.get(folded(name), [])
        people = list(dict.fromkeys(book.match.people[place] for place in places)) if book else []
        if people and not found:  # the gradebook may spell a name in another way than the download
            found = self.called.get((False, folded(people[0].id or people[0].name)), [])
        if len(found) > 1 or len(people) > 1:
            people = people or [Person(self.students[n].name, self.students[n].id) for n in found]
            ids = listed(person.id or person.name for person in people)
            raise ValueError(f"'{name}' fits several students: give one of {ids}")
        if found or not (is_new or row.file):
            return found[0] if found else None
        if not row.file:
            raise ValueError(
                f"no student in the download is called '{name}'. To add one, give the path of "
                "their program as the file"
            )
        person = people[0] if people else Person(name, "")
        if book and not person.name.isascii():
            book.sheet.require_text()
        self._add(added_student(person.name, person.id, self.site))
        return len(self.students) - 1

    def _add(self, student: Student) -> None:
        names = {student.id, student.name, student.plain_name} - {""}
        names |= set(map(as_cell, names))
        for key in {(True, name) for name in names} | {(False, folded(name)) for name in names}:
            self.called.setdefault(key, []).append(len(self.students))
        self.students.append(student)


def _with_program(
    decision: Decision, row: Entered, student: Student, exercise: Exercise
) -> Decision:
    """Look for the named file in each of their attempts, and then beside the decisions."""
    decision, name = replace(decision, program_for=exercise.problem.name), _file_in(row)
    for entries in (student.files, *student.earlier):
        if program := program_named(entries, name, exercise.choose):
            return replace(decision, program=program)
    if not os.path.exists(path := row.path.parent / name):
        raise ValueError(f"{student.name} handed in no program {name}, and there is no {path}")
    return replace(decision, program=program_at(path, exercise.choose), is_outside=True)


def _which_file(decision: Decision, row: Entered, student: Student) -> Iterator[str]:
    name = _file_in(row)
    if decision.is_outside:
        yield f"{student.name} is judged on your file {row.path.parent / name}."
    elif decision.program and os.path.isfile(row.path.parent / name):
        yield f"{student.name} is judged on their own {name}. For yours, write ./{name}."


def _file_in(row: Entered) -> str:
    return row.file.replace("\\", "/")


def _with_marks(decision: Decision, row: Entered, out_of: float) -> Decision:
    mark, is_percentage = _amount(row.mark, out_of, "a mark, such as 17.5")
    if mark is not None and (is_percentage or not 0 <= mark <= out_of):
        raise ValueError(f"the mark {row.mark} is not a number from 0 to {format_mark(out_of)}")
    adjust, is_percentage = _amount(row.adjust, out_of, "an adjustment, such as 2, -1.5 or -10%")
    return replace(
        decision, mark=mark, adjust=adjust, is_percentage=is_percentage, comment=row.comment
    )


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
