"""Calls a problem's CHECKER in a process of its own, which ends itself if a call takes too long.

A thread could not be stopped, and one that is stuck in a regular expression holds up all others.
"""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import weakref
from pathlib import Path

from checker.base.errors import JudgeError
from checker.problem.definitions import import_definitions

CHECKER_SECONDS = 10.0  # of CPU time for one output
WAITING_FACTOR = 3  # times that, on the clock
SERVE = (
    f"import sys; sys.path[:] = sys.argv[3:]; import {__name__} as own; own.serve(*sys.argv[1:3])"
)


class CheckerProcess:
    """Stands for CHECKER. The process starts at the first call, and again after it has ended."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.lock = folder, threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None

    def __call__(self, given: str, output: str, answer: str) -> str | None:
        with self.lock:
            process = self.process or self._start()
            assert process.stdin and process.stdout
            self.process = None  # until it has replied
            try:
                pickle.dump((given, output, answer), process.stdin)
                process.stdin.flush()
                reply: str | JudgeError | None = pickle.load(process.stdout)
            except (EOFError, BrokenPipeError, pickle.UnpicklingError):
                is_late = -process.wait() in (signal.SIGPROF, signal.SIGALRM)
                cause = f"gave no answer in {CHECKER_SECONDS:g} s" if is_late else "crashed"
                raise JudgeError(f"{self.folder / 'problem.py'}: CHECKER {cause}") from None
            self.process = process
        if isinstance(reply, JudgeError):
            raise reply
        return reply

    def _start(self) -> subprocess.Popen[bytes]:
        words = [sys.executable, "-B", "-c", SERVE, str(self.folder), str(CHECKER_SECONDS)]
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            [*words, *sys.path], stdin=pipe, stdout=pipe, start_new_session=True
        )
        weakref.finalize(self, _end, process)
        return process


def _end(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(BrokenPipeError), process:
        process.kill()


def serve(folder: str, seconds: str) -> None:
    """Answer each request on standard input. Either timer's signal ends this process."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    code = import_definitions(Path(folder))
    with contextlib.suppress(EOFError, BrokenPipeError):
        while texts := pickle.load(sys.stdin.buffer):
            signal.setitimer(signal.ITIMER_PROF, float(seconds))
            signal.setitimer(signal.ITIMER_REAL, float(seconds) * WAITING_FACTOR)
            try:
                reply: object = code.checker(*texts)
            except JudgeError as error:
                reply = error
            signal.setitimer(signal.ITIMER_REAL, 0)
            pickle.dump(reply, replies)
            replies.flush()
