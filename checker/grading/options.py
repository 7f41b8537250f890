"""What the teacher asked for, and how a folder remembers that in assignment.txt."""

import os
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.text import as_word, decode, saved_bytes
from checker.execute.own_options import OwnOptions
from checker.grading.results.folder import OPTIONS, Results
from checker.problem.loading import Problem

HEADER = """\
# `minejudge grade --out FOLDER` takes the problem, the download and its options from this file.
# You may edit it. Paths start at this folder.
"""


@dataclass(frozen=True)
class Options:
    """Each field after the first two is the option of that name. docs/grading.md explains them."""

    problems: tuple[Problem, ...] = ()
    download: Path = Path()
    file: tuple[str, ...] = ()
    encoding: str | None = None
    layout: str | None = None
    lone_folder: str | None = None
    marks: str | None = None
    lenient: bool = False
    public_cases: bool = False
    show_case: bool = False
    no_hints: bool = False
    time_limit: float | None = None
    memory_limit: int | None = None
    compiler_options: OwnOptions | None = None
    strict: bool = False
    no_sandbox: bool = False
    gradebook: Path | None = None
    column: str | None = None
    out_of: float | None = None
    decisions: tuple[Path, ...] = ()

    def updated_by(self, typed: "Options") -> "Options":
        """Return these with each option that was typed in its place. Decisions are added."""
        new = replace(self, **{name: value for name, value in vars(typed).items() if value})
        patterns = {new._split(text)[0]: text for text in (*self.file, *typed.file) if text}
        decisions = {path.resolve(): path for path in (*self.decisions, *typed.decisions)}
        download = typed.download if typed.problems else self.download
        return replace(
            new, download=download, file=(*patterns.values(),), decisions=(*decisions.values(),)
        )

    def teachers_paths(self, out: Path) -> set[Path]:
        """These are neither a student's nor a problem's, wherever they lie."""
        return {path.resolve() for path in (out, self.gradebook, *self.decisions) if path}

    def patterns(self) -> dict[str, str]:
        """Return the patterns of --file, by the name of their problem."""
        patterns = dict(map(self._split, self.file))
        if "" in patterns:
            names = ", ".join(problem.name for problem in self.problems)
            raise JudgeError(f"--file {patterns['']} must start with one of {names}, and then =")
        return patterns

    def _split(self, text: str) -> tuple[str, str]:
        """Return the problem and the pattern of a --file. A lone problem need not be named."""
        names = {problem.name.casefold(): problem.name for problem in self.problems}
        start, _, pattern = text.partition("=")
        if pattern and start.casefold() in names:
            return names[start.casefold()], pattern
        return self.problems[0].name if len(self.problems) == 1 else "", text

    def lines(self, out: Path) -> list[str]:
        """Return the arguments that ask for the same again, from within the folder `out`."""
        places = [p.name if p.bundled else path_from(out, p.folder) for p in self.problems]
        lines = [shlex.quote(word) for word in (*places, path_from(out, self.download))]
        for field in fields(self)[2:]:
            option, value = "--" + field.name.replace("_", "-"), getattr(self, field.name)
            if value is True:
                lines.append(option)
            elif value:
                for word in _words(value, out):
                    lines.append(f"{option}{'=' if word[:1] == '-' else ' '}{shlex.quote(word)}")
        return lines


def options_file(results: Results, lines: Sequence[str]) -> bytes:
    """Return assignment.txt with these lines, after the comments that it has."""
    path = results.out / OPTIONS
    before = decode(path.read_bytes(), path) if OPTIONS in results.read else ""
    comments = "".join(f"{line}\n" for line in before.splitlines() if line.lstrip()[:1] == "#")
    header = comments if HEADER in comments else HEADER + comments
    return saved_bytes(header + "".join(f"{line}\n" for line in lines))


def path_from(out: Path, path: Path) -> str:
    """Return a path that stays right when the course's folder, with `out` in it, is moved.

    So it is relative, unless all that the two share is the home folder or one above that.
    """
    out, path = out.resolve(), path.resolve()
    shared = Path(os.path.commonpath([out, path]))
    if Path(os.path.expanduser("~")).is_relative_to(shared) and shared not in (out, out.parent):
        return str(path)
    relative = as_word(os.path.relpath(path, out))
    return relative if "/" in relative else f"./{relative}"


def _words(value: object, out: Path) -> Iterator[str]:
    for one in value if isinstance(value, tuple) else [value]:
        if isinstance(one, OwnOptions):
            moved = {str(path): path_from(out, path) for path in one.paths}
            yield shlex.join(moved.get(word, word) for word in one.words)
        else:
            yield (
                path_from(out, one)
                if isinstance(one, Path)
                else str(one).removesuffix(".0" if isinstance(one, float) else "")
            )
