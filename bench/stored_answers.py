"""Checks every committed `deduce` answer against the SAT peer, for `make verify`.

This is the oracle of the `beyond` group, some of whose boards are too hard for the Python one.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

from bench.timing import ROOT, BenchError, build_cadical, run, workspace


def main() -> int:
    with workspace() as folder:
        try:
            peer = build_cadical(folder)
        except BenchError as error:
            print(f"SKIPPED deduce: the answers of the beyond group, because {error}")
            return 0
        inputs = sorted((ROOT / "testdata" / "deduce").glob("*/*.in"))
        with ThreadPoolExecutor(os.cpu_count()) as pool:  # Some boards take CaDiCaL a minute.
            answers = list(pool.map(lambda path: run(peer, path.read_text()).stdout, inputs))
    wrong = [
        path
        for path, answer in zip(inputs, answers, strict=True)
        if answer != path.with_suffix(".ans").read_text()
    ]
    print(f"{'FAILED' if wrong else 'ok'} deduce: {len(inputs)} answers are the SAT solver's")
    for path in wrong:
        print(f"   {path} has another answer")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
