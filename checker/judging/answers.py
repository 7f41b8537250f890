"""Gives a problem's cases with their answers. Every command gets its cases from here.

An answer comes from its file, or else from `solve`, or else from the problem's own solution.
"""

import functools
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.languages import find_tool
from checker.base.records import Case, Result
from checker.base.text import counted, listed
from checker.execute.cache import cached
from checker.execute.run import start_runner
from checker.execute.source import Source
from checker.handin.given import read_program
from checker.judging.helper import LARGEST_ANSWER, build_helper, why_it_failed
from checker.judging.judge import Settings, default_settings, judge
from checker.problem.cases import (
    Input,
    as_text,
    in_test_order,
    read_inputs,
    select_groups,
    stored_cases,
    testdata_folder,
)
from checker.problem.faults import Complain, errors_to, refuse
from checker.problem.loading import Problem, label_of, lack_of_solution


def load_cases(problem: Problem) -> list[Case]:
    """Return every case of every group, in test order."""
    if folder := testdata_folder(problem):
        return in_test_order(problem, stored_cases(folder))
    return with_answers(problem, read_inputs(problem, refuse))


def promised_cases(problem: Problem) -> list[Case]:
    """Return the cases within the statement's constraints."""
    return select_groups(load_cases(problem), (), beyond=False)


def with_answers(
    problem: Problem, inputs: Sequence[Input], complain: Complain = refuse
) -> list[Case]:
    """Return the inputs as cases, in test order."""
    answers = {one.name: one.answer for one in inputs if one.answer is not None}
    lacking = {one.name: one.text for one in inputs if one.answer is None}
    with errors_to(complain):
        if "solve" in problem.defined:
            answers.update((name, problem.solve(text)) for name, text in lacking.items())
        elif lacking and not problem.solutions:
            raise JudgeError(
                f"there is no answer for {listed(lacking)}, and {lack_of_solution(problem)}"
            )
        elif lacking:
            answers.update(solution_answers(problem, lacking, complain))
            if answers and not (problem.checker or any(map(str.strip, answers.values()))):
                raise JudgeError(f"{problem.name}: its solution prints nothing for any case")
    answered = [one for one in inputs if one.name in answers]
    cases = [Case(one.name, one.text.encode(), answers[one.name].encode()) for one in answered]
    return in_test_order(problem, cases)


def solution_answers(
    problem: Problem, inputs: Mapping[str, str], complain: Complain = refuse
) -> Iterator[tuple[str, str]]:
    """Yield each input's name, with what the problem's solution prints for it. That is cached."""
    path, is_stuck = answering_solution(problem), False

    def answer(name: str, folder: Path) -> None:
        nonlocal is_stuck
        run = runner(inputs[name].encode(), LARGEST_ANSWER)
        is_stuck = bool(run.exceeded)
        if cause := why_it_failed(run, program, LARGEST_ANSWER):
            raise JudgeError(f"{name} has no answer, and {label_of(path)} fails on it: {cause}")
        (folder / "answer").write_bytes(run.stdout)

    program = build_helper(problem, path, default_settings(problem).sandbox)
    with start_runner(program.command) as runner:
        for name, text in inputs.items():
            # A build's folder is named by all that went into it.
            key = "answer", program.command.folder.name, hashlib.sha256(text.encode()).digest()
            with errors_to(complain):
                printed = (cached(key, functools.partial(answer, name)) / "answer").read_bytes()
                yield name, as_text(printed, f"what {label_of(path)} prints for {name}")
            if is_stuck:  # it would be a long wait to hear the same of every other input
                return


def answering_solution(problem: Problem) -> Path:
    """Return the first solution whose toolchain is installed, or else the first."""
    return next((path for path, _ in _runnable(problem)), problem.solutions[0])


def check_answers(problem: Problem, cases: Sequence[Case], settings: Settings) -> None:
    """Raise JudgeError if the problem has solutions that run here, and a case that all fail."""
    failed: tuple[Path, list[Result]] | None = None
    for path, source in _runnable(problem):
        report = judge(problem, source, cases, settings)
        if report.compile_error is not None:
            continue
        failed = path, [result for result in report.results if result.verdict != "AC"]
        names = {result.name for result in failed[1]}
        if not (cases := [case for case in cases if case.name in names]):
            return
    if failed:
        path, (first, *others) = failed
        more = f", and fails {counted(len(others), 'other case')}" if others else ""
        raise JudgeError(
            f"{problem.name}: no solution of its own passes {first.name}, so mend that case first: "
            f"{label_of(path)} gets {first.verdict} ({first.message}){more}"
        )


def _runnable(problem: Problem) -> Iterator[tuple[Path, Source]]:
    for path in problem.solutions:
        try:
            source = read_program(path, problem.driver)
            find_tool(source.language)
        except JudgeError:
            continue
        yield path, source
