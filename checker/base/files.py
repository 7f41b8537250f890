"""Writes files for the user without losing any of theirs."""

import contextlib
import os
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

from checker.base.errors import JudgeError


def check_writable(paths: Iterable[Path], force: bool) -> None:
    """Raise JudgeError if a path cannot be written. Call it first, so that no work is wasted."""
    for path in paths:
        if path.is_dir():
            raise JudgeError(f"{path} is a folder")
        is_empty_file = path.is_file() and path.stat().st_size == 0
        if os.path.lexists(path) and not (force or is_empty_file):
            raise JudgeError(f"{path} already exists: choose another name, or add --force")
        parent = next(folder for folder in path.absolute().parents if folder.exists())
        if not parent.is_dir() or not os.access(parent, os.W_OK):
            raise JudgeError(f"cannot write {path}: {parent} is not a folder that you may write to")


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write the files, and the folders that they need. Each appears whole or not at all."""
    for path, data in files.items():
        with whole_file(path) as file:
            file.write(data)


@contextlib.contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Yield a file to write, which takes the place of `path` once it is complete."""
    if path.exists() and not path.is_file():
        raise JudgeError(f"{path} is not a regular file")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".minejudge-{os.getpid()}-{threading.get_ident()}.draft")
    try:
        with blamed_on(path), draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    """Add the path to an error that has none, as that of a full disk does not."""
    try:
        yield
    except OSError as error:
        error.filename = error.filename or str(path)
        raise


def made_distinct(names: Iterable[str]) -> list[str]:
    """Return the names with a number after those that repeat, even if only in their case."""
    taken: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for name in names:
        choice = name
        while choice.casefold() in taken:
            uses[name.casefold()] += 1
            choice = f"{name}-{uses[name.casefold()] + 1}"
        taken[choice.casefold()] = choice
    return list(taken.values())
