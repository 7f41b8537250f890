"""Each part of checker/ imports only from those before it, as docs/architecture.md lists them."""

import re

from support import ROOT

ORDER = [
    "drawing",
    "patterns",
    "compare",
    "base",
    "problem",
    "execute",
    "handin",
    "judging",
    "hints",
    "report",
    "export",
    "importing",
    "grading",
    "commands",
    "cli",
]
IMPORT = re.compile(r"^\s*(?:from|import) checker\.([\w.]+)", re.MULTILINE)


def part_of(path):
    return path.relative_to(ROOT / "checker").parts[0].removesuffix(".py")


def test_no_import_points_upward():
    files = [path for path in (ROOT / "checker").rglob("*.py") if part_of(path) in ORDER]
    upward = [
        f"{path.name} imports {imported}"
        for path in files
        for imported in IMPORT.findall(path.read_text())
        if ORDER.index(imported.partition(".")[0]) > ORDER.index(part_of(path))
    ]
    assert (upward, {part_of(path) for path in files}) == ([], set(ORDER))
