"""Asks the problem which rule a program's outputs follow, in place of the right one."""

import contextlib
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from checker.base.errors import JudgeError
from checker.base.records import MIB, Case, Hint, Report
from checker.base.text import keep_bytes
from checker.execute.build import Program
from checker.execute.run import start_runner
from checker.patterns import Ask, Pattern, Trial
from checker.problem.loading import Problem

ASKING_SECONDS = 0.8  # after this, the program is run on no further input
SPARE_SECONDS = 0.1  # for each of those runs, beyond what the program needs to start
MOST_BYTES = 4 * MIB  # of inputs and answers; more would take too long to look at


@dataclass(frozen=True)
class Patterns:
    """Those that explain the failure which is shown, the others, and the cell to mark."""

    first: tuple[Hint, ...] = ()
    later: tuple[Hint, ...] = ()
    focus: tuple[int, int] | None = None

    def mark(self, report: Report) -> Report:
        if not (self.focus and report.shown):
            return report
        marked = replace(report.shown, focus=self.focus)
        if report.shown is report.first_failed:
            return replace(report, first_failed=marked)
        return replace(report, smallest_failure=marked)


def find_patterns(
    problem: Problem, program: Program, report: Report, cases: Sequence[Case], secret: bool
) -> Patterns:
    """With `secret`, a hint points into no case but the one that is shown."""
    shown = report.shown
    if not (problem.patterns and shown):
        return Patterns()
    if sum(len(case.input) + len(case.answer) for case in cases) > MOST_BYTES:
        return Patterns()
    with _asking(program, report) as ask:
        found = list(problem.patterns(list(_trials(report, cases)), ask) or ())
    if not all(isinstance(pattern, Pattern) for pattern in found):
        raise JudgeError("PATTERNS must give a list of checker.patterns.Pattern")
    others = [] if secret else sorted(cases, key=lambda case: len(case.input))
    names = {case.name: case.name if cases[1:] else "" for case in (shown.case, *others)}
    first = [pattern for pattern in found if shown.case.name in pattern.examples]
    return Patterns(
        tuple(_hint(problem, pattern, names) for pattern in first),
        tuple(_hint(problem, pattern, names) for pattern in found if pattern not in first),
        next(filter(None, (pattern.examples[shown.case.name] for pattern in first)), None),
    )


def _trials(report: Report, cases: Sequence[Case]) -> Iterator[Trial]:
    """Yield each case that was run. An accepted output is as good as the answer."""
    verdicts = {result.name: result.verdict for result in report.results}
    failures = (*report.evidence, report.shown)
    outputs = {failure.case.name: failure.stdout for failure in failures if failure}
    for case in cases:
        if verdict := verdicts.get(case.name):
            output = case.answer if verdict == "AC" else outputs.get(case.name)
            text = _text(output) if output is not None and verdict in ("AC", "PE", "WA") else None
            yield Trial(case.name, _text(case.input), _text(case.answer), verdict, text)


@contextlib.contextmanager
def _asking(program: Program, report: Report) -> Iterator[Ask]:
    quickest = min(result.cpu_ms for result in report.results) / 1000
    limits = replace(
        program.command.limits, seconds=min(2 * quickest + SPARE_SECONDS, ASKING_SECONDS)
    )
    spent = 0.0

    def ask(given: str) -> str | None:
        nonlocal spent
        if spent > ASKING_SECONDS:
            raise TimeoutError
        start = time.monotonic()
        run = runner(given.encode(), MIB)
        spent += time.monotonic() - start
        return None if run.exceeded or run.exit_code else _text(run.stdout)

    with start_runner(replace(program.command, limits=limits)) as runner:
        yield ask


def _text(data: bytes) -> str:
    return keep_bytes(data).replace("\r\n", "\n")


def _hint(problem: Problem, pattern: Pattern, names: Mapping[str, str]) -> Hint:
    """Point at an example, on the first of these cases that has one. A lone case needs no name."""
    where = []
    if name := next((name for name in names if name in pattern.examples), None):
        if cell := pattern.examples[name]:
            first = problem.drawing.first_index if problem.drawing else 1
            where.append(f"row {cell[0] + first}, column {cell[1] + first}")
        where += filter(None, [names[name]])
    example = f"See {' of '.join(where)}." if where else ""
    text = " ".join(filter(None, (pattern.rule, pattern.detail, example)))
    return Hint("pattern", text, rule=pattern.rule)
