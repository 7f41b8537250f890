"""Builds programs alike and times them side by side."""

from __future__ import annotations

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / "bench" / "peers"
SOLUTIONS = ROOT / "solutions"
FLAGS = ("-O2", "-static")
CADICAL_LIBRARIES = ("-lcadical", "-lstdc++", "-lm")


class BenchError(Exception):
    """The benchmark cannot be run; the message says why."""


@dataclass(frozen=True)
class Timing:
    """Whole-process figures: the median wall time, and the highest resident memory."""

    ms: float
    peak_kib: int

    def __str__(self) -> str:
        return f"{self.ms:8.2f} ms{self.peak_kib / 1024:6.1f} MiB"


@contextmanager
def workspace() -> Iterator[Path]:
    """Give a benchmark a temporary folder. A BenchError inside ends the program with status 2."""
    try:
        with tempfile.TemporaryDirectory(prefix="minejudge-bench-") as folder:
            yield Path(folder)
    except BenchError as error:
        print(f"bench: {error}", file=sys.stderr)
        raise SystemExit(2) from None


def keep_to_one_core() -> None:
    """Pin this process and its children: waking a second core can cost more than a short run."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def build(source: Path, folder: Path, libraries: Sequence[str] = ()) -> Path:
    """Compile one C file into `folder`, statically at -O2, with $CC or else cc."""
    program = folder / source.stem
    compiler = shlex.split(os.environ.get("CC") or "cc")
    command = [*compiler, *FLAGS, str(source), "-o", str(program), *libraries]
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError as error:
        raise BenchError(f"cannot run the C compiler {compiler[0]}: {error.strerror}") from None
    if done.returncode != 0:
        raise BenchError(f"cannot build {source.name}:\n{done.stderr.strip()}")
    return program


def build_timer(folder: Path) -> Path:
    """Build the loop that times programs. A child of Python would inherit its peak memory."""
    return build(PEERS / "bare_loop.c", folder)


def build_empty(folder: Path) -> Path:
    """Build a program that does nothing, which shows the cost of starting a process."""
    source = folder / "empty.c"
    source.write_text("int main(void) { return 0; }\n")
    return build(source, folder)


def build_cadical(folder: Path) -> Path:
    """Build the peer that solves deduce with the SAT solver CaDiCaL."""
    try:
        return build(PEERS / "sat_deduce.c", folder, CADICAL_LIBRARIES)
    except BenchError as error:
        if "cadical" not in str(error):
            raise
        raise BenchError(
            "the CaDiCaL library is missing; on Debian or Ubuntu: apt install libcadical-dev g++"
        ) from None


def run(program: Path, text: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([program], input=text, capture_output=True, text=True, check=False)


def time_runs(timer: Path, program: Path, stdin: Path, runs: int) -> Timing:
    """Time one program several times in a row."""
    command = [str(timer), str(runs), str(stdin), str(program)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise BenchError(f"{program.name} failed or ran out of time on {stdin.name}")
    ms, peak_kib = done.stdout.split()
    return Timing(float(ms), int(peak_kib))


def interleave(
    timer: Path, programs: Sequence[Path], stdin: Path, rounds: int, runs: int = 3
) -> list[Timing]:
    """Time the programs in turns of `runs` runs, so that a busy spell hits them all alike."""
    turns = [[time_runs(timer, each, stdin, runs) for each in programs] for _ in range(rounds)]
    return [
        Timing(statistics.median(t.ms for t in column), max(t.peak_kib for t in column))
        for column in zip(*turns, strict=True)
    ]
