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
from checker.grading.results.folder import CLASS_PAGE, SOURCES, TABLE, Results
from checker.grading.results.memory import Memory, Standing
from checker.grading.roster.students import Student

ADVICE = "give all the options that it was graded with once more, or add --force"


def memory_from_table(results: Results) -> Memory:
    """Return the students of its grades.csv. Their marks are in the problem's points."""
    text, students = (results.own_file(TABLE) or b"").decode("utf-8-sig"), {}
    for row in csv.DictReader(io.StringIO(text, newline="")):
        name, decided = row["name"].removeprefix("'"), row.get("decided", "")
        has_mark = row["verdict"] not in ("NONE", "ERROR") or "mark set" in decided
        mark = float(row["mark"]) if has_mark else None
        students[row.get("id") or name] = Standing(name, mark, decided)
    return Memory(problems={results.record.graded[0]: ()}, students=students, is_old=True)


def with_old_defaults(
    options: Options, memory: Memory, has_secret: bool, results: Results
) -> tuple[Options, Memory]:
    """Return them as that release would take them. Refuse if its files show a missing option."""
    problem, missing = options.problems[0], ""
    if not has_secret and b"made afresh" in (results.own_file(CLASS_PAGE) or b""):
        missing = "--secret"
    if not options.gradebook and any(n.startswith("gradebook.") for n in results.record.hashes):
        missing = "--gradebook"
    if missing and not results.force:
        raise JudgeError(f"{results.out} is from an earlier release, and had {missing}: {ADVICE}")
    is_public = problem.bundled and not has_secret
    return (
        replace(options, marks=options.marks or "group", public_cases=is_public),
        replace(memory, out_of=options.out_of or problem.full_mark),
    )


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
        if not past:
            continue
        is_new_work = _has_new_program(row, results)
        if is_new_work and past.decided and past.decided == row.decided:
            raise JudgeError(
                f"the work of {row.student.name} changed after your decision: take that row out, "
                "or add --force to let it hold"
            )
        is_explained = is_new_work or (row.decided and not past.decided)
        if "judged " in past.decided and "judged " not in row.decided:  # so another file was judged
            is_explained = False
        if past.mark is not None and past.mark != row.points and not is_explained:
            raise JudgeError(
                f"{results.out} is from an earlier release, and the mark of {row.student.name} "
                f"would go from {past.mark:g} to {row.points or 0:g}: {ADVICE}"
            )


def _has_new_program(row: Row, results: Results) -> bool:
    folder = f"{SOURCES}/{row.stem}"
    old = {results.own_file(name) for name in results.names_in(folder)}
    new = {path.read_bytes() for path in (results.draft / folder).rglob("*") if path.is_file()}
    return bool(old and new) and old != new
