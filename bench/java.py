"""A Java program that allocates heavily, in the judge and with the flags that Kattis gives it.

Both figures are CPU time, which is what a time limit counts.
"""

import json
import resource
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from bench.timing import ROOT, BenchError, workspace

ROUNDS, NODES = 5, 1_000_000
LIMITS, SMALL_LIMIT = (256, 1024), 32  # in megabytes
ADJACENCY_LISTS = """import java.util.*;

public class Main {
    public static void main(String[] words) {
        int nodes = new Scanner(System.in).nextInt();
        List<List<Integer>> neighbours = new ArrayList<>();
        for (int node = 0; node < nodes; node++) neighbours.add(new ArrayList<>());
        for (int node = 1; node < nodes; node++) {
            neighbours.get(node).add(node / 2);
            neighbours.get(node / 2).add(node);
        }
        System.out.println(neighbours.stream().mapToInt(List::size).sum());
    }
}
"""


def judged_ms(folder: Path, nodes: int, megabytes: int) -> float:
    (folder / "1.in").write_text(f"{nodes}\n")
    (folder / "1.ans").write_text(f"{2 * (nodes - 1)}\n")  # a tree's edges, from both ends
    command = [sys.executable, str(ROOT / "minejudge"), "test", "hawkins", "Main.java", "--json"]
    command += ["--cases", ".", "--no-hints", "--time-limit", "20"]
    command += ["--memory-limit", str(megabytes)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise BenchError(f"not accepted in {megabytes} MB: {done.stderr or done.stdout}")
    return float(json.loads(done.stdout)["cases"][0]["cpu_ms"])


def kattis_ms(folder: Path, megabytes: int) -> float:
    flags = ["-XX:+UseSerialGC", "-Xss64m", f"-Xms{megabytes}m", f"-Xmx{megabytes}m"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    stdin = f"{NODES}\n".encode()
    subprocess.run(
        ["java", *flags, "Main"], input=stdin, cwd=folder, capture_output=True, check=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime - before.ru_utime + after.ru_stime - before.ru_stime)


def main() -> None:
    with workspace() as folder:
        if not shutil.which("javac"):
            raise BenchError("javac is not installed")
        (folder / "Main.java").write_text(ADJACENCY_LISTS)
        subprocess.run(["javac", "Main.java"], cwd=folder, check=True)
        print(f"\nJava builds adjacency lists for {NODES:,} nodes")
        for limit in LIMITS:
            rounds = [
                (judged_ms(folder, NODES, limit), kattis_ms(folder, limit)) for _ in range(ROUNDS)
            ]
            ours, theirs = map(statistics.median, zip(*rounds, strict=True))
            print(f"  in {limit} MB: {ours:.0f} ms, {ours / theirs:.2f}x Kattis's {theirs:.0f} ms")
        judged_ms(folder, 1000, SMALL_LIMIT)
        print(f"  with 1,000 nodes, it is accepted in {SMALL_LIMIT} MB")


if __name__ == "__main__":
    main()
