"""Judges one program on a list of cases. Every command and every test comes through here."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from checker.base.records import Attempt, Case, Limits, Report, Result
from checker.execute.build import CompileError, Source, build
from checker.execute.parallel import parallel_map
from checker.execute.run import start_runner, why_no_sandbox
from checker.execute.sandbox import Sandbox
from checker.judging.verdict import attempt
from checker.problem.loading import Problem


@dataclass(frozen=True)
class Settings:
    limits: Limits
    sandbox: Sandbox | None
    jobs: int = 1
    strict: bool = False


def default_settings(problem: Problem, jobs: int = 1) -> Settings:
    """For the bundle's own programs: the stated limits, and the sandbox where there is one."""
    return Settings(problem.limits, None if why_no_sandbox() else Sandbox(), jobs)


def judge(
    problem: Problem,
    source: Source,
    cases: Sequence[Case],
    settings: Settings,
    on_result: Callable[[Result], None] = lambda result: None,
    skip: Callable[[Case], bool] = lambda case: False,
) -> Report:
    """Run every case that `skip` does not refuse when its turn comes."""
    sandboxed = settings.sandbox is not None
    try:
        program = build(problem, source, settings.limits, settings.sandbox)
    except CompileError as error:
        return Report(source.name, settings.limits, sandboxed, compile_error=str(error))

    waiting = iter(enumerate(cases))
    results: dict[int, Result] = {}
    lock = threading.Lock()

    def work(_worker: int) -> list[tuple[int, int, Attempt]]:
        """Take cases until none is left, and keep the output of the smallest failure only."""
        smallest: list[tuple[int, int, Attempt]] = []
        with start_runner(program.command) as runner:
            while True:
                with lock:
                    taken = next(((i, case) for i, case in waiting if not skip(case)), None)
                if taken is None:
                    return smallest
                index, case = taken
                tried = attempt(
                    runner, program, case, problem.form, settings.strict, problem.checker
                )
                if tried.result.verdict != "AC":
                    smallest = [min([*smallest, (len(case.input), index, tried)])]
                with lock:
                    results[index] = tried.result
                    on_result(tried.result)

    workers = range(min(settings.jobs, len(cases)))
    failures = [found for kept in parallel_map(work, workers, settings.jobs) for found in kept]
    return Report(
        source.name,
        settings.limits,
        sandboxed,
        results=tuple(results[index] for index in sorted(results)),
        smallest_failure=min(failures)[-1] if failures else None,
    )
