"""Turns a source into a command that can be run, and tells a broken toolchain from a bad source."""

import contextlib
import functools
import json
import os
import re
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from checker.base.errors import CompileError as CompileError
from checker.base.errors import JudgeError
from checker.base.languages import Language, fill_command, find_tool
from checker.base.places import cache_folder
from checker.base.records import MIB, Limits
from checker.execute.cache import cached
from checker.execute.compiling import WARNINGS_FILE, Recipe, built, compile_into, compile_limits
from checker.execute.inherited import STACK
from checker.execute.layout import NODE_STREAMS, lay_out
from checker.execute.own_options import OwnOptions
from checker.execute.run import Command, start_runner
from checker.execute.sandbox import Sandbox
from checker.execute.source import NO_OPTIONS, READS_INPUT, Source
from checker.problem.loading import Problem

LEAST_HEAP, MOST_AT_START, MOST_STACK = 8, 2048, 1024  # in megabytes, for a JVM


@dataclass(frozen=True)
class Program:
    language: Language
    command: Command
    # For each of the user's files: the name that tools use, and the path that the user knows.
    paths: Mapping[str, str] = field(default_factory=dict)
    has_driver: bool = False
    options: OwnOptions = NO_OPTIONS

    def warnings(self) -> str:
        """Return what the compiler said, though it succeeded."""
        said = (self.command.folder / WARNINGS_FILE).read_text(encoding="utf-8")
        return in_users_terms(said, self.paths)


def in_users_terms(message: str, paths: Mapping[str, str]) -> str:
    """Replace the build's file names in a tool's message with the user's own."""
    if not (message and paths):
        return message
    names = "|".join(map(re.escape, paths))
    pattern = rf"(?<![\w/.-])(?:\./|file://(?:\S*?/)??)?({names})(?!\w)"  # a module is named by URL
    return re.sub(pattern, lambda found: paths[found[1]], message)


def build(
    problem: Problem,
    source: Source,
    limits: Limits,
    sandbox: Sandbox | None,
    sanitized: bool = False,
) -> Program:
    """Return the built program.

    Raises CompileError if the source is at fault, and JudgeError if the machine is.
    """
    if source.command:
        return _users_command(source, limits)
    language, driver = source.language, _driver(problem, source)
    recipe = _recipe(source, driver, limits, sandbox, sanitized)
    paths = {path: source.path_of(name) for path, name in recipe.layout.users_names.items()}
    if language.names:  # a Java stack trace gives no folders
        paths |= {Path(path).name: known for path, known in paths.items()}
    try:
        command = _command(recipe, limits)
    except CompileError as error:
        if not sanitized:
            _check_compiler(language, limits, sandbox, source.options)
        raise CompileError(in_users_terms(str(error), paths)) from None
    return Program(language, command, paths, bool(driver), source.options)


def can_build(problem: Problem, source: Source, sandbox: Sandbox | None) -> bool:
    """Ask the compiler whether these files are a whole program. The cache keeps its answer."""
    recipe = _recipe(source, _driver(problem, source), problem.limits, sandbox)

    def ask(folder: Path) -> None:
        with contextlib.suppress(CompileError):
            build(problem, source, problem.limits, sandbox)
            (folder / "yes").touch()

    return (cached(("can build", recipe.ingredients), ask) / "yes").exists()


@functools.cache
def check_runtime(
    language: Language, limits: Limits, sandbox: Sandbox | None, options: OwnOptions
) -> None:
    """Raise JudgeError if an empty program crashes too, so that a crash is not the user's."""
    empty = _empty_program(language, limits, sandbox, options)
    try:
        command = _command(empty, limits)
    except CompileError as error:
        raise _broken(empty, "compile", str(error)) from None
    with start_runner(command) as runner:
        run = runner(b"", MIB)
    if run.exit_code != 0 and not run.exceeded:
        raise _broken(empty, "run", run.stderr or run.stdout.decode(errors="replace"))


def _driver(problem: Problem, source: Source) -> Path | None:
    """Return the driver for a bare function. It is not bare if another file reads the input."""
    driver = problem.driver(source.language.name, source.text)
    helpers = [text.partition("if __name__")[0] for _, text in source.others]  # without a demo
    if driver and any(map(READS_INPUT.search, helpers)):
        return problem.driver(source.language.name, "\n".join([source.text, *helpers]))
    return driver


def _recipe(
    source: Source,
    driver: Path | None,
    limits: Limits,
    sandbox: Sandbox | None,
    sanitized: bool = False,
) -> Recipe:
    language = source.language
    template = language.sanitize if sanitized else language.compile
    if language.is_c_family and not sanitized and STACK.hard < limits.megabytes * MIB:
        # A huge local array then fills the stack before it overflows, which health.py can see.
        template += " {probing}"
    layout = lay_out(source, driver, sanitized)
    return Recipe(
        language, template, source.options, layout, sandbox, compile_limits(limits.seconds)
    )


def _empty_program(
    language: Language, limits: Limits, sandbox: Sandbox | None, options: OwnOptions
) -> Recipe:
    empty = Source("empty", language, language.empty_program, options=options)
    return _recipe(empty, None, limits, sandbox)


def _check_compiler(
    language: Language, limits: Limits, sandbox: Sandbox | None, options: OwnOptions
) -> None:
    """Raise JudgeError unless an empty program compiles just now, as the user's was to."""
    empty = _empty_program(language, limits, sandbox, options)
    with tempfile.TemporaryDirectory(prefix="draft-", dir=cache_folder()) as folder:
        try:
            compile_into(empty, Path(folder))
        except CompileError as error:
            work = f"compile, with {options.text}," if options.text else "compile"
            raise _broken(empty, work, str(error)) from None


def _broken(empty: Recipe, verb: str, said: str) -> JudgeError:
    where = " in the sandbox" if empty.sandbox else ""
    cause = said.strip().partition("\n")[0]
    return JudgeError(f"{find_tool(empty.language)} cannot {verb} an empty program{where}: {cause}")


def _command(recipe: Recipe, limits: Limits) -> Command:
    """Build the program, and return the command that runs it."""
    language, folder, heap = recipe.language, built(recipe), max(limits.megabytes, LEAST_HEAP)
    sizes = {"heap": heap, "start": min(heap, MOST_AT_START), "stack": min(heap, MOST_STACK)}
    words = fill_command(language, language.run, folder=folder, main=recipe.layout.main, **sizes)
    spare = max(language.spare_megabytes, language.least_megabytes - limits.megabytes)
    return Command(
        words, find_tool(language), folder, limits, recipe.sandbox, spare_megabytes=spare
    )


def _users_command(source: Source, limits: Limits) -> Program:
    name, *arguments = source.command
    found = shutil.which(name)
    if not found:
        raise JudgeError(f"--command: {name} is not a program that can be started")
    tool = Path(found).absolute()
    preload = f"--require {json.dumps(str(NODE_STREAMS), ensure_ascii=False)}"
    for_node = (("NODE_OPTIONS", f"{os.environ.get('NODE_OPTIONS', '')} {preload}".strip()),)
    words = (str(tool), *arguments)
    command = Command(words, tool, Path.cwd(), limits, None, for_node, users_own=True)
    return Program(source.language, command, {source.name: source.name} if source.name else {})
