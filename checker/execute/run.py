"""Runs commands through the C runner. runner/main.c describes the protocol."""

import contextlib
import functools
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.languages import C, find_tool, static_flags, tool_identity
from checker.base.places import PACKAGE
from checker.base.records import MIB, Limits
from checker.base.text import keep_bytes
from checker.execute.cache import cached
from checker.execute.sandbox import Sandbox, runner_options

WALL_FACTOR = 2  # times the time limit, running or asleep
GIVE_UP_FACTOR = 30  # times the time limit, counting also the wait for a free CPU
MAX_THREADS = 256
SCRATCH_MEGABYTES = 64
BUILD_MEGABYTES = 512

_runners: set[subprocess.Popen[bytes]] = set()
_stopped = threading.Event()
_lock = threading.Lock()


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    tool: Path  # the sandbox lets the command read this tool's installation
    folder: Path  # and this build
    limits: Limits
    sandbox: Sandbox | None
    environment: tuple[tuple[str, str], ...] = ()  # more variables, which replace the usual ones
    # The user's own command runs in the current folder, with their environment and no sandbox.
    users_own: bool = False
    may_fork: bool = False  # a compiler always may; clang's sanitizers fork to find line numbers


@dataclass(frozen=True)
class Run:
    exceeded: str | None  # cpu, wall, memory, output, disk or threads
    exit_code: int  # negative for a signal
    cpu_ms: float
    wall_ms: float
    memory_kib: int
    stdout: bytes
    stderr: str  # its start and its end


@dataclass(frozen=True)
class Runner:
    """A live runner process, which starts its command once for each call."""

    process: subprocess.Popen[bytes]
    command: Command

    def __call__(self, stdin: bytes, output_cap: int) -> Run:
        requests, replies, faults = self.process.stdin, self.process.stdout, self.process.stderr
        assert requests and replies and faults
        with contextlib.suppress(BrokenPipeError):
            requests.write(struct.pack("qq", output_cap, len(stdin)) + stdin)
            requests.flush()
        header = replies.readline().split()
        if header:
            status, cpu_us, wall_us, memory_kib, _, cut, stderr_size, stdout_size = map(
                int, header[1:]
            )
            stderr, stdout = replies.read(stderr_size), replies.read(stdout_size)
        if not header or len(stderr) + len(stdout) != stderr_size + stdout_size:
            if _stopped.is_set():
                raise KeyboardInterrupt
            cause = keep_bytes(faults.read()).strip() or "it was stopped"
            raise JudgeError(f"the runner failed: {cause}")
        if cut:
            half = len(stderr) // 2
            stderr = b"%b\n[... %d bytes cut ...]\n%b" % (stderr[:half], cut, stderr[half:])
        return Run(
            exceeded=None if header[0] == b"-" else header[0].decode(),
            exit_code=os.waitstatus_to_exitcode(status),
            cpu_ms=cpu_us / 1000,
            wall_ms=wall_us / 1000,
            memory_kib=memory_kib,
            stdout=stdout,
            stderr=keep_bytes(stderr).replace(f"{self.command.folder}/", "") if stderr else "",
        )


@contextlib.contextmanager
def start_runner(command: Command, building: bool = False) -> Iterator[Runner]:
    """A compiler works in the build's folder. A program gets an empty one for each run."""
    with contextlib.ExitStack() as cleanup:
        scratch = str(command.folder)
        if not (building or command.users_own):
            scratch = tempfile.mkdtemp(prefix="minejudge-run-")
            cleanup.callback(shutil.rmtree, scratch, ignore_errors=True)
        with _lock:
            if _stopped.is_set():
                raise KeyboardInterrupt
            process = subprocess.Popen(
                [_runner_program(), *_options(command, scratch, building), "--", *command.words],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=_environment(command, scratch),
                start_new_session=True,
            )
            _runners.add(process)
        cleanup.callback(_finish, process)
        yield Runner(process, command)


def stop_all_runners() -> None:
    """For when the judge must exit: every run, now or later, raises KeyboardInterrupt."""
    with _lock:
        _stopped.set()
        for process in _runners:
            process.terminate()


@functools.cache
def why_no_sandbox() -> str | None:
    probe = subprocess.run([_runner_program(), "-P"], capture_output=True, text=True, check=False)
    return None if probe.returncode == 0 else probe.stderr.strip() or "the probe was killed"


def _finish(process: subprocess.Popen[bytes]) -> None:
    """Closed pipes tell the runner to kill whatever it started, and exit."""
    with _lock:
        _runners.discard(process)
    for stream in (process.stdin, process.stdout, process.stderr):
        with contextlib.suppress(BrokenPipeError):
            assert stream
            stream.close()
    process.wait()


def _options(command: Command, scratch: str, building: bool) -> list[str]:
    microseconds = round(command.limits.seconds * 1e6)
    values = {
        "-c": microseconds,
        "-w": microseconds * WALL_FACTOR,
        "-g": microseconds * GIVE_UP_FACTOR,
        "-m": command.limits.megabytes * 1024,
        "-d": (BUILD_MEGABYTES if building else SCRATCH_MEGABYTES) * MIB,
        "-t": MAX_THREADS,
    }
    options = [str(word) for pair in values.items() for word in pair]
    if command.users_own:
        return options
    options += ["-s", scratch]
    if building:
        options.append("-B")
    if building or command.may_fork:
        options.append("-F")
    if command.sandbox:
        options += [*runner_options(command.sandbox, command.tool), "-r", str(command.folder)]
    return options


def _environment(command: Command, scratch: str) -> dict[str, str]:
    if command.users_own:
        return {**os.environ, **dict(command.environment)}
    return {
        "PATH": f"{command.tool.parent}:/usr/local/bin:/usr/bin:/bin",
        "HOME": scratch,
        "TMPDIR": scratch,
        "LANG": "C.UTF-8",
        "PYTHONHASHSEED": "0",
        **dict(command.environment),
    }


@functools.cache
def _runner_program() -> str:
    if sys.platform != "linux" or not os.path.exists("/proc/self/stat"):
        raise JudgeError("programs can be judged only on Linux, with /proc (WSL 2 will do)")
    files = sorted((PACKAGE / "runner").glob("*.[ch]"))

    def compile_into(folder: Path) -> None:
        sources = [file for file in files if file.suffix == ".c"]
        made = subprocess.run(
            [find_tool(C), "-O2", *static_flags(), "-o", folder / "runner", *sources],
            env={**os.environ, "PATH": f"{os.environ.get('PATH', '')}:{os.defpath}"},
            capture_output=True,
            check=False,
        )
        if made.returncode != 0:
            cause = " ".join(keep_bytes(made.stderr).split("\n")[:3])
            raise JudgeError(f"{find_tool(C)} cannot compile the judge's runner: {cause}")

    return str(cached((tool_identity(C), [f.read_bytes() for f in files]), compile_into) / "runner")
