"""Opens a package, whether a folder or a zip, and holds what a format's reader finds in it."""

import bisect
import codecs
import contextlib
import functools
import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.records import MIB
from checker.base.text import decode, is_utf8, listed
from checker.export.own_statement import PAGE, is_picture, pictures_in
from checker.handin.listing import (
    MAX_DEPTH,
    MAX_ZIP_ENTRIES,
    MAX_ZIP_MEGABYTES,
    list_handins,
)

SIGN = re.compile(r"(.*/)?(?:problem\.yaml|domjudge-problem\.ini|Content\.xml|data/secret/.*)")
DECIDES_VERDICTS = re.compile(
    r"data(?:/(?:sample|secret).*)?|.*\.(?:yaml|ini)|(?:include|output_v).*"
)
TIME_LIMIT_FILE = ".timelimit"
LONGEST_CHAIN = 8  # of links
LARGEST_SETTING = 1_000_000

Readers = dict[str, Callable[[int], bytes]]  # by path. Each takes the most bytes to read
CasePaths = tuple[str, str, str]  # a case's name, and the paths of its input and its answer


class Refusal(JudgeError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"this problem cannot be judged here as its authors meant: {cause}")


@dataclass(frozen=True)
class Package:
    name: str
    files: Mapping[str, Callable[[int], bytes]]
    lost: tuple[str, ...] = ()  # links that lead to nothing inside the package

    @functools.cached_property
    def paths(self) -> list[str]:
        return sorted(self.files)

    def read(self, path: str) -> bytes:
        try:
            data = self.files[path](MAX_ZIP_MEGABYTES * MIB + 1)
        except KeyError:
            raise JudgeError(f"the package lacks {path}") from None
        except OSError as error:
            raise JudgeError(f"{path} cannot be read: {error.strerror or error}") from None
        if len(data) > MAX_ZIP_MEGABYTES * MIB:
            raise JudgeError(f"{path} is larger than {MAX_ZIP_MEGABYTES} MB")
        return data

    def text(self, path: str) -> str:
        """Return the text of a file, or nothing if the package lacks it."""
        return decode(self.read(path), path) if path in self.files else ""

    def under(self, folder: str) -> list[str]:
        start, end = (bisect.bisect_left(self.paths, folder + sign) for sign in "/0")  # 0 follows /
        return self.paths[start:end]

    def children(self, folder: str) -> list[str]:
        names = (path[len(folder) + 1 :].partition("/")[0] for path in self.under(folder))
        return [f"{folder}/{name}" for name in sorted(set(names))]


@dataclass(frozen=True)
class Group:
    name: str
    points: float
    cases: list[CasePaths]

    def after(self, other: "Group") -> "Group":
        """Return this group, made to count only if the other passes: it gets those cases too."""
        borrowed = [(f"{other.name}-{name}", given, answer) for name, given, answer in other.cases]
        return replace(self, cases=borrowed + self.cases)


@dataclass
class Found:
    """A problem as its package states it."""

    title: str
    groups: list[Group]
    seconds: float | None
    megabytes: float | None
    output_megabytes: float | None = None
    time_factor: float = 5  # from the slowest right program to a time limit, if there is none
    time_step: float = 1  # that limit is a multiple of this
    form: str = "lines"
    credits: dict[str, str] = field(default_factory=dict)
    text: str = ""  # the statement, in Markdown
    files: dict[str, bytes] = field(default_factory=dict)  # to be written as they are
    checker: str = ""  # its path in the package
    # By its path, the verdicts that a program may get. The first is assumed if it cannot be run.
    programs: dict[str, tuple[str, ...]] = field(default_factory=dict)
    fill_in: Callable[[str], str] = str  # puts the package's constants into a source
    notes: list[str] = field(default_factory=list)


def open_package(path: Path) -> Package:
    """Return the one problem in a folder or a zip. Only links that stay inside it are followed."""
    listing = list_handins(path)
    entries = {"/".join(entry.parts): entry for entry in listing}
    for name, entry in entries.items():
        if len(entry.parts) >= MAX_DEPTH or (entry.is_closed and "data" in entry.parts):
            raise JudgeError(f"{name} cannot be listed: it may not be read, or lies too deep")
    roots = {sign[1] or "" for sign in map(SIGN.fullmatch, entries) if sign}
    outermost = [r for r in roots if not any(r != other and r.startswith(other) for other in roots)]
    if len(outermost) != 1:
        raise JudgeError(
            f"{path} holds several problems ({listed(outermost)}): import one at a time"
            if outermost
            else f"{path} has neither the problem.yaml of a Kattis package, nor the Content.xml of "
            "a problem that Mooshak has exported"
        )
    (root,) = outermost
    own = {name.removeprefix(root): e for name, e in entries.items() if name.startswith(root)}
    files = {name: entry.read for name, entry in own.items() if entry.read}
    lost = _follow({name: entry.link for name, entry in own.items() if entry.link}, files)
    return Package(posixpath.basename(root.rstrip("/")) or path.resolve().stem, files, lost)


def _follow(links: dict[str, str], files: Readers) -> tuple[str, ...]:
    """Put what each link leads to in its place, and return those that lead nowhere.

    Subtasks share their cases by links.
    """
    targets = {
        name: posixpath.normpath(posixpath.join(posixpath.dirname(name), to))
        for name, to in links.items()
    }
    for _ in range(LONGEST_CHAIN):
        so_far, open_links = Package("", dict(files)), dict(targets)
        for name, target in open_links.items():
            found = [target] if target in so_far.files else so_far.under(target)
            if found and open_links.keys().isdisjoint(found):
                del targets[name], files[name]
                files.update({name + path.removeprefix(target): files[path] for path in found})
            if len(files) > MAX_ZIP_ENTRIES:
                raise JudgeError(f"the package has more than {MAX_ZIP_ENTRIES} files")
    for name in targets:
        if DECIDES_VERDICTS.fullmatch(name):
            raise JudgeError(
                f"{name} is a link that leads to nothing inside the package: put a copy there"
            )
        del files[name]
    return tuple(targets)


def number(text: str, what: str, least: float = 0.001) -> float | None:
    """Return a setting as a number, or None if it is not set."""
    if not text.strip():
        return None
    with contextlib.suppress(ValueError):
        is_octal = re.fullmatch(r"[-+]?0[\d_]+", text)  # in YAML
        if least <= float(text) <= LARGEST_SETTING and not is_octal:
            return float(text)
    raise JudgeError(
        f"{what} must be a number from {least:g} to {LARGEST_SETTING}, not '{text.strip()[:40]}'"
    )


def take_page(package: Package, path: str, found: Found) -> None:
    """Take a statement in HTML, and put the pictures that it shows where it looks for them."""
    page = package.read(path)
    # The mark overrides any charset that the page names. One that is not UTF-8 is left to do that.
    mark = codecs.BOM_UTF8 if is_utf8(page) and not page.startswith(codecs.BOM_UTF8) else b""
    found.files[PAGE] = mark + page
    for name, _ in pictures_in(page):
        places = (
            posixpath.join(posixpath.dirname(path), name),
            f"images/{posixpath.basename(name)}",
        )
        if source := next((p for p in places if is_picture(name) and p in package.files), None):
            found.files[name] = package.read(source)
