"""The table of languages. To add one, add a row."""

import functools
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path, PurePath

from checker.base.errors import JudgeError
from checker.base.java import java_names


@dataclass(frozen=True)
class Language:
    """Commands are split as a shell would, and then these words are filled in:

    {tool} the first of `tools` found, {bin} the real folder of that, {source} the file to
    compile, {main} what to start, {folder} the build's folder, {heap} the megabytes that
    a virtual machine may give its program, {stack} the same up to the most that a JVM accepts.
    The word {static} becomes -static where the C library allows it: programs start sooner.
    """

    name: str
    suffixes: tuple[str, ...]
    tools: tuple[str, ...]
    compile: str
    run: str
    empty_program: str  # if this does not compile either, the fault is not the submission's
    out_of_memory: str = ""  # what the runtime prints when it gives up before the runner does
    # {source} and {main}, from the text and the stem of the user's file
    names: Callable[[str, str], tuple[str, str]] | None = None
    as_utf_8: Callable[[str], str] = str  # a source is saved as UTF-8, whatever it was


# With -S a program sees the standard library alone, so its verdict does not depend on what is
# installed. That also takes away exit() and quit(), which this puts back.
PYTHON_START = (
    "import site, sys; site.setquit(); __file__ = sys.argv[0] = sys.argv.pop(); del site, sys; "
    "exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))"
)
PYTHON_CODING = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")

C = Language(
    name="C",
    suffixes=(".c",),
    tools=("gcc", "cc", "clang"),
    compile="{tool} -O2 -std=gnu17 -DONLINE_JUDGE {static} -pthread -o program {source} -lm",
    run="{folder}/program",
    empty_program="#include <stdio.h>\nint main(void) { return 0; }",
)

LANGUAGES = (
    C,
    Language(
        name="C++",
        suffixes=(".cpp", ".cc", ".cxx", ".c++"),
        tools=("g++", "c++", "clang++"),
        compile="{tool} -O2 -std=gnu++2a -DONLINE_JUDGE -pthread -o program {source}",
        run="{folder}/program",
        empty_program="#include <cstdio>\nint main() {}",
        out_of_memory="std::bad_alloc",
    ),
    Language(
        name="Python",
        suffixes=(".py",),
        tools=(os.path.realpath(sys.executable),),  # never a version manager's slow shim
        compile="{tool} -S -m py_compile {source}",
        run=f"{{tool}} -S -B -X utf8 -c {shlex.quote(PYTHON_START)} {{folder}}/{{main}}",
        empty_program="",
        out_of_memory="MemoryError",
        as_utf_8=lambda text: PYTHON_CODING.sub(r"\1utf-8", text),
    ),
    Language(
        name="Java",
        suffixes=(".java",),
        tools=("javac",),
        compile="{tool} -J-Xmx512m -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1"
        " -J-XX:-UsePerfData -proc:none -encoding UTF-8 -d . {source}",
        # A small nursery has garbage collected before it can count as resident memory.
        run="{bin}/java -Xms8m -Xmn4m -Xmx{heap}m -Xss{stack}m -XX:+UseSerialGC"
        " -XX:-UsePerfData -Xlog:disable -Dfile.encoding=UTF-8 -cp {folder} {main}",
        empty_program="class Main {}",
        out_of_memory="java.lang.OutOfMemoryError",
        names=java_names,
    ),
)

SUFFIXES = {suffix: language for language in LANGUAGES for suffix in language.suffixes}


def language_of(name: str) -> Language | None:
    return SUFFIXES.get(PurePath(name).suffix.lower())


def sources_among(paths: Iterable[Path]) -> list[Path]:
    return sorted(path for path in paths if language_of(path.name))


@functools.cache
def find_tool(language: Language) -> Path:
    for name in language.tools:
        if found := shutil.which(name):
            return Path(found).absolute()
    raise JudgeError(
        f"the {language.name} toolchain is not installed: no {' or '.join(language.tools)} on PATH"
    )


def tool_identity(language: Language) -> tuple[str, int, int]:
    """Changes when the toolchain is replaced, so that old builds are not used."""
    tool = find_tool(language).resolve()
    return str(tool), tool.stat().st_size, tool.stat().st_mtime_ns


@functools.cache
def static_flags() -> tuple[str, ...]:
    for library in ("libc.a", "libm.a"):
        asked = [str(find_tool(C)), f"-print-file-name={library}"]
        if not subprocess.run(asked, capture_output=True, check=False).stdout.startswith(b"/"):
            return ()
    return ("-static",)


def fill_command(language: Language, template: str, **words: object) -> tuple[str, ...]:
    tool = find_tool(language)
    command: list[str] = []
    for word in shlex.split(template):
        if word == "{static}":
            command += static_flags()
        else:
            command.append(word.format(tool=tool, bin=tool.resolve().parent, **words))
    return tuple(command)
