"""Builds a generator, a checker or a source of answers. Its faults are never a verdict."""

import contextlib
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.languages import read_code
from checker.base.records import MIB, Limits
from checker.base.text import keep_bytes, shorten
from checker.execute.build import CompileError, Program, build, in_users_terms
from checker.execute.run import Run, start_runner
from checker.execute.sandbox import Sandbox
from checker.execute.source import Source
from checker.handin.given import read_program
from checker.judging.verdict import fault_of
from checker.problem.loading import Problem

HELPER_LIMITS = Limits(seconds=10, megabytes=1024)
LARGEST_ANSWER = 256 * MIB
INCLUDES_TESTLIB = re.compile(r'(?m)^[ \t]*#[ \t]*include[ \t]*["<]((?:[^">\n]*/)?testlib\.h)[">]')


class NoAnswer(JudgeError):
    """The source of answers failed on one input."""


def build_helper(
    problem: Problem, path: Path, sandbox: Sandbox | None, limits: Limits | None = None
) -> Program:
    try:
        return build(problem, read_with_testlib(path), limits or HELPER_LIMITS, sandbox)
    except CompileError as error:
        lines = str(error).strip().split("\n")
        cause = next((line for line in lines if "error" in line.lower()), lines[0])
        raise JudgeError(f"{path} does not compile: {cause}") from None


def read_with_testlib(path: Path) -> Source:
    """Read a checker or a generator, with the testlib.h that lies beside it if it needs one."""
    source = read_program(path)
    wanted = INCLUDES_TESTLIB.search(source.text)
    if not wanted or any(Path(name).name == "testlib.h" for name in source.texts):
        return source
    header = (path if path.is_dir() else path.parent) / "testlib.h"
    if not header.is_file():
        raise JudgeError(f"{path} includes testlib.h: put a copy of that file in {header.parent}/")
    text, _ = read_code(header.read_bytes(), source.language)
    own_text = source.text.replace(wanted[0], '#include "testlib.h"')
    beside = str(Path(source.name).with_name("testlib.h"))
    return replace(source, text=own_text, others=(*source.others, (beside, text)))


def why_it_failed(run: Run, program: Program, cap: int) -> str:
    """Return how a run ended badly, with its last words, or "" if it ended well."""
    stderr = in_users_terms(run.stderr, program.paths)
    if not (fault := fault_of(replace(run, stderr=stderr), program, cap)):
        return ""
    if fault[0] == "TLE":
        return f"it is too slow ({fault[1]})"
    said = shorten(stderr.strip().rpartition("\n")[2], 200)
    name, _, detail = said.partition(": ")
    said = detail if name in fault[1].split() else said  # the exception is named already
    return f"{fault[1]} ({said})" if said else fault[1]


@contextlib.contextmanager
def answering(
    problem: Problem, path: Path, sandbox: Sandbox | None
) -> Iterator[Callable[[bytes], bytes]]:
    """Yield a function that gives this program's answer to an input, or raises NoAnswer."""
    program = build_helper(problem, path, sandbox)

    def answer(given: bytes) -> bytes:
        run = runner(given, LARGEST_ANSWER)
        if cause := why_it_failed(run, program, LARGEST_ANSWER):
            start = shorten(keep_bytes(given[:100]).strip(), 50)
            raise NoAnswer(f"{path} fails on the input '{start}': {cause}")
        return run.stdout

    with start_runner(program.command) as runner:
        yield answer
