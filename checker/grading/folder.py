"""The folder of results. New results replace the old only once they are complete.

A list of hashes tells the files that the judge wrote from files that the teacher made or edited.
"""

import contextlib
import fcntl
import hashlib
import itertools
import json
import os
import shutil
import signal
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.files import check_writable, write_files

RECORD = ".minejudge.json"
UNFINISHED = "unfinished"
PAGES = "students"


def holds_results(folder: Path) -> bool:
    return any(os.path.exists(folder / place / RECORD) for place in (".", UNFINISHED))


def check_apart(out: Path, handins: Path) -> None:
    """The results may have a folder of their own among the submissions, and no more."""
    out, handins = out.resolve(), handins.resolve()
    covers = out == handins or any(handins.is_relative_to(out / own) for own in (PAGES, UNFINISHED))
    is_a_student = out.is_relative_to(handins) and out.exists() and not holds_results(out)
    if covers or is_a_student:
        raise JudgeError(f"--out must not be {out}: it would write among the submissions")


@contextlib.contextmanager
def results_folder(
    out: Path, names: Sequence[str], graded: list[str], force: bool
) -> Iterator[Path]:
    """Yield the folder in which to write the named files. They move to `out` at the end.

    `graded` tells a class graded again from another one, whose results are then kept in a zip.
    """
    if out.exists() and not out.is_dir():
        raise JudgeError(f"{out} is not a folder")
    out.mkdir(parents=True, exist_ok=True)
    with _locked(out):
        draft = out / UNFINISHED
        _check_targets(out, names, force)
        if os.path.lexists(draft) and not (draft / RECORD).exists():
            raise JudgeError(f"{draft} is in the way, and is not the judge's")
        shutil.rmtree(draft, ignore_errors=True)
        write_files({draft / RECORD: b"{}"})
        (draft / PAGES).mkdir()
        yield draft
        _check_targets(out, names, force)  # grading takes long enough to edit a file
        with _uninterrupted():
            _publish(draft, out, names, graded)


def _check_targets(out: Path, names: Sequence[str], force: bool) -> None:
    _, ours = _earlier(out)
    for name in names:
        if name not in ours and (out / name).is_file() and not force:
            raise JudgeError(
                f"{out / name} was edited, or is not the judge's: choose another --out, "
                "or add --force"
            )
    check_writable((out / name for name in names), force=True)


def _publish(draft: Path, out: Path, names: Sequence[str], graded: list[str]) -> None:
    graded_before, ours = _earlier(out)
    if ours and graded_before != graded:
        note(
            f"the results of another class or problem were here, and are now in {_keep(out, ours)}"
        )
    record = {"graded": graded, "hashes": {name: _hash(draft / name) for name in names}}
    (out / PAGES).mkdir(exist_ok=True)
    for name in names:
        (draft / name).replace(out / name)
    for name in ours - set(names):
        (out / name).unlink()
    write_files({out / RECORD: json.dumps(record, indent=1).encode()})
    shutil.rmtree(draft)


def _keep(out: Path, names: set[str]) -> Path:
    path = next(p for n in itertools.count(1) if not (p := out / f"earlier-{n}.zip").exists())
    with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED) as archive:
        for name in sorted(names):
            archive.write(out / name, name)
    return path


def _earlier(out: Path) -> tuple[object, set[str]]:
    """What was graded last, and those of its files that are still as the judge wrote them."""
    try:
        record = json.loads((out / RECORD).read_bytes())
        graded, hashes = record["graded"], dict(record["hashes"])
    except (OSError, ValueError, TypeError, KeyError):
        return None, set()
    inside = (name for name in hashes if (out / name).resolve().is_relative_to(out.resolve()))
    return graded, {n for n in inside if (out / n).is_file() and _hash(out / n) == hashes[n]}


def _hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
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
