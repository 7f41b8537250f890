"""Checks the files that --html and --junit will write, before any work is done."""

from pathlib import Path

from checker.base.files import check_writable


def check_report_file(path: Path | None, mark: str, force: bool) -> None:
    """Refuse to overwrite a file, unless its start has the `mark` of an earlier such report."""
    if path is None:
        return
    if path.is_file():
        with path.open("rb") as file:
            force = force or mark.encode() in file.read(1024)
    check_writable([path], force)
