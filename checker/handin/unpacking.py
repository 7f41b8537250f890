"""Lays out one student's files, with what is in their own zips, so that a program can be chosen."""

import functools
from collections.abc import Callable, Mapping, Sequence

from checker.base.errors import JudgeError
from checker.base.records import MIB
from checker.base.text import decode
from checker.execute.source import MAX_SOURCE_BYTES
from checker.handin.candidates import NoProgram, language_in
from checker.handin.listing import Entry, zip_entries
from checker.handin.program import MAX_FILE_BYTES, Files, is_generated

MAX_INNER_ZIPS, MAX_INNER_ZIP_MEGABYTES = 4, 32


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


def with_zips_opened(files: Sequence[Entry]) -> list[Entry]:
    """Add what is in the student's own zips, but not a packed copy of a source that lies beside."""
    loose, packed = list(filter(is_source, files)), []
    for entry in list(filter(is_zip, files))[:MAX_INNER_ZIPS]:
        try:
            inner = _unzipped(entry)
        except JudgeError as error:
            if loose:
                continue
            raise NoProgram(str(error)) from error
        packed += [Entry(entry.parts + file.parts, file.read) for file in inner if file.read]
    if loose and packed:
        known = {hash(_start_of(file)) for file in loose}
        packed = [
            file for file in packed if not is_source(file) or hash(_start_of(file)) not in known
        ]
    return [*files, *packed]


def without_starters(files: Sequence[Entry], starters: Mapping[str, str]) -> Sequence[Entry]:
    """Leave out the handout's starters that are untouched, if there is any other source."""

    def is_untouched(entry: Entry) -> bool:
        starter = starters.get(entry.parts[-1])
        return starter is not None and decode(_start_of(entry)).split() == starter.split()

    rest = [entry for entry in files if not is_untouched(entry)]
    is_own = (is_source(entry) and entry.parts[-1] != "check.py" for entry in rest)
    return rest if any(is_own) else files


def _unzipped(entry: Entry) -> list[Entry]:
    assert entry.read
    name = entry.parts[-1]
    try:
        data = entry.read(MAX_INNER_ZIP_MEGABYTES * MIB + 1)
    except OSError as error:
        raise JudgeError(f"{name} cannot be read: {error.strerror or error}") from error
    if len(data) > MAX_INNER_ZIP_MEGABYTES * MIB:
        raise JudgeError(f"{name} is larger than {MAX_INNER_ZIP_MEGABYTES} MB")
    return zip_entries(data, name)


def _start_of(entry: Entry) -> bytes:
    """Return as much as a source may hold. A file that cannot be read is reported elsewhere."""
    assert entry.read
    try:
        return entry.read(MAX_SOURCE_BYTES + 1)
    except OSError:
        return b""
