"""Measures what hints add to `minejudge test`, on a problem's cases and on a thousand.

Each program is judged with hints and with --no-hints, in turn. The sanitized build is timed
apart from the rest: the first run with hints compiles it, and later ones find it in the cache.

Then it times a C++ program with bits/stdc++.h after each of several edits, beside g++ alone.
"""

import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from bench.judge_cost import copy_sample
from bench.timing import ROOT, BenchError, workspace
from checker.execute.precompiled import FREE_COMPILES

ROUNDS, MANY_CASES = 3, 1000
PROGRAMS = ROOT / "tests" / "hints" / "programs"
MISTAKES = ROOT / "problems" / "hawkins" / "mistakes"


def seconds(cache: Path, *arguments: str | Path) -> float:
    command = [sys.executable, ROOT / "minejudge", "test", "hawkins", *arguments]
    environment = {**os.environ, "XDG_CACHE_HOME": str(cache)}
    start = time.perf_counter()
    done = subprocess.run(
        list(map(str, command)), env=environment, capture_output=True, check=False
    )
    if done.returncode > 1:
        raise BenchError(done.stderr.decode().strip())
    return time.perf_counter() - start


def measure(label: str, cache: Path, *arguments: str | Path) -> None:
    seconds(cache, *arguments, "--no-hints")  # builds the program itself
    first = seconds(cache, *arguments)
    rounds = [
        (seconds(cache, *arguments, "--no-hints"), seconds(cache, *arguments))
        for _ in range(ROUNDS)
    ]
    without, with_hints = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"  {label:34}{without:10.2f}{with_hints - without:11.2f}"
        f"{max(first - with_hints, 0):13.2f}{with_hints / without:8.1f}x"
    )


def after_edits(folder: Path) -> None:
    """Time the verdict, and the verdict with hints, of a program that changes before each run."""
    source, cache = folder / "edited.cpp", folder / "3"
    text = (PROGRAMS / "miscounts_with_stdc++.cpp").read_text()

    def edited(*flags: str) -> float:
        source.write_text(f"{text}// {time.time_ns()}\n")
        return seconds(cache, source, *flags)

    def bare() -> float:
        start = time.perf_counter()
        subprocess.run(["g++", "-O2", "-std=gnu++2a", "-o", folder / "bare", source], check=True)
        return time.perf_counter() - start

    seconds(cache, PROGRAMS / "right.c", "--no-hints")  # builds the runner
    early = [edited() for _ in range(FREE_COMPILES + 1)]
    rounds = [(bare(), edited("--no-hints"), edited()) for _ in range(ROUNDS)]
    alone, verdict, with_hints = map(statistics.median, zip(*rounds, strict=True))
    print(f"\nC++ with bits/stdc++.h, after an edit, beside g++ alone at {alone:.2f} s")
    for label, taken in (
        ("verdict", verdict),
        ("verdict and hints", with_hints),
        ("the same, the first time", early[0]),
        ("the same, as headers are made", early[-1]),
    ):
        print(f"  {label:34}{taken:10.2f}{taken / alone:8.2f}x")


def main() -> None:
    print("\nHints on hawkins, in seconds")
    print(f"  {'program':34}{'no hints':>10}{'hints add':>11}{'one compile':>13}{'ratio':>9}")
    with workspace() as folder:
        many = copy_sample(folder / "many", MANY_CASES)
        right = PROGRAMS / "right.c"
        measure("right C", folder / "1", right)
        measure(f"right C, {MANY_CASES} cases", folder / "2", right, "--cases", many)
        measure("C that crashes", folder / "1", PROGRAMS / "scanf_without_ampersand.c")
        measure(
            "C with an endless recursion",
            folder / "1",
            PROGRAMS / "endless_recursion.c",
            "--fail-fast",
        )
        measure("C++ that crashes", folder / "1", PROGRAMS / "missing_return.cpp")
        measure("Python with a known mistake", folder / "1", MISTAKES / "bomb_not_shown.py")
        measure("Python with a slip in its flood", folder / "1", MISTAKES / "fixed_sweeps.py")
        measure("the same, with --json", folder / "1", MISTAKES / "fixed_sweeps.py", "--json")
        if shutil.which("g++"):
            after_edits(folder)


if __name__ == "__main__":
    main()
