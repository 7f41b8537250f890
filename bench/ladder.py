"""Judges each deduce program on the hardest boards within the promise, and names its worst."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path

from bench import boards, timing
from bench.solutions import GIVEN
from checker.base.records import Case
from checker.execute.source import read_source
from checker.judging.judge import default_settings, judge
from checker.problem.loading import load_problem

PROGRAMS = (
    "ladder/backtracking.c",
    "ladder/propagation.c",
    "plain/deduce.c",
    "python/deduce.py",
    "ladder/learning.c",
    "deduce.c",
)
PROMISED = ("hard/*.in", "beyond/unique_*.in", "beyond/promised_*.in")


def stored_boards() -> list[Path]:
    return [path for pattern in PROMISED for path in sorted(GIVEN.glob(pattern))]


def mirrored(path: Path) -> Iterator[Case]:
    """Yield a board's four mirror images, because it can be fitted to a program's order."""
    header, *rows = path.read_text().splitlines()
    answers = boards.mirrors(path.with_suffix(".ans").read_text().splitlines())
    for number, (image, answer) in enumerate(zip(boards.mirrors(rows), answers, strict=True), 1):
        texts = ("\n".join([*lines, ""]).encode() for lines in ([header, *image], answer))
        yield Case(f"{path.stem}/{number}", *texts)


def worst_of(program: str, paths: list[Path]) -> str:
    """Describe the first board that the program fails, or else its slowest."""
    problem, source = load_problem("deduce"), read_source(timing.SOLUTIONS / program)
    results = []
    for path in paths:
        report = judge(problem, source, list(mirrored(path)), default_settings(problem))
        if report.verdict != "AC":
            return f"{report.verdict} on {path.stem}"
        results += [(result.cpu_ms, result.memory_kib, path.stem) for result in report.results]
    (ms, _, slowest), most_kib = max(results), max(kib for _, kib, _ in results)
    return f"{ms:.0f} ms on {slowest}, and {most_kib / 1024:.0f} MiB at most"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.ladder", description=__doc__)
    parser.add_argument("boards", nargs="*", type=Path, help="inputs, each with its .ans beside it")
    paths = parser.parse_args().boards or stored_boards()
    print(f"deduce, {len(paths)} boards and their mirror images, in CPU time")
    for program in PROGRAMS:
        print(f"  {program:24}{worst_of(program, paths)}", flush=True)


if __name__ == "__main__":
    main()
