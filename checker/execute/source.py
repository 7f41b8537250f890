"""A program as the user gave it: its files, or their own command."""

import os
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.languages import SUFFIXES, Language, language_of, read_code
from checker.base.records import MIB
from checker.execute.own_options import OwnOptions

Driver = Callable[[str, str], object]  # a problem's `driver`: true for a bare function

MAX_SOURCE_BYTES = MIB
READS_INPUT = re.compile(
    r"input\(|stdin|open\(0|scanf|getchar|gets\(|\bcin\b|System\.in\b|readFileSync"
)
NO_OPTIONS = OwnOptions()
NO_LANGUAGE = Language("", (), (), "", "", "")  # for a command that names no source file


@dataclass(frozen=True)
class Source:
    """A program's files. Names are the user's own, relative to the program's folder."""

    name: str  # of the file where it starts
    language: Language
    text: str  # in C and C++ it may hold bytes that are not UTF-8: see `read_code`
    others: tuple[tuple[str, str], ...] = ()  # the name and text of each file built with it
    folder: str = ""  # as the user typed it, so that messages give paths that an editor can open
    command: tuple[str, ...] = ()  # if given, nothing is built, and this is run as it is
    options: OwnOptions = NO_OPTIONS  # for its compiler
    passed_over: tuple[str, ...] = ()  # other files of the hand-in, which may be the program
    is_utf8: bool = True  # false if a file of it is not, and does not name its encoding either

    @property
    def title(self) -> str:
        return shlex.join(self.command) or self.name

    @property
    def texts(self) -> dict[str, str]:
        return {self.name: self.text, **dict(self.others)}

    def built_with(self, options: OwnOptions) -> "Source":
        """Return the program with these options, if they are for its language."""
        return replace(self, options=options) if self.language.is_c_family else self

    def path_of(self, name: str) -> str:
        return str(Path(self.folder, name)) if self.folder else name


def read_source(path: Path) -> Source:
    if not path.is_file():
        raise JudgeError(f"{path} is not a file" if path.exists() else f"{path} does not exist")
    with path.open("rb") as file:
        return make_source(path.name, file.read(MAX_SOURCE_BYTES + 1))


def make_source(name: str, data: bytes) -> Source:
    language = language_of(name)
    if language is None:
        raise JudgeError(f"{name} is in no language that the judge knows ({' '.join(SUFFIXES)})")
    if len(data) > MAX_SOURCE_BYTES:
        raise JudgeError(f"{name} is larger than {MAX_SOURCE_BYTES // MIB} MB")
    text, is_utf8 = read_code(data, language)
    return Source(name, language, text, is_utf8=is_utf8)


def command_source(line: str) -> Source:
    """Return the Source for --command. A source file among its words helps to read a crash."""
    try:
        words = tuple(shlex.split(line))
    except ValueError as error:
        raise JudgeError(f"--command cannot be split into words: {str(error).lower()}") from None
    if not words:
        raise JudgeError("--command is empty")
    for word in words:
        language = language_of(word)
        if language and os.path.isfile(word):
            with open(word, "rb") as file:
                text, is_utf8 = read_code(file.read(MAX_SOURCE_BYTES), language)
            return Source(word, language, text, command=words, is_utf8=is_utf8)
    return Source("", NO_LANGUAGE, "", command=words)
