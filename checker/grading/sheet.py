"""Reads a table that was saved as text, and changes cells without touching any other byte."""

import codecs
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.text import decode, printable

SEPARATORS = ",;\t"
UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# Where a formula could start: at a cell's start, or after a semicolon, at which the
# spreadsheets of some countries split a line.
FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')


@dataclass(frozen=True)
class Sheet:
    rows: list[list[str]]  # each cell as it is written, with its quotes
    endings: list[str]  # of each row
    separator: str
    encoding: str
    mark: str  # the byte-order mark, if there is one
    code_page: str | None = None  # for cells that are not UTF-8

    def text(self, row: int, column: int) -> str:
        """Return what a cell holds. Past the end of its row, that is nothing."""
        cell = "".join(self.rows[row][column : column + 1]).strip()
        if len(cell) > 1 and cell[0] == cell[-1] == '"':
            cell = cell[1:-1].replace('""', '"')
        data = cell.encode("utf-8", "surrogateescape")
        return data.decode(self.code_page, "replace") if self.code_page else decode(data)

    def value(self, row: int, column: int) -> str:
        """Return what a cell says, with single spaces."""
        return " ".join(self.text(row, column).split())

    def values(self, row: int) -> list[str]:
        return [self.value(row, column) for column in range(len(self.rows[row]))]

    def line_of(self, row: int) -> int:
        """Return the number of the line on which a row starts. A cell may have several lines."""
        return row + 1 + sum(cell.count("\n") for cells in self.rows[:row] for cell in cells)

    def filled(self, column: int, values: Mapping[int, str]) -> bytes:
        return self.with_cells({(row, column): value for row, value in values.items()})

    def with_cells(self, values: Mapping[tuple[int, int], str]) -> bytes:
        """Return the file with these values, by row and column. Quoted cells stay quoted."""
        rows = [list(cells) for cells in self.rows]
        for (row, column), value in values.items():
            rows[row] += [""] * (column + 1 - len(rows[row]))
            cell = value.encode(self.code_page or "utf-8", "xmlcharrefreplace").decode(
                errors="surrogateescape"
            )
            if rows[row][column].startswith('"') or {*cell} & {self.separator, '"', "\n"}:
                cell = '"{}"'.format(cell.replace('"', '""'))
            rows[row][column] = cell
        lines = (self.separator.join(c) + end for c, end in zip(rows, self.endings, strict=True))
        return (self.mark + "".join(lines)).encode(self.encoding, "surrogateescape")


def as_cell(text: str) -> str:
    """Return text that no spreadsheet takes for a formula."""
    return FORMULA_START.sub(r"\1'", printable(text))


def read_sheet(path: Path, code_page: str | None = None, heading: str = "") -> Sheet:
    """Read a file whose cells are parted by commas, semicolons or tabs.

    Unless it is UTF-16, its bytes are carried through as they are, so its encoding matters only
    for reading headings and names. `code_page` gives it for a file that is not UTF-8.
    The separator is the one that makes a cell of `heading`, or else the most regular table.
    """
    data = path.read_bytes()
    encoding = UTF_16.get(data[:2], "utf-8")
    try:
        text = data.decode(encoding, "surrogateescape")
    except UnicodeError as error:
        raise JudgeError(
            f"{path} is damaged: it starts as UTF-16, and does not go on so"
        ) from error
    if "\0" in text or data.startswith(b"PK\3\4"):
        raise JudgeError(f"{path} is not a table in plain text: download or save it as CSV")
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    is_unicode = text.encode(errors="ignore").decode() == text
    code_page = None if is_unicode else code_page or "cp1252"
    readings = [
        Sheet(*_split(text.removeprefix(mark), separator), separator, encoding, mark, code_page)
        for separator in SEPARATORS
    ]
    return max(readings, key=lambda sheet: (_has(sheet, heading), _regularity(sheet)))


def _split(text: str, separator: str) -> tuple[list[list[str]], list[str]]:
    """Return the rows' cells, and how each row ends."""
    cell = rf'((?: *"[^"]*(?:""[^"]*)*")?[^{separator}\r\n]*)({separator}|\r*\n|\r|\Z)'
    rows: list[list[str]] = []
    endings, cells = [], []
    for written, ending in re.findall(cell, text):
        cells.append(written)
        if ending != separator:
            rows.append(cells)
            endings.append(ending)
            cells = []
    return rows, endings


def _has(sheet: Sheet, heading: str) -> bool:
    cells = (cell for cells in sheet.rows for cell in cells)
    return bool(heading) and any(
        cell.strip().strip('"').strip().lower() == heading for cell in cells
    )


def _regularity(sheet: Sheet) -> int:
    """Count the separators in rows of the same width, which is most for the right separator."""
    widths = Counter(map(len, sheet.rows))
    return max((width - 1) * rows for width, rows in widths.items())
