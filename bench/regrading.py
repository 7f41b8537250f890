"""What one decision costs in a class of 200, beside the first run on that class.

Every student has a program of their own, and every fourth is wrong. The build cache starts empty.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

from bench.timing import ROOT, SOLUTIONS, BenchError, workspace

STUDENTS = 200
RIGHT = SOLUTIONS / "plain" / "hawkins.c"
WRONG = ROOT / "problems" / "hawkins" / "mistakes" / "count_in_three_bits.c"


def write_class(folder: Path) -> None:
    (folder / "class").mkdir()
    for number in range(STUDENTS):
        text = (RIGHT if number % 4 else WRONG).read_text()
        path = folder / "class" / f"student_{1000 + number}_{5000 + number}_lab.c"
        path.write_text(f"{text}int student_{number};\n")


def grade_seconds(folder: Path, *flags: str) -> float:
    command = [sys.executable, str(ROOT / "minejudge"), "grade", "hawkins", "class"]
    command += ["--out", "results", "--secret", "a text for the benchmark", *flags]
    environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
    if done.returncode != 0:
        raise BenchError(f"grade failed: {done.stderr!r}")
    return time.perf_counter() - start


def main() -> None:
    with workspace() as folder:
        write_class(folder)
        first = grade_seconds(folder)
        (folder / "decisions.csv").write_text("student,adjust\n1000,5\n")
        again = grade_seconds(folder, "--decisions", "decisions.csv")
    print(f"\nA class of {STUDENTS}, with hints and fresh cases")
    print(f"  the first run {first:.1f} s, and again with one decision {again:.1f} s")
    print(f"  {again / first:.3f}x the first run (target 0.1x)")


if __name__ == "__main__":
    main()
