"""Reads a user's own cases: NAME.in, with NAME.ans or NAME.out or no answer at all."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.records import MIB, Case, Limits
from checker.base.text import natural_order
from checker.execute.build import CompileError, build, read_source
from checker.execute.run import start_runner
from checker.judging.judge import default_settings, judge
from checker.judging.verdict import fault_of
from checker.problem.cases import read_text
from checker.problem.loading import Problem

OWN_GROUP = "own"  # for the files that are in no subfolder
REFERENCE_OUTPUT_CAP = 256 * MIB
ROOMY_LIMITS = Limits(seconds=20, megabytes=1024)


def read_own_cases(problem: Problem, folder: Path) -> list[Case]:
    """A program is not to blame for how a file was saved, so each is put in the stated form."""
    if not folder.is_dir():
        raise JudgeError(f"{folder} is not a folder of cases")
    cases: list[Case] = []
    unanswered: list[tuple[str, str, str]] = []
    for name, input_path, answer_path in _pairs(folder):
        text = problem.tidy_input(read_text(input_path))
        if answer_path:
            answer = problem.tidy_answer(text, read_text(answer_path))
            cases.append(Case(name, text.encode(), answer.encode()))
        else:
            unanswered.append((name, input_path, text))
    if unanswered:
        cases += _answer(problem, unanswered)
    if not cases:
        raise JudgeError(f"{folder} holds no .in file")
    return sorted(cases, key=lambda case: natural_order(case.name))


def doubt_about(problem: Problem, case: Case) -> str | None:
    """Why the case, and not the program that failed it, may be at fault."""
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


def _pairs(folder: Path) -> Iterator[tuple[str, str, str | None]]:
    def refuse(error: OSError) -> None:
        raise error

    for parent, subfolders, names in os.walk(folder, onerror=refuse):
        subfolders[:] = [name for name in subfolders if not name.startswith((".", "__MACOSX"))]
        group = OWN_GROUP if Path(parent) == folder else os.path.relpath(parent, folder)
        files = {}
        for name in names:
            stem, suffix = os.path.splitext(name)
            if not name.startswith("."):
                files[stem, suffix.lower()] = os.path.join(parent, name)
        for (stem, suffix), path in files.items():
            if suffix in (".ans", ".out") and (stem, ".in") not in files:
                note(f"{path} is ignored: there is no {stem}.in beside it")
            if suffix == ".in":
                yield (
                    f"{group}/{stem}",
                    path,
                    files.get((stem, ".ans")) or files.get((stem, ".out")),
                )


def _answer(problem: Problem, inputs: list[tuple[str, str, str]]) -> Iterator[Case]:
    """From the reference solution or, where the problem has none, from its oracle."""
    if not problem.solutions:
        for name, path, text in inputs:
            if cause := problem.why_invalid(text):
                raise JudgeError(f"{path} has no answer, and is not a valid input: {cause}")
            yield Case(name, text.encode(), problem.solve(text).encode())
        return
    settings = default_settings(problem)
    reference = problem.solutions[0]
    try:
        program = build(problem, read_source(reference), ROOMY_LIMITS, settings.sandbox)
    except CompileError as error:
        raise JudgeError(f"{reference} does not compile, so it cannot supply answers") from error
    with start_runner(program.command) as runner:
        for name, path, text in inputs:
            run = runner(text.encode(), REFERENCE_OUTPUT_CAP)
            if fault := fault_of(run, program, REFERENCE_OUTPUT_CAP):
                cause = _last_line(run.stderr) or fault[1]
                raise JudgeError(f"{path} has no answer, and the solution refuses it: {cause}")
            yield Case(name, text.encode(), run.stdout)
