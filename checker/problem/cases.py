"""A problem's own cases: read from testdata/, or made from the problem's folder."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.places import BUNDLE
from checker.base.records import Case, group_of
from checker.base.text import decode, natural_order
from checker.problem.loading import BEYOND, Problem


def testdata_folder(problem: Problem) -> Path:
    return BUNDLE / "testdata" / problem.name


def load_cases(problem: Problem) -> list[Case]:
    """Every case of every group, in test order."""
    if not (problem.bundled and testdata_folder(problem).is_dir()):
        return make_cases(problem)
    cases = [
        Case(_name_of(path), path.read_bytes(), path.with_suffix(".ans").read_bytes())
        for path in testdata_folder(problem).glob("*/*.in")
    ]
    return _in_test_order(problem, cases)


def make_cases(problem: Problem) -> list[Case]:
    """The given cases and the generated ones. The oracle answers those that have no answer."""
    cases: dict[str, Case] = {}
    for name, text, given in _inputs(problem):
        if name in cases or not name.partition("/")[2] or ".." in name.split("/"):
            raise JudgeError(f"{problem.name}: the case '{name}' needs its own name, as GROUP/CASE")
        if group_of(name) != BEYOND and (cause := problem.why_invalid(text)):
            raise JudgeError(f"{problem.name}: the input of {name} is not valid: {cause}")
        answer = problem.solve(text) if given is None else given
        cases[name] = Case(name, text.encode(), answer.encode())
    return _in_test_order(problem, list(cases.values()))


def select_groups(cases: Sequence[Case], wanted: Sequence[str], beyond: bool) -> list[Case]:
    """The wanted groups or, if none is named, all; and `beyond` says if that group is too."""
    present = list(dict.fromkeys(group_of(case.name) for case in cases))
    for group in wanted:
        if group not in present:
            raise JudgeError(f"there is no group '{group}': the groups are {', '.join(present)}")
    chosen = wanted or [group for group in present if beyond or group != BEYOND]
    return [case for case in cases if group_of(case.name) in chosen]


def promised_cases(problem: Problem) -> list[Case]:
    """The cases within the statement's constraints."""
    return select_groups(load_cases(problem), (), beyond=False)


def read_text(path: str | os.PathLike[str]) -> str:
    """A text file as a program should get it: LF at the end of every line."""
    with open(path, "rb", buffering=0) as file:
        text = decode(file.read())
    return text if not text or text.endswith("\n") else text + "\n"


def _inputs(problem: Problem) -> Iterator[tuple[str, str, str | None]]:
    for path in problem.folder.glob("given/**/*.in"):
        if path.parent.parent != problem.folder / "given":
            raise JudgeError(f"{path} must be in a group's folder, as given/GROUP/{path.name}")
        answers = (path.with_suffix(suffix) for suffix in (".ans", ".out"))
        yield (
            _name_of(path),
            read_text(path),
            next(map(read_text, filter(Path.exists, answers)), None),
        )
    for name, text in problem.cases():
        yield name, text, None


def _name_of(path: Path) -> str:
    return f"{path.parent.name}/{path.stem}"


def _in_test_order(problem: Problem, cases: list[Case]) -> list[Case]:
    present = {group_of(case.name) for case in cases}
    if unknown := sorted(present - set(problem.groups)):
        raise JudgeError(f"{problem.name}: statement.md gives no points for group '{unknown[0]}'")
    if empty := sorted(set(problem.points) - present):
        raise JudgeError(f"{problem.name}: the group '{empty[0]}' has points but no cases")
    order = problem.groups.index
    return sorted(cases, key=lambda case: (order(group_of(case.name)), natural_order(case.name)))
