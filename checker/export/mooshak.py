"""A problem folder as Mooshak 2 imports it."""

import html
import math
from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from checker.base.records import Case, group_of
from checker.export.statement import HTML, render
from checker.problem.cases import promised_cases
from checker.problem.loading import Problem

NAMESPACE = "http://www.ncc.up.pt/mooshak/"


def mooshak_folder(problem: Problem) -> dict[str, bytes]:
    cases = promised_cases(problem)
    samples = [case for case in cases if group_of(case.name) == "sample"]
    files = {"statement.html": _statement(problem, samples).encode()}
    files.update({path.name: path.read_bytes() for path in problem.solutions[:1]})
    root = Element(
        "Problem",
        {"xmlns": NAMESPACE, "xml:id": "A"},
        Name=problem.name,
        Title=problem.title,
        Description="statement.html",
        Program=problem.solutions[0].name if problem.solutions else "",
        Timeout=str(math.ceil(problem.limits.seconds)),
    )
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
    files["Content.xml"] = f"{declaration}\n{tostring(root, encoding='unicode')}\n".encode()
    return files


def _points(problem: Problem, cases: Sequence[Case]) -> list[int]:
    """Mooshak has whole points for each test and no groups, so a group's are shared out."""
    shares = []
    for group, size in Counter(group_of(case.name) for case in cases).items():
        each, extra = divmod(problem.points[group], size)
        shares += [each + 1] * extra + [each] * (size - extra)
    return shares


def _statement(problem: Problem, samples: Sequence[Case]) -> str:
    title = html.escape(problem.title)
    parts = [f'<!DOCTYPE html>\n<meta charset="utf-8">\n<title>{title}</title>\n<h1>{title}</h1>']
    parts.append(render(problem.statement, HTML))
    for number, case in enumerate(samples, 1):
        for heading, data in (("input", case.input), ("output", case.answer)):
            parts.append(
                f"<h2>Sample {heading} {number}</h2>\n<pre>{html.escape(data.decode())}</pre>"
            )
    return "\n".join(parts) + "\n"
