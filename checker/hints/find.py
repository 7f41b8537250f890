"""Gathers a program's hints, most useful first. docs/hints.md describes them."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from checker.base.errors import JudgeError
from checker.base.records import Case, Hint, Report, group_of
from checker.execute.source import Source
from checker.hints.advice import advice_hints, header_hint, shared_row_hint
from checker.hints.exceptions import exception_hint, signal_hint
from checker.hints.form import form_hint
from checker.hints.known_mistakes import KnownMistakes
from checker.hints.sanitizer import sanitizer_hints
from checker.hints.warnings import warning_hints
from checker.judging.judge import Settings, prepare
from checker.problem.loading import BEYOND, Problem


class Hinter:
    """Finds hints for programs that were judged on these cases. Threads may share one.

    `all_cases` says that the cases are all of the problem's, so that a mistake may be named.
    `seconds` bounds the time spent in running the problem's mistakes, for each program.
    """

    def __init__(
        self,
        problem: Problem,
        cases: Sequence[Case],
        settings: Settings,
        all_cases: bool = True,
        seconds: float = math.inf,
    ) -> None:
        self.problem, self.cases, self.settings = problem, cases, settings
        marked = [case for case in cases if group_of(case.name) != BEYOND]
        self.known = KnownMistakes(problem, marked, settings, seconds) if all_cases else None

    def add_to(self, report: Report, source: Source) -> Report:
        """Return the report with its hints. If the machine fails now, the verdict still stands."""
        hints: list[Hint | None] = []
        if report.compile_error is not None:
            hints.append(header_hint(source, report.compile_error))
        else:
            with contextlib.suppress(JudgeError):
                for hint in self._hints(report, source):
                    hints.append(hint)
        return replace(report, hints=tuple(filter(None, hints)))

    def _hints(self, report: Report, source: Source) -> Iterator[Hint | None]:
        program, _ = prepare(self.problem, source, self.settings)
        if program is None:
            return
        failure = report.shown
        is_native = bool(source.language.sanitize and not source.command)
        found: list[Hint] = []
        if is_native:
            found = sanitizer_hints(self.problem, source, self.settings.sandbox, report, self.cases)
        crash = next((hint for hint in found if hint.kind == "crash"), None)
        if failure:
            crash = crash or exception_hint(source, program, failure) or signal_hint(failure)
            yield crash
            if not crash:
                yield form_hint(self.problem, failure, report.has_driver)
            yield shared_row_hint(self.problem, source, failure)
            yield self.known.hint(report) if self.known else None
        yield from (hint for hint in found if hint is not crash)
        if is_native:
            yield from warning_hints(source, program, failing=bool(failure or found))
        yield from advice_hints(self.problem, report)
