"""Sorts the files of a download by student: one student for each person."""

import functools
import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from checker.base.errors import JudgeError
from checker.base.text import counted, listed, natural_order
from checker.grading.roster.lone_folder import holds_a_class, inside, owner_of
from checker.grading.roster.sites import PLAIN, SITES, Download, Label, Site, recognise
from checker.handin.companions import plain_name
from checker.handin.listing import Entry
from checker.handin.reading import MAX_FILE_BYTES

TABLE_NAME = re.compile(r"(?i)\.[ct]sv$")


@dataclass(frozen=True)
class Student:
    name: str
    files: tuple[Entry, ...]  # after its first part, a path is the student's own
    id: str = ""  # at the site
    late: bool = False
    site: Site | None = None
    feedback: str = ""  # the path of their page in the site's bulk upload
    earlier: tuple[tuple[Entry, ...], ...] = ()  # the files of each earlier attempt, newest first

    @property
    def key(self) -> str:
        """What stands for them from one download to the next."""
        return self.id or self.name

    @functools.cached_property
    def work(self) -> str:
        """A hash of what they handed in. A new download of the same files gives the same."""
        return hashlib.sha256(b"".join(sorted(map(_hash_of, self.files)))).hexdigest()[:16]

    @property
    def plain_name(self) -> str:
        """Their name, without the id that tells namesakes apart."""
        return self.name.removesuffix(f" ({self.id})")


@dataclass(frozen=True)
class Reading:
    """What is known about a download beside its files."""

    name: str  # of the folder or zip, without a suffix
    problems: Sequence[str]  # their names, after which students name their programs
    layout: str | None = None  # a key of SITES or PLAIN, if the user gave one
    lone_folder: str | None = None  # "class" or "student", if the user said which it is


def find_students(entries: list[Entry], reading: Reading) -> tuple[list[Student], list[str]]:
    """Return the students in order of name, and a remark on each guess that was made.

    Work that no site has labelled goes by its name.
    """
    download, tables = _without_tables(_download(reading.name, entries), reading)
    download, remarks = _unwrapped(download, reading)
    download, inner_tables = _without_tables(download, reading)
    if tables := tables + inner_tables:
        remarks.append(f"Not taken for a student's work: {listed(tables)}.")
    site, labels = recognise(download, reading.layout)
    if reading.layout in SITES and not site:
        raise JudgeError(f"no name is in the form of a {SITES[reading.layout].title} download")
    work: dict[tuple[str, str], list[tuple[Label, Entry]]] = {}
    for top, own in download.tops.items():
        for entry in own:
            label = labels.get(top) or Label(owner_of(entry))
            work.setdefault((label.name, label.id), []).append((label, entry))

    namesakes = Counter(name for name, _ in work)
    students = []
    for (name, number), everything in work.items():
        latest = _latest(everything)
        student = replace(_student(site, latest), earlier=_earlier(everything, latest))
        if number and namesakes[name] > 1:
            student = replace(student, name=f"{name} ({number})".strip())
        students.append(student)
    students.sort(key=lambda student: (natural_order(student.name.casefold()), student.name))

    remarks.append(_layout_remark(site, [student for student in students if not student.id]))
    if repeated := [student.name for student in students if student.earlier]:
        remarks.append(f"Only the latest attempt counts for {listed(repeated)}.")
    return students, remarks


def added_student(name: str, number: str, site: Site | None) -> Student:
    """Return one who is not in the download, with the name and the id that the gradebook has."""
    if not (site and number):
        return Student(name, ())
    return Student(
        name or number, (), number, site=site, feedback=_feedback(site, Label(name, number))
    )


def _hash_of(entry: Entry) -> bytes:
    try:
        return hashlib.sha256(entry.read(MAX_FILE_BYTES) if entry.read else b"").digest()
    except OSError:
        return b"unreadable"


def _download(folder: str, entries: Iterable[Entry]) -> Download:
    tops: dict[str, list[Entry]] = {}
    for entry in entries:
        tops.setdefault(entry.parts[0], []).append(entry)
    return Download(folder, tops)


def _unwrapped(download: Download, reading: Reading) -> tuple[Download, list[str]]:
    """Return the folder whose entries are the students, and a remark where that is a guess."""
    levels = [download]  # each lone folder inside the one before
    while not (site := recognise(levels[-1], reading.layout)[0]) and len(levels[-1].tops) == 1:
        ((folder, entries),) = levels[-1].tops.items()
        if not inside(entries):
            break
        levels.append(_download(folder, inside(entries)))
    if site and reading.lone_folder != "student":
        return levels[-1], []
    entries = [entry for own in levels[-1].tops.values() for entry in own]
    is_class = holds_a_class(entries, reading.problems)
    if reading.lone_folder == "student" and len(download.tops) > 1:
        return _download("", (replace(e, parts=(download.folder, *e.parts)) for e in entries)), []
    if reading.lone_folder:
        as_class = levels[-1] if is_class else levels[:2][-1]
        return as_class if reading.lone_folder == "class" else download, []
    if not is_class and len(levels) > 1:
        return download, [
            f"The folder {levels[1].folder} was taken for one student's work. "
            "If it is the class, add --lone-folder class."
        ]
    if len(levels) > 1 or (not is_class and len(download.tops) > 1):
        return levels[-1], [
            f"The folder {levels[-1].folder} was taken for the class. "
            "If it is one student's, add --lone-folder student."
        ]
    return levels[-1], []


def _without_tables(download: Download, reading: Reading) -> tuple[Download, list[str]]:
    """Take out the tables that lie beside the students' work, such as their scores or a roster."""
    labelled = recognise(download, reading.layout)[1]
    tables = [
        top
        for top, (entry, *_) in download.tops.items()
        if entry.read and entry.parts == (top,) and TABLE_NAME.search(top) and top not in labelled
    ]
    rest = {top: own for top, own in download.tops.items() if top not in tables}
    return (replace(download, tops=rest), tables) if rest else (download, [])


def _earlier(
    work: Sequence[tuple[Label, Entry]], latest: Sequence[tuple[Label, Entry]]
) -> tuple[tuple[Entry, ...], ...]:
    """Return the hand-in as it was before each file that no longer counts was replaced."""
    replaced = {label for label, _ in work} - {label for label, _ in latest}
    versions = []
    for old in sorted(replaced, key=lambda label: (label.attempt, int(label.attachment or 0))):
        beside = latest if old.attachment else work
        same_attempt = [(label, entry) for label, entry in beside if label.attempt == old.attempt]
        others = [pair for pair in same_attempt if plain_name(pair[0].file) != plain_name(old.file)]
        versions.append(_files([*others, *(pair for pair in work if pair[0] == old)]))
    return tuple(reversed(versions))


def _latest(work: Sequence[tuple[Label, Entry]]) -> list[tuple[Label, Entry]]:
    """Return the last attempt. On Canvas, a file handed in again replaces the first one."""
    last = max(label.attempt for label, _ in work)
    work = [(label, entry) for label, entry in work if label.attempt == last]
    if not all(label.attachment for label, _ in work):
        return list(work)
    firsts = {label.file.lower() for label, _ in work}

    def original(label: Label) -> str:
        return plain_name(label.file) if plain_name(label.file) in firsts else label.file

    in_order = sorted((label for label, _ in work), key=lambda label: int(label.attachment))
    newest = {original(label): label for label in in_order}
    return [(label, entry) for label, entry in work if newest[original(label)] == label]


def _files(work: Sequence[tuple[Label, Entry]]) -> tuple[Entry, ...]:
    return tuple(
        replace(entry, parts=(entry.parts[0], label.file, *entry.parts[1:]))
        if label.file
        else entry
        for label, entry in work
        if entry.read and not label.receipt
    )


def _student(site: Site | None, work: Sequence[tuple[Label, Entry]]) -> Student:
    files = _files(work)
    label = max((label for label, _ in work), key=lambda label: int(label.attachment or 0))
    late = any(label.late for label, _ in work)
    if not (site and label.id):
        return Student(label.name, files)
    return Student(label.name or label.id, files, label.id, late, site, _feedback(site, label))


def _feedback(site: Site, label: Label) -> str:
    """Return the path at which the site's importer looks for the student's page.

    The importers split a name at `_` and look for numbers, so the student's name may add neither.
    """
    if "{attachment}" in site.feedback and not label.attachment:
        return ""
    name = re.sub(r"[^\w .,'-]|_", "", label.name.removesuffix(f"_{label.id}"))[:50].strip(" .-")
    if not name or name.isdigit():
        name = "student"
    return site.feedback.format(**vars(label) | {"name": name})


def _layout_remark(site: Site | None, without_id: Sequence[Student]) -> str:
    if not site:
        return f"Layout: {PLAIN}, with a file or folder for each student."
    if not without_id:
        return f"Layout: a {site.title} download."
    names = listed(student.name for student in without_id)
    return (
        f"Layout: a {site.title} download, with {counted(len(without_id), 'student')} "
        f"whose id is not given: {names}."
    )
