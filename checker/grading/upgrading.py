"""Opens a folder from a release before 2.0, which remembers nothing but what its files show."""

import csv
import io
from collections.abc import Sequence
from dataclasses import replace

from checker.base.errors import JudgeError
from checker.grading.gradebook.book import Gradebook
from checker.grading.gradebook.filling import cells_holding
from checker.grading.marks import Row, Scale
from checker.grading.options import Options
from checker.grading.results.folder import SOURCES, TABLE, Results
from checker.grading.results.memory import Memory, Standing
from checker.grading.roster.students import Student
from checker.judging.marks import format_mark


def memory_from_table(results: Results) -> Memory:
    """Return the students of its grades.csv. Their marks are in the problem's points."""
    text, students = (results.own_file(TABLE) or b"").decode("utf-8-sig"), {}
    for row in csv.DictReader(io.StringIO(text, newline="")):
        name, decided = row["name"].removeprefix("'"), row.get("decided", "")
        has_mark = row["verdict"] not in ("NONE", "ERROR") or "mark set" in decided
        mark = float(row["mark"]) if has_mark else None
        students[row.get("id") or name] = Standing(name, mark, decided)
    return Memory(problems={results.record.graded[0]: ()}, students=students, is_old=True)


def with_old_defaults(options: Options, has_secret: bool) -> Options:
    is_public = options.problems[0].bundled and not has_secret
    return replace(options, marks=options.marks or "group", public_cases=is_public)


def on_the_scale(
    memory: Memory, students: Sequence[Student], book: Gradebook | None, scale: Scale
) -> Memory:
    """Return the memory with its marks as the gradebook got them."""
    standings = {
        key: past if past.mark is None else replace(past, mark=scale.of(past.mark))
        for key, past in memory.students.items()
    }
    marks = [standings[s.key].mark if s.key in standings else None for s in students]
    return replace(memory, students=standings, cells=cells_holding(book, marks) if book else {})


def refuse_moved_marks(memory: Memory, rows: Sequence[Row], results: Results) -> None:
    """A mark that moves with no new program and no new decision means that an option is missing."""
    for row in rows:
        past = memory.students.get(row.student.key)
        if not past or past.mark is None or past.mark == row.points:
            continue
        is_decided_anew = row.decided not in ("", past.decided)
        if is_decided_anew or (row.decided == past.decided and _has_new_program(row, results)):
            continue
        raise JudgeError(
            f"{results.out} is from an earlier release, and the mark of {row.student.name} would "
            f"go from {format_mark(past.mark)} to {format_mark(row.points or 0)}: give all the "
            "options that it was graded with once more, or add --force"
        )


def _has_new_program(row: Row, results: Results) -> bool:
    folder = f"{SOURCES}/{row.stem}"
    old = {results.own_file(name) for name in results.names_in(folder)}
    new = {path.read_bytes() for path in (results.draft / folder).rglob("*") if path.is_file()}
    return bool(old and new) and old != new
