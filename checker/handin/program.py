"""Reads the one program in a hand-in: a file, a folder or a zip.

The steps: list the files (listing.py), open zips and put aside what is not the student's own
(unpacking.py), find where a program starts (candidates.py), and add what it needs (companions.py).
"""

import functools
import os
import posixpath
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from checker.base.errors import JudgeError
from checker.base.languages import SUFFIXES
from checker.base.text import listed, shorten
from checker.execute.build import can_build
from checker.execute.own_options import OwnOptions
from checker.execute.sandbox import Sandbox
from checker.execute.source import Driver, Source, read_source
from checker.handin.candidates import HandIn, language_in
from checker.handin.companions import Code
from checker.handin.errors import NoProgram, SeveralPrograms
from checker.handin.listing import Entry, list_handins, read_file
from checker.handin.reading import Files, code_loader, read_bytes
from checker.handin.unpacking import (
    by_path,
    is_generated,
    is_zip,
    own_paths,
    starters_of,
    with_zips_opened,
    without_starters,
)
from checker.problem.loading import Problem

Builds = Callable[[Source], bool]  # asks the compiler whether these files are a whole program
Choose = Callable[[Sequence[Entry], str | None], Source]  # from a hand-in and --file's pattern

LONGEST_NAME, LONGEST_PATH = 200, 700  # in bytes, with room for what a build adds


def chooser(problem: Problem, sandbox: Sandbox | None, options: OwnOptions) -> Choose:
    """Return the function that finds a hand-in's program, or raises NoProgram with the reason."""
    starters, builds = starters_of(problem), _compiler(problem, sandbox, options)

    def choose(entries: Sequence[Entry], pattern: str | None) -> Source:
        return program_in(entries, pattern, problem.driver, starters, builds).built_with(options)

    return choose


def every_program(
    problem: Problem, sandbox: Sandbox | None, options: OwnOptions, entries: Sequence[Entry]
) -> tuple[dict[str, Source], list[str]]:
    """Return one person's programs, by the path where each starts, and their damaged zips."""
    files, unopened = _unpacked(entries, starters_of(problem))
    if not (hand_in := _hand_in(files, problem.driver)):
        return {}, unopened
    builds, found = _compiler(problem, sandbox, options), {}
    for start, places in sorted(hand_in.every_program().items()):
        needed = _way_that_builds(hand_in, start, builds) or places
        found[start] = _source(start, needed, hand_in.load).built_with(options)
    return found, unopened


def program_at(path: Path, choose: Choose) -> Source:
    """Return the program at a path that the user gave, or raise JudgeError."""
    if path.is_dir():
        listing = list_handins(path, follow_links=True)
        entries = [replace(entry, parts=("", *entry.parts)) for entry in listing if entry.read]
    else:
        entries = [Entry((path.name,), functools.partial(read_file, path, True))]
        if not (path.is_file() and (is_zip(entries[0]) or language_in(path.name))):
            return read_source(path)  # which refuses it, and says why
    try:
        source = choose(entries, None if path.is_dir() or is_zip(entries[0]) else "*")
    except SeveralPrograms as error:
        raise JudgeError(f"{path}: {error}. Give one file, or a folder with one") from error
    except NoProgram as error:
        raise JudgeError(f"{path}: {error}" if path.is_dir() else str(error)) from error
    return replace(source, folder=str((path if path.is_dir() else path.parent) / source.folder))


def program_named(entries: Sequence[Entry], name: str, choose: Choose) -> Source | None:
    """Return the program that a name picks from a hand-in, or None if it fits no file there.

    The name may also be that of the student's own zip, or the whole one that a site gave a file.
    """
    whole = [entry for entry in entries if entry.parts[0] == name and len(entry.parts) <= 2]
    if len(whole) == 1:
        name = whole[0].parts[-1]
    zips = [entry for entry in entries if is_zip(entry) and matches("/".join(entry.parts), name)]
    loose = [entry for entry in entries if not is_zip(entry)]
    for files in (loose, entries):
        opened, _ = with_zips_opened(files)
        if any(language_in(path) and matches(path, name) for path in by_path(opened)):
            return choose(files, name)
    return choose(zips, None) if zips else None


def program_in(
    entries: Sequence[Entry],
    pattern: str | None,
    driver: Driver | None,
    starters: Mapping[str, str] | None = None,
    builds: Builds | None = None,
) -> Source:
    """Return the program in one person's files. Its `folder` says where among them it lies."""
    if not entries:
        raise NoProgram("no file was handed in")
    files, unopened = _unpacked(entries, starters or {})
    source = _chosen(files, pattern, driver, builds)
    return replace(source, passed_over=(*source.passed_over, *unopened))


def choose_program(
    files: Files, pattern: str | None = None, driver: Driver | None = None
) -> Source:
    """Like `program_in`, for files that are unpacked already."""
    return replace(_chosen(files, pattern, driver, None), folder="")


def matches(path: str, pattern: str) -> bool:
    """Return whether the file's name, or the end of its path, is the pattern or fits it."""
    tail = "/".join(path.split("/")[-1 - pattern.count("/") :]).casefold()
    return tail == pattern.casefold() or fnmatchcase(tail, pattern.casefold())


def _compiler(problem: Problem, sandbox: Sandbox | None, options: OwnOptions) -> Builds:
    return lambda source: can_build(problem, source.built_with(options), sandbox)


def _unpacked(entries: Sequence[Entry], starters: Mapping[str, str]) -> tuple[Files, list[str]]:
    """Return the person's own files, and a note on each zip that could not be opened."""
    if closed := next((entry for entry in entries if entry.is_closed), None):
        raise JudgeError(f"the folder {closed.parts[-2]} cannot be read")
    opened, unopened = with_zips_opened(entries)
    return by_path(without_starters(opened, starters)), unopened


def _hand_in(files: Files, driver: Driver | None) -> HandIn | None:
    """Return the files as code, or None if there is no source among them."""
    paths = sorted(path for path in files if not is_generated(path))
    if sources := [path for path in own_paths(files) if language_in(path)]:
        return HandIn(paths, sources, code_loader(files), driver)
    for path in paths[:1]:  # in a damaged zip, even the names may be wrong
        read_bytes(path, files[path])
    return None


def _chosen(
    files: Files, pattern: str | None, driver: Driver | None, builds: Builds | None
) -> Source:
    if not (hand_in := _hand_in(files, driver)):
        found = f", only {listed(files)}" if files else ""
        raise NoProgram(f"no source file ({' '.join(SUFFIXES)}){found}")
    named = [path for path in hand_in.ranks if pattern and matches(path, pattern)]
    programs = hand_in.programs_named(named)
    if len(programs) != 1:
        raise SeveralPrograms(programs)
    (start,) = programs
    places = _way_that_builds(hand_in, start, builds) or programs[start]
    rivals = () if named else tuple(hand_in.rivals_of(places.values()))
    return replace(_source(start, places, hand_in.load), passed_over=rivals)


def _way_that_builds(hand_in: HandIn, start: str, builds: Builds | None) -> dict[str, str]:
    """Return the first set of files that compiles, if there is a choice and one does."""
    ways = hand_in.ways_to_build(start)
    if not builds or len(ways) == 1:
        return {}
    return next((way for way in ways if builds(_source(start, way, hand_in.load))), {})


def _source(start: str, places: Mapping[str, str], load: Callable[[str], Code]) -> Source:
    """Return the program, with its files' paths relative to the folder that holds them all."""
    language, parts = language_in(start), list(map(load, places.values()))
    assert language
    if fault := next((code.fault for code in parts if code.fault), ""):
        raise NoProgram(fault)
    is_utf8 = all(code.is_utf8 for code in parts)
    if len(places) == 1:
        folder, name = posixpath.split(start)
        return Source(name, language, load(start).text, folder=folder, is_utf8=is_utf8)
    for place in places:
        sizes = [len(os.fsencode(part)) for part in place.split("/")]
        is_too_long = max(sizes) > LONGEST_NAME or sum(sizes) + len(sizes) > LONGEST_PATH
        if is_too_long or any(str(folder) in places for folder in PurePosixPath(place).parents):
            raise NoProgram(f"no disk could hold a file at {shorten(place, 60)}")
    top = _top_folder(places, parts)
    texts = {
        place[len(top) :].lstrip("/"): load(path).text
        for place, path in places.items()
        if place != start
    }
    name = start[len(top) :].lstrip("/").removesuffix(".txt")
    others = tuple(sorted(texts.items()))
    return Source(name, language, load(start).text, others, top, is_utf8=is_utf8)


def _top_folder(places: Mapping[str, str], parts: Sequence[Code]) -> str:
    """Return the folder that holds all the files, and all that they name, as in `lab.game`."""
    named = {wanted for code in parts for wanted in code.asks_for if "/" in wanted}
    folders = [posixpath.dirname(place) for place in places]
    for wanted in named:
        folders += [p[: -len(wanted)].rstrip("/") for p in places if f"/{p}".endswith(f"/{wanted}")]
    return posixpath.commonpath(folders)
