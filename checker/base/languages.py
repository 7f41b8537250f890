"""The table of languages. To add one, add a row."""

import contextlib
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
from typing import Any

from checker.base.errors import JudgeError
from checker.base.java import as_java_class, java_names
from checker.base.text import MARKS, encoding_of, is_utf8, keep_bytes, saved_bytes, with_newlines


@dataclass(frozen=True)
class Language:
    """How to build and run a program, and how to read its crash.

    A command is split into words as a shell would, and then these are filled in:

    {tool}    the first of `tools` that is installed, and {bin} its real folder
    {source}  the file where the program starts; {sources} every file to compile
    {main}    what to start, and {folder} the build's folder
    {heap}    the memory limit in megabytes, for a virtual machine to give its program
    {start}   as much of that as it may reserve at once, and {stack} as a JVM allows a stack
    {static}  -static where the C library allows it, because programs then start sooner

    A word of `OPTIONAL` becomes the first of its options that the compiler has, or nothing.
    """

    name: str
    suffixes: tuple[str, ...]
    tools: tuple[str, ...]
    compile: str
    run: str
    empty_program: str  # if this fails too, the fault is not the submission's
    out_of_memory: str = ""  # what the runtime prints when it gives up before the runner does
    # Where the runtime keeps the heap to the limit: what the process may take on top of that.
    spare_megabytes: int = 0
    least_megabytes: int = 0  # in place of a smaller limit, which the runtime alone would pass
    # Returns {source} and {main}, given the text and the stem of the user's file.
    names: Callable[[str, str], tuple[str, str]] | None = None
    as_utf_8: Callable[[str], str] = str  # corrects a line that names the source's encoding
    for_driver: Callable[[str], str] = str  # completes a source that a driver will call
    # Where the tool may be a version manager's proxy, which cannot run in the sandbox: the
    # options that make it print a path, and what to add to that path to get the real tool.
    locate: tuple[str, str] | None = None
    sanitize: str = ""  # in place of `compile`, for the build that finds a crash's line
    # Patterns for a crash's report. `exception` has the groups `name` and `detail`. `frame` has
    # the group `line`, and FILE stands for one of the user's files.
    exception: str = ""
    frame: str = ""
    innermost_last: bool = False

    @property
    def is_c_family(self) -> bool:
        return self.name in ("C", "C++")


# With -S a program sees the standard library alone, so its verdict does not depend on what is
# installed. This puts back exit() and quit(), and leaves its own line out of a traceback. A program
# of several files lies under src/. It may import what is beside it, what is in src/, and what is
# in its own package, as in `from . import game`.
PYTHON_START = (
    "import os, site, sys; site.setquit(); build, main = sys.argv[1:3]; "
    "__file__ = os.path.join(build, main); sys.argv[:3] = [__file__]; "
    "sys.path[0] = os.path.dirname(__file__); sys.path += [build + '/src', build]; "
    "__package__ = os.path.dirname(main).removeprefix('src/').replace('/', '.'); "
    "sys.excepthook = lambda kind, error, trace, show=sys.excepthook: "
    "show(kind, error.with_traceback(trace.tb_next), trace.tb_next); "
    "del os, site, sys, build, main; "
    "exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))"
)
PYTHON_CODING = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)")

WARNINGS = "-Wall -Wempty-body -Wno-unused -Wno-unused-result -Wunused-value -Wno-sign-compare"
# Without -no-pie, some kernels load the program where the sanitizers keep their own memory.
SANITIZERS = "-O0 -g1 -w {garbage} -no-pie -fsanitize=address,undefined -fsanitize-recover=address"
NEWER_CPP = ("-std=gnu++23", "-std=gnu++2b")  # clang before 17 knows only the second name
OPTIONAL = {
    "{newer}": NEWER_CPP,
    "{garbage}": ("-ftrivial-auto-var-init=pattern",),  # fills unset variables: gcc 12, clang 8
    "{probing}": ("-fstack-clash-protection",),  # touches each page of a large local array
}
# The handout's check.py builds with these too.
OPTIMIZED = f"-O2 {WARNINGS}"
DIALECTS = {"C": "-std=gnu17 -DONLINE_JUDGE", "C++": "-std=gnu++2a -DONLINE_JUDGE"}
C_BUILD = f"{DIALECTS['C']} -pthread -o program {{sources}} -lm"
CPP_BUILD = f"{DIALECTS['C++']} {{newer}} -pthread -o program {{sources}}"


C = Language(
    name="C",
    suffixes=(".c",),
    tools=("gcc", "cc", "clang"),
    compile=f"{{tool}} {OPTIMIZED} {{static}} {C_BUILD}",
    run="{folder}/program",
    empty_program="#include <stdio.h>\nint main(void) { return 0; }",
    sanitize=f"{{tool}} {SANITIZERS} {C_BUILD}",
)

LANGUAGES = (
    C,
    Language(
        name="C++",
        suffixes=(".cpp", ".cc", ".cxx", ".c++"),
        tools=("g++", "c++", "clang++"),
        compile=f"{{tool}} {OPTIMIZED} {CPP_BUILD}",
        run="{folder}/program",
        empty_program="#include <cstdio>\nint main() {}",
        out_of_memory="std::bad_alloc",
        sanitize=f"{{tool}} {SANITIZERS} -D_GLIBCXX_ASSERTIONS {CPP_BUILD}",
        exception=r"^terminate called after throwing an instance of '(?P<name>.*)'\n"
        r"(?:  what\(\):  (?P<detail>.*))?",
    ),
    Language(
        name="Python",
        suffixes=(".py",),
        tools=(os.path.realpath(sys.executable),),  # never a version manager's slow shim
        compile="{tool} -S -m py_compile {source}",
        run=f"{{tool}} -S -B -X utf8 -c {shlex.quote(PYTHON_START)} {{folder}} {{main}}",
        empty_program="",
        out_of_memory="MemoryError",
        as_utf_8=lambda text: PYTHON_CODING.sub(r"\1utf-8", text),
        exception=r'^  File ".*\n(?:  (?!File ").*\n)*(?P<name>[\w.]+)(?:: (?P<detail>.*))?$',
        frame=r'^  File "FILE", line (?P<line>\d{1,9})\b',
        innermost_last=True,
    ),
    Language(
        name="Java",
        suffixes=(".java",),
        tools=("javac",),
        compile="{tool} -J-Xmx512m -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1"
        " -J-XX:-UsePerfData -proc:none -encoding UTF-8 -d . {sources}",
        # The heap and its collector are Kattis's. A heap that must grow is three times slower.
        # Java 8 has no -Xlog, and is told to ignore it.
        run="{bin}/java -XX:+IgnoreUnrecognizedVMOptions -Xms{start}m -Xmx{heap}m -Xss{stack}m"
        " -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -XX:MaxJavaStackTraceDepth=30"
        " -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -DONLINE_JUDGE=1 -cp {folder} {main}",
        empty_program="class Main { public static void main(String[] words) {} }",
        out_of_memory="java.lang.OutOfMemoryError",
        spare_megabytes=128,  # half for the JVM itself, and half for the stack that Kattis gives
        names=java_names,
        for_driver=as_java_class,
        exception=r'(?:Exception in thread "[^"\n]*"|^Caused by:) '
        r"(?:\w+\.)*(?P<name>[\w$]+)(?:: (?P<detail>.*))?",
        frame=r"^\tat .*\(FILE:(?P<line>\d{1,9})\)",
    ),
    Language(
        name="JavaScript",
        suffixes=(".js", ".mjs", ".cjs"),
        tools=("node", "nodejs"),
        compile="{tool} --openssl-config=/dev/null --check {source}",
        # Node's own stack of 1 MB is too small for a recursive search. This is in kilobytes.
        run="{tool} --openssl-config=/dev/null --stack-size=60000"
        " --require {folder}/judge_streams.cjs {folder}/{main}",
        empty_program="",
        least_megabytes=64,
        locate=("-p process.execPath", ""),
        exception=r"^(?P<name>\w*Error)\b[^:\n]*(?:: (?P<detail>.*))?",
        frame=r"^    at (?:.* \()?FILE:(?P<line>\d{1,9}):",
    ),
    Language(
        name="Rust",
        suffixes=(".rs",),
        tools=("rustc",),
        compile="{tool} -O --edition 2021 -A warnings --crate-name program -o program {source}",
        run="{folder}/program",
        empty_program="fn main() {}",
        out_of_memory="memory allocation of",
        locate=("--print sysroot", "/bin/rustc"),
        exception=r"^thread .* (?P<name>panic)ked at (?:'(?=.*', )|.*\n)(?P<detail>.*)",
        frame=r"panicked at (?:'.*', )?FILE:(?P<line>\d{1,9}):",
    ),
)

SUFFIXES = {suffix: language for language in LANGUAGES for suffix in language.suffixes}


def language_of(name: str) -> Language | None:
    return SUFFIXES.get(PurePath(name).suffix.lower())


def read_code(data: bytes, language: Language | None) -> tuple[str, bool]:
    """Return the text of a source or a header, and whether it is UTF-8 or names its encoding.

    A byte that is not UTF-8 changes nothing around it. C and C++ keep it, for `saved_bytes` to
    give back. The other compilers would refuse it even in a comment, so there it becomes U+FFFD.
    """
    if data.startswith(tuple(MARKS)):
        encoding = encoding_of(data)
        errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
        data = saved_bytes(data.decode(encoding, errors))
    elif language is SUFFIXES[".py"] and (declared := PYTHON_CODING.match(keep_bytes(data))):
        with contextlib.suppress(LookupError, UnicodeError):
            data = saved_bytes(data.decode(declared[2], "surrogateescape"))
    keeps_bytes = language is None or language.is_c_family
    text = keep_bytes(data) if keeps_bytes else data.decode(errors="replace")
    return with_newlines(text), is_utf8(data)


def sources_among(paths: Iterable[Path]) -> list[Path]:
    return sorted(path for path in paths if language_of(path.name))


@functools.cache
def find_tool(language: Language) -> Path:
    """Return the language's compiler or interpreter, or raise JudgeError."""
    found = next(filter(None, map(shutil.which, language.tools)), None)
    if not found:
        raise JudgeError(
            f"the {language.name} toolchain is not installed: "
            f"no {' or '.join(language.tools)} on PATH"
        )
    found = os.path.abspath(found)
    if not language.locate:
        return Path(found)
    options, rest = language.locate
    asked = subprocess.run([found, *options.split()], capture_output=True, cwd="/", check=False)
    real = os.fsdecode(asked.stdout).strip() + rest
    if asked.returncode != 0 or not os.path.isfile(real):
        cause = keep_bytes(asked.stderr).strip().partition("\n")[0]
        raise JudgeError(f"{found} does not work: {cause}")
    return Path(real)


def tool_identity(language: Language) -> tuple[str, int, int]:
    """Return a value that changes when the toolchain is replaced, so old builds are not used."""
    tool = find_tool(language).resolve()
    return str(tool), tool.stat().st_size, tool.stat().st_mtime_ns


@functools.cache
def static_flags() -> tuple[str, ...]:
    """Return -static if the C library can be linked that way, and otherwise nothing."""
    for library in ("libc.a", "libm.a"):
        asked = [str(find_tool(C)), f"-print-file-name={library}"]
        if not subprocess.run(asked, capture_output=True, check=False).stdout.startswith(b"/"):
            return ()
    return ("-static",)


@functools.cache
def _first_accepted(language: Language, flags: tuple[str, ...]) -> tuple[str, ...]:
    """Return the first of the options that the C or C++ compiler has, or nothing."""
    trial = [str(find_tool(language)), "-Werror", "-E", "-x", language.name.lower(), os.devnull]
    for flag in flags:
        if subprocess.run([*trial, flag], capture_output=True, check=False).returncode == 0:
            return (flag,)
    return ()


def fill_command(language: Language, template: str, **words: Any) -> tuple[str, ...]:
    """Return the words of one of the language's commands, filled in."""
    tool = find_tool(language)
    command: list[str] = []
    for word in shlex.split(template):
        if word == "{static}":
            command += static_flags()
        elif word in OPTIONAL:
            command += _first_accepted(language, OPTIONAL[word])
        elif word == "{sources}":
            command += words["sources"]
        else:
            command.append(word.format(tool=tool, bin=tool.resolve().parent, **words))
    return tuple(command)
