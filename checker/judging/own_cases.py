"""Finds and reads a user's own cases. docs/commands.md says how their files are named."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.records import Case
from checker.base.text import natural_order
from checker.handin.given import read_program
from checker.judging.answers import answering_solution, solution_answers
from checker.judging.helper import HELPER_LIMITS
from checker.judging.judge import default_settings, judge
from checker.problem.case_files import case_files
from checker.problem.cases import read_text
from checker.problem.loading import Problem, lack_of_solution

OWN_GROUP = "own"  # for the files that are in no subfolder
USUAL_FOLDERS = ("test", "tests", "samples")
TEXT_FILE = r"(?i)(.*[-_. ]|)(input|output|in|out|ans)([-_ ]?\d*)\.txt"  # input1.txt, 1.in.txt
EXECUTABLE = (b"\x7fELF", b"\xcf\xfa\xed\xfe")  # how one starts, on Linux and on a Mac
NAMING = "NAME.in with NAME.ans or NAME.out, or inputN.txt with outputN.txt"


class OwnCase(NamedTuple):
    name: str
    origin: str  # what to call it in a message
    input: str
    answer: str | None


def read_own_cases(problem: Problem, folder: Path) -> list[Case]:
    if not folder.is_dir():
        raise JudgeError(f"{folder} is not a folder of cases")
    if found := _read_folder(folder, deep=True):
        return as_cases(problem, found)
    raise JudgeError(f"{folder} holds no .in file: save cases as {NAMING}")


def cases_beside(problem: Problem, program: Path) -> list[Case]:
    """Return the cases of the first usual place that has any: by the program, or else here."""
    home = program if program.is_dir() else program.parent
    places = [*(home / name for name in USUAL_FOLDERS), home, *map(Path, USUAL_FOLDERS)]
    for folder in dict.fromkeys(places):
        if found := _read_folder(folder, deep=folder != home):
            return as_cases(problem, found)
    raise JudgeError(f"there are no cases: save some in {places[0]}/, as {NAMING}")


def read_own_case(path: str) -> OwnCase:
    """Return the case in one file, named by its path, with the answer that is beside it."""
    beside = case_files(Path(path).parent, split=_stem_and_suffix, deep=False)
    answer = next((files.answer for files in beside if Path(files.input) == Path(path)), None)
    return _read(path, path, answer)


def _read_folder(folder: Path, deep: bool) -> list[OwnCase]:
    found = [
        _read(f"{files.folder or OWN_GROUP}/{files.stem}", files.input, files.answer)
        for files in case_files(folder, note_strays=True, split=_stem_and_suffix, deep=deep)
    ]
    return sorted(found, key=lambda case: natural_order(case.name))


def _read(name: str, given: str, answer: str | None) -> OwnCase:
    return OwnCase(name, given, read_text(given), read_text(answer) if answer else None)


def _stem_and_suffix(path: str) -> tuple[str, str]:
    """Split a file's name, taking output1.txt as input1.out. A compiler's a.out is no answer."""
    name = os.path.basename(path)
    if name.lower().endswith(".txt") and (found := re.fullmatch(TEXT_FILE, name)):
        return f"{found[1]}input{found[3]}", "." + found[2].lower().removesuffix("put")
    if name.endswith(".out") and os.path.isfile(path) and os.access(path, os.X_OK):
        with open(path, "rb") as file:
            if file.read(4) in EXECUTABLE:
                return name, ""
    return os.path.splitext(name)


def as_cases(problem: Problem, own: Sequence[OwnCase]) -> list[Case]:
    """Return the cases in the statement's form, as a program is not to blame for a file's.

    The problem supplies a missing answer. With no problem, that case is left out.
    """
    if not problem.has_folder:
        own = _only_the_answered(own)
    own = [case._replace(input=problem.tidy_input(case.input)) for case in own]
    supplied = _supplied_answers(problem, [case for case in own if case.answer is None])
    return [
        Case(name, text.encode(), problem.tidy_answer(text, answer).encode())
        if answer is not None
        else Case(name, text.encode(), supplied.pop(0))
        for name, _, text, answer in own
    ]


def _only_the_answered(own: Sequence[OwnCase]) -> list[OwnCase]:
    answered = [case for case in own if case.answer is not None]
    if not answered:
        raise JudgeError(f"{own[0].origin} has no answer beside it: save cases as {NAMING}")
    for case in own:
        if case.answer is None:
            note(f"{case.origin} is left out: it has no answer beside it")
    return answered


def _supplied_answers(problem: Problem, own: Sequence[OwnCase]) -> list[bytes]:
    if own and problem.solutions:
        answered = solution_answers(problem, {case.origin: case.input for case in own})
        return [answer.encode() for _, answer in answered]
    for case in own:
        if "solve" not in problem.defined:
            raise JudgeError(f"{case.origin} has no answer, and {lack_of_solution(problem)}")
        if cause := problem.why_invalid(case.input):
            raise JudgeError(f"{case.origin} has no answer, and is not a valid input: {cause}")
    return [problem.solve(case.input).encode() for case in own]


def doubt_about(problem: Problem, case: Case) -> str | None:
    """Return why the case may be at fault, and not the program that failed it."""
    if not problem.solutions:
        return None
    settings = replace(default_settings(problem), limits=HELPER_LIMITS)
    solution = read_program(answering_solution(problem))
    failure = judge(problem, solution, [case], settings).smallest_failure
    if failure is None:
        return None
    cause = failure.stderr.strip().rpartition("\n")[2] or failure.result.message
    return f"check the files of {case.name}: the problem's own solution fails it too ({cause})"
