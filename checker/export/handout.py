"""Writes what students get: the statement, the samples, starters, and a script to check with."""

from collections.abc import Container, Iterator, Sequence

from checker.base.errors import JudgeError
from checker.base.files import made_distinct
from checker.base.languages import sources_among
from checker.base.records import SAMPLE, Case, group_of
from checker.export.handout_script import FILES, check_script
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
    files = {page: _page(problem, samples, own), "check.py": check_script(problem)}
    for folder in (FILES, problem.folder):  # the problem's own replace the general ones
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
    instructions = read_text(FILES / "instructions.md") + (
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
