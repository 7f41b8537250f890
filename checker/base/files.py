"""Writes files for the user without losing any of theirs."""

import itertools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from checker.base.errors import JudgeError


def check_writable(paths: Iterable[Path], force: bool) -> None:
    """Call this before the work, so that no work is wasted."""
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
    """Each file appears whole or not at all."""
    for path, data in files.items():
        if path.exists() and not path.is_file():
            raise JudgeError(f"{path} is not a regular file")
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".minejudge-{os.getpid()}.draft")
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def made_distinct(names: Iterable[str]) -> list[str]:
    """Number the names that repeat, even if only on a disk that ignores case."""
    taken: dict[str, str] = {}
    for name in names:
        numbered = (f"{name}-{number}" if number > 1 else name for number in itertools.count(1))
        free = next(choice for choice in numbered if choice.casefold() not in taken)
        taken[free.casefold()] = free
    return list(taken.values())
