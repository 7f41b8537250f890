"""Keeps testdata/ equal to what the problems' folders make. `make testdata` runs this file."""

from collections.abc import Sequence
from pathlib import Path

from checker.base.files import write_files
from checker.base.places import BUNDLE
from checker.base.records import Case
from checker.judging.answers import with_answers
from checker.problem.cases import read_inputs
from checker.problem.faults import refuse
from checker.problem.loading import Problem, bundled_names, load_problem


def differences(problem: Problem, cases: Sequence[Case]) -> dict[Path, bytes | None]:
    """Return the files that are wrong, each with its right bytes, or None if it is unwanted."""
    folder = BUNDLE / "testdata" / problem.name
    wanted: dict[Path, bytes | None] = {
        path: None for path in folder.rglob("*") if path.suffix in (".in", ".ans")
    }
    for case in cases:
        wanted[folder / f"{case.name}.in"] = case.input
        wanted[folder / f"{case.name}.ans"] = case.answer
    return {p: data for p, data in wanted.items() if not p.exists() or p.read_bytes() != data}


def main() -> None:
    for problem in map(load_problem, bundled_names()):
        cases = with_answers(problem, read_inputs(problem, refuse))
        changes = differences(problem, cases)
        for path, data in changes.items():
            if data is None:
                path.unlink()
            else:
                write_files({path: data})
        print(f"{problem.name}: {len(cases)} cases, {len(changes)} files changed")


if __name__ == "__main__":
    main()
