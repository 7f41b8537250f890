"""Calls a problem's CHECKER in a process of its own, which ends itself if a call takes too long.

A thread could not be stopped, and one that is stuck in a regular expression holds up all others.
The process is a fork, so CHECKER sees whatever problem.py remembered while it made the cases.
"""

import contextlib
import gc
import itertools
import os
import pickle
import signal
import sys
import weakref
from typing import NoReturn

from checker.base.errors import JudgeError
from checker.problem.definitions import Definitions

CHECKER_SECONDS = 10.0  # of CPU time for one output
WAITING_FACTOR = 3  # times that, on the clock

OpenFiles = set[tuple[int, int]]  # each descriptor with its inode, as a number may be used again


class CheckerProcess:
    """Stands for CHECKER. It forks at the first call, and again after a new case or a failure."""

    def __init__(self, code: Definitions) -> None:
        self.code = code
        self.own = _open_files()  # what problem.py has just opened, such as a log
        self.fork: _Fork | None = None

    def __call__(self, given: str, output: str, answer: str) -> str | None:
        with self.code.checking:
            fork, self.fork = self.fork, None  # until it has replied
            if not fork or self.code.made_a_case.is_set():
                self.code.made_a_case.clear()
                fork = _Fork(self.code, self.own)
            try:
                pickle.dump((given, output, answer), fork.requests)
                fork.requests.flush()
                reply: str | JudgeError | None = pickle.load(fork.replies)
            except (EOFError, BrokenPipeError, pickle.UnpicklingError):
                is_late = fork.end() in (-signal.SIGPROF, -signal.SIGALRM)
                cause = f"gave no answer in {CHECKER_SECONDS:g} s" if is_late else "crashed"
                raise JudgeError(f"{self.code.path}: CHECKER {cause}") from None
            self.fork = fork
        if isinstance(reply, JudgeError):
            raise reply
        return reply


class _Fork:
    """A copy of this process that answers requests. It ends when this object does."""

    def __init__(self, code: Definitions, own: OpenFiles) -> None:
        (asked, asking), (hearing, telling) = os.pipe(), os.pipe()
        if not (pid := os.fork()):
            _serve(code, own, asked, telling)
        os.close(asked)
        os.close(telling)
        self.requests, self.replies = pipes = os.fdopen(asking, "wb"), os.fdopen(hearing, "rb")

        def end() -> int:
            os.kill(pid, signal.SIGKILL)
            with contextlib.suppress(OSError):
                os.killpg(pid, signal.SIGKILL)  # whatever CHECKER started
            for pipe in pipes:
                with contextlib.suppress(BrokenPipeError):
                    pipe.close()
            return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

        self.end = weakref.finalize(self, end)


def _open_files() -> OpenFiles:
    found = set()
    for descriptor in range(3, 256):
        with contextlib.suppress(OSError):
            found.add((descriptor, os.fstat(descriptor).st_ino))
    return found


def _serve(code: Definitions, own: OpenFiles, asked: int, telling: int) -> NoReturn:
    """Let go of all that is the judge's, and answer each request. Either timer ends the process."""
    try:
        gc.freeze()  # collecting the judge's objects would remove its temporary folders
        os.setsid()
        for number in (signal.SIGPROF, signal.SIGALRM, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)
        os.dup2(2, 1)
        kept = {2, asked, telling, *(descriptor for descriptor, _ in own & _open_files())}
        for low, high in itertools.pairwise([*sorted(kept), os.sysconf("SC_OPEN_MAX")]):
            os.closerange(max(low, 2) + 1, high)
        # Another thread may have held the lock of either stream, and is not here to release it.
        sys.stdout = sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace")
        requests, replies = os.fdopen(asked, "rb"), os.fdopen(telling, "wb")
        while texts := pickle.load(requests):
            signal.setitimer(signal.ITIMER_PROF, CHECKER_SECONDS)
            signal.setitimer(signal.ITIMER_REAL, CHECKER_SECONDS * WAITING_FACTOR)
            try:
                reply: object = code.call_checker(*texts)
            except JudgeError as error:
                reply = error
            signal.setitimer(signal.ITIMER_REAL, 0)
            pickle.dump(reply, replies)
            replies.flush()
    finally:
        os._exit(0)
