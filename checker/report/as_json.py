"""Makes the object that --json prints. docs/commands.md lists its keys."""

from checker.base.records import Report
from checker.problem.loading import Problem
from checker.report.wording import stderr_end

CASE_KEYS = ("name", "verdict", "message", "cpu_ms", "wall_ms", "memory_kib")
HINT_KEYS = ("kind", "text", "file", "line")


def report_object(problem: Problem, report: Report) -> dict[str, object]:
    first, smallest = report.first_failure, report.smallest_failure
    return {
        "problem": problem.name,
        "program": report.program,
        "verdict": report.verdict,
        "message": first.message if first else report.compile_error or "",
        "sandboxed": report.sandboxed,
        "time_limit_s": report.limits.seconds,
        "memory_limit_mb": report.limits.megabytes,
        "smallest_failure": smallest
        and {"name": smallest.case.name, "stderr": "\n".join(stderr_end(smallest.stderr))},
        "cases": [{key: getattr(result, key) for key in CASE_KEYS} for result in report.results],
        "driver": report.has_driver,
        "compiler_options": report.compiler_options,
        "hints": [{key: getattr(hint, key) for key in HINT_KEYS} for hint in report.hints],
    }
