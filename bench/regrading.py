"""What `grade` costs: after one decision, for a large class, and for a lab.

Every student has a program of their own. Each first run starts with an empty build cache.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

from bench.timing import ROOT, SOLUTIONS, BenchError, workspace

WRONG = ROOT / "problems" / "hawkins" / "mistakes" / "count_in_three_bits.c"
LAB = ("click", "hawkins", "deduce")
# The judge reports its own peak, which leaves out that of the compilers.
WITH_PEAK = (
    "import atexit, resource, runpy, sys; sys.argv = sys.argv[1:]; "
    "atexit.register(lambda: print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)); "
    "runpy.run_path(sys.argv[0], run_name='__main__')"
)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def grade(folder: Path, words: str, cache: str = "cache") -> tuple[float, float]:
    """Return the seconds and the judge's megabytes."""
    command = [sys.executable, "-c", WITH_PEAK, str(ROOT / "minejudge"), "grade", *words.split()]
    environment = {**os.environ, "XDG_CACHE_HOME": str(folder / cache)}
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
    if done.returncode != 0:
        raise BenchError(f"grade failed: {done.stderr!r}")
    return time.perf_counter() - start, int(done.stdout.split()[-1]) / 1024


def one_decision(folder: Path) -> None:
    for number in range(200):
        text = (SOLUTIONS / "plain" / "hawkins.c" if number % 4 else WRONG).read_text()
        write(folder / f"class/s_{1000 + number}_{5000 + number}_a.c", f"{text}int s{number};\n")
    first, _ = grade(folder, "hawkins class --out results")
    write(folder / "decisions.csv", "student,adjust\n1000,5\n")
    again, _ = grade(folder, "--out results --decisions decisions.csv")
    print("\nA class of 200 on hawkins, of whom every fourth is wrong")
    print(f"  the first run {first:.1f} s, and again with one decision {again:.1f} s")
    print(f"  {again / first:.3f}x the first run (target 0.1x)")


def large_class(folder: Path, size: int) -> tuple[float, float]:
    write(folder / "sum/statement.md", "# Sum\n- Time limit: 1 s\n- Memory limit: 256 MB\n")
    write(folder / "sum/given/1.in", "1 2\n")
    write(folder / "sum/given/1.ans", "3\n")
    numbers = range(1000, 1000 + size)
    for number in numbers:
        write(folder / f"class/s{number}_{number}_1_a.py", f"print(3)  # {number}\n")
    write(folder / "book.csv", "Student,ID,Grade\n" + "".join(f"S {n},{n},\n" for n in numbers))
    write(folder / "each.csv", "student,adjust\n" + "".join(f"S {n},-1\n" for n in numbers))
    return grade(folder, "./sum class --out results --gradebook book.csv --decisions each.csv")


def lab(folder: Path) -> None:
    for number in range(20):
        for name in LAB:
            text = (SOLUTIONS / f"{name}.c").read_text()
            write(folder / f"class/s{number}/{name}.c", f"{text}int s{number};\n")
    runs = (f"{name} class --out {name}-results --file {name}.* --secret s" for name in LAB)
    apart = sum(grade(folder, words, "apart")[0] for words in runs)
    as_one, _ = grade(folder, f"{' '.join(LAB)} class --out results --secret s", "as-one")
    print(f"\nA lab of three for 20 students: {as_one:.1f} s, and as three runs {apart:.1f} s")
    print(f"  {as_one / apart:.2f}x (target 1x)")


def main() -> None:
    with workspace() as folder:
        one_decision(folder / "again")
        small, _ = large_class(folder / "small", 100)
        large, megabytes = large_class(folder / "large", 1000)
        print(f"\nA decision for each, by name: 100 students {small:.1f} s, 1,000 {large:.1f} s")
        print(f"  {large / small:.1f}x the time (target 10x), in {megabytes:.0f} MB (target 60)")
        lab(folder / "lab")


if __name__ == "__main__":
    main()
