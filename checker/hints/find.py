"""Asks a list of finders why a program fails. docs/hints.md describes their hints."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.records import Case, Hint, Report
from checker.execute.build import Program
from checker.execute.source import Source
from checker.hints import in_source
from checker.hints.advice import advice_hints
from checker.hints.exceptions import crash_hint
from checker.hints.form import form_hint
from checker.hints.patterns import Patterns, find_patterns
from checker.hints.sanitizer import sanitizer_hints
from checker.judging.judge import Settings, prepare
from checker.problem.loading import Problem

CRASHES = ("RE", "MLE")


@dataclass(frozen=True)
class Inquiry:
    """What a finder may look at."""

    problem: Problem
    source: Source
    program: Program
    report: Report
    cases: Sequence[Case]
    settings: Settings
    patterns: Patterns
    all_cases: bool
    for_student: bool
    brief: bool
    if_clean: Callable[[], object]
    found: tuple[Hint, ...] = ()  # by the finders before this one

    @property
    def is_native(self) -> bool:
        return self.source.language.is_c_family and not self.source.command

    def has(self, *kinds: str) -> bool:
        return any(hint.kind in kinds for hint in self.found)


def why_it_fails(
    problem: Problem,
    source: Source,
    report: Report,
    cases: Sequence[Case],
    settings: Settings,
    *,
    all_cases: bool = False,
    for_student: bool = False,
    brief: bool = False,
    if_clean: Callable[[], object] = lambda: None,
) -> Report:
    """Return the report with its hints, which tell only of these cases and this report.

    `all_cases` says that no marked case is left out, so that a known mistake may be named.
    `for_student` leaves out what only the judge's owner has: the problem's files, and flags.
    `brief` does not look for a known mistake once the cause is found.
    `if_clean` is called if the sanitizers had time for every case, and found nothing.
    If the machine fails now, the verdict still stands, with the hints that were found.
    """
    if report.compile_error is not None:
        header = None if for_student else in_source.header_hint(source, report.compile_error)
        return replace(report, hints=tuple(filter(None, (header, in_source.encoding_hint(source)))))
    found: list[Hint] = []
    with contextlib.suppress(JudgeError):
        if program := prepare(problem, source, settings)[0]:
            patterns = _patterns(problem, program, report, cases)
            report = replace(report, chosen=patterns.example or report.shown)
            asked = all_cases, for_student, brief, if_clean
            inquiry = Inquiry(problem, source, program, report, cases, settings, patterns, *asked)
            for finder in FINDERS:
                found += filter(None, finder(replace(inquiry, found=tuple(found))))
    return replace(report, hints=tuple(found), evidence=())


def _patterns(
    problem: Problem, program: Program, report: Report, cases: Sequence[Case]
) -> Patterns:
    """Patterns are looked for first, since they choose the case that is shown."""
    try:
        return find_patterns(problem, program, report, cases)
    except JudgeError as error:
        note(f"no pattern was looked for: {error}")
        return Patterns()


def _suspect_lines(inquiry: Inquiry) -> Iterator[Hint | None]:
    if failure := inquiry.report.shown:
        yield in_source.redefinition_hint(inquiry.source)
        yield in_source.input_file_hint(inquiry.source, inquiry.report)
        yield in_source.shared_row_hint(inquiry.problem, inquiry.source, failure)


def _crashes_and_form(inquiry: Inquiry) -> Iterator[Hint | None]:
    """Yield what ended the run that is shown, or else what is wrong with the form of its output.

    Then yield what ended the smallest crash, if that is another run, and any undefined behaviour.
    """
    source, program, report = inquiry.source, inquiry.program, inquiry.report
    shown = report.shown
    by_size = sorted(report.evidence, key=lambda failure: len(failure.case.input))
    crashed = next((f for f in (shown, *by_size) if f and f.result.verdict in CRASHES), None)
    sanitized = []
    # A program that lacks its input file fails at that line, or goes on with nothing read.
    lacks_file = [hint.line for hint in inquiry.found if hint.kind == "input_file"]
    if inquiry.is_native and not lacks_file:
        sandbox, first = inquiry.settings.sandbox, crashed or shown
        sanitized = sanitizer_hints(
            inquiry.problem, source, sandbox, report, first, inquiry.cases, inquiry.if_clean
        )
    crash = next((hint for hint in sanitized if hint.kind == "crash"), None)
    others = [hint for hint in sanitized if hint is not crash]
    if crashed and not crash:
        crash = crash_hint(source, program, crashed, inquiry.for_student)
    if shown:
        own = crash if crashed is shown else crash_hint(source, program, shown, inquiry.for_student)
        if own and (not lacks_file or own.line not in (None, *lacks_file)):
            yield own
        elif not lacks_file:
            yield form_hint(inquiry.problem, shown, report.has_driver, inquiry.has("pattern"))
    if crash and crashed is not shown:
        yield replace(crash, text=f"On another case: {crash.text}")
    yield from others


def _encoding(inquiry: Inquiry) -> Iterator[Hint | None]:
    if inquiry.report.shown:
        yield in_source.encoding_hint(inquiry.source)


def _known_mistake(inquiry: Inquiry) -> Iterator[Hint | None]:
    is_told = inquiry.brief and inquiry.has("pattern", "crash", "format", "input_file")
    if inquiry.all_cases and inquiry.report.shown and not is_told:
        from checker.hints.known_mistakes import known_mistake_hint  # slow to import

        yield known_mistake_hint(
            inquiry.problem, inquiry.report, inquiry.cases, inquiry.settings, inquiry.for_student
        )


def _warnings(inquiry: Inquiry) -> Iterator[Hint]:
    if inquiry.is_native:
        failing = bool(inquiry.report.first_failure or inquiry.found)
        yield from in_source.warning_hints(inquiry.source, inquiry.program.warnings(), failing)


def _advice(inquiry: Inquiry) -> Iterator[Hint]:
    return advice_hints(inquiry.problem, inquiry.report, inquiry.for_student, inquiry.has("crash"))


# The causes of the failure that is shown come first, then its symptoms, then other faults.
FINDERS: tuple[Callable[[Inquiry], Iterable[Hint | None]], ...] = (
    _suspect_lines,
    lambda inquiry: inquiry.patterns.of_the_example,
    _crashes_and_form,
    _encoding,
    lambda inquiry: inquiry.patterns.others,
    _known_mistake,
    _warnings,
    _advice,
)
