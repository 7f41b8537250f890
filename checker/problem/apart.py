"""Calls a problem's own code, which may neither print into a report nor choose the exit status."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TextIO

from checker.base.errors import JudgeError

_lock = threading.Lock()
_inside: list[int] = []  # the threads that are running a problem's code


def call_problem_code(path: Path, function: Callable[..., Any], *arguments: object) -> Any:
    """Call a function of the file at `path`. What it prints goes to stderr."""
    try:
        with _prints_diverted():
            return function(*arguments)
    except SystemExit:
        raise exited(path) from None


def exited(path: Path) -> JudgeError:
    return JudgeError(f"{path} must not exit: return a value, or raise ValueError")


class _Switch:
    """Stands in for stdout. It is stderr to a problem's code, and stdout to other threads."""

    def __init__(self, stdout: TextIO) -> None:
        self.stdout = stdout

    def __getattr__(self, name: str) -> object:
        return getattr(sys.stderr if threading.get_ident() in _inside else self.stdout, name)


_switch = _Switch(sys.stdout)


@contextlib.contextmanager
def _prints_diverted() -> Iterator[None]:
    """Keep the switch in place until the last thread leaves.

    With contextlib.redirect_stdout, threads that overlap would put back each other's streams.
    """
    with _lock:
        if not _inside:
            _switch.stdout, sys.stdout = sys.stdout, _switch
        _inside.append(threading.get_ident())
    try:
        yield
    finally:
        with _lock:
            _inside.remove(threading.get_ident())
            if not _inside:
                sys.stdout = _switch.stdout
