"""Reads a user's own cases: NAME.in, with NAME.ans or NAME.out or no answer at all."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.records import MIB, Case, Limits
from checker.base.text import natural_order
from checker.execute.build import CompileError, build, read_source
from checker.execute.run import start_runner
from checker.judging.judge import default_settings, judge
from checker.judging.verdict import fault_of
from checker.problem.case_files import case_files
from checker.problem.cases import read_text
from checker.problem.loading import Problem, lack_of_solution

OWN_GROUP = "own"  # for the files that are in no subfolder
REFERENCE_OUTPUT_CAP = 256 * MIB
ROOMY_LIMITS = Limits(seconds=20, megabytes=1024)

Unanswered = tuple[str, str, str]  # a case's name, where it came from, and its input


def read_own_cases(problem: Problem, folder: Path) -> list[Case]:
    """Return the folder's cases, put in the statement's form.

    A program is not to blame for how a file was saved.
    """
    if not folder.is_dir():
        raise JudgeError(f"{folder} is not a folder of cases")
    cases: list[Case] = []
    unanswered: list[Unanswered] = []
    for files in case_files(folder, note_strays=True):
        name = f"{files.folder or OWN_GROUP}/{files.stem}"
        text = problem.tidy_input(read_text(files.input))
        if files.answer:
            answer = problem.tidy_answer(text, read_text(files.answer))
            cases.append(Case(name, text.encode(), answer.encode()))
        else:
            unanswered.append((name, files.input, text))
    if unanswered:
        answerer = answer_with_solution if problem.solutions else _answer_with_oracle
        cases += answerer(problem, unanswered)
    if not cases:
        raise JudgeError(f"{folder} holds no .in file")
    return sorted(cases, key=lambda case: natural_order(case.name))


def doubt_about(problem: Problem, case: Case) -> str | None:
    """Return why the case may be at fault, and not the program that failed it."""
    if not problem.solutions:
        return None
    settings = replace(default_settings(problem), limits=ROOMY_LIMITS)
    failure = judge(problem, read_source(problem.solutions[0]), [case], settings).smallest_failure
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
        program = build(problem, read_source(reference), ROOMY_LIMITS, settings.sandbox)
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
