"""Calls a problem's CHECKER in a process of its own, which ends itself if a call takes too long.

A thread could not be stopped, and one that is stuck in a regular expression holds up all others.
The process is a new Python, because a fork of one with threads can deadlock. It imports problem.py
again, and is sent what that has stored in its variables since, such as notes on the cases it made.
"""

import contextlib
import importlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import weakref
from pathlib import Path

from checker.base.errors import JudgeError
from checker.problem.definitions import Definitions, import_definitions

CHECKER_SECONDS = 10.0  # of CPU time for one output
WAITING_FACTOR = 3  # times that, on the clock
START = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import serve; serve(sys.argv[1])"

Stored = set[tuple[str, str, bytes]]  # each variable: its module, its name and its pickle


class CheckerProcess:
    """Stands for CHECKER. Make it as soon as problem.py is imported.

    The process starts at the first call, and again after a failure.
    """

    def __init__(self, code: Definitions) -> None:
        self.code = code
        self.lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None
        self.at_import = self.sent = _stored(code)

    def __call__(self, given: str, output: str, answer: str) -> str | None:
        with self.lock:
            known = self.sent if self.process else self.at_import
            if self.code.made_a_case.is_set():
                self.code.made_a_case.clear()
                self.sent = _stored(self.code)
            process, self.process = self.process or self._start(), None  # until it has replied
            assert process.stdin and process.stdout
            try:
                request = self.sent - known, CHECKER_SECONDS, (given, output, answer)
                pickle.dump(request, process.stdin)
                process.stdin.flush()
                reply: str | JudgeError | None = pickle.load(process.stdout)
            except (EOFError, BrokenPipeError, pickle.UnpicklingError):
                is_late = _end(process) in (-signal.SIGPROF, -signal.SIGALRM)
                cause = f"gave no answer in {CHECKER_SECONDS:g} s" if is_late else "crashed"
                raise JudgeError(f"{self.code.path}: CHECKER {cause}") from None
            self.process = process
        if isinstance(reply, JudgeError):
            raise reply
        return reply

    def _start(self) -> subprocess.Popen[bytes]:
        bytecode = f"-Xpycache_prefix={sys.pycache_prefix}" if sys.pycache_prefix else "-B"
        process = subprocess.Popen(
            [sys.executable, bytecode, "-c", START, self.code.path.parent, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        weakref.finalize(self, _end, process)
        return process


def _end(process: subprocess.Popen[bytes]) -> int:
    """End the process and whatever CHECKER started, and return its exit status."""
    if process.returncode is None:
        with contextlib.suppress(OSError), process:
            os.killpg(process.pid, signal.SIGKILL)
    return process.wait()


def _stored(code: Definitions) -> Stored:
    """Return the data in the variables of the folder's modules, as far as it can be copied."""
    stored = set()
    for module in [name for name in [*sys.modules] if name.startswith(code.names["__package__"])]:
        for name, value in [*vars(sys.modules[module]).items()]:
            if not (name.startswith("__") or callable(value)):
                with contextlib.suppress(Exception):  # such as an open file
                    stored.add((module, name, pickle.dumps(value)))
    return stored


def serve(folder: str) -> None:
    """Be the process. Whatever ends it, the judge says so in one line."""
    try:
        _answer_requests(Path(folder))
    finally:
        os._exit(0)


def _answer_requests(folder: Path) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    for number in (signal.SIGPROF, signal.SIGALRM):  # either timer ends the process
        signal.signal(number, signal.SIG_DFL)
    code = import_definitions(folder)
    while True:
        stored, seconds, texts = pickle.load(requests)
        for module, name, value in stored:
            setattr(importlib.import_module(module), name, pickle.loads(value))
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_REAL, seconds * WAITING_FACTOR)
        try:
            reply: object = code.call_checker(*texts)
        except JudgeError as error:
            reply = error
        for timer in (signal.ITIMER_PROF, signal.ITIMER_REAL):
            signal.setitimer(timer, 0)
        pickle.dump(reply, replies)
        replies.flush()
