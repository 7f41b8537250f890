"""Gives each of the teacher's decisions to its student. A faulty row is refused.

This is the home of one rule: a decision holds for the work on which it was made. A row is known by
its cells, so a copy of it is no new decision, and the folder remembers which hand-in it first met.
"""

import heapq
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from checker.base.text import listed
from checker.execute.source import Source
from checker.grading.decision_files import Entered
from checker.grading.exercise import Exercise
from checker.grading.gradebook.book import Gradebook
from checker.grading.gradebook.matching import Person, folded
from checker.grading.gradebook.sheet import as_cell
from checker.grading.results.memory import Made, Memory
from checker.grading.roster.students import Student, added_student
from checker.handin.program import program_at, program_named
from checker.judging.marks import format_mark

AMOUNT = re.compile(r"'?([-+−–]?) ?(\d+(?:[.,]\d*)?|[.,]\d+) ?(%?)")


@dataclass(frozen=True, slots=True)
class Decision:
    """Its mark is on the gradebook's scale or, if it names a problem, in that problem's points."""

    problem: str
    run: int = 0  # the one that first saw it
    is_new: bool = False  # it gives a mark or a file, and this run is the first to see that
    is_stale: bool = False  # the work has changed since, so it says nothing else
    program: Source | None = None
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
    entered: Sequence[Entered],
    students: Sequence[Student],
    exercises: Sequence[Exercise],
    book: Gradebook | None,
    out_of: float,
    memory: Memory,
) -> Decided:
    """Return each student's decisions: one about all their work, and one for each problem."""
    everyone, remarks, run = _Everyone(students, book), [], memory.run + 1
    made = {row.key: memory.decisions[row.key] for row in entered if row.key in memory.decisions}
    by_name = {folded(exercise.name): exercise for exercise in exercises}
    subjects: dict[tuple[int, str], list[Entered]] = {}  # by the student's index and the problem
    for row in (row for row in entered if row.file):  # only these can add a student
        with row.blamed():
            everyone.index_of(row, is_new=True)
    for row in entered:
        with row.blamed():
            if row.problem and folded(row.problem) not in by_name:
                raise ValueError(f"'{row.problem}' is not one of the problems: {listed(by_name)}")
            if row.file and not row.problem and len(exercises) > 1:
                raise ValueError("say which problem the file is for, in a column 'problem'")
            if (index := everyone.index_of(row, is_new=row.key not in made)) is None:
                remarks.append(f"{row.where} is about {row.student}, who is not in the download.")
                continue
            student = everyone.students[index]
            others = subjects.setdefault((index, folded(row.problem)), [])
            if others and others[-1].path == row.path:
                raise ValueError(f"{student.name} has a decision on line {others[-1].line} too")
        others.append(row)
        if row.key not in made:
            made[row.key] = _made_now(row, student, out_of, memory)

    decisions: list[list[Decision]] = [[] for _ in everyone.students]
    overridden = []
    for (index, problem), rows in sorted(subjects.items()):
        student, exercise = everyone.students[index], by_name.get(problem)
        counting, decision = _in_force(rows, made), Decision(exercise.name if exercise else "")
        keys = {row.key for row in counting}
        overridden += [row.where for row in rows if row.key not in keys and not row.is_review]
        live = [row for row in counting if made[row.key].work == student.work]
        if live != counting and not any(row.mark for row in live):
            live, decision = [], replace(decision, is_stale=True)
        for row in live:
            when = made[row.key]
            scales = (exercise.problem.full_mark,) * 2 if exercise else (when.out_of, out_of)
            with row.blamed():
                decision = _with_marks(decision, row, *scales)
                if row.file:
                    decision = _with_program(decision, row, student, exercise or exercises[0])
            if row.file or row.mark:
                decision = replace(decision, run=when.run, is_new=when.run == run)
            elif row.adjust and exercise:
                decision = replace(decision, run=when.run)
            if row.file and when.run == run:
                remarks += _which_file(decision, row, student)
        decisions[index].append(decision)
    if overridden:
        remarks.append(f"Replaced by a later decision, and so of no effect: {listed(overridden)}.")
    if added := [student.name for student in everyone.students[len(students) :]]:
        remarks.append(f"Not in the download, and added by your decisions: {'; '.join(added)}.")
    return Decided(everyone.students, decisions, made, remarks)


def _made_now(row: Entered, student: Student, out_of: float, memory: Memory) -> Made:
    """A review was filled in on the results of the run before: on its work, and on its scale."""
    past = memory.students.get(student.key) if row.is_review else None
    if row.is_review or memory.is_old:
        out_of = memory.out_of or out_of
    return Made(memory.run + 1, past.work if past and past.work else student.work, out_of)


def _in_force(rows: Sequence[Entered], made: Mapping[str, Made]) -> list[Entered]:
    """Of the teacher's files, the later wins. Between those and a review, the newer row does."""

    def not_replaced(in_order: Iterable[Entered]) -> list[Entered]:
        kept: list[Entered] = []
        for row in in_order:
            kept = [*(earlier for earlier in kept if earlier.reach > row.reach), row]
        return kept

    own = not_replaced(row for row in rows if not row.is_review)
    reviews = (row for row in rows if row.is_review)
    return not_replaced(heapq.merge(own, reviews, key=lambda row: made[row.key].run))


class _Everyone:
    """Finds a student by any of their names. One whose work came another way is added."""

    def __init__(self, students: Sequence[Student], book: Gradebook | None) -> None:
        self.students: list[Student] = []
        self.book, self.site = book, next((s.site for s in students if s.site), None)
        self.called: dict[str, list[int]] = {}
        self.called_alike: dict[str, list[int]] = {}  # case matters only between namesakes
        self.rows: dict[str, list[int]] = {}  # of the gradebook. A member is not their team
        for student in students:
            self._add(student)
        if book and not book.match.by_team:
            for row in book.match.people:
                for name in set(map(folded, book.names_of(row))):
                    self.rows.setdefault(name, []).append(row)

    def index_of(self, row: Entered, is_new: bool) -> int | None:
        """Return None for a row that once had its student, who has since left the download."""
        name, book = row.student, self.book
        if not name:
            raise ValueError("the row names no student")
        found = self.called.get(name) or self.called_alike.get(folded(name), [])
        is_id = any(folded(self.students[index].id) == folded(name) for index in found)
        if book and book.match.by_team and is_id:
            raise ValueError(f"{name} may be a team's number or a person's: give the team's name")
        places = [] if is_id else self.rows.get(folded(name), [])
        people = list(dict.fromkeys(book.match.people[place] for place in places)) if book else []
        if people and not found:  # the gradebook may spell a name in another way than the download
            found = self.called_alike.get(folded(people[0].id or people[0].name), [])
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
        for name in names:
            self.called.setdefault(name, []).append(len(self.students))
        for name in set(map(folded, names)):
            self.called_alike.setdefault(name, []).append(len(self.students))
        self.students.append(student)


def _with_program(
    decision: Decision, row: Entered, student: Student, exercise: Exercise
) -> Decision:
    """Look for the named file in each of their attempts, and then beside the decisions."""
    name = _file_in(row)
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


def _with_marks(decision: Decision, row: Entered, typed_of: float, out_of: float) -> Decision:
    """A mark keeps its meaning: 15 that was typed out of 100 is 3 once the scale is 20."""
    mark, is_percentage = _amount(row.mark, typed_of, "a mark, such as 17.5")
    if mark is not None and (is_percentage or not 0 <= mark <= typed_of):
        raise ValueError(f"the mark {row.mark} is not a number from 0 to {format_mark(typed_of)}")
    adjust, is_percentage = _amount(row.adjust, typed_of, "an adjustment, such as 2, -1.5 or -10%")
    if mark is not None:
        mark = mark * out_of / typed_of
    if adjust is not None and not is_percentage:
        adjust = adjust * out_of / typed_of
    if row.file or row.mark:
        decision = replace(decision, mark=mark)
    if row.reach:
        decision = replace(decision, adjust=adjust, is_percentage=is_percentage)
    return replace(decision, comment=row.comment)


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
