"""The folder of results, in which no crash mixes old with new and no edited file is lost.

New results are written to `unfinished/`. When they are complete, a record of their hashes is
written there too. From then on they are published: by this run or, if it dies, by the next one.
The record stays with the results, and tells the judge's files from the teacher's.
"""

import contextlib
import hashlib
import itertools
import json
import os
import shutil
import signal
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.files import blamed_on, check_writable, whole_file, write_files
from checker.base.places import RECORD, UNFINISHED, holds_results
from checker.base.text import listed

OWN = ".minejudge"  # the start of the name of every file that is about the other files
LOG = f"{OWN}.log"  # the hash of each file in `unfinished/`, written before the file
HIDDEN = ".kept"  # a folder for what only the judge reads
PAGES, SOURCES = "students", "sources"
TABLE, REVIEW, OPTIONS = "grades.csv", "review.csv", "assignment.txt"
CLASS_PAGE, FEEDBACK = "index.html", "feedback.zip"
DECIDED = "decided-{}.csv"  # a review.csv that the teacher filled in. It is theirs from then on


@dataclass(frozen=True)
class Record:
    graded: tuple[str, ...] = ()  # stands for the assignment, and starts with a problem's name
    hashes: Mapping[str, str] = field(default_factory=dict)  # by the file's relative path
    read: Mapping[str, str] = field(default_factory=dict)  # those of the edits that were taken up


@dataclass(frozen=True)
class Results:
    """An open folder of results, as it was when this run began."""

    out: Path
    force: bool
    record: Record
    read: Mapping[str, str]  # the hashes of the files that are there to be edited

    @property
    def draft(self) -> Path:
        return self.out / UNFINISHED

    def own_file(self, name: str) -> bytes | None:
        """Return an earlier file's content, if it is still what the judge wrote."""
        if name not in self.record.hashes or not (self.out / name).is_file():
            return None
        data = (self.out / name).read_bytes()
        return data if hashlib.sha256(data).hexdigest() == self.record.hashes[name] else None

    def names_in(self, folder: str) -> list[str]:
        return [name for name in self.record.hashes if name.startswith(f"{folder}/")]

    def refuse_damage(self, name: str) -> None:
        if not self.force:
            raise JudgeError(
                f"{self.out / name} is damaged, so the judge cannot tell what it wrote before: "
                "restore it, or add --force, which goes on without it and replaces typed marks"
            )

    def refuse_edits(self, names: Sequence[str]) -> None:
        """Raise JudgeError unless all of these files can be replaced with nothing lost."""
        known = {**self.record.hashes, **self.read}
        if not self.force and (edited := _edited(self.out, names, known)):
            raise JudgeError(
                f"{self.out / edited[0]} was edited, or is not the judge's: choose another --out, "
                "or add --force, which first keeps it in a zip, and also replaces typed marks"
            )
        check_writable((self.out / name for name in names), force=True)

    def write(self, name: str, data: bytes) -> None:
        """Write one file of the draft, so that it is known as the judge's even after a crash."""
        with blamed_on(self.draft), (self.draft / LOG).open("a", encoding="ascii") as log:
            log.write(f"{hashlib.sha256(data).hexdigest()}\n")
        write_files({self.draft / name: data})

    @contextlib.contextmanager
    def drafting(self, graded: tuple[str, ...]) -> Iterator[None]:
        """Publish all that is written meanwhile, or none of it.

        If `graded` is not the record's, the old results are first kept in a zip.
        """
        _clear(self.draft, self.out)
        write_files({self.draft / RECORD: b"{}"})
        try:
            yield
            hashes = {name: _hash(self.draft / name) for name in _files_in(self.draft)}
            self.refuse_edits(list(hashes))  # grading takes long enough to edit a file
        except JudgeError:
            _clear(self.draft, self.out)
            raise
        with _uninterrupted():
            record = json.dumps(vars(Record(graded, hashes, self.read)), indent=1)
            write_files({self.draft / RECORD: record.encode()})
            _publish(self.draft, self.out)


@contextlib.contextmanager
def open_results(out: Path, force: bool) -> Iterator[Results]:
    """Lock the folder, and finish what a run that was killed had begun to publish."""
    if out.exists() and not out.is_dir():
        raise JudgeError(f"{out} is not a folder")
    is_new = not out.exists()
    out.mkdir(parents=True, exist_ok=True)
    try:
        with _locked(out):
            if (out / UNFINISHED).is_dir() and (_record_in(out / UNFINISHED) or Record()).hashes:
                _publish(out / UNFINISHED, out)
            record = _record_in(out)
            editable = [REVIEW] if holds_results(out) else []
            if record is None or OPTIONS in record.hashes:  # any other is the teacher's own text
                editable.append(OPTIONS)
            read = {name: _hash(out / name) for name in editable if (out / name).is_file()}
            results = Results(out, force, record or Record(), read)
            if record is None:
                results.refuse_damage(RECORD)
            yield results
    finally:
        if is_new and not any(out.iterdir()):
            out.rmdir()


def check_apart(out: Path, handins: Path) -> None:
    """Refuse to write among the submissions, except in a folder that is the results' own."""
    out, handins = out.resolve(), handins.resolve()
    covers = out == handins or any(handins.is_relative_to(out / own) for own in (PAGES, UNFINISHED))
    if covers or (out.is_relative_to(handins) and _files_in(out) and not holds_results(out)):
        raise JudgeError(f"--out must not be {out}: it would write among the submissions")


def free_path(out: Path, form: str) -> Path:
    """Return the first path that is free, with a number in place of the form's `{}`."""
    return next(path for n in itertools.count(1) if not (path := out / form.format(n)).exists())


def _publish(draft: Path, out: Path) -> None:
    """Replace the old results with the draft. It can be run again from wherever it was stopped.

    All the old files go before a new one comes, and the table is the first to go and the last to
    come. So the folder never holds both, and holds a table only beside all of its pages.
    """
    old, new = _record_in(out) or Record(), _record_in(draft) or Record()
    known = {**old.hashes, **new.read}
    waiting = [name for name in new.hashes if (draft / name).exists()]
    arrived = new.hashes.keys() - waiting
    left = {name for name in old.hashes if name not in arrived and (out / name).is_file()}
    edited = _edited(out, waiting, known)
    if left and old.graded != new.graded:
        read = [name for name in new.read.keys() - arrived if (out / name).is_file()]
        kept = _keep(out, {*left, *edited, *read})
        note(f"the results of another class or problem were here, and are now in {kept}")
    elif edited:
        note(f"what you edited is kept in {_keep(out, edited)}: {listed(edited)}")

    teachers = {name for name in left if Path(name).match(DECIDED.format("*"))}
    outdated = left - teachers - {*_edited(out, left, known)} | {*edited}
    for name in sorted(outdated, key=lambda name: name != TABLE):
        (out / name).unlink()
        if name.startswith(f"{SOURCES}/"):
            with contextlib.suppress(OSError):  # only folders that are now empty go
                os.removedirs((out / name).parent)
    for name in sorted(waiting, key=lambda name: name == TABLE):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).replace(out / name)
    (draft / RECORD).replace(out / RECORD)
    _clear(draft, out)


def _clear(draft: Path, out: Path) -> None:
    """Remove the draft. Its files that the judge did not write are first kept in a zip."""
    if not os.path.lexists(draft):
        return
    names = _files_in(draft)
    if draft.is_symlink() or not draft.is_dir() or (names and not (draft / RECORD).exists()):
        raise JudgeError(f"{draft} is in the way, and is not the judge's")
    logged = set((draft / LOG).read_bytes().split()) if (draft / LOG).exists() else set()
    if edited := [name for name in names if _hash(draft / name).encode() not in logged]:
        kept = _keep(out, [f"{UNFINISHED}/{name}" for name in edited])
        note(f"what was left in {draft} is kept in {kept}")
    for name in names:  # while the record and the log are still there to vouch for them
        (draft / name).unlink()
    shutil.rmtree(draft)


def _keep(out: Path, names: Iterable[str]) -> Path:
    """Copy the files into a new zip, and return its path once it is safely on the disk."""
    path = free_path(out, "earlier-{}.zip")
    with whole_file(path) as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name in sorted(names):
                archive.write(out / name, name)
        file.flush()
        os.fsync(file.fileno())
    return path


def _edited(out: Path, names: Iterable[str], known: Mapping[str, str]) -> list[str]:
    """Return the named files that hold something which the judge has neither written nor read.

    An empty file, which is what a power cut leaves, holds nothing to lose.
    """
    paths = {name: out / name for name in names if not name.startswith(f"{HIDDEN}/")}
    filled = (name for name, path in paths.items() if path.is_file() and path.stat().st_size)
    return [name for name in filled if _hash(paths[name]) != known.get(name)]


def _record_in(folder: Path) -> Record | None:
    """Return the folder's record. It is empty if there is none, and None if it is damaged."""
    try:
        record = json.loads((folder / RECORD).read_bytes()) or vars(Record())
        hashes = dict(record["hashes"])
        if any(name.startswith("/") or ".." in name.split("/") for name in hashes):
            return None
        return Record(tuple(record["graded"]), hashes, dict(record.get("read", {})))
    except FileNotFoundError:
        return Record()
    except (ValueError, TypeError, KeyError):
        return None


def _files_in(folder: Path) -> list[str]:
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(OWN))
    return sorted(path.relative_to(folder).as_posix() for path in files)


def _hash(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 16):
            digest.update(block)
    return digest.hexdigest()


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    import fcntl  # only here: Windows has none, and must still print this command's help

    handle = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise JudgeError(f"another judge is writing to {folder}") from None
        except OSError:
            pass  # some network disks have no locks
        yield
    finally:
        os.close(handle)


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    before = signal.pthread_sigmask(
        signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    )
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
