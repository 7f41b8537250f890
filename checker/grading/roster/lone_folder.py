"""Tells a folder that holds a class from one that holds a single student's work."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from checker.base.errors import JudgeError
from checker.handin.errors import NoProgram
from checker.handin.listing import Entry
from checker.handin.program import choose_program
from checker.handin.unpacking import by_path, is_source, is_zip

FILE_SUFFIXES = re.compile(
    r"(?i)(?<=.)(?:\.tar|\.(?:c|cpp|py|java|js|rs)(?=\.txt))?\.(?:[a-z0-9+]{1,4}|pages|ipynb|class)$"
)
# What the parts of a project are called, and people are not.
PART_NAME = re.compile(
    r"(?i)(?<![a-z])(?:main|solution|program|src|source|code|include|lib|bin|build|test|input"
    r"|output|sample|data|doc|readme|report|note|essay|licen[cs]e|makefile|cmakelist|screenshot"
    r"|requirement|final|lab|task|assignment|homework|ex|exercise)s?(?![a-z])"
)


def owner_of(entry: Entry) -> str:
    """Return the name of the folder at the top, or that of a file there without its suffix."""
    is_top_file = entry.read and len(entry.parts) == 1
    return FILE_SUFFIXES.sub("", entry.parts[0]) if is_top_file else entry.parts[0]


def inside(entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries as they are seen from within their first folder."""
    return [replace(entry, parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]


def holds_a_class(entries: Sequence[Entry], problems: Sequence[str]) -> bool:
    """Return whether these are the entries of several students.

    They are if they hold several programs, or one program and other work, all under names that
    could be people's.
    """
    files = [entry for entry in entries if entry.read]
    work = [entry for entry in files if is_source(entry) or is_zip(entry)]
    if not work:
        return len(files) > 1
    start, helpers = work[0], set()
    if len(work) > 1:
        try:
            program = choose_program(by_path([replace(e, parts=("", *e.parts)) for e in files]))
        except (NoProgram, JudgeError):
            is_lab = len(problems) > 1  # then one student has several programs too
            return not is_lab or any(_could_be_a_person(owner_of(e), problems) for e in work)
        if any(map(is_zip, work)):
            return True
        helpers = {PurePosixPath(name).name for name, _ in program.others}
        start = next((e for e in work if e.parts[-1] == PurePosixPath(program.name).name), start)
    rest = [e for e in files if e.parts[-1] not in helpers and not e.parts[0].endswith(".h")]
    others = set(map(owner_of, rest)) - {owner_of(start)}
    return _could_be_a_person(owner_of(start), problems) and any(
        _could_be_a_person(name, problems) for name in others
    )


def _could_be_a_person(name: str, problems: Sequence[str]) -> bool:
    """Return whether there is more to the name than a problem's, a part's and a version."""
    rest = PART_NAME.sub("", re.sub("|".join(map(re.escape, problems)), "", name, flags=re.I))
    return not re.fullmatch(r"[\W_]*v?\d{0,2}[\W_]*", rest)
