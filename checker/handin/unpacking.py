"""Lays out one student's files, with what is in their own zips, so that a program can be chosen."""

import functools
import re
from collections.abc import Callable, Collection, Mapping, Sequence

from checker.base.errors import JudgeError
from checker.base.languages import read_code
from checker.base.places import HANDOUT_FILES
from checker.base.records import MIB
from checker.execute.source import MAX_SOURCE_BYTES
from checker.handin.candidates import language_in
from checker.handin.errors import NoProgram
from checker.handin.listing import GENERATED_FOLDERS, DamagedZip, Entry, zip_entries
from checker.handin.reading import MAX_FILE_BYTES, Files, read_bytes
from checker.problem.loading import Problem

MAX_INNER_ZIPS, MAX_INNER_ZIP_MEGABYTES = 4, 32
ENVIRONMENT_PARTS = ("bin/", "scripts/", "share/", "lib/python", "include/site/")


def own_paths(paths: Collection[str]) -> list[str]:
    """Return the paths in order, without what tools wrote.

    A virtualenv has a pyvenv.cfg. Only its own parts are left out, as people also work inside one.
    """
    signs = (re.fullmatch(r"(.*/|)(?:pyvenv\.cfg|conda-meta/history)", path) for path in paths)
    homes = [found[1] for found in signs if found]
    parts = tuple(f"{home.lower()}{part}" for home in homes[:20] for part in ENVIRONMENT_PARTS)
    return sorted(p for p in paths if not (is_generated(p) or p.lower().startswith(parts)))


def is_generated(path: str) -> bool:
    is_environment = any(f"/venv/{part}" in f"/{path.lower()}" for part in ENVIRONMENT_PARTS)
    return is_environment or not GENERATED_FOLDERS.isdisjoint(path.split("/"))


def starters_of(problem: Problem) -> dict[str, str]:
    """Return the text of each starter in the problem's handout, by its name."""
    paths = (*HANDOUT_FILES.glob("starter.*"), *problem.folder.glob("starter.*"))
    return {path.name: read_code(path.read_bytes(), None)[0] for path in paths}


def is_source(entry: Entry) -> bool:
    return bool(language_in(entry.parts[-1])) and not is_generated("/".join(entry.parts))


def is_zip(entry: Entry) -> bool:
    return entry.parts[-1].lower().endswith(".zip")


def by_path(entries: Sequence[Entry]) -> Files:
    """Return the files by the student's own paths. Where two have one path, both are kept."""
    files: dict[str, Callable[[], bytes]] = {}
    for number, entry in enumerate(entries, 1):
        path = "/".join(entry.parts[1:] or entry.parts)
        if entry.read:
            free = f"copy {number}/{path}" if path in files else path
            files[free] = functools.partial(entry.read, MAX_FILE_BYTES + 1)
    return files


def with_zips_opened(files: Sequence[Entry]) -> tuple[list[Entry], list[str]]:
    """Add what is in the student's own zips, but not a packed copy of a source that lies beside.

    Also return a note on each zip that cannot be opened.
    """
    loose, packed, unopened = list(filter(is_source, files)), [], []
    for entry in list(filter(is_zip, files))[:MAX_INNER_ZIPS]:
        try:
            inner = _unzipped(entry)
        except (DamagedZip, NoProgram):
            if not loose:
                raise
            unopened.append(f"{entry.parts[-1]}, which cannot be opened")
            continue
        packed += [Entry(entry.parts + file.parts, file.read) for file in inner if file.read]
    if loose and packed:
        known = {hash(_start_of(file)) for file in loose}
        packed = [
            file for file in packed if not is_source(file) or hash(_start_of(file)) not in known
        ]
    return [*files, *packed], unopened


def without_starters(files: Sequence[Entry], starters: Mapping[str, str]) -> Sequence[Entry]:
    """Leave out the handout's starters that are untouched, if there is any other source."""

    def is_untouched(entry: Entry) -> bool:
        starter = starters.get(entry.parts[-1], "")
        return bool(starter) and read_code(_start_of(entry), None)[0].split() == starter.split()

    rest = [entry for entry in files if not is_untouched(entry)]
    is_own = (is_source(entry) and entry.parts[-1] != "check.py" for entry in rest)
    return rest if any(is_own) else files


def _unzipped(entry: Entry) -> list[Entry]:
    assert entry.read
    name = entry.parts[-1]
    data = read_bytes(name, functools.partial(entry.read, MAX_INNER_ZIP_MEGABYTES * MIB + 1))
    if len(data) > MAX_INNER_ZIP_MEGABYTES * MIB:
        raise NoProgram(f"{name} is larger than {MAX_INNER_ZIP_MEGABYTES} MB")
    try:
        return zip_entries(data, name)
    except DamagedZip:
        raise
    except JudgeError as error:  # it passes a limit
        raise NoProgram(str(error)) from error


def _start_of(entry: Entry) -> bytes:
    """Return as much as a source may hold. A file that cannot be read is reported elsewhere."""
    assert entry.read
    try:
        return entry.read(MAX_SOURCE_BYTES + 1)
    except OSError:
        return b""
