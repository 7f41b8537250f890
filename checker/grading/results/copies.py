"""Copies programs to sources/ for a similarity checker, and finds who has the same one."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from checker.base.files import made_distinct
from checker.base.places import BUNDLE
from checker.base.text import NAMES_LISTED, saved_bytes
from checker.execute.cache import digest
from checker.execute.source import Source
from checker.handin.candidates import language_in
from checker.handin.given import read_program
from checker.problem.loading import Problem

DEEPEST, LONGEST_PART = 6, 50  # so that any disk takes the paths
TOKEN = re.compile(
    r"""(\n[ \t]*)(?=\S)|("(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`[^`]*`?|\w+|\S)"""
)


def source_files(source: Source) -> dict[str, bytes]:
    """Return the program's files by paths that are safe to write and that name their language."""
    files = source.texts.items()
    stems, suffixes = zip(*(_safe_path(name) for name, _ in files), strict=True)
    paths = [stem + suffix for stem, suffix in zip(stems, suffixes, strict=True)]
    if len({path.casefold() for path in paths}) < len(paths):
        paths = [stem + suffix for stem, suffix in zip(made_distinct(stems), suffixes, strict=True)]
    return {path: saved_bytes(text) for path, (_, text) in zip(paths, files, strict=True)}


def layout_free_hash(source: Source) -> str:
    """Return a hash that is equal for programs that differ only in layout and file names."""
    files = sorted(
        _tokens(text, source.language.name == "Python") for text in source.texts.values()
    )
    return digest(files)


def same_programs(problem: Problem, prints: Sequence[tuple[str, str]]) -> list[str]:
    """For each pair of a student's name and hash, return who else has that program."""
    holders: dict[str, list[str]] = {}
    for path in problem.solutions:
        name = path.relative_to(BUNDLE if path.is_relative_to(BUNDLE) else problem.folder)
        holders.setdefault(layout_free_hash(read_program(path)), []).append(name.as_posix())
    for student, text_hash in prints:
        if text_hash:
            holders.setdefault(text_hash, []).append(student)
    return [_others(student, holders, text_hash) for student, text_hash in prints]


def _tokens(text: str, keeps_indents: bool) -> list[str]:
    """Return the words, signs and strings and, where they have a meaning, the depths of lines."""
    found = TOKEN.findall(f"\n{text}")
    depths = sorted({len(indent) for indent, _ in found if indent} | {1})
    return [
        token or f"\n{depths.index(len(indent))}"
        for indent, token in found
        if token or keeps_indents
    ]


def _others(student: str, holders: Mapping[str, Sequence[str]], text_hash: str) -> str:
    """Name only the first few, or a class that copies one program would fill a square table."""
    everyone = holders.get(text_hash, [student])
    named = [name for name in everyone[: NAMES_LISTED + 1] if name != student][:NAMES_LISTED]
    more = len(everyone) - 1 - len(named)
    return ", ".join(named) + (f" and {more} more" if more else "")


def _safe_path(name: str) -> tuple[str, str]:
    """Return a file's path without its suffix, and the suffix. A notebook's is that of Python."""
    path = PurePosixPath(re.sub(r"(?i)\.txt$", "", name) if language_in(name) else name)
    suffix = path.suffix.lower().replace(".ipynb", ".py")
    parts = [re.sub(r"^\W|[^\w -]", "_", part) for part in (*path.parts[:-1], path.stem)]
    stem = "/".join(part[-LONGEST_PART:] for part in parts[-DEEPEST:])
    return stem, suffix if re.fullmatch(r"\.[a-z+]{1,5}", suffix) else ".txt"
