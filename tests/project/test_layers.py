"""Each part of checker/ imports only from those before it, as docs/architecture.md lists them."""

import re

from support import ROOT

from checker.released import MOVED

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


def test_the_listing_and_the_manual_have_these_parts():
    parts = {part_of(path) for path in (ROOT / "checker").rglob("*.py")}
    assert parts - {"__init__", "__main__", "released"} == set(ORDER)
    listed = re.findall(r"^\| `(\w+)(?:/|\.py)`", (ROOT / "docs/architecture.md").read_text(), re.M)
    assert [part for part in listed if part in ORDER] == ORDER


def test_the_project_uses_no_old_path():
    gone = {old for old in MOVED if not (ROOT / "checker" / f"{old.replace('.', '/')}.py").exists()}
    for folder in ("checker", "problems", "bench"):
        for path in (ROOT / folder).rglob("*.py"):
            assert gone.isdisjoint(IMPORT.findall(path.read_text())), path
