"""One problem of an assignment, with the cases and the rules by which it is marked."""

import functools
import hashlib
import os
import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from checker.base.places import PACKAGE
from checker.base.records import SAMPLE, Case, group_of
from checker.execute.cache import cached, digest
from checker.execute.own_options import OwnOptions
from checker.execute.source import NO_OPTIONS
from checker.grading.options import Options
from checker.grading.secret import Secret, secret_cases
from checker.grading.storing import dumped, loaded
from checker.handin.program import Choose, chooser
from checker.judging.answers import promised_cases
from checker.judging.judge import Settings
from checker.judging.marks import Marking, rules_of
from checker.problem.dependencies import files_of
from checker.problem.loading import Problem

FRESH_CASES = "All the cases but the samples were made afresh for this marking."


@dataclass(frozen=True, eq=False)
class Exercise:
    problem: Problem
    cases: list[Case]
    settings: Settings
    marking: Marking
    compiler_options: OwnOptions
    pattern: str | None  # of --file
    is_fresh: bool  # its cases were made from the secret
    shows_a_case: bool  # each page may show one failing case that is otherwise hidden
    has_hints: bool
    files_key: str  # changes with any file of the judge or of the problem

    @property
    def name(self) -> str:
        return self.problem.name

    @functools.cached_property
    def choose(self) -> Choose:
        return chooser(self.problem, self.settings.sandbox, self.compiler_options)

    @functools.cached_property
    def key(self) -> str:
        """Stands for all that a judgement depends on, but for the program and its compiler."""
        cases = [(c.name, _hash(c.input), _hash(c.answer)) for c in self.cases]
        settings = replace(self.settings, sandbox=None, jobs=1), bool(self.settings.sandbox)
        choices = self.marking, self.is_fresh, self.shows_a_case, self.has_hints
        return digest(self.files_key, cases, settings, choices)

    @functools.cached_property
    def samples_only(self) -> "Exercise":
        """What tells a program for this problem from one for another. The layout may be wrong."""
        samples = [case for case in self.cases if group_of(case.name) == SAMPLE]
        return replace(self, cases=samples, marking=Marking(lenient=True), has_hints=False)

    @property
    def method(self) -> str:
        return rules_of(self.marking) + (f" {FRESH_CASES}" if self.is_fresh else "")


def exercise_of(
    problem: Problem,
    settings: Settings,
    options: Options,
    secret: Secret,
    teachers: Collection[Path],
) -> Exercise:
    """Return the exercise. The `teachers` paths are not the problem's, wherever they lie."""
    own = files_of(problem, teachers)
    files_key = digest(problem.name, _judges_key(), _contents(own, problem.folder))
    is_fresh = secret.is_for(problem) and not options.public_cases
    by_case = options.marks == "case" if options.marks else problem.marks_by_case
    return Exercise(
        problem,
        _fresh_cases(problem, secret.text, files_key) if is_fresh else promised_cases(problem),
        settings,
        Marking(by_case, options.lenient),
        options.compiler_options or NO_OPTIONS,
        options.patterns().get(problem.name),
        is_fresh,
        shows_a_case=is_fresh or options.show_case,
        has_hints=not options.no_hints,
        files_key=files_key,
    )


def _fresh_cases(problem: Problem, text: str, files_key: str) -> list[Case]:
    """They take long to make, so they are cached. A sandboxed program cannot read the cache."""

    def make(folder: Path) -> None:
        (folder / "cases").write_bytes(dumped(secret_cases(problem, text)))

    return list(loaded((cached(("secret", text, files_key), make) / "cases").read_bytes(), Case))


@functools.cache
def _judges_key() -> str:
    code = (path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".c", ".h", ".cjs"))
    return digest(sys.version, _contents(code, PACKAGE))


def _contents(paths: Iterable[Path], folder: Path) -> list[tuple[str, bytes]]:
    """Return each file's name and hash. One that cannot be read changes nothing."""
    readable = (path for path in paths if os.access(path, os.R_OK))
    return sorted((os.path.relpath(path, folder), _hash(path.read_bytes())) for path in readable)


def _hash(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
