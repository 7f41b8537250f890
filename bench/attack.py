"""Searches for 30x16 boards that are hard for a deduce program, by changing them bit by bit.

It climbs on the solver's own counts and not on time, so a seed gives the same boards anywhere.
"""

from __future__ import annotations

import argparse
import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from bench import boards, timing, variants, weighted
from problems.deduce.board import HIDDEN, MINE, parse
from problems.deduce.counting import MOST_ARRANGEMENTS
from problems.deduce.oracle import Oracle

FAMILIES = ("minimal", "unique", "blocked", *boards.BEYOND)
# The bar sinks by this factor after each failed change, which lets the climb leave a peak.
SINK = 0.999
PLAIN = "plain"


@dataclass(frozen=True)
class Measure:
    """What to climb on: the sum of some counts, from a copy of deduce.c or from the plain one."""

    counts: tuple[str, ...]
    variant: str = "shipped"


MEASURES = {
    "steps": Measure(("search_steps", "plan_steps", "sweep_steps")),
    "width": Measure(("spread",)),
    # With the search's help most boards use no blocks at all, which leaves nothing to climb on.
    "blocks": Measure(("blocks",), "sweep_only"),
    "states": Measure(("states",), PLAIN),
}


class Climbable(Protocol):
    def text(self) -> str: ...

    def changed(self, rng: random.Random) -> Climbable: ...


@dataclass(frozen=True)
class Plain:
    """A board known only by its text. A change may leave no arrangement that fits."""

    board: str

    def text(self) -> str:
        return self.board

    def changed(self, rng: random.Random) -> Plain:
        return Plain(boards.mutate(self.board, rng))


def climb(
    board: Climbable,
    cost: Callable[[str], int],
    rng: random.Random,
    steps: int,
    allowed: Callable[[str], bool] = lambda _: True,
) -> str:
    """Return the costliest allowed board met in `steps` changes."""
    worst = board.text()
    most = cost(worst)
    bar = float(most)
    for _ in range(steps):
        changed = board.changed(rng)
        if rng.random() < 0.3:
            changed = changed.changed(rng)
        text = changed.text()
        work = cost(text) if allowed(text) else 0
        if work < bar:
            bar *= SINK
            continue
        board, bar = changed, work
        if work > most:
            worst, most = text, work
    return worst


def starting_board(start: str, rng: random.Random, deduce: Path) -> Climbable:
    """Return a new board of the family `start`, or else the board in that file."""
    if start == "minimal":
        return Plain(boards.minimal(rng, lambda text: timing.run(deduce, text).stdout).text())
    if start == "unique":
        return weighted.unique(rng)
    if start == "blocked":
        return weighted.blocked(rng)
    if start in FAMILIES:
        return Plain(boards.masked(start, rng).text())
    try:
        board = Path(start).read_text()
    except (OSError, UnicodeError):
        raise timing.BenchError(f"{start} is neither a family nor a readable board") from None
    if complaint := timing.run(deduce, board).stderr.strip():
        raise timing.BenchError(f"{start}: {complaint}")
    return Plain(board)


def keeps_promise(deduce: Path, board: str) -> bool:
    """Return whether the board has as few arrangements as the statement promises, and has one.

    The forced cells are taken from deduce.c, which makes this far quicker than the validator.
    """
    done = timing.run(deduce, board)
    known = {
        (r, c): symbol == MINE
        for r, row in enumerate(done.stdout.splitlines())
        for c, symbol in enumerate(row)
        if symbol != HIDDEN and not symbol.isdigit()
    }
    if done.returncode != 0:
        return False
    if done.stdout.count(HIDDEN) <= boards.MOST_UNDETERMINED:
        return True
    return Oracle(parse(board)).count(MOST_ARRANGEMENTS, known) <= MOST_ARRANGEMENTS


def build_counter(variant: str, folder: Path) -> Path:
    if variant == PLAIN:
        return timing.build(timing.ROOT / "bench" / "count_states.c", folder)
    source = folder / f"count_{variant}.c"
    source.write_text(variants.counter_with_limits(variants.LIMITS[variant]))
    return timing.build(source, folder)


def count(counter: Path, board: str, *names: str) -> int:
    """Return the sum of the named counts. It is 0 if nothing fits, so the climb drops the board."""
    done = timing.run(counter, board)
    if "no arrangement" in done.stderr:
        return 0
    if done.returncode != 0:
        raise timing.BenchError(f"deduce failed: {done.stderr.strip()}\n{board}")
    counts: dict[str, int] = json.loads(done.stderr)
    return sum(counts[name] for name in names)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m bench.attack", description=__doc__)
    parser.add_argument(
        "starts",
        nargs="*",
        default=FAMILIES,
        metavar="START",
        help=f"a board file or a family (default: every family: {', '.join(FAMILIES)})",
    )
    parser.add_argument(
        "--climb",
        choices=MEASURES,
        default="steps",
        help="what to raise: the steps taken (the default), the half-passed clues in the sweep's "
        "narrowest plan, the blocks of memory that the sweep alone would use, or the states that "
        "the plain programs meet",
    )
    parser.add_argument(
        "--promise", action="store_true", help="keep to boards within the statement's promise"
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
        counters = {name: build_counter(m.variant, folder) for name, m in MEASURES.items()}
        out = arguments.out or folder
        out.mkdir(parents=True, exist_ok=True)

        def cost(board: str, measure: str = arguments.climb) -> int:
            return count(counters[measure], board, *MEASURES[measure].counts)

        def allowed(board: str) -> bool:
            return not arguments.promise or keeps_promise(deduce, board)

        print(
            f"{'start':28}{'steps':>9}{'width':>7}{'blocks':>9}{'states':>10}"
            f"{'deduce ms':>11}{'KiB':>8}"
        )
        for start in arguments.starts:
            name = Path(start).stem
            rng = random.Random(f"{name} {arguments.seed}")
            first = starting_board(start, rng, deduce)
            if not allowed(first.text()):
                print(f"{name:28}is not within the promise")
                continue
            worst = climb(first, cost, rng, arguments.steps, allowed)
            path = out / f"{name}_{arguments.seed}.in"
            path.write_text(worst)
            ours = timing.time_runs(timer, deduce, path, runs=3)
            width = count(counters["width"], worst, "width")
            # Beyond the promise, the plain programs may need more memory than there is.
            states = cost(worst) if arguments.climb == "states" else "-"
            print(
                f"{name:28}{cost(worst, 'steps'):9}{width:7}{cost(worst, 'blocks'):9}"
                f"{states:>10}{ours.ms:11.1f}{ours.peak_kib:8}",
                flush=True,
            )
            answer = timing.run(cadical, worst).stdout
            path.with_suffix(".ans").write_text(answer)
            if timing.run(deduce, worst).stdout != answer:
                print(f"deduce and CaDiCaL disagree on:\n{worst}")
                return 1
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
