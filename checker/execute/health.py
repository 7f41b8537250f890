"""Rules out the machine before a failure counts as the program's.

It goes by what the runner measured and what the machine says. A program cannot print its way out.
"""

import contextlib
import os
import signal
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.records import MIB
from checker.execute import inherited
from checker.execute.cache import edition_of, is_entry
from checker.execute.disk import LEAST_FREE_BYTES, check_room, full_disk
from checker.execute.inherited import Limit
from checker.execute.run import MAX_THREADS, Command, Run, lost_build

# A limit is above suspicion if it leaves room for this much.
RESERVED_PER_MEGABYTE = 64  # of the memory limit: each thread's stack may reserve all of that
RESERVED_BY_A_COMPILER = 2  # likewise, unless it runs on a JVM
THREADS_OF_A_COMPILER = 64
FILES_HELD_OPEN = 32
LARGEST_FILE = 64 * MIB

RUST_OVERFLOW = "has overflowed its stack"  # it says so, and then aborts

# A program that used this share of a limit may have been stopped by it.
NEARLY = 0.9
ROUGHLY = 0.5  # for CPU time, which the kernel's limit counts in coarse ticks


def check_machine(command: Command, run: Run) -> None:
    """Raise JudgeError, naming the cause, if the machine may be why this compile or run failed."""
    if run.exceeded:
        return  # the runner saw it pass a limit that it was meant to keep
    _check_folders(command, run)
    work = "compiler" if run.workplace.building else "program"
    if run.exit_code != 0 and (limit := _limit_in_the_way(command, run)):
        raise JudgeError(
            f"the {work} failed, and the cause may be {limit}, which the judge inherited: "
            "run the judge from a shell without that limit"
        )
    if run.was_killed:
        raise JudgeError(
            f"the {work} was killed twice by a SIGKILL that the judge did not send. The machine "
            "may be short of memory: try again, with fewer --jobs"
        )


def _check_folders(command: Command, run: Run) -> None:
    """Check that the build is as it was, and that the folder in which it worked had room."""
    place = run.workplace
    if not place.scratch:
        return
    is_cached = not place.building and is_entry(command.folder)
    # Without a sandbox, a program that ran to its end may have changed its own build.
    may_be_its_doing = not command.sandbox and run.exit_code == 0 and bool(run.stdout)
    is_whole = place.edition and place.edition == edition_of(command.folder)
    if is_cached and not is_whole and not may_be_its_doing:
        raise lost_build(command)
    if run.least_free_bytes < LEAST_FREE_BYTES:
        raise full_disk(place.scratch)
    # A program's scratch folder is removed with its runner, which may have ended by now.
    folder = place.scratch if place.building else place.scratch.parent
    if not folder.is_dir():
        raise JudgeError(f"the judge's folder {folder} was deleted while it was in use: try again")
    if run.exit_code != 0:
        check_room(folder)


def _limit_in_the_way(command: Command, run: Run) -> Limit | None:
    """Return an inherited limit that is tighter than the command's own and fits this failure."""
    building = run.workplace.building
    granted = command.limits.megabytes * MIB
    killed_by = -run.exit_code

    may_have_been_stopped = building or killed_by in (signal.SIGKILL, signal.SIGXCPU)
    if may_have_been_stopped and run.cpu_ms / 1000 >= ROUGHLY * inherited.CPU_TIME.hard:
        return inherited.CPU_TIME

    stack = inherited.STACK.hard
    may_have_overflowed = killed_by in (signal.SIGSEGV, signal.SIGBUS, signal.SIGILL)
    may_have_overflowed |= killed_by == signal.SIGABRT and RUST_OVERFLOW in run.stderr
    if building:  # a compiler exits with 1 for an error in the source, and otherwise has crashed
        may_have_overflowed = stack < inherited.STACK.usual or run.exit_code != 1
    if may_have_overflowed and stack < granted and run.memory_kib * 1024 >= NEARLY * stack:
        return inherited.STACK

    is_native_compiler = building and command.tool.name != "javac"
    reserved = granted * (RESERVED_BY_A_COMPILER if is_native_compiler else RESERVED_PER_MEGABYTE)
    for limit in (inherited.ADDRESS_SPACE, inherited.DATA):
        if limit.hard < reserved:
            return limit

    may_write_much = building or killed_by == signal.SIGXFSZ
    if inherited.FILE_SIZE.hard < (LARGEST_FILE if may_write_much else 2 * MIB):
        return inherited.FILE_SIZE
    if inherited.OPEN_FILES.hard < FILES_HELD_OPEN:
        return inherited.OPEN_FILES
    if _free_threads() < (THREADS_OF_A_COMPILER if building else MAX_THREADS):
        return inherited.PROCESSES
    return None


def _free_threads() -> float:
    """Return how many more threads the user may start. All of their processes share one limit."""
    allowed = inherited.PROCESSES.hard
    if os.getuid() == 0 or allowed >= 4 * inherited.PROCESSES.usual:
        return inherited.UNLIMITED
    for threads in Path("/proc").glob("[0-9]*/task"):
        with contextlib.suppress(OSError):
            if threads.stat().st_uid == os.getuid():
                allowed -= len(os.listdir(threads))
    return allowed
