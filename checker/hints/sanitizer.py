"""Builds a C or C++ program again with the compiler's sanitizers, and runs it.

execute/linked/sanitizers.c swaps stdout and stderr.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from checker.base.records import MIB, Attempt, Case, Hint, Limits, Report
from checker.compare import compare
from checker.execute.build import CompileError, build
from checker.execute.run import Run, start_runner
from checker.execute.sandbox import Sandbox
from checker.execute.source import Source
from checker.hints.in_source import hint_at
from checker.hints.sanitizer_reports import ENDS_THE_RUN, FRAME, Finding, findings_in
from checker.problem.loading import Problem

LIMITS = Limits(seconds=1.5, megabytes=1024)  # for each run; sanitizers need much more memory
SECONDS = 1.0  # after this, no further case is started
SHORT_STACK_MEGABYTES = 64  # after MLE, so that an endless recursion overflows it soon
MOST_OUTPUT = 8 * MIB
WHOLE_BYTES = 4000  # the runner surely keeps so much of stderr

BY_LUCK = (
    "The program passes here by luck: built with other options, it gives a wrong answer on {}. "
    "The usual cause is a variable, or other memory, that is used before it has a value."
)
NO_LINE = (
    "If a wrong index or pointer is the cause, its line is not known. The compiler's sanitizers "
    "look for that, and they {}."
)
ELSEWHERE = "That is undefined behaviour: it works here on {}, and may fail on another judge."


def sanitizer_hints(
    problem: Problem,
    source: Source,
    sandbox: Sandbox | None,
    report: Report,
    failure: Attempt | None,
    cases: Sequence[Case],
    if_clean: Callable[[], object],
) -> list[Hint]:
    """Run the failing case, and then others while there is time, until a sanitizer reports."""
    try:
        program = build(problem, source, LIMITS, sandbox, sanitized=True)
    except CompileError:
        return [Hint("advice", NO_LINE.format("cannot be built here"))] if failure else []
    deadline = time.monotonic() + SECONDS
    stack = min(report.limits.megabytes, LIMITS.megabytes // 2)
    if failure and failure.result.verdict == "MLE":
        stack = min(stack, SHORT_STACK_MEGABYTES)
    command = replace(program.command, environment=(("STACK_BYTES", str(stack * MIB)),))
    if "clang" in command.tool.resolve().name:  # its sanitizers fork to look up line numbers
        command = replace(command, may_fork=True)
    with start_runner(command) as runner:
        for case in _most_telling_first(failure, cases):
            run = runner(case.input, MOST_OUTPUT)
            said = run.stdout.decode(errors="replace")
            own_failure = failure if failure and case is failure.case else None
            findings = list(findings_in(said, program, source))
            if hints := _hints(findings, source, own_failure, _where(case, report)):
                return hints
            if own_failure and (trouble := _trouble(run, said)):
                return [Hint("advice", NO_LINE.format(trouble))]
            if not report.first_failure and _went_wrong(problem, case, run):
                return [Hint("undefined", BY_LUCK.format(case.name))]
            if time.monotonic() > deadline:
                return []
    if_clean()
    return []


def _trouble(run: Run, said: str) -> str:
    """Say what kept the sanitizers from naming a line. They start before the streams swap."""
    if run.exit_code and "Sanitizer" in run.stderr:
        return "cannot run here"
    frames = FRAME.findall(said)
    return (
        "cannot look up lines here" if frames and {line for _, line, _ in frames} == {"0"} else ""
    )


def _went_wrong(problem: Problem, case: Case, run: Run) -> bool:
    """Return whether a sanitized run ended well, with an output that is short and surely wrong."""
    if run.exceeded or run.exit_code != 0 or problem.checker or len(case.answer) > WHOLE_BYTES:
        return False
    return compare(problem.form, case.answer, run.stderr.encode(errors="replace"))[0] == "WA"


def _most_telling_first(failure: Attempt | None, cases: Sequence[Case]) -> Iterator[Case]:
    """Yield the failing case, the first case, and then the largest and smallest in turn."""
    if failure:
        yield failure.case
    yield from cases[:1]
    by_size = sorted(cases[1:], key=lambda case: len(case.input))
    while by_size:
        yield by_size.pop()
        by_size.reverse()


def _where(case: Case, report: Report) -> str:
    """Say where undefined behaviour was seen. Beside a case that is drawn, name no other."""
    if not report.shown:
        return ELSEWHERE.format(case.name)
    seen_on = "this" if case.name == report.shown.case.name else "another"
    return f"It was seen on {seen_on} case."


def _hints(
    findings: list[Finding], source: Source, failure: Attempt | None, where: str
) -> list[Hint]:
    """Return a hint for the cause of a crash, if this case crashed, and one for another error."""
    hints = []
    verdict = failure.result.verdict if failure else ""
    overflows = [found for found in findings if found.what.startswith("stack-overflow")]
    errors = [found for found in findings if found not in overflows]
    crashed = failure is not None and verdict == "RE" and failure.exit_code < 0
    cause = None
    # Without sanitizers, an endless recursion ends as MLE, and a huge array as a crash.
    if overflows and (verdict == "MLE" or (crashed and not overflows[0].is_recursion)):
        cause = overflows[0]
    elif crashed and errors:
        # A stray write damages memory, so the crash may come later, at an innocent line.
        writes = [found for found in errors if "overflow" in found.what and "WRITE" in found.what]
        fatal = [found for found in errors if ENDS_THE_RUN.match(found.what)]
        line = (writes or fatal or errors)[0].line
        cause = next(found for found in errors if found.line == line)
    if cause:
        hints.append(hint_at("crash", cause.text, source, cause.path, cause.line))
    others = [found for found in errors if not cause or found.line != cause.line]
    if others and not (cause and ENDS_THE_RUN.match(others[0].what)):
        text = f"{others[0].text} {where}"
        hints.append(hint_at("undefined", text, source, others[0].path, others[0].line))
    return hints
