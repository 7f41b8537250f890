"""Times the three C solutions beside their peers, and prints each figure beside its target."""

from __future__ import annotations

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from bench import boards, timing
from bench.timing import Timing

GIVEN = timing.ROOT / "problems" / "deduce" / "given"
ATTACKS = "slow_deduce_"  # How the names of bench.attack's stored boards begin.
STORED, ATTACKED = "beyond, stored", "beyond, made to be slow for deduce"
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
        return (
            f"  {self.name:28}{self.ours.ms:8.2f} ms{self.ours.peak_kib:7} KiB   CaDiCaL"
            f"{self.cadical.ms:8.2f} ms{self.cadical.peak_kib:6} KiB{self.speedup:8.1f}x"
        )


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


def deduce_groups(rig: Rig, deduce: Path, seed: int) -> dict[str, list[Path]]:
    rng = random.Random(seed)
    beyond = sorted(set(GIVEN.glob("beyond/*.in")) - set(GIVEN.glob("beyond/mutant_*")))
    minimal = [boards.minimal(rng, lambda text: timing.run(deduce, text).stdout) for _ in range(12)]
    return {
        "promised, stored": sorted(GIVEN.glob("hard/minimal_*.in")),
        "promised, fresh": [rig.save(f"minimal_{i}", b.text()) for i, b in enumerate(minimal)],
        STORED: [case for case in beyond if not case.name.startswith(ATTACKS)],
        "beyond, fresh": [
            rig.save(f"{family}_{i}", boards.masked(family, rng).text())
            for family in boards.BEYOND
            for i in range(3)
        ],
        ATTACKED: [case for case in beyond if case.name.startswith(ATTACKS)],
    }


def slowest_figure(races: Sequence[Race]) -> Figure:
    ours, theirs = max(r.ours.ms for r in races), max(r.cadical.ms for r in races)
    name = f"CaDiCaL's slowest over ours ({theirs:.0f} and {ours:.1f} ms)"
    return Figure(name, theirs / ours, least=15)


def group_figures(group: str, races: Sequence[Race]) -> Iterator[Figure]:
    is_promised = group.startswith("promised")
    least, goal = (5, 8) if is_promised else (4, 10)
    if group != ATTACKED:
        mean = geometric_mean(r.speedup for r in races)
        yield Figure(f"faster than CaDiCaL, geometric mean (goal {goal})", mean, least=least)
    if is_promised:
        ceiling = geometric_mean(r.cadical.ms / r.empty.ms for r in races)
        yield Figure("the same for an empty program", ceiling)
    else:
        worst = min(races, key=lambda r: r.speedup)
        yield Figure(f"faster on every board (least: {worst.name})", worst.speedup, least=1)
    if group == STORED:
        yield slowest_figure(races)


def bench_deduce(rig: Rig, cadical: Path, seed: int, verbose: bool) -> None:
    deduce = rig.solution("deduce")
    everything: list[Race] = []
    for group, cases in deduce_groups(rig, deduce, seed).items():
        print(f"deduce, {group}: {len(cases)} boards", flush=True)
        races = [race(rig, deduce, cadical, case) for case in cases]
        shown = [r for r in races if verbose or group == ATTACKED or r.speedup < 1]
        print(*shown, *group_figures(group, races), sep="\n")
        everything += races
    slowest = max(everything, key=lambda r: r.ours.ms)
    print(
        "deduce, all those boards",
        Figure(f"slowest ({slowest.name})", slowest.ours.ms, "ms", most=1000),
        slowest_figure(everything),
        Figure("peak memory", max(r.ours.peak_kib for r in everything) / 1024, "MiB", most=64),
        sep="\n",
    )


def minefield(side: int) -> list[list[bool]]:
    """Sparse bombs, and none near the centre, so that a click there floods most of the board."""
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
