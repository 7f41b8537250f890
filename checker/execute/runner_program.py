"""Compiles the C runner, and asks it what this system lets it do."""

import functools
import hashlib
import os
import subprocess
import tempfile
import threading
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.languages import C, find_tool, static_flags, tool_identity
from checker.base.places import PACKAGE, cache_folder, refuse_windows
from checker.base.text import keep_bytes
from checker.execute.cache import cached
from checker.execute.disk import check_room
from checker.execute.inherited import lift_soft_limits, with_unusual_limits

PLAIN_POSIX = "MINEJUDGE_PLAIN_POSIX"  # set this variable to do without Linux's own pieces

_building = threading.Lock()  # so that workers that start together compile it once


def runner_program() -> Path:
    """Return the runner's path. It is compiled first if the cache holds no whole copy."""
    refuse_windows()
    lift_soft_limits()
    flags = ["-O2", "-DPLAIN_POSIX"] if os.environ.get(PLAIN_POSIX) else ["-O2"]
    with _building:
        ingredients = (tool_identity(C), flags, _sources())
        return cached(ingredients, functools.partial(_compile, flags)) / "runner"


@functools.cache
def probe(runner: Path) -> subprocess.CompletedProcess[bytes]:
    """Have the runner print the pieces of Linux that it lacks. It fails if it has no sandbox."""
    words = [str(runner), "-P", str(cache_folder()), tempfile.gettempdir()]
    return subprocess.run(words, capture_output=True, check=False)


@functools.cache
def _sources() -> dict[str, str]:
    files = sorted((PACKAGE / "runner").glob("*.[ch]"))
    return {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


def _compile(flags: list[str], folder: Path) -> None:
    sources = [PACKAGE / "runner" / name for name in _sources() if name.endswith(".c")]
    search = f"{os.environ.get('PATH', '')}:{os.defpath}"
    made = subprocess.run(
        [find_tool(C), *flags, *static_flags(), "-o", folder / "runner", *sources],
        env={**os.environ, "PATH": search, "TMPDIR": str(folder)},
        capture_output=True,
        check=False,
    )
    if made.returncode != 0:
        check_room(folder)
        cause = " ".join(keep_bytes(made.stderr).split("\n")[:3]).strip()
        message = f"{find_tool(C)} cannot compile the judge's runner: {cause}"
        raise JudgeError(with_unusual_limits(message))
