"""Holds our verdicts against real contests, and our time against Kattis's verifyproblem.

    python3 -m bench.contests FOLDER [--verifyproblem COMMAND]

Each Kattis package in or under FOLDER is imported as it lies, with an empty build cache. That
builds and judges its authors' programs, and each should get the verdict of its folder. Then
`verifyproblem -p submissions` does the same job. It has no sandbox, so use packages that you trust.
"""

import argparse
import os
import resource
import shlex
import shutil
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench.timing import BenchError, workspace
from checker.base.errors import JudgeError
from checker.execute.run import why_no_sandbox
from checker.importing.folder import import_package


@contextmanager
def timed(totals: Counter[str], name: str) -> Iterator[None]:
    """Add the milliseconds on the clock, and those of CPU time with all children's."""

    def cpu() -> float:
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in usages)

    started, used = time.perf_counter(), cpu()
    yield
    totals[name] += round((time.perf_counter() - started) * 1000)
    totals[f"{name} cpu"] += round((cpu() - used) * 1000)


def measure(package: Path, out: Path, peer: list[str]) -> Counter[str]:
    """Print one package's line and each disagreement, and return its counts and times."""
    counts: Counter[str] = Counter()
    try:
        with timed(counts, "ours"):
            imported = import_package(package, out)
    except JudgeError as error:
        print(f"{package.name:24} refused: {error}", flush=True)
        return Counter(refused=1)
    others = []
    for one in imported.submissions:
        if one.tried and one.verdict not in one.verdicts:
            others.append(f"{one.path} gets {one.tried.outcome}")
        elif one.tried and "/partially_accepted/" in one.path and not one.tried.passes:
            others.append(f"{one.path} passes no group")
    judged = sum(bool(one.tried) for one in imported.submissions)
    in_folders = [path for path in package.glob("submissions/*/*") if path.name[0] != "."]
    counts.update(problems=1, judged=judged, agree=judged - len(others), all=len(in_folders))
    line = (
        f"{package.name:24} {counts['agree']:3} of {judged:3} agree {counts['ours'] / 1000:7.1f} s"
    )
    if peer:
        with timed(counts, "peer"):
            words = [*peer, str(package), "-p", "submissions"]
            said = subprocess.run(words, capture_output=True, text=True, check=False)
        verdicts = (said.stdout + said.stderr).count(" OK: ")
        counts["peer agree"] = verdicts
        line += f"   verifyproblem: {verdicts:3} agree {counts['peer'] / 1000:7.1f} s"
    print(line, *others, sep="\n    ", flush=True)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=str(__doc__).partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--verifyproblem", metavar="COMMAND", default=shutil.which("verifyproblem"))
    arguments = parser.parse_args()
    packages = sorted(path.parent for path in arguments.folder.resolve().rglob("problem.yaml"))
    peer, totals = shlex.split(arguments.verifyproblem or ""), Counter[str]()
    with workspace() as folder:
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        if lack := why_no_sandbox() or (not packages and "no folder has a problem.yaml"):
            raise BenchError(lack)
        for number, package in enumerate(packages):
            totals += measure(package, folder / str(number), peer)
    print(
        f"\n{totals['problems']} problems imported, {totals['refused']} refused. Of their "
        f"{totals['all']} programs {totals['judged']} were judged, and {totals['agree']} got the "
        "verdict of their folder."
    )
    for what, key in (("On the clock", ""), ("In CPU time", " cpu")) if totals["peer"] else ():
        ours, theirs = totals[f"ours{key}"] / 1000, totals[f"peer{key}"] / 1000
        print(f"{what}: {ours:.0f} s, {ours / theirs:.2f}x verifyproblem's {theirs:.0f} s")


if __name__ == "__main__":
    main()
