"""Runs a compiler on a program's files, in the sandbox, and keeps what it makes in the cache."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.languages import fill_command, find_tool, if_accepted, tool_identity
from checker.base.places import cache_folder
from checker.base.records import MIB, Limits
from checker.base.text import saved_bytes
from checker.execute import precompiled
from checker.execute.cache import cached
from checker.execute.health import check_machine
from checker.execute.inherited import STACK
from checker.execute.layout import Layout
from checker.execute.run import BUILD_MEGABYTES, Command, Run, start_runner
from checker.execute.sandbox import Sandbox
from checker.execute.shims import tool_behind
from checker.execute.source import Source

COMPILE_LIMITS = Limits(seconds=10, megabytes=1024)
HEADER_LIMITS = Limits(seconds=30, megabytes=1024)
# With a precompiled header. What keeps to these would keep to the full ones without it.
QUICK_LIMITS = Limits(seconds=5, megabytes=768)
WARNINGS_FILE = "warnings.txt"

COMPILER_STOPPED = {
    "cpu": f"compiling passed its time limit of {COMPILE_LIMITS.seconds} s",
    "wall": f"compiling passed its time limit of {COMPILE_LIMITS.seconds} s",
    "memory": f"compiling passed its memory limit of {COMPILE_LIMITS.megabytes} MB",
    "disk": f"compiling wrote more than {BUILD_MEGABYTES} MB",
}


class CompileError(Exception):
    """The submission's fault. The message is the compiler's."""


@dataclass(frozen=True)
class Recipe:
    """All that goes into one compile."""

    source: Source
    files: Mapping[str, str]
    words: tuple[str, ...]
    sandbox: Sandbox | None
    limits: Limits
    header: "Recipe | None" = None  # that of a precompiled header, if the program can use one

    @property
    def ingredients(self) -> object:
        language = self.source.language
        tools = tool_identity(language), tool_behind(find_tool(language))
        return self.files, self.words, tools, bool(self.sandbox), self.source.options.stamp


def recipe_for(
    source: Source, layout: Layout, sandbox: Sandbox | None, limits: Limits, sanitized: bool = False
) -> Recipe:
    language, options = source.language, source.options
    template = language.sanitize if sanitized else language.compile
    sandbox = sandbox and replace(sandbox, opened=options.paths)

    def recipe(files: Mapping[str, str], sources: Sequence[str]) -> Recipe:
        words = fill_command(language, template, sources=sources, source=layout.source)
        if language.is_c_family and not sanitized and STACK.hard < limits.megabytes * MIB:
            # A huge local array then fills the stack before it overflows, which health.py can see.
            words += if_accepted(find_tool(language), "-fstack-clash-protection")
        return Recipe(source, files, options.added_to(words, language), sandbox, COMPILE_LIMITS)

    compiled = (layout.files.get(word, "") for word in layout.sources)
    can_use_header = language.name == "C++" and precompiled.starts_with_header(compiled)
    header = recipe(precompiled.FILES, precompiled.SOURCES) if can_use_header else None
    return replace(recipe(layout.files, layout.sources), header=header)


def built(recipe: Recipe) -> Path:
    """Return the build's folder, from the cache or newly compiled."""
    try:
        return cached(recipe.ingredients, functools.partial(_compile_quickly, recipe))
    except OSError as error:
        raise JudgeError(f"cannot write a build in {cache_folder()}: {error.strerror}") from None


def _compile_quickly(recipe: Recipe, folder: Path) -> None:
    """Try a precompiled header first. Only a compile without one can give a compile error."""
    header = recipe.header
    found = header and precompiled.precompiled_header(
        header.ingredients, functools.partial(_compiles, replace(header, limits=HEADER_LIMITS))
    )
    if found:
        sandbox = recipe.sandbox and replace(recipe.sandbox, opened=(*recipe.sandbox.opened, found))
        words = (*recipe.words, "-isystem", str(found))
        if _compiles(replace(recipe, words=words, sandbox=sandbox, limits=QUICK_LIMITS), folder):
            return
    compile_into(recipe, folder)


def _compiles(recipe: Recipe, folder: Path) -> bool:
    try:
        compile_into(recipe, folder)
    except CompileError:
        return False
    return True


def compile_into(recipe: Recipe, folder: Path) -> None:
    for name, text in recipe.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(saved_bytes(text))
    words, tool = recipe.words, find_tool(recipe.source.language)
    command = Command(words, tool, folder, recipe.limits, recipe.sandbox)
    with start_runner(command, building=True) as compiler:
        run = compiler(b"", BUILD_MEGABYTES * MIB)
    if "relocation truncated to fit: R_X86_64" in run.stderr and "-mcmodel=medium" not in words:
        # Global arrays of over 2 GB, which are free while untouched, need another layout.
        roomy = (*(word for word in words if word != "-static"), "-mcmodel=medium")
        compile_into(replace(recipe, words=roomy), folder)
        return
    _raise_if_failed(command, run)
    (folder / WARNINGS_FILE).write_bytes(run.stderr.encode(errors="replace"))
    for made in folder.iterdir():
        made.chmod(0o700)  # in the sandbox, a linker cannot make its output executable


def _raise_if_failed(command: Command, run: Run) -> None:
    if run.exceeded:
        raise CompileError(COMPILER_STOPPED.get(run.exceeded, "compiling passed its limits"))
    if run.exit_code != 0:
        check_machine(command, run)
        raise CompileError(run.stderr or f"the compiler exited with status {run.exit_code}")
