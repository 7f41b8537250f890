"""Reads the one program in a set of files, such as a student's hand-in or a project's folder."""

import functools
import json
import os
import posixpath
import re
from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from checker.base.errors import JudgeError
from checker.base.languages import SUFFIXES
from checker.base.records import MIB
from checker.base.text import decode, listed, shorten
from checker.execute.source import MAX_SOURCE_BYTES, Source, make_source
from checker.handin.candidates import SEVERAL, Driver, HandIn, NoProgram, language_in
from checker.handin.companions import Code

Files = Mapping[str, Callable[[], bytes]]  # by relative path, with / between folders

MAX_FILE_BYTES = 32 * MIB  # a notebook holds its pictures too. Readers may stop one byte later
MAX_SOURCES_MEGABYTES = 4  # so that choosing is always quick
LONGEST_NAME, LONGEST_PATH = 200, 700  # in bytes, with room for what a build adds
# What build tools put in a project's folder, and is not the student's program.
GENERATED_FOLDERS = {"CMakeFiles", "site-packages", "node_modules", "venv"}
NOTEBOOK_COMMAND = re.compile(r"^([ \t]*)(?=%{1,2}[a-z]+(?: [^\n]*)?$|![a-z./])", re.MULTILINE)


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
    hand_in = HandIn(paths, sources, load, driver)
    programs = hand_in.programs_named([p for p in sources if pattern and matches(p, pattern)])
    if len(programs) != 1:
        raise NoProgram(f"{SEVERAL}: {listed(programs)}")
    ((start, places),) = programs.items()
    return _source(start, places, load)


def is_generated(path: str) -> bool:
    return not GENERATED_FOLDERS.isdisjoint(path.split("/"))


def matches(path: str, pattern: str) -> bool:
    """Return whether the file's name, or the end of its path, fits the shell pattern."""
    tail = path.split("/")[-1 - pattern.count("/") :]
    return fnmatchcase("/".join(tail).casefold(), pattern.casefold())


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
