"""Writes a problem's files as Mooshak 2 imports them."""

import html
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from checker.base.records import SAMPLE, Case, group_of
from checker.export.own_statement import PAGE, PDF, own_statements, page_notes
from checker.export.statement import Writer, samples_html
from checker.export.styles import HTML
from checker.judging.answers import promised_cases
from checker.problem.loading import Problem, lack_of_solution, shared_out

NAMESPACE = "http://www.ncc.up.pt/mooshak/"
PROBLEM_ID = re.compile(r"[A-Za-z0-9_-]+")  # the names that Mooshak takes


def mooshak_folder(problem: Problem) -> dict[str, bytes]:
    cases = promised_cases(problem)
    samples = [case for case in cases if group_of(case.name) == SAMPLE]
    files = {PAGE: _statement(problem, samples).encode()}
    for name, data in own_statements(problem).items():
        files[name if name in (PAGE, PDF) else f"images/{Path(name).name}"] = data
    program = {path.name: path.read_bytes() for path in problem.solutions[:1] if path.is_file()}
    files |= program
    root = Element(
        "Problem",
        {"xmlns": NAMESPACE},  # with no id here, Mooshak names the problem after the zip
        Name=problem.name,
        Title=problem.title,
        Description=PAGE,
        Program=min(program, default=""),
        Timeout=str(math.ceil(problem.limits.seconds)),
    )
    if PDF in files:
        root.set("PDF", PDF)
    if any(name.startswith("images/") for name in files):
        SubElement(root, "Images", {"xml:id": "images"})
    tests = SubElement(root, "Tests", {"xml:id": "tests"})
    for number, (case, points) in enumerate(zip(cases, _points(problem, cases), strict=True), 1):
        files[f"tests/T{number}/in{number}.txt"] = case.input
        files[f"tests/T{number}/out{number}.txt"] = case.answer
        SubElement(
            tests,
            "Test",
            {"xml:id": f"tests.T{number}"},
            input=f"in{number}.txt",
            output=f"out{number}.txt",
            Points=str(points),
            Show="yes" if case in samples else "",
        )
    indent(root)
    declaration = '<?xml version="1.0" encoding="UTF-8"?>'
    # Mooshak decodes this file in pieces and in its server's encoding, so only ASCII is safe.
    files["Content.xml"] = f"{declaration}\n".encode() + tostring(root, "us-ascii") + b"\n"
    return files


def mooshak_notes(problem: Problem) -> Iterator[str]:
    """Yield what Mooshak will do otherwise than this judge."""
    if not problem.solutions:
        yield lack_of_solution(problem)
    if problem.form != "lines":
        yield "Mooshak compares output exactly, so there its spacing must be that of the answers"
    if problem.language_limits:
        yield f"Mooshak's one time limit holds also for {', '.join(problem.language_limits)}"
    if not problem.marks_by_case:
        yield "Mooshak gives points by test, so there a group earns some even if a case fails"
    yield from page_notes(problem, whole=False)


def _points(problem: Problem, cases: Sequence[Case]) -> list[int]:
    """Share each group's points among its cases: Mooshak has whole points, and no groups."""
    shares = []
    for group, size in Counter(group_of(case.name) for case in cases).items():
        shares += shared_out(problem.points[group], size)
    return shares


def _statement(problem: Problem, samples: Sequence[Case]) -> str:
    title = html.escape(problem.title)
    # Mooshak has no place for these two. `import` reads them back.
    kept = f'<meta name="minejudge" content="{problem.limits.megabytes} MB, {problem.form}">'
    head = f'<!DOCTYPE html>\n<meta charset="utf-8">\n{kept}\n<title>{title}</title>\n'
    head += f"<h1>{title}</h1>\n"
    body = Writer(HTML, problem.folder).body(problem.statement)
    return head + body + samples_html(enumerate(samples, 1))
