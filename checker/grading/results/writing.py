"""Writes the pages and the class's files into the draft."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace

from checker.base.text import listed
from checker.grading.exercise import Exercise
from checker.grading.gradebook.book import Gradebook
from checker.grading.gradebook.filling import Filled
from checker.grading.judgement import view_of
from checker.grading.marks import Row, Scale
from checker.grading.options import Options, options_file
from checker.grading.results.class_page import class_page
from checker.grading.results.folder import (
    CLASS_PAGE,
    FEEDBACK,
    OPTIONS,
    PAGES,
    REVIEW,
    SOURCES,
    TABLE,
    Results,
)
from checker.grading.results.memory import MEMORY, Memory
from checker.grading.results.student_page import student_page
from checker.grading.results.tables import grades_csv, review_csv
from checker.grading.roster.sites import MOODLE
from checker.grading.start import Start


@dataclass(frozen=True)
class Outcome:
    exercises: Sequence[Exercise]
    rows: Sequence[Row]
    scale: Scale
    changes: Sequence[str]  # since the last run
    remarks: Sequence[str]
    files: Sequence[str] = ()  # the names of those written


def class_files(options: Options) -> list[str]:
    book = [f"gradebook{options.gradebook.suffix or '.csv'}"] if options.gradebook else []
    return [TABLE, REVIEW, CLASS_PAGE, *book]


def write_results(
    outcome: Outcome,
    start: Start,
    book: Gradebook | None,
    filled: Filled | None,
    memory: Memory,
    setting_words: Sequence[str],
    results: Results,
) -> Outcome:
    """Return the outcome with the names of the files, and the remarks on them."""
    options, rows, scale = start.options, outcome.rows, outcome.scale
    files, remarks = class_files(options), list(outcome.remarks)
    for row in rows:
        views = [view_of(judgement, results) for judgement in row.judgements]
        page = student_page(options.problems, row, views, scale, setting_words)
        results.write(row.page, page.encode())
    if filled:
        results.write(files[-1], filled.data)
        remarks += filled.remarks

    by_team = bool(book and book.match.by_team)
    if not book and any(row.student.site is MOODLE for row in rows):
        remarks.append(f"There is no {FEEDBACK} until --gradebook shows that these are not teams.")
    elif any(row.student.feedback for row in rows) and not by_team:
        results.write(FEEDBACK, _feedback(rows, results))
        files.append(FEEDBACK)
        if left_out := [row.student.name for row in rows if not row.student.feedback]:
            remarks.append(
                f"Not in {FEEDBACK}, as the site could not place their page: {listed(left_out)}."
            )

    if start.filled_review:
        results.write(start.filled_review.name, (results.out / REVIEW).read_bytes())
        remarks.append(
            f"What you filled in is kept as {start.filled_review}, which each run reads."
        )
    results.write(REVIEW, review_csv(rows, by_id=not by_team))
    results.write(TABLE, grades_csv(options.problems, rows))
    page = class_page(outcome.exercises, rows, scale, [*outcome.changes, *remarks])
    results.write(CLASS_PAGE, page.encode())
    results.write(OPTIONS, options_file(results, memory.options))
    results.write(MEMORY, memory.stored())
    files += [f"{name}/" for name in (PAGES, SOURCES) if (results.draft / name).exists()]
    return replace(outcome, remarks=remarks, files=files)


def _feedback(rows: Sequence[Row], results: Results) -> bytes:
    """Return a zip of the pages, each under the name that the site's bulk upload looks for."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for row in rows:
            if row.student.feedback and row.given is not None:
                archive.write(results.draft / row.page, row.student.feedback)
    return packed.getvalue()
