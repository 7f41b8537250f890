"""Reads a problem's cases from testdata/, or makes them from the problem's folder."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.places import BUNDLE
from checker.base.records import Case, group_of
from checker.base.text import decode, natural_order
from checker.problem.case_files import case_files
from checker.problem.loading import BEYOND, Problem


def testdata_folder(problem: Problem) -> Path:
    return BUNDLE / "testdata" / problem.name


def load_cases(problem: Problem) -> list[Case]:
    """Return every case of every group, in test order."""
    if not problem.has_folder:
        return list(problem.cases_in_memory)
    folder = testdata_folder(problem)
    if not (problem.bundled and folder.is_dir()):
        return make_cases(problem)
    cases = [
        Case(
            path.relative_to(folder).as_posix().removesuffix(".in"),
            path.read_bytes(),
            path.with_suffix(".ans").read_bytes(),
        )
        for path in folder.glob("*/**/*.in")
    ]
    return _checked_and_sorted(problem, cases)


def make_cases(problem: Problem) -> list[Case]:
    """Return the given cases and the generated ones. The oracle answers those with no answer."""
    cases: dict[str, Case] = {}
    for name, text, given in _inputs(problem):
        parts = name.split("/")
        if name in cases or len(parts) < 2 or not {"", ".", ".."}.isdisjoint(parts):
            raise JudgeError(f"{problem.name}: the case '{name}' needs its own name, as GROUP/CASE")
        if group_of(name) in problem.points and (
            cause := problem.why_invalid(text, group_of(name))
        ):
            raise JudgeError(f"{problem.name}: the input of {name} is not valid: {cause}")
        answer = problem.solve(text) if given is None else given
        cases[name] = Case(name, text.encode(), answer.encode())
    if not cases:
        raise JudgeError(
            f"{problem.name} has no cases: put them in {problem.folder / 'given'}, "
            "each as NAME.in with NAME.ans or NAME.out"
        )
    return _checked_and_sorted(problem, list(cases.values()))


def select_groups(cases: Sequence[Case], wanted: Sequence[str], beyond: bool) -> list[Case]:
    """Return the cases of the wanted groups.

    If none is named, that is every group, though the group `beyond` only if `beyond` is true.
    """
    present = list(dict.fromkeys(group_of(case.name) for case in cases))
    for group in wanted:
        if group not in present:
            raise JudgeError(f"there is no group '{group}': the groups are {', '.join(present)}")
    chosen = wanted or [group for group in present if beyond or group != BEYOND]
    return [case for case in cases if group_of(case.name) in chosen]


def promised_cases(problem: Problem) -> list[Case]:
    """Return the cases within the statement's constraints."""
    return select_groups(load_cases(problem), (), beyond=False)


def read_text(path: str | os.PathLike[str]) -> str:
    """Read a text file as a program should get it, with LF at the end of every line."""
    with open(path, "rb", buffering=0) as file:
        return as_text(file.read())


def as_text(data: bytes) -> str:
    text = decode(data)
    return text if not text or text.endswith("\n") else text + "\n"


def _inputs(problem: Problem) -> Iterator[tuple[str, str, str | None]]:
    """Yield each case's name, its input, and its answer if one is given."""
    for files in case_files(problem.folder / "given", note_strays=True):
        group = files.folder or _group_of_loose_files(problem)
        if not group or "/" in group:
            raise JudgeError(
                f"{files.input} must be in a group's folder, as given/GROUP/{files.stem}.in: "
                f"the groups are {', '.join(problem.points)}"
            )
        if not files.answer and "solve" not in problem.defined:
            raise JudgeError(
                f"{files.input} has no answer: save your solution's output beside it as "
                f"{files.stem}.ans, or define solve(text) in problem.py"
            )
        answer = read_text(files.answer) if files.answer else None
        yield f"{group}/{files.stem}", read_text(files.input), answer
    for name, text in problem.cases():
        yield name, text, None


def _group_of_loose_files(problem: Problem) -> str | None:
    """Return the group of the files directly in given/: the one that has no folder, if one."""
    given = problem.folder / "given"
    homeless = [group for group in problem.points if not (given / group).is_dir()]
    choices = homeless or list(problem.points)
    return choices[0] if len(choices) == 1 else None


def _checked_and_sorted(problem: Problem, cases: list[Case]) -> list[Case]:
    present = {group_of(case.name) for case in cases}
    if unknown := sorted(present - set(problem.groups)):
        raise JudgeError(
            f"{problem.name}: statement.md gives no points for group '{unknown[0]}': "
            "add it to the Points line"
        )
    if empty := sorted(set(problem.points) - present):
        raise JudgeError(
            f"{problem.name}: the group '{empty[0]}' has points but no cases: "
            f"put some in given/{empty[0]}/, or take it out of the Points line"
        )
    return in_test_order(problem, cases)


def in_test_order(problem: Problem, cases: Iterable[Case]) -> list[Case]:
    """Return the cases sorted by the statement's order of groups, and then by name."""
    order = problem.groups.index
    return sorted(cases, key=lambda case: (order(group_of(case.name)), natural_order(case.name)))
