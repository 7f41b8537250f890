"""Gathers a program's hints, most useful first. docs/hints.md describes them."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.records import SAMPLE, Attempt, Case, Hint, Report, group_of
from checker.execute.build import Program
from checker.execute.source import Source
from checker.hints.advice import advice_hints, header_hint, shared_row_hint
from checker.hints.exceptions import exception_hint, overflow_hint, signal_hint
from checker.hints.form import form_hint
from checker.hints.in_source import input_file_hint, redefinition_hint
from checker.hints.known_mistakes import KnownMistakes
from checker.hints.patterns import Patterns, find_patterns
from checker.hints.sanitizer import sanitizer_hints
from checker.hints.warnings import warning_hints
from checker.judging.judge import Settings, prepare
from checker.problem.loading import BEYOND, Problem

CRASHES = ("RE", "MLE")


def why_it_fails(
    problem: Problem,
    source: Source,
    report: Report,
    cases: Sequence[Case],
    settings: Settings,
    *,
    all_cases: bool = False,
    for_student: bool = False,
) -> Report:
    """Return the report with its hints. They tell only of these cases and this report."""
    return Hinter(problem, cases, settings, all_cases, for_student=for_student).add_to(
        report, source
    )


class Hinter:
    """Finds hints for programs that were judged on these cases. Threads may share one.

    `all_cases` says that the cases are all of the problem's, so that a mistake may be named.
    `seconds` bounds the time spent in running the problem's mistakes, for each program.
    `for_student` leaves out what only the judge's owner has: the problem's files, and flags.
    `secret` keeps each hint from telling of any case but the samples and the one that is shown.
    """

    def __init__(
        self,
        problem: Problem,
        cases: Sequence[Case],
        settings: Settings,
        all_cases: bool = True,
        seconds: float = math.inf,
        for_student: bool = False,
        secret: bool = False,
    ) -> None:
        self.problem, self.cases, self.settings = problem, cases, settings
        self.for_student, self.secret = for_student, secret
        marked = [case for case in cases if group_of(case.name) != BEYOND]
        self.known = KnownMistakes(problem, marked, settings, seconds) if all_cases else None

    def patterns(self, report: Report, source: Source) -> Patterns:
        """Return the patterns alone. They need no compile, so a picture can wait for its cell."""
        try:
            if report.shown and (program := prepare(self.problem, source, self.settings)[0]):
                return find_patterns(self.problem, program, report, self.cases, self.secret)
        except JudgeError as error:
            note(f"no pattern was looked for: {error}")
        return Patterns()

    def add_to(self, report: Report, source: Source, patterns: Patterns | None = None) -> Report:
        """Return the report with its hints. If the machine fails now, the verdict still stands."""
        if report.compile_error is not None:
            header = None if self.for_student else header_hint(source, report.compile_error)
            return replace(report, hints=(header,) if header else ())
        patterns = patterns or self.patterns(report, source)
        hints: list[Hint | None] = []
        with contextlib.suppress(JudgeError):
            for hint in self._hints(report, source, patterns):
                hints.append(hint)
        return replace(patterns.mark(report), hints=tuple(filter(None, hints)), evidence=())

    def _hints(self, report: Report, source: Source, patterns: Patterns) -> Iterator[Hint | None]:
        """Yield the causes of the failure that is shown, then its symptoms, then other faults."""
        failure = report.shown
        if failure:
            yield redefinition_hint(source)
            yield input_file_hint(source, report)
            yield shared_row_hint(self.problem, source, failure)
        yield from patterns.first
        program, _ = prepare(self.problem, source, self.settings)
        if program is None:
            return
        is_native = source.language.is_c_family and not source.command
        crashed = self._crashed(report)
        found = self._sanitized(report, source, crashed or failure) if is_native else []
        crash = next((hint for hint in found if hint.kind == "crash"), None)
        others = [hint for hint in found if hint is not crash]
        if crashed and not crash:
            crash = self._crash_hint(source, program, crashed)
        if failure:
            own = crash if crashed is failure else self._crash_hint(source, program, failure)
            yield own or form_hint(self.problem, failure, report.has_driver)
            yield from patterns.later
            yield self.known.hint(report, self.for_student) if self.known else None
        if crash and crashed and crashed is not failure:
            yield replace(crash, text=f"On {crashed.case.name}: {crash.text}")
        yield from others
        if is_native:
            yield from warning_hints(source, program, failing=bool(failure or found))
        yield from advice_hints(self.problem, report, self.for_student, is_explained=bool(crash))

    def _may_tell_of(self, case: Case, report: Report) -> bool:
        is_shown = report.shown is not None and case is report.shown.case
        return not self.secret or is_shown or group_of(case.name) == SAMPLE

    def _crashed(self, report: Report) -> Attempt | None:
        """Return the failure that is shown if it is a crash, and otherwise the smallest crash."""
        if report.shown and report.shown.result.verdict in CRASHES:
            return report.shown
        crashes = [
            failure
            for failure in report.evidence
            if failure.result.verdict in CRASHES and self._may_tell_of(failure.case, report)
        ]
        return min(crashes, key=lambda failure: len(failure.case.input), default=None)

    def _sanitized(self, report: Report, source: Source, first: Attempt | None) -> list[Hint]:
        cases = [case for case in self.cases if self._may_tell_of(case, report)]
        report = replace(report, first_failed=first, smallest_failure=first)
        return sanitizer_hints(self.problem, source, self.settings.sandbox, report, cases)

    def _crash_hint(self, source: Source, program: Program, failure: Attempt) -> Hint | None:
        return (
            exception_hint(source, program, failure, self.for_student)
            or overflow_hint(source, program, failure)
            or signal_hint(failure)
        )
