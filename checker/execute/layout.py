"""Decides which files go into a build's folder, and under which names."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from checker.base.languages import Language, language_of
from checker.base.text import decode
from checker.execute.source import Source

LINKED = Path(__file__).with_name("linked")
NODE_STREAMS = LINKED / "streams.cjs"
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<](?:[^">\n]*/)?([^">/\n]+)', re.MULTILINE)


@dataclass
class Layout:
    files: dict[str, str] = field(default_factory=dict)  # the text for each path in the build
    users_names: dict[str, str] = field(default_factory=dict)  # for the paths that are the user's
    source: str = ""  # the file where the program starts
    main: str = ""  # what to run
    sources: list[str] = field(default_factory=list)  # every file to compile, and where headers are


def lay_out(source: Source, driver: Path | None, sanitized: bool) -> Layout:
    """Return the build's files.

    A lone file is called `solution`, so that its own name cannot be taken for an option or hide
    a library's module. Several files keep their names, by which they find each other, under src/.
    """
    language, layout = source.language, Layout()
    text = language.for_driver(source.text) if driver else source.text
    layout.source, layout.main = _start(source, text, bool(driver))
    layout.files[layout.source] = language.as_utf_8(text)
    layout.users_names[layout.source] = source.name
    for name, other in source.others:
        path = _path_for(language, name, other)
        layout.files.setdefault(path, language.as_utf_8(other))
        layout.users_names.setdefault(path, name)
    if driver:
        layout.source = str(PurePosixPath(layout.source).with_name(driver.name))
        layout.files[layout.source] = decode(driver.read_bytes(), driver)
        layout.main = driver.stem if language.names else layout.source
    if language.is_c_family:
        _add_linked(layout, language, sanitized)
    if f"judge_{NODE_STREAMS.name}" in language.run:
        layout.files[f"judge_{NODE_STREAMS.name}"] = NODE_STREAMS.read_text("utf-8")
    layout.sources = _to_compile(layout, language)
    return layout


def _start(source: Source, text: str, has_driver: bool) -> tuple[str, str]:
    """Return the path of the file where the program starts, and the name to run."""
    language, given = source.language, PurePosixPath(source.name)
    folder = PurePosixPath("src", given.parent) if source.others else PurePosixPath()
    stem = given.stem if source.others and not has_driver else "solution"
    keeps_suffix = given.suffix.lower() in language.suffixes and not has_driver  # as .mjs must
    suffix = given.suffix.lower() if keeps_suffix else language.suffixes[0]
    name = main = str(folder / f"{stem}{suffix}")
    if language.names:
        name, main = language.names(text, given.stem)
        name = str(folder / name)
    return name, main


def _path_for(language: Language, name: str, text: str) -> str:
    """Return the path of one of the other files. Java renames a file after its public class."""
    path = PurePosixPath("src", name)
    if language.names and (wanted := language.names(text, path.stem)[0]) != "Main.java":
        path = path.with_name(wanted)
    return str(path)


def _add_linked(layout: Layout, language: Language, sanitized: bool) -> None:
    """Add the files from linked/ that a C or C++ program needs."""
    uses_tmpfile = any(re.search(r"\btmpfile\s*\(", text) for text in layout.files.values())
    for stem, is_needed in (("tmpfile", uses_tmpfile), ("sanitizers", sanitized)):
        if is_needed:
            text = (LINKED / f"{stem}.c").read_text("utf-8")
            layout.files[f"judge_{stem}{language.suffixes[0]}"] = text


def _to_compile(layout: Layout, language: Language) -> list[str]:
    """Return the files that no other file includes, and for C or C++ where the headers are."""
    included = {name for text in layout.files.values() for name in INCLUDE.findall(text)}
    paths = [PurePosixPath(path) for path in layout.files if path != layout.source]
    words = [str(path) for path in paths if language_of(path.name) and path.name not in included]
    if language.is_c_family:
        folders = {folder for path in paths if path.name in included for folder in path.parents}
        words += sorted(f"-idirafter{folder}" for folder in folders)
    return [layout.source, *words]
