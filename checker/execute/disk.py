"""Tells when a disk that the judge works on is full, and says which."""

import contextlib
import errno
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.places import cache_folder
from checker.base.records import MIB

# A compiler that finds the disk full deletes what it wrote, so "nearly full" must count too.
LEAST_FREE_BYTES = 32 * MIB
TRIAL_BYTES = MIB // 16


def full_disk(folder: Path) -> JudgeError:
    """Return the error for a full disk under the cache, or else under the temporary folder."""
    if folder.is_relative_to(cache_folder()):
        place, variable = f"the cache, {cache_folder()},", "XDG_CACHE_HOME"
    else:
        place, variable = f"the temporary folder, {tempfile.gettempdir()},", "TMPDIR"
    return JudgeError(
        f"the disk that holds {place} is full or nearly so: "
        f"free some space, or set {variable} to a folder on another disk"
    )


@contextlib.contextmanager
def naming_full_disk(folder: Path) -> Iterator[None]:
    """Turn a write that fails for want of space into an error that names this folder's disk."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise full_disk(folder) from error
        raise


def check_room(folder: Path) -> None:
    """Raise JudgeError if the folder's disk is nearly full. Only a trial write shows a quota."""
    usage = shutil.disk_usage(folder)
    if usage.total and usage.free < LEAST_FREE_BYTES:
        raise full_disk(folder)
    with naming_full_disk(folder), tempfile.TemporaryFile(dir=folder) as trial:
        trial.write(bytes(TRIAL_BYTES))
