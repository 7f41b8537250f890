"""Finds a problem's folder and loads it. docs/adding-a-problem.md describes the folder."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.languages import sources_among
from checker.base.places import BUNDLE
from checker.base.records import SAMPLE, Limits, group_of
from checker.base.text import decode, natural_order
from checker.compare import Checker, tolerance_slip
from checker.problem.case_files import case_files, is_visible
from checker.problem.definitions import Definitions, import_definitions
from checker.problem.faults import Complain, errors_to, refuse

if TYPE_CHECKING:
    from checker.drawing import Drawing

BEYOND = "beyond"  # the group of cases outside the statement's constraints
ONLY_GROUP = "main"  # for cases that are in no group, if the statement names none
FULL_MARK = 100  # if the statement gives no points
NO_FOLDER = Path("/no folder")  # of a problem in memory, so that no file of it is found
IMPORTS_CHECKER = rb"from \.(?:checker\b| +import [^#\n]*\bchecker\b)"
MAY_EXIT_WITH_42 = rb'4\0?2|#include *"|testlib'  # in UTF-16 too, or through a header


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem(Definitions):
    """A problem's settings and files. It has the methods of its problem.py, such as `solve`."""

    name: str
    folder: Path
    statement: str = ""
    title: str
    limits: Limits
    language_limits: Mapping[str, Limits] = field(default_factory=dict)  # by the language's name
    output_megabytes: int = 0  # or 0, if the statement gives no such limit
    points: Mapping[str, int]  # by group, in test order
    marks_by_case: bool = False  # or else a group earns its points only if all of it passes
    form: str  # how outputs are compared
    solutions: tuple[Path, ...] = ()  # the first is the reference
    drawing: "Drawing | None" = None
    exports: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    advice: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by group and verdict
    checker: Checker | None = None
    # A file or a folder. `checker` then only stands for it: judging/checking.py starts it.
    checker_program: Path | None = None
    checker_arguments: tuple[str, ...] = ()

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


def problem_in_memory(name: str, limits: Limits, form: str, checker: Path | None = None) -> Problem:
    """Return a problem that has no folder. `form` is what would follow "Compare:"."""
    if slip := tolerance_slip(form):
        raise JudgeError(slip)
    return Problem(
        path=NO_FOLDER / "problem.py",
        names={},
        name=name,
        folder=NO_FOLDER,
        title=name,
        limits=limits,
        points={ONLY_GROUP: FULL_MARK},
        form=form,
        checker=_not_started if checker else None,
        checker_program=checker,
    )


def _solutions(folder: Path) -> tuple[Path, ...]:
    is_bundled = folder.parent == BUNDLE / "problems"
    shipped = (BUNDLE / "solutions").rglob(f"{folder.name}.*") if is_bundled else ()
    found = sources_among([*shipped, *folder.glob("[sS]olution.*")])
    found.sort(key=lambda path: (len(path.parts), path.name.lower()))
    return (*found, *programs_among(folder.glob("solutions/*")))


def programs_among(paths: Iterable[Path]) -> list[Path]:
    """Return the sources, and then the folders that hold one, each of which is one program."""
    seen = [path for path in paths if is_visible(path.name)]
    folders = [path for path in seen if path.is_dir() and sources_among(path.rglob("*"))]
    return sources_among(filter(Path.is_file, seen)) + sorted(folders)


def bundled_names() -> list[str]:
    folders = (BUNDLE / "problems").iterdir()
    return sorted(folder.name for folder in folders if (folder / "statement.md").is_file())


def load_problem(name_or_path: str, complain: Complain = refuse) -> Problem:
    from checker.problem.statement import read_statement  # a problem in memory starts without it

    folder = _find_folder(name_or_path)
    path = folder / "statement.md"
    if not path.is_file():
        raise JudgeError(f"{folder} has no statement.md")
    text = decode(path.read_bytes(), path)
    stated = read_statement(path, text, complain)
    code = import_definitions(folder, complain)
    checker: Checker | None = None
    if "CHECKER" in code.defined:
        from checker.problem.checker_process import CheckerProcess

        checker = CheckerProcess(code)
    points = stated.points or _unstated_points(path, code, complain)
    program = None if checker else _checker_program(folder, complain)
    arguments = folder / "checker.args"
    words = decode(arguments.read_bytes(), arguments).split() if arguments.is_file() else []
    return Problem(
        **vars(code),
        name=folder.name,
        folder=folder,
        statement=text,
        title=stated.title,
        limits=stated.limits,
        language_limits=stated.language_limits,
        output_megabytes=stated.output_megabytes,
        points=points,
        marks_by_case=stated.marks_by_case,
        form=stated.form or code.read_form(complain),
        solutions=_solutions(folder),
        drawing=code.read_drawing(complain),
        exports=code.read_exports(complain),
        advice=code.read_advice([*points, BEYOND], complain),
        checker=_not_started if program else checker,
        checker_program=program,
        checker_arguments=tuple(words),
    )


def _checker_program(folder: Path, complain: Complain) -> Path | None:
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
        complain(f"{folder} has two checkers, {found[0].name} and {found[1].name}")
    return found[0] if found else None


def _not_started(given: str, output: str, answer: str) -> NoReturn:
    raise JudgeError("this problem's checker is a program, which start_checker() must start")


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


def _unstated_points(statement: Path, code: Definitions, complain: Complain) -> dict[str, int]:
    """Give the full mark to the one group beside the samples. Only the author can weigh several."""
    named = {files.folder or ONLY_GROUP for files in case_files(statement.with_name("given"))}
    with errors_to(complain):
        named |= {name for name, _ in code.cases()}
    groups = sorted(set(map(group_of, named)) - {BEYOND}, key=natural_order) or [ONLY_GROUP]
    marked = [group for group in groups if group != SAMPLE] or groups
    points = {SAMPLE: 0} if SAMPLE in groups else {}
    points |= dict(zip(marked, shared_out(FULL_MARK, len(marked)), strict=True))
    if len(marked) > 1:
        example = ", ".join(f"{group} {worth}" for group, worth in points.items())
        complain(f"{statement} needs a line like '- Points: {example}', to weigh its groups")
    return points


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
            f"the folder {folder} is not a problem: it needs a statement.md, and inputs in given/"
        )
    import difflib

    close = difflib.get_close_matches(name_or_path.lower(), names, n=1, cutoff=0.5)
    guess = f"Did you mean '{close[0]}'? " if close else ""
    raise JudgeError(
        f"no problem is named '{name_or_path}'. {guess}"
        f"Give one of {', '.join(names)}, or the path of a problem's folder."
    )
