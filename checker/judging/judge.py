"""Judges one program on a list of cases. Every command and every test comes through here."""

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from checker.base.records import MIB, Attempt, Case, Limits, Report, Result
from checker.execute.build import CompileError, Program, build
from checker.execute.parallel import parallel_map
from checker.execute.run import start_runner, why_no_sandbox
from checker.execute.sandbox import Sandbox
from checker.execute.source import Source
from checker.judging.verdict import attempt
from checker.problem.loading import Problem

MOST_EVIDENCE, MOST_EVIDENCE_PER_CASE = 2 * MIB, MIB // 8  # bytes that a program printed


@dataclass(frozen=True)
class Settings:
    limits: Limits
    sandbox: Sandbox | None
    jobs: int = 1
    strict: bool = False
    language_limits: Mapping[str, Limits] = field(default_factory=dict, hash=False)

    def limits_for(self, source: Source) -> Limits:
        if source.command:  # its language would be a guess
            return self.limits
        return self.language_limits.get(source.language.name, self.limits)


def default_settings(problem: Problem, jobs: int = 1) -> Settings:
    """Return the statement's limits, and the sandbox if there is one."""
    sandbox = None if why_no_sandbox() else Sandbox()
    return Settings(problem.limits, sandbox, jobs, language_limits=problem.language_limits)


def prepare(problem: Problem, source: Source, settings: Settings) -> tuple[Program | None, Report]:
    """Build the program, and start its report. There is no program after a compile error."""
    limits = settings.limits_for(source)
    report = Report(source.title, limits, settings.sandbox is not None and not source.command)
    report = replace(report, compiler_options=source.options.text)
    languages_own = problem.language_limits.get(source.language.name)
    if limits == languages_own and limits != settings.limits:
        report = replace(report, limits_for=source.language.name)
    try:
        program = build(problem, source, limits, settings.sandbox)
    except CompileError as error:
        return None, replace(report, compile_error=str(error))
    return program, replace(report, has_driver=program.has_driver)


@contextlib.contextmanager
def trying(
    problem: Problem, program: Program, settings: Settings
) -> Iterator[Callable[[Case], Attempt]]:
    """Start a runner, and yield a function that judges the program on one case with it."""
    with contextlib.ExitStack() as started:
        check = None
        if problem.checker:
            from checker.judging.checking import start_checker  # most problems start without it

            check = started.enter_context(start_checker(problem, settings.sandbox))
        runner = started.enter_context(start_runner(program.command))
        yield functools.partial(attempt, problem, program, runner, check, settings.strict)


def judge(
    problem: Problem,
    source: Source,
    cases: Sequence[Case],
    settings: Settings,
    on_result: Callable[[Result], None] = lambda result: None,
    skip: Callable[[Case], bool] = lambda case: False,
    passes: Callable[[Result], bool] = lambda result: result.verdict == "AC",
) -> Report:
    """Run every case that `skip` does not refuse when its turn comes.

    The report keeps no evidence for a result that `passes`.
    """
    program, report = prepare(problem, source, settings)
    if program is None:
        return report
    waiting = iter(enumerate(cases))
    results: dict[int, Result] = {}
    kept: dict[int, Attempt] = {}  # only two failures keep an output that is large
    evidence: dict[int, Attempt] = {}
    room = MOST_EVIDENCE
    lock = threading.Lock()

    def smallest_kept() -> int:
        return min(kept, key=lambda index: (len(cases[index].input), index))

    def record(index: int, tried: Attempt) -> None:
        nonlocal room
        results[index] = tried.result
        on_result(tried.result)
        if not passes(tried.result):
            kept[index] = tried
            for other in kept.keys() - {min(kept), smallest_kept()}:
                del kept[other]
            size = len(tried.stdout) + len(tried.stderr)
            if size <= min(room, MOST_EVIDENCE_PER_CASE):
                evidence[index], room = tried, room - size

    def work(_worker: int) -> None:
        with trying(problem, program, settings) as try_case:
            while True:
                with lock:
                    taken = next(((i, case) for i, case in waiting if not skip(case)), None)
                if taken is None:
                    return
                index, case = taken
                tried = try_case(case)
                with lock:
                    record(index, tried)

    parallel_map(work, range(min(settings.jobs, len(cases))), settings.jobs)
    return replace(
        report,
        results=tuple(results[index] for index in sorted(results)),
        smallest_failure=kept[smallest_kept()] if kept else None,
        first_failed=kept[min(kept)] if kept else None,
        not_run=len(cases) - len(results),
        evidence=tuple(evidence[index] for index in sorted(evidence)),
    )


def judge_until_failure(
    problem: Problem, source: Source, cases: Sequence[Case], settings: Settings
) -> Report:
    """Run the cases one at a time, and stop at the first that is not accepted."""
    results: list[Result] = []

    def has_failed(_case: Case) -> bool:
        return bool(results) and results[-1].verdict != "AC"

    return judge(problem, source, cases, replace(settings, jobs=1), results.append, has_failed)
