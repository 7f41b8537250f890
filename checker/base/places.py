"""Where the bundle's files are, and where the judge keeps its builds and results."""

import functools
import os
import sys
import tempfile
from pathlib import Path

from checker.base.errors import JudgeError

PACKAGE = Path(__file__).resolve().parent.parent

# An installed copy carries problems/, solutions/ and testdata/ inside the package.
BUNDLE = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parent
HANDOUT_FILES = PACKAGE / "export" / "handout_files"

RECORD = ".minejudge.json"  # marks a folder of results
UNFINISHED = "unfinished"  # the folder in it where new results are written first
ROOM_FOR_BYTECODE = 64 << 20  # bytes; several times what it takes


def holds_results(folder: Path) -> bool:
    return any(os.path.exists(folder / place / RECORD) for place in (".", UNFINISHED))


def refuse_windows() -> None:
    """Raise JudgeError on Windows, where the judge can neither build nor run a program."""
    if sys.platform == "win32":
        raise JudgeError("programs cannot be run on Windows itself: use WSL (wsl --install)")


@functools.cache
def cache_folder() -> Path:
    """Return the user's cache folder or, where that cannot be written, a private temporary one."""
    refuse_windows()
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    choices = [Path(base, "minejudge"), Path(tempfile.gettempdir(), f"minejudge-{os.getuid()}")]
    for folder in filter(Path.is_absolute, choices):
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError:
            continue
        # Programs are run from here, so a folder that someone else made will not do.
        if folder.lstat().st_uid == os.getuid() and os.access(folder, os.W_OK):
            return folder.resolve()
    raise JudgeError(f"cannot write builds to {choices[0]}: set XDG_CACHE_HOME to your own folder")


def bytecode_folder() -> Path | None:
    """Return where Python may keep compiled modules, or None if there is no safe place.

    Python does not notice when it writes only part of one, and then fails on it ever after.
    """
    try:
        cache = cache_folder()
    except JudgeError:
        return None
    import resource  # Windows lacks it, and has no cache

    disk = os.statvfs(cache)
    has_room = disk.f_bavail * disk.f_frsize > ROOM_FOR_BYTECODE
    any_size = resource.getrlimit(resource.RLIMIT_FSIZE)[0] == resource.RLIM_INFINITY
    return cache / "bytecode" if has_room and any_size else None
