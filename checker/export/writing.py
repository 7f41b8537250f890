"""Writes an export, and removes what is left of the last one in its folder.

A hidden file there lists what was written, to tell that from the user's own files.
"""

import contextlib
import hashlib
from collections.abc import Iterator
from pathlib import Path

from checker.base.files import check_writable, write_files
from checker.base.records import SAMPLE, group_of
from checker.base.text import keep_bytes, saved_bytes
from checker.export.formats import Export
from checker.export.statement import is_file_in
from checker.judging.answers import load_cases
from checker.problem.loading import Problem


def write_export(problem: Problem, format_name: str, export: Export, force: bool) -> list[Path]:
    """Return the files that were removed."""
    check_writable(export.files, force)
    if not (folder := export.folder):
        write_files(export.files)
        return []
    record = folder / f".minejudge-{format_name}"
    old = {*_as_last_written(record), *_hidden_among_samples(folder, problem)}
    stale = sorted(old - export.files.keys())
    check_writable(stale, force)
    for path in stale:
        path.unlink()
        with contextlib.suppress(OSError):  # unless it is empty now
            path.parent.rmdir()
    lines = (
        f"{_digest(data)}  {path.relative_to(folder)}\n" for path, data in export.files.items()
    )
    write_files({record: saved_bytes("".join(lines)), **export.files})
    return stale


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _as_last_written(record: Path) -> Iterator[Path]:
    for line in keep_bytes(record.read_bytes()).splitlines() if record.is_file() else ():
        digest, _, name = line.partition("  ")
        path = record.parent / name
        if is_file_in(record.parent.resolve(), name) and _digest(path.read_bytes()) == digest:
            yield path


def _hidden_among_samples(folder: Path, problem: Problem) -> Iterator[Path]:
    """Yield the files that show a hidden case as a sample, whether they are listed or not."""
    cases = load_cases(problem)
    shown = {case.input for case in cases if group_of(case.name) == SAMPLE}
    hidden = {case.input for case in cases} - shown
    for pattern, answer_suffix in (("samples/*.in", ".ans"), ("sample-*.in", ".out")):
        for path in filter(Path.is_file, folder.glob(pattern)):
            if path.read_bytes().replace(b"\r\n", b"\n") in hidden:
                yield from filter(Path.is_file, (path, path.with_suffix(answer_suffix)))
