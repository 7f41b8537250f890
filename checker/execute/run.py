"""Runs commands through the C runner. runner/main.c describes the protocol."""

import contextlib
import functools
import os
import re
import shutil
import struct
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from checker.base.errors import JudgeError
from checker.base.records import MIB, Limits
from checker.base.text import keep_bytes
from checker.execute.cache import edition_of
from checker.execute.disk import naming_full_disk
from checker.execute.inherited import with_unusual_limits
from checker.execute.runner_program import probe, runner_program
from checker.execute.sandbox import Sandbox, runner_options
from checker.execute.shims import QUESTIONS, tool_behind

WALL_FACTOR = 2  # times the time limit, running or asleep
GIVE_UP_FACTOR = 30  # times the time limit, counting also the wait for a free CPU
MAX_THREADS = 256
SCRATCH_MEGABYTES = 64
BUILD_MEGABYTES = 512
QUESTION_LIMITS = Limits(seconds=10, megabytes=1024)
SIGKILL = 9  # Windows' signal module lacks it
# How gcc, clang and rustc say that a program which they started was killed.
PART_KILLED = re.compile(
    r"^[\w.+-]+: [a-z ]*error: (?:Killed\b|unable to execute command: Killed"
    r"|\S+ terminated with signal 9\b)|^error: linking with .* failed: signal: 9\b",
    re.MULTILINE,
)

# What the runner cannot do without each piece of Linux.
UNENFORCED = {
    "measuring": "stop a program at its memory limit (memory is judged after the run), "
    "count its threads, or tell its sleep from a wait for a busy CPU",
    "adopting": "end a child that leaves the program's process group",
}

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
    spare_megabytes: int = 0  # on top of the limit, for a runtime that keeps to it by itself


class Workplace(NamedTuple):
    """Where a runner works, and how its build stood when it started."""

    scratch: Path | None = None  # none for the user's own command
    building: bool = False
    edition: int | None = None  # of the build's cache entry, if it is one


@dataclass(frozen=True)
class Run:
    exceeded: str | None  # cpu, wall, memory, output, disk or threads
    exit_code: int  # negative for a signal
    cpu_ms: float
    wall_ms: float
    memory_kib: int
    stdout: bytes
    stderr: str  # a long one has a line in place of its middle
    workplace: Workplace
    least_free_bytes: int  # on the scratch folder's disk, during the run

    @property
    def was_killed(self) -> bool:
        """Whether something other than the runner killed it, as Linux does when memory is short."""
        lost_a_part = self.workplace.building and self.exit_code and PART_KILLED.search(self.stderr)
        return not self.exceeded and (self.exit_code == -SIGKILL or bool(lost_a_part))


class Runner(NamedTuple):
    """A live runner process, which starts its command once for each call."""

    process: subprocess.Popen[bytes]
    command: Command
    workplace: Workplace

    def __call__(self, stdin: bytes, output_cap: int) -> Run:
        """Run the command. One that is killed from outside gets a second try."""
        run = self._once(stdin, output_cap)
        return self._once(stdin, output_cap) if run.was_killed else run

    def _once(self, stdin: bytes, output_cap: int) -> Run:
        requests, replies = self.process.stdin, self.process.stdout
        assert requests and replies
        try:
            requests.write(struct.pack("qq", output_cap, len(stdin)) + stdin)
            requests.flush()
        except BrokenPipeError:
            raise self._failure() from None
        header = replies.readline()
        if not header.endswith(b"\n"):
            raise self._failure()
        exceeded, *figures = header.split()
        status, cpu_us, wall_us, kib, free, cut, stderr_size, stdout_size = map(int, figures)
        stderr, stdout = replies.read(stderr_size), replies.read(stdout_size)
        if len(stderr) + len(stdout) != stderr_size + stdout_size:
            raise self._failure()
        return Run(
            exceeded=None if exceeded == b"-" else exceeded.decode(),
            exit_code=os.waitstatus_to_exitcode(status),
            cpu_ms=cpu_us / 1000,
            wall_ms=wall_us / 1000,
            memory_kib=kib,
            stdout=stdout,
            stderr=self._readable(stderr, cut) if stderr else "",
            workplace=self.workplace,
            least_free_bytes=free,
        )

    def _readable(self, stderr: bytes, cut: int) -> str:
        """Return stderr as text, with its cut marked and without the path of the build."""
        if cut:
            half = len(stderr) // 2
            stderr = b"%b\n[... %d bytes cut ...]\n%b" % (stderr[:half], cut, stderr[half:])
        text = keep_bytes(stderr)
        return text if self.command.users_own else text.replace(f"{self.command.folder}/", "")

    def _failure(self) -> BaseException:
        """Return what to raise for a runner that has ended without a reply."""
        if _stopped.is_set():
            return KeyboardInterrupt()
        assert self.process.stderr
        cause = keep_bytes(self.process.stderr.read()).strip() or "it was stopped"
        if self.workplace.edition and edition_of(self.command.folder) != self.workplace.edition:
            return lost_build(self.command)
        return JudgeError(with_unusual_limits(f"the runner failed: {cause}"))


def lost_build(command: Command) -> JudgeError:
    return JudgeError(
        f"the program's build in the cache, {command.folder}, was deleted or damaged while it "
        "was in use: try again"
    )


def start_runner(
    command: Command, building: bool = False
) -> contextlib.AbstractContextManager[Runner]:
    """Start a runner for this command, and at the end stop it and all that it started.

    A compiler works in the build's folder. A program gets an empty one for each run.
    """
    return _start(_past_any_shim(command), building)


def stop_all_runners() -> None:
    """Make every run, now or later, raise KeyboardInterrupt. For when the judge must exit."""
    with _lock:
        _stopped.set()
        for process in _runners:
            process.terminate()


def allow_runners() -> None:
    """Undo `stop_all_runners`, once the work that it stopped has ended."""
    _stopped.clear()


def why_no_sandbox() -> str | None:
    """Return what keeps the sandbox from working on this system, or None if it works."""
    asked = probe(runner_program())
    return keep_bytes(asked.stderr).strip() or "the probe was killed" if asked.returncode else None


def unenforced() -> str | None:
    """Return a line on the limits that this system cannot enforce, or None if there are none."""
    lacking = [UNENFORCED[piece] for piece in probe(runner_program()).stdout.decode().split()]
    return f"on this system the judge cannot {'; nor '.join(lacking)}" if lacking else None


@contextlib.contextmanager
def _start(command: Command, building: bool) -> Iterator[Runner]:
    program = runner_program()
    with contextlib.ExitStack() as cleanup:
        if command.users_own:
            place = Workplace()
        elif building:
            place = Workplace(command.folder, building=True)
        else:
            with naming_full_disk(Path(tempfile.gettempdir())):
                scratch = Path(tempfile.mkdtemp(prefix="minejudge-run-"))
            cleanup.callback(shutil.rmtree, scratch, ignore_errors=True)
            place = Workplace(scratch, edition=edition_of(command.folder))
        words = [str(program), *_options(command, place), "--", *command.words]
        process = _spawn(words, {**_usual_environment(command, place), **dict(command.environment)})
        cleanup.callback(_finish, process)
        yield Runner(process, command, place)


def _spawn(words: list[str], environment: dict[str, str]) -> subprocess.Popen[bytes]:
    """Start the runner's process, and list it where `stop_all_runners` finds it."""
    pipe = subprocess.PIPE
    with _lock:
        if _stopped.is_set():
            raise KeyboardInterrupt
        try:
            process = subprocess.Popen(
                words, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, start_new_session=True
            )
        except OSError as error:
            message = f"cannot start the judge's runner, {words[0]}: {error.strerror}"
            raise JudgeError(with_unusual_limits(message)) from error
        _runners.add(process)
    return process


def _finish(process: subprocess.Popen[bytes]) -> None:
    """Close the runner's pipes, which tells it to kill whatever it started, and wait for it."""
    with _lock:
        _runners.discard(process)
    for stream in (process.stdin, process.stdout, process.stderr):
        with contextlib.suppress(BrokenPipeError):
            assert stream
            stream.close()
    process.wait()


def _past_any_shim(command: Command) -> Command:
    """Return the command, changed to call the real tool if its own is a script that cannot.

    A script that still works is kept, since it may add options. A tool beside it, such as `java`
    beside `javac`, is always taken from the real installation.
    """
    script = command.tool
    if command.users_own or not (real := tool_behind(script)):
        return command
    first = Path(command.words[0])
    if first == script and not _shim_works(script, command.sandbox):
        first = real
    elif first != script and first.parent == script.resolve().parent:
        first = real.resolve().parent / first.name
    return replace(command, words=(str(first), *command.words[1:]))


@functools.cache
def _shim_works(script: Path, sandbox: Sandbox | None) -> bool:
    """Tell whether the script reaches the same tool without the user's home and environment."""
    question = QUESTIONS[script.name]
    with tempfile.TemporaryDirectory(prefix="minejudge-run-") as folder:
        words = (str(script), *question.words)
        with _start(Command(words, script, Path(folder), QUESTION_LIMITS, sandbox), True) as ask:
            run = ask(b"", MIB)
    reached = question.tool_in(keep_bytes(run.stdout) + run.stderr, script.name)
    return run.exit_code == 0 and reached == tool_behind(script)


def _options(command: Command, place: Workplace) -> list[str]:
    microseconds = round(command.limits.seconds * 1e6)
    values = {
        "-c": microseconds,
        "-w": microseconds * WALL_FACTOR,
        "-g": microseconds * GIVE_UP_FACTOR,
        "-m": (command.limits.megabytes + command.spare_megabytes) * 1024,
        "-d": (BUILD_MEGABYTES if place.building else SCRATCH_MEGABYTES) * MIB,
        "-t": MAX_THREADS,
    }
    options = [str(word) for pair in values.items() for word in pair]
    if command.users_own:
        return options
    options += ["-s", str(place.scratch)]
    if place.building:
        options.append("-B")
    if place.building or command.may_fork:
        options.append("-F")
    if command.sandbox:
        options += runner_options(command.sandbox, command.tool, tool_behind(command.tool))
        options += ["-r", str(command.folder)]
    return options


def _usual_environment(command: Command, place: Workplace) -> dict[str, str]:
    if command.users_own:
        return dict(os.environ)
    tools = filter(None, (command.tool, tool_behind(command.tool)))
    return {
        "PATH": ":".join([*(str(tool.parent) for tool in tools), "/usr/local/bin:/usr/bin:/bin"]),
        "HOME": str(place.scratch),
        "TMPDIR": str(place.scratch),
        "LANG": "C.UTF-8",
        "PYTHONHASHSEED": "0",
    }
