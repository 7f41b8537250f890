"""Writes what students get: the statement, the samples, starters, and a script to check with."""

from collections.abc import Iterator, Sequence

from checker.base.errors import JudgeError
from checker.base.files import made_distinct
from checker.base.languages import sources_among
from checker.base.records import SAMPLE, Case, group_of
from checker.export.handout_script import FILES, check_script
from checker.export.markdown import parse
from checker.export.packing import portable_name
from checker.export.statement import HTML, render, samples_html
from checker.problem.cases import promised_cases, read_text
from checker.problem.loading import Problem
from checker.report.markup import Markup, document, tag

PAGE_CSS = """
pre { white-space: pre; overflow-x: auto; }
code { padding: 0 .2em; background: #f3f4f6; white-space: pre-wrap; }
"""


def handout_folder(problem: Problem) -> dict[str, bytes]:
    samples = [case for case in promised_cases(problem) if group_of(case.name) == SAMPLE]
    if not samples:
        raise JudgeError(
            f"a handout shows only the group 'sample', which {problem.name} lacks: put the cases "
            "that students may see in given/sample/, and name that group in the Points line"
        )
    files = {"statement.html": _page(problem, samples), "check.py": check_script(problem)}
    for folder in (FILES, problem.folder):  # the problem's own replace the general ones
        for path in sources_among(folder.glob("starter.*")):
            files[path.name] = read_text(path)
    stems = made_distinct(portable_name(case.name.partition("/")[2]) for case in samples)
    for stem, case in zip(stems, samples, strict=True):
        files[f"samples/{stem}.in"] = case.input.decode()
        files[f"samples/{stem}.ans"] = case.answer.decode()
    return {name: text.encode() for name, text in files.items()}


def handout_notes(problem: Problem) -> Iterator[str]:
    if problem.checker:
        yield (
            "a handout cannot carry CHECKER, as problem.py may give the solution away. Where an "
            "output differs from a sample's answer, check.py shows both and gives no verdict"
        )


def _page(problem: Problem, samples: Sequence[Case]) -> str:
    """Return the whole statement, the samples that it does not show, and how to check."""
    shown = {block.text.encode() for block in parse(problem.statement) if block.kind == "fenced"}
    unshown = [
        (number, case)
        for number, case in enumerate(samples, 1)
        if not shown.issuperset((case.input, case.answer))
    ]
    body = [
        tag("h1", problem.title),
        Markup(render(problem.statement, HTML, whole=True)),
        Markup(samples_html(unshown)),
        Markup(render(read_text(FILES / "instructions.md"), HTML)),
    ]
    return document("export", problem.title, body, PAGE_CSS)
