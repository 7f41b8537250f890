"""Draws the figures that each bundled problem lists. `make testdata` runs this file."""

import importlib
from pathlib import Path

from checker.base.files import write_files
from checker.problem.loading import Problem, bundled_names, load_problem
from checker.report.svg import figure


def figure_files(problem: Problem) -> dict[Path, bytes]:
    if not (problem.drawing and (problem.folder / "figures.py").is_file()):
        return {}
    figures = importlib.import_module(f"problems.{problem.name}.figures").figures()
    return {
        problem.folder / "figures" / f"{name}.svg": figure(steps, problem.drawing).encode()
        for name, steps in figures.items()
    }


def main() -> None:
    for problem in map(load_problem, bundled_names()):
        files = figure_files(problem)
        write_files(files)
        print(f"{problem.name}: {len(files)} figures")


if __name__ == "__main__":
    main()
