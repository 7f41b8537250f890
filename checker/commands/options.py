"""Turns the options that `test`, `stress` and `grade` share into settings."""

from argparse import Namespace
from pathlib import Path

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.records import Limits
from checker.execute.parallel import usable_cpus
from checker.execute.run import why_no_sandbox
from checker.execute.sandbox import Sandbox
from checker.judging.judge import Settings
from checker.problem.loading import Problem


def settings_from(
    arguments: Namespace, problem: Problem, *private: Path | None, need_sandbox: bool = False
) -> Settings:
    """`private` are the user's files that this command works with."""
    sandbox = None
    if not arguments.no_sandbox:
        if not (missing := why_no_sandbox()):
            sandbox = Sandbox((problem.folder, Path.cwd(), *filter(None, private)))
        elif need_sandbox:
            raise JudgeError(
                f"this system has no sandbox ({missing}). With --no-sandbox, "
                "the submissions run anyway, and can do whatever you can"
            )
        else:
            note(f"this system has no sandbox ({missing}), so the program runs with limits only")
    limits = Limits(
        arguments.time_limit or problem.limits.seconds,
        arguments.memory_limit or problem.limits.megabytes,
    )
    return Settings(
        limits, sandbox, getattr(arguments, "jobs", 1) or usable_cpus(), arguments.strict
    )
