"""Finds the rule that a program's outputs follow, and the smallest case that shows it."""

import contextlib
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from checker.base.errors import JudgeError
from checker.base.records import MIB, Attempt, Case, Hint, Report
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
    example: Attempt | None = None  # the smallest failure that shows the best pattern
    of_the_example: tuple[Hint, ...] = ()
    others: tuple[Hint, ...] = ()


def find_patterns(
    problem: Problem, program: Program, report: Report, cases: Sequence[Case]
) -> Patterns:
    if not (shown := report.shown):
        return Patterns()
    failures = {failure.case.name: failure for failure in (*report.evidence, shown)}
    found = _problems_own(problem, program, report, cases, failures)
    wrong = [failures.get(result.name) for result in report.results if result.verdict == "WA"]
    if not (found or problem.drawing or shown.result.other_form) and all(wrong):
        from checker.hints.any_output import general_pattern  # slow to import

        general = general_pattern(problem, list(filter(None, wrong)))
        found = [general] if general else []
    example = _example(found, shown, failures)
    return Patterns(
        example,
        tuple(_hint(pattern) for pattern in found if example.case.name in pattern.examples),
        tuple(_hint(pattern) for pattern in found if example.case.name not in pattern.examples),
    )


def _hint(pattern: Pattern) -> Hint:
    return Hint("pattern", f"{pattern.rule} {pattern.detail}".strip(), rule=pattern.rule)


def _example(found: Sequence[Pattern], shown: Attempt, failures: Mapping[str, Attempt]) -> Attempt:
    """Return the failure to draw, with its cell. It has the same verdict as the one it replaces."""
    alike = [f for f in failures.values() if f.result.verdict == shown.result.verdict]
    # A case may have the answer in another form by chance, so most of the failures must have it.
    usual = [failure for failure in alike if not failure.result.other_form]
    if 2 * len(usual) >= len(alike):
        alike = usual
    alike.sort(key=lambda failure: len(failure.case.input))
    for pattern in found:
        for failure in alike:
            if failure.case.name in pattern.examples:
                return replace(failure, focus=pattern.examples[failure.case.name])
    return alike[0]


def _problems_own(
    problem: Problem,
    program: Program,
    report: Report,
    cases: Sequence[Case],
    failures: Mapping[str, Attempt],
) -> list[Pattern]:
    if not problem.patterns or sum(len(c.input) + len(c.answer) for c in cases) > MOST_BYTES:
        return []
    with _asking(program, report) as ask:
        found = list(problem.patterns(list(_trials(report, cases, failures)), ask) or ())
    if not all(isinstance(pattern, Pattern) for pattern in found):
        raise JudgeError("PATTERNS must give a list of checker.patterns.Pattern")
    return found


def _trials(
    report: Report, cases: Sequence[Case], failures: Mapping[str, Attempt]
) -> Iterator[Trial]:
    """Yield each case that was run. An accepted output is as good as the answer."""
    verdicts = {result.name: result.verdict for result in report.results}
    outputs = {name: failure.stdout for name, failure in failures.items()}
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
