"""What a case costs the judge, beside a bare fork and exec of the same program.

The whole command is timed on many cases and on one. The difference, divided among the extra
cases, is all that a case costs: reading its files, the sandbox, comparing and reporting.
Hints are off, because their sanitizer run is a cost of each program, however many its cases.
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from bench.timing import ROOT, SOLUTIONS, BenchError, build, build_timer, time_runs, workspace

CASES, ROUNDS = 1000, 7
SAMPLE = ROOT / "testdata" / "hawkins" / "sample" / "1.in"
SOURCE = SOLUTIONS / "hawkins.c"


def copy_sample(folder: Path, copies: int) -> Path:
    folder.mkdir()
    for number in range(copies):
        for suffix in (".in", ".ans"):
            (folder / f"{number}{suffix}").write_bytes(SAMPLE.with_suffix(suffix).read_bytes())
    return folder


def judge_ms(cases: Path) -> float:
    command = [sys.executable, str(ROOT / "minejudge"), "test", "hawkins", str(SOURCE), "--json"]
    command += ["--no-hints", "--jobs", "1", "--cases", str(cases)]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=False)
    elapsed = time.perf_counter() - start
    if done.returncode != 0 or not json.loads(done.stdout)["sandboxed"]:
        raise BenchError(f"the judge did not accept hawkins.c in its sandbox: {done.stderr!r}")
    return elapsed * 1000


def main() -> None:
    with workspace() as folder:
        timer, program = build_timer(folder), build(SOURCE, folder)
        one, many = copy_sample(folder / "one", 1), copy_sample(folder / "many", CASES + 1)
        judge_ms(one)  # fills the build cache
        rounds = [
            (judge_ms(one), judge_ms(many), time_runs(timer, program, SAMPLE, CASES).ms)
            for _ in range(ROUNDS)
        ]
    start_up, whole, bare = (statistics.median(column) for column in zip(*rounds, strict=True))
    each = (whole - start_up) / CASES
    print("\nThe judge, with the sandbox on, one job and no hints")
    print(f"  a case {each:.3f} ms, a bare fork and exec {bare:.3f} ms, start-up {start_up:.0f} ms")
    print(f"  {each / bare:.2f}x the bare loop")


if __name__ == "__main__":
    main()
