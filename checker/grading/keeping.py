"""Keeps a student's results from one run to the next, if all that they depend on is the same."""

import contextlib
import functools
import hashlib
import json
import sys
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from checker.base.languages import Language, find_tool, tool_identity
from checker.base.places import BUNDLE, PACKAGE
from checker.base.records import Case
from checker.execute.cache import cached
from checker.execute.shims import tool_behind
from checker.execute.source import Source
from checker.grading.failures import Failure
from checker.grading.folder import Memory
from checker.grading.rows import Row
from checker.grading.secret import secret_cases
from checker.grading.student_page import details_in
from checker.grading.students import Student
from checker.handin.listing import list_handins
from checker.judging.judge import Settings
from checker.problem.loading import Problem


@dataclass(frozen=True)
class Keeper:
    shared: str  # stands for all that is the same for the whole class
    rows: Mapping[str, Row]  # the earlier ones, by key
    memory: Memory

    def key_for(self, student: Student, source: Source) -> str:
        """A decision counts only by its file, so that a new comment cannot move a mark."""
        program = (
            source.name,
            source.texts,
            source.passed_over,
            source.options.words,
            source.options.stamp,
        )
        who = student.plain_name, student.id
        return _digest([self.shared, who, program, _toolchain(source.language)])

    def kept(self, key: str) -> tuple[Row, str] | None:
        """Return the earlier row and the details on its page, unless that page was changed."""
        row = self.rows.get(key)
        page = row and self.memory.own_file(row.page)
        return (replace(row, was_kept=True), details_in(page.decode())) if row and page else None


def code_key(problem: Problem, not_the_problems: Container[Path]) -> str:
    """Return what changes with any file of the judge or of the problem."""
    judge = [path for kind in ("py", "c", "h", "cjs") for path in PACKAGE.glob(f"*/*.{kind}")]
    judge += [*PACKAGE.glob("*.py"), *(BUNDLE / "problems").rglob("*.py")]
    contents = [hashlib.sha256(path.read_bytes()).digest() for path in sorted(judge)]
    for entry in list_handins(problem.folder, skipped=not_the_problems, follow_links=True):
        with contextlib.suppress(OSError):  # then the problem cannot have read it either
            contents.append(hashlib.sha256(entry.read(1 << 40) if entry.read else b"").digest())
    return _digest([problem.name, sys.version, contents])


def shared_key(code: str, cases: Sequence[Case], settings: Settings, choices: object) -> str:
    """Return what changes with the code, the cases, the settings or the teacher's `choices`."""
    made = [(c.name, hashlib.sha256(c.input + b"\0" + c.answer).digest()) for c in cases]
    limits = settings.limits, settings.language_limits
    return _digest([code, made, limits, settings.strict, bool(settings.sandbox), choices])


def kept_secret_cases(problem: Problem, text: str, code: str) -> list[Case]:
    """Return the secret cases, which take long to make, from the cache. The sandbox closes that."""

    def make(folder: Path) -> None:
        made = [(c.name, c.input.decode(), c.answer.decode()) for c in secret_cases(problem, text)]
        (folder / "cases").write_text(json.dumps(made))

    stored = json.loads((cached(("secret", text, code), make) / "cases").read_bytes())
    return [Case(name, given.encode(), answer.encode()) for name, given, answer in stored]


def to_remember(rows: Iterable[Row]) -> list[dict[str, Any]]:
    return [asdict(row) for row in rows if row.was_judged]


def remembered(stored: Any) -> dict[str, Row]:
    """Return the rows that `to_remember` gave. If they are damaged, all are judged again."""
    try:
        rows = [
            Row(**row | {"failure": row["failure"] and Failure(**row["failure"])}) for row in stored
        ]
        return {row.key: row for row in rows}
    except (TypeError, KeyError):
        return {}


@functools.cache
def _toolchain(language: Language) -> object:
    real = tool_behind(find_tool(language))
    return tool_identity(language), real and (real, real.stat().st_mtime_ns)


def _digest(parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
