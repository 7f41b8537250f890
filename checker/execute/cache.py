"""Folders of built programs, named by a hash of everything that went into them."""

import contextlib
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from checker.base.places import cache_folder

KEPT_DAYS = 7


def cached(ingredients: object, fill: Callable[[Path], None]) -> Path:
    """Return the folder for these ingredients, calling `fill` to make it if there is none.

    It appears by a rename, so judges that run at once never see half a build.
    """
    folder = cache_folder() / hashlib.sha256(ascii(ingredients).encode()).hexdigest()[:32]
    if not folder.is_dir():
        _remove_unused()
        draft = Path(tempfile.mkdtemp(prefix="draft-", dir=cache_folder()))
        try:
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # otherwise another judge has just built the same
                    raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    os.utime(folder)
    return folder


def _remove_unused() -> None:
    oldest = time.time() - KEPT_DAYS * 24 * 3600
    for folder in cache_folder().iterdir():
        with contextlib.suppress(OSError):
            if folder.stat().st_mtime < oldest:
                shutil.rmtree(folder)
