"""The options that the user adds to a C or C++ compiler's, and the files that they name."""

import functools
import hashlib
import os
import re
import shlex
from collections.abc import Iterable, Sequence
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

    def searching(self, folder: Path) -> "OwnOptions":
        """Return these options with one more folder of system headers."""
        return OwnOptions(self.text, (*self.words, "-isystem", str(folder)), (*self.paths, folder))

    @functools.cached_property
    def contents(self) -> list[object]:
        """The words, with what each path holds in its place. Moving a folder does not change it."""
        return [_held_in(Path(word)) if Path(word) in self.paths else word for word in self.words]


def ignored_note(options: OwnOptions, languages: Iterable[Language]) -> str:
    """Return a line on the programs that get none of the options, or "" if there is none to say.

    No language at all stands for the user's own command.
    """
    languages = list(languages)
    others = sorted({language.name for language in languages if not language.is_c_family})
    if not options.words or (languages and not others):
        return ""
    unused_for = " or ".join(others) or "--command"
    return f"--compiler-options is for C and C++, so it is not used for {unused_for}"


def read_options(text: str, folder: Path = Path()) -> OwnOptions:
    """Split the text as a shell would. A path starts at the folder."""
    try:
        typed = iter(shlex.split(text))
    except ValueError as error:
        raise JudgeError(f"--compiler-options cannot be split: {str(error).lower()}") from None
    words, paths = [], []
    for word in typed:
        found = PATH_OPTION.fullmatch(word)
        name = (found[2] or next(typed, "")) if found else word
        path = folder / os.path.expanduser(name)
        if os.path.isfile(path) or (found and name and os.path.isdir(path)):
            paths.append(path.resolve())
            name = str(paths[-1])
        elif found and found[1] != "-include":  # which may name a header of the system's
            raise JudgeError(f"--compiler-options: {found[1]} needs a folder, and '{name}' is none")
        words += [found[1], name] if found else [name]
    return OwnOptions(text.strip(), tuple(words), tuple(paths))


def _held_in(path: Path, above: tuple[Path, ...] = ()) -> object:
    """Return a file's digest or, for a folder, those of all that is in it or linked from it."""
    try:
        if path.is_dir() and (real := path.resolve()) not in above:
            return [(one.name, _held_in(one, (*above, real))) for one in sorted(path.iterdir())]
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError:  # then the compiler cannot read it either
        return None
