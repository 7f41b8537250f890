"""Names and packs the files of an export, so that they open on any system."""

import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import PurePosixPath

from checker.base.java import java_names
from checker.execute.source import Source


def portable_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.]+", "-", name).strip("-_.") or "unnamed"


def program_files(source: Source) -> dict[str, str]:
    """Return the texts by their names. Java's must start in a file named after its class."""
    start = PurePosixPath(source.name)
    if source.language.names:
        main_class = java_names(source.text, start.stem)[1].rpartition(".")[2].partition("$")[0]
        start = start.with_name(f"{main_class}.java")
    texts = {start.as_posix(): source.text, **dict(source.others)}
    return {name: source.language.as_utf_8(text) for name, text in texts.items()}


def zipped(files: Mapping[str, bytes], with_folders: bool = False) -> bytes:
    """Return a zip of the files. Order, date and mode are fixed, so its bytes are too.

    Mooshak stops unpacking at the first entry for a folder, and DOMjudge needs one to find a
    program of several files.
    """
    folders = {f"{parent}/" for name in files for parent in PurePosixPath(name).parents} - {"./"}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted({*files, *folders} if with_folders else files):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100644 if name in files else 0o40755) << 16
            archive.writestr(entry, files.get(name, b""), zipfile.ZIP_DEFLATED)
    return data.getvalue()
