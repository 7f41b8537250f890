"""Searches for 30x16 boards that make deduce.c slow, by changing a board one cell at a time.

It climbs on the solver's own count of steps, so a seed gives the same boards on any machine.
"""

from __future__ import annotations

import argparse
import random
from collections.abc import Callable
from pathlib import Path

from bench import boards, timing

FAMILIES = ("minimal", *boards.BEYOND)
# The bar sinks by this factor after each failed change, which lets the climb leave a peak.
SINK = 0.999


def climb(board: str, cost: Callable[[str], int], rng: random.Random, steps: int) -> str:
    """The costliest board met in `steps` changes."""
    worst, most = board, cost(board)
    bar = float(most)
    for _ in range(steps):
        changed = boards.mutate(board, rng)
        if rng.random() < 0.3:
            changed = boards.mutate(changed, rng)
        work = cost(changed)
        if work < bar:
            bar *= SINK
            continue
        board, bar = changed, work
        if work > most:
            worst, most = board, work
    return worst


def starting_board(start: str, rng: random.Random, deduce: Path) -> str:
    if start == "minimal":
        return boards.minimal(rng, lambda text: timing.run(deduce, text).stdout).text()
    if start in FAMILIES:
        return boards.masked(start, rng).text()
    try:
        board = Path(start).read_text()
    except (OSError, UnicodeError):
        raise timing.BenchError(f"{start} is neither a family nor a readable board") from None
    if complaint := timing.run(deduce, board).stderr.strip():
        raise timing.BenchError(f"{start}: {complaint}")
    return board


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m bench.attack", description=__doc__)
    parser.add_argument(
        "starts",
        nargs="*",
        default=FAMILIES,
        metavar="START",
        help=f"a board file or a family (default: every family: {', '.join(FAMILIES)})",
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=3000, help="changes to try from each start")
    parser.add_argument("--out", type=Path, help="folder for each worst board and its answer")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    with timing.workspace() as folder:
        cadical, timer = timing.build_cadical(folder), timing.build_timer(folder)
        deduce = timing.build(timing.SOLUTIONS / "deduce.c", folder)
        counter = timing.build(timing.ROOT / "bench" / "count_work.c", folder)
        out = arguments.out or folder
        out.mkdir(parents=True, exist_ok=True)

        def cost(board: str) -> int:
            """A board that no arrangement fits costs nothing, so the climb drops it."""
            done = timing.run(counter, board)
            if done.returncode != 0 and "no arrangement" not in done.stderr:
                raise timing.BenchError(f"deduce failed: {done.stderr.strip()}\n{board}")
            return int(done.stdout or 0)

        print(f"{'start':24}{'steps':>10}{'deduce ms':>11}{'KiB':>8}{'CaDiCaL ms':>12}")
        for start in arguments.starts:
            name = Path(start).stem
            rng = random.Random(f"{name} {arguments.seed}")
            worst = climb(starting_board(start, rng, deduce), cost, rng, arguments.steps)
            answer = timing.run(cadical, worst).stdout
            if timing.run(deduce, worst).stdout != answer:
                print(f"deduce and CaDiCaL disagree on:\n{worst}")
                return 1
            path = out / f"{name}_{arguments.seed}.in"
            path.write_text(worst)
            path.with_suffix(".ans").write_text(answer)
            ours, theirs = timing.interleave(timer, [deduce, cadical], path, rounds=3, runs=1)
            print(
                f"{name:24}{cost(worst):10}{ours.ms:11.1f}{ours.peak_kib:8}{theirs.ms:12.1f}",
                flush=True,
            )
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
