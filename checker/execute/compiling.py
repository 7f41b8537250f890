"""Runs a compiler on a program's files, in the sandbox, and keeps what it makes in the cache."""

import contextlib
import functools
from dataclasses import dataclass, replace
from pathlib import Path

from checker.base.errors import CompileError, JudgeError
from checker.base.languages import Language, fill_command, find_tool, tool_identity
from checker.base.places import PACKAGE, cache_folder
from checker.base.records import MIB, Limits
from checker.base.text import saved_bytes
from checker.execute import precompiled
from checker.execute.cache import cached, digest
from checker.execute.health import check_machine
from checker.execute.layout import Layout
from checker.execute.own_options import OwnOptions
from checker.execute.run import BUILD_MEGABYTES, Command, start_runner
from checker.execute.sandbox import Sandbox
from checker.execute.shims import tool_behind

LEAST_SECONDS, MOST_SECONDS, COMPILE_MEGABYTES = 10, 30, 1024
# With a precompiled header. What keeps to these would keep to the full ones without it.
QUICK_LIMITS = Limits(seconds=5, megabytes=768)
WARNINGS_FILE = "warnings.txt"
JUDGES_FILES = ("base/*.py", "execute/*.py", "execute/linked/*", "runner/*.[ch]")

COMPILER_STOPPED = {
    "cpu": "compiling passed its time limit of {seconds:g} s",
    "wall": "compiling passed its time limit of {seconds:g} s",
    "memory": "compiling passed its memory limit of {megabytes} MB",
    "disk": f"compiling wrote more than {BUILD_MEGABYTES} MB",
}


@dataclass(frozen=True)
class Recipe:
    """All that goes into one compile."""

    language: Language
    template: str  # filled in only for a compile, since that asks the compiler what it has
    options: OwnOptions
    layout: Layout
    sandbox: Sandbox | None
    limits: Limits

    @property
    def ingredients(self) -> object:
        command = self.template, self.layout.sources, self.options.words, self.options.contents
        return self.layout.files, command, _toolchain(self.language), bool(self.sandbox)


def compile_limits(seconds_to_run: float) -> Limits:
    """A program that has long to run, as a checker does, may also take longer to compile."""
    return Limits(min(max(3 * seconds_to_run, LEAST_SECONDS), MOST_SECONDS), COMPILE_MEGABYTES)


@functools.cache
def build_digest(language: Language, options: OwnOptions) -> str:
    """Return what changes with anything, outside a program's files, that builds or runs it."""
    files = sorted(path for pattern in JUDGES_FILES for path in PACKAGE.glob(pattern))
    return digest([path.read_bytes() for path in files], _toolchain(language), options.contents)


def built(recipe: Recipe) -> Path:
    """Return the build's folder, from the cache or newly compiled."""
    try:
        return cached(recipe.ingredients, functools.partial(_compile_quickly, recipe))
    except OSError as error:
        raise JudgeError(f"cannot write a build in {cache_folder()}: {error.strerror}") from None


def _toolchain(language: Language) -> object:
    real = tool_behind(find_tool(language))
    return tool_identity(language), real and (str(real), real.stat().st_mtime_ns)


def _compile_quickly(recipe: Recipe, folder: Path) -> None:
    """Try a precompiled header first. Only a compile without one can give a compile error."""
    if recipe.language.name == "C++" and precompiled.can_serve(recipe.layout):
        header = replace(recipe, layout=precompiled.LAYOUT, limits=compile_limits(MOST_SECONDS))
        make = functools.partial(compile_into, header)
        with contextlib.suppress(CompileError):
            if found := precompiled.precompiled_header(header.ingredients, make):
                quick = replace(
                    recipe, options=recipe.options.searching(found), limits=QUICK_LIMITS
                )
                return compile_into(quick, folder)
    return compile_into(recipe, folder)


def compile_into(recipe: Recipe, folder: Path) -> None:
    language, layout, options = recipe.language, recipe.layout, recipe.options
    for name, text in layout.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(saved_bytes(text))
    words = fill_command(language, recipe.template, sources=layout.sources, source=layout.source)
    sandbox = recipe.sandbox and replace(recipe.sandbox, opened=options.paths)
    tool = find_tool(language)
    command = Command(options.added_to(words, language), tool, folder, recipe.limits, sandbox)
    with start_runner(command, building=True) as compiler:
        run = compiler(b"", BUILD_MEGABYTES * MIB)
    if "relocation truncated to fit: R_X86_64" in run.stderr and "-mcmodel=medium" not in words:
        # Global arrays of over 2 GB, which are free while untouched, need another layout.
        roomy = recipe.template.replace("{static}", "") + " -mcmodel=medium"
        compile_into(replace(recipe, template=roomy), folder)
        return
    if run.exceeded:
        said = COMPILER_STOPPED.get(run.exceeded, "compiling passed its limits")
        raise CompileError(said.format(**vars(recipe.limits)))
    if run.exit_code != 0:
        check_machine(command, run)
        raise CompileError(run.stderr or f"the compiler exited with status {run.exit_code}")
    (folder / WARNINGS_FILE).write_bytes(run.stderr.encode(errors="replace"))
    for made in folder.iterdir():
        made.chmod(0o700)  # in the sandbox, a linker cannot make its output executable
