"""Lists the files in a folder or a zip. Nothing is unpacked to disk."""

import contextlib
import functools
import io
import itertools
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from checker.base.errors import JudgeError
from checker.base.places import UNFINISHED, holds_results
from checker.base.records import MIB
from checker.base.text import is_utf8, keep_bytes, saved_bytes
from checker.handin.candidates import language_in

MAX_ZIP_MEGABYTES = 256  # unpacked
MAX_ZIP_ENTRIES = 50_000
MAX_DEPTH = 30
LONGEST_LINK = 4096
UTF8_NAMES = 0x800  # a flag of a zip's entry
LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r"}
GENERATED_FOLDERS = {"CMakeFiles", "site-packages", "node_modules"}  # tools put code there
REPOSITORY_SIGNS = {".git", ".github"}
RESULT = re.compile(rf"students|sources|{UNFINISHED}|feedback\.zip|earlier-\d+\.zip")
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError)


@dataclass(frozen=True, slots=True)
class Entry:
    parts: tuple[str, ...]
    read: Callable[[int], bytes] | None  # takes the most bytes to read; None for a folder
    is_repository: bool = False
    is_closed: bool = False  # it stands for whatever is in a folder that may not be read
    link: str = ""  # where it leads, if it is a link


class DamagedZip(JudgeError):
    """It may have been damaged on its way here, so this is not the student's fault."""


class NotAFile(OSError):
    """What was handed in is a link or the like, so there is nothing to read."""


def is_litter(name: str) -> bool:
    """Return whether a tool made the file.

    A student's name in Moodle may start with a dot, and so does DOMjudge's time limit.
    """
    if name == ".timelimit" or ("_assignsubmission_" in name and not name.startswith("._")):
        return False
    return bool(re.match(r"\.(?! )|~\$", name)) or name.lower() in LITTER


def list_handins(
    path: Path,
    encoding: str | None = None,
    warn: Callable[[str], None] = lambda message: None,
    skipped: Container[Path] = (),
    follow_links: bool = False,
) -> list[Entry]:
    """Return all that is in a folder or a zip, but for litter and the `skipped` real paths.

    `follow_links` is for the user's own folder, and reads the files that links lead to.
    """
    if path.is_dir():
        return list(_folder_entries(path.resolve(), (), skipped, follow_links))
    if not path.is_file():
        raise JudgeError(f"{path} is neither a folder nor a zip")
    return zip_entries(path, str(path), encoding, warn)


def zip_entries(
    source: Path | bytes,
    name: str,
    encoding: str | None = None,
    warn: Callable[[str], None] = lambda message: None,
) -> list[Entry]:
    """Return what a zip holds. `encoding` is that of its names, if they are not UTF-8."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except ZIP_ERRORS as error:
        raise DamagedZip(f"{name} cannot be read as a zip") from error
    members = archive.infolist()
    if len(members) > MAX_ZIP_ENTRIES:
        raise JudgeError(f"{name} has more than {MAX_ZIP_ENTRIES} entries")
    if sum(member.file_size for member in members) > MAX_ZIP_MEGABYTES * MIB:
        raise JudgeError(f"{name} unpacks to more than {MAX_ZIP_MEGABYTES} MB")
    try:
        paths = _paths(members, encoding, warn)
    except UnicodeError as error:
        raise JudgeError(f"the names in {name} are not in the encoding {encoding}") from error
    entries = []
    for member, path in zip(members, paths, strict=True):
        if re.match(r"[/\\]|[A-Za-z]:[/\\]", path) or ".." in re.split(r"[/\\]", path):
            raise JudgeError(f"{name} has an entry that escapes its folder: {path}")
        parts = tuple(_composed(part) for part in path.split("/") if part not in ("", "."))
        kept = tuple(itertools.takewhile(lambda part: not is_litter(part), parts))
        if kept == parts and kept and not path.endswith("/"):
            entries.append(_file_in_zip(parts, functools.partial(_unpack, archive, member), member))
        elif kept:  # a folder with only litter in it may still be a student
            entries.append(
                Entry(kept, None, kept != parts and parts[len(kept)] in REPOSITORY_SIGNS)
            )
    return entries


def _composed(name: str) -> str:
    """Join each accent to its letter, since macOS stores them apart."""
    return unicodedata.normalize("NFC", name)


def _paths(
    members: Sequence[zipfile.ZipInfo], encoding: str | None, warn: Callable[[str], None]
) -> list[str]:
    """Return each member's path, with / between folders.

    Many tools write UTF-8 without saying so, and Windows writes a code page without saying which.
    In some of those, `\\` is also the second half of a letter. So where it follows a byte that is
    not ASCII, it parts folders only in a zip that plainly uses it for that.
    """
    stored = [_undeclared_name(member) for member in members]
    unknown = {name for name in stored if name and not is_utf8(name)}
    if unknown and not encoding:
        warn(
            "some names in the zip are not UTF-8, so their odd bytes are shown as numbers. Give "
            "their encoding, such as --encoding cp850 for western Europe or cp932 for Japan"
        )
    parts_folders = any(re.search(rb"[ -~]\\", name) for name in stored)
    paths = []
    for member, name in zip(members, stored, strict=True):
        if name and unknown and encoding:
            paths.append(name.decode(encoding).replace("\\", "/"))
        elif name in unknown:
            paths.append(_spelled_out(name.replace(b"\\", b"/") if parts_folders else name))
        else:
            paths.append((name.decode() or member.filename).replace("\\", "/"))
    return paths


def _spelled_out(name: bytes) -> str:
    """Return a name as text. A byte that is not UTF-8 is written as %E9, so no two names merge."""
    return re.sub(r"[\udc80-\udcff]", lambda odd: quote(saved_bytes(odd[0])), keep_bytes(name))


def _undeclared_name(member: zipfile.ZipInfo) -> bytes:
    """Return the bytes of the member's name, or none if the zip says how to read them."""
    if member.flag_bits & UTF8_NAMES:
        return b""
    try:
        return member.filename.encode("cp437")
    except UnicodeEncodeError:  # it was taken from an extra field that holds it in UTF-8
        return b""


def _file_in_zip(
    parts: tuple[str, ...], read: Callable[[int], bytes], member: zipfile.ZipInfo
) -> Entry:
    if stat.S_ISLNK(member.external_attr >> 16):
        with contextlib.suppress(OSError):  # one that is damaged says so when it is read
            return Entry(parts, _refuse_link, link=_spelled_out(read(LONGEST_LINK)))
    return Entry(parts, read)


def _refuse_link(_most: int) -> bytes:
    raise NotAFile("it is a link")


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise OSError("it is packed by an unusual method")  # whose output cannot be bounded
    try:
        with archive.open(member) as file:
            return file.read(most)
    except ZIP_ERRORS as error:
        raise OSError("it is damaged or needs a password") from error


def _folder_entries(
    folder: Path, parts: tuple[str, ...], skipped: Container[Path], follow_links: bool
) -> Iterator[Entry]:
    is_results = _is_results(folder)
    for path in sorted(folder.iterdir()):
        if parts and path.name in REPOSITORY_SIGNS:
            yield Entry(parts, None, is_repository=True)
        if is_litter(path.name) or path in skipped or (is_results and RESULT.fullmatch(path.name)):
            continue
        here = (*parts, _composed(_spelled_out(os.fsencode(path.name))))
        if path.is_symlink() or not path.is_dir():
            link = os.readlink(path) if path.is_symlink() else ""
            yield Entry(here, functools.partial(read_file, path, follow_links), link=link)
            continue
        inner = []
        if not os.access(path, os.R_OK | os.X_OK):
            inner = [Entry((*here, "*"), functools.partial(read_file, path, False), is_closed=True)]
        elif len(here) < MAX_DEPTH and not (parts and path.name in GENERATED_FOLDERS):
            inner = list(_folder_entries(path, here, skipped, follow_links))
        names = (entry.parts[-1].lower() for entry in inner)
        if not _is_results(path) or any(language_in(n) or n.endswith(".zip") for n in names):
            yield from (Entry(here, None), *inner)


def _is_results(folder: Path) -> bool:
    """Tell whether `grade` wrote here. A student may have run it in the folder of their work."""
    has_marks = any(os.path.exists(folder / name) for name in ("grades.csv", UNFINISHED))
    return has_marks and holds_results(folder)


def read_file(path: Path, follow_links: bool, most: int) -> bytes:
    status = path.stat() if follow_links else path.lstat()
    if not stat.S_ISREG(status.st_mode):
        raise NotAFile("it is a link" if path.is_symlink() else "it is not a regular file")
    with path.open("rb") as file:
        return file.read(min(most, status.st_size))
