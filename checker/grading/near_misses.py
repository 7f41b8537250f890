"""Tells a program that may be nearly right from an ordinary wrong one. It changes no mark."""

import re

from checker.base.records import Attempt, Report
from checker.base.text import keep_bytes, listed, shorten
from checker.compare import compare
from checker.execute.source import Source
from checker.grading.failures import first_error
from checker.hints.form import only_the_form
from checker.problem.loading import Problem

LEAST_SHARE = 0.25  # of the failures. A wrong program may look nearly right on one by chance
LEAST_SIGNS = 8  # in an answer that cannot be part of another by chance
MISSING_MODULE = re.compile(
    r"(?m)^(?:ModuleNotFoundError|ImportError): .*|Cannot find (?:module|package) .*"
)
TOKEN = re.compile(r"-?\d+(?:\.\d+)?|[^\W\d]+|\S")


def near_miss(problem: Problem, source: Source, report: Report) -> str:
    """Return the cause, if the program could not start, or its answers are there in some form.

    It is also one if it fails, and the student may have meant another file.
    """
    if report.compile_error is not None:
        return f"it does not compile: {first_error(report.compile_error)}"
    if not report.shown:
        return ""
    if source.passed_over:
        return f"{source.name} was judged, and fails. There is also {listed(source.passed_over)}"
    if report.verdict == "RE" and (missing := MISSING_MODULE.search(report.shown.stderr)):
        return f"it cannot start: {shorten(missing[0], 200)}"
    failed = {result.name for result in report.results if result.verdict != "AC"}
    seen = [tried for tried in report.evidence if tried.case.name in failed] or [report.shown]
    causes = [cause for tried in seen if (cause := _answer_is_there(problem, tried))]
    return causes[0] if causes and len(causes) >= LEAST_SHARE * len(seen) else ""


def _answer_is_there(problem: Problem, tried: Attempt) -> str:
    """Say what else is wrong with a run that printed the answer. It is empty for any other run."""
    result, answer = tried.result, tried.case.answer
    if not tried.stdout.strip():
        said = tried.stderr.encode(errors="replace")
        is_on_stderr = answer.strip() and compare(problem.form, answer, said)[0] != "WA"
        return "it prints the answer to stderr" if is_on_stderr else ""
    if compare(problem.form, answer, tried.stdout)[0] == "WA":
        if form := only_the_form(problem, tried):
            return form[0].lower() + form[1:]
        if not result.nearly_right:
            line = shorten(keep_bytes(tried.stdout).strip().partition("\n")[0], 70)
            is_there = _among_other_signs(keep_bytes(answer), keep_bytes(tried.stdout))
            return f'the answer is there in another form: it starts "{line}"' if is_there else ""
    cause = "its white space is wrong" if result.verdict == "WA" else result.message
    return f"it prints the answer, but: {cause}"


def _among_other_signs(answer: str, output: str) -> bool:
    """Whether the output holds the answer, as `The sum is 4.0` holds `4`."""
    signs = "".join(answer.split())
    if len(signs) >= LEAST_SIGNS and signs in "".join(output.split()):
        return True
    wanted, printed = _tokens(answer), _tokens(output)
    has_text = any(token.isalpha() or token in "=:" for token in {*printed} - {*wanted})
    rest = iter(printed)
    return wanted == printed or (has_text and all(token in rest for token in wanted))


def _tokens(text: str) -> list[str]:
    """Return the numbers, words and signs, without case or a number's final zeros."""
    tokens = TOKEN.findall(text.casefold())
    return [token.rstrip("0").rstrip(".") if token[1:].count(".") else token for token in tokens]
