"""Sorts handed-in files by student, and picks each student's program."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from checker.build import MAX_SOURCE_BYTES, Source, make_source
from checker.errors import JudgeError
from checker.grading.handins import Entry, zip_entries
from checker.languages import SUFFIXES, language_of
from checker.run import MIB
from checker.text import natural_order

MAX_INNER_ZIP_MEGABYTES = 32
NAMES_LISTED = 5
# What build tools put in a project's folder, and is not the student's program.
GENERATED_FOLDERS = {"CMakeFiles", "site-packages", "node_modules"}


class NoProgram(Exception):
    """There is no one program to judge. The message says why."""


@dataclass(frozen=True)
class Student:
    name: str
    files: tuple[Entry, ...]


def find_students(entries: list[Entry]) -> list[Student]:
    """Each file or folder at the top is a student. Those of one name are the same student."""
    while _is_wrapped(entries):
        entries = [Entry(entry.parts[1:], entry.read) for entry in entries if entry.parts[1:]]
    files: dict[str, list[Entry]] = {}
    for entry in entries:
        top_file = entry.read and len(entry.parts) == 1
        name = _without_suffix(entry.parts[0]) if top_file else entry.parts[0]
        files.setdefault(name, []).extend([entry] if entry.read else [])
    order = sorted(files, key=lambda name: (natural_order(name.casefold()), name))
    return [Student(name, tuple(files[name])) for name in order]


def program_of(student: Student) -> Source:
    files = list(student.files)
    if not _programs(files):
        files = [inner for entry in files for inner in _opened(entry)]
    programs = _programs(files)
    if not files:
        raise NoProgram("no file was handed in")
    if not programs:
        raise NoProgram(f"no source file ({' '.join(SUFFIXES)}), only {_listed(files)}")
    if len(programs) > 1:
        raise NoProgram(f"several candidate files: {_listed(programs)}")
    try:
        source = make_source(programs[0].parts[-1], _read(programs[0], MAX_SOURCE_BYTES))
    except JudgeError as error:
        raise NoProgram(str(error)) from error
    if not source.text.strip():
        raise NoProgram(f"the file {source.name} is empty")
    return source


def _is_wrapped(entries: list[Entry]) -> bool:
    """A lone folder holds the class, unless it has just one student's work."""
    if len({entry.parts[0] for entry in entries}) != 1:
        return False
    inside = [entry for entry in entries if entry.parts[1:]]
    work = _programs(inside) + [entry for entry in inside if _is_zip(entry)]
    return len(work or [entry for entry in inside if entry.read]) > 1


def _without_suffix(file_name: str) -> str:
    return PurePosixPath(file_name).stem


def _programs(files: list[Entry]) -> list[Entry]:
    return [
        entry
        for entry in files
        if entry.read and language_of(entry.parts[-1]) and GENERATED_FOLDERS.isdisjoint(entry.parts)
    ]


def _is_zip(entry: Entry) -> bool:
    return entry.parts[-1].lower().endswith(".zip")


def _opened(entry: Entry) -> list[Entry]:
    """The files in a student's own zip, or else the file itself."""
    if not _is_zip(entry):
        return [entry]
    try:
        inner = zip_entries(_read(entry, MAX_INNER_ZIP_MEGABYTES * MIB), entry.parts[-1])
    except JudgeError as error:
        raise NoProgram(str(error)) from error
    return [Entry(entry.parts + file.parts, file.read) for file in inner if file.read]


def _read(entry: Entry, most: int) -> bytes:
    assert entry.read
    try:
        data = entry.read(most + 1)
    except OSError as error:
        raise NoProgram(f"{entry.parts[-1]} cannot be read: {error.strerror or error}") from error
    if len(data) > most:
        raise NoProgram(f"{entry.parts[-1]} is larger than {most // MIB} MB")
    return data


def _listed(files: list[Entry]) -> str:
    names = sorted("/".join(entry.parts[1:] or entry.parts) for entry in files)
    more = f" and {len(names) - NAMES_LISTED} more" if len(names) > NAMES_LISTED else ""
    return ", ".join(names[:NAMES_LISTED]) + more
