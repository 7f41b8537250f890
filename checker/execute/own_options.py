"""The options that the user adds to a C or C++ compiler's, and the files that they name."""

import functools
import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.languages import WARNINGS, C, Language

PATH_OPTION = re.compile(r"(-I|-L|-isystem|-iquote|-idirafter|-include)(.*)", re.DOTALL)


@dataclass(frozen=True)
class OwnOptions:
    text: str = ""  # as the user typed them
    words: tuple[str, ...] = ()  # with whole paths, since the compiler works in another folder
    paths: tuple[Path, ...] = ()  # the sandbox lets the compiler read these

    def added_to(self, command: Sequence[str], language: Language) -> tuple[str, ...]:
        """Return the compiler's command with these options last, so that they win.

        Whoever chooses warnings gets only their own: with -Werror, the judge's would refuse right
        programs. A standard applies only to its own language, since a class may use both.
        """
        if any(re.match(r"-W(?![alp],)", word) for word in self.words):
            command = [word for word in command if word not in WARNINGS.split()]
        others = r"-std=[a-z]+\+\+" if language is C else r"-std=[^+]*$"
        return (*command, *(word for word in self.words if not re.match(others, word)))

    @functools.cached_property
    def stamp(self) -> list[tuple[str, int, int]]:
        """A value that changes with any file that the options name, such as a header."""
        files = (file for path in self.paths for file in (path, *path.rglob("*")) if file.is_file())
        return sorted((str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files)


def read_options(text: str) -> OwnOptions:
    """Split the text as a shell would. A path starts at the current folder."""
    try:
        typed = iter(shlex.split(text))
    except ValueError as error:
        raise JudgeError(f"--compiler-options cannot be split: {str(error).lower()}") from None
    words, paths = [], []
    for word in typed:
        found = PATH_OPTION.fullmatch(word)
        name = (found[2] or next(typed, "")) if found else word
        path = Path(os.path.expanduser(name))
        if os.path.isfile(path) or (found and name and os.path.isdir(path)):
            paths.append(path.resolve())
            name = str(paths[-1])
        elif found and found[1] != "-include":  # which may name a header of the system's
            raise JudgeError(f"--compiler-options: {found[1]} needs a folder, and '{name}' is none")
        words += [found[1], name] if found else [name]
    return OwnOptions(text.strip(), tuple(words), tuple(paths))
