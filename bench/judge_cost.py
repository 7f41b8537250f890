"""What the judge itself costs, each figure beside a peer in the same run.

A case: the whole command is timed on many cases and on one. The difference, divided among the
extra cases, is all that a case costs: reading its files, the sandbox, comparing and reporting.
Hints are off, because their sanitizer run is a cost of each program, however many its cases.

Three samples: `minejudge test a.cpp` beside `oj test`, with the program already built. It needs
online-judge-tools where this Python can import it.

Stress: inputs a second, beside the shell loop that a contestant would write.
"""

import importlib.util
import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from bench.timing import ROOT, SOLUTIONS, BenchError, build, build_timer, time_runs, workspace

CASES, ROUNDS = 1000, 7
SAMPLE_ROUNDS, STRESS_ROUNDS, STRESS_SECONDS = 21, 3, 3
SAMPLE = ROOT / "testdata" / "hawkins" / "sample" / "1.in"
SOURCE = SOLUTIONS / "hawkins.c"
JUDGE = (sys.executable, str(ROOT / "minejudge"))
# Its check for updates, which calls an outside host, is turned off.
OJ = "from onlinejudge_command import main; main.update_checking.run = lambda: True; main.main()"

SUM = {
    "a.cpp": "#include <iostream>\nint main() { long long n, x, sum = 0; std::cin >> n;\n"
    'while (n-- && std::cin >> x) sum += x; std::cout << sum << "\\n"; }\n',
    "gen.py": "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(1, 20)\n"
    "print(n)\nprint(*(random.randint(1, 1000) for _ in range(n)))\n",
    "slow.py": "input()\nprint(sum(map(int, input().split())))\n",
    **{f"test/sample-{n}.in": f"2\n{n} {n}\n" for n in (1, 2, 3)},
    **{f"test/sample-{n}.out": f"{2 * n}\n" for n in (1, 2, 3)},
}
LOOPS = 60
SHELL_LOOP = f"""for seed in $(seq {LOOPS}); do
    "$0" gen.py $seed > in; ./a.out < in > out; "$0" slow.py < in > ans; cmp out ans || exit 1
done"""


def timed(command: Sequence[str], folder: Path, **more: str) -> tuple[float, str]:
    """Return the milliseconds that a command took, and what it printed. It may keep bytecode."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": "", **more}
    start = time.perf_counter()
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=False
    )
    elapsed = time.perf_counter() - start
    if done.returncode != 0:
        raise BenchError(f"{' '.join(command)} failed: {done.stderr or done.stdout}")
    return elapsed * 1000, done.stdout


def copy_sample(folder: Path, copies: int) -> Path:
    folder.mkdir()
    for number in range(copies):
        for suffix in (".in", ".ans"):
            (folder / f"{number}{suffix}").write_bytes(SAMPLE.with_suffix(suffix).read_bytes())
    return folder


def judge_ms(cases: Path) -> float:
    options = ["--json", "--no-hints", "--jobs", "1", "--cases", "."]
    ms, printed = timed([*JUDGE, "test", "hawkins", str(SOURCE), *options], cases)
    if not json.loads(printed)["sandboxed"]:
        raise BenchError("this system has no sandbox")
    return ms


def print_cost_of_a_case(folder: Path) -> None:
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


def print_three_samples(folder: Path) -> None:
    print("\nThree samples, with the program already built")
    if not importlib.util.find_spec("onlinejudge_command"):
        print("  not measured: this Python cannot import oj (online-judge-tools)")
        return
    copy = folder / "installed"
    offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    timed([sys.executable, "-m", "pip", "install", *offline, "-t", str(copy), str(ROOT)], folder)
    installed = (sys.executable, str(copy / "bin" / "minejudge"))
    rounds = [
        (
            timed([sys.executable, "-c", OJ, "test"], folder)[0],
            timed([*JUDGE, "test", "a.cpp"], folder)[0],
            timed([*installed, "test", "a.cpp"], folder, PYTHONPATH=str(copy))[0],
        )
        for _ in range(SAMPLE_ROUNDS)
    ]
    peer, *ours = (statistics.median(column) for column in zip(*rounds, strict=True))
    for name, ms in zip(("from the checkout", "installed"), ours, strict=True):
        print(f"  {name} {ms:.0f} ms, oj test {peer:.0f} ms: {ms / peer:.2f}x the time")


def print_stress(folder: Path) -> None:
    def judges_rate() -> float:
        helpers = ["--gen", "gen.py", "--brute", "slow.py", "--seconds", str(STRESS_SECONDS)]
        ms, printed = timed([*JUDGE, "stress", "a.cpp", *helpers], folder)
        return int(re.findall(r"(\d+) input", printed)[0]) / ms * 1000

    def loops_rate() -> float:
        return LOOPS / timed(["bash", "-c", SHELL_LOOP, sys.executable], folder)[0] * 1000

    rounds = [(judges_rate(), loops_rate()) for _ in range(STRESS_ROUNDS)]
    ours, peer = (statistics.median(column) for column in zip(*rounds, strict=True))
    print("\nStress, with a generator and a brute force in Python")
    print(f"  {ours:.0f} inputs a second, a shell loop {peer:.0f}: {ours / peer:.1f}x as many")


def main() -> None:
    with workspace() as folder:
        print_cost_of_a_case(folder)
        (folder / "test").mkdir()
        for name, text in SUM.items():
            (folder / name).write_text(text)
        timed(["c++", "-O2", "a.cpp"], folder)
        print_three_samples(folder)
        print_stress(folder)


if __name__ == "__main__":
    main()
