"""Starts a problem's checker, which decides in place of the comparison.

A checker that is a program is called in one of two ways:

    testlib  checker INPUT OUTPUT ANSWER                     exits with 0, 1 (WA) or 2 (PE)
    Kattis   checker INPUT ANSWER FEEDBACK_FOLDER/ < OUTPUT  exits with 42 or 43 (WA)

Whatever else it does is the problem's fault, and never the verdict of the program that is judged.
"""

import contextlib
import functools
import re
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn

from checker.base.errors import JudgeError
from checker.base.records import MIB, Limits
from checker.base.text import keep_bytes
from checker.compare import Outcome, ask_checker, checkers_reason
from checker.execute.build import Program
from checker.execute.run import Run, Runner, start_runner
from checker.execute.sandbox import Sandbox
from checker.execute.source import Source
from checker.judging.helper import INCLUDES_TESTLIB, build_helper, read_with_testlib, why_it_failed
from checker.judging.verdict import Check
from checker.problem.loading import Problem

CHECKER_LIMITS = Limits(seconds=10, megabytes=2048)
CHECKER_OUTPUT_CAP = 8 * MIB
NO_SCORES = "gives a score, but here a case only passes or fails"

ACCEPTED, REFUSED = 42, 43
MESSAGES = ("teammessage.txt", "judgemessage.txt")  # the first that it writes is the reason
SCORES = ("score.txt", "score_multiplier.txt")

# Copies of the header that were changed for DOMjudge follow Kattis's convention.
CHANGED_FOR_KATTIS = re.compile(rf"(?m)^[ \t]*#[ \t]*define[ \t]+OK_EXIT_CODE[ \t]+{ACCEPTED}\b")
# By exit status. 4 is for output after the answer, and 8 for output that ends too soon.
TESTLIB_VERDICTS = {0: "AC", 1: "WA", 2: "PE", 4: "PE", 8: "PE"}
TESTLIB_POINTS = 7
TESTLIB_REASON = re.compile(r"(?ms)^(?:wrong answer|wrong output format|unexpected eof) (.*)")


@contextlib.contextmanager
def start_checker(problem: Problem, sandbox: Sandbox | None) -> Iterator[Check]:
    """Yield the checker of a problem that has one, ready for one thread."""
    assert problem.checker
    path = problem.checker_program
    if not path:
        yield functools.partial(ask_checker, problem.checker)
        return
    program = build_helper(replace(problem, names={}), path, sandbox, CHECKER_LIMITS)  # no driver
    is_testlib = is_testlib_checker(read_with_testlib(path))
    # Like a compiler, it works in a folder that stays: a copy of its build, with a case inside.
    with tempfile.TemporaryDirectory(prefix="minejudge-run-") as temporary:
        built, copy = program.command.folder, Path(temporary).resolve()
        shutil.copytree(built, copy, dirs_exist_ok=True)
        case = copy / "judged-case"
        files = ("input", "output", "answer") if is_testlib else ("input", "answer", "feedback/")
        words = [word.replace(str(built), str(copy)) for word in program.command.words]
        words += [f"{case}/{name}" for name in files]
        command = replace(program.command, words=(*words, *problem.checker_arguments), folder=copy)
        with start_runner(command, building=True) as runner:
            started = _Started(path, program, runner, case)
            yield started.ask_as_testlib if is_testlib else started.ask_as_kattis


def is_testlib_checker(source: Source) -> bool:
    text = "\n".join(source.texts.values())
    return bool(INCLUDES_TESTLIB.search(text)) and not CHANGED_FOR_KATTIS.search(text)


@dataclass(frozen=True)
class _Started:
    path: Path
    program: Program
    runner: Runner
    case: Path  # the folder of the files that its arguments name

    def ask_as_testlib(self, given: bytes, answer: bytes, output: bytes) -> Outcome:
        run = self._run(b"", input=given, answer=answer, output=output)
        # A partial score is also the exit status, so it may look like any verdict.
        if run.exit_code == TESTLIB_POINTS or re.search(r"(?m)^partially correct \(", run.stderr):
            raise JudgeError(f"{self.path} {NO_SCORES}")
        if run.exceeded or run.exit_code not in TESTLIB_VERDICTS:
            self._fail(run, "failed")
        if run.exit_code == 0:
            return "AC", ""
        found = TESTLIB_REASON.search(run.stderr)
        return TESTLIB_VERDICTS[run.exit_code], _reason(found[1] if found else run.stderr)

    def ask_as_kattis(self, given: bytes, answer: bytes, output: bytes) -> Outcome:
        run = self._run(output, input=given, answer=answer)
        if run.exceeded or run.exit_code not in (ACCEPTED, REFUSED):
            self._fail(run, f"must exit with {ACCEPTED} or {REFUSED}, but failed")
        feedback = (self.case / "feedback").glob("*")
        written = {f.name: f for f in feedback if f.resolve() == f and f.is_file()}
        if run.exit_code == REFUSED:
            texts = (keep_bytes(written[name].read_bytes()) for name in MESSAGES if name in written)
            return "WA", _reason(next(filter(str.strip, texts), ""))
        if written.keys() & SCORES:
            raise JudgeError(f"{self.path} {NO_SCORES}")
        return "AC", ""

    def _run(self, stdin: bytes, **files: bytes) -> Run:
        shutil.rmtree(self.case, ignore_errors=True)
        self.case.mkdir()
        (self.case / "feedback").mkdir()
        for name, data in files.items():
            (self.case / name).write_bytes(data)
        return self.runner(stdin, CHECKER_OUTPUT_CAP)

    def _fail(self, run: Run, what: str) -> NoReturn:
        cause = why_it_failed(run, self.program, CHECKER_OUTPUT_CAP) or "exited with status 0"
        raise JudgeError(f"{self.path} {what}: {cause.replace('judged-case/', '')}")


def _reason(said: str) -> str:
    return checkers_reason(" ".join(said.split()))
