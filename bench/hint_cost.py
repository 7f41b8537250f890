"""Measures what hints add to `minejudge test`, on a problem's cases and on a thousand.

Each program is judged with hints and with --no-hints, in turn. The sanitized build is timed
apart from the rest: the first run with hints compiles it, and later ones find it in the cache.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from bench.judge_cost import copy_sample
from bench.timing import ROOT, BenchError, workspace

ROUNDS, MANY_CASES = 3, 1000
PROGRAMS = ROOT / "tests" / "hints" / "programs"
MISTAKES = ROOT / "problems" / "hawkins" / "mistakes"


def seconds(cache: Path, *arguments: str | Path) -> float:
    command = [sys.executable, ROOT / "minejudge", "test", "hawkins", "--json", *arguments]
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


if __name__ == "__main__":
    main()
