"""Finds the cases that are kept as files: NAME.in, with NAME.ans or NAME.out beside it."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from checker.base.console import note


@dataclass(frozen=True)
class CaseFiles:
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
    """Yield the cases in and under a folder, if it exists. Hidden files are not cases.

    `note_strays` tells the user of each answer that has no input. `split` gives the stem and the
    suffix of a file's path. Subfolders count only if `deep`.
    """
    if not top.is_dir():
        return
    for parent, subfolders, names in os.walk(top, onerror=_raise):
        subfolders[:] = sorted(
            name for name in subfolders if deep and not name.startswith((".", "__MACOSX"))
        )
        folder = "" if Path(parent) == top else os.path.relpath(parent, top)
        paths: dict[tuple[str, str], str] = {}
        for name in sorted(names):
            if not name.startswith("."):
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


def _raise(error: OSError) -> None:
    """Stop at a folder that cannot be read, which os.walk would skip in silence."""
    raise error
