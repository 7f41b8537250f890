"""Writes what students get: the statement, the samples, starters, and a script to check with."""

import ast
import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from checker.base.errors import JudgeError
from checker.base.files import made_distinct
from checker.base.languages import sources_among
from checker.base.places import HANDOUT_FILES, PACKAGE
from checker.base.records import SAMPLE, Case, group_of
from checker.export.markdown import parse
from checker.export.own_statement import PAGE, PDF, own_statements, page_notes
from checker.export.packing import portable_name
from checker.export.statement import Writer, samples_html
from checker.export.styles import HTML
from checker.judging.answers import promised_cases
from checker.problem.cases import read_text
from checker.problem.loading import Problem
from checker.report.markup import Markup, document, tag

PAGE_CSS = """
pre { white-space: pre; overflow-x: auto; }
code { padding: 0 .2em; background: #f3f4f6; white-space: pre-wrap; }
table { margin: .5rem 0; border-collapse: collapse; border-color: #d5d9df; overflow-wrap: normal; }
"""
LEAST_SECONDS = 5  # the script only stops endless loops, and a student's computer may be slow
BY_CASE = "\nEach case that passes earns an equal share of its group's points.\n"
BY_GROUP = "\nA group of cases earns its points only if all of them pass.\n"


def handout_folder(problem: Problem) -> dict[str, bytes]:
    samples = [case for case in promised_cases(problem) if group_of(case.name) == SAMPLE]
    if not samples:
        raise JudgeError(
            f"a handout shows only the group 'sample', which {problem.name} lacks: put the cases "
            "that students may see in given/sample/, and name that group in the Points line"
        )
    own = own_statements(problem)
    page = "instructions.html" if PAGE in own else PAGE
    files = {page: _page(problem, samples, own), "check.py": _check_script(problem)}
    for folder in (HANDOUT_FILES, problem.folder):  # the problem's own replace the general ones
        for path in sources_among(folder.glob("starter.*")):
            files[path.name] = read_text(path)
    stems = made_distinct(portable_name(case.name.partition("/")[2]) for case in samples)
    for stem, case in zip(stems, samples, strict=True):
        files[f"samples/{stem}.in"] = case.input.decode()
        files[f"samples/{stem}.ans"] = case.answer.decode()
    return {name: text.encode() for name, text in files.items()} | own


def handout_notes(problem: Problem) -> Iterator[str]:
    if problem.checker:
        yield (
            f"a handout cannot carry {problem.checker_name}, which may give the solution away. "
            "Where an output differs from a sample's answer, check.py shows both and gives no "
            "verdict"
        )
    yield from page_notes(problem, whole=True)


def _page(problem: Problem, samples: Sequence[Case], own: Container[str]) -> str:
    """Return the whole statement, the samples that it does not show, and how to check."""
    shown = {block.text.encode() for block in parse(problem.statement) if block.kind == "fenced"}
    unshown = [
        (number, case)
        for number, case in enumerate(samples, 1)
        if not shown.issuperset((case.input, case.answer))
    ]
    instructions = read_text(HANDOUT_FILES / "instructions.md") + (
        BY_CASE if problem.marks_by_case else BY_GROUP
    )
    body = [
        tag("h1", problem.title),
        *(tag("p", tag("a", f"Open {name}", href=name)) for name in (PDF, PAGE) if name in own),
        Markup(Writer(HTML, problem.folder).body(problem.statement, whole=True)),
        Markup(samples_html(unshown)),
        Markup(Writer(HTML).body(instructions)),
    ]
    return document("export", problem.title, body, PAGE_CSS)


def _check_script(problem: Problem) -> str:
    """Return check.py with this problem's settings, and the judge's code that it imports."""
    longest = max(limits.seconds for limits in (problem.limits, *problem.language_limits.values()))
    settings = {
        "FORM": problem.form,
        "SECONDS": max(LEAST_SECONDS, 2 * longest),
        "MANY_ANSWERS": bool(problem.checker),
        "POINTS": problem.points[SAMPLE],
        "MARKS_BY_CASE": problem.marks_by_case,
    }
    script = read_text(HANDOUT_FILES / "check.py")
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
