"""Sorts handed-in files by student, and picks each student's program."""

import re
from collections import Counter
from dataclasses import dataclass

from checker.base.errors import JudgeError
from checker.base.languages import SUFFIXES, language_of
from checker.base.records import MIB
from checker.base.text import decode, natural_order
from checker.execute.build import MAX_SOURCE_BYTES, Source, make_source
from checker.grading.handins import Entry, zip_entries

MAX_INNER_ZIPS, MAX_INNER_ZIP_MEGABYTES = 4, 32
NAMES_LISTED = 5
# What build tools put in a project's folder, and is not the student's program.
GENERATED_FOLDERS = {"CMakeFiles", "site-packages", "node_modules", "venv"}
# Moodle gives each student an entry for their files and another for their text.
MOODLE_ENTRY = re.compile(r"(.+)_(\d+)_assignsubmission_.*")
FILE_SUFFIXES = re.compile(
    r"(?i)(?<=.)(?:\.tar|\.(?:c|py|java)(?=\.txt))?\.(?:[a-z0-9+]{1,4}|pages|ipynb|class)$"
)


class NoProgram(Exception):
    """There is no one program to judge. The message says why."""


@dataclass(frozen=True)
class Student:
    name: str
    files: tuple[Entry, ...]


def find_students(entries: list[Entry]) -> list[Student]:
    """Each file or folder at the top is a student. Those of one name are the same student."""
    while _is_one_folder_around_the_class(entries):
        entries = [Entry(entry.parts[1:], entry.read) for entry in entries if entry.parts[1:]]
    files: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        files.setdefault(_owner(entry), []).extend([entry] if entry.read else [])
    namesakes = Counter(name for name, _ in files)
    students = [
        Student(f"{name} ({number})" if number and namesakes[name] > 1 else name, tuple(own))
        for (name, number), own in files.items()
    ]
    return sorted(
        students, key=lambda student: (natural_order(student.name.casefold()), student.name)
    )


def program_of(student: Student) -> Source:
    if not student.files:
        raise NoProgram("no file was handed in")
    files = _with_zips_opened(list(student.files))
    programs = _programs(files)
    if not programs:
        raise NoProgram(f"no source file ({' '.join(SUFFIXES)}), only {_listed(files)}")
    written = [entry for entry in programs if decode(_read(entry, MAX_SOURCE_BYTES)).strip()]
    if not written:
        raise NoProgram(f"the file {programs[0].parts[-1]} is empty")
    if len(written) > 1:
        raise NoProgram(f"several candidate files: {_listed(written)}")
    return make_source(written[0].parts[-1], _read(written[0], MAX_SOURCE_BYTES))


def _is_one_folder_around_the_class(entries: list[Entry]) -> bool:
    """A lone folder holds the class, unless it has just one student's work."""
    if len({entry.parts[0] for entry in entries}) != 1 or _owner(entries[0])[1]:
        return False
    inside = [entry for entry in entries if entry.parts[1:]]
    work = _programs(inside) + [entry for entry in inside if _is_zip(entry)]
    return len(work or [entry for entry in inside if entry.read]) > 1


def _owner(entry: Entry) -> tuple[str, str]:
    """The student's name, and their number if Moodle gave one."""
    if moodle := MOODLE_ENTRY.fullmatch(entry.parts[0]):
        return moodle[1], moodle[2]
    is_top_file = entry.read and len(entry.parts) == 1
    return FILE_SUFFIXES.sub("", entry.parts[0]) if is_top_file else entry.parts[0], ""


def _programs(files: list[Entry]) -> list[Entry]:
    return [
        entry
        for entry in files
        if entry.read and language_of(entry.parts[-1]) and GENERATED_FOLDERS.isdisjoint(entry.parts)
    ]


def _is_zip(entry: Entry) -> bool:
    return entry.parts[-1].lower().endswith(".zip")


def _with_zips_opened(files: list[Entry]) -> list[Entry]:
    """Add what is in the student's own zips, but not a packed copy of a file that lies beside."""
    loose, packed = _programs(files), []
    for entry in [entry for entry in files if _is_zip(entry)][:MAX_INNER_ZIPS]:
        try:
            inner = zip_entries(_read(entry, MAX_INNER_ZIP_MEGABYTES * MIB), entry.parts[-1])
        except (JudgeError, NoProgram) as error:
            if loose:
                continue
            raise NoProgram(str(error)) from error
        packed += [Entry(entry.parts + file.parts, file.read) for file in inner if file.read]
    if loose and packed:
        known = {hash(_read(file, MAX_SOURCE_BYTES)) for file in loose}
        packed = [
            file for file in _programs(packed) if hash(_read(file, MAX_SOURCE_BYTES)) not in known
        ]
    return files + packed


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
