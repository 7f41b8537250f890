"""Runs a checker that is a program, as Kattis runs an output validator.

It is called as `checker INPUT ANSWER FEEDBACK_FOLDER/ < OUTPUT`, and exits with 42 to accept or
with 43 to refuse. Whatever else it does is the judge's fault, and never the student's.
"""

import contextlib
import functools
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.records import MIB, Limits
from checker.base.text import decode, shorten
from checker.compare import Checker
from checker.execute.build import CompileError, Program, build
from checker.execute.run import Runner, start_runner
from checker.execute.sandbox import Sandbox
from checker.handin.program import read_program
from checker.judging.verdict import fault_of
from checker.problem.loading import Problem

CHECKER_LIMITS = Limits(seconds=10, megabytes=2048)
CHECKER_OUTPUT_CAP = 8 * MIB
ACCEPTED, REFUSED = 42, 43
MESSAGES = ("teammessage.txt", "judgemessage.txt")  # the first that it writes is the reason
SCORES = ("score.txt", "score_multiplier.txt")


@contextlib.contextmanager
def started_checker(problem: Problem, sandbox: Sandbox | None) -> Iterator[Checker | None]:
    """Yield what decides the problem's outputs, ready for one thread, or None if nothing does."""
    path, name = problem.checker_program, f"{problem.folder}/{problem.checker_name}"
    if not path:
        yield problem.checker
        return
    try:
        no_driver = replace(problem, names={})
        program = build(no_driver, read_program(path), CHECKER_LIMITS, sandbox)
    except CompileError as error:
        lines = str(error).split("\n")
        cause = next((line for line in lines if "error" in line.lower()), lines[0])
        raise JudgeError(f"{name} does not compile: {cause}") from None
    # Like a compiler, it works in a folder that stays: a copy of its build, with a case inside.
    with tempfile.TemporaryDirectory(prefix="minejudge-run-") as temporary:
        built, copy = program.command.folder, Path(temporary).resolve()
        shutil.copytree(built, copy, dirs_exist_ok=True)
        case = copy / "judged-case"
        words = [word.replace(str(built), str(copy)) for word in program.command.words]
        words += [f"{case}/input", f"{case}/answer", f"{case}/feedback/"]
        command = replace(program.command, words=(*words, *problem.checker_arguments), folder=copy)
        with start_runner(command, building=True) as runner:
            yield functools.partial(_ask, name, program, runner, case)


def _ask(
    name: str, program: Program, runner: Runner, case: Path, given: str, output: str, answer: str
) -> str | None:
    feedback = case / "feedback"
    shutil.rmtree(case, ignore_errors=True)
    case.mkdir()
    feedback.mkdir()
    (case / "input").write_bytes(given.encode())
    (case / "answer").write_bytes(answer.encode())
    run = runner(output.encode(), CHECKER_OUTPUT_CAP)
    if run.exceeded or run.exit_code not in (ACCEPTED, REFUSED):
        _, cause = fault_of(run, program, CHECKER_OUTPUT_CAP) or ("", "exited with status 0")
        said = shorten(run.stderr.strip().rpartition("\n")[2], 200)
        raise JudgeError(
            f"{name} must exit with {ACCEPTED} or {REFUSED}, but failed: {cause}"
            + (f" ({said})" if said else "")
        )
    written = {f.name: f for f in feedback.glob("*") if f.resolve() == f and f.is_file()}
    if run.exit_code == REFUSED:
        texts = (decode(written[file].read_bytes()) for file in MESSAGES if file in written)
        return " ".join(next(filter(str.strip, texts), "").split())
    if written.keys() & SCORES:
        raise JudgeError(f"{name} gives a score, but here a case only passes or fails")
    return None
