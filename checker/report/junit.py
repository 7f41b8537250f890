"""Makes the JUnit XML from which a CI server shows each case, with its message and time."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from checker.base.records import Case, Report, Result
from checker.base.text import printable
from checker.problem.loading import Problem
from checker.report.wording import compiler_start, hint_heading, raw_parts, stderr_end

JUNIT_MARK = "<!-- Written by minejudge -->"

Judged = tuple[Problem, Report, Sequence[Case]]  # with all the cases that were to be run


def junit_xml(programs: Iterable[Judged]) -> bytes:
    """Return a suite for each program. All text is made printable, as XML takes no other."""
    root = Element("testsuites")
    root.extend([_suite(*judged) for judged in programs])
    for element in (root, *root):
        cases = list(element.iter("testcase"))
        element.set("tests", str(len(cases)))
        element.set("failures", str(len(list(element.iter("failure")))))
        element.set("errors", "0")
        element.set("time", f"{sum(float(case.get('time', 0)) for case in cases):.6f}")
    indent(root)
    declaration = '<?xml version="1.0" encoding="UTF-8"?>'
    return f"{declaration}\n{JUNIT_MARK}\n{tostring(root, encoding='unicode')}\n".encode()


def _suite(problem: Problem, report: Report, cases: Sequence[Case]) -> Element:
    name = printable(f"{problem.name}: {report.program}")
    suite = Element("testsuite", name=name, skipped=str(report.not_run))
    kind = name.replace(".", "_")  # Jenkins would show only what follows the last dot
    if report.compile_error is not None:
        element = SubElement(suite, "testcase", classname=kind, name="compile", time="0")
        failure = SubElement(element, "failure", type="CE", message="CE: it does not compile")
        failure.text = "\n".join(compiler_start(report.compile_error))
        return suite
    results = {result.name: result for result in report.results}
    for case in cases:
        result = results.get(case.name)
        seconds = f"{result.wall_ms / 1000:.6f}" if result else "0"
        element = SubElement(
            suite, "testcase", classname=kind, name=printable(case.name), time=seconds
        )
        if not result:
            SubElement(element, "skipped")
        elif result.verdict != "AC":
            message = printable(f"{result.verdict}: {result.message}")
            failure = SubElement(element, "failure", type=result.verdict, message=message)
            failure.text = "\n".join([message, *_evidence(report, result)])
    return suite


def _evidence(report: Report, result: Result) -> list[str]:
    """Return the raw texts and the hints, for the one failure that the report shows."""
    shown = report.shown
    if not shown or shown.result.name != result.name:
        return []
    lines = []
    for title, text, cut in raw_parts(shown):
        lines += ["", f"{title}:", *text, cut] if cut else ["", f"{title}:", *text]
    if shown.stderr.strip():
        lines += ["", "The end of stderr:", *stderr_end(shown.stderr)]
    return lines + [printable(f"{hint_heading(hint)}: {hint.text}") for hint in report.hints]
