"""Reads a problem's cases from its folder. judging/answers.py fills in the missing answers."""

import os
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.languages import language_of
from checker.base.places import BUNDLE
from checker.base.records import Case, group_of
from checker.base.text import decode, natural_order
from checker.problem.case_files import CaseFiles, case_files, folders_under, is_clutter
from checker.problem.faults import Complain, errors_to
from checker.problem.loading import BEYOND, Problem

SOUNDS_LIKE_A_CASE = re.compile(r"(?i)\d|(?<![a-z])(?:in|out|ans|sol)(?:p|put|wer)?(?![a-z])")


class Input(NamedTuple):
    name: str  # GROUP/CASE
    text: str
    answer: str | None  # if a file gives it


def testdata_folder(problem: Problem) -> Path | None:
    """Return where the cases of a bundled problem are stored, as they take long to make."""
    folder = BUNDLE / "testdata" / problem.name
    return folder if problem.bundled and folder.is_dir() else None


def stored_cases(folder: Path) -> Iterator[Case]:
    for path in folder.glob("*/**/*.in"):
        name = path.relative_to(folder).as_posix().removesuffix(".in")
        yield Case(name, path.read_bytes(), path.with_suffix(".ans").read_bytes())


def read_inputs(problem: Problem, complain: Complain) -> list[Input]:
    """Return the valid inputs that given/ holds and cases() makes."""
    found: list[Input] = []
    groups: set[str] = set()  # that have a case, even if it is a faulty one
    for files in _given_files(problem.folder / "given", complain):
        group = files.folder or _group_of_loose_files(problem)
        groups.update([group_of(group)] if group else problem.points)
        with errors_to(complain):
            found.append(_read_given(problem, group, files))
    if problem.is_broken:
        return []
    with errors_to(complain):
        found += (Input(name, text, None) for name, text in problem.cases())
    groups |= {group_of(one.name) for one in found}

    inputs: dict[str, Input] = {}
    for one in found:
        with errors_to(complain):
            _check_input(problem, one, taken=inputs)
            inputs[one.name] = one
    if not groups:
        complain(f"{problem.name} has no cases: put them in {problem.folder / 'given'}, as NAME.in")
    for group in problem.points:
        if groups and group not in groups:
            complain(
                f"{problem.name}: the group '{group}' has points but no cases: "
                f"put some in given/{group}/, or take it out of the Points line"
            )
    return list(inputs.values())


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


def in_test_order(problem: Problem, cases: Iterable[Case]) -> list[Case]:
    """Return the cases sorted by the statement's order of groups, and then by name."""
    order = problem.groups.index
    return sorted(cases, key=lambda case: (order(group_of(case.name)), natural_order(case.name)))


def read_text(path: str | os.PathLike[str]) -> str:
    """Read a text file as a program should get it, with LF at the end of every line."""
    with open(path, "rb", buffering=0) as file:
        return as_text(file.read(), path)


def as_text(data: bytes, name: object = "the input") -> str:
    text = decode(data, name)
    return text if not text or text.endswith("\n") else text + "\n"


def _given_files(given: Path, complain: Complain) -> list[CaseFiles]:
    """Return the cases in given/, and account for every other file there."""
    cases = list(case_files(given))
    used = {path for files in cases for path in (files.input, files.answer)}
    by_stem = {os.path.splitext(files.input)[0]: files for files in cases}
    for parent, names in folders_under(given):
        for name in names:
            path = os.path.join(parent, name)
            if path in used or is_clutter(name) or language_of(name):
                continue
            stem, suffix = os.path.splitext(path)
            twin, is_answer = by_stem.get(stem), suffix.lower() in (".ans", ".out")
            unused = f"{path} is not used: name a case NAME.in, and its answer NAME.ans"
            if is_answer and not twin:
                complain(f"{path} has no input: put {Path(stem).name}.in beside it")
            elif is_answer and twin and twin.answer:
                with errors_to(complain):
                    if read_text(path) != read_text(twin.answer):
                        complain(f"{path} and {Path(twin.answer).name} differ: keep only one")
            elif twin or SOUNDS_LIKE_A_CASE.search(name):
                complain(unused)
            else:
                note(unused)
    return cases


def _read_given(problem: Problem, group: str, files: CaseFiles) -> Input:
    if not group or "/" in group:
        raise JudgeError(
            f"{files.input} must be in a group's folder, as given/GROUP/{files.stem}.in: "
            f"the groups are {', '.join(problem.points)}"
        )
    for path in filter(None, (files.input, files.answer)):
        if not (os.path.isfile(path) and os.access(path, os.R_OK)):
            raise JudgeError(f"{path} is not a file that can be read")
    answer = read_text(files.answer) if files.answer else None
    return Input(f"{group}/{files.stem}", read_text(files.input), answer)


def _check_input(problem: Problem, one: Input, taken: Container[str]) -> None:
    group, *rest = parts = one.name.split("/")
    if one.name in taken or not rest or not {"", ".", ".."}.isdisjoint(parts):
        raise JudgeError(f"{problem.name}: the case '{one.name}' needs its own name, as GROUP/CASE")
    if group not in problem.groups:
        raise JudgeError(
            f"{problem.name}: statement.md gives no points for group '{group}': "
            "add it to the Points line"
        )
    if group in problem.points and (cause := problem.why_invalid(one.text, group)):
        raise JudgeError(f"{problem.name}: the input of {one.name} is not valid: {cause}")


def _group_of_loose_files(problem: Problem) -> str:
    """Return the group of the files directly in given/: the one that has no folder, if one."""
    given = problem.folder / "given"
    homeless = [group for group in problem.points if not (given / group).is_dir()]
    choices = homeless or list(problem.points)
    return choices[0] if len(choices) == 1 else ""
