"""Reads a table that was saved as text, and changes cells without touching any other byte."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.text import decode, encoding_of, printable

SEPARATORS = ",;\t"
MARK = "\ufeff"  # the byte order mark
# Where a formula could start: at a cell's start, or after a semicolon, at which the
# spreadsheets of some countries split a line.
FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')


@dataclass(frozen=True, slots=True)
class Line:
    """One row. It takes up several lines of the file if a cell holds a newline."""

    number: int
    cells: list[str]
    as_saved: str


@dataclass(frozen=True)
class Sheet:
    path: Path
    rows: list[Line]
    separator: str
    encoding: str
    mark: str  # what the file starts with: MARK, or nothing
    # Why some of its bytes could not be read. They are carried through, as they may not matter.
    unreadable: str

    def require_text(self) -> None:
        """Call this where the file's letters matter beyond those of ASCII."""
        if self.unreadable:
            raise JudgeError(self.unreadable)

    def text(self, row: int, column: int) -> str:
        """Return what a cell holds. Past the end of its row, that is nothing."""
        return "".join(self.rows[row].cells[column : column + 1]).strip()

    def value(self, row: int, column: int) -> str:
        """Return what a cell says, with single spaces."""
        return " ".join(self.text(row, column).split())

    def values(self, row: int) -> list[str]:
        return [" ".join(cell.split()) for cell in self.rows[row].cells]

    def with_cells(self, values: Mapping[int, Mapping[int, str]]) -> bytes:
        """Return the file with these values, by row and then by column."""
        if not all(text.isascii() for cells in values.values() for text in cells.values()):
            self.require_text()
        rows = (self._changed(line, values.get(row, {})) for row, line in enumerate(self.rows))
        try:
            return (self.mark + "".join(rows)).encode(self.encoding, "surrogateescape")
        except UnicodeEncodeError as error:
            raise JudgeError(
                f"{self.path} is in {self.encoding}, which has no '{error.object[error.start]}' "
                "for your comment: save it as UTF-8"
            ) from None

    def _changed(self, line: Line, values: Mapping[int, str]) -> str:
        """Return the row's text with new cells. One that had quotes keeps them."""
        separator, text = self.separator, line.as_saved.rstrip("\r\n")
        pieces = iter(text.split(separator))
        cells = [separator.join(next(pieces) for _ in cell.split(separator)) for cell in line.cells]
        for column, value in values.items():
            cells += [""] * (column + 1 - len(cells))
            needs_quotes = cells[column].startswith('"') or {*value} & {separator, '"', "\n"}
            cells[column] = '"{}"'.format(value.replace('"', '""')) if needs_quotes else value
        return separator.join(cells) + line.as_saved[len(text) :]


def read_sheet(path: Path, encoding: str | None, heading: str = "") -> Sheet:
    """Read a file whose cells are parted by commas, semicolons or tabs.

    The separator is the one that makes a cell of `heading`, or else the most regular table.
    """
    data, unreadable = path.read_bytes(), ""
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):  # as Excel's own formats do
        raise JudgeError(f"{path} is not a table in plain text: download or save it as CSV")
    used = "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else encoding_of(data, encoding)
    try:
        decode(data, path, encoding)
    except JudgeError as error:
        if used != "utf-8" or b"\0" in data:
            raise
        unreadable = str(error)
    text = data.decode(used, "surrogateescape")
    mark = MARK if text.startswith(MARK) else ""
    try:
        readings = {each: list(_lines(text.removeprefix(mark), each)) for each in SEPARATORS}
    except csv.Error as error:
        raise JudgeError(f"{path} cannot be read as a table: {error}") from None
    separator = max(readings, key=lambda each: _fit(readings[each], heading))
    *rows, end = readings[separator]
    if end.cells:
        raise JudgeError(f"{path}, line {end.number}: a quote is opened and never closed")
    return Sheet(path, rows, separator, used, mark, unreadable)


def _lines(text: str, separator: str) -> Iterator[Line]:
    """Yield the rows, and then an empty one, unless an open quote has swallowed it."""
    lines = [*io.StringIO(text, newline=""), "\n"]
    reader, start = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
    for cells in reader:
        yield Line(start + 1, cells, "".join(lines[start : reader.line_num]))
        start = reader.line_num


def _fit(rows: list[Line], heading: str) -> tuple[bool, int]:
    """Rank a reading: by the heading, and then by the separators in rows of the same width."""
    has_it = any(cell.strip().lower() == heading for line in rows for cell in line.cells if heading)
    widths = Counter(len(line.cells) for line in rows)
    return has_it, max((width - 1) * count for width, count in widths.items())


def as_cell(text: str) -> str:
    """Return text that no spreadsheet takes for a formula."""
    return FORMULA_START.sub(r"\1'", printable(text))
