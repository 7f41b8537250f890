"""Fills in a copy of the gradebook.

This is the home of one rule: the judge writes a cell only if it is empty, or holds a number that
this folder wrote or was told to replace. Any other number was typed by someone, and stays.
"""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from checker.base.text import counted, printable
from checker.grading.gradebook.book import Gradebook, number_in
from checker.grading.gradebook.matching import folded
from checker.grading.marks import Row
from checker.grading.results.memory import Cell
from checker.judging.marks import format_mark

# Like sheet.FORMULA_START, but a sign before plain words, as in `-10% for lateness`, is none.
FORMULA = re.compile(
    r'(^|;)(?=[\s"]*(?:[=@＝＠＋－]|[+-](?![\d.,]*%?[,:]?(?: (?!.*(?:\w\(|\|))|$))))', re.DOTALL
)


@dataclass(frozen=True)
class Filled:
    rows: list[Row]  # with the gradebook's own causes for review
    data: bytes
    cells: dict[str, Cell]  # what the next run must know
    remarks: list[str]


def fill(book: Gradebook, rows: Sequence[Row], known: Mapping[str, Cell], force: bool) -> Filled:
    """Return the gradebook with the marks and comments. `known` is what earlier runs saw of it."""
    rows, owners = list(rows), book.match.owners
    for index, doubt in book.match.doubts.items():
        rows[index] = _held_back(rows[index], doubt)
    cells = {}
    for place, index in owners.items():
        before = known.get(_key(book, place), Cell())
        cells[place] = _as_found(before, number_in(book.cell(place)), rows[index], force)
    for place, index in owners.items():
        whose = f"the cell of {book.label(place)}" if book.match.by_team else "their cell"
        if book.is_locked(place):
            rows[index] = _held_back(rows[index], f"the site does not let {whose} be changed")
        elif cells[place].typed not in (None, rows[index].earned):
            cause = f"{whose} holds {book.cell(place)}, which the judge did not write"
            rows[index] = _held_back(rows[index], cause)

    marks = {place: mark for place, i in owners.items() if (mark := rows[i].given) is not None}
    texts = [place for place in owners if book.cell(place) and number_in(book.cell(place)) is None]
    marks = {place: mark for place, mark in marks.items() if place not in texts}
    changes = {place: _comment(book, place, rows[index].comment) for place, index in owners.items()}
    for place, mark in marks.items():
        if number_in(book.cell(place)) != mark:
            changes[place][book.column] = format_mark(mark).replace(".", book.decimal_mark)
            cells[place] = Cell((*(n for n in cells[place].ours if n != mark), mark))
    remembered = {**known, **{_key(book, place): cell for place, cell in cells.items()}}
    remarks = list(_remarks(book, rows, marks, texts))
    return Filled(rows, book.sheet.with_cells(changes), remembered, remarks)


def cells_holding(book: Gradebook, marks: Sequence[float | None]) -> dict[str, Cell]:
    """Return what `fill` would know if it had written these marks, one for each student."""
    placed = ((place, marks[index]) for place, index in book.match.owners.items())
    return {_key(book, place): Cell((mark,)) for place, mark in placed if mark is not None}


def _as_found(before: Cell, number: float | None, row: Row, force: bool) -> Cell:
    """Decide whether the number in a cell is the judge's to replace."""
    if number is None:
        return Cell(before.ours)
    if number in before.ours:  # the site has it, so an older one can only come back by typing
        return Cell(before.ours[before.ours.index(number) :])
    is_told = (force and not row.review) or (number == before.typed and row.is_newly_settled)
    return Cell((*before.ours, number)) if is_told else Cell(before.ours, typed=number)


def _held_back(row: Row, cause: str) -> Row:
    return replace(row, causes=(*row.causes, f"Gradebook: {cause}"))


def _key(book: Gradebook, place: int) -> str:
    id_cell = book.sheet.value(place, book.match.id_column)
    return f"{book.headings[book.column]}: {folded(id_cell)}"


def _comment(book: Gradebook, place: int, comment: str) -> dict[int, str]:
    """Return the feedback cell with the comment as its last sentence, unless it is there."""
    if not comment or (column := book.feedback_column) is None:
        return {}
    before = book.sheet.text(place, column)
    if not book.is_moodle:
        text = FORMULA.sub(r"\1'", printable(comment))
    elif FORMULA.search(text := html.escape(printable(comment), quote=False)):  # it stores HTML
        text = re.sub("[-+=@＝＠＋－]", lambda sign: f"&#{ord(sign[0])};", text)
    end = r"(?:\s|<|$)" if text[-1] in ".!?" else r"(?:[\r\n<]|$)"
    if re.search(rf"(?:^|[.!?] |[\n>]){re.escape(text)}{end}", before):
        return {}
    gap = "" if not before else " " if before[-1] in ".!?" else "\n"
    return {column: before + gap + text}


def _remarks(
    book: Gradebook, rows: Sequence[Row], marks: Mapping[int, float], texts: Sequence[int]
) -> Iterator[str]:
    """Yield what the teacher should know before uploading the file."""
    yield f"The column '{book.heading}' has the marks of {counted(len(marks), 'student')}."
    if replaced := [
        f"{book.label(place)} from {book.cell(place)} to {format_mark(mark)}"
        for place, mark in marks.items()
        if number_in(book.cell(place)) not in (None, mark)
    ]:
        yield f"Uploading it changes the marks of: {'; '.join(replaced)}."
    if texts:
        named = "; ".join(f"{book.label(place)} has {book.cell(place)}" for place in texts)
        yield f"A cell that holds text stays, until you empty it: {named}."
    if book.feedback_column is None and any(row.comment for row in rows):
        yield "The gradebook has no column for feedback, so comments are only on the pages."
    if book.match.by_team:
        yield "The work is by teams, so every member has their team's mark."
    keys = {folded(row.student.key) for row in rows if not book.match.by_team}
    if absent := [
        book.label(place)
        for place, person in book.match.people.items()
        if place not in book.match.owners and folded(person.id or person.name) not in keys
    ]:
        yield f"Only in the gradebook, and left as they were: {'; '.join(absent)}."
