"""Finds the cases that are kept as files: NAME.in, with NAME.ans or NAME.out beside it."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from checker.base.console import note
from checker.base.errors import JudgeError

MOST_DEPTH = 8  # of folders within a folder of cases
# What may lie about: notes, pictures, scripts, and what editors and systems leave.
CLUTTER = re.compile(
    r"(?i)(?:readme|licen[cs]e|makefile).*|.*~"
    r"|.*\.(?:md|pdf|png|jpe?g|gif|svg|desc|hint|ya?ml|sh|h|bak|orig|db|ini)"
)


class CaseFiles(NamedTuple):
    folder: str  # the subfolder that holds them, or "" for none
    stem: str
    input: str  # a path
    answer: str | None


def case_files(
    top: Path,
    note_strays: bool = False,
    split: Callable[[str], tuple[str, str]] = lambda path: os.path.splitext(os.path.basename(path)),
    deep: bool = True,
) -> Iterator[CaseFiles]:
    """Yield the cases in a folder, if it exists, and with `deep` those under it.

    `note_strays` tells the user of each answer that has no input. `split` takes a file's path to
    its stem and its suffix.
    """
    for parent, names in folders_under(top, deep):
        folder = "" if parent == str(top) else os.path.relpath(parent, top)
        paths: dict[tuple[str, str], str] = {}
        for name in names:
            stem, suffix = split(path := os.path.join(parent, name))
            if suffix.lower() == ".in" and note_strays and (stem, ".in") in paths:
                note(f"{paths[stem, '.in']} is ignored: {path} is the same case")
            paths[stem, suffix.lower()] = path
        for (stem, suffix), path in paths.items():
            if suffix == ".in":
                answer = paths.get((stem, ".ans")) or paths.get((stem, ".out"))
                yield CaseFiles(folder, stem, path, answer)
            elif note_strays and suffix in (".ans", ".out") and (stem, ".in") not in paths:
                note(f"{path} is ignored: its input is not beside it")


def folders_under(top: Path, deep: bool = True) -> Iterator[tuple[str, list[str]]]:
    """Yield each folder with the names of its files. Links are followed, and hidden names not."""
    if not top.is_dir():
        return
    for parent, subfolders, names in os.walk(top, onerror=_raise, followlinks=True):
        if len(Path(parent).parts) - len(top.parts) > MOST_DEPTH:
            raise JudgeError(f"{parent} is more than {MOST_DEPTH} folders deep in {top}")
        subfolders[:] = sorted(filter(is_visible, subfolders)) if deep else []
        yield parent, sorted(filter(is_visible, names))


def is_visible(name: str) -> bool:
    return not name.startswith((".", "__MACOSX", "__pycache__"))


def is_clutter(name: str) -> bool:
    return bool(CLUTTER.fullmatch(name))


def _raise(error: OSError) -> None:
    """Stop at a folder that cannot be read, which os.walk would skip in silence."""
    raise error
