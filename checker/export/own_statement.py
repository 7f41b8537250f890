"""Finds the teacher's own statement.pdf and statement.html, which exports carry as they are."""

import html
import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from checker.base.text import encoding_of
from checker.export.statement import Writer, is_file_in
from checker.export.styles import HTML, PICTURE_TYPES
from checker.problem.loading import Problem

PDF, PAGE = "statement.pdf", "statement.html"
SOURCE = re.compile(r"""(?i)\bsrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")


def own_statements(problem: Problem) -> dict[str, bytes]:
    """Return whichever of the two files the problem has, and the pictures that the page shows."""
    names = [name for name in (PDF, PAGE) if (problem.folder / name).is_file()]
    names += [path for path, _ in pictures_in(_page(problem)) if _is_carried(problem, path)]
    return {name: (problem.folder / name).read_bytes() for name in names}


def page_notes(problem: Problem, whole: bool) -> Iterator[str]:
    """Yield what a page of the statement leaves as typed or leaves out, each with its line."""
    writer = Writer(HTML, problem.folder)
    writer.body(problem.statement, whole)
    yield from writer.notes
    for path, line in pictures_in(_page(problem)):
        if not _is_carried(problem, path):
            yield f"{PAGE}, line {line}: {path} is left out: it is no picture in the same folder"


def pictures_in(data: bytes) -> Iterator[tuple[str, int]]:
    """Yield the path and the line of each file that a page loads from beside itself."""
    page = data.decode(encoding_of(data), "replace")  # it may name a charset of its own
    for found in SOURCE.finditer(page):
        path = unquote(html.unescape("".join(found.groups(""))))
        if not re.match("data:|https?:", path):
            yield posixpath.normpath(path), page.count("\n", 0, found.start()) + 1


def is_picture(path: str) -> bool:
    return not path.startswith(("/", "../")) and path.lower().endswith(tuple(PICTURE_TYPES))


def _is_carried(problem: Problem, path: str) -> bool:
    return is_picture(path) and is_file_in(problem.folder, path)


def _page(problem: Problem) -> bytes:
    path = problem.folder / PAGE
    return path.read_bytes() if path.is_file() else b""
