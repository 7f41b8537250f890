"""Lists the files in a folder or a zip. Nothing is unpacked to disk, and no link is followed."""

import functools
import io
import itertools
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.records import MIB
from checker.base.text import decode
from checker.grading.folder import holds_results

MAX_ZIP_MEGABYTES = 256  # unpacked
MAX_ZIP_ENTRIES = 50_000
MAX_DEPTH = 30
UTF8_NAMES = 0x800  # a flag of a zip's entry
LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r"}
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError)


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    read: Callable[[int], bytes] | None  # takes the most bytes to read; None for a folder


def list_handins(path: Path) -> list[Entry]:
    if path.is_dir():
        return list(_folder_entries(path.resolve(), ()))
    if not path.is_file():
        raise JudgeError(f"{path} is neither a folder nor a zip")
    return zip_entries(path, str(path))


def zip_entries(source: Path | bytes, name: str) -> list[Entry]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except ZIP_ERRORS as error:
        raise JudgeError(f"{name} cannot be read as a zip") from error
    members = archive.infolist()
    if len(members) > MAX_ZIP_ENTRIES:
        raise JudgeError(f"{name} has more than {MAX_ZIP_ENTRIES} entries")
    if sum(member.file_size for member in members) > MAX_ZIP_MEGABYTES * MIB:
        raise JudgeError(f"{name} unpacks to more than {MAX_ZIP_MEGABYTES} MB")
    entries = []
    for member in members:
        path = _member_name(member).replace("\\", "/")
        if re.match(r"/|[A-Za-z]:/", path) or ".." in path.split("/"):
            raise JudgeError(f"{name} has an entry that escapes its folder: {path}")
        parts = tuple(_composed(part) for part in path.split("/") if part not in ("", "."))
        kept = tuple(itertools.takewhile(lambda part: not _is_litter(part), parts))
        if kept == parts and kept and not path.endswith("/"):
            entries.append(Entry(parts, functools.partial(_read_member, archive, member)))
        elif kept:  # a folder with only litter in it may still be a student
            entries.append(Entry(kept, None))
    return entries


def _is_litter(name: str) -> bool:
    """A dot and then a space is no hidden file, but a student with a dot for a first name."""
    return bool(re.match(r"\.(?! )|~\$", name)) or name.lower() in LITTER


def _composed(name: str) -> str:
    """macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)


def _member_name(member: zipfile.ZipInfo) -> str:
    """Many tools write UTF-8 without saying so, and Windows writes its DOS code page."""
    if member.flag_bits & UTF8_NAMES:
        return member.filename
    try:
        written = member.filename.encode("cp437")
    except UnicodeEncodeError:  # already taken from an extra field that holds it in UTF-8
        return member.filename
    try:
        return written.decode("utf-8")
    except UnicodeDecodeError:
        return written.decode("cp850")


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
    if stat.S_ISLNK(member.external_attr >> 16):
        raise OSError("it is a link")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise OSError("it is packed by an unusual method")  # whose output cannot be bounded
    try:
        with archive.open(member) as file:
            return file.read(most)
    except ZIP_ERRORS as error:
        raise OSError("it is damaged or needs a password") from error


def _folder_entries(folder: Path, parts: tuple[str, ...]) -> Iterator[Entry]:
    for path in sorted(folder.iterdir()):
        here = (*parts, _composed(decode(os.fsencode(path.name))))
        if _is_litter(path.name) or holds_results(path):
            continue
        if path.is_symlink() or not path.is_dir():
            yield Entry(here, functools.partial(_read_file, path))
            continue
        yield Entry(here, None)
        if len(here) < MAX_DEPTH and os.access(path, os.R_OK | os.X_OK):
            yield from _folder_entries(path, here)


def _read_file(path: Path, most: int) -> bytes:
    if not stat.S_ISREG(path.lstat().st_mode):
        raise OSError("it is a link" if path.is_symlink() else "it is not a regular file")
    with path.open("rb") as file:
        return file.read(most)
