"""The table of course sites, and how to tell from the names in a download whose work each is."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from checker.handin.listing import Entry


@dataclass(frozen=True)
class Label:
    """What the name of a file or folder at the top of a download says."""

    name: str  # the student's
    id: str = ""
    late: str = ""
    attempt: str = ""  # a later one sorts later
    attachment: str = ""  # Canvas's number for this file
    file: str = ""  # the student's own name for it, if the site put more before that
    receipt: str = ""  # not empty if the site wrote this file
    ending: str = ""  # of a student's folder in Moodle: `_` before version 4.1, which needs it


Labels = dict[str, Label]  # by the name that was read


@dataclass(frozen=True)
class Download:
    """What is at the top of a download."""

    folder: str  # the name of the folder or zip that holds it
    tops: Mapping[str, Sequence[Entry]]  # by the first part of their paths


@dataclass(frozen=True)
class Site:
    title: str
    patterns: tuple[str, ...]  # for a name at the top. The groups are the fields of Label
    # Completes the labels from the download as a whole. It gives none if, on a second look,
    # this is another kind of download, unless the last argument says that the user insists.
    confirm: Callable[[Labels, Download, bool], Labels]
    id_heading: str  # of the gradebook's column that holds the ids, in English
    id_cell: str = "(.+)"  # where the id is in such a cell
    feedback: str = ""  # the path of a student's page in the site's bulk upload


def _canvas(labels: Labels, download: Download, insisted: bool) -> Labels:
    """Refuse names like `ana_2026_10_lab.c` or `lab_3_1001_ana.c`, which would merge students."""
    ids = {label.id for label in labels.values()}
    names = {label.name for label in labels.values()}
    people = {(label.id, label.name) for label in labels.values()}
    files = {(label.id, label.attachment or label.file) for label in labels.values()}
    is_consistent = len(people) == len(ids) and len(files) == len(labels)
    is_numbered_task = len(names) == 1 and all(len(number) < 3 for number in ids)
    is_most = 2 * len(labels) >= len(download.tops)
    if not (insisted or (is_most and is_consistent and not is_numbered_task)):
        return {}
    return {
        top: replace(label, name=f"anon_{label.id}") if label.name == "anon" else label
        for top, label in labels.items()
    }


def _blackboard(labels: Labels, download: Download, insisted: bool) -> Labels:
    """Part `Title_USERNAME`, where both may hold `_`, and take full names from the receipts."""
    title = _shared_start([label.name for label in labels.values()], "_")
    people = {}
    for top, label in labels.items():
        found = label.receipt and re.search(r": *(.*) \((.+)\)", _start_of(download, top))
        if found and label.name.endswith(f"_{found[2]}"):
            people[label.name] = found[1], found[2]
    completed = {}
    for top, label in labels.items():
        username = label.name.removeprefix(title)
        name, username = people.get(label.name, (username, username))
        completed[top] = replace(label, name=name or username, id=username)
    return completed


def _classroom(labels: Labels, download: Download, insisted: bool) -> Labels:
    """Take the assignment's name off each repository's. The folder around them may give it."""
    folders = [top for top in labels if any(e.parts[1:] or not e.read for e in download.tops[top])]
    slug = download.folder.removesuffix("submissions")
    if not (slug.endswith("-") and any(top.startswith(slug) for top in folders)):
        folders = [t for t in folders if insisted or any(e.is_repository for e in download.tops[t])]
        slug = _shared_start(folders, "-") if insisted or len(folders) > 1 else ""
    users = {top: top.removeprefix(slug) for top in folders if slug and top.startswith(slug)}
    if not insisted and 2 * len(users) < len(download.tops):
        return {}
    return {top: Label(user, user) for top, user in users.items()}


MOODLE_ENTRY = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]*(?P<ending>_?)(?P<file>.*)"
)
CANVAS_FILE = r"_(?:(?P<attachment>\d{1,20})_|(?=(?:text|link)\.html$))(?P<file>.+)"

SITES = {
    "moodle": Site(
        "Moodle",
        (MOODLE_ENTRY.pattern,),
        lambda labels, *_: labels,  # nothing else resembles its names
        id_heading="Identifier",
        id_cell=r"\D+(\d+)",  # "Participant 17", in any language
        feedback="{name}_{id}_assignsubmission_file{ending}/feedback.html",
    ),
    "blackboard": Site(
        "Blackboard",
        (
            r"(?P<name>.+?_.+?)_attempt_(?P<attempt>\d{4}(?:-\d\d){5})"
            r"(?:(?P<receipt>\.txt)|_(?P<file>.+))",
        ),
        _blackboard,
        id_heading="Username",
    ),
    "canvas": Site(
        "Canvas",
        (
            r"(?:(?P<late>LATE)_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)" + CANVAS_FILE,
            # A group's name may end in a number, which is far shorter than the two that follow.
            r"(?P<name>(?:(?!_\d+_\d+_)[^ ])*_\d{1,2})_(?P<id>\d{3,})(?=_\d{3,}_)" + CANVAS_FILE,
            r"(?P<name>[^ ]*?)_(?:(?P<late>LATE|late)_)?(?P<id>\d+)" + CANVAS_FILE,
        ),
        _canvas,
        id_heading="ID",
        id_cell=r"(\w+)(?:[.,]0+)?",  # a spreadsheet may have given it decimals
        feedback="{name}_{id}_{attachment}_feedback.html",
    ),
    "classroom": Site(
        "GitHub Classroom", (r"(?P<name>.+-.+)",), _classroom, id_heading="github_username"
    ),
}
MOODLE = SITES["moodle"]
PLAIN = "plain"  # the layout of no site: each file or folder is named after its student


def recognise(download: Download, layout: str | None) -> tuple[Site | None, Labels]:
    """Return the site that made the download, and the labels of the names that are its own.

    Only the site named by `layout` is tried, if one is.
    """
    for key, site in SITES.items():
        if layout in (None, key):
            labels = {top: label for top in download.tops if (label := _label(site, top))}
            if labels and (labels := site.confirm(labels, download, layout == key)):
                return site, labels
    return None, {}


def _label(site: Site, name: str) -> Label | None:
    for pattern in site.patterns:
        if found := re.fullmatch(pattern, name, re.DOTALL):
            return Label(**found.groupdict(""))
    return None


def _shared_start(names: Sequence[str], separator: str) -> str:
    """Return what all the names start with, up to and with its last separator."""
    start = os.path.commonprefix([name[:-1] for name in names])
    return start[: start.rfind(separator) + 1]


def _start_of(download: Download, top: str) -> str:
    """Return the first line of a file, or nothing if it cannot be read."""
    read = download.tops[top][0].read
    try:
        return read(500).partition(b"\n")[0].decode("utf-8", "replace") if read else ""
    except OSError:
        return ""
