"""Finds a problem's folder and loads it. docs/adding-a-problem.md describes the folder."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.languages import sources_among
from checker.base.places import BUNDLE
from checker.base.records import SAMPLE, Case, Limits, group_of
from checker.base.text import decode, natural_order
from checker.compare import Checker
from checker.drawing import Drawing
from checker.problem.case_files import case_files
from checker.problem.checker_process import CheckerProcess
from checker.problem.definitions import Definitions, import_definitions
from checker.problem.statement import (
    read_form,
    read_language_limits,
    read_limits,
    read_marks,
    read_points,
    read_title,
)

BEYOND = "beyond"  # the group of cases outside the statement's constraints
ONLY_GROUP = "main"  # for cases that are in no group, if the statement names none
FULL_MARK = 100  # if the statement gives no points
NO_FOLDER = Path("/no folder")  # of a problem in memory, so that no file of it is found
IMPORTS_CHECKER = rb"from \.(?:checker\b| +import [^#\n]*\bchecker\b)"
MAY_EXIT_WITH_42 = rb'4\0?2|#include *"'  # in UTF-16 too, or by a name from a header


@dataclass(frozen=True, kw_only=True)
class Problem(Definitions):
    """A problem's settings and files. It has the methods of its problem.py, such as `solve`."""

    name: str
    folder: Path
    statement: str = ""
    title: str
    limits: Limits
    language_limits: Mapping[str, Limits] = field(default_factory=dict)  # by the language's name
    points: Mapping[str, int]  # by group, in test order
    marks_by_case: bool = False  # or else a group earns its points only if all of it passes
    form: str  # how outputs are compared
    solutions: tuple[Path, ...] = ()  # the first is the reference
    drawing: Drawing | None = None
    exports: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    advice: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by group and verdict
    checker: Checker | None = None
    # A file or a folder. `checker` then only stands for it: judging/checking.py starts it.
    checker_program: Path | None = None
    checker_arguments: tuple[str, ...] = ()
    cases_in_memory: tuple[Case, ...] = ()  # of a problem that has no folder

    @property
    def has_folder(self) -> bool:
        return self.folder != NO_FOLDER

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

    def why_invalid(self, text: str, group: str = "") -> str | None:
        """An input of no group, such as a generated one, is valid if any group would take it."""
        groups = [group] if group or not self.validates_by_group else self.points
        causes = [self.ask_validate(text, group) for group in groups]
        return causes[-1] if all(causes) else None


def problem_in_memory(
    name: str,
    limits: Limits,
    form: str,
    checker: Path | None = None,
    cases: Sequence[Case] = (),
    solutions: Sequence[Path] = (),
) -> Problem:
    """Return a problem that has no folder. `form` is what would follow "Compare:"."""
    groups = list(dict.fromkeys(group_of(case.name) for case in cases)) or [ONLY_GROUP]
    return Problem(
        path=NO_FOLDER / "problem.py",
        names={},
        name=name,
        folder=NO_FOLDER,
        title=name,
        limits=limits,
        points=dict(zip(groups, shared_out(FULL_MARK, len(groups)), strict=True)),
        form=form,
        solutions=tuple(solutions),
        checker=_not_started if checker else None,
        checker_program=checker,
        cases_in_memory=tuple(cases),
    )


def _solutions(folder: Path) -> tuple[Path, ...]:
    is_bundled = folder.parent == BUNDLE / "problems"
    shipped = (BUNDLE / "solutions").rglob(f"{folder.name}.*") if is_bundled else ()
    found = sources_among([*shipped, *folder.glob("[sS]olution.*")])
    found.sort(key=lambda path: (len(path.parts), path.name.lower()))
    return (*found, *programs_among(folder.glob("solutions/*")))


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
        **vars(code),
        name=folder.name,
        folder=folder,
        statement=statement,
        title=title,
        limits=limits,
        points=points,
        language_limits=read_language_limits(path, statement),
        marks_by_case=read_marks(statement) == "case",
        form=read_form(path, statement) or code.read_form(),
        solutions=_solutions(folder),
        drawing=code.read_drawing(),
        exports=code.read_exports(),
        advice=code.read_advice([*points, BEYOND]),
        checker=_not_started if program else checker,
        checker_program=program,
        checker_arguments=tuple(
            decode(arguments.read_bytes()).split() if arguments.is_file() else ()
        ),
    )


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
