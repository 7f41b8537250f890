"""Folders of built programs, named by a hash of everything that went into them.

Each folder has a list of its files with their sizes, modes and times. A folder that no longer
matches its list is damaged, and is built again.
"""

import contextlib
import functools
import hashlib
import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.places import cache_folder
from checker.execute.disk import naming_full_disk

KEPT_DAYS = 7
CONTENTS = ".minejudge-contents"


def cached(ingredients: object, fill: Callable[[Path], None]) -> Path:
    """Return the folder for these ingredients, calling `fill` to make it unless it is whole."""
    folder = entry_for(ingredients)
    try:
        with naming_full_disk(folder):
            if not edition_of(folder):
                _remove_unused(folder.parent)
                _make(folder, fill)
            os.utime(folder)
    except FileNotFoundError as error:
        if not Path(error.filename or "").is_relative_to(folder.parent):
            raise
        raise JudgeError(f"the cache, {folder.parent}, was deleted during a build") from error
    return folder


def entry_for(ingredients: object) -> Path:
    return cache_folder() / digest(ingredients)


def digest(*parts: object) -> str:
    """Return a key for these values. Folders of results store some, so it must stay the same."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def is_entry(folder: Path) -> bool:
    """Tell whether this is a path that `cached` returns, as a draft's is not."""
    return folder.parent == cache_folder() and bool(re.fullmatch("[0-9a-f]{32}", folder.name))


def edition_of(folder: Path) -> int | None:
    """Return a number that changes if the entry is built again, or None if it is not whole."""
    try:
        files = json.loads((folder / CONTENTS).read_bytes())
        if files == {name: _describe(folder / name) for name in files}:
            return (folder / CONTENTS).stat().st_ctime_ns
    except (OSError, ValueError, TypeError):
        pass
    return None


def _describe(file: Path) -> list[int]:
    status = file.lstat()
    return [status.st_size, status.st_mode, status.st_mtime_ns]


def _make(folder: Path, fill: Callable[[Path], None]) -> None:
    """Fill a draft and rename it, so that judges that run at once never see half a build."""
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it may have been deleted
    draft = Path(tempfile.mkdtemp(prefix="draft-", dir=folder.parent))
    try:
        fill(draft)
        (draft / CONTENTS).unlink(missing_ok=True)
        made = (path for path in draft.rglob("*") if not path.is_dir())
        files = {str(path.relative_to(draft)): _describe(path) for path in made}
        (draft / CONTENTS).write_text(json.dumps(files))
        if folder.exists() and not edition_of(folder):
            discard(folder)
        try:
            draft.rename(folder)
        except OSError:
            if not edition_of(folder):  # otherwise another judge has just built the same
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def discard(folder: Path) -> None:
    """Take an entry away in one step, and then delete it."""
    with (
        tempfile.TemporaryDirectory(prefix="draft-", dir=folder.parent) as aside,
        contextlib.suppress(FileNotFoundError),
    ):
        folder.rename(Path(aside, folder.name))


@functools.cache
def _remove_unused(cache: Path) -> None:
    """Delete the entries that have lain unused. It looks at every one, so it runs only once."""
    oldest = time.time() - KEPT_DAYS * 24 * 3600
    for folder in cache.glob("*"):
        with contextlib.suppress(OSError):
            if folder.stat().st_mtime < oldest:
                shutil.rmtree(folder)
