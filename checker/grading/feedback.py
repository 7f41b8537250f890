"""feedback.zip: each student's page, under the name that the site's bulk upload looks for."""

import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from checker.base.files import whole_file
from checker.base.text import listed
from checker.grading.grade import JUDGE_FAULT, Row
from checker.grading.students import Student

FEEDBACK = "feedback.zip"


def write_feedback(folder: Path, students: Sequence[Student], rows: Sequence[Row]) -> None:
    """Pack the pages that are in the folder, but not those that only tell of the judge's fault."""
    with (
        whole_file(folder / FEEDBACK) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        for student, row in zip(students, rows, strict=True):
            if student.feedback and row.verdict != JUDGE_FAULT:
                archive.write(folder / row.page, student.feedback)


def feedback_remarks(students: Sequence[Student]) -> Iterator[str]:
    if left_out := [student.name for student in students if not student.feedback]:
        yield f"Not in {FEEDBACK}, since the site could not place their page: {listed(left_out)}."
