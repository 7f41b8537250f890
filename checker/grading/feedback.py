"""feedback.zip: each student's page, under the name that the site's bulk upload looks for."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from checker.base.text import listed
from checker.grading.folder import write_result
from checker.grading.rows import Row
from checker.grading.students import Student

FEEDBACK = "feedback.zip"


def write_feedback(folder: Path, students: Sequence[Student], rows: Sequence[Row]) -> None:
    """Pack the pages that are in the folder, but for those whose mark or row is not settled."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for student, row in zip(students, rows, strict=True):
            if student.feedback and row.settled_mark is not None and not row.in_doubt:
                archive.write(folder / row.page, student.feedback)
    write_result(folder, FEEDBACK, packed.getvalue())


def feedback_remarks(students: Sequence[Student]) -> Iterator[str]:
    if left_out := [student.name for student in students if not student.feedback]:
        yield f"Not in {FEEDBACK}, since the site could not place their page: {listed(left_out)}."
