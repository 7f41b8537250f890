"""The object that `test --json` prints. docs/commands.md lists its keys."""

import json

from checker.base.records import Report
from checker.problem.loading import Problem
from checker.report.wording import stderr_end

CASE_KEYS = ("name", "verdict", "message", "cpu_ms", "wall_ms", "memory_kib")


def report_json(problem: Problem, report: Report) -> str:
    first, smallest = report.first_failure, report.smallest_failure
    return json.dumps(
        {
            "problem": problem.name,
            "program": report.program,
            "verdict": report.verdict,
            "message": first.message if first else report.compile_error or "",
            "sandboxed": report.sandboxed,
            "time_limit_s": report.limits.seconds,
            "memory_limit_mb": report.limits.megabytes,
            "smallest_failure": smallest
            and {"name": smallest.case.name, "stderr": "\n".join(stderr_end(smallest.stderr))},
            "cases": [{key: getattr(r, key) for key in CASE_KEYS} for r in report.results],
        }
    )
