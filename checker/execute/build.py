"""Turns a source file into a command that can be run."""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.languages import (
    SUFFIXES,
    Language,
    fill_command,
    find_tool,
    language_of,
    tool_identity,
)
from checker.base.records import MIB, Limits
from checker.base.text import decode
from checker.execute.cache import cached
from checker.execute.run import BUILD_MEGABYTES, Command, Run, start_runner
from checker.execute.sandbox import Sandbox
from checker.problem.loading import Problem

COMPILE_LIMITS = Limits(seconds=10, megabytes=1024)
MAX_SOURCE_BYTES = MIB
MAX_STACK_MEGABYTES = 1024
VIRTUAL_MACHINE_MEGABYTES = 44  # what a JVM needs beside its heap

COMPILER_STOPPED = {
    "cpu": f"compiling passed its time limit of {COMPILE_LIMITS.seconds} s",
    "wall": f"compiling passed its time limit of {COMPILE_LIMITS.seconds} s",
    "memory": f"compiling passed its memory limit of {COMPILE_LIMITS.megabytes} MB",
    "disk": f"compiling wrote more than {BUILD_MEGABYTES} MB",
}


class CompileError(Exception):
    """The submission's fault. The message is the compiler's."""


@dataclass(frozen=True)
class Source:
    """A program's files. Names are the user's own, relative to the program's folder."""

    name: str  # of the file where it starts
    language: Language
    text: str
    others: tuple[tuple[str, str], ...] = ()  # the name and text of each file built with it


@dataclass(frozen=True)
class Program:
    language: Language
    command: Command


def read_source(path: Path) -> Source:
    if not path.is_file():
        raise JudgeError(f"{path} is not a file" if path.exists() else f"{path} does not exist")
    with path.open("rb") as file:
        return make_source(path.name, file.read(MAX_SOURCE_BYTES + 1))


def make_source(name: str, data: bytes) -> Source:
    language = language_of(name)
    if language is None:
        raise JudgeError(f"{name} is in no language that the judge knows ({' '.join(SUFFIXES)})")
    if len(data) > MAX_SOURCE_BYTES:
        raise JudgeError(f"{name} is larger than {MAX_SOURCE_BYTES // MIB} MB")
    return Source(name, language, decode(data))


def build(problem: Problem, source: Source, limits: Limits, sandbox: Sandbox | None) -> Program:
    """Raises CompileError if the source is at fault, and JudgeError if the toolchain is."""
    language = source.language
    name, main = _names(language, source.text, Path(source.name).stem)
    files = {name: language.as_utf_8(source.text)}
    if driver := problem.driver(language.name, source.text):
        files[driver.name] = decode(driver.read_bytes())
        name = main = driver.name
    words = fill_command(language, language.compile, source=name)

    def compile_into(folder: Path) -> None:
        run = _compile(language, words, files, folder, sandbox)
        if "relocation truncated to fit: R_X86_64" in run.stderr:
            # Global arrays of over 2 GB, which are free while untouched, need another layout.
            roomy = (*(word for word in words if word != "-static"), "-mcmodel=medium")
            run = _compile(language, roomy, files, folder, sandbox)
        if run.exceeded:
            raise CompileError(COMPILER_STOPPED.get(run.exceeded, "compiling passed its limits"))
        if run.exit_code != 0:
            _check_toolchain(language, sandbox)
            raise CompileError(run.stderr or f"the compiler exited with status {run.exit_code}")
        for made in folder.iterdir():
            made.chmod(0o700)  # in the sandbox, a linker cannot make its output executable

    folder = cached((files, words, tool_identity(language), bool(sandbox)), compile_into)
    heap = max(limits.megabytes - VIRTUAL_MACHINE_MEGABYTES, limits.megabytes // 2, 8)
    run_words = fill_command(
        language,
        language.run,
        folder=folder,
        main=main,
        heap=heap,
        stack=min(heap, MAX_STACK_MEGABYTES),
    )
    return Program(language, Command(run_words, find_tool(language), folder, limits, sandbox))


def _names(language: Language, text: str, stem: str = "") -> tuple[str, str]:
    """The user's own file name never reaches a command line."""
    plain = f"solution{language.suffixes[0]}"
    return language.names(text, stem) if language.names else (plain, plain)


def _compile(
    language: Language,
    words: tuple[str, ...],
    files: Mapping[str, str],
    folder: Path,
    sandbox: Sandbox | None,
) -> Run:
    for file_name, text in files.items():
        (folder / file_name).write_bytes(text.encode())
    command = Command(words, find_tool(language), folder, COMPILE_LIMITS, sandbox)
    with start_runner(command, building=True) as compiler:
        return compiler(b"", BUILD_MEGABYTES * MIB)


def _check_toolchain(language: Language, sandbox: Sandbox | None) -> None:
    name, _ = _names(language, language.empty_program)
    words = fill_command(language, language.compile, source=name)
    with tempfile.TemporaryDirectory(prefix="minejudge-run-") as folder:
        run = _compile(language, words, {name: language.empty_program}, Path(folder), sandbox)
    if run.exit_code != 0:
        where = " in the sandbox" if sandbox else ""
        cause = run.stderr.strip().partition("\n")[0]
        raise JudgeError(f"{find_tool(language)} cannot compile an empty program{where}: {cause}")
