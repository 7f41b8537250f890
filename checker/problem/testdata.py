"""Keeps testdata/ equal to what the problems' folders make. `make testdata` runs this file."""

from collections.abc import Sequence
from pathlib import Path

from checker.base.files import write_files
from checker.base.records import Case
from checker.problem.cases import make_cases, testdata_folder
from checker.problem.loading import Problem, bundled_names, load_problem


def differences(problem: Problem, cases: Sequence[Case]) -> dict[Path, bytes | None]:
    """Return the files that are wrong, each with its right bytes, or None if it is unwanted."""
    folder = testdata_folder(problem)
    wanted: dict[Path, bytes | None] = {
        path: None for path in folder.rglob("*") if path.suffix in (".in", ".ans")
    }
    for case in cases:
        wanted[folder / f"{case.name}.in"] = case.input
        wanted[folder / f"{case.name}.ans"] = case.answer
    return {p: data for p, data in wanted.items() if not p.exists() or p.read_bytes() != data}


def main() -> None:
    for problem in map(load_problem, bundled_names()):
        cases = make_cases(problem)
        changes = differences(problem, cases)
        for path, data in changes.items():
            if data is None:
                path.unlink()
            else:
                write_files({path: data})
        print(f"{problem.name}: {len(cases)} cases, {len(changes)} files changed")


if __name__ == "__main__":
    main()
