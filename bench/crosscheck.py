"""Compares deduce.c with CaDiCaL on random boards, some of which no arrangement fits.

The search settles most boards before the sweep gets a turn, so each board also goes to copies of
deduce.c with other limits: in some a method works alone, and in others every hand-over happens.
"""

from __future__ import annotations

import argparse
import random
from collections import Counter

from bench import boards, timing, variants, weighted

FAMILIES = (*boards.BEYOND, "scatter45", "scatter60", "played", "unique")


def random_board(rng: random.Random) -> str:
    """Return a board of 30x16, or of any size up to 24x24. Half have their clues tampered with."""
    width, height = boards.WIDTH, boards.HEIGHT
    if rng.random() < 0.5:
        width, height = rng.randint(1, 24), rng.randint(1, 24)
    family = rng.choice(FAMILIES)
    if family == "played":
        board = boards.played(rng, width, height, rng.randint(1, 60)).text()
    elif family == "unique":
        board = weighted.unique(rng).text()
    else:
        board = boards.masked(family, rng, width, height, rng.uniform(0.15, 0.7)).text()
    for _ in range(rng.choice((0, 0, 0, 1, 4, 12))):
        board = boards.mutate(board, rng)
    return board


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m bench.crosscheck", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--boards", type=int, default=3000)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    statuses: Counter[int] = Counter()
    with timing.workspace() as folder:
        cadical = timing.build_cadical(folder)
        programs = [timing.build(variants.write(name, folder), folder) for name in variants.LIMITS]
        for _ in range(arguments.boards):
            board = random_board(rng)
            expected = timing.run(cadical, board)
            statuses[expected.returncode] += 1
            for program in programs:
                got = timing.run(program, board)
                if program.name == "cramped" and "too entangled" in got.stderr:
                    continue
                if (got.returncode, got.stdout) != (expected.returncode, expected.stdout):
                    print(f"deduce ({program.name}) and CaDiCaL disagree on:\n{board}")
                    print(f"CaDiCaL:\n{expected.stdout}\ndeduce:\n{got.stdout}{got.stderr}")
                    return 1
    print(f"deduce agrees with CaDiCaL on {arguments.boards} boards ({statuses[1]} contradictory).")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
