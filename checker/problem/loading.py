"""Finds a problem's folder and loads it. docs/adding-a-problem.md describes the folder."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from checker.base.errors import JudgeError
from checker.base.languages import sources_among
from checker.base.places import BUNDLE
from checker.base.records import Limits
from checker.base.text import decode
from checker.compare import FORMS, Checker
from checker.drawing import Drawing
from checker.problem.definitions import import_definitions

BEYOND = "beyond"  # the group of cases outside the statement's constraints
LANGUAGE_LIMITS = re.compile(r"^[-*] Limits for (\S+): (\d+(?:\.\d+)?) s, (\d+) MB\b", re.MULTILINE)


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
    why_invalid: Callable[[str], str | None]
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
        found = sources_among([*shipped, *self.folder.glob("solution.*")])
        return sorted(found, key=lambda path: (len(path.parts), path.name))


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in (BUNDLE / "problems").glob("*/problem.py"))


def load_problem(name_or_path: str) -> Problem:
    folder = _find_folder(name_or_path)
    if not (folder / "statement.md").is_file():
        raise JudgeError(f"{folder} has no statement.md")
    statement = decode((folder / "statement.md").read_bytes())
    code = import_definitions(folder)
    defined = code.names
    if defined.get("FORM", "lines") not in FORMS:
        raise JudgeError(f"{folder / 'problem.py'}: FORM must be one of {', '.join(FORMS)}")

    def stated(pattern: str, example: str) -> str:
        found = re.search(rf"^{pattern}[ \t]*$", statement, re.MULTILINE)
        if not found:
            raise JudgeError(f"{folder / 'statement.md'} needs a line like '{example}'")
        return found[1]

    points = stated(r"[-*] Points: (\w+ \d+(?:, *\w+ \d+)*)", "- Points: sample 20, hard 80")
    return Problem(
        name=folder.name,
        folder=folder,
        statement=statement,
        title=stated(r"# (.*\S)", "# The title"),
        limits=Limits(
            float(stated(r"[-*] Time limit: (\d+(?:\.\d+)?) s\b.*", "- Time limit: 1 s")),
            int(stated(r"[-*] Memory limit: (\d+) MB\b.*", "- Memory limit: 256 MB")),
        ),
        points={group: int(worth) for group, worth in map(str.split, points.split(","))},
        why_invalid=code.why_invalid,
        solve=code.solve,
        cases=code.cases,
        generate=code.generate,
        shrink=code.shrink,
        tidy_input=defined.get("tidy_input", lambda text: text),
        tidy_answer=defined.get("tidy_answer", lambda text, answer: answer),
        driver=defined.get("driver", lambda language, source: None),
        form=defined.get("FORM", "lines"),
        drawing=defined.get("DRAWING"),
        exports=defined.get("EXPORTS", {}),
        checker=defined.get("CHECKER"),
        advice=defined.get("ADVICE", {}),
        secret_cases=defined.get("SECRET_CASES"),
        language_limits={
            name: Limits(float(seconds), int(megabytes))
            for name, seconds, megabytes in LANGUAGE_LIMITS.findall(statement)
        },
    )


def _find_folder(name_or_path: str) -> Path:
    names = bundled_names()
    if name_or_path in names:
        return BUNDLE / "problems" / name_or_path
    folder = Path(name_or_path)
    if (folder / "problem.py").is_file():
        return folder.resolve()
    if folder.is_dir():
        raise JudgeError(f"the folder {folder} is not a problem: it has no problem.py")
    close = difflib.get_close_matches(name_or_path.lower(), names, n=1, cutoff=0.5)
    guess = f"Did you mean '{close[0]}'? " if close else ""
    raise JudgeError(
        f"no problem is named '{name_or_path}'. {guess}"
        f"Give one of {', '.join(names)}, or the path of a problem's folder."
    )
