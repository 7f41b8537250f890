"""Times the three C solutions beside their peers, and prints the figures of the manual."""

from __future__ import annotations

import argparse
import json
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from bench import boards, timing, variants, weighted
from bench.timing import Timing

GIVEN = timing.ROOT / "problems" / "deduce" / "given"
# How the names of the hardest boards begin.
HARDEST = ("slow_deduce_", "slow_plain_", "blocked_", "unique_", "promised_")
BOMB_SHARE = 0.03


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = "x"
    least: float | None = None
    most: float | None = None

    def __str__(self) -> str:
        line = f"  {self.name:60}{self.value:8.2f} {self.unit:4}"
        if self.least is not None:
            target, met = f"at least {self.least:g}", self.value >= self.least
        elif self.most is not None:
            target, met = f"at most {self.most:g}", self.value <= self.most
        else:
            return line.rstrip()
        return f"{line}{target:14}{'met' if met else 'MISSED'}"


@dataclass(frozen=True)
class Race:
    """One board's times."""

    name: str
    ours: Timing
    cadical: Timing
    empty: Timing

    @property
    def speedup(self) -> float:
        return self.cadical.ms / self.ours.ms

    def __str__(self) -> str:
        return f"  {self.name:28}{self.ours}   CaDiCaL{self.cadical}{self.speedup:8.1f}x"


@dataclass(frozen=True)
class Group:
    """Boards that are timed together, and the ratios that they should reach."""

    name: str
    cases: Sequence[Path]
    least_speedup: float | None = None
    most_over_empty: float | None = None


@dataclass(frozen=True)
class Rig:
    folder: Path
    timer: Path
    empty: Path

    def save(self, name: str, text: str) -> Path:
        path = self.folder / f"{name}.in"
        path.write_text(text)
        return path

    def solution(self, name: str) -> Path:
        return timing.build(timing.SOLUTIONS / f"{name}.c", self.folder)


def check_agreement(ours: Path, peer: Path, case: Path) -> None:
    text = case.read_text()
    if timing.run(ours, text).stdout != timing.run(peer, text).stdout:
        raise timing.BenchError(f"{ours.name} and {peer.name} disagree on {case.name}")


def race(rig: Rig, deduce: Path, cadical: Path, case: Path) -> Race:
    check_agreement(deduce, cadical, case)
    is_slow = timing.time_runs(rig.timer, cadical, case, 1).ms > 50
    rounds, runs = (3, 1) if is_slow else (9, 5)
    programs = [deduce, cadical, rig.empty]
    return Race(case.stem, *timing.interleave(rig.timer, programs, case, rounds, runs))


def deduce_groups(rig: Rig, deduce: Path, seed: int) -> Iterator[Group]:
    rng = random.Random(seed)

    def fresh(name: str, make: Callable[[], str], count: int) -> list[Path]:
        return [rig.save(f"{name}_{i}", make()) for i in range(count)]

    def minimal() -> str:
        return boards.minimal(rng, lambda text: timing.run(deduce, text).stdout).text()

    def masked(family: str) -> str:
        return boards.masked(family, rng).text()

    stored = sorted(GIVEN.glob("beyond/*.in"))
    ordinary = [case for case in stored if not case.name.startswith(("mutant_", *HARDEST))]
    yield Group("minimal, stored", sorted(GIVEN.glob("hard/minimal_*.in")), most_over_empty=1.3)
    yield Group("minimal, fresh", fresh("minimal", minimal, 12), most_over_empty=1.3)
    yield Group("unique, fresh", fresh("unique", lambda: weighted.unique(rng).text(), 24), 5)
    yield Group("unique, stored", sorted(GIVEN.glob("beyond/unique_*.in")))
    yield Group("beyond, stored", ordinary, 9)
    families = [fresh(family, partial(masked, family), 3) for family in boards.BEYOND]
    yield Group("beyond, fresh", [case for cases in families for case in cases])


def bench_group(rig: Rig, deduce: Path, cadical: Path, group: Group, verbose: bool) -> None:
    print(f"deduce, {group.name}: {len(group.cases)} boards", flush=True)
    races = [race(rig, deduce, cadical, case) for case in group.cases]
    over_empty = geometric_mean(r.ours.ms / r.empty.ms for r in races)
    speedup = geometric_mean(r.speedup for r in races)
    worst = min(races, key=lambda r: r.speedup)
    print(
        *(r for r in races if verbose),
        Figure("over an empty program, geometric mean", over_empty, most=group.most_over_empty),
        Figure("faster than CaDiCaL, geometric mean", speedup, least=group.least_speedup),
        Figure(f"least on one board ({worst.name})", worst.speedup),
        sep="\n",
    )


def bench_hardest(rig: Rig, deduce: Path) -> None:
    """Time the worst mirror image of each of the hardest boards, without the slow CaDiCaL."""
    print("deduce, the hardest boards found: the worst of each one's four mirror images")
    worst: dict[str, Timing] = {}
    for case in sorted(GIVEN.glob("beyond/*.in")):
        if case.name.startswith(HARDEST):
            header, *rows = case.read_text().splitlines()
            texts = ["\n".join([header, *image, ""]) for image in boards.mirrors(rows)]
            runs = [timing.time_runs(rig.timer, deduce, rig.save("image", t), 5) for t in texts]
            worst[case.stem] = Timing(max(r.ms for r in runs), max(r.peak_kib for r in runs))
            print(f"  {case.stem:34}{worst[case.stem]}", flush=True)
    slowest = max(worst, key=lambda name: worst[name].ms)
    print(
        Figure(f"slowest ({slowest})", worst[slowest].ms, "ms", most=250),
        Figure("most memory", max(t.peak_kib for t in worst.values()) / 1024, "MiB", most=64),
        sep="\n",
    )


def bench_methods(rig: Rig, deduce: Path) -> None:
    """Time each method alone, on a board that it is good at and on one that it is bad at."""
    print("deduce with one method: search alone, sweep alone, taking turns")
    names = ("search_only", "sweep_only")
    alone = [timing.build(variants.write(name, rig.folder), rig.folder) for name in names]
    for board in "unique_bricks_climbed", "slow_sweep_2":
        case = GIVEN / "beyond" / f"{board}.in"
        times = timing.interleave(rig.timer, [*alone, deduce], case, rounds=3, runs=1)
        print(f"  {board:34}", *(f"{each.ms:8.1f} ms" for each in times), flush=True)


def bench_large(rig: Rig, deduce: Path) -> None:
    """Time boards of the largest size that deduce.c reads. It may refuse them."""
    print("deduce, 100x100")
    large = {
        "a game after 1,500 lucky clicks": boards.played(random.Random(1), 100, 100, 1500),
        "clues on a random quarter": boards.masked("scatter25", random.Random(1), 100, 100),
        "clues on every third diagonal": boards.masked("diagonal3", random.Random(1), 100, 100),
        "clues on a lattice": boards.masked("lattice", random.Random(1), 100, 100),
    }
    for name, position in large.items():
        start = time.perf_counter()
        is_refused = "too entangled" in timing.run(deduce, position.text()).stderr
        if is_refused:
            print(f"  {name:34}refused after {time.perf_counter() - start:.1f} s")
        else:
            case = rig.save("large", position.text())
            print(f"  {name:34}{timing.time_runs(rig.timer, deduce, case, 3)}")


def bench_deduce(rig: Rig, cadical: Path, seed: int, verbose: bool) -> None:
    deduce = rig.solution("deduce")
    for group in deduce_groups(rig, deduce, seed):
        bench_group(rig, deduce, cadical, group, verbose)
    bench_hardest(rig, deduce)
    bench_methods(rig, deduce)
    bench_large(rig, deduce)


def minefield(side: int) -> list[list[bool]]:
    """Return sparse bombs, none near the centre, so that a click there floods most of the board."""
    rng = random.Random(side)
    field = [[rng.random() < BOMB_SHARE for _ in range(side)] for _ in range(side)]
    for row in field[side // 2 - 2 : side // 2 + 3]:
        row[side // 2 - 2 : side // 2 + 3] = [False] * 5
    return field


def hawkins_case(rig: Rig, side: int) -> Path:
    rows = "".join("".join(".B"[bomb] for bomb in row) + "\n" for row in minefield(side))
    return rig.save(f"hawkins_{side}", f"{side} {side}\n{rows}{side // 2} {side // 2}\n")


def bench_floods(rig: Rig) -> None:
    click, hawkins = rig.solution("click"), rig.solution("hawkins")
    textbook = timing.build(timing.PEERS / "textbook_hawkins.c", rig.folder)
    print("click and hawkins, 100x100")
    click_case = rig.save("click_100", f"{json.dumps(minefield(100))}\n50\n50\n")
    for program, case in (click, click_case), (hawkins, hawkins_case(rig, 100)):
        ours, empty = timing.interleave(rig.timer, [program, rig.empty], case, rounds=51, runs=5)
        name = f"{program.name} over an empty program ({ours.ms:.2f} and {empty.ms:.2f} ms)"
        print(Figure(name, ours.ms / empty.ms, most=1.5))

    print(f"hawkins, 2000x2000 with {BOMB_SHARE:.0%} bombs")
    half_case, case = hawkins_case(rig, 1000), hawkins_case(rig, 2000)
    check_agreement(hawkins, textbook, case)
    half, empty = timing.interleave(rig.timer, [hawkins, rig.empty], half_case, rounds=9)
    ours, theirs = timing.interleave(rig.timer, [hawkins, textbook], case, rounds=9, runs=1)
    time_growth = (ours.ms - empty.ms) / (half.ms - empty.ms) / 4
    memory_growth = (ours.peak_kib - empty.peak_kib) / (half.peak_kib - empty.peak_kib) / 4
    name = f"faster than the textbook ({ours.ms:.1f} and {theirs.ms:.1f} ms)"
    print(
        Figure(name, theirs.ms / ours.ms, least=3),
        Figure(
            f"peak memory (textbook: {theirs.peak_kib / 1024:.1f})", ours.peak_kib / 1024, "MiB"
        ),
        Figure("time per cell over that at 1000x1000 (linear: 1)", time_growth, most=1.5),
        Figure("memory per cell over that at 1000x1000 (linear: 1)", memory_growth, most=1.5),
        sep="\n",
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.solutions", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="for the fresh deduce boards")
    parser.add_argument("--verbose", action="store_true", help="print every deduce board's times")
    arguments = parser.parse_args()
    timing.keep_to_one_core()
    with timing.workspace() as folder:
        rig = Rig(folder, timing.build_timer(folder), timing.build_empty(folder))
        bench_floods(rig)
        bench_deduce(rig, timing.build_cadical(folder), arguments.seed, arguments.verbose)


if __name__ == "__main__":
    main()
