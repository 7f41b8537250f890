"""Keeps a student's results from one run to the next, if all that they depend on is the same."""

import contextlib
import functools
import hashlib
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from checker.base.languages import Language, find_tool, tool_identity
from checker.base.places import BUNDLE, PACKAGE
from checker.base.records import Case
from checker.execute.shims import tool_behind
from checker.execute.source import Source
from checker.grading.failures import Failure
from checker.grading.folder import own_file
from checker.grading.rows import Row
from checker.grading.student_page import details_in
from checker.grading.students import Student
from checker.handin.listing import list_handins
from checker.judging.judge import Settings
from checker.problem.loading import Problem


@dataclass(frozen=True)
class Keeper:
    shared: str  # stands for all that is the same for the whole class
    pages: Mapping[str, tuple[Row, str]]  # by key: an earlier row, and the hash of its page
    out: Path

    def key_for(self, student: Student, source: Source) -> str:
        program = source.name, source.texts, source.options.words, source.options.stamp
        decision = student.decision and (student.decision.changes(), student.decision.comment)
        who = student.plain_name, student.id
        return _digest([self.shared, who, program, _toolchain(source.language), decision])

    def kept(self, key: str) -> tuple[Row, str] | None:
        """Return the earlier row and the details on its page, unless that page was changed."""
        if key not in self.pages:
            return None
        row, digest = self.pages[key]
        page = own_file(self.out / row.page, digest)
        return (replace(row, was_kept=True), details_in(page.decode())) if page else None


def shared_key(
    problem: Problem,
    cases: Sequence[Case],
    settings: Settings,
    choices: object,
    not_the_problems: Container[Path],
) -> str:
    """Return what changes with the judge, the problem, the cases or the teacher's `choices`."""
    judge = [path for kind in ("py", "c", "h", "cjs") for path in PACKAGE.glob(f"*/*.{kind}")]
    judge += [*PACKAGE.glob("*.py"), *(BUNDLE / "problems").rglob("*.py")]
    own = list_handins(problem.folder, skipped=not_the_problems, follow_links=True)
    parts: list[object] = [hashlib.sha256(path.read_bytes()).digest() for path in sorted(judge)]
    for entry in own:
        with contextlib.suppress(OSError):  # then the problem cannot have read it either
            parts.append(entry.read and hashlib.sha256(entry.read(1 << 40)).digest())
    parts += [(c.name, hashlib.sha256(c.input + b"\0" + c.answer).digest()) for c in cases]
    limits = settings.limits, settings.language_limits
    return _digest([*parts, limits, settings.strict, bool(settings.sandbox), choices])


def to_remember(rows: Iterable[Row]) -> list[dict[str, Any]]:
    return [asdict(row) for row in rows if row.was_judged]


def remembered(stored: Any, hashes: Mapping[str, str]) -> dict[str, tuple[Row, str]]:
    """Return the rows that `to_remember` gave. If they are damaged, all are judged again."""
    try:
        rows = [
            Row(**row | {"failure": row["failure"] and Failure(**row["failure"])}) for row in stored
        ]
        return {row.key: (row, hashes[row.page]) for row in rows if row.page in hashes}
    except (TypeError, KeyError):
        return {}


@functools.cache
def _toolchain(language: Language) -> object:
    real = tool_behind(find_tool(language))
    return tool_identity(language), real and (real, real.stat().st_mtime_ns)


def _digest(parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
