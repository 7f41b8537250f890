"""Reads a user's own cases: NAME.in, with NAME.ans or NAME.out or no answer at all."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from checker.base.errors import JudgeError
from checker.base.records import MIB, Case, Limits
from checker.base.text import natural_order
from checker.execute.build import CompileError, build
from checker.execute.run import start_runner
from checker.handin.program import read_program
from checker.judging.judge import default_settings, judge
from checker.judging.verdict import fault_of
from checker.problem.case_files import case_files
from checker.problem.cases import as_text, read_text
from checker.problem.loading import Problem, lack_of_solution

OWN_GROUP = "own"  # for the files that are in no subfolder
REFERENCE_OUTPUT_CAP = 256 * MIB
ROOMY_LIMITS = Limits(seconds=20, megabytes=1024)

Unanswered = tuple[str, str, str]  # a case's name, where it came from, and its input


class _Saved(NamedTuple):
    name: str
    origin: str
    input: str
    answer: str | None


def read_own_cases(problem: Problem, folder: Path) -> list[Case]:
    """Return the folder's cases, in the order of their names."""
    if not folder.is_dir():
        raise JudgeError(f"{folder} is not a folder of cases")
    saved = [
        _Saved(
            f"{files.folder or OWN_GROUP}/{files.stem}",
            files.input,
            read_text(files.input),
            read_text(files.answer) if files.answer else None,
        )
        for files in case_files(folder, note_strays=True)
    ]
    if not saved:
        raise JudgeError(f"{folder} holds no .in file")
    return sorted(_tidied(problem, saved), key=lambda case: natural_order(case.name))


def read_own_case(problem: Problem, path: str) -> Case:
    """Return the case in one file, named by its path. A .in file may have its answer beside it."""
    beside = (Path(path).with_suffix(suffix) for suffix in (".ans", ".out", ".ANS", ".OUT"))
    is_in = Path(path).suffix.lower() == ".in"
    answer = next((read_text(file) for file in beside if is_in and file.is_file()), None)
    return _tidied(problem, [_Saved(path, path, read_text(path), answer)])[0]


def typed_case(problem: Problem, data: bytes) -> Case:
    """Return the case for what was given on standard input."""
    return _tidied(problem, [_Saved("standard input", "the input", as_text(data), None)])[0]


def _tidied(problem: Problem, saved: Iterable[_Saved]) -> list[Case]:
    """Return the cases in the statement's form, as a program is not to blame for a file's."""
    cases: list[Case] = []
    unanswered: list[Unanswered] = []
    for name, origin, given, answer in saved:
        text = problem.tidy_input(given)
        if answer is None:
            unanswered.append((name, origin, text))
        else:
            cases.append(Case(name, text.encode(), problem.tidy_answer(text, answer).encode()))
    if unanswered:
        answerer = answer_with_solution if problem.solutions else _answer_with_oracle
        cases += answerer(problem, unanswered)
    return cases


def doubt_about(problem: Problem, case: Case) -> str | None:
    """Return why the case may be at fault, and not the program that failed it."""
    if not problem.solutions:
        return None
    settings = replace(default_settings(problem), limits=ROOMY_LIMITS)
    failure = judge(problem, read_program(problem.solutions[0]), [case], settings).smallest_failure
    if failure is None:
        return None
    cause = _last_line(failure.stderr) or failure.result.message
    return f"check the files of {case.name}: the problem's own solution fails it too ({cause})"


def _last_line(stderr: str) -> str:
    return stderr.strip().rpartition("\n")[2]


def answer_with_solution(problem: Problem, inputs: Iterable[Unanswered]) -> Iterator[Case]:
    """Make cases of the inputs, with the answers that the reference solution gives."""
    settings = default_settings(problem)
    reference = problem.solutions[0]
    try:
        program = build(problem, read_program(reference), ROOMY_LIMITS, settings.sandbox)
    except CompileError as error:
        raise JudgeError(f"{reference} does not compile, so it cannot supply answers") from error
    with start_runner(program.command) as runner:
        for name, origin, text in inputs:
            run = runner(text.encode(), REFERENCE_OUTPUT_CAP)
            if fault := fault_of(run, program, REFERENCE_OUTPUT_CAP):
                cause = _last_line(run.stderr) or fault[1]
                raise JudgeError(f"{origin} has no answer, and the solution refuses it: {cause}")
            yield Case(name, text.encode(), run.stdout)


def _answer_with_oracle(problem: Problem, inputs: Iterable[Unanswered]) -> Iterator[Case]:
    for name, origin, text in inputs:
        if "solve" not in problem.defined:
            raise JudgeError(f"{origin} has no answer, and {lack_of_solution(problem)}")
        if cause := problem.why_invalid(text):
            raise JudgeError(f"{origin} has no answer, and is not a valid input: {cause}")
        yield Case(name, text.encode(), problem.solve(text).encode())
