"""The folder of results. New results replace the old only once they are complete.

A list of hashes tells the files that the judge wrote from files that the teacher made or edited.
"""

import contextlib
import fcntl
import hashlib
import json
import os
import shutil
import signal
from collections.abc import Iterator, Sequence
from pathlib import Path

from checker.errors import JudgeError
from checker.files import check_writable, write_files

HASHES = ".minejudge-files.json"
UNFINISHED = "unfinished"


@contextlib.contextmanager
def results_folder(out: Path, names: Sequence[str], force: bool) -> Iterator[Path]:
    """Yield the folder in which to write the named files. They move to `out` at the end."""
    if out.exists() and not out.is_dir():
        raise JudgeError(f"{out} is not a folder")
    out.mkdir(parents=True, exist_ok=True)
    with _locked(out):
        draft = out / UNFINISHED
        _check_targets(out, names, force)
        if os.path.lexists(draft) and not (draft / HASHES).exists():
            raise JudgeError(f"{draft} is in the way, and is not the judge's")
        shutil.rmtree(draft, ignore_errors=True)
        write_files({draft / HASHES: b"{}"})
        for name in names:
            (draft / name).parent.mkdir(exist_ok=True)
        yield draft
        _check_targets(out, names, force)  # grading takes long enough to edit a file
        with _uninterrupted():
            _publish(draft, out, names)


def _check_targets(out: Path, names: Sequence[str], force: bool) -> None:
    ours = _unchanged(out)
    for name in names:
        if name not in ours and (out / name).is_file() and not force:
            raise JudgeError(
                f"{out / name} was edited, or is not the judge's: choose another --out, "
                "or add --force"
            )
    check_writable((out / name for name in names), force=True)


def _publish(draft: Path, out: Path, names: Sequence[str]) -> None:
    stale = _unchanged(out) - set(names)
    hashes = {name: _hash(draft / name) for name in names}
    for name in names:
        (out / name).parent.mkdir(exist_ok=True)
        (draft / name).replace(out / name)
    for name in stale:
        (out / name).unlink()
    write_files({out / HASHES: json.dumps(hashes, indent=1).encode()})
    shutil.rmtree(draft)


def _unchanged(out: Path) -> set[str]:
    try:
        hashes = dict(json.loads((out / HASHES).read_bytes()))
    except (OSError, ValueError, TypeError):
        return set()
    inside = (name for name in hashes if out.resolve() in (out / name).resolve().parents)
    return {name for name in inside if (out / name).is_file() and _hash(out / name) == hashes[name]}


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
