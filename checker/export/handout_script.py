"""Writes the handout's check.py, with which students try a program on the samples."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from checker.base.places import PACKAGE
from checker.base.records import SAMPLE
from checker.problem.cases import read_text
from checker.problem.loading import Problem

FILES = Path(__file__).with_name("handout_files")
LEAST_SECONDS = 5  # the script only stops endless loops, and a student's computer may be slow


def check_script(problem: Problem) -> str:
    """Return check.py with this problem's settings, and the judge's code that it imports."""
    longest = max(limits.seconds for limits in (problem.limits, *problem.language_limits.values()))
    settings = {
        "FORM": problem.form,
        "SECONDS": max(LEAST_SECONDS, 2 * longest),
        "MANY_ANSWERS": bool(problem.checker),
        "POINTS": problem.points[SAMPLE],
        "MARKS_BY_CASE": problem.marks_by_case,
    }
    script = read_text(FILES / "check.py")
    for name, value in settings.items():
        script = re.sub(rf"(?m)^{name} = \S+", f"{name} = {value!r}", script)
    return _standing_alone(script)


@dataclass(frozen=True)
class _Statement:
    """A statement at the top level of a module."""

    node: ast.stmt
    text: str  # with the comments and blank lines before it

    @property
    def defines(self) -> set[str]:
        if isinstance(self.node, ast.Import | ast.ImportFrom):
            return {alias.name for alias in self.node.names}
        if isinstance(self.node, ast.FunctionDef | ast.ClassDef):
            return {self.node.name}
        return self._names(ast.Store)

    @property
    def uses(self) -> set[str]:
        return self._names(ast.Load)

    def _names(self, context: type) -> set[str]:
        names = (node for node in ast.walk(self.node) if isinstance(node, ast.Name))
        return {name.id for name in names if isinstance(name.ctx, context)}


def _standing_alone(script: str) -> str:
    """Replace the script's imports from the judge with the definitions that they need."""
    imports = [found for found in _statements(script) if _is_the_judges(found.node)]
    carried = dict.fromkeys(text for found in imports for text in _definitions(found))
    first, *others = (found.text for found in imports)
    for text in others:
        script = script.replace(text, "", 1)
    heading = "\n# From here to FORM, this is the judge's own code.\n"
    return script.replace(first, heading + "".join(carried), 1)


def _definitions(imported: _Statement) -> Iterator[str]:
    """Yield the text of each statement that the import needs, in the order of its module."""
    assert isinstance(imported.node, ast.ImportFrom) and imported.node.module
    path = PACKAGE.joinpath(*imported.node.module.split(".")[1:]).with_suffix(".py")
    statements = _statements(read_text(path))
    wanted, needed = imported.defines, []
    while fresh := [one for one in statements if one not in needed and one.defines & wanted]:
        needed += fresh
        wanted = wanted.union(*(one.uses for one in fresh))
    for one in (one for one in statements if one in needed):
        yield from _definitions(one) if _is_the_judges(one.node) else [one.text]


def _statements(source: str) -> list[_Statement]:
    lines, nodes = source.split("\n"), ast.parse(source).body
    starts = [0, *(node.end_lineno for node in nodes)]
    return [
        _Statement(node, "\n".join(lines[start : node.end_lineno]) + "\n")
        for start, node in zip(starts, nodes, strict=False)
    ]


def _is_the_judges(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and (node.module or "").startswith("checker.")
