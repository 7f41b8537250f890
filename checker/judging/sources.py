"""Picks the one program in a set of files, such as a student's hand-in or a project's folder."""

import contextlib
import functools
import json
import os
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from checker.base.errors import JudgeError
from checker.base.languages import SUFFIXES, Language, language_of
from checker.base.records import MIB
from checker.base.text import decode, shorten
from checker.execute.source import MAX_SOURCE_BYTES, Source, make_source
from checker.judging.companions import Code, Project

Files = Mapping[str, Callable[[], bytes]]  # by relative path, with / between folders
Driver = Callable[[str, str], object]  # a problem's `driver`: true for a bare function

MAX_FILE_BYTES = 32 * MIB  # a notebook holds its pictures too. Readers may stop one byte later
MAX_SOURCES, MAX_SOURCES_MEGABYTES, MAX_STARTS = 200, 4, 50  # so that choosing is always quick
LONGEST_NAME, LONGEST_PATH = 200, 700  # in bytes, with room for what a build adds
NAMES_LISTED = 5
SEVERAL = "several candidate files"
# What build tools put in a project's folder, and is not the student's program.
GENERATED_FOLDERS = {"CMakeFiles", "site-packages", "node_modules", "venv"}
TEST_FOLDER = re.compile(r"(?i)(?:^|/)(?:(?:unit_?|__)?tests?(?:__)?|testing|spec|autograd\w+)/")
TEST_NAME = re.compile(
    r"(?i:(?:^|[_.-])(?:unit|conf|run)?(?:test(?:s|er)?|spec|(?:auto)?grader?)\d*[_.-])"
    r"|Tests?\.|^Test[A-Z]|^(?:setup|check|__init__)\.py$|^build\.rs$"
)
# Beside a program in one of these, a script is more likely part of a saved web page or a tool.
FIRST_LANGUAGES = ("C", "C++", "Python", "Java")
NOTEBOOK_COMMAND = re.compile(r"^([ \t]*)(?=%{1,2}[a-z]+(?: [^\n]*)?$|![a-z./])", re.MULTILINE)


class NoProgram(Exception):
    """There is no one program to judge. The message says why."""


def read_program(path: Path, driver: Driver | None = None) -> Source:
    """Return the program in a file, or the one program in a folder."""
    if not (path.is_file() or path.is_dir()):
        raise JudgeError(f"{path} is not a file" if path.exists() else f"{path} does not exist")
    try:
        if path.is_dir():
            return choose_program(_files_under(path), driver=driver)
        if language := language_in(path.name):
            return Source(path.name, language, _text(path.name, functools.partial(_bytes, path)))
    except NoProgram as error:
        if str(error).startswith(SEVERAL):
            raise JudgeError(f"{path}: {error}. Give one file, or a folder with one") from error
        raise JudgeError(f"{path}: {error}" if path.is_dir() else str(error)) from error
    return make_source(path.name, b"")  # which refuses it, and lists the languages


def choose_program(
    files: Files, pattern: str | None = None, driver: Driver | None = None
) -> Source:
    """Return the one program among the files, with the files that it needs.

    `pattern` is a shell pattern that settles which of several files is the start.
    """
    paths = sorted(path for path in files if not is_generated(path))
    sources = [path for path in paths if language_in(path)]
    if not sources:
        found = f", only {listed(files)}" if files else ""
        raise NoProgram(f"no source file ({' '.join(SUFFIXES)}){found}")
    load = _loader(files)
    ranks = _ranks(sources, posixpath.commonpath(map(posixpath.dirname, paths)))
    named = [path for path in sources if pattern and matches(path, pattern)]
    written = _best_written(named or sources, ranks, load)
    if not named and all(_is_surely_a_test(code.path) for code in written):
        raise NoProgram(f"no program, only tests: {listed(code.path for code in written)}")
    near = [path for path in sources if ranks[path][0] <= ranks[written[0].path][0]]
    helpers = [load(path) for path in near[:MAX_SOURCES] if _may_link(path)]
    project = Project(paths, load)
    functions = [code for code in written if driver and driver(code.language, code.text)]
    starts = [code for code in written if code.can_start or code in functions] or written
    if len(starts) > MAX_STARTS:
        raise NoProgram(f"{SEVERAL}: {listed(code.path for code in starts)}")
    programs = {code.path: project.needed_by(code, helpers) for code in starts}
    if not (named or functions or any(map(_could_be_whole, written))):
        for path in [path for path in near if path not in programs][:MAX_STARTS]:
            with contextlib.suppress(NoProgram):  # a notebook, say, may use these modules
                places = project.needed_by(load(path), helpers)
                if load(path).can_start and not programs.keys().isdisjoint(places.values()):
                    programs[path] = places
    parts = {path: set(places.values()) for path, places in programs.items()}
    candidates = [path for path in programs if not _is_part_of_another(path, parts, load)]
    if len(candidates) != 1:
        raise NoProgram(f"{SEVERAL}: {listed(candidates or programs)}")
    return _source(candidates[0], programs[candidates[0]], load)


def language_in(path: str) -> Language | None:
    """Return the language of a source file, also if it is a notebook or was saved as text."""
    name = path.lower().removesuffix(".txt")
    return SUFFIXES[".py"] if name.endswith(".ipynb") else language_of(name)


def is_generated(path: str) -> bool:
    return not GENERATED_FOLDERS.isdisjoint(path.split("/"))


def matches(path: str, pattern: str) -> bool:
    """Return whether the file's name, or the end of its path, fits the shell pattern."""
    tail = path.split("/")[-1 - pattern.count("/") :]
    return fnmatchcase("/".join(tail).casefold(), pattern.casefold())


def listed(paths: Iterable[str]) -> str:
    names = sorted(paths)
    more = f" and {len(names) - NAMES_LISTED} more" if len(names) > NAMES_LISTED else ""
    return ", ".join(names[:NAMES_LISTED]) + more


def _loader(files: Files) -> Callable[[str], Code]:
    """Return a function that reads each file once, and only so much in all."""
    sizes: list[int] = []

    @functools.cache
    def load(path: str) -> Code:
        text, language = _text(path, files[path]), language_in(path)
        sizes.append(len(text))
        if sum(sizes) > MAX_SOURCES_MEGABYTES * MIB:
            raise NoProgram(f"the source files hold more than {MAX_SOURCES_MEGABYTES} MB")
        return Code(path, language.name if language else "", text)

    return load


def _ranks(sources: list[str], top: str) -> dict[str, tuple[bool, bool]]:
    """Return for each file whether it looks like a test, and whether it is a second choice.

    A file is a candidate only if no file of a lower rank has any text.
    """
    ranks = {}
    for path in sources:
        is_test = TEST_FOLDER.search(path[len(top) :]) or TEST_NAME.search(posixpath.basename(path))
        language = language_of(path)
        ranks[path] = bool(is_test), not (language and language.name in FIRST_LANGUAGES)
    return ranks


def _best_written(
    paths: list[str], ranks: Mapping[str, tuple[bool, bool]], load: Callable[[str], Code]
) -> list[Code]:
    """Return the files of the lowest rank that has any that are not empty."""
    for rank in sorted({ranks[path] for path in paths}):
        equals = [path for path in paths if ranks[path] == rank]
        if len(equals) > MAX_SOURCES:
            raise NoProgram(f"more than {MAX_SOURCES} source files")
        if written := [code for code in map(load, equals) if code.text.strip()]:
            return written
    raise NoProgram(f"the file {posixpath.basename(paths[0])} is empty")


def _is_surely_a_test(path: str) -> bool:
    """A lone `test.c` is a beginner's program, but a lone `tests/test_board.py` is not."""
    return bool(TEST_FOLDER.search(path) and re.search(r"/test_[a-z]|_test\.|\wTests?\.", path))


def _may_link(path: str) -> bool:
    language = language_in(path)
    return language is not None and language.name in ("C", "C++", "Java")


def _is_part_of_another(
    path: str, programs: Mapping[str, set[str]], load: Callable[[str], Code]
) -> bool:
    """Return whether another program uses this file, so that this one is not the start.

    A Python module that can also read its own input stays a candidate beside a script that
    reads none, since that script may only try it out.
    """
    users = [other for other in programs if path in programs[other] and other != path]
    if _runs_by_itself(load(path).text):
        return any(_reads_input(load(user).text) or "main" in user.lower() for user in users)
    return any(user not in programs[path] or _runs_by_itself(load(user).text) for user in users)


def _could_be_whole(code: Code) -> bool:
    return _reads_input(code.text) if code.language == "Python" else code.can_start


def _runs_by_itself(text: str) -> bool:
    return "__main__" in text and _reads_input(text)


def _reads_input(text: str) -> bool:
    return any(word in text for word in ("input(", "stdin", "open(0"))


def _source(start: str, places: Mapping[str, str], load: Callable[[str], Code]) -> Source:
    """Return the program, with its files' paths relative to the folder that holds them all."""
    language = language_in(start)
    assert language
    if len(places) == 1:
        return Source(posixpath.basename(start), language, load(start).text)
    for place in places:
        parts = [len(os.fsencode(part)) for part in place.split("/")]
        is_too_long = max(parts) > LONGEST_NAME or sum(parts) + len(parts) > LONGEST_PATH
        if is_too_long or any(str(folder) in places for folder in PurePosixPath(place).parents):
            raise NoProgram(f"no disk could hold a file at {shorten(place, 60)}")
    top = posixpath.commonpath(map(posixpath.dirname, places))
    texts = {
        place[len(top) :].lstrip("/"): load(path).text
        for place, path in places.items()
        if place != start
    }
    name = start[len(top) :].lstrip("/").removesuffix(".txt")
    return Source(name, language, load(start).text, tuple(sorted(texts.items())))


def _text(path: str, read: Callable[[], bytes]) -> str:
    name = posixpath.basename(path)
    try:
        data = read()
    except OSError as error:
        raise NoProgram(f"{name} cannot be read: {error.strerror or error}") from error
    language = language_in(name)
    if name.lower().removesuffix(".txt").endswith(".ipynb") and len(data) <= MAX_FILE_BYTES:
        data = _code_cells(name, data).encode(errors="replace")
    if len(data) > MAX_SOURCE_BYTES:
        raise NoProgram(f"{name} is larger than {MAX_SOURCE_BYTES // MIB} MB")
    return language.read(data) if language else decode(data)


def _code_cells(name: str, data: bytes) -> str:
    """Return a notebook's code as one script. Lines for the notebook itself are not run."""
    try:
        cells = json.loads(data)["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise NoProgram(f"{name} cannot be read as a notebook") from error
    return NOTEBOOK_COMMAND.sub(r"\1pass  # ", "\n".join(code) + "\n")


def _files_under(folder: Path) -> Files:
    files = {}
    for place, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not (name[0] == "." or is_generated(name))]
        for path in (Path(place, name) for name in names if name[0] != "."):
            if path.is_file():
                files[path.relative_to(folder).as_posix()] = functools.partial(_bytes, path)
    return files


def _bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)
