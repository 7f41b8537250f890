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
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.files import blamed_on, check_writable, whole_file, write_files
from checker.base.places import RECORD, UNFINISHED, holds_results
from checker.base.text import listed

OWN = ".minejudge"  # the start of the name of every file that is only for the judge
LOG = f"{OWN}.log"  # the hash of each file in `unfinished/`, written before the file
PAGES = "students"
SOURCES = "sources"
TABLE = "grades.csv"


@dataclass(frozen=True)
class _Record:
    graded: object = None  # the problem and the download
    hashes: Mapping[str, str] = field(default_factory=dict)  # by the file's relative path
    notes: Mapping[str, Any] = field(default_factory=dict)


@dataclass
class Memory:
    """What one run tells the next. `results_folder` fills in `before`, and stores `after`."""

    out: Path
    teachers: Path | None = None  # a file that is the teacher's from now on, whoever wrote it
    hashes: Mapping[str, str] = field(default_factory=dict)  # of the judge's files that are there
    is_same_class: bool = False
    before: Mapping[str, Any] = field(default_factory=dict)
    after: dict[str, Any] = field(default_factory=dict)
    staying: dict[str, str] = field(default_factory=dict)  # the hashes of files not written again

    def own_file(self, name: str) -> bytes | None:
        """Return an earlier file's content, if it is still what the judge wrote."""
        if name not in self.hashes or not (self.out / name).is_file():
            return None
        data = (self.out / name).read_bytes()
        return data if hashlib.sha256(data).hexdigest() == self.hashes[name] else None

    def let_stay(self, name: str, data: bytes) -> bool:
        """Make an earlier file part of the new results, if it has this content."""
        if stays := self.is_same_class and self.own_file(name) == data:
            self.staying[name] = self.hashes[name]
        return stays


def check_apart(out: Path, handins: Path) -> None:
    """Refuse to write among the submissions, except in a folder that is the results' own."""
    out, handins = out.resolve(), handins.resolve()
    covers = out == handins or any(handins.is_relative_to(out / own) for own in (PAGES, UNFINISHED))
    has_work = out.is_relative_to(handins) and (out.is_file() or bool(_files_in(out)))
    if covers or (has_work and not holds_results(out)):
        raise JudgeError(f"--out must not be {out}: it would write among the submissions")


@contextlib.contextmanager
def results_folder(
    out: Path, names: Sequence[str], graded: list[str], force: bool, memory: Memory | None = None
) -> Iterator[Path]:
    """Yield the folder in which to write results. They move to `out` at the end.

    `names` are the files that are known beforehand. `graded` tells a class that is graded again
    from another one, whose results are first kept in a zip.
    """
    if out.exists() and not out.is_dir():
        raise JudgeError(f"{out} is not a folder")
    out.mkdir(parents=True, exist_ok=True)
    with _locked(out):
        draft = out / UNFINISHED
        if _record_in(draft).hashes:
            _publish(draft, out)
        memory = memory or Memory(out)
        old = _without(memory.teachers, out)
        memory.hashes, memory.before = old.hashes, old.notes
        memory.is_same_class = old.graded == graded
        sources = [name for name in old.hashes if name.startswith(f"{SOURCES}/")]
        _check_targets(out, [*names, *sources], force)
        _clear(draft, out)
        write_files({draft / RECORD: b"{}"})
        (draft / PAGES).mkdir()
        yield draft
        hashes = memory.staying | {name: _hash(draft / name) for name in _files_in(draft)}
        _log(draft, hashes.values())
        _check_targets(out, list(hashes), force)  # grading takes long enough to edit a file
        with _uninterrupted():
            _write_record(draft, _Record(graded, hashes, memory.after))
            _publish(draft, out)


def write_result(draft: Path, name: str, data: bytes) -> None:
    """Write one file of the results, so that it is known as the judge's even after a crash."""
    _log(draft, [hashlib.sha256(data).hexdigest()])
    write_files({draft / name: data})


def _without(teachers: Path | None, out: Path) -> _Record:
    """Take the teacher's file off the folder's record, so that no run removes it."""
    record = _record_in(out)
    if not (teachers and teachers.resolve().is_relative_to(out.resolve())):
        return record
    name = teachers.resolve().relative_to(out.resolve()).as_posix()
    if name in record.hashes:
        record = replace(record, hashes={n: h for n, h in record.hashes.items() if n != name})
        _write_record(out, record)
    return record


def _write_record(folder: Path, record: _Record) -> None:
    write_files({folder / RECORD: json.dumps(vars(record), indent=1).encode()})


def _log(draft: Path, hashes: Iterable[str]) -> None:
    with blamed_on(draft), (draft / LOG).open("a", encoding="ascii") as log:
        log.write("".join(f"{digest}\n" for digest in hashes))


def _check_targets(out: Path, names: Sequence[str], force: bool) -> None:
    if not force and (edited := _edited(out, names, _record_in(out))):
        raise JudgeError(
            f"{out / edited[0]} was edited, or is not the judge's: choose another --out, "
            "or add --force, which first keeps it in a zip"
        )
    check_writable((out / name for name in names), force=True)


def _publish(draft: Path, out: Path) -> None:
    """Replace the old results with the draft. It can be run again from wherever it was stopped.

    All the old files go before a new one comes, and the table is the first to go and the last to
    come. So the folder never holds both, and holds a table only beside all of its pages.
    """
    old, new = _record_in(out), _record_in(draft)
    waiting = [name for name in new.hashes if (draft / name).exists()]
    arrived = new.hashes.keys() - waiting
    left = [name for name in old.hashes if name not in arrived and (out / name).is_file()]
    edited = _edited(out, waiting, old)
    if left and old.graded != new.graded:
        kept = _keep(out, {*left, *edited})
        note(f"the results of another class or problem were here, and are now in {kept}")
    elif edited:
        note(f"what you edited is kept in {_keep(out, edited)}: {listed(edited)}")

    outdated = {*left} - {*_edited(out, left, old)} | {*edited}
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
    path = next(p for n in itertools.count(1) if not (p := out / f"earlier-{n}.zip").exists())
    with whole_file(path) as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name in sorted(names):
                archive.write(out / name, name)
        file.flush()
        os.fsync(file.fileno())
    return path


def _edited(out: Path, names: Iterable[str], record: _Record) -> list[str]:
    """Return the named files that hold something other than what the judge wrote.

    An empty file, which is what a power cut leaves, holds nothing to lose.
    """
    written = (name for name in names if (out / name).is_file() and (out / name).stat().st_size)
    return [name for name in written if _hash(out / name) != record.hashes.get(name)]


def _record_in(folder: Path) -> _Record:
    """Return the folder's record, which is empty if it is missing or damaged."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        hashes, real = dict(record["hashes"]), folder.resolve()
        inside = (name for name in hashes if (real / name).resolve().is_relative_to(real))
        notes = dict(record.get("notes", {}))
        return _Record(record["graded"], {name: hashes[name] for name in inside}, notes)
    except (OSError, ValueError, TypeError, KeyError):
        return _Record()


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
