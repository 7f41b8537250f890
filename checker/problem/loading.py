"""Finds a problem's folder and loads it. docs/adding-a-problem.md describes the folder."""

import difflib
import functools
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, NoReturn

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.languages import sources_among
from checker.base.places import BUNDLE
from checker.base.records import SAMPLE, Limits, group_of
from checker.base.text import decode, natural_order
from checker.compare import Checker
from checker.drawing import Drawing
from checker.problem.case_files import case_files
from checker.problem.checker_process import CheckerProcess
from checker.problem.definitions import REQUIRED, Definitions, import_definitions
from checker.problem.statement import (
    read_form,
    read_language_limits,
    read_limits,
    read_points,
    read_title,
)

BEYOND = "beyond"  # the group of cases outside the statement's constraints
ONLY_GROUP = "main"  # for cases that are in no group, if the statement names none
FULL_MARK = 100  # if the statement gives no points
IMPORTS_CHECKER = rb"from \.(?:checker\b| +import [^#\n]*\bchecker\b)"
MAY_EXIT_WITH_42 = rb'4\0?2|#include *"'  # in UTF-16 too, or by a name from a header


@dataclass(frozen=True)
class Problem:
    name: str
    folder: Path
    # From statement.md
    statement: str
    title: str
    limits: Limits
    points: Mapping[str, int]  # by group, in test order
    # From problem.py
    why_invalid: Callable[..., str | None]  # takes the input and, if it has one, its group
    solve: Callable[[str], str]
    cases: Callable[[], Iterable[tuple[str, str]]]
    generate: Callable[[Random, float], str]
    shrink: Callable[[str], Iterable[str]]
    tidy_input: Callable[[str], str]
    tidy_answer: Callable[[str, str], str]
    driver: Callable[[str, str], Path | None]
    form: str
    drawing: Drawing | None
    exports: Mapping[str, Callable[[str], str]]
    checker: Checker | None = None
    advice: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by group and verdict
    secret_cases: Callable[[Random], Iterable[tuple[str, str]]] | None = None
    # From statement.md, by the language's name
    language_limits: Mapping[str, Limits] = field(default_factory=dict)
    # Those of its names that problem.py defines. Without `validate` every input is valid, and
    # without `solve` or `generate` a call raises a JudgeError that says what to add.
    defined: frozenset[str] = frozenset(REQUIRED)
    patterns: Callable[..., Any] | None = None  # docs/hints.md describes it
    validates_by_group: bool = False
    # A file or a folder. `checker` then only stands for it: judging/checking.py starts it.
    checker_program: Path | None = None
    checker_arguments: tuple[str, ...] = ()

    @property
    def checker_name(self) -> str:
        if self.checker_program:
            return self.checker_program.name + "/" * self.checker_program.is_dir()
        return "CHECKER" if self.checker else ""

    @property
    def groups(self) -> list[str]:
        return [*self.points, BEYOND]

    @property
    def full_mark(self) -> int:
        return sum(self.points.values())

    @property
    def bundled(self) -> bool:
        return self.folder.parent == BUNDLE / "problems"

    @property
    def solutions(self) -> list[Path]:
        """Correct programs. The first is the reference, which also runs the `beyond` group."""
        shipped = (BUNDLE / "solutions").rglob(f"{self.name}.*") if self.bundled else ()
        found = sources_among([*shipped, *self.folder.glob("[sS]olution.*")])
        found.sort(key=lambda path: (len(path.parts), path.name.lower()))
        return found + programs_among(self.folder.glob("solutions/*"))


def programs_among(paths: Iterable[Path]) -> list[Path]:
    """Return the sources, and then the folders that hold one, each of which is one program."""
    seen = [path for path in paths if not path.name.startswith(".")]
    folders = [path for path in seen if path.is_dir() and sources_among(path.rglob("*"))]
    return sources_among(filter(Path.is_file, seen)) + sorted(folders)


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in (BUNDLE / "problems").glob("*/statement.md"))


def load_problem(name_or_path: str) -> Problem:
    folder = _find_folder(name_or_path)
    path = folder / "statement.md"
    if not path.is_file():
        raise JudgeError(f"{folder} has no statement.md")
    statement = decode(path.read_bytes())
    title, limits = read_title(path, statement), read_limits(path, statement)
    code = import_definitions(folder)
    points = read_points(path, statement) or _points_of_one_group(path, code)
    program = None if "CHECKER" in code.defined else _checker_program(folder)
    arguments = folder / "checker.args"
    checker = CheckerProcess(code) if "CHECKER" in code.defined else None
    return Problem(
        name=folder.name,
        folder=folder,
        statement=statement,
        title=title,
        limits=limits,
        points=points,
        why_invalid=functools.partial(_why_invalid, code, list(points)),
        solve=code.solve,
        cases=code.cases,
        generate=code.generate,
        shrink=code.shrink,
        tidy_input=code.tidy_input,
        tidy_answer=code.tidy_answer,
        driver=code.driver,
        form=read_form(path, statement) or code.form(),
        drawing=code.drawing(),
        exports=code.exports(),
        checker=_not_started if program else checker,
        advice=code.advice([*points, BEYOND]),
        secret_cases=code.secret_cases if "SECRET_CASES" in code.defined else None,
        language_limits=read_language_limits(path, statement),
        defined=code.defined,
        patterns=code.patterns if "PATTERNS" in code.defined else None,
        validates_by_group=code.validates_by_group,
        checker_program=program,
        checker_arguments=tuple(
            decode(arguments.read_bytes()).split() if arguments.is_file() else ()
        ),
    )


def _why_invalid(code: Definitions, groups: list[str], text: str, group: str = "") -> str | None:
    """An input of no group, such as a generated one, is valid if any group would take it."""
    if group or not code.validates_by_group:
        return code.why_invalid(text, group)
    causes = [code.why_invalid(text, group) for group in groups]
    return causes[-1] if all(causes) else None


def _checker_program(folder: Path) -> Path | None:
    """Return the program named `checker`, unless that is a module or some other tool."""

    def says(pattern: bytes, paths: Iterable[Path]) -> bool:
        return any(path.is_file() and re.search(pattern, path.read_bytes()) for path in paths)

    found, is_module = [], says(IMPORTS_CHECKER, folder.glob("*.py"))
    for path in programs_among(p for p in folder.glob("checker*") if p.stem == "checker"):
        if is_module and path.suffix in ("", ".py"):
            continue
        if says(MAY_EXIT_WITH_42, [path, *path.rglob("*")]):
            found.append(path)
        else:
            note(f"{path} is not used: a checker exits with 42 or 43, and it has no 42")
    if len(found) > 1:
        raise JudgeError(f"{folder} has two checkers, {found[0].name} and {found[1].name}")
    return found[0] if found else None


def _not_started(given: str, output: str, answer: str) -> NoReturn:
    raise JudgeError("this problem's checker is a program, which started_checker() must start")


def label_of(program: Path) -> str:
    """Return a name for one of a problem's programs. Bundled solutions differ by their folder."""
    shipped = BUNDLE / "solutions"
    if program.is_relative_to(shipped):
        return program.relative_to(shipped).as_posix()
    return program.name


def lack_of_solution(problem: Problem) -> str:
    """Say that the problem has no solution, and how to add one."""
    advice = f"save one in {problem.folder} as solution.c, solution.py or the like"
    if problem.name in bundled_names():
        advice += f". Those of the bundled {problem.name} are apart, in {BUNDLE / 'solutions'}"
    return f"{problem.name} has no solution: {advice}"


def _points_of_one_group(statement: Path, code: Definitions) -> dict[str, int]:
    """Give a lone group the full mark. How to share it among several is the author's choice."""
    named = {files.folder or ONLY_GROUP for files in case_files(statement.with_name("given"))}
    named |= {name for name, _ in code.cases()}
    groups = sorted(set(map(group_of, named)) - {BEYOND}, key=natural_order) or [ONLY_GROUP]
    if len(groups) == 1:
        return {groups[0]: FULL_MARK}
    marked = [group for group in groups if group != SAMPLE]
    shares = {SAMPLE: 0} if SAMPLE in groups else {}
    shares |= dict(zip(marked, shared_out(FULL_MARK, len(marked)), strict=True))
    example = ", ".join(f"{group} {worth}" for group, worth in shares.items())
    raise JudgeError(f"{statement} needs a line like '- Points: {example}', to weigh its groups")


def shared_out(points: int, ways: int) -> list[int]:
    """Split the points into whole shares that are as equal as can be."""
    each, extra = divmod(points, ways)
    return [each + 1] * extra + [each] * (ways - extra)


def _find_folder(name_or_path: str) -> Path:
    names = bundled_names()
    if name_or_path in names:
        return BUNDLE / "problems" / name_or_path
    folder = Path(name_or_path)
    if (folder / "statement.md").is_file() or (folder / "problem.py").is_file():
        return folder.resolve()
    if folder.is_dir():
        raise JudgeError(
            f"the folder {folder} is not a problem: it needs a statement.md, and cases in given/. "
            "With those, it needs no problem.py"
        )
    close = difflib.get_close_matches(name_or_path.lower(), names, n=1, cutoff=0.5)
    guess = f"Did you mean '{close[0]}'? " if close else ""
    raise JudgeError(
        f"no problem is named '{name_or_path}'. {guess}"
        f"Give one of {', '.join(names)}, or the path of a problem's folder."
    )
